"""The answers typed into a PDF's form fields."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice

import pikepdf
import pypdfium2
from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream, String
from pikepdf.models.metadata import decode_pdf_date

from problemgen.lms.exchange import CleanPage, Expected, Problem, Submission
from problemgen.lms.reading.page_ink import Box, has_loose_ink, inked, is_as_issued, overlap
from problemgen.questions.paper import IDENTITY_FIELD, IDENTITY_KEY, TICK_SEPARATOR
from problemgen.support import limits
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import Message, message
from problemgen.support.pdfium_lock import PDFIUM_LOCK

_DEEPEST_FIELD = 20
_PUSH_BUTTON = 1 << 16
_PAGES_READ = 500
_MARKUP = ("/FreeText", "/Ink", "/Stamp")
_NOTHING_EXPECTED = Expected()


def read_pdf(source: str, data: bytes, expected: Expected = _NOTHING_EXPECTED) -> Submission | Problem:
    try:
        with Pdf.open(BytesIO(data), inherit_page_attributes=False) as pdf:
            found = _read(source, pdf, data, expected)
    except pikepdf.PasswordError:
        return Problem(source, message("pdf-locked"))
    except (pikepdf.PikepdfError, ValueError, TypeError, RuntimeError):
        return Problem(source, message("pdf-damaged"))
    if isinstance(found, Problem) and not found.identity:
        return replace(found, printed=printed_text(data))
    return found


def printed_text(data: bytes) -> str:
    with PDFIUM_LOCK, suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(data) as pdf:
        return "\n".join(page.get_textpage().get_text_bounded() for page in islice(pdf, _PAGES_READ))
    return ""


def _read(source: str, pdf: Pdf, data: bytes, expected: Expected) -> Submission | Problem:
    pages = [_dictionaries(page.obj.get("/Annots")) for page in pdf.pages]
    widgets = [note for notes in pages for note in notes if note.get("/Subtype") == "/Widget"]
    # Some viewers edit the form's own list and others the pages, and Preview breaks the link between them.
    copies = _copies(_fields(_dictionaries(_entry(pdf.Root, "/AcroForm", "/Fields")) + widgets))

    identities = {
        text.strip()
        for text in (*copies.pop(IDENTITY_FIELD, ()), _text(_entry(pdf.trailer, "/Info", IDENTITY_KEY)))
    }
    identities.discard("")
    if len(identities) > 1:
        return Problem(source, message("pdf-joined"), has_only_pages=not any(copies.values()))
    identity = next(iter(identities), None)
    written_over = set(_written_over(pages))
    if b"obj" in data.rpartition(b"%%EOF")[2]:
        # Saving appends, so a file cut short can open as it was before the last answers were typed.
        return Problem(source, message("pdf-cut-short"), identity)
    if not copies:
        cause = message("pdf-scanned" if _is_scan(pdf) else "pdf-flattened")
        return Problem(source, cause, identity, has_only_pages=True)
    if identity is None:
        return Problem(source, message("pdf-nameless"), has_only_pages=not any(copies.values()))
    if not any(copies.values()):
        cause = message("pdf-written-over" if written_over else "pdf-unfilled")
        return Problem(source, cause, identity, has_only_pages=True)

    written_over |= _flattened(pdf, data, pages, copies)
    damaged = _damaged(pdf, copies, written_over)
    answers = {name: texts[-1] if texts else "" for name, texts in copies.items()}
    printings = expected.clean_pages(identity)
    is_loose = _has_loose_markup(pages) or _has_loose_drawing(pdf, data, pages, printings)
    # Only a page with a code can be read as paper. An added page has none, nor has any from release 0.1.0.
    has_codes = len(pages) <= max(map(len, printings), default=0)
    if is_loose and not (has_codes and expected.reads_ink):
        damaged = {name: message("written-outside") for name, texts in copies.items() if not texts} | damaged
    has_markup = any(note.get("/Subtype") in _MARKUP for notes in pages for note in notes)
    drawn_on = bool(written_over) or is_loose or has_markup
    return Submission(source, answers, damaged, identity=identity, saved=_saved(pdf), drawn_on=drawn_on)


def _copies(fields: Iterator[Object]) -> dict[str, list[str]]:
    """Each answer's distinct texts. A choice's ticks make one of them, as letters."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    ticked: dict[str, set[str]] = defaultdict(set)
    for field in fields:
        name, letter = _name_and_letter(field)
        if letter:
            ticked[name].add(letter if _is_ticked(field) else "")
        elif name and not _is_push_button(field):
            values[name][_text(_inherited(field, "/V"))] = None
    for name, letters in ticked.items():
        values[name][", ".join(sorted(letters - {""}))] = None
    return {name: [text for text in texts if text.strip()] for name, texts in values.items()}


def _name_and_letter(field: Object) -> tuple[str, str]:
    name, _, letter = _text(_inherited(field, "/T")).partition(TICK_SEPARATOR)
    return name, letter


def _is_ticked(field: Object) -> bool:
    """Viewers set both the value and the state that is drawn, but a program may set only one."""
    states = (_inherited(field, "/V"), field.get("/AS"))
    return any(isinstance(s, Name | String) and str(s).lstrip("/") not in ("", "Off") for s in states)


def _is_push_button(field: Object) -> bool:
    flags = _inherited(field, "/Ff")
    return isinstance(flags, int) and bool(flags & _PUSH_BUTTON)


