"""Spares WeasyPrint work whose result is already known. A test checks that no byte of a PDF changes.

A shortcut takes the place of a function inside WeasyPrint, and is given that function first.
"""

import re
from collections.abc import Callable
from copy import copy
from typing import Any

from tinyhtml5 import inputstream  # type: ignore[import-untyped]
from weasyprint import HTML, css
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.formatting_structure.boxes import Box
from weasyprint.html import UA_STYLESHEET
from weasyprint.layout import block, inline, preferred

Original = Callable[..., Any]

_SIDES = ("top", "right", "bottom", "left")
_NO_BORDER = {f"border_{side}_width": 0 for side in _SIDES}
_LENGTHS = (
    *(f"{edge}_{side}" for edge in ("margin", "padding") for side in _SIDES),
    *(limit + axis for limit in ("", "min_", "max_") for axis in ("width", "height")),
    *_NO_BORDER,
)
# What a property is wherever no rule sets it. The names left out depend on other properties.
_UNSET = {
    name: INITIAL_VALUES[name]
    for name in INITIAL_VALUES.keys() - INHERITED - INITIAL_NOT_COMPUTED
    if not name.startswith(("text_decoration", "page", "position", "float", "display"))
}
# As in margin-inline-start, which sets a property of another name.
_LOGICAL = ("block", "inline", "start", "end")


def _shared_style(compute: Original, styles: Any, element: Any, parent: Any, **options: Any) -> None:
    """Elements with the same parent style and the same rules have one style, in every document."""
    known = getattr(styles.font_config, "styles", None)
    computed, pseudo = styles.get_computed_styles(), options.get("pseudo_type")
    if pseudo == "marker" and "list-item" not in computed[element, None]["display"]:
        return
    if known is None or pseudo or not hasattr(element, "tag"):
        compute(styles, element, parent, **options)
        return
    rules = styles.get_cascaded_styles().get((element, None), {})
    key = (id(computed.get((parent, None))), *rules.items())
    try:
        computed[element, None] = known[key]
    except TypeError:
        # Some values, such as gradients, cannot be hashed.
        compute(styles, element, parent, **options)
    except KeyError:
        compute(styles, element, parent, **options)
        style = known[key] = computed[element, None]
        names = " ".join(rules)
        if not any(word in names for word in _LOGICAL):
            style.update(_UNSET if "border" in names else _UNSET | _NO_BORDER)
            for name in rules.keys() & _UNSET.keys():
                del style[name]


def _known_lengths(resolve: Original, box: Any, container: Any) -> None:
    """A box's margins, borders, padding and limits follow from its style and its container's size."""
    size = (container.width, container.height) if isinstance(container, Box) else tuple(container)
    known = vars(box.style).setdefault("lengths", {})
    if size in known:
        vars(box).update(known[size])
        return
    resolve(box, container)
    if box.style["border_collapse"] != "collapse":
        known[size] = {name: getattr(box, name) for name in _LENGTHS}


def _empty_gap(lay_out: Original, context: Any, box: Any, x: float, *rest: Any) -> Any:
    """The gap for a picture has nothing in it to lay out."""
    if box.element_tag != "x-picture" or "auto" in (box.margin_left, box.margin_right):
        return lay_out(context, box, x, *rest)
    box = box.copy()
    box.position_x, box.position_y = x, 0
    box.width, box.height = min(box.width, box.max_width), 0 if box.height == "auto" else box.height
    box.baseline = box.margin_height()
    return box


def _known_words(
    split: Original, text: str, style: Any, context: Any, room: float | None, *rest: Any, **options: Any
) -> Any:
    """Words that were once measured, and clearly fit, are not measured again."""
    known = vars(style).setdefault("words", {})
    if text in known and (room is None or known[text][3] + 1 < room):
        return known[text]
    line = split(text, style, context, room, *rest, **options)
    _, length, resume, *_ = line
    if resume is None and length == len(text.encode()):
        known[text] = line
    return line


def _known_strut(measure: Original, style: Any) -> Any:
    if not hasattr(style, "strut"):
        style.strut = measure(style)
    return style.strut


def _without_footnotes(sheet: Any) -> Any:
    """Their rules match every element, and a block has no foot to put them at."""
    sheet = copy(sheet)
    sheet.matcher = matcher = copy(sheet.matcher)
    matcher.other_selectors = [entry for entry in matcher.other_selectors if "note" not in (entry[3] or "")]
    return sheet


def _replace(owner: Any, name: str, shortcut: Original) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *given, **named: shortcut(original, *given, **named))


class _Patterns(dict[tuple[str, bool], re.Pattern[str]]):
    """The HTML parser files each pattern under the wrong key, and so builds it again for every tag."""

    def __missing__(self, key: tuple[str, bool]) -> re.Pattern[str]:
        characters, opposite = key
        self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


class Html(HTML):  # type: ignore[misc]
    _defaults = _without_footnotes(UA_STYLESHEET)

    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        return [self._defaults]


def take_shortcuts() -> None:
    _replace(css.StyleFor, "set_computed_styles", _shared_style)
    _replace(inline, "inline_block_box_layout", _empty_gap)
    _replace(inline, "strut", _known_strut)
    for module in (inline, block):
        _replace(module, "resolve_percentages", _known_lengths)
    for module in (inline, preferred):
        _replace(module, "split_first_line", _known_words)
    inputstream.characters_until_regex = _Patterns()
