"""One student's marks and history, as lines of plain text."""

from collections.abc import Iterator

from problemgen.cli.text.costs import both_sides_lines
from problemgen.course.by_hand import sharing_with
from problemgen.course.deadlines import show_time
from problemgen.course.grading.grades import grade_of
from problemgen.course.grading.marks import marks_of
from problemgen.course.handin.rules import laid_over
from problemgen.course.handin.submissions import submissions_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box, Deadline, Grade, IssuedSheet, Mark, Work
from problemgen.support.counts import counted, marks_text


def score_text(score: float | None) -> str:
    return "pending" if score is None else marks_text(score)


def grade_text(grade: Grade) -> str:
    if not grade.submitted:
        return "not submitted"
    if grade.score is None:
        text = "nothing marked yet"
    else:
        text = f"{marks_text(grade.score)} of {marks_text(grade.maximum)}"
    if grade.pending_answers:
        text += f", {marks_text(grade.pending)} pending"
    if grade.penalty:
        text += f", after a late penalty of {marks_text(grade.penalty)}"
    return text


def mark_line(mark: Mark) -> str:
    answer = repr(mark.typed) + ("" if mark.retyped is None else f", retyped as {mark.retyped!r}")
    verdict = f"by {mark.decision.who}" if mark.decision else mark.result.verdict
    score = f"{score_text(mark.score)} of {marks_text(mark.available)}"
    return f"{mark.field}: {answer}: {score} ({verdict}). {mark.reason}"


def grade_line(store: Store, sheet: IssuedSheet) -> str:
    return f"{sheet.student.label}: {grade_text(grade_of(store, sheet.id))}."


def replaced_lines(store: Store, before: Mark, identical: bool) -> Iterator[str]:
    if decision := before.decision:
        yield f"It had {marks_text(decision.score)} from {decision.who}. {decision.note}".strip()
    if not identical and (others := sharing_with(store, before)):
        answers, score = counted(len(others), "identical answer"), score_text(others[0].score)
        yield f"The mark stays at {score} for {answers}. To change them too, give a mark with --identical."


def standing_after(store: Store, sheet: IssuedSheet, box: Box) -> Iterator[str]:
    """The marks of a changed answer's whole question, since later answers may follow from it."""
    yield from (
        f"  {mark_line(mark)}" for mark in marks_of(store, sheet.id).values() if mark.number == box.number
    )
    yield grade_line(store, sheet)


def history_lines(store: Store, student: str) -> Iterator[str]:
    """Everything known about one student, for an appeal."""
    sheets, deadline = store.attempts(student), store.assignment().deadline
    yield sheets[0].student.label
    yield from (f"  {kind}: {value}" for kind, value in sheets[0].student.identifiers.items())
    for sheet in sheets:
        yield ""
        yield f"Attempt {sheet.attempt}: {grade_text(grade_of(store, sheet.id))}"
        due = sheet.due(deadline)
        yield f"  Issued {show_time(deadline, sheet.issued)}" + (
            f", due {show_time(deadline, due)}." if due else "."
        )
        yield from _submission_lines(store, sheet, deadline)
        dropped = store.dropped()
        for mark in marks_of(store, sheet.id).values():
            yield f"  {mark_line(mark)}" + (" Dropped." if mark.field in dropped else "")
            if mark.score != mark.available and not store.boxes[mark.field].by_hand:
                yield f"      key: {store.answer(mark.variant, mark.field).model}"
    yield ""
    yield "Log"
    yield from (f"  {line}" for line in log_lines(store, student))


def _submission_lines(store: Store, sheet: IssuedSheet, deadline: Deadline) -> Iterator[str]:
    work = Work()
    for submission in submissions_of(store, sheet.id):
        time = (
            f"handed in {show_time(deadline, submission.time)}" if submission.time else "no time of its own"
        )
        yield (
            f"  Submission #{submission.id} ({submission.standing}): {submission.source}; {time}; "
            f"recorded {show_time(deadline, submission.received)}. {submission.reason}"
        ).rstrip()
        if submission.file:
            yield f"      Kept as {store.files.path(submission.file)}"
        if submission.standing == "held":
            yield from (f"      {line}" for line in both_sides_lines(store, submission))
            continue
        for field, text in submission.answers.items():
            if text != work.answers.get(field, "") and (text.strip() or submission.erases):
                yield f"      {field} = {text!r}"
        if submission.standing == "counted":
            work = laid_over(work, submission)
    for problem in store.hand_ins.problems(sheet.id):
        yield f"  Not marked: {problem.source}: {problem.message}"
        if problem.file:
            yield f"      Kept as {store.files.path(problem.file)}"


def log_lines(store: Store, student: str | None = None) -> Iterator[str]:
    deadline = store.assignment().deadline
    for event in store.events(student):
        subject = f"{event.student}: " if event.student and not student else ""
        yield f"{show_time(deadline, event.at)}  {event.who}  {subject}{event.message}"
