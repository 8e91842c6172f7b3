"""Styles a block's skeleton for the setter, by WeasyPrint's own cascade.

Any property that is set to something that the setter does not know makes the block unusual.
"""

import re
import string
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import pyphen
from weasyprint.css import get_all_computed_styles
from weasyprint.css.properties import INITIAL_VALUES, Dimension
from weasyprint.pdf.stream import Stream
from weasyprint.text.fonts import font_features
from weasyprint.text.line_break import create_layout, get_log_attrs, line_size, strut

from problemgen.render.press.setting.elements import Display, Length, Lettering, Looks, Sides, Tag, TextSlot
from problemgen.render.press.setting.skeleton import SLOT, check_tags
from problemgen.render.press.setting.typeface import Typeface, UnusualError, shaped, sized_font
from problemgen.render.press.weasy.painting import SIDES, border_colours, colour_operands, keeping_of

Style = Any

_DISPLAYS: dict[tuple[str, ...], Display] = {
    ("block", "flow"): "block",
    ("inline", "flow"): "inline",
    ("inline", "flow-root"): "inline-block",
    ("block", "table"): "table",
    ("table-header-group",): "rows",
    ("table-row-group",): "rows",
    ("table-row",): "row",
    ("table-cell",): "cell",
}
_ALIGNS: dict[str, Literal["left", "center", "right", "justify"]] = {
    "start": "left",
    "left": "left",
    "center": "center",
    "right": "right",
    "end": "right",
    "justify": "justify",
}
_FEATURES = (
    *("font_kerning", "font_variant_ligatures", "font_variant_position", "font_variant_caps"),
    *("font_variant_numeric", "font_variant_alternates", "font_variant_east_asian", "font_feature_settings"),
)
_FONT = ("font_family", "font_size", "font_style", "font_weight", "lang", *_FEATURES)
_KNOWN = {
    *_FONT,
    *("color", "line_height", "text_align_all", "white_space", "overflow_wrap", "hyphens"),
    *("hyphenate_limit_chars", "hyphenate_character", "unicode_bidi"),
    *(
        "display",
        "width",
        "min_width",
        "max_width",
        "height",
        "box_sizing",
        "vertical_align",
        "background_color",
    ),
    *("position", "top", "right", "border_spacing", "table_layout"),
    *("break_before", "break_after", "break_inside", "orphans", "widows"),
    *("text_align_last", "background_position", "color_scheme", "bookmark_level", "bookmark_label"),
    *(f"{kind}_{side}" for kind in ("margin", "padding") for side in SIDES),
    *(f"border_{side}_{part}" for side in SIDES for part in ("width", "style", "color")),
}
_PSEUDO_ELEMENTS = ("before", "after", "first-line", "first-letter")
# HarfBuzz must give these the width that Pango does, all in one font.
_PROOF = f"Office flat {string.ascii_letters}{string.digits}{string.punctuation}"


