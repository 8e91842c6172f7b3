"""`mark`: whatever was handed in goes to the right sheet, or is reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

from problemgen.course import deadlines
from problemgen.course.grading.grades import write_grades
from problemgen.course.grading.marks import refresh_on_all_cores
from problemgen.course.handin import rehearsal, rules
from problemgen.course.handin.corrections import adds_nothing, earlier_readings, latest_readings, rows_gone
from problemgen.course.handin.key_index import KeyIndex
from problemgen.course.handin.matching import Directory
from problemgen.course.handin.own_fields import expected_fields, on_own_sheet, second_script
from problemgen.course.handin.senders import account_doubt, owner_of, senders_of, uploader_of
from problemgen.course.handin.submissions import (
    Outcome,
    append,
    apply_rules,
    count_absent_as_blank,
    outcome_of,
    work_of,
)
from problemgen.course.paper.piles import take_files
from problemgen.course.paper.scripts import clean_pages
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import IssuedSheet, Received
from problemgen.course.store.paper_contents import ScannedPage
from problemgen.errors import UserError
from problemgen.lms.exchange import (
    DateOrder,
    Expected,
    Extension,
    Finding,
    Note,
    Problem,
    Student,
    Submission,
)
from problemgen.lms.reading.handed_in import read_with_scans
from problemgen.scans.extra import missing_extra
from problemgen.support.files import scratch_folder
from problemgen.support.messages import Message, message
from problemgen.support.name_lists import listed
from problemgen.support.progress import Progress, quietly

_STUDENTS_PER_COMMIT = 50
# These doubts rest on the answers, so they stay for as long as the answers do.
_ABOUT_THE_SHEET = ("other-sheet", "which-attempt", "second-script")


@dataclass(slots=True)
class Intake:
    """What one run of `mark` found."""

    # How many submissions had each `Outcome.status`.
    outcomes: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # Every page of its scans and photographs, and how many of them had been taken in before.
    pages: list[ScannedPage] = field(default_factory=list)
    known_pages: int = 0


@in_its_language
def mark_files(
    store: Store,
    paths: Iterable[Path],
    id_column: str | None = None,
    date_order: DateOrder | None = None,
    zone: str | None = None,
    progress: Progress = quietly,
    absent_blank: bool = False,
    encoding: str | None = None,
    are_uploads: bool = False,
) -> Intake:
    """Record, mark and write grades.csv. `zone` is for times written without one."""
    directory = Directory(store.all_sheets())
    local = ZoneInfo(zone or store.assignment().deadline.zone)
    students = [sheet.student for sheet in store.sheets()]
    expected = Expected(
        expected_fields(store),
        directory.identifiers.keys(),
        local,
        id_column,
        date_order,
        encoding,
        students,
        store.labels(),
        are_uploads=are_uploads,
        data_columns=store.data_columns(),
        clean_pages=partial(clean_pages, store, store.all_sheets()),
        reads_ink=not missing_extra(),
    )
    progress("Reading", 0)
    with scratch_folder(store.private, ".scans-") as tray:
        findings, scans = read_with_scans(paths, expected, store.files.keep, tray)
        intake = record(store, findings)
        progress("Reading", 1)
        pile = take_files(store, scans, progress)
    unread = record(store, pile.findings)
    intake.problems += unread.problems
    intake.notes += unread.notes
    intake.pages, intake.known_pages = pile.pages, pile.known
    if absent_blank:
        count_absent_as_blank(store)
    refresh_on_all_cores(store, progress)
    write_grades(store)
    return intake


def record(store: Store, findings: Iterable[Finding]) -> Intake:
    return _Recorder(store).record(findings)


class _Recorder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._directory = Directory(store.all_sheets())
        self._assignment = store.assignment().id
        self._keys = KeyIndex(store)
        self._intake = Intake()
        # By file, and then by the student's id.
        self._rows: dict[str, dict[str, list[Submission]]] = defaultdict(lambda: defaultdict(list))
        # The ids of the students who have work, in the store or in these files.
        self._accounted_for: set[str] = set()
        # The ids of the sheets for which something in these files could not be read.
        self._unread: set[int] = set()

    def record(self, findings: Iterable[Finding]) -> Intake:
        with self._store.writing():
            for finding in findings:
                self._sort(finding)
            self._separate_rehearsal()
            self._forget_corrected_rows()
        if not self._rows:
            return self._intake
        with_work = (sheet for sheet in self._store.sheets() if self._store.hand_ins.work(sheet.id))
        self._accounted_for = {sheet.student.id for sheet in with_work}.union(*self._rows.values())
        for origin in self._in_order():
            self._record_file(origin)
        return self._intake

    def _sort(self, finding: Finding) -> None:
        if isinstance(finding, Note):
            self._intake.notes.append(finding)
            for extension in finding.extensions:
                self._extend(finding.source, extension)
        elif isinstance(finding, Problem):
            self._report(finding, finding.cause)
        else:
            try:
                owner = owner_of(finding, self._directory, self._assignment)
                row = on_own_sheet(self._store, self._directory.latest(owner), finding)
            except UserError as error:
                self._report(finding, str(error))
            else:
                self._rows[finding.origin][owner.id].append(row)
                self._store.hand_ins.remove_stray(finding.source)

    def _separate_rehearsal(self) -> None:
        """The model answers and real work never count together."""
        models = [origin for origin in self._rows if rehearsal.is_model(self._store, origin)]
        if len(self._rows) > len(models):
            rehearsal.end_rehearsal(self._store)
        if models and (len(self._rows) > 1 or rehearsal.has_real_work(self._store)):
            del self._rows[models[0]]
            remark = "These are the model answers, and students have handed in work, so they were not marked."
            self._intake.problems.append(Problem(models[0], remark))

    def _forget_corrected_rows(self) -> None:
        """A table's row that could not be read is no longer missing once all its student's rows can be."""
        hand_ins = self._store.hand_ins
        for students in self._rows.values():
            for id, (row, *_) in students.items():
                table = row.source.rpartition(", row ")[0]
                sheet = self._store.attempts(id)[-1].id
                if table and not row.account and sheet not in self._unread:
                    for problem in hand_ins.problems(sheet):
                        if problem.source.rpartition(", row ")[0] == table:
                            hand_ins.remove_problem(sheet, problem.source)

    def _in_order(self) -> list[str]:
        """Tables as they were given, then PDFs. Of two PDFs in no known order, the emptier one is held."""

        def place(origin: str) -> tuple[bool, int]:
            first = next(iter(self._rows[origin].values()))[0]
            filled = sum(bool(text.strip()) for text in first.answers.values())
            return (True, -filled) if first.identity else (False, 0)

        return sorted(self._rows, key=place)

    def _record_file(self, origin: str) -> None:
        hand_ins = self._store.hand_ins
        before = hand_ins.last_reading(origin)
        rows: list[int] = []
        students = iter(self._rows[origin].items())
        while some := list(islice(students, _STUDENTS_PER_COMMIT)):
            with self._store.writing():
                rows += [original for id, own in some for original in self._record_student(id, own)]
        first = next(iter(self._rows[origin].values()))[0]
        if origin and not (first.identity or first.account):
            with self._store.writing():
                hand_ins.set_last_reading(origin, rows)
                if not set(before) <= set(rows):
                    self._withdraw(origin, hand_ins.readings_of(before), hand_ins.readings_of(rows))

    def _record_student(self, id: str, rows: Sequence[Submission]) -> Iterator[int]:
        """Records one student's part of one file, and gives the id of each row's first reading."""
        attempts = self._store.attempts(id)
        earlier = earlier_readings(rows, latest_readings(self._store.hand_ins.files_of(id)))
        for place, (row, old) in enumerate(zip(rows, earlier, strict=True)):
            outcome = self._record_row(attempts, row, old, rows[:place])
            self._intake.outcomes[outcome.status] += 1
            if remark := _remark(attempts[0].student, row, old, outcome, is_second=place > 0):
                self._intake.notes.append(Note(row.source, remark))
            yield outcome.original

    def _record_row(
        self, attempts: list[IssuedSheet], row: Submission, old: Received | None, above: Sequence[Submission]
    ) -> Outcome:
        store = self._store
        same = old if old and rules.same_answers(old.answers, row.answers) else None
        if rehearsal.is_model(store, row.origin):
            return outcome_of(store, same.id) if same else append(store, attempts[-1], row, route="model")
        sheet, which_attempt = self._sheet(attempts, row, same)
        doubt = account_doubt(row, sheet.student, self._directory) or which_attempt
        if not doubt and same:
            doubt = same.doubt if same.doubt and same.doubt.code in _ABOUT_THE_SHEET else None
        elif not doubt:
            doubt = self._owner_doubt(sheet, row) or (None if old else second_script(store, sheet, row))
        doubt = doubt or rules.doubt_in_file(row, above, sheet, self._keys)
        if same and adds_nothing(row, doubt, same):
            return outcome_of(store, same.id)
        if same and same.sheet != sheet.id:
            self._take_back(same)
        if doubt and doubt.code == "other-account" and (uploader := uploader_of(row, self._directory)):
            store.hand_ins.add_problem(uploader.id, Problem(row.source, doubt, account=row.account))
        return append(
            store, sheet, row, doubt, corrects=old.original if old and old.sheet == sheet.id else None
        )

    def _sheet(
        self, attempts: list[IssuedSheet], row: Submission, same: Received | None
    ) -> tuple[IssuedSheet, Message | None]:
        if sheet := self._directory.with_identity(row.identity):
            return sheet, None
        if same and row.time == same.time:
            return self._store.sheet(same.sheet), None
        return rules.attempt_for(
            row, [(each, work_of(self._store, each.id)) for each in attempts], self._keys
        )

    def _owner_doubt(self, sheet: IssuedSheet, row: Submission) -> Message | None:
        if row.identity or row.account:
            return None
        work = work_of(self._store, sheet.id)
        if not (others := rules.likelier_owners(row, sheet, work, self._keys, self._accounted_for)):
            return None
        doubt = message(
            "other-sheet", sheet.student.label, listed((each.student.label for each in others), 3)
        )
        # So that the classmate is not taken to have handed nothing in.
        for other in others:
            if other.student.id not in self._accounted_for:
                self._store.hand_ins.add_problem(other.id, Problem(row.source, doubt))
        return doubt

    def _withdraw(self, origin: str, before: list[Received], after: list[Received]) -> None:
        owners = {sheet.id: sheet.student.id for sheet in self._store.all_sheets()}
        deleted, missing = rows_gone(latest_readings(before), latest_readings(after), owners)
        for old in deleted:
            self._take_back(old)
        if staying := [f"#{old.id} {self._store.sheet(old.sheet).student.label}" for old in missing]:
            remark = f"It no longer has these, which still count unless you `unmark` them: {listed(staying)}."
            self._intake.notes.append(Note(origin, remark))

    def _take_back(self, old: Received) -> None:
        for reading in self._store.hand_ins.readings_of([old.original]):
            self._store.hand_ins.choose(reading.id, "withdrawn")
        apply_rules(self._store, old.sheet)

    def _extend(self, source: str, extension: Extension) -> None:
        """An LMS's extension is for the first attempt, and never shortens the time that a student has."""
        owners = self._directory.owners(extension.account)
        if len(owners) != 1:
            return
        sheet = self._store.attempts(owners[0].id)[0]
        if (due := sheet.due(self._store.assignment().deadline)) and extension.until <= due:
            return
        deadlines.extend(self._store, sheet, extension.until, "Moodle")
        granted = self._store.events(sheet.student.id)[-1].message
        self._intake.notes.append(Note(source, f"{sheet.student.label}: {granted}"))

    def _report(self, finding: Submission | Problem, why: Message | str) -> None:
        problem = Problem(finding.source, why, finding.identity, finding.account, file=finding.file)
        owners = senders_of(finding, self._directory)
        name = finding.name if isinstance(finding, Submission) else ""
        # So that none of them is taken to have handed nothing in.
        possible = owners or self._directory.possible_sheets(finding.identifiers, name)
        if finding.file and not possible:
            self._store.hand_ins.add_stray(problem)
        for owner in possible:
            rehearsal.end_rehearsal(self._store)
            self._store.hand_ins.add_problem(owner.id, problem)
            self._unread.add(owner.id)
        if owners:
            senders = listed(owner.student.label for owner in owners)
            problem = replace(problem, source=f"{finding.source}, from {senders}")
        self._intake.problems.append(problem)


def _remark(
    student: Student, row: Submission, old: Received | None, outcome: Outcome, is_second: bool
) -> str:
    if is_second and outcome.changed and not row.time:
        return f"{student.label} has two sets of answers. This one is lower, so it counts where they differ."
    if outcome.status == "older":
        return f"Later work by {student.label} counts instead. To change one answer, use `problemgen retype`."
    given = [field for field, text in old.answers.items() if text.strip()] if old else []
    if emptied := [field for field in given if field in row.answers and not row.answers[field].strip()]:
        return f"An empty cell erases nothing, so {student.label} keeps {listed(emptied, 5)}. Use `retype`."
    return ""
