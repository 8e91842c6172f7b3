"""Spares WeasyPrint work whose result is already known. A test checks that no byte of a PDF changes.

A shortcut takes the place of a function inside WeasyPrint, and is given that function first.
Each leans on code that is not public, so it is kept only while it saves about 5% of a batch or more.
"""

from collections.abc import Callable
from typing import Any

from weasyprint import css
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.layout import inline, preferred

Original = Callable[..., Any]

_NO_BORDER = {f"border_{side}_width": 0 for side in ("top", "right", "bottom", "left")}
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
        known[key] = computed[element, None]
        _fill_in_unset(known[key], rules)


def _fill_in_unset(style: Any, rules: dict[str, Any]) -> None:
    """WeasyPrint would work out each property that no rule sets, one at a time."""
    names = " ".join(rules)
    if any(word in names for word in _LOGICAL):
        return
    style.update(_UNSET if "border" in names else _UNSET | _NO_BORDER)
    for name in rules.keys() & _UNSET.keys():
        del style[name]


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


def _replace(owner: Any, name: str, shortcut: Original) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *given, **named: shortcut(original, *given, **named))


def take_shortcuts() -> None:
    _replace(css.StyleFor, "set_computed_styles", _shared_style)
    _replace(inline, "inline_block_box_layout", _empty_gap)
    for module in (inline, preferred):
        _replace(module, "split_first_line", _known_words)
