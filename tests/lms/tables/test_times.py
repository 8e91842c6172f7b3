from zoneinfo import ZoneInfo

import pytest

from problemgen.lms.tables.times import date_order, read_time
from problemgen.support.limits import UnreadableError

PARIS = ZoneInfo("Europe/Paris")
DAY_FIRST = ["4. 3. 2026", "4.3.2026", "04.03.26", "4/3/2026", "4 / 3 / 2026", "04-03-2026", "4 3 2026"]
EITHER_WAY = [
    *("2026-03-04", "2026/3/4", "2026. 03. 04.", "2026年3月4日", "20260304", "2026-Mar-04", "4-Mar-26"),
    *("4th of March, 2026", "Wednesday, 4 March 2026", "Wed, Mar. 4th, 2026", "04MAR2026", "4. March 2026"),
]
CLOCKS = [
    *(
        " 17:08",
        ", 17:08:00",
        "T17:08:00.000",
        " 17.08",
        " klo 17.08.00",
        " 17h08",
        " at 5:08 p.m.",
        " 5.08PM",
    ),
    *(" 5:08\u202fPM", " 17:08 Uhr", " 1708", "T160800Z", " 16:08 UTC", " 11:08 AM EST", " 17:08 CET"),
    *(" 5:08:00 PM GMT+1", " 21:38 +05:30", " 11:08:00-05", " 17:08:00 GMT+0100 (Central European Time)"),
]


def moment(text, chosen=None):
    return read_time(text, PARIS, date_order([text], chosen)).astimezone(PARIS).isoformat()


@pytest.mark.parametrize("clock", CLOCKS)
def test_every_spelling_is_the_same_moment(clock):
    spellings = [
        *((day, "dmy") for day in DAY_FIRST),
        *((day, "mdy") for day in ("3/4/2026", "3. 4. 2026", "3-4-26")),
        *((day, chosen) for day in EITHER_WAY for chosen in (None, "dmy", "mdy")),
        ("4. 3. 2026", None),
    ]
    for day, chosen in spellings:
        assert moment(day + clock, chosen) == "2026-03-04T17:08:00+01:00", day


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("17:08 4/3/2026", "17:08"),
        ("Wed Mar  4 16:08:00 UTC 2026", "17:08"),
        ("2026-03-04 12:08 am", "00:08"),
        ("2026-03-04 12:08 pm", "12:08"),
        ("2026-03-04 5pm", "17:00"),
        ("2026-03-04", "00:00"),
    ],
)
def test_other_arrangements(text, clock):
    assert moment(text, "dmy") == f"2026-03-04T{clock}:00+01:00"


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-04 17-30", "2026-03-04 17", "2026-03-04 17:8", "2026-03-04 25:00", "2026-03-04 17:08 AM"),
        *("2026-03-04 17:00-17:30", "2026-03-04 17:08 XYZ", "2026-03-04 17:08 +25", "2026-03-04 -05:00"),
        *("March 2026", "4 March 17:08", "4/3 17:08", "4. 3. 17.08", "30/2/2026 17:08", "4 3 17"),
        *("Monday, 4 March 2026, 17:08", "4 März 2026 17:08", "2026/03/04 下午5:08", "17:08", "yesterday"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(UnreadableError):
        moment(text, "dmy")


def test_dots_mean_day_first_only_where_the_column_agrees():
    with pytest.raises(UnreadableError, match="--dates"):
        date_order(["3.4.2026 10:00", "3.25.2026 10:00"], None)
    assert date_order(["3.4.2026 10:00", "3.25.2026 10:00"], "mdy") == "mdy"
