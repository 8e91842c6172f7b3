"""Sets a block's elements inside one another, with its own texts in their slots."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from problemgen.render.press.setting.columns import (
    baselines_of,
    cells_by_row,
    fixed_widths,
    level_row,
    shared_widths,
)
from problemgen.render.press.setting.elements import Lettering, Panel, SetWords, Tag, TextSlot
from problemgen.render.press.setting.line_breaks import Boundary, Inline, trimmed
from problemgen.render.press.setting.paragraph import set_paragraph
from problemgen.render.press.setting.skeleton import PictureRoom, words_and_gaps
from problemgen.render.press.setting.typeface import shaped
from problemgen.render.press.setting.unusual import UnusualError
from problemgen.render.press.slicing import collapsed

_SPACES = re.compile("[ \n]+")
# Wider than any line, for finding how wide something would like to be.
_UNLIMITED = 1e6

_Child = Tag | TextSlot | str


class Setter:
    def __init__(self, texts: Sequence[str], tallest_whole: float) -> None:
        self.texts, self._tallest_whole = texts, tallest_whole

    def block(self, tag: Tag, room: float) -> Panel:
        """A block or a table, with its x from the start of the line."""
        looks = tag.looks
        left = looks.margin_left.of(room)
        free = room - left - looks.margin.right
        if looks.display == "table":
            panel = self._table(tag, room, free)
        else:
            panel = self._filled(tag, self._width(tag, room, free))
        if panel.width > free + 1e-6 or not panel.height:
            raise UnusualError("an empty or overflowing block")
        panel.x = (room - panel.width) / 2 if looks.is_centred else left
        return panel

    def inline_block(self, tag: Tag, room: float) -> Panel:
        looks = tag.looks
        left = looks.margin_left.of(room)
        natural = 0 if looks.width else self._natural_width(tag)
        panel = self._filled(tag, self._width(tag, room, min(natural, room - left - looks.margin.right)))
        panel.x = left
        return panel

    def _width(self, tag: Tag, room: float, otherwise: float) -> float:
        looks = tag.looks
        edges = 0 if looks.sizes_border_box else looks.inset.left + looks.inset.right
        width = looks.width.of(room) + edges if looks.width else otherwise
        if looks.max_width:
            width = min(width, looks.max_width.of(room) + edges)
        return max(width, looks.min_width + edges)

    def _natural_width(self, tag: Tag) -> float:
        """From border to border, if none of its lines wraps."""
        looks = tag.looks
        if looks.display == "table" or looks.margin_left.share or (looks.width and looks.width.share):
            raise UnusualError("a natural width")
        widest = 0.0
        for part in () if looks.width else _parts(tag):
            if isinstance(part, Tag):
                margins = part.looks.margin_left.pixels + part.looks.margin.right
                widest = max(widest, self._natural_width(part) + margins)
            else:
                inlines = _Gatherer(self, _UNLIMITED).gather(part, looks.lettering)
                if any(map(_depends_on_room, inlines)):
                    raise UnusualError("a natural width")
                widest = max(widest, sum(inline.width for inline in trimmed(inlines)))
        return self._width(tag, _UNLIMITED, widest + looks.inset.left + looks.inset.right)

    def _filled(self, tag: Tag, width: float) -> Panel:
        """The element with its children stacked in it."""
        looks, inset = tag.looks, tag.looks.inset
        room = width - inset.left - inset.right
        children = [
            self.block(part, room)
            if isinstance(part, Tag)
            else set_paragraph(_Gatherer(self, room).gather(part, looks.lettering), looks, room)
            for part in _parts(tag)
        ]
        panel = _panel(tag, width, children)
        # Margins pass through the edge of an ordinary block, unless it has a border or padding there.
        is_open = looks.display == "block" and looks.position != "absolute"
        y, waiting = inset.top, tuple[float, ...]()
        for child in children:
            if is_open and not y:
                panel.margins_above += child.margins_above
            else:
                y += collapsed(waiting + child.margins_above)
            child.x, child.y = child.x + inset.left, y
            y, waiting = y + child.height, child.margins_below
        if tag.bullet:
            _hang_bullet(panel, *tag.bullet, inset.top)
        if looks.height is not None:
            panel.height = looks.height + (0 if looks.sizes_border_box else inset.top + inset.bottom)
        elif is_open and not inset.bottom:
            panel.height, panel.margins_below = y, panel.margins_below + waiting
        else:
            panel.height = y + collapsed(waiting) + inset.bottom
        return panel

    def _table(self, tag: Tag, room: float, free: float) -> Panel:
        looks, rows = tag.looks, cells_by_row(tag)
        wanted = looks.width.of(room) if looks.width else None
        if looks.has_fixed_columns and wanted is not None:
            widths = fixed_widths([cell.looks for cell in rows[0]], wanted)
        elif any(cell.looks.width for row in rows for cell in row):
            raise UnusualError("a column's width")
        else:
            natural = [max(map(self._natural_width, column)) for column in zip(*rows, strict=True)]
            widths = shared_widths(natural, free, wanted)
        table = _panel(tag, sum(widths), [])
        y = looks.inset.top
        for row in rows:
            cells = [self._filled(cell, width) for cell, width in zip(row, widths, strict=True)]
            x = 0.0
            for cell in cells:
                cell.x, cell.y = x, y
                x += cell.width
            y += level_row(cells)
            table.contents += cells
        table.height = y + looks.inset.bottom
        if len(rows) > 1 and not (looks.keeping.inside and table.height <= self._tallest_whole):
            raise UnusualError("a table that may be split")
        return table


def _panel(tag: Tag, width: float, children: list[Panel]) -> Panel:
    top, _, bottom, _ = tag.looks.margin
    return Panel(
        tag.looks.keeping,
        margin_top=top,
        margin_bottom=bottom,
        children=children,
        tag=tag,
        width=width,
        contents=list(children),
        margins_above=(top,),
        margins_below=(bottom,),
    )


def _hang_bullet(item: Panel, words: str, lettering: Lettering, top: float) -> None:
    if any(item.margins_above):
        raise UnusualError("a bullet beside a margin")
    width = shaped(lettering.face, words).width
    item.contents.insert(0, SetWords(-width, top + lettering.above, lettering, words, width, 0))


def _parts(tag: Tag) -> Iterator[Tag | list[_Child]]:
    """Each child that is a block, and each run of others that is more than white space."""
    for is_block, group in groupby(tag.children, _is_block):
        run = list(group)
        if is_block:
            yield from (child for child in run if isinstance(child, Tag))
        elif tag.looks.lettering.keeps_spaces or not all(isinstance(child, str) for child in run):
            yield run


def _depends_on_room(inline: Inline) -> bool:
    if not (isinstance(inline.content, Panel) and inline.content.tag):
        return False
    looks = inline.content.tag.looks
    return any(length and length.share for length in (looks.width, looks.max_width, looks.margin_left))


def _is_block(child: _Child) -> bool:
    return (
        isinstance(child, Tag)
        and child.looks.display in ("block", "table")
        and child.looks.position != "absolute"
    )


class _Gatherer:
    """Flattens a paragraph's elements into a list, and collapses its white space."""

    def __init__(self, setter: Setter, room: float) -> None:
        self._setter, self._room = setter, room
        self._inlines: list[Inline] = []
        self._follows_space = self._wraps = True
        self._is_empty = True

    def gather(self, children: Sequence[_Child], lettering: Lettering) -> list[Inline]:
        self._children(children, lettering, lettering.above, lettering.below)
        if self._is_empty:
            raise UnusualError("an empty paragraph")
        return self._inlines

    def _children(self, children: Sequence[_Child], lettering: Lettering, above: float, below: float) -> None:
        for child in children:
            if isinstance(child, str):
                self._words(child, lettering, above, below)
            elif isinstance(child, TextSlot):
                for found in words_and_gaps(self._setter.texts[child.number]):
                    if isinstance(found, PictureRoom):
                        size = lettering.size
                        reach = (
                            max(above, found.above * size + child.clearance),
                            max(below, found.below * size),
                        )
                        self._add(Inline(found, lettering, found.width * size, *reach))
                    else:
                        self._words(found, lettering, above, below)
            elif child.looks.display == "inline":
                self._inline(child, above, below)
            elif child.looks.display == "inline-block" or child.looks.position == "absolute":
                self._box(child, lettering, above, below)
            else:
                raise UnusualError("a block in a line")
            self._wraps = lettering.wraps

    def _add(self, inline: Inline) -> None:
        inline.wraps_before, self._wraps = self._wraps, inline.lettering.wraps
        self._inlines.append(inline)
        self._follows_space = isinstance(inline.content, str) and inline.content.endswith(" ")
        self._is_empty = False

    def _words(self, text: str, lettering: Lettering, above: float, below: float) -> None:
        words = _SPACES.sub(" ", text)
        if lettering.keeps_spaces and text != words.strip(" "):
            raise UnusualError("kept spaces")
        if words := words.removeprefix(" ") if self._follows_space else words:
            self._add(Inline(words, lettering, shaped(lettering.face, words).width, above, below))

    def _inline(self, tag: Tag, above: float, below: float) -> None:
        looks, lettering = tag.looks, tag.looks.lettering
        above, below = max(above, lettering.above), max(below, lettering.below)
        is_marked = looks.is_decorated or any(looks.inset) or tag.attributes
        if is_marked:
            self._inlines.append(Inline(Boundary(tag, True), lettering, looks.inset.left, above, below))
        count = len(self._inlines)
        self._children(tag.children, lettering, above, below)
        if len(self._inlines) == count:
            raise UnusualError("an empty element")
        if is_marked:
            self._inlines.append(Inline(Boundary(tag, False), lettering, looks.inset.right, above, below))

    def _box(self, tag: Tag, lettering: Lettering, above: float, below: float) -> None:
        looks, box = tag.looks, self._setter.inline_block(tag, self._room)
        if looks.position == "absolute":
            self._inlines.append(Inline(box, lettering, 0, above, below))
            return
        if looks.vertical_align not in ("top", "bottom"):
            baseline = [box.height + box.margin_bottom, *baselines_of(box)][-1]
            box.y = -baseline - float(looks.vertical_align)
            above = max(above, box.margin_top - box.y)
            below = max(below, box.y + box.height + box.margin_bottom)
        self._add(Inline(box, lettering, box.x + box.width + looks.margin.right, above, below))
        box.x += looks.shift.of(self._room)