def _damaged(pdf: Pdf, copies: dict[str, list[str]], written_over: set[str]) -> dict[str, Message]:
    repaired = any("reconstruct" in str(warning) for warning in pdf.get_warnings())
    damaged = {}
    for name, texts in copies.items():
        if len({text.strip() for text in texts}) > 1:
            damaged[name] = message("copies-differ", *texts[:2])
        elif name in written_over:
            damaged[name] = message("box-written-over")
        elif repaired and not texts:
            damaged[name] = message("box-maybe-lost")
    return damaged


def _entry(parent: Object | None, *keys: str) -> Object | None:
    for key in keys:
        parent = parent.get(key) if isinstance(parent, Dictionary) else None
    return parent


def _dictionaries(array: Object | None) -> list[Object]:
    if not isinstance(array, Array):
        return []
    _check_count(len(array))
    return [item for item in array.as_list() if isinstance(item, Dictionary)]


def _check_count(count: int) -> None:
    if count > limits.PDF_FORM_OBJECTS:
        raise UnreadableError(message("pdf-too-many-fields", limits.PDF_FORM_OBJECTS))


def _fields(waiting: list[Object]) -> Iterator[Object]:
    seen = set()
    # The list grows as kids are found.
    for field in waiting:
        _check_count(len(waiting))
        if field.is_indirect and field.objgen in seen:
            continue
        seen.add(field.objgen)
        kids = _dictionaries(field.get("/Kids"))
        waiting.extend(kids)
        if "/V" in field or "/Rect" in field or not kids:
            yield field


def _inherited(field: Object | None, key: str) -> Object | None:
    for _ in range(_DEEPEST_FIELD):
        if (value := _entry(field, key)) is not None:
            return value
        if (field := _entry(field, "/Parent")) is None:
            break
    return None


def _text(value: Object | None) -> str:
    if isinstance(value, Stream):
        if len(value.read_raw_bytes()) > limits.PDF_VALUE_BYTES:
            raise UnreadableError(message("pdf-box-too-large", limits.PDF_VALUE_BYTES))
        value = String(value.read_bytes())
    return re.sub(r"\r\n?", "\n", str(value)) if isinstance(value, String) else ""


def _box(note: Object) -> Box:
    corners = note.get("/Rect")
    if not isinstance(corners, Array) or len(corners) != 4:
        return 0, 0, 0, 0
    left, bottom, right, top = map(float, corners.as_list())
    return min(left, right), min(bottom, top), max(left, right), max(bottom, top)


def _written_over(pages: list[list[Object]]) -> Iterator[str]:
    """Empty fields and tick boxes under a text box or a drawing, which is how markup tools answer."""
    for notes in pages:
        marks = _boxes(notes, *_MARKUP)
        for note in notes if marks else ():
            is_empty = note.get("/Subtype") == "/Widget" and not _text(_inherited(note, "/V")).strip()
            if is_empty and any(overlap(mark, _box(note)) for mark in marks):
                yield _name_and_letter(note)[0]


def _boxes(notes: list[Object], *kinds: str) -> list[Box]:
    return [_box(note) for note in notes if note.get("/Subtype") in kinds]


def _has_loose_markup(pages: list[list[Object]]) -> bool:
    for notes in pages:
        marks = _boxes(notes, *_MARKUP)
        widgets = _boxes(notes, "/Widget") if marks else []
        if not all(any(overlap(mark, widget) for widget in widgets) for mark in marks):
            return True
    return False


def _has_loose_drawing(
    pdf: Pdf, data: bytes, pages: list[list[Object]], printings: Sequence[Sequence[CleanPage]]
) -> bool:
    redrawn = (index for index in range(min(len(pages), _PAGES_READ)) if not is_as_issued(pdf.pages[index]))
    return has_loose_ink(data, {index: _boxes(pages[index], "/Widget") for index in redrawn}, printings)


def _flattened(pdf: Pdf, data: bytes, pages: list[list[Object]], copies: dict[str, list[str]]) -> set[str]:
    """Unanswered fields with ink on the page beneath, or whose widgets went when their page was flattened."""
    unanswered = {name for name, texts in copies.items() if not texts}
    boxes: dict[int, list[tuple[str, Box]]] = defaultdict(list)
    for index, notes in enumerate(pages[:_PAGES_READ] if unanswered else ()):
        for note in notes:
            if (name := _name_and_letter(note)[0]) in unanswered:
                boxes[index].append((name, _box(note)))
    on_no_page = unanswered - {name for named in boxes.values() for name, _ in named}
    redrawn = {index: named for index, named in boxes.items() if not is_as_issued(pdf.pages[index])}
    return on_no_page | inked(data, redrawn) if redrawn else on_no_page


def _is_scan(pdf: Pdf) -> bool:
    if len(pdf.pages) == 0:
        return False
    resources = _inherited(pdf.pages[0].obj, "/Resources")
    objects = _entry(resources, "/XObject")
    pictures = objects.as_dict().values() if isinstance(objects, Dictionary) else ()
    return any(isinstance(item, Stream) and item.get("/Subtype") == "/Image" for item in pictures)


def _saved(pdf: Pdf) -> datetime | None:
    try:
        moment = decode_pdf_date(_text(_entry(pdf.trailer, "/Info", "/ModDate")))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
