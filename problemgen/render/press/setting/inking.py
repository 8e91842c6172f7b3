"""Sets a block and paints it, in reading order."""

from collections.abc import Sequence

from problemgen.render.pictures.picture import EM
from problemgen.render.press.blocks import Block, Page
from problemgen.render.press.setting.elements import Panel, SetGap, SetWords, Tag
from problemgen.render.press.setting.setter import Setter
from problemgen.render.press.setting.typeface import text_ink
from problemgen.render.press.setting.unusual import UnusualError
from problemgen.render.press.slicing import TALLEST_WHOLE, Area, Canvas, snap, solid_border


def set_block(root: Tag, texts: Sequence[str], page: Page) -> Block:
    """Raises UnusualError unless the block is one that WeasyPrint would set in the same way."""
    room = page.width - page.left - page.right
    panel = Setter(texts, page.room * TALLEST_WHOLE).block(root, room)
    canvas = Canvas(panel, page)
    _paint(canvas, texts, panel, Area(panel.x, 0, panel.width, panel.height), None)
    return canvas.block()


def _paint(canvas: Canvas, texts: Sequence[str], panel: Panel, area: Area, anchor: Area | None) -> None:
    """The `anchor` is the inside of the border of the nearest positioned ancestor."""
    if tag := panel.tag:
        _paint_element(canvas, texts, tag, area)
        if tag.looks.position != "static":
            top, right, _, left = tag.looks.border
            anchor = Area(area.x + left, area.y + top, area.width - left - right, 0)
    for item in panel.contents:
        x = area.x + item.x
        if isinstance(item, SetWords):
            _paint_words(canvas, item, x, area.y + item.baseline)
        elif isinstance(item, SetGap):
            lettering = item.lettering
            canvas.leave_gap(item.number, x, area.y + item.baseline, lettering.size / EM, lettering.colour)
        else:
            inner = Area(x, area.y + item.y, item.width, item.height)
            if item.tag and item.tag.looks.position == "absolute":
                inner = _anchored(item.tag, inner, anchor)
            _paint(canvas, texts, item, inner, anchor)


def _anchored(tag: Tag, area: Area, anchor: Area | None) -> Area:
    if not anchor:
        raise UnusualError("a place on the page")
    looks = tag.looks
    x = anchor.x + anchor.width - looks.right - looks.margin.right - area.width
    return area._replace(x=x, y=area.y if looks.top is None else anchor.y + looks.top + looks.margin.top)


def _paint_element(canvas: Canvas, texts: Sequence[str], tag: Tag, area: Area) -> None:
    looks = tag.looks
    canvas.has_table |= tag.name == "table"
    if looks.is_decorated:
        ink = solid_border(area, looks.border, looks.border_colours)
        if looks.background:
            ink = looks.background + b" rg %.2f %.2f %.2f %.2f re f" % tuple(map(snap, area)) + ink
        canvas.decorate(area, ink)
    if tag.attributes:
        label = {} if tag.label is None else {"data-label": texts[tag.label]}
        canvas.note_spot(area, {**tag.attributes, **label})


def _paint_words(canvas: Canvas, item: SetWords, x: float, baseline: float) -> None:
    face = item.lettering.face
    shown, glyphs = text_ink(face, item.words, item.spacing)
    canvas.use({face.key: glyphs})
    canvas.reach(x + item.width)
    place = (snap(x), snap(baseline))
    canvas.write(baseline, b"%s rg BT 1 0 0 -1 %g %g Tm%s ET" % (item.lettering.colour, *place, shown))
