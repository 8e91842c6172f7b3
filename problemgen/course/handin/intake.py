"""`mark`: whatever was handed in goes to the right sheet, or is reported."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.marks import refresh_on_all_cores
from problemgen.course.grading.self_marking import PRACTICE_PREFIX
from problemgen.course.handin.matching import Directory
from problemgen.course.handin.submissions import Outcome, append, count_absent_as_blank
from problemgen.course.issue.issuing import IDENTITY_PREFIX
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError
from problemgen.lms.exchange import DateOrder, Expected, Finding, Note, Problem, Student, Submission
from problemgen.lms.reading.accounts import belongs_to
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.support.messages import Message, message
from problemgen.support.progress import Progress, quietly

_FINDINGS_PER_COMMIT = 50


@dataclass(slots=True)
class Intake:
    """What one run of `mark` found."""

    # How many submissions had each `Outcome.status`.
    outcomes: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def mark_files(
    store: Store,
    paths: Iterable[Path],
    id_column: str | None = None,
    date_order: DateOrder | None = None,
    zone: str | None = None,
    progress: Progress = quietly,
    absent_blank: bool = False,
) -> Intake:
    """Record, mark and write grades.csv. `zone` is for times written without one."""
    directory = Directory(store.all_sheets())
    local = ZoneInfo(zone or store.assignment().deadline.zone)
    expected = Expected(list(store.boxes), directory.identifiers.keys(), local, id_column, date_order)
    progress("Reading", 0)
    intake = record(store, read_submissions(paths, expected))
    if absent_blank:
        count_absent_as_blank(store)
    progress("Reading", 1)
    refresh_on_all_cores(store, progress)
    write_grades(store)
    return intake


def record(store: Store, findings: Iterable[Finding]) -> Intake:
    recorder = _Recorder(store)
    remaining = iter(findings)
    while some := list(islice(remaining, _FINDINGS_PER_COMMIT)):
        with store.writing():
            for finding in some:
                recorder.add(finding)
    return recorder.intake


class _Recorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._directory = Directory(store.all_sheets())
        self.intake = Intake()
        # The fields that this run has changed, by sheet.
        self._changed: dict[int, set[str]] = {}

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Note):
            self.intake.notes.append(finding)
        elif isinstance(finding, Problem):
            self._report(finding, finding.message)
        else:
            try:
                sheet = self._sheet(finding)
            except UserError as error:
                self._report(finding, str(error))
            else:
                self._append(sheet, finding)

    def _append(self, sheet: IssuedSheet, submission: Submission) -> None:
        hold = self._doubt(sheet.student, submission)
        outcome = append(self._store, sheet, submission, hold)
        self.intake.outcomes[outcome.status] += 1
        if outcome.status == "counted":
            earlier = self._changed.setdefault(sheet.id, set())
            upload = submission.account and submission.account.upload
            if earlier.intersection(outcome.changed) and not (submission.time or submission.saved or upload):
                remark = (
                    f"{sheet.student.label} has two sets of answers. This one was read last, so it counts."
                )
                self.intake.notes.append(Note(submission.source, remark))
            earlier.update(outcome.changed)
        if hold and (uploader := self._uploader(submission)):
            self._store.hand_ins.add_problem(uploader.id, submission.source, str(hold), submission.account)
        if remark := _remark(sheet.student, outcome):
            self.intake.notes.append(Note(submission.source, remark))

    def _sheet(self, submission: Submission) -> IssuedSheet:
        if submission.identity is not None:
            if sheet := self._directory.with_identity(submission.identity):
                return sheet
            raise UserError(f"{self._stranger(submission.identity)} Ask the student for the right file.")
        if not submission.identifiers and (sheet := self._uploader(submission)):
            return self._directory.sheet_at(sheet.student, submission.time)
        student = self._directory.find(submission.identifiers, submission.name)
        return self._directory.sheet_at(student, submission.time)

    def _stranger(self, identity: str) -> str:
        if identity.startswith(PRACTICE_PREFIX):
            return "This is a practice sheet, not part of the assignment."
        if identity.startswith(f"{IDENTITY_PREFIX}{self._store.assignment().id}:"):
            return "This sheet's hidden code matches nobody's in the assignment."
        return "This sheet is from another assignment."

    def _doubt(self, student: Student, submission: Submission) -> Message | None:
        """Why work that came through an LMS may not be this student's own, if there is any doubt."""
        account = submission.account
        if not account or (own := belongs_to(account, student)):
            return None
        others = self._directory.owners(account)
        # Nobody can forge a PDF's code, but anyone can type a classmate's id into a table.
        if own is None and not others and submission.identity is not None:
            return None
        uploader = " or ".join(other.label for other in others) or f"'{account.name}' ({account.value})"
        return message("other-account", student.label, uploader)

    def _uploader(self, finding: Submission | Problem) -> IssuedSheet | None:
        owners = self._directory.owners(finding.account) if finding.account else []
        return self._directory.sheet_at(owners[0], None) if len(owners) == 1 else None

    def _report(self, finding: Submission | Problem, message: str) -> None:
        sheet = self._uploader(finding) or self._directory.with_identity(finding.identity)
        name = finding.name if isinstance(finding, Submission) else ""
        # So that none of them is taken to have handed nothing in.
        for owner in [sheet] if sheet else self._directory.possible_sheets(finding.identifiers, name):
            self._store.hand_ins.add_problem(owner.id, finding.source, message, finding.account)
        source = f"{finding.source}, from {sheet.student.label}" if sheet else finding.source
        self.intake.problems.append(Problem(source, message, finding.identity, finding.account))


def _remark(student: Student, outcome: Outcome) -> str:
    if outcome.status == "older":
        return f"Later work by {student.label} counts instead. To change one answer, use `problemgen retype`."
    if outcome.status == "counted" and outcome.emptied:
        shown = ", ".join(outcome.emptied[:5]) + (" and more" if len(outcome.emptied) > 5 else "")
        return f"It is empty where {student.label} had answered before, so these are now blank: {shown}."
    return ""
