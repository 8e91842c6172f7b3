"""Styles a block's skeleton for the setter, by WeasyPrint's own cascade and in the fonts that Pango picks."""

import re
import string
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import pyphen
from weasyprint.css import get_all_computed_styles
from weasyprint.pdf.stream import Stream
from weasyprint.text.fonts import font_features
from weasyprint.text.line_break import create_layout, get_log_attrs, line_size, strut

from problemgen.render.press.blocks import Page
from problemgen.render.press.setting.elements import Lettering, Looks, Tag, TextSlot
from problemgen.render.press.setting.skeleton import SLOT, check_tags
from problemgen.render.press.setting.typeface import Typeface, shaped, sized_font
from problemgen.render.press.weasy.known_css import (
    FEATURES,
    FONT,
    Style,
    known_looks,
    opaque,
    picture_clearance,
    require,
)

_ALIGNS: dict[str, Literal["left", "center", "right", "justify"]] = {
    "start": "left",
    "left": "left",
    "center": "center",
    "right": "right",
    "end": "right",
    "justify": "justify",
}
_LISTS = ("ul", "ol")
# What WeasyPrint's own style sheet sets on a bullet.
_MARKER = {"font_variant_numeric", "white_space", "text_transform"}
_PSEUDO_ELEMENTS = ("before", "after", "first-line", "first-letter")
# HarfBuzz must give these the width that Pango does, all in one font.
_PROOF = f"Office flat {string.ascii_letters}{string.digits}{string.punctuation}"


class Cascade:
    def __init__(
        self, parse: Callable[[str], Any], sheet: Any, page: Page, fonts: Any, used: dict[Any, Any]
    ) -> None:
        """`parse` makes a document of one block. The fonts that are met are added to `used`."""
        self._parse, self._sheet, self._fonts = parse, sheet, fonts
        line = page.width - page.left - page.right
        # Units such as vw refer to these, which WeasyPrint would learn only by laying out a page.
        self._page_sizes = {"box": (page.width, page.height), "area": (line, page.room)}
        self._stream = Stream(used, (0, 0, 0, 0), {}, {}, None, {}, None)
        self._faces: dict[str, Typeface] = {}

    def styled(self, skeleton: str) -> Tag:
        check_tags(skeleton)
        html = self._parse(skeleton)
        styles = get_all_computed_styles(html, [self._sheet], font_config=self._fonts)
        styles.initial_page_sizes.update(self._page_sizes)
        body = html.etree_element.find("body")
        for outer in (html.etree_element, body):
            looks = self._looks(styles, outer)
            require(looks.display == "block" and not any((*looks.margin, *looks.margin_left, *looks.inset)))
            require(not (looks.width or looks.min_width or looks.max_width))
        require(len(body) == 1)
        root = self._tag(styles, body[0])
        require(root.looks.display == "block" and root.looks.position != "absolute")
        return root

    def _tag(self, styles: Any, element: Any, place: int = 0) -> Tag:
        attributes = {name: value for name, value in element.items() if name.startswith("data-")}
        label = int(attributes["data-label"]) if attributes.get("data-label", "").isdigit() else None
        looks = self._looks(styles, element)
        children = tuple(self._children(styles, element, looks))
        return Tag(element.tag, looks, attributes, children, label, self._bullet(styles, element, place))

    def _bullet(self, styles: Any, element: Any, place: int) -> tuple[str, Lettering] | None:
        """`place` counts from 1 in a list, and is 0 anywhere else."""
        style = styles(element)
        is_list = element.tag in _LISTS
        require(tuple(style["counter_reset"]) == ((("list-item", 0),) if is_list else ()))
        require(bool(place) == ("list-item" in style["display"]))
        if not place:
            return None
        marker, kind = styles(element, "marker"), style["list_style_type"]
        require(kind in ("disc", "decimal") and marker.cascaded.keys() == _MARKER)
        require(marker["text_transform"] == "none")
        return f"{place}. " if kind == "decimal" else "\N{BULLET} ", self._lettering(marker)

    def _children(self, styles: Any, element: Any, looks: Looks) -> Iterator[Tag | TextSlot | str]:
        text = element.text
        for place, child in enumerate((*element, None), 1):
            is_picture = child is not None and child.tag == "x-picture"
            if text and text.startswith(SLOT):
                require(text[1:].isdigit())
                clearance = picture_clearance(self._looks(styles, child), looks) if is_picture else 0
                yield TextSlot(int(text[1:]), clearance)
            elif text:
                require(text.isspace())
                yield text
            if child is not None:
                text = child.tail
                if not is_picture:
                    yield self._tag(styles, child, place if element.tag in _LISTS else 0)

    def _looks(self, styles: Any, element: Any) -> Looks:
        require(all(styles(element, pseudo) is None for pseudo in _PSEUDO_ELEMENTS))
        style = styles(element)
        # Elements share their styles, so each is read once.
        if "looks" not in vars(style):
            style.looks = known_looks(style, self._lettering(style))
        return style.looks  # type: ignore[no-any-return]

    def _lettering(self, style: Style) -> Lettering:
        line_height, above = strut(style)
        spaces, align = style["white_space"], style["text_align_all"]
        require(style["text_align_last"] in ("auto", "start" if align == "justify" else align))
        require(align in _ALIGNS)
        require(style["font_size"] > 0 and style["overflow_wrap"] != "anywhere")
        key = repr([style[name] for name in FONT])
        if key not in self._faces:
            self._faces[key] = self._typeface(style)
        return Lettering(
            self._faces[key],
            style["font_size"],
            opaque(style["color"]),
            above,
            line_height - above,
            _ALIGNS[align],
            wraps=spaces != "nowrap",
            keeps_spaces=spaces == "pre-wrap",
            hyphenated=_hyphenation(style),
        )

    def _typeface(self, style: Style) -> Typeface:
        layout = create_layout(_PROOF, style, None, None, 0)
        line, _ = layout.get_first_line()
        run = line.runs[0]
        font, size = self._stream.add_font(run.data.item.analysis.font)
        require(not (run.next or font.png or font.svg or font.colr or font.bitmap))
        language = style["lang"] or "en"
        face = Typeface(
            font.hash,
            size,
            sized_font(font.file_content, font.index, size),
            font_features(*(style[name] for name in FEATURES)),
            language,
            font.widths,
            font.to_unicode,
            partial(_line_starts, language=language),
        )
        require(abs(shaped(face, _PROOF).width - line_size(line, style)[0]) < 0.05)
        return face


def _line_starts(text: str, language: str) -> list[int]:
    letters = get_log_attrs(text, language)
    return [position for position in range(1, len(text)) if letters[position].is_line_break]


def _hyphenation(style: Style) -> Callable[[str], Iterator[tuple[str, str]]] | None:
    language = style["hyphens"] == "auto" and style["lang"] and pyphen.language_fallback(style["lang"])
    if not language:
        return None
    shortest, left, right = style["hyphenate_limit_chars"]
    hyphen, dictionary = style["hyphenate_character"], pyphen.Pyphen(lang=language, left=left, right=right)

    def hyphenated(text: str) -> Iterator[tuple[str, str]]:
        if word := re.search(rf"\w{{{shortest},}}", text):
            yield from ((text[: word.start()] + start, hyphen) for start, _ in dictionary.iterate(word[0]))

    return hyphenated
