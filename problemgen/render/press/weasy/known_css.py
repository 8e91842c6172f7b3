"""The CSS that the setter knows. Setting any other property makes a block unusual."""

from typing import Any

from weasyprint.css.properties import INITIAL_VALUES, Dimension

from problemgen.render.press.setting.elements import Display, Length, Lettering, Looks, Sides
from problemgen.render.press.setting.unusual import UnusualError
from problemgen.render.press.weasy.painting import SIDES, border_colours, colour_operands, keeping_of

Style = Any

_DISPLAYS: dict[tuple[str, ...], Display] = {
    ("block", "flow"): "block",
    ("block", "flow", "list-item"): "block",
    ("inline", "flow"): "inline",
    ("inline", "flow-root"): "inline-block",
    ("block", "table"): "table",
    ("table-header-group",): "rows",
    ("table-row-group",): "rows",
    ("table-row",): "row",
    ("table-cell",): "cell",
}
FEATURES = (
    *("font_kerning", "font_variant_ligatures", "font_variant_position", "font_variant_caps"),
    *("font_variant_numeric", "font_variant_alternates", "font_variant_east_asian", "font_feature_settings"),
)
FONT = ("font_family", "font_size", "font_style", "font_weight", "lang", *FEATURES)
_KNOWN = {
    *FONT,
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
    *("position", "top", "right", "left", "border_spacing", "table_layout"),
    *("list_style_type", "counter_reset"),
    *("break_before", "break_after", "break_inside", "orphans", "widows"),
    *("text_align_last", "background_position", "color_scheme", "bookmark_level", "bookmark_label"),
    *(f"{kind}_{side}" for kind in ("margin", "padding") for side in SIDES),
    *(f"border_{side}_{part}" for side in SIDES for part in ("width", "style", "color")),
}


def require(condition: object) -> None:
    if not condition:
        raise UnusualError("style")


def _is_initial(style: Style, name: str) -> bool:
    """A variable matters only through the properties that use it, and a shorthand sets lists of one."""
    if name.startswith("__") or name not in INITIAL_VALUES:
        return name.startswith("__")
    value, initial = style[name], INITIAL_VALUES[name]
    return bool(value == initial or (isinstance(value, list) and tuple(value) == initial))


def opaque(colour: Any) -> bytes:
    require(colour != "currentcolor" and colour.alpha == 1 and colour.space == "srgb")
    return colour_operands(colour)


def _length(value: Any) -> Length | None:
    if value == "auto":
        return None
    require(isinstance(value, Dimension) and value.unit in ("px", "%"))
    return Length(value.value) if value.unit == "px" else Length(0, value.value / 100)


def _pixels(value: Any) -> float | None:
    length = _length(value)
    require(not (length and length.share))
    return length.pixels if length else None


def picture_clearance(picture: Looks, parent: Looks) -> float:
    """A picture's top margin, which is all that a style sheet may give it."""
    require(picture.display == "inline-block" and picture.position == "static")
    require(not (any(picture.margin[1:]) or any(picture.margin_left) or any(picture.inset)))
    require(
        picture.height is None
        and picture.max_width == Length(0, 1)
        and not (picture.background or picture.min_width)
    )
    own, around = picture.lettering, parent.lettering
    require(picture.vertical_align == 0 and (own.size, own.colour) == (around.size, around.colour))
    return picture.margin.top


def known_looks(style: Style, lettering: Lettering) -> Looks:
    require(all(name in _KNOWN or _is_initial(style, name) for name in style.cascaded))
    require(style["white_space"] in ("normal", "nowrap", "pre-wrap"))
    require(style["display"] in _DISPLAYS and style["position"] in ("static", "relative", "absolute"))
    require({style[f"break_{where}"] for where in ("before", "after")} <= {"auto", "avoid"})
    border = Sides(*(style[f"border_{side}_width"] for side in SIDES))
    require(all(style[f"border_{side}_style"] == "solid" for side in SIDES if getattr(border, side)))
    padding = (_pixels(style[f"padding_{side}"]) or 0 for side in SIDES)
    is_centred = style["margin_left"] == "auto"
    require(is_centred == (style["margin_right"] == "auto"))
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
        background=opaque(background) if background == "currentcolor" or background.alpha else b"",
        width=_length(style["width"]),
        min_width=_pixels(style["min_width"]) or 0,
        max_width=None if max_width == Length(float("inf")) else max_width,
        height=_pixels(style["height"]),
        sizes_border_box=style["box_sizing"] == "border-box",
        vertical_align=0 if style["vertical_align"] == "baseline" else style["vertical_align"],
        position=style["position"],
        top=_pixels(style["top"]),
        right=_pixels(style["right"]) or 0,
        shift=_length(style["left"]) or Length(0),
        has_fixed_columns=style["table_layout"] == "fixed",
    )
    require(style["box_sizing"] != "padding-box" and isinstance(looks.vertical_align, str | int | float))
    require(not (lettering.keeps_spaces and lettering.align == "justify"))
    _check_position(style, looks)
    _check_display(style, looks)
    return looks


def _check_position(style: Style, looks: Looks) -> None:
    require(style["left"] == "auto" or (looks.position, looks.display) == ("relative", "inline-block"))
    if looks.position == "absolute":
        require(looks.display == "block" and style["right"] != "auto" and not looks.is_centred)
        require(looks.width and not looks.width.share and not looks.max_width and looks.vertical_align == 0)
        require(looks.top is not None or "inline" in style.specified["display"])
    elif looks.position == "relative":
        require(looks.display in ("block", "inline-block") and style["top"] == style["right"] == "auto")


def _check_display(style: Style, looks: Looks) -> None:
    """What the setter knows for one kind of element, it may not know for another."""
    if looks.display == "inline":
        require(looks.vertical_align == 0 and not (any(looks.margin) or any(looks.margin_left)))
    elif looks.display == "inline-block":
        require(looks.vertical_align in ("top", "bottom") or not isinstance(looks.vertical_align, str))
    elif looks.display != "block":
        require(looks.height is None and not (looks.min_width or looks.max_width))
    if looks.display == "table":
        require(not (any(style["border_spacing"]) or looks.inset.left or looks.inset.right))
    elif looks.display in ("rows", "row"):
        require(not looks.is_decorated)
