"""An author's SVG, made again from what it visibly draws: no script, link, name, note or hidden layer."""

import binascii
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from problemgen.errors import UserError
from problemgen.questions.illustrations.rasters import inner_raster
from problemgen.questions.illustrations.svg_styles import Looks, attributes_of, styles_by_element

MOST_ELEMENTS = 50_000
_MOST_DEPTH = 60
_WIDEST_CM = 15
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_SHAPES = frozenset({"circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect", "use"})
_TEXT = frozenset({"text", "tspan"})
# These draw nothing until something refers to them.
_DEFINITIONS = frozenset(
    {"clipPath", "linearGradient", "marker", "mask", "pattern", "radialGradient", "symbol"}
)
_KEPT = _SHAPES | _TEXT | _DEFINITIONS | {"a", "defs", "g", "stop", "svg", "switch"}
# Leaving these out would change what the picture says, and the PDF cannot show them.
_UNPRINTABLE = {
    "flowRoot": "has flowed text; convert its text to paths",
    "textPath": "has text along a path; convert its text to paths",
    "foreignObject": "has HTML inside it; convert its text to paths, or export it as a PNG",
}
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
_URL = re.compile(r"""url\(\s*["']?([^"')]*)["']?\s*\)?""", re.IGNORECASE)


class CleanSvg(NamedTuple):
    content: bytes
    # In CSS pixels.
    width: float
    height: float


def clean_svg(content: bytes) -> CleanSvg:
    original = _parsed(content)
    width, height, view = _frame(original)
    root = _Copying(original).copy(original, is_visible=True, depth=0)
    if root is not None:
        _prune(root)
    if root is None or not any(element.tag in _SHAPES | _TEXT for element in root.iter()):
        raise UserError("draws nothing")
    _refuse_endless_copies(root)
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK, "viewBox": view}
    root.attrib |= {"width": f"{width:g}", "height": f"{height:g}"}
    return CleanSvg(tostring(root, encoding="utf-8"), width, height)


def _parsed(content: bytes) -> Element:
    try:
        root = fromstring(content.lstrip())
    except (ParseError, LookupError, ValueError) as error:
        raise UserError(f"is not an SVG that can be read ({error}); export it again") from None
    if _tag(root) != "svg":
        raise UserError("is not an SVG picture, whatever its name; export it as one")
    if sum(1 for _ in root.iter()) > MOST_ELEMENTS:
        raise _too_intricate()
    return root


def _too_intricate() -> UserError:
    return UserError(f"has over {MOST_ELEMENTS:,} shapes, or nests them too deeply; export it as a PNG")


