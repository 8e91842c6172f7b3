"""Answers from a browser enter the store without overwriting any that their sender has not seen."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field

from problemgen.course.access import Phase, is_closed, phase_of
from problemgen.course.deadlines import late_terms
from problemgen.course.handin.rehearsal import end_rehearsal
from problemgen.course.handin.submissions import append, submissions_of, work_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Route, Work
from problemgen.course.store.database import stamp
from problemgen.lms.exchange import Submission
from problemgen.support.messages import Message, message
from problemgen.web.base import Typed
from problemgen.web.student.seen_writing import ink_names

# The sources that a student's history shows.
TYPED, UPLOADED, PHOTOGRAPHED = "web", "web upload", "web photo"

# A save that arrives this soon after the deadline was typed in time and was still on its way.
GRACE = timedelta(seconds=10)
_TICK = timedelta(microseconds=1)
_EPOCH = datetime.fromtimestamp(0, UTC)
_TABS_PER_SHEET = 20


class Edit(BaseModel):
    text: Typed
    # What it may replace: the text that the page last saw saved, any it has sent since, and ink by its name.
    over: Annotated[list[str], Field(max_length=10)]
    # For a text that is being sent again: the sheet's version when it was first sent.
    since: AwareDatetime | None = None


class Save(BaseModel):
    attempt: int
    # A random name for one open page, and a count of its requests.
    tab: Annotated[str, Field(max_length=40)]
    sequence: int
    # The `late_terms` that the student has agreed to on this page, if any.
    agreed: Annotated[str, Field(max_length=80)] = ""
    changes: dict[str, Edit]


@dataclass(frozen=True, slots=True)
class Receipt:
    # The fields whose new text counts, and those whose new text waits for approval.
    saved: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    # The fields of a PDF that a person has to look at, such as those written over by hand.
    unclear: list[str] = field(default_factory=list)
    # The text that stays in each field that was changed from somewhere else.
    conflicts: dict[str, str] = field(default_factory=dict)
    # The same, where the text sent had already been saved once and has since been replaced.
    replaced: dict[str, str] = field(default_factory=dict)
    version: str | None = None


@dataclass(frozen=True, slots=True)
class Admission:
    """How the deadline treats something that came from a student's page."""

    time: datetime
    phase: Phase
    counts: bool
    # Why it is held. None for a closed sheet, on which the store holds everything itself.
    hold: Message | None


def admission(store: Store, sheet: IssuedSheet, arrived: datetime, agreed: str) -> Admission:
    assignment, sheet = store.assignment(), store.sheet(sheet.id)
    due = sheet.due(assignment.deadline)
    time = due - timedelta(seconds=1) if due and due < arrived <= due + GRACE else arrived
    phase = phase_of(assignment, sheet, time)
    counts = phase == "open" or (phase == "late" and agreed == late_terms(assignment.deadline, sheet, time))
    hold = None if counts or is_closed(assignment, sheet) else message("after-deadline")
    return Admission(time, phase, counts, hold)


def own_work(store: Store, sheet: IssuedSheet) -> Work:
    """During a rehearsal a sheet holds the model answers, which its student must never see."""
    with store.reading():
        return Work() if store.hand_ins.is_rehearsal() else work_of(store, sheet.id)


def version_of(work: Work) -> str | None:
    """When the work last changed, as text that sorts in order of time."""
    return stamp(work.ordered or _EPOCH)


class Saver:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Requests do not outlive the server, so their order need not be kept on disk.
        self._latest: dict[int, dict[str, int]] = defaultdict(dict)

    def save(self, sheet: IssuedSheet, save: Save, arrived: datetime) -> Receipt:
        """Records a page's changes. Whatever the receipt lists is on disk by the time it is returned."""
        with self._store.writing():
            if self._is_overtaken(sheet, save):
                return Receipt()
            work = own_work(self._store, sheet)
            current = {name: work.answers.get(name, "") for name in save.changes}
            new = {name: change.text for name, change in save.changes.items() if change.text != current[name]}
            replaced = {
                name: current[name] for name in new if self._was_saved(sheet, name, save.changes[name])
            }
            same = [name for name in current if name not in new]
            new = {name: text for name, text in new.items() if name not in replaced}
            at_stake = current | ink_names(work)
            conflicts = {name: current[name] for name in new if at_stake[name] not in save.changes[name].over}
            submission = Submission(TYPED, new)
            receipt = record_live(self._store, sheet, submission, arrived, save.agreed, conflicts)
            version = receipt.version or version_of(work)
            return replace(receipt, saved=receipt.saved + same, replaced=replaced, version=version)

    def _was_saved(self, sheet: IssuedSheet, name: str, change: Edit) -> bool:
        """A page that closes never hears that its last save arrived, and sends it again when next opened."""
        return change.since is not None and any(
            each.is_live
            and each.standing == "counted"
            and each.ordered > change.since
            and each.answers.get(name) == change.text
            for each in submissions_of(self._store, sheet.id)
        )

    def _is_overtaken(self, sheet: IssuedSheet, save: Save) -> bool:
        """Notes the request's place in its tab's order, and says whether a later one has come first."""
        tabs = self._latest[sheet.id]
        latest = tabs.pop(save.tab, -1)
        tabs[save.tab] = max(latest, save.sequence)
        if len(tabs) > _TABS_PER_SHEET:
            del tabs[next(iter(tabs))]
        return save.sequence < latest


def record_live(
    store: Store,
    sheet: IssuedSheet,
    submission: Submission,
    arrived: datetime,
    agreed: str,
    conflicts: dict[str, str] | None = None,
) -> Receipt:
    """Counts or holds what came from a student's page. Call it while writing to the store."""
    sheet, work = store.sheet(sheet.id), own_work(store, sheet)
    admitted = admission(store, sheet, arrived, agreed)
    # Held work overwrites nothing, and its page can no longer settle a conflict.
    conflicts = conflicts if conflicts and admitted.counts else {}
    answers = {name: text for name, text in submission.answers.items() if name not in conflicts}
    if not (answers or submission.file):
        return Receipt(conflicts=conflicts)
    # Requests may reach the store in another order than they reached the server.
    time = max(admitted.time, work.ordered + _TICK) if work.ordered else admitted.time
    # The student has every box in front of them, so an empty one is blank rather than still to come.
    covered = {*answers, *work.answers, *work.skipped}
    skipped = tuple(name for name in store.boxes_of(sheet) if name not in covered)
    submission = replace(submission, answers=answers, time=time, skipped=skipped)
    route: Route = "uploaded" if submission.file else "typed"
    end_rehearsal(store)
    outcome = append(store, sheet, submission, admitted.hold, route)
    unclear = [name for name in answers if name in submission.damaged]
    if outcome.status == "held":
        new = [name for name, text in answers.items() if name in unclear or text != work.answers.get(name)]
        return Receipt(held=new)
    saved = [
        name for name in answers if name not in unclear and (route == "typed" or name in outcome.changed)
    ]
    return Receipt(saved=saved, unclear=unclear, conflicts=conflicts, version=stamp(time))
