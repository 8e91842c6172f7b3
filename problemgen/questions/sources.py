"""Reading a sheet from its sources: bundled banks, question files, bank folders and sheet files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from problemgen.bundled import BANKS, bundled_banks
from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.exam import NO_EXAM, Exam
from problemgen.questions.files.beside import named_files
from problemgen.questions.files.cut_wording import refuse_cut_wording
from problemgen.questions.files.field_types import Folded, Marks, OneOrMore, Prose, Spec, about, under
from problemgen.questions.files.formula_sheet import read_formula_pdf
from problemgen.questions.files.question import question_from
from problemgen.questions.files.schema import QuestionSpec
from problemgen.questions.files.yaml_file import Place, YamlFile, parse_document, read_source
from problemgen.questions.filters import Filters
from problemgen.questions.locating import bank_files, locate, question_id, read_bank
from problemgen.questions.paper import Heading
from problemgen.questions.sheet import Item, Sheet, selected, unequal_marks
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import ENGLISH, Language, gettext, ngettext, speaking

# Its title is given once the language is known.
_UNTITLED = Heading("")
_EVERYTHING = Filters()

# By the name of a question's file: stored copies of the files that it names, for any that have gone.
_Kept = Mapping[str, Sequence[Companion]]


class EntrySpec(Spec):
    question: str = about("A bundled bank or question, or a path inside this file's folder.")
    parts: OneOrMore[Annotated[str, Folded]] = about("The letters of the parts to set; all by default.", [])
    marks: Marks | dict[str, Marks] | None = about("For the question, or for each part by letter.", None)


class PlaceSpec(EntrySpec):
    question: str = about("A bundled bank or question, or a path inside this file's folder.", "")
    one_of: list[Annotated[EntrySpec, under("question")]] = about("Each copy has one of these.", [])
    new_page: bool | None = about("Whether it starts a page.", None)


class SheetSpec(Spec):
    title: Prose = ""
    language: str = about(
        "Of problemgen's own wording: a code such as `de`, or a .po file in this folder.", ""
    )
    course: Prose = ""
    instructions: Prose = ""
    cover: bool | Prose = about(
        "A cover page: `true`, or prose to print on it.", False, union_mode="left_to_right"
    )
    time: Prose = about("The time allowed: minutes, or words such as `2 hours`.", "")
    new_page: bool = about("Whether each question starts a page.", False)
    formulas: Prose = about("A formula sheet: prose, or the name of a PDF in this file's folder.", "")
    shuffle: bool = about("Whether each copy has the questions in an order of its own.", False)
    questions: list[Annotated[PlaceSpec, under("question")]] = Field(min_length=1, max_length=500)


def bundled_sheet(filters: Filters = _EVERYTHING) -> Sheet:
    return load_sheet([str(BANKS / bank) for bank in bundled_banks()], filters)


def load_sheet(
    sources: Sequence[str],
    filters: Filters = _EVERYTHING,
    kept: _Kept | None = None,
    language: str | None = None,
) -> Sheet:
    """The questions that the sources name, in order, each once.

    `language` is a code or the path of a .po file, and overrides that of a sheet file.
    """
    asked = find_language(language) if language else None
    sheets = [_load(locate(source), kept or {}, nested=False, language=asked) for source in sources]
    items: dict[str, Item] = {}
    for item in (item for sheet in sheets for item in sheet.items):
        first = items.setdefault(item.question.id, item).question
        if (first.source, first.companions) != (item.question.source, item.question.companions):
            raise UserError(
                f"{first.path} and {item.question.path} are both called '{first.id}'. Rename one."
            )
    headings = {sheet.heading for sheet in sheets}
    exam, *others = {sheet.exam for sheet in sheets} - {NO_EXAM} or [NO_EXAM]
    if others:
        raise UserError("More than one of those sheet files lays out an exam. Give one, or merge them.")
    chosen = selected(list(items.values()), filters, exam)
    heading = headings.pop() if len(headings) == 1 else _UNTITLED
    return _worded(Sheet(heading, chosen, exam, asked or _shared_language(sheets)))


def _shared_language(sheets: Sequence[Sheet]) -> Language:
    language, *others = {sheet.language for sheet in sheets} - {ENGLISH} or [ENGLISH]
    if others:
        raise UserError("Those sheet files are in different languages. Choose one with --language.")
    return language


def _worded(sheet: Sheet) -> Sheet:
    """With the words that a sheet file may leave to us."""
    heading, exam = sheet.heading, sheet.exam
    with speaking(sheet.language):
        heading = replace(heading, title=heading.title or gettext("Exercises"))
        if exam.time.isdecimal():
            exam = replace(exam, time=ngettext("{count} minute", "{count} minutes", int(exam.time)))
    return replace(sheet, heading=heading, exam=exam)


def is_sheet(document: YamlFile) -> bool:
    return isinstance(document.data, dict) and "questions" in document.data


def files_beside(path: Path) -> list[str]:
    """The files that a question names, whether or not they exist. A faulty question names none."""
    try:
        spec = parse_document(read_source(path), str(path)).validate(QuestionSpec)
    except UserError:
        return []
    return sorted({name for _, name in named_files(spec)})


def _load(path: Path, kept: _Kept, *, nested: bool, language: Language | None = None) -> Sheet:
    """`nested` passes over sheet files, which a bank's folder may hold beside its questions."""
    if path.is_dir():
        items = [item for file in bank_files(path) for item in _load(file, kept, nested=True).items]
        if not items:
            raise UserError(f"The folder {path} holds no question files (*.yaml).")
        return Sheet(Heading(read_bank(path).title), tuple(items))
    source = read_source(path)
    document = parse_document(source, str(path))
    refuse_cut_wording(document)
    if not is_sheet(document):
        item = Item.whole(question_from(document, source, question_id(path), kept.get(path.stem, ())))
        return Sheet(_UNTITLED if nested else Heading(read_bank(path.parent).title), (item,))
    if nested:
        return Sheet(_UNTITLED, ())
    return _from_sheet_file(document, path.parent, kept, language)


