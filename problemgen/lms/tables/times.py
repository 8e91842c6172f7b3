"""When something was handed in, from a column of timestamps."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from dateutil import parser

from problemgen.lms.exchange import DateOrder
from problemgen.lms.limits import UnreadableError

_DAY_AND_MONTH = re.compile(r"(?<![\d/:.-])(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)(?!\d)")
# dateutil reads `GMT+1` as POSIX does, an hour behind; Google Forms means an hour ahead.
_OFFSET_PREFIX = re.compile(r"\b(?:GMT|UTC) ?(?=[-+]\d)")
_HOURS_AHEAD = {
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3,
    "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_YEARS = range(2000, 2200)


def date_order(texts: Iterable[str], chosen: DateOrder | None) -> DateOrder:
    """Whether the day or the month comes first. One date such as 25/1/2027 settles a whole column."""
    evidence: dict[DateOrder, str] = {}
    doubtful = ""
    for text in texts:
        if written := _DAY_AND_MONTH.search(text):
            first, second = int(written[1]), int(written[3])
            if second > 12:
                evidence["mdy"] = written[0]
            elif first > 12 or written[2] == ".":
                evidence["dmy"] = written[0]
            elif first != second:
                doubtful = doubtful or written[0]
    if doubtful and chosen and len(evidence) == 1 and chosen not in evidence:
        raise UnreadableError(
            f"The date {evidence.popitem()[1]} does not fit --dates {chosen}. Leave that out."
        )
    if chosen:
        return chosen
    if doubtful and len(evidence) != 1:
        raise UnreadableError(
            f"The date {doubtful} could be day first or month first. Say which: --dates dmy or --dates mdy."
        )
    return "dmy" if "dmy" in evidence else "mdy"


@lru_cache(maxsize=4096)
def read_time(text: str, zone: tzinfo, order: DateOrder) -> datetime:
    """A time without a zone of its own is taken to be in `zone`."""
    text = " ".join(text.replace("−", "-").split())
    try:
        moment = _parse(text[:100], zone, order)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise UnreadableError(
            f"The time '{text[:60]}' cannot be read. Write it like 2027-01-31 17:00 +01:00."
        )
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _parse(text: str, zone: tzinfo, order: DateOrder) -> datetime:
    if re.fullmatch(r"\d{10}(?:\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))

    def named_zone(name: str | None, seconds: int | None) -> tzinfo | None:
        if seconds is not None:
            return timezone(timedelta(seconds=seconds))
        # The course's own zone decides what a name such as CST or IST means.
        for month in (1, 7):
            local = datetime.now(zone).replace(month=month, day=15)
            if name == local.tzname():
                return timezone(local.utcoffset() or timedelta())
        if name is not None and name not in _HOURS_AHEAD:
            raise ValueError(name)
        return timezone(timedelta(hours=_HOURS_AHEAD[name])) if name else None

    day_first = order == "dmy" and _DAY_AND_MONTH.search(text) is not None
    return parser.parse(
        _OFFSET_PREFIX.sub("", text), default=datetime.min, dayfirst=day_first, tzinfos=named_zone
    )