class Cascade:
    def __init__(self, parse: Callable[[str], Any], sheet: Any, fonts: Any, used: dict[Any, Any]) -> None:
        """`parse` makes a document of one block. The fonts that are met are added to `used`."""
        self._parse, self._sheet, self._fonts = parse, sheet, fonts
        self._stream = Stream(used, (0, 0, 0, 0), {}, {}, None, {}, None)
        self._faces: dict[str, Typeface] = {}

    def styled(self, skeleton: str) -> Tag:
        check_tags(skeleton)
        html = self._parse(skeleton)
        styles = get_all_computed_styles(html, [self._sheet], font_config=self._fonts)
        body = html.etree_element.find("body")
        for outer in (html.etree_element, body):
            looks = self._looks(styles, outer)
            is_bare = not (any(looks.margin) or any(looks.margin_left) or any(looks.inset))
            _require(
                is_bare
                and looks.display == "block"
                and not (looks.width or looks.min_width or looks.max_width)
            )
        _require(len(body) == 1)
        root = self._tag(styles, body[0])
        _require(root.looks.display == "block" and root.looks.position != "absolute")
        return root

    def _tag(self, styles: Any, element: Any) -> Tag:
        attributes = {name: value for name, value in element.items() if name.startswith("data-")}
        label = int(attributes["data-label"]) if attributes.get("data-label", "").isdigit() else None
        looks = self._looks(styles, element)
        return Tag(element.tag, looks, attributes, tuple(self._children(styles, element, looks)), label)

    def _children(self, styles: Any, element: Any, looks: Looks) -> Iterator[Tag | TextSlot | str]:
        text = element.text
        for child in (*element, None):
            is_picture = child is not None and child.tag == "x-picture"
            if text and text.startswith(SLOT):
                _require(text[1:].isdigit())
                clearance = _clearance(self._looks(styles, child), looks) if is_picture else 0
                yield TextSlot(int(text[1:]), clearance)
            elif text:
                _require(text.isspace())
                yield text
            if child is not None:
                text = child.tail
                if not is_picture:
                    yield self._tag(styles, child)

    def _looks(self, styles: Any, element: Any) -> Looks:
        _require(all(styles(element, pseudo) is None for pseudo in _PSEUDO_ELEMENTS))
        style = styles(element)
        # Elements share their styles, so each is read once.
        if "looks" not in vars(style):
            _require(all(name in _KNOWN or _is_initial(style, name) for name in style.cascaded))
            style.looks = _looks(style, self._lettering(style))
        return style.looks  # type: ignore[no-any-return]

    def _lettering(self, style: Style) -> Lettering:
        line_height, above = strut(style)
        spaces, align = style["white_space"], style["text_align_all"]
        _require(style["text_align_last"] in ("auto", "start" if align == "justify" else align))
        _require(spaces in ("normal", "nowrap", "pre-wrap") and align in _ALIGNS)
        _require(style["font_size"] > 0 and style["overflow_wrap"] != "anywhere")
        key = repr([style[name] for name in _FONT])
        if key not in self._faces:
            self._faces[key] = self._typeface(style)
        return Lettering(
            self._faces[key],
            style["font_size"],
            _opaque(style["color"]),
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
        _require(not (run.next or font.png or font.svg or font.colr or font.bitmap))
        language = style["lang"] or "en"
        face = Typeface(
            font.hash,
            size,
            sized_font(font.file_content, font.index, size),
            font_features(*(style[name] for name in _FEATURES)),
            language,
            font.widths,
            font.to_unicode,
            partial(_line_starts, language=language),
        )
        _require(abs(shaped(face, _PROOF).width - line_size(line, style)[0]) < 0.05)
        return face


def _require(condition: object) -> None:
    if not condition:
        raise UnusualError("style")


def _is_initial(style: Style, name: str) -> bool:
    """A variable matters only through the properties that use it, and a shorthand sets lists of one."""
    if name.startswith("__") or name not in INITIAL_VALUES:
        return name.startswith("__")
    value, initial = style[name], INITIAL_VALUES[name]
    return bool(value == initial or (isinstance(value, list) and tuple(value) == initial))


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


def _opaque(colour: Any) -> bytes:
    _require(colour != "currentcolor" and colour.alpha == 1 and colour.space == "srgb")
    return colour_operands(colour)


def _length(value: Any) -> Length | None:
    if value == "auto":
        return None
    _require(isinstance(value, Dimension) and value.unit in ("px", "%"))
    return Length(value.value) if value.unit == "px" else Length(0, value.value / 100)


def _pixels(value: Any) -> float | None:
    length = _length(value)
    _require(not (length and length.share))
    return length.pixels if length else None


def _clearance(picture: Looks, parent: Looks) -> float:
    """A picture's top margin, which is all that a style sheet may give it."""
    _require(picture.display == "inline-block" and picture.position == "static")
    _require(not (any(picture.margin[1:]) or any(picture.margin_left) or any(picture.inset)))
    _require(
        picture.height is None
        and picture.max_width == Length(0, 1)
        and not (picture.background or picture.min_width)
    )
    own, around = picture.lettering, parent.lettering
    _require(picture.vertical_align == 0 and (own.size, own.colour) == (around.size, around.colour))
    return picture.margin.top


def _looks(style: Style, lettering: Lettering) -> Looks:
    _require(style["display"] in _DISPLAYS and style["position"] in ("static", "relative", "absolute"))
    _require({style[f"break_{where}"] for where in ("before", "after")} <= {"auto", "avoid"})
    border = Sides(*(style[f"border_{side}_width"] for side in SIDES))
    _require(all(style[f"border_{side}_style"] == "solid" for side in SIDES if getattr(border, side)))
    padding = (_pixels(style[f"padding_{side}"]) or 0 for side in SIDES)
    is_centred = style["margin_left"] == "auto"
    _require(is_centred == (style["margin_right"] == "auto"))
    max_width = _length(style["max_width"])
    background = style["background_color"]
    looks = Looks(
        display=_DISPLAYS[style["display"]],
        lettering=lettering,
        keeping=keeping_of(style),
        margin=Sides(*(_pixels(style[f"margin_{side}"]) or 0 for side in SIDES[:3])),
        margin_left=_length(style["margin_left"]) or Length(0),
        is_centred=is_centred,
        border=border,
        border_colours=border_colours(style),
        inset=Sides(*(width + pad for width, pad in zip(border, padding, strict=True))),
        background=_opaque(background) if background == "currentcolor" or background.alpha else b"",
        width=_length(style["width"]),
        min_width=_pixels(style["min_width"]) or 0,
        max_width=None if max_width == Length(float("inf")) else max_width,
        height=_pixels(style["height"]),
        sizes_border_box=style["box_sizing"] == "border-box",
        vertical_align=0 if style["vertical_align"] == "baseline" else style["vertical_align"],
        position=style["position"],
        top=_pixels(style["top"]),
        right=_pixels(style["right"]) or 0,
        has_fixed_columns=style["table_layout"] == "fixed",
    )
    _require(style["box_sizing"] != "padding-box" and isinstance(looks.vertical_align, str | int | float))
    _require(not (lettering.keeps_spaces and lettering.align == "justify"))
    _check_position(style, looks)
    _check_display(style, looks)
    return looks


def _check_position(style: Style, looks: Looks) -> None:
    if looks.position == "absolute":
        _require(looks.display == "block" and style["right"] != "auto" and not looks.is_centred)
        _require(looks.width and not looks.width.share and not looks.max_width and looks.vertical_align == 0)
        _require(looks.top is not None or "inline" in style.specified["display"])
    elif looks.position == "relative":
        _require(looks.display == "block" and style["top"] == style["right"] == "auto")


def _check_display(style: Style, looks: Looks) -> None:
    """What the setter knows for one kind of element, it may not know for another."""
    if looks.display == "inline":
        _require(looks.vertical_align == 0 and not (any(looks.margin) or any(looks.margin_left)))
    elif looks.display == "inline-block":
        _require(looks.vertical_align in ("top", "bottom") or not isinstance(looks.vertical_align, str))
    elif looks.display != "block":
        _require(looks.height is None and not (looks.min_width or looks.max_width))
    if looks.display == "table":
        _require(not (any(style["border_spacing"]) or looks.inset.left or looks.inset.right))
    elif looks.display in ("rows", "row"):
        _require(not looks.is_decorated)
