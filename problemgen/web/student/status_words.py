"""A `HandInStatus` as the plain text in the bar of a student's page."""

from collections.abc import Iterator

from problemgen.course.deadlines import local_time
from problemgen.support.translation import gettext, ngettext
from problemgen.web.student.status import HandInStatus


def tone(status: HandInStatus) -> str:
    is_set_aside = status.held or status.rejected or status.work.damaged or status.has_unread_file
    if is_set_aside or status.lateness.days or status.is_incomplete:
        return "part"
    return "good" if status.is_handed_in and status.phase == "open" else ""


def headline(status: HandInStatus) -> str:
    is_open = status.phase == "open"
    if not status.is_handed_in:
        if is_open:
            return gettext("Nothing handed in yet")
        return gettext("Nothing counts yet") if status.held else gettext("Nothing handed in")
    if penalty := status.lateness.marks:
        return ngettext(
            "Handed in late: penalty of {count} mark", "Handed in late: penalty of {count} marks", penalty
        )
    if status.lateness.days or status.work.flagged_late:
        return gettext("Handed in late")
    if status.on_paper:
        return gettext("Handed in on paper")
    if is_open and status.is_incomplete:
        return gettext("Saved, but not complete")
    if tone(status) == "good":
        return gettext("All saved and handed in")
    return gettext("Handed in on time") if status.due and status.handed_in else gettext("Handed in")


def detail(status: HandInStatus) -> str:
    return " · ".join([*_progress(status), *_troubles(status)])


def _progress(status: HandInStatus) -> Iterator[str]:
    if status.on_paper:
        return
    if status.is_handed_in:
        answered = ngettext(
            "{done} of {count} answer", "{done} of {count} answers", status.boxes, done=status.answered
        )
        yield f"{answered}, {local_time(status.deadline, status.handed_in)}" if status.handed_in else answered
    elif status.phase == "open" and status.due:
        yield gettext("Due {time}", time=local_time(status.deadline, status.due))


def _troubles(status: HandInStatus) -> Iterator[str]:
    if status.is_incomplete and (pages := len(status.missing_pages)):
        yield ngettext("{count} page missing", "{count} pages missing", pages)
    if status.is_incomplete and (sketches := len(status.missing_sketches)):
        yield ngettext("{count} drawing not attached", "{count} drawings not attached", sketches)
    if damaged := len(status.work.damaged):
        yield gettext("{number} left to a marker", number=damaged)
    if held := len(status.held):
        yield ngettext("{count} change waiting for approval", "{count} changes waiting for approval", held)
    if rejected := len(status.rejected):
        yield ngettext("{count} change rejected", "{count} changes rejected", rejected)
    if status.has_unread_file:
        yield gettext("A file could not be used")
    if status.counting_attempt:
        yield gettext("Attempt {number} counts", number=status.counting_attempt)


def cost_of_a_change(status: HandInStatus) -> str:
    cost = status.lateness_if_changed
    if cost.marks <= status.lateness.marks:
        return gettext("A change now costs nothing more.")
    if status.is_handed_in:
        return gettext("Any change now makes the whole sheet late, and it loses {cost}.", cost=cost.in_words)
    return gettext("Work handed in now is late, and loses {cost}.", cost=cost.in_words)


def late_question(status: HandInStatus) -> str:
    return " ".join([cost_of_a_change(status), gettext("Go on?")])
