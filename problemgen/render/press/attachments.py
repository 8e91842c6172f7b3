"""Another PDF's pages, copied into ours as drawings. Its links, scripts and fields stay behind."""

import zlib
from base64 import b64decode
from decimal import Decimal
from io import BytesIO
from typing import Any, NamedTuple

import pikepdf

from problemgen.render.press.blocks import Page, Slice
from problemgen.render.press.writer import Writer

# These lead back to the rest of the other file, or hold its author's private data.
_LEFT_BEHIND = ("/Length", "/Parent", "/Metadata", "/PieceInfo", "/StructParent", "/StructParents")


class AttachedPage(NamedTuple):
    # What its ink calls the drawing, and where that is in the file.
    name: str
    reference: bytes
    piece: Slice


def attach(writer: Writer, encoded: str, page: Page) -> list[AttachedPage]:
    """Each is shrunk to fit between our running head and page number."""
    with pikepdf.open(BytesIO(b64decode(encoded))) as pdf:
        # What was written on it by hand, such as a correction, is part of what it shows.
        pdf.flatten_annotations("print")
        copier, pages = _Copier(writer), []
        for number, original in enumerate(pdf.pages):
            drawing = original.as_form_xobject()
            reference = copier.copy(drawing)
            name = f"Attached{zlib.crc32(encoded.encode())}-{number}"
            pages.append(AttachedPage(name, reference, _fitted(name, drawing, page)))
        return pages


def with_unit_drawing(content: bytes) -> bytes:
    """A PDF of one page, to which is added that page as a compressed drawing that fills the unit square."""
    file = BytesIO()
    with pikepdf.open(BytesIO(content)) as pdf:
        drawing = pdf.Root.Drawing = pdf.pages[0].as_form_xobject()
        box = pikepdf.Rectangle(pikepdf.Array(drawing.BBox.as_list()))
        drawing.Matrix = [Decimal(f"{1 / box.width:.12f}"), 0, 0, Decimal(f"{1 / box.height:.12f}"), 0, 0]
        pdf.save(file, deterministic_id=True)
    return file.getvalue()


def copy_drawing(writer: Writer, content: bytes) -> bytes:
    """The reference of the drawing that `with_unit_drawing` added."""
    with pikepdf.open(BytesIO(content)) as pdf:
        return _Copier(writer).copy(pdf.Root.Drawing)


def _fitted(name: str, drawing: pikepdf.Object, page: Page) -> Slice:
    upright = pikepdf.Matrix(drawing.Matrix) if "/Matrix" in drawing else pikepdf.Matrix()
    box = upright.transform(pikepdf.Rectangle(pikepdf.Array(drawing.BBox.as_list())))
    line = page.width - page.left - page.right
    # Its own margins are blank, so they may reach into ours at the sides.
    scale = min(page.width / box.width, page.room / box.height)
    left = (line - box.width * scale) / 2 - box.llx * scale
    ink = b"%.5f 0 0 %.5f %.2f %.2f cm /%s Do" % (scale, -scale, left, box.ury * scale, name.encode())
    return Slice(0, box.height * scale, ink, ())


class _Copier:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._references: dict[tuple[int, int], bytes] = {}

    def copy(self, value: Any) -> bytes:
        """A value's syntax, having added the objects that it refers to, each once."""
        if not getattr(value, "is_indirect", False):
            return self._syntax(value)
        if value.objgen not in self._references:
            reference = self._references[value.objgen] = self._writer.reserve()
            self._writer.add(self._syntax(value), reference)
        return self._references[value.objgen]

    def _syntax(self, value: Any) -> bytes:
        if isinstance(value, pikepdf.Array):
            return b"[%s]" % b" ".join(map(self.copy, value))
        if isinstance(value, pikepdf.Dictionary):
            return b"<<%s>>" % self._entries(value)
        if isinstance(value, pikepdf.Stream):
            content = value.read_raw_bytes()
            entries = self._entries(value.stream_dict)
            return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(content), content)
        if isinstance(value, pikepdf.Object):
            return value.unparse(resolved=True)
        # Numbers, truth values and null come as Python's own.
        return pikepdf.Array([value]).unparse()[1:-1]

    def _entries(self, dictionary: Any) -> bytes:
        kept = ((key, value) for key, value in dictionary.items() if key not in _LEFT_BEHIND)
        return b" ".join(b"%s %s" % (pikepdf.Name(key).unparse(), self.copy(value)) for key, value in kept)
