"""A PDF's form: text fields, tick boxes, and the hidden field that says whose sheet it is."""

from problemgen.questions.paper import IDENTITY_FIELD, TICK_SEPARATOR
from problemgen.render.press.blocks import Spot
from problemgen.render.press.writer import Writer, stream, text_string

_MULTILINE, _NO_SPELLING = 1 << 12, 1 << 22
# Fields use fonts that every viewer has: an embedded one would have to be whole.
_FONTS = (
    b"/Helv<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    b"/ZaDb<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
)
_CROSS = b"0 0 .45 RG 1.1 w 1 J 2 2 m 8 8 l 2 8 m 8 2 l S"


class Form:
    """Each `place` is an annotation's page and rectangle, in PDF syntax."""

    def __init__(self, writer: Writer, type_size: int) -> None:
        self._writer = writer
        self._look = b"/DA(/Helv %d Tf 0 0 .45 rg)" % type_size
        self._fields: list[bytes] = []
        self._choices: set[str] = set()
        self._tick_states = b""

    @property
    def catalog_entry(self) -> bytes:
        if not self._fields:
            return b""
        return b"/AcroForm<</Fields[%s]/DR<</Font<<%s>>>>/DA(/Helv 10 Tf 0 g)>>" % (
            b" ".join(self._fields),
            _FONTS,
        )

    def add(self, name: str, entries: bytes, reserved: bytes | None = None) -> bytes:
        widget = b"<</Type/Annot/Subtype/Widget/T%s%s>>" % (text_string(name), entries)
        self._fields.append(self._writer.add(widget, reserved))
        return self._fields[-1]

    def identity(self, identity: str, page: bytes) -> bytes:
        value = text_string(identity)
        # The default too, so that "Clear form" keeps it.
        return self._text(IDENTITY_FIELD, b"/P %s/Rect[0 0 1 1]/F 2/Ff 1/V%s/DV%s" % (page, value, value))

    def answer(self, spot: Spot, place: bytes, page: bytes) -> list[bytes]:
        """The widgets for a printed box. An area for a pen has none."""
        if spot.kind == "area":
            return []
        shown = b"%s/F 4/TU%s" % (place, text_string(spot.label))
        if spot.kind == "tick":
            return [*self._letters(spot.target, page), self._tick(spot, shown)]
        flags = _MULTILINE if spot.kind == "multiline" else _NO_SPELLING
        return [self._text(spot.target, b"%s/Ff %d/V()" % (shown, flags))]

    def _text(self, name: str, entries: bytes) -> bytes:
        return self.add(name, b"/FT/Tx%s%s" % (self._look, entries))

    def _letters(self, name: str, page: bytes) -> list[bytes]:
        """A hidden field for each choice, in which a program can set letters as it sets any other answer."""
        if name in self._choices:
            return []
        self._choices.add(name)
        return [self._text(name, b"/P %s/Rect[0 0 0 0]/F 2/Ff 0/V()" % page)]

    def _tick(self, spot: Spot, shown: bytes) -> bytes:
        """Each is a field by itself: a radio button cannot be cleared, and not every viewer saves a group."""
        if not self._tick_states:
            on, off = (
                self._writer.add(stream(ink, b"/Subtype/Form/BBox[0 0 10 10]/Resources<<>>"))
                for ink in (_CROSS, b"")
            )
            self._tick_states = b"/AP<</N<</Yes %s/Off %s>>>>" % (on, off)
        # A viewer that draws its own mark is asked for ZapfDingbats' cross.
        unticked = b"/FT/Btn/Ff 0/V/Off/AS/Off/DA(/ZaDb 0 Tf 0 0 .45 rg)/MK<</CA(8)>>"
        return self.add(spot.target + TICK_SEPARATOR + spot.option, shown + unticked + self._tick_states)
