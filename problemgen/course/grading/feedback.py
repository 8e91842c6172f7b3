"""Giving work back: each answer as given and as read, its mark, the reason and the worked solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from problemgen.course.access import is_closed, is_extended, still_working
from problemgen.course.by_hand import names_of
from problemgen.course.deadlines import days_late
from problemgen.course.grading.grades import grade_of, grades
from problemgen.course.grading.marks import marks_of
from problemgen.course.handin.submissions import work_of
from problemgen.course.issue import handouts
from problemgen.course.paper.own_writing import writing_of
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import Grade, IssuedSheet, Mark
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.render.documents import Document, Feedback, Layout, MarkedAnswer
from problemgen.render.pdf import PdfFile, require_pdf_support
from problemgen.support.messages import message
from problemgen.support.progress import Progress, quietly
from problemgen.support.translation import gettext


@dataclass(frozen=True, slots=True)
class Returned:
    # By student id.
    paths: dict[str, Path]
    # Left out, because their extension is still running.
    extended: tuple[IssuedSheet, ...]
    warnings: tuple[str, ...]


@in_its_language
def feedback_document(store: Store, sheet: IssuedSheet) -> Document:
    """One student's marked sheet. It includes the solutions, so it is as secret as they are."""
    grade, dropped = grade_of(store, sheet.id), store.dropped()
    notes = [
        gettext("{name} was dropped, and counts for nobody.", name=name)
        for name in names_of(store, dropped, sheet)
    ]
    if store.hand_ins.is_rehearsal():
        notes.append(gettext("A rehearsal: these are the model answers, not this student's work."))
    if days := days_late(store.assignment().deadline, sheet, work_of(store, sheet.id)):
        notes.append(
            gettext("Handed in late, by less than a day.")
            if days == 1
            else gettext("Handed in on day {days} after the deadline.", days=days)
        )
    answers = {
        field: _marked(store, mark, field in dropped) for field, mark in marks_of(store, sheet.id).items()
    }
    answers = dict(_each_page_once(answers))
    feedback = Feedback(answers, grade.score or 0, grade.maximum, grade.pending, grade.penalty, tuple(notes))
    return replace(handouts.document(store, sheet, "feedback"), feedback=feedback)


def write_feedback(
    store: Store,
    who: str,
    only: Sequence[IssuedSheet] = (),
    layout: Layout | None = None,
    progress: Progress = quietly,
) -> Returned:
    """A PDF for everyone who handed something in, or `only` for some. Their later work is held.

    A student whose extension is running may still change their answers, so gets no solutions yet.
    """
    require_pdf_support()
    layout = layout or handouts.layout_of(store)
    named = {sheet.student.id for sheet in only}
    chosen = _chosen(store, only)
    submitted = [grade.sheet for grade in chosen if grade.submitted]
    sheets = [sheet for sheet in submitted if not is_extended(sheet)]
    extended = tuple(sheet for sheet in submitted if is_extended(sheet))
    if extended and not sheets:
        raise UserError(
            f"{extended[0].student.label} has an extension that is still running, and feedback holds the "
            "solutions. Wait, or end it with `problemgen extend`."
        )
    if not sheets:
        whose = f" by {', '.join(sorted(named))}" if named else ""
        raise UserError(f"Nothing has been handed in{whose}, so there is no feedback. Run `problemgen mark`.")
    if not store.hand_ins.is_rehearsal():
        with store.writing():
            for sheet in _closing(chosen):
                store.set_time(sheet.id, "feedback_at", now())
            for sheet in sheets:
                store.set_time(sheet.id, "shown_at", sheet.shown_at or now())
            for student in sorted(named) if named else [None]:
                store.log(who, student, "Feedback was produced.")
    paths = {sheet.student.id: store.private / "feedback" / f"{sheet.stem}.pdf" for sheet in sheets}
    files = [(sheet, PdfFile(paths[sheet.student.id], [feedback_document(store, sheet)])) for sheet in sheets]
    return Returned(paths, extended, tuple(handouts.write_own(files, layout, partial(progress, "Printing"))))


def stopped_early(store: Store, only: Sequence[IssuedSheet] = ()) -> int:
    """How many sheets feedback would close while their students still have time."""
    chosen = _chosen(store, only)
    if store.hand_ins.is_rehearsal() or not any(grade.submitted for grade in chosen):
        return 0
    assignment, working = store.assignment(), {sheet.id for sheet in still_working(store)}
    return sum(
        sheet.id in working and not (is_extended(sheet) or is_closed(assignment, sheet))
        for sheet in _closing(chosen)
    )


def _chosen(store: Store, only: Sequence[IssuedSheet]) -> list[Grade]:
    named = {sheet.student.id for sheet in only}
    return [grade for grade in grades(store) if not named or grade.student.id in named]


def _closing(chosen: Sequence[Grade]) -> list[IssuedSheet]:
    """Those who have not submitted could copy a classmate's solutions. Added sheets are unlike others."""
    return [grade.sheet for grade in chosen if grade.submitted or not grade.sheet.added]


def _each_page_once(answers: dict[str, MarkedAnswer]) -> Iterator[tuple[str, MarkedAnswer]]:
    """A page that was placed by hand stands in for every box on it. The later ones refer back to it."""
    shown: set[int] = set()
    for field, answer in answers.items():
        writing = (
            replace(each, uri="") if each.is_page and each.scan in shown else each for each in answer.writing
        )
        yield field, replace(answer, writing=tuple(writing))
        shown.update(each.scan for each in answer.writing if each.is_page)


def _marked(store: Store, mark: Mark, dropped: bool) -> MarkedAnswer:
    notes = []
    if mark.retyped is not None and mark.typed.strip():
        notes.append(gettext("Retyped by your marker as: {text}", text=mark.retyped))
    elif mark.retyped is not None:
        notes.append(gettext("Read by your marker as: {text}", text=mark.retyped))
    notes += [mark.decision.note] if mark.decision else []
    return MarkedAnswer(
        typed=mark.typed,
        marks=mark.score,
        reason=message("marked-by-hand") if mark.decision else mark.result.why,
        read_as=mark.result.read_as,
        note=" ".join(notes).strip(),
        dropped=dropped,
        on_paper=mark.is_on_paper,
        writing=writing_of(store, mark),
    )
