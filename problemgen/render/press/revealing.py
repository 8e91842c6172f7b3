"""Solutions that open with a click, and are never printed.

No one mechanism works in every viewer, so each solution is there twice, with one drawing between them.
Firefox switches a layer. Chrome and Edge cannot, but they show and hide form buttons, and a button may look
like anything. Both copies are annotations without the flag for printing. In the page's own content they
would rely on the layers' settings, which are lost when a viewer copies the pages out to print them.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from problemgen.render.press.widgets import Form
from problemgen.render.press.writer import Writer, stream, text_string
from problemgen.support.translation import Language, gettext, speaking

_PUSH_BUTTON, _READ_ONLY = 1 << 16, 1
_HIDDEN = 2
# The flags of an annotation that cannot be edited or moved.
_FIXED = 64 | 128


class Overlay(NamedTuple):
    """Ink to lay over a page. Both it and its rectangle are in the page's own coordinates."""

    page: bytes
    rectangle: bytes
    ink: bytes


@dataclass(slots=True)
class _Solution:
    layer: bytes
    # The page and rectangle of its button, and the two widgets that take turns there.
    button_place: bytes
    opener: bytes
    closer: bytes
    # The names of its widgets, one for each page that it is on.
    pieces: list[str] = field(default_factory=list)


class Revealer:
    def __init__(self, writer: Writer, form: Form, resources: bytes, language: Language) -> None:
        self._language = language
        self._writer, self._form, self._resources = writer, form, resources
        self._solutions: list[_Solution] = []

    def button(self, place: bytes) -> list[bytes]:
        """Starts a solution. Its button is written at the end, when all its pieces are known."""
        with speaking(self._language):
            name = text_string(gettext("Solution {number}", number=len(self._solutions) + 1))
        # No view state: with one, PDFium shows a layer that is switched off.
        layer = self._writer.add(b"<</Type/OCG/Name%s/Usage<</Print<</PrintState/OFF>>>>>>" % name)
        solution = _Solution(layer, place, self._writer.reserve(), self._writer.reserve())
        self._solutions.append(solution)
        return [solution.opener, solution.closer]

    def on_screen(self, overlay: Overlay) -> list[bytes]:
        return [self._watermark(overlay, self._drawing(overlay, overlay.ink))]

    def hidden(self, overlay: Overlay) -> list[bytes]:
        """One page's worth of the solution whose button came last."""
        number, solution = len(self._solutions), self._solutions[-1]
        solution.pieces.append(f"solution{number}_{len(solution.pieces) + 1}")
        # Acrobat shows both copies, and the white ground stops one from darkening the other.
        ground = b"q 1 g 0 0 9999 9999 re f Q\n"
        drawing = self._drawing(overlay, ground + overlay.ink)
        resources = b"<</XObject<</Ink %s>>/Properties<</Layer %s>>>>" % (drawing, solution.layer)
        layered = self._drawing(overlay, b"/OC/Layer BDC/Ink Do EMC", resources)
        widget = b"/P %s/Rect[%s]/FT/Btn/Ff %d/F %d/AP<</N %s>>"
        flags = (_PUSH_BUTTON | _READ_ONLY, _HIDDEN)
        return [
            self._watermark(overlay, layered, b"/OC %s" % solution.layer),
            self._form.add(solution.pieces[-1], widget % (overlay.page, overlay.rectangle, *flags, drawing)),
        ]

    def close(self) -> bytes:
        """Writes the buttons, and returns the catalog's entry for the layers."""
        if not self._solutions:
            return b""
        blank = self._writer.add(stream(b"", b"/Subtype/Form/BBox[0 0 1 1]/Resources<<>>"))
        for number, solution in enumerate(self._solutions, 1):
            self._write_buttons(number, solution, blank)
        every = b" ".join(solution.layer for solution in self._solutions)
        never_printed = b"/AS[<</Event/Print/OCGs[%s]/Category[/Print]>>]" % every
        return b"/OCProperties<</OCGs[%s]/D<</OFF[%s]/Order[%s]%s>>>>" % (every, every, every, never_printed)

    def _write_buttons(self, number: int, solution: _Solution, blank: bytes) -> None:
        """No action toggles a widget, so each of the two buttons swaps itself for the other."""
        opener, closer = f"show{number}", f"hide{number}"
        when_open = [closer, *solution.pieces]
        common = b"%s/FT/Btn/Ff %d/H/N/AP<</N %s>>" % (solution.button_place, _PUSH_BUTTON, blank)
        with speaking(self._language):
            common += b"/TU%s" % text_string(gettext("Show or hide the solution"))
        opening = _switch(solution.layer, show=when_open, hide=[opener])
        closing = _switch(solution.layer, show=[opener], hide=when_open)
        self._form.add(opener, common + opening, solution.opener)
        self._form.add(closer, common + closing + b"/F %d" % _HIDDEN, solution.closer)

    def _drawing(self, overlay: Overlay, ink: bytes, resources: bytes = b"") -> bytes:
        entries = b"/Subtype/Form/BBox[%s]/Resources %s" % (overlay.rectangle, resources or self._resources)
        return self._writer.add(stream(ink, entries))

    def _watermark(self, overlay: Overlay, drawing: bytes, entries: bytes = b"") -> bytes:
        """The one kind of annotation that viewers draw without offering it as a comment."""
        place = b"/P %s/Rect[%s]" % (overlay.page, overlay.rectangle)
        return self._writer.add(
            b"<</Type/Annot/Subtype/Watermark%s/F %d/Border[0 0 0]/AP<</N %s>>%s>>"
            % (place, _FIXED, drawing, entries)
        )


def _switch(layer: bytes, show: list[str], hide: list[str]) -> bytes:
    """The layer comes first, since Firefox follows only the first action of a chain."""
    shown, hidden = (b"".join(map(text_string, names)) for names in (show, hide))
    widgets = b"<</S/Hide/T[%s]/H false>><</S/Hide/T[%s]/H true>>" % (shown, hidden)
    return b"/A<</S/SetOCGState/State[/Toggle %s]/Next[%s]>>" % (layer, widgets)
