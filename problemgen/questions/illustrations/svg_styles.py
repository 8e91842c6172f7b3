"""The attributes and styles of an SVG's elements that only say how they look."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

_PROPERTIES = frozenset(
    re.split(
        r"\s+",
        """alignment-baseline baseline-shift clip-path clip-rule color direction display dominant-baseline
        fill fill-opacity fill-rule filter font font-family font-size font-stretch font-style font-variant
        font-weight image-rendering letter-spacing marker marker-end marker-mid marker-start mask opacity
        overflow paint-order shape-rendering stop-color stop-opacity stroke stroke-dasharray
        stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width
        text-anchor text-decoration transform transform-origin vector-effect visibility white-space
        word-spacing writing-mode""",
    )
)
_GEOMETRY = frozenset(
    re.split(
        r"\s+",
        """clipPathUnits cx cy d dx dy fr fx fy gradientTransform gradientUnits height lengthAdjust
        markerHeight markerUnits markerWidth maskContentUnits maskUnits offset orient pathLength
        patternContentUnits patternTransform patternUnits points preserveAspectRatio r refX refY rotate
        rx ry spreadMethod textLength viewBox width x x1 x2 y y1 y2
        {http://www.w3.org/XML/1998/namespace}space""",
    )
)
_FUNCTIONS = {"url", "rgb", "rgba", "hsl", "hsla", "matrix", "translate", "scale", "rotate", "skewx", "skewy"}
_KEPT = _PROPERTIES | _GEOMETRY

Looks = dict[str, str]


def attributes_of(element: Element) -> Looks:
    return {name: value for name, value in element.items() if name in _KEPT and _is_plain(value)}


def styles_by_element(root: Element) -> dict[Element, Looks]:
    """Style sheets are applied here and then dropped, since a class's name might give an answer away."""
    matcher = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True):
            for selector in _selectors(rule):
                matcher.add_selector(selector, list(_declarations(rule.content)))
    styles = {}
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapper.etree_element
        declared = [one for *_, pseudo, many in matcher.match(wrapper) if not pseudo for one in many]
        declared += _declarations(element.get("style", ""))
        styles[element] = {name: value for _, name, value in sorted(declared, key=lambda one: one[0])}
    return styles


def _selectors(rule: Any) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(rule.prelude)) if rule.type == "qualified-rule" else []
    except cssselect2.SelectorError:
        # Browsers too skip a rule that they cannot read.
        return []


def _declarations(source: Any) -> Iterator[tuple[bool, str, str]]:
    """Whether each is important, its property, and its value."""
    for found in tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True):
        if found.type == "declaration" and found.lower_name in _PROPERTIES:
            value = tinycss2.serialize(found.value).strip()
            if _is_plain(value):
                yield found.important, found.lower_name, value


def _is_plain(value: str) -> bool:
    """An escape could spell any function, and some functions fetch a file."""
    called = re.findall(r"([\w-]+)\(", value.lower()) if "(" in value else []
    return "\\" not in value and _FUNCTIONS.issuperset(called)
