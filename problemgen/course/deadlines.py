"""When work is due, and what lateness costs."""

import math
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from problemgen.course.access import note_solutions_shown, phase_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Assignment, Deadline, IssuedSheet, Work
from problemgen.course.store.database import now
from problemgen.errors import UserError, did_you_mean
from problemgen.support.translation import ENGLISH, current_language

# An offset needs the minutes before it, or 17-05 would be five o'clock in New York.
_TIME = re.compile(
    r"""(?P<year>2[01]\d\d) [-/.] (?P<month>\d\d?) [-/.] (?P<day>\d\d?)
    (?: (?: T | ,?\s+(?:at\s+)? ) (?P<hour>\d\d?)
        (?: h | [:.h]? (?P<minute>\d\d) (?: [:.] (?P<second>\d\d) (?:\.\d+)? )?
            (?: \s* (?P<offset> Z | [-+] (?:0\d|1[0-4]) (?: :?[0-5]\d )? ) )? )?
        (?: \s* (?P<half>[ap]) \.?m\.? )? )?""",
    re.IGNORECASE | re.VERBOSE,
)
# Without its sign, 0.1 could mean 10%.
_PENALTY = re.compile(r"(\d+(?:[.,]\d+(?=\s*%))?)\s*%?\s*((?:/|per|a)\s*day|daily)?", re.IGNORECASE)
_EFFECTS = {
    "open": "the class's deadline applies",
    "late": "any change now is late",
    "closed": "their sheet is closed",
}


def read_zone(name: str) -> str:
    zones = available_timezones()
    for zone in zones:
        if zone.casefold() == name.strip().replace(" ", "_").casefold():
            return zone
    cities = {zone.rpartition("/")[2].casefold(): zone for zone in sorted(zones)}
    hint = did_you_mean(cities.get(name.casefold().replace(" ", "_"), name), zones)
    raise UserError(f"'{name}' is not a time zone. Give one like Europe/London or America/New_York.{hint}")


def read_time(text: str, zone: str) -> datetime:
    """A time typed year first. A bare date means the end of that day."""
    advice = f"Cannot read the time '{text}'. Write it year first, like '2027-03-05 17:00'."
    if not (typed := _TIME.fullmatch(text.strip())):
        names_zone = re.search(r"\d\s*[a-z]{3}", text, re.IGNORECASE)
        raise UserError(f"{advice} Give the zone with --time-zone." if names_zone else advice)
    try:
        day = date(int(typed["year"]), int(typed["month"]), int(typed["day"]))
        found = datetime.combine(day, _clock(typed))
    except ValueError:
        raise UserError(advice) from None
    return (found if found.tzinfo else found.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)


