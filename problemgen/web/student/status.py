"""What counts for one sheet. Whatever its student is told about their hand-in comes from `status_of`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from problemgen.course.access import Phase, phase_of
from problemgen.course.deadlines import days_late, late_terms, next_rise, penalty_share
from problemgen.course.handin.rules import decide, differences
from problemgen.course.handin.submissions import submissions_of
from problemgen.course.paper.scripts import missing_pages
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Deadline, IssuedSheet, Received, Work
from problemgen.support.translation import ngettext
from problemgen.web.student.saving import own_work
from problemgen.web.student.seen_writing import SeenWriting, photographed

# Such work may be a classmate's, and once rejected it is no concern of this student.
_ANOTHERS = ("other-account", "other-sheet")


@dataclass(frozen=True, slots=True)
class LateCost:
    days: int
    # The whole penalty. What is really taken off stops at the score, so it would give the score away.
    percent: float
    marks: float

    @property
    def in_words(self) -> str:
        return ngettext(
            "{count} mark ({percent}% of the maximum)",
            "{count} marks ({percent}% of the maximum)",
            self.marks,
            percent=self.percent,
        )


@dataclass(frozen=True, slots=True)
class SetAside:
    """Work that does not count, and would change something if it did."""

    # By field, from the student's own pages. A box that was written over has no text.
    answers: dict[str, str]
    # How many came as files or rows. They may be a classmate's, so their text is never shown.
    files: int
    lateness_if_counted: LateCost
    photos: int = 0

    def __len__(self) -> int:
        return len(self.answers) + self.files + self.photos


@dataclass(frozen=True, slots=True)
class HandInStatus:
    sheet: IssuedSheet
    deadline: Deadline
    phase: Phase
    due: datetime | None
    # When the boxes will next lock: at the deadline, or when a daily penalty rises.
    locks: datetime | None
    # What a student must agree to before a change counts, and what that change would cost.
    terms: str
    lateness_if_changed: LateCost
    work: Work
    answered: int
    boxes: int
    photographed: dict[str, SeenWriting]
    missing_pages: list[int]
    # The fields that ask for a drawing, and have none.
    missing_sketches: list[str]
    # Nothing came to the store, but a marker has worked from this sheet's paper.
    on_paper: bool
    # None if the work came in a file that carries no time to be trusted.
    handed_in: datetime | None
    lateness: LateCost
    held: SetAside
    rejected: SetAside
    # The latest thing handed in was a file that gave no answers.
    has_unread_file: bool
    # The student's other attempt whose grade stands, if this one's does not.
    counting_attempt: int | None

    @property
    def is_handed_in(self) -> bool:
        return bool(self.answered or self.work.damaged or self.on_paper)

    @property
    def is_incomplete(self) -> bool:
        return self.is_handed_in and not self.on_paper and bool(self.missing_pages or self.missing_sketches)


def status_of(store: Store, sheet: IssuedSheet, time: datetime) -> HandInStatus:
    with store.reading():
        assignment, sheet = store.assignment(), store.sheet(sheet.id)
        deadline, work = assignment.deadline, own_work(store, sheet)
        phase, due = phase_of(assignment, sheet, time), sheet.due(deadline)
        locks = {"open": due, "late": next_rise(deadline, sheet, time), "closed": None}[phase]
        aside = [each for each in store.hand_ins.set_aside(sheet.id) if _concerns_student(each)]
        writing = photographed(store, work)
        return HandInStatus(
            sheet=sheet,
            deadline=deadline,
            phase=phase,
            due=due,
            locks=locks,
            terms=late_terms(deadline, sheet, time),
            lateness_if_changed=_lateness(store, sheet, Work(changed=time)),
            work=work,
            answered=sum(_is_answered(work, field, writing.get(field)) for field in work.answers),
            boxes=len(store.boxes_of(sheet)),
            photographed=writing,
            missing_pages=missing_pages(store, sheet) if work.boxes else [],
            missing_sketches=_missing_sketches(store, sheet, work, writing),
            on_paper=not work.ordered and _has_work(store, sheet),
            handed_in=sheet.handed_in or work.changed,
            lateness=_lateness(store, sheet, work),
            held=_set_aside(store, sheet, work, [each for each in aside if each.standing == "held"]),
            rejected=_set_aside(store, sheet, work, [each for each in aside if each.standing == "rejected"]),
            has_unread_file=store.hand_ins.ends_with_unread_file(sheet.id),
            counting_attempt=_counting_attempt(store, sheet),
        )


def _is_answered(work: Work, field: str, writing: SeenWriting | None) -> bool:
    if work.answers[field].strip() or work.attached.get(field):
        return True
    return writing.is_answer if writing else work.has_ink(field)


def _missing_sketches(
    store: Store, sheet: IssuedSheet, work: Work, writing: dict[str, SeenWriting]
) -> list[str]:
    def is_drawn(field: str) -> bool:
        if field in writing and not work.attached.get(field):
            return writing[field].has_strokes
        return work.has_ink(field)

    return [box.field for box in store.boxes_of(sheet).values() if box.is_sketch and not is_drawn(box.field)]


def _concerns_student(submission: Received) -> bool:
    if submission.is_live:
        return True
    if submission.route == "model" or submission.choice == "unmarked":
        return False
    return submission.standing == "held" or not (submission.hold and submission.hold.code in _ANOTHERS)


def _lateness(store: Store, sheet: IssuedSheet, work: Work) -> LateCost:
    deadline = store.assignment().deadline
    days = days_late(deadline, sheet, work)
    share = min(penalty_share(deadline, days), 1)
    return LateCost(days, 100 * share, share * store.maximum(sheet) if share else 0)


def _set_aside(store: Store, sheet: IssuedSheet, work: Work, submissions: Sequence[Received]) -> SetAside:
    """The rules are asked what approval would do, since later work may have left it nothing to change."""
    own = {each.id for each in submissions if each.is_live}
    files = len(submissions) - len(own)
    if not own:
        return SetAside({}, files, LateCost(0, 0, 0))
    history = [each for each in submissions_of(store, sheet.id) if each.route != "model"]
    approved = decide(replace(each, choice="approved") if each.id in own else each for each in history).work
    given = {field for each in submissions if each.is_live and not each.side for field in each.answers}
    answers = {field: approved.answers[field] for field in differences(work, approved) if field in given}
    photos = {each.scan for each in submissions if each.is_live and each.side}
    return SetAside(answers, files, _lateness(store, sheet, approved), len(photos))


def _has_work(store: Store, sheet: IssuedSheet) -> bool:
    if store.hand_ins.is_rehearsal():
        return False
    return bool(store.hand_ins.work(sheet.id)) or store.hand_marks.any_on(sheet.id)


def _counting_attempt(store: Store, sheet: IssuedSheet) -> int | None:
    attempts = store.attempts(sheet.student.id)
    if len(attempts) == 1:
        return None
    counting = next((each for each in reversed(attempts) if _has_work(store, each)), sheet)
    return None if counting.id == sheet.id else counting.attempt