def _from_sheet_file(document: YamlFile, folder: Path, kept: _Kept, language: Language | None) -> Sheet:
    spec = document.validate(SheetSpec)
    items: dict[str, Item] = {}
    new_pages: list[str] = []
    alternatives = []
    for index, entry in enumerate(spec.questions):
        place = ("questions", index)
        if bool(entry.question) == bool(entry.one_of):
            raise document.error(place, "give either `question` or `one_of` here")
        read = _alternatives if entry.one_of else _entry
        ids = []
        for item in read(document, place, entry, folder, kept):
            if item.question.id in items:
                raise document.error(place, f"'{item.question.id}' is already on this sheet")
            items[item.question.id] = item
            ids.append(item.question.id)
        if entry.one_of:
            alternatives.append(tuple(ids))
        if spec.new_page if entry.new_page is None else entry.new_page:
            new_pages += ids
    is_pdf = spec.formulas.strip().lower().endswith(".pdf")
    exam = Exam(
        cover={True: "", False: None}[spec.cover] if isinstance(spec.cover, bool) else spec.cover,
        time=spec.time,
        new_pages=tuple(new_pages),
        formulas="" if is_pdf else spec.formulas,
        formulas_pdf=_formula_pdf(document, spec.formulas.strip(), folder) if is_pdf else "",
        alternatives=tuple(alternatives),
        shuffle=spec.shuffle,
    )
    heading = Heading(spec.title, spec.course, spec.instructions)
    return Sheet(heading, tuple(items.values()), exam, language or _language(document, spec.language, folder))


@contextmanager
def _reading_beside(document: YamlFile, key: str, name: str, folder: Path) -> Iterator[None]:
    """Refuses a file outside the folder, and gives a fault in reading one the line of its key."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise document.error((key,), "a sheet file cannot read outside its folder; copy this in")
    try:
        yield
    except UserError as error:
        raise document.error((key,), str(error)) from None


def _language(document: YamlFile, name: str, folder: Path) -> Language:
    with _reading_beside(document, "language", name, folder):
        return find_language(name or ENGLISH.code, folder)


def _formula_pdf(document: YamlFile, name: str, folder: Path) -> str:
    with _reading_beside(document, "formulas", name, folder):
        return read_formula_pdf(folder / name)


def _alternatives(
    document: YamlFile, place: Place, entry: PlaceSpec, folder: Path, kept: _Kept
) -> list[Item]:
    """The group's marks go to each alternative that has none of its own."""
    if entry.parts or isinstance(entry.marks, dict):
        raise document.error(place, "parts differ between questions, so give them inside `one_of`")
    items: list[Item] = []
    for index, one in enumerate(entry.one_of):
        marked = one.model_copy(update={"marks": one.marks or entry.marks})
        items += _entry(document, (*place, "one_of", index), marked, folder, kept)
    if problem := unequal_marks(items):
        raise document.error(place, f"{problem}; add `marks` beside `one_of`")
    return items


def _entry(document: YamlFile, place: Place, entry: EntrySpec, folder: Path, kept: _Kept) -> list[Item]:
    if Path(entry.question).is_absolute() or ".." in Path(entry.question).parts:
        raise document.error(
            place, "a sheet file cannot read outside its folder; move it up, or copy this in"
        )
    try:
        path = locate(entry.question, folder)
    except UserError as error:
        raise document.error(place, str(error)) from None
    if not any(path.resolve().is_relative_to(root.resolve()) for root in (folder, BANKS)):
        raise document.error(place, "this links outside the sheet file's folder; copy it in")
    items = _load(path, kept, nested=True).items
    if not items or (len(items) > 1 and (entry.parts or entry.marks)):
        raise document.error(place, "name one question here")
    return [_tailor(document, place, item, entry) for item in items]


def _tailor(document: YamlFile, place: Place, item: Item, entry: EntrySpec) -> Item:
    by_part = (
        {letter.lower(): marks for letter, marks in entry.marks.items()}
        if isinstance(entry.marks, dict)
        else {}
    )
    letters = {letter for text in entry.parts for letter in text if letter.isalnum()} or item.letters
    if unknown := (letters - item.letters) | (by_part.keys() - letters):
        available = ", ".join(sorted(letters & item.letters or item.letters))
        raise document.error(place, f"there is no part '{min(unknown)}' here; the parts are {available}")
    letter_of = {slot.name: slot.letter for slot in item.question.slots}
    item = item.without(name for name, letter in letter_of.items() if letter not in letters)
    for letter, other in item.dangling():
        raise document.error((*place, "parts"), f"part ({letter}) refers to part ({other}); set that too")

    def scale(name: str) -> float:
        if isinstance(entry.marks, float):
            return entry.marks / item.total
        usual = sum(marks for other, marks in item.marks.items() if letter_of[other] == letter_of[name])
        return by_part.get(letter_of[name], usual) / usual

    return replace(item, marks={name: marks * scale(name) for name, marks in item.marks.items()})