def _clock(typed: re.Match[str]) -> time:
    hour, minute, second = int(typed["hour"] or 24), int(typed["minute"] or 0), int(typed["second"] or 0)
    if half := typed["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    if (hour, minute, second) == (24, 0, 0):
        hour, minute, second = 23, 59, 59
    return time.fromisoformat(f"{hour:02}:{minute:02}:{second:02}{(typed['offset'] or '').upper()}")


def own_time(store: Store, text: str | None) -> datetime | None:
    """A time typed for one student, on the assignment's clock. `none` is no time."""
    return read_time(text, store.assignment().deadline.zone) if text and text.casefold() != "none" else None


def amended(deadline: Deadline, due: str | None, zone: str | None, penalty: str | None) -> Deadline:
    """A deadline with whatever the instructor typed laid over it. `none` removes a setting."""
    if zone:
        if deadline.due and not due:
            raise UserError("Give the deadline again along with the new --time-zone.")
        deadline = replace(deadline, zone=read_zone(zone))
    if due and due.casefold() == "none":
        deadline = replace(deadline, due=None)
    elif due:
        if not (zone or deadline.due or deadline.zone != "UTC" or re.search(r":\d\d(Z|[-+][\d:]+)$", due)):
            raise UserError("A deadline needs its time zone. Add, for example, --time-zone Europe/London.")
        deadline = replace(deadline, due=read_time(due, deadline.zone))
    return _with_penalty(deadline, penalty) if penalty else deadline


def _with_penalty(deadline: Deadline, penalty: str) -> Deadline:
    match = _PENALTY.fullmatch("0" if penalty.casefold() == "none" else penalty.strip())
    if not match or (percent := float(match[1].replace(",", "."))) > 100:
        raise UserError(f"Cannot read the late penalty '{penalty}'. Write it like 20% or 10%/day.")
    if percent and not deadline.due:
        raise UserError("A late penalty needs a deadline.")
    return replace(deadline, penalty=percent, daily=bool(match[2]))


def show_time(deadline: Deadline, when: datetime) -> str:
    """For staff, in the form in which they type it."""
    return ENGLISH.time(when.astimezone(ZoneInfo(deadline.zone)))


def local_time(deadline: Deadline, when: datetime) -> str:
    """For students, in the current language."""
    return current_language().time(when.astimezone(ZoneInfo(deadline.zone)))


def describe(deadline: Deadline) -> str:
    if not deadline.due:
        return "There is no deadline."
    rate = " for each day or part of a day" if deadline.daily else ""
    cost = f"loses {deadline.penalty:g}% of the maximum{rate}" if deadline.penalty else "has no penalty"
    return f"Due {show_time(deadline, deadline.due)}. Late work {cost}."


def days_late(deadline: Deadline, sheet: IssuedSheet, work: Work) -> int:
    """How many days or parts of a day the work is late. Work that carries no trusted time is never late."""
    due, handed_in = sheet.due(deadline), sheet.handed_in or work.changed
    if not due or not handed_in:
        return 0
    # On the class's own clock, so that a day is still a day when the clocks change.
    zone = ZoneInfo(deadline.zone)
    days = math.ceil((handed_in.astimezone(zone) - due.astimezone(zone)) / timedelta(days=1))
    return max(days, 1) if handed_in > due else 0


def penalty_share(deadline: Deadline, days: int) -> float:
    return deadline.penalty / 100 * (days if deadline.daily else min(days, 1))


def late_terms(deadline: Deadline, sheet: IssuedSheet, time: datetime) -> str:
    """Names the deadline that a change at this time misses, and its cost. Consent to others is no consent."""
    share = penalty_share(deadline, days_late(deadline, sheet, Work(changed=time)))
    return f"{sheet.due(deadline)} {share:g}"


def next_rise(deadline: Deadline, sheet: IssuedSheet, time: datetime) -> datetime | None:
    """When a change will next cost more than it does at this time, which is after the deadline."""
    if not deadline.daily or not (due := sheet.due(deadline)):
        return None
    days = days_late(deadline, replace(sheet, handed_in=None), Work(changed=time))
    return (due.astimezone(ZoneInfo(deadline.zone)) + timedelta(days=days)).astimezone(UTC)


def set_deadline(store: Store, deadline: Deadline, who: str) -> None:
    with store.writing():
        note_solutions_shown(store)
        store.set_deadline(deadline)
        store.log(who, None, describe(deadline))


def extend(store: Store, sheet: IssuedSheet, until: datetime | None, who: str, note: str = "") -> None:
    with store.writing():
        deadline = store.assignment().deadline
        if until and (due := replace(sheet, extension=None).due(deadline)) and until < due:
            raise UserError(
                f"{show_time(deadline, until)} is before the class's deadline, {show_time(deadline, due)}. "
                "Give a later time."
            )
        note_solutions_shown(store)
        store.set_time(sheet.id, "extension", until)
        change = _describe_extension(store.assignment(), store.sheet(sheet.id))
        store.log(who, sheet.student.id, f"{change} {note}".strip())


def _describe_extension(assignment: Assignment, sheet: IssuedSheet) -> str:
    if not sheet.extension:
        return "Extension removed."
    change = f"Extension until {show_time(assignment.deadline, sheet.extension)}."
    if sheet.extension <= now():
        effect = _EFFECTS[phase_of(assignment, sheet, now())]
        return f"{change} That time has passed, so {effect}. Work handed in by then is not late."
    if sheet.shown_at:
        return f"{change} They could see the solutions to these numbers, so new work is held. Offer a resit."
    if sheet.feedback_at:
        return f"{change} Classmates have feedback, but this work counts without approval until then."
    return change


def set_handed_in(store: Store, sheet: IssuedSheet, when: datetime | None, who: str) -> None:
    with store.writing():
        store.set_time(sheet.id, "handed_in", when)
        shown = show_time(store.assignment().deadline, when) if when else "the submissions' own times"
        store.log(who, sheet.student.id, f"Hand-in time set to {shown}.")
