"""When something was handed in, from a column of timestamps.

Every character has to be accounted for. A lenient parser takes `17.08` for 17:00 and `17-30` for a zone.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from dateutil.parser import parserinfo

from problemgen.lms.exchange import DateOrder
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message

_ENGLISH = parserinfo()
_WEEKDAY = r"(?:(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)(?!\d)"
# Only the column, or `--dates`, can say which of `first` and `second` is the month.
_DATES = [
    re.compile(rf"{_WEEKDAY}{pattern}[.日]?(?P<rest>.*)", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})[-/.年 ] ?(?P<month>\d\d?|[a-z]{3,9})[-/.月 ] ?(?P<day>\d\d?)(?!\d)",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<first>\d\d?) ?(?P<mark>[-/.]) ?(?P<second>\d\d?) ?(?P=mark) ?{_YEAR}",
        r"(?P<first>\d\d?)(?P<mark> )(?P<second>\d\d?) (?P<year>\d{4})(?!\d)",
        rf"{_DAY}[-/ ]?(?:of )?{_MONTH_NAME},?[-/ ]?{_YEAR}",
        rf"{_MONTH_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
    )
]
_CLOCK = re.compile(
    r"(?:,? (?:at |- |klo |kl\. )?|[T_,])?"
    r"(?:(?P<hour>\d\d?)(?P<mark>[:.h])|(?P<packed_hour>\d\d)|(?P<whole_hour>\d\d?)(?= ?[ap]\.? ?m))"
    r"(?(whole_hour)|(?P<minute>\d\d)(?:(?(mark)(?P=mark))(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?| Uhr)? ?(?P<zone>.*)",
    re.IGNORECASE,
)
# `GMT+1` is an hour ahead, as Google Forms means it. A name after an offset only repeats it.
_OFFSET = re.compile(
    r"\(?(?:GMT|UTC)? ?(?P<sign>[-+])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>00|30|45))?\)?"
    r"(?: ?\(.*\)| ?\[.*\]| [A-Z]{3,5})?"
)
_CLOCK_FIRST = re.compile(r"(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?),? (?:on )?(.*)", re.IGNORECASE)
# As in `Mon Jan 4 15:08:00 UTC 2027`.
_YEAR_LAST = re.compile(r"(\D+ \d\d?) (\d\d?:\d\d.*) (\d{4})")
_HOURS_AHEAD = {
    "Z": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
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
        written = _find_date(text)
        if not written or "first" not in written.re.groupindex:
            continue
        shown = written.string[written.start("first") : written.end("year")]
        first, second = int(written["first"]), int(written["second"])
        if second > 12:
            evidence["mdy"] = shown
        elif first > 12:
            evidence["dmy"] = shown
        elif first != second:
            doubtful = doubtful or shown
            # Those who write dates with dots put the day first.
            if written["mark"] == "." and not chosen:
                evidence["dmy"] = shown
    if doubtful and chosen and len(evidence) == 1 and chosen not in evidence:
        raise UnreadableError(message("dates-do-not-fit", evidence.popitem()[1], chosen))
    if chosen:
        return chosen
    if doubtful and len(evidence) != 1:
        raise UnreadableError(message("date-order-unclear", doubtful))
    return "dmy" if "dmy" in evidence else "mdy"


@lru_cache(maxsize=4096)
def read_time(text: str, zone: tzinfo, order: DateOrder) -> datetime:
    """A time without a zone of its own is taken to be in `zone`."""
    text = " ".join(text.split())
    try:
        moment = _parse(text, zone, order)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise UnreadableError(message("time-unreadable", text[:60]))
    return moment


def _parse(text: str, zone: tzinfo, order: DateOrder) -> datetime:
    if re.fullmatch(r"\d{10}(?:\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return (_SPREADSHEET_DAY_ZERO + timedelta(seconds=seconds)).replace(tzinfo=zone)
    written = _find_date(text)
    if not written:
        raise ValueError(text)
    clock = _clock(written["rest"], zone) if written["rest"] else time(tzinfo=zone)
    return datetime.combine(_date(written.groupdict(), order), clock)


def _find_date(text: str) -> re.Match[str] | None:
    text = " ".join(unicodedata.normalize("NFKC", text[:120]).replace("−", "-").split())
    if turned := _CLOCK_FIRST.fullmatch(text):
        text = turned.expand(r"\2 \1")
    elif turned := _YEAR_LAST.fullmatch(text):
        text = turned.expand(r"\1 \3 \2")
    return next(filter(None, (pattern.fullmatch(text) for pattern in _DATES)), None)


def _date(parts: dict[str, str], order: DateOrder) -> date:
    if "first" in parts:
        day, month = int(parts["first"]), int(parts["second"])
        if month > 12 or (order == "mdy" and day <= 12):
            day, month = month, day
    else:
        day = int(parts["day"])
        month = _ENGLISH.month(parts["month"]) or int(parts["month"])
    year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
    found = date(year, month, day)
    if parts["weekday"] and _ENGLISH.weekday(parts["weekday"][:3]) != found.weekday():
        raise ValueError(parts["weekday"])
    return found


def _clock(text: str, zone: tzinfo) -> time:
    clock = _CLOCK.fullmatch(text)
    if not clock:
        raise ValueError(text)
    hour = int(clock["hour"] or clock["packed_hour"] or clock["whole_hour"])
    half = (clock["half"] or "").lower()
    if half == "p" and 1 <= hour <= 11:
        hour += 12
    elif half == "a" and hour == 12:
        hour = 0
    elif (half == "p" and hour == 0) or (half == "a" and hour > 12):
        raise ValueError(text)
    microseconds = int((clock["fraction"] or "").ljust(6, "0")[:6])
    own_zone = _zone(clock["zone"], zone) if clock["zone"] else zone
    return time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), microseconds, own_zone)


def _zone(text: str, course_zone: tzinfo) -> tzinfo:
    if offset := _OFFSET.fullmatch(text):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(ahead if offset["sign"] == "+" else -ahead)
    name = text.strip("()").upper()
    # The course's own zone decides what a name such as CST or IST means.
    for month in (1, 7):
        local = datetime.now(course_zone).replace(month=month, day=15)
        if name == local.tzname():
            return timezone(local.utcoffset() or timedelta())
    if name not in _HOURS_AHEAD:
        raise ValueError(text)
    return timezone(timedelta(hours=_HOURS_AHEAD[name]))
