"""Where a class stands: what was read, what is missing and what waits for a person."""

from collections.abc import Iterable, Iterator

from problemgen.cli.text.costs import both_sides_lines
from problemgen.cli.text.page_lists import paper_lines, pile_line
from problemgen.course.grading.grades import grades
from problemgen.course.grading.marks import pending_counts, unentered_counts
from problemgen.course.grading.outstanding import find_lateness, later_problem_lines, obstacles
from problemgen.course.handin.intake import Intake
from problemgen.course.handin.submissions import held
from problemgen.course.issue.copies import written_by_nobody
from problemgen.course.paper.confirming import waiting_counts
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Grade, Received
from problemgen.support.counts import counted, marks_text
from problemgen.support.name_lists import listed

_REMARKS = {"held": "work held for approval", "unreadable": "file not marked", "absent": "not submitted"}


def intake_lines(intake: Intake) -> Iterator[str]:
    words = {
        "counted": "marked",
        "unchanged": "with nothing new",
        "older": "replaced by later work",
        "held": "held for approval",
        "rejected": "that you rejected or unmarked before",
    }
    parts = [
        f"{intake.outcomes[status]:,} {text}" for status, text in words.items() if intake.outcomes[status]
    ]
    if parts or not intake.pages:
        total = counted(intake.outcomes.total(), "submission")
        yield f"Read {total}{': ' if parts else ''}{', '.join(parts)}."
    if intake.pages:
        yield f"Read {pile_line(intake.pages, intake.known_pages)}"
    if intake.problems:
        yield f"Not marked ({len(intake.problems):,}):"
        yield from (f"  {problem.source}: {problem.message}" for problem in intake.problems)
    if intake.notes:
        yield "Notes:"
        yield from (f"  {note.source}: {note.message}" for note in intake.notes)


def standing_lines(store: Store) -> Iterator[str]:
    """Who has handed in, and what still needs a person."""
    everyone, folder = grades(store), store.folder
    submitted = [grade for grade in everyone if grade.submitted]
    if any(grade.sheet.is_unnamed for grade in everyone):
        yield f"Work counts on {len(submitted):,} of the {len(everyone):,} copies."
    else:
        yield f"{len(submitted):,} of {counted(len(everyone), 'student')} handed in work that counts."
    yield from paper_lines(store)
    if unnamed := [sheet.copy for sheet in written_by_nobody(store)]:
        yield f"Nobody's yet: {listed(unnamed)}. Say whose with: problemgen assign {folder} COPY STUDENT"
    if pending := sum(pending_counts(store).values()):
        yield f"Waiting for a person: {counted(pending, 'answer')}. Mark with: problemgen review {folder}"
    yield from awaited_lines(store)
    # Conflicting pages have been listed above, with their pictures.
    if waiting := [each for each in held(store) if not (each.hold and each.hold.code == "other-ink")]:
        yield f"Held for approval ({len(waiting):,}). Decide with: problemgen approve {folder}"
        yield from (f"  {line}" for line in held_lines(store, waiting))
    yield from _lateness_lines(store, submitted)
    found = obstacles(store, everyone)
    if unreadable := [grade.student.label for grade in everyone if found[grade.sheet.id] == "unreadable"]:
        yield f"Handed in a file that could not be marked, so no score yet: {listed(unreadable)}."
    yield from later_problem_lines(store, everyone)
    named = (grade for grade in everyone if not grade.sheet.is_unnamed)
    absent = [grade.student.label for grade in named if found[grade.sheet.id] == "absent"]
    if waiting_for_one := [student.label for student in store.without_sheet()]:
        yield f"No copy is known to be theirs ({len(waiting_for_one):,}): {listed(waiting_for_one)}."
    if absent:
        yield f"Not submitted ({len(absent):,}): {listed(absent)}."


def awaited_lines(store: Store) -> Iterator[str]:
    if unread := sum(waiting_counts(store).values()):
        yield f"Handwriting to confirm: {counted(unread, 'answer')}."
        yield f"  Use the desk (problemgen serve {store.folder}), or: problemgen review {store.folder}"
    if papers := [store.sheet(id).student.label for id in unentered_counts(store)]:
        yield f"Only some marks are entered from paper, so the grade is not final: {listed(papers)}."
        yield f"  Enter the rest with: problemgen review {store.folder} --paper STUDENT"
    if counts := pending_counts(store, awaited=True):
        total = counted(sum(counts.values()), "answer")
        yield f"Pending, because no file had a place for them: {total} in {listed(counts)}."
        yield f"  Supply them, or count them as blank with: problemgen mark {store.folder} --absent-blank"


def pending_lines(store: Store) -> Iterator[str]:
    yield f"Still pending: {counted(sum(pending_counts(store).values()), 'answer')}."
    yield from awaited_lines(store)


def _lateness_lines(store: Store, submitted: Iterable[Grade]) -> Iterator[str]:
    lateness = find_lateness(store, submitted)
    if late := [f"{id} ({counted(days, 'day')})" for id, days in lateness.days.items()]:
        yield f"Late: {listed(late)}."
    if flagged := [student.label for student in lateness.flagged]:
        yield (
            f"The LMS calls these late but gives no time, so they have no penalty: {listed(flagged)}. "
            f"Give the time with: problemgen handed-in {store.folder} STUDENT TIME"
        )
    if lateness.untimed and store.assignment().deadline.penalty:
        students = counted(lateness.untimed, "student")
        yield f"The work of {students} carries no hand-in time, so it has no late penalty."


def held_lines(store: Store, submissions: Iterable[Received], in_full: bool = False) -> Iterator[str]:
    for submission in submissions:
        student = store.sheet(submission.sheet).student.label
        yield f"#{submission.id} {student}, {submission.source}: {submission.reason}"
        if in_full:
            yield from (f"    {line}" for line in both_sides_lines(store, submission))


def grade_rows(store: Store) -> Iterator[tuple[str, ...]]:
    """Id, name, score, maximum, marks pending and a remark."""
    everyone = grades(store)
    found = obstacles(store, everyone)
    for grade in everyone:
        remark = f"late: {marks_text(grade.penalty)} off" if grade.penalty else ""
        if obstacle := found[grade.sheet.id]:
            remark = _REMARKS[obstacle]
        score = "" if grade.score is None else marks_text(grade.score)
        pending = marks_text(grade.pending) if grade.pending_answers else ""
        yield grade.student.id, grade.student.name, score, marks_text(grade.maximum), pending, remark