def _tag(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _frame(root: Element) -> tuple[float, float, str]:
    """Its width and height, and a `viewBox`, without which it could not be scaled."""
    width, height = (_pixels(root.get(name, "")) for name in ("width", "height"))
    view = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(view) != 4:
        view = [0, 0, width, height]
    if min(view[2:]) <= 0:
        raise UserError("does not say how large it is; give it a viewBox, or a width and a height")
    if min(width, height) <= 0:
        width, height = view[2:]
    return width, height, " ".join(f"{number:.9g}" for number in view)


def _pixels(length: str) -> float:
    found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", length)
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0


class _Copying:
    def __init__(self, root: Element) -> None:
        self._styles = styles_by_element(root)
        self._ids: dict[str, str] = {}

    def copy(self, original: Element, is_visible: bool, depth: int) -> Element | None:
        tag, attributes, style = _tag(original), attributes_of(original), self._styles[original]
        looks = attributes | style
        is_visible = {"visible": True, "hidden": False, "collapse": False}.get(
            looks.get("visibility", ""), is_visible
        )
        is_hidden = looks.get("display") == "none" or re.fullmatch(r"0\.?0*", looks.get("opacity", ""))
        if depth > _MOST_DEPTH:
            raise _too_intricate()
        if is_hidden and tag not in _DEFINITIONS | {"defs"}:
            return self._definitions_in(original, depth)
        if tag in _UNPRINTABLE and "".join(original.itertext()).strip():
            raise UserError(_UNPRINTABLE[tag])
        if tag not in _KEPT or (not is_visible and tag in _SHAPES | _TEXT):
            return None
        if looks.get("filter", "none") != "none":
            raise UserError("uses a filter, such as a blur or a shadow; remove it, or export it as a PNG")
        element = Element("g" if tag in ("a", "switch") else tag, self._renamed(attributes))
        if style:
            element.set("style", ";".join(map(":".join, self._renamed(style).items())))
        self._copy_links(original, element)
        self._copy_contents(original, element, is_visible, depth + 1)
        return element

    def _definitions_in(self, hidden: Element, depth: int) -> Element:
        """What is visible may still use a gradient or a marker from a hidden layer."""
        found = (inner for inner in hidden.iter() if _tag(inner) in _DEFINITIONS)
        copies = (self.copy(inner, True, depth + 1) for inner in found)
        definitions = Element("defs")
        definitions.extend([inner for inner in copies if inner is not None])
        return definitions

    def _copy_contents(self, original: Element, element: Element, is_visible: bool, depth: int) -> None:
        children, has_text = list(original), element.tag in _TEXT
        if _tag(original) == "switch":
            children = [child for child in children if _tag(child) in _KEPT][:1]
        element.text = original.text if has_text else None
        for child in children:
            inner = self.copy(child, is_visible, depth)
            if has_text:
                # The words after a child stay, even if it goes.
                inner = Element("tspan") if inner is None or inner.tag == "defs" else inner
                inner.tag, inner.tail = "tspan", child.tail
            if inner is not None:
                element.append(inner)

    def _copy_links(self, original: Element, element: Element) -> None:
        if name := original.get("id"):
            element.set("id", self._id(name))
        target = original.get("href", original.get(f"{{{_XLINK}}}href", "")).strip()
        if target and element.tag == "image":
            element.set("xlink:href", _embedded(target))
        elif target and element.tag in _DEFINITIONS | {"use"}:
            element.set("xlink:href", self._reference(target))

    def _renamed(self, looks: Looks) -> Looks:
        return {
            name: _URL.sub(lambda url: f"url({self._reference(url[1].strip())})", value)
            for name, value in looks.items()
        }

    def _reference(self, target: str) -> str:
        if not target.startswith("#"):
            raise _linked(target)
        return f"#{self._id(unquote(target[1:]))}"

    def _id(self, name: str) -> str:
        return self._ids.setdefault(name, f"n{len(self._ids)}")


def _linked(target: str) -> UserError:
    return UserError(f"needs another file ({target[:60]}); embed that in it as a PNG or JPEG")


def _embedded(target: str) -> str:
    if not (found := re.match(r"data:image/(?:png|jpe?g);base64,", target)):
        raise _linked(target)
    try:
        kind, content = inner_raster(b64decode(unquote(target[found.end() :])), _WIDEST_CM)
    except (UserError, binascii.Error) as error:
        raise UserError(f"holds a picture that {error}") from None
    return f"data:{kind};base64,{b64encode(content).decode('ascii')}"


def _references(element: Element) -> Iterator[str]:
    for name, value in element.items():
        if name == "xlink:href" or "url(" in value:
            yield from re.findall(r"#(n\d+)", value)


def _prune(root: Element) -> None:
    """Drops the definitions that nothing drawn uses, and the ids that nothing refers to."""
    by_id = {element.get("id"): element for element in root.iter()}
    used: set[Element] = set()
    wanted: set[str] = set()
    waiting = [root]
    while waiting:
        if (element := waiting.pop()) not in used:
            used.add(element)
            wanted.update(names := list(_references(element)))
            waiting += [by_id[name] for name in names if name in by_id]
            if element.tag != "defs":
                waiting += [child for child in element if child.tag not in _DEFINITIONS | {"defs"}]
    # Children come before their parents, which stay if any child does.
    for element in reversed(list(root.iter())):
        element[:] = [child for child in element if child in used or len(child)]
        if element.get("id") not in wanted:
            element.attrib.pop("id", None)


def _refuse_endless_copies(root: Element) -> None:
    """A few lines can copy copies of copies."""
    by_id = {element.get("id"): element for element in root.iter()}

    @cache
    def size(element: Element) -> int:
        copied = [by_id[name] for name in _references(element) if name in by_id]
        return 1 + sum(map(size, (*element, *copied)))

    try:
        # A chart's marker is a copy of a shape, inside a clipping path.
        if size(root) > 5 * MOST_ELEMENTS:
            raise _too_intricate()
    except RecursionError:
        raise _too_intricate() from None
