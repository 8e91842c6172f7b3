"""The files that are made from the store. Any of them can be made again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from problemgen.course.deadlines import local_time
from problemgen.course.handin.own_fields import expected_fields, printed_numbers
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError
from problemgen.lms.exchange import Expected, Problem, Submission
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.lms.tables.writing import table_bytes
from problemgen.render.documents import Document, Layout, View
from problemgen.render.overwriting import holds_work
from problemgen.render.pdf import PdfFile, write_pdfs
from problemgen.support.files import write_whole
from problemgen.support.translation import gettext


@in_its_language
def document(store: Store, sheet: IssuedSheet, view: View) -> Document:
    """A view of one student's sheet, without form fields, as it is printed on paper."""
    deadline = store.assignment().deadline
    notices = [gettext("Attempt {number}.", number=sheet.attempt)] if sheet.attempt > 1 else []
    if view == "sheet" and (due := sheet.due(deadline)):
        notices.append(gettext("Due {time}.", time=local_time(deadline, due)))
    blank = Document(store.paper(sheet), view, version=sheet.version, notice=" ".join(notices))
    # A copy is printed again as it was, since whose it is may yet be corrected.
    if sheet.is_unnamed or (sheet.copy and view == "sheet"):
        return blank
    return replace(blank, name=sheet.student.name, student_id=sheet.student.id)


def sheet_path(store: Store, sheet: IssuedSheet) -> Path:
    return store.handouts / f"{sheet.stem}.pdf"


def solutions_file(store: Store, sheet: IssuedSheet) -> PdfFile:
    return PdfFile(store.private / "solutions" / f"{sheet.stem}.pdf", [document(store, sheet, "solutions")])


def keys_file(store: Store, sheets: Sequence[IssuedSheet]) -> PdfFile:
    return PdfFile(store.private / "keys.pdf", [document(store, sheet, "key") for sheet in sheets])


def copy_key_file(store: Store, sheet: IssuedSheet) -> PdfFile:
    return PdfFile(store.private / "keys" / f"{sheet.stem}.pdf", [document(store, sheet, "key")])


def layout_of(store: Store, templates: Path | None = None, large_print: bool = False) -> Layout:
    """The layout that the batch was printed in. `templates` says where its template folder has moved to."""
    layout = store.assignment().layout
    layout = replace(
        layout, templates=templates or layout.templates, large_print=large_print or layout.large_print
    )
    if layout.templates and not layout.templates.is_dir():
        raise UserError(
            f"The assignment was printed with the templates in {layout.templates}, which is not there now. "
            "Say where they are with --templates."
        )
    return layout


def own_layout(layout: Layout, sheet: IssuedSheet) -> Layout:
    return replace(layout, large_print=True) if sheet.large_print else layout


def write_own(
    files: Iterable[tuple[IssuedSheet, PdfFile]],
    layout: Layout,
    progress: Callable[[float], None] | None = None,
) -> list[str]:
    """Each student's files in the size of type that they need. Returns warnings."""
    groups: dict[Layout, list[PdfFile]] = {}
    for sheet, file in files:
        groups.setdefault(own_layout(layout, sheet), []).append(file)
    warnings = (warning for own, group in groups.items() for warning in write_pdfs(group, own, progress))
    return list(dict.fromkeys(warnings))


def write_answers(store: Store) -> None:
    """private/answers.csv: the model answers, laid out like a file of responses."""
    rows = []
    for sheet in store.sheets():
        models = {field.name: field.answer.model for field in store.paper(sheet).fields}
        rows.append([sheet.student.id, *(models.get(field, "") for field in store.boxes)])
    write_whole(store.private / "answers.csv", table_bytes(".csv", ["id", *store.boxes], rows))


def write_responses(store: Store) -> bool:
    """Writes a blank responses.xlsx. Returns False, and leaves it, if someone has typed into it."""
    path = store.folder / "responses.xlsx"
    if path.exists() and _has_answers(store, path):
        return False
    rows = [[sheet.student.id, sheet.student.name] for sheet in store.sheets()]
    # Students may see this file, and a field's name can hint at its answer.
    boxes = store.labels() or printed_numbers(store)
    write_whole(path, table_bytes(".xlsx", ["id", "name", *boxes], rows, {"name": 24}))
    return True


def check_not_filled_in(path: Path) -> None:
    """Refuses to print over work, since students may have been given the folder itself to work in."""
    if holds_work(path):
        raise UserError(f"{path} has answers typed into it, or notes. Move it, then print it again.")


def _has_answers(store: Store, path: Path) -> bool:
    findings = read_submissions([path], Expected(expected_fields(store), labels=store.labels()))
    return any(isinstance(finding, Submission | Problem) for finding in findings)
