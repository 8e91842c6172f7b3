"""An assignment's grades and feedback, as files for an LMS."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.course.export_results import StudentResult, student_results, unowned_files
from problemgen.course.grading.grades import grades
from problemgen.course.grading.outstanding import find_lateness, later_problem_lines
from problemgen.course.handin.matching import Directory
from problemgen.course.handin.rehearsal import refuse_rehearsal
from problemgen.course.handin.submissions import work_of
from problemgen.course.issue.copies import written_by_nobody
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade
from problemgen.errors import UserError
from problemgen.lms.exchange import Account, Export, Score, Student
from problemgen.lms.reading.accounts import belongs_to
from problemgen.lms.systems import canvas
from problemgen.lms.systems.blackboard import BLACKBOARD
from problemgen.lms.systems.brightspace import BRIGHTSPACE
from problemgen.lms.systems.gradebooks import MissingWork, grade_file, read_gradebook
from problemgen.lms.systems.moodle import uploads as moodle
from problemgen.lms.systems.moodle.grading_worksheet import fill_worksheet, is_worksheet, participants_of
from problemgen.lms.tables.writing import zip_bytes
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed

SYSTEMS = {
    "canvas": canvas.CANVAS,
    "moodle": moodle.MOODLE,
    "blackboard": BLACKBOARD,
    "brightspace": BRIGHTSPACE,
}
_FEEDBACK_NAMES: dict[str, Callable[[Account], str | None]] = {
    "canvas": canvas.feedback_name,
    "moodle": moodle.feedback_name,
}


@dataclass(frozen=True, slots=True)
class GradeOptions:
    # The LMS's own export, or Moodle's worksheet.
    gradebook: Path | None = None
    column: str | None = None
    out_of: float | None = None
    provisional: bool = False
    zero_missing: bool = False
    encoding: str | None = None
    # Someone has looked at the unreadable files that are nobody's, so they hold back no zeros.
    ignore_unowned: bool = False


def export_grades(store: Store, system: str, options: GradeOptions, suffix: str = ".csv") -> Export:
    maximum = store.maximum()
    if options.out_of is not None and not options.out_of > 0:
        raise UserError("--out-of must be a number above 0.")
    gradebook = read_gradebook(options.gradebook, options.encoding) if options.gradebook else None
    scores, left_out, notes = _scores(store, options)
    if system == "moodle" and gradebook and is_worksheet(gradebook):
        export = fill_worksheet(gradebook, scores, maximum, options.out_of)
    else:
        title, folder = store.assignment().heading.title, store.folder.resolve().name
        # Every week's sheet from one bank has the same title, and must not overwrite last week's grades.
        titles = [options.column] if options.column else [f"{title} - {folder}", folder, title]
        export = grade_file(SYSTEMS[system], scores, titles, maximum, suffix, options.out_of, gradebook)
    return replace(export, left_out=(*left_out, *export.left_out), notes=(*notes, *export.notes))


def export_feedback(store: Store, system: str, options: GradeOptions, who: str) -> Export:
    """Each feedback PDF under the name that sends it to the account its student uploaded from."""
    from problemgen.course.grading.feedback import write_feedback

    if system not in _FEEDBACK_NAMES:
        raise UserError("Only Canvas and Moodle take a zip of feedback. Hand out private/feedback yourself.")
    scores, left_out, notes = _scores(store, replace(options, zero_missing=False))
    accounts = [score.account for score in scores]
    if options.gradebook:
        worksheet = read_gradebook(options.gradebook, options.encoding)
        if system != "moodle" or not is_worksheet(worksheet):
            raise UserError("With --feedback, the only file of use is Moodle's grading worksheet.")
        accounts = [person.account if person else None for person in participants_of(scores, worksheet)]
    names = {}
    directory = Directory(store.all_sheets())
    for score, account in zip(scores, accounts, strict=True):
        name = _FEEDBACK_NAMES[system](account) if account else None
        if not (account and name):
            left_out.append(f"{score.student.label}: no upload to {SYSTEMS[system].name} is known")
        elif not _is_own(account, score.student, directory):
            left_out.append(f"{score.student.label}: the work came from the account '{account.name}'")
        else:
            names[score.student.id] = name
    if not names:
        other_way = ", or give the grading worksheet with --worksheet" if system == "moodle" else ""
        raise UserError(
            f"{SYSTEMS[system].name} needs the accounts that uploaded the work, and none is known. "
            f"Run `problemgen mark` on its zip of submissions{other_way}."
        )
    returned = write_feedback(store, who)
    for sheet in returned.extended:
        if names.pop(sheet.student.id, None):
            left_out.append(f"{sheet.student.label}: their extension is still running")
    notes += [*returned.warnings, "Work that arrives from now on is held for approval."]
    data = zip_bytes((name, returned.paths[student].read_bytes()) for student, name in names.items())
    return Export(data, f"Feedback for {counted(len(names), 'student')}", tuple(left_out), tuple(notes))


def _is_own(account: Account, student: Student, directory: Directory) -> bool:
    verdict = belongs_to(account, student)
    return not directory.owners(account) if verdict is None else verdict


def _scores(store: Store, options: GradeOptions) -> tuple[list[Score], list[str], list[str]]:
    """The marks that may be exported, who is left out, and notes."""
    refuse_rehearsal(store, "exported")
    strays = unowned_files(store) if options.zero_missing and not options.ignore_unowned else []
    everyone = grades(store)
    unnamed = [sheet.copy for sheet in written_by_nobody(store)]
    left_out = [f"Copy {copy}: say whose it is with `problemgen assign`" for copy in unnamed]
    scores: list[Score] = []
    provisional = 0
    for result in student_results(store, everyone):
        student, grade, reasons = result.student, result.grade, _reasons(result)
        if grade is None:
            if options.zero_missing and not (unnamed or strays or result.has_time):
                scores.append(MissingWork(student, 0))
            else:
                left_out.append(f"{student.label}: no copy is known to be theirs")
        elif not grade.submitted and not reasons:
            if options.zero_missing and result.has_time:
                left_out.append(f"{student.label}: no submission, but their time is not yet up")
            elif unnamed:
                left_out.append(f"{student.label}: no submission, but an unnamed copy may be theirs")
            elif strays:
                left_out.append(f"{student.label}: no submission, but an unreadable file may be theirs")
            elif options.zero_missing:
                scores.append(MissingWork(student, 0))
            else:
                left_out.append(f"{student.label}: no submission")
        elif result.score is None or (reasons and not options.provisional):
            left_out.append(f"{student.label}: {' and '.join(reasons)}")
        else:
            provisional += bool(reasons)
            scores.append(Score(student, result.score, work_of(store, grade.sheet.id).account))
    notes = [f"The marks are provisional for {counted(provisional, 'student')}."] if provisional else []
    if strays:
        notes.append(
            f"No zeros are given, because these could be anybody's: {listed(strays)}. "
            "Correct them, or add --ignore-unowned if none is a missing student's work."
        )
    if unnamed and not scores:
        raise UserError(f"Say whose these copies are with `problemgen assign`: {listed(unnamed)}.")
    if not scores:
        raise UserError(
            "No student's marking is finished, so there is nothing to export. "
            f"See what is pending with `problemgen mark {store.folder}`, or export the marks so far with "
            + " ".join(["--provisional.", *notes])
        )
    exported = {score.student.id for score in scores}
    notes += unpenalised_lines(store, [each for each in everyone if each.student.id in exported])
    return scores, left_out, [*notes, *later_problem_lines(store, everyone)]


def _reasons(result: StudentResult) -> list[str]:
    """Why the marking is unfinished."""
    reasons = []
    if result.grade and result.grade.pending_answers:
        reasons.append(f"{counted(result.grade.pending_answers, 'answer')} still to be marked")
    if result.is_held:
        reasons.append("a submission is held for approval")
    if result.is_unreadable:
        reasons.append("what was handed in could not be marked")
    return reasons


def unpenalised_lines(store: Store, exported: Sequence[Grade]) -> Iterator[str]:
    """Whose work was late, or may have been, and has lost nothing for it."""
    submitted = [grade for grade in exported if grade.submitted]
    lateness, has_penalty = find_lateness(store, submitted), store.assignment().deadline.penalty
    late = [grade.student.label for grade in submitted if grade.student.id in lateness.days]
    if late and not has_penalty:
        yield f"Late, and not penalised since the assignment has no penalty: {listed(late)}."
    # The LMS has a deadline even where the assignment has none.
    flagged = [
        grade.student.label
        for grade in submitted
        if work_of(store, grade.sheet.id).flagged_late
        and not (grade.sheet.handed_in or grade.student.id in lateness.days)
    ]
    if flagged:
        yield (
            f"Late in the LMS, and not penalised since it gives no time: {listed(flagged)}. "
            f"See `problemgen mark {store.folder}`."
        )
    if lateness.untimed and has_penalty:
        yield f"Not penalised, since their work has no hand-in time: {counted(lateness.untimed, 'student')}."
