"""A Picture as SVG."""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape

from problemgen.questions.companion import Companion
from problemgen.render.pictures.picture import EM, Outline, Picture

_DEFINITIONS = re.compile(r'<defs class="glyphs">(.*?)</defs>')
_MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}


def data_address(image: Companion) -> str:
    """The file itself as a URL, so that a page needs no other and gives no name away."""
    return f"data:{_MEDIA_TYPES[image.name.rpartition('.')[2]]};base64,{b64encode(image.content).decode()}"


def inline_svg(picture: Picture, spoken: bool = True, lang_attribute: str = "") -> str:
    """Sits on the baseline of the text around it, and takes its size and colour."""
    role = f'role="img" aria-label="{escape(picture.speech)}"' if spoken else 'aria-hidden="true"'
    # Unseen, but found by the browser's search and copied with the sentence.
    text = (
        f'<text font-size="900" textLength="{picture.width:.0f}" lengthAdjust="spacingAndGlyphs" '
        f'fill-opacity="0">{escape(picture.text)}</text>'
        if picture.text
        else ""
    )
    return (
        f'<svg class="picture"{lang_attribute} {role} {_frame(picture, 1 / EM, "em")} '
        f'style="vertical-align:{-picture.depth / EM:.3f}em">{_body(picture)}{text}</svg>'
    )


def standalone_svg(picture: Picture) -> str:
    """At 11 pt, black on white."""
    top, height = -picture.height, picture.height + picture.depth
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" color="#000" {_frame(picture, 11 / EM, "pt")}>'
        f"<title>{escape(picture.speech)}</title>"
        f'<rect y="{top:.0f}" width="{picture.width:.0f}" height="{height:.0f}" fill="#fff"/>'
        f"{_body(picture)}</svg>"
    )


def share_glyphs(page: str) -> str:
    """The same page, with each glyph's outline once instead of in every formula that uses it."""
    paths = {path for found in _DEFINITIONS.findall(page) for path in re.findall("<path [^>]*>", found)}
    if not paths:
        return page
    shared = (
        '<svg class="glyphs" width="0" height="0" aria-hidden="true">'
        f'<defs class="glyphs">{"".join(sorted(paths))}</defs></svg>'
    )
    lean = _DEFINITIONS.sub("", page)
    before, end, after = lean.rpartition("</body>")
    return before + shared + end + after if end else lean + shared


def _frame(picture: Picture, scale: float, unit: str) -> str:
    width, height = max(picture.width, 1), max(picture.height + picture.depth, 1)
    return (
        f'viewBox="0 {-picture.height:.0f} {width:.0f} {height:.0f}" '
        f'width="{width * scale:.3f}{unit}" height="{height * scale:.3f}{unit}"'
    )


def _body(picture: Picture) -> str:
    outlines: dict[int, Outline] = {}
    elements = "".join(_elements(picture, outlines))
    paths = "".join(f'<path id="glyph{number}" d="{outline.path}"/>' for number, outline in outlines.items())
    return f'<defs class="glyphs">{paths}</defs><g fill="currentColor" transform="scale(1 -1)">{elements}</g>'


def _elements(picture: Picture, outlines: dict[int, Outline]) -> Iterator[str]:
    if picture.image:
        yield (
            f'<image transform="scale(1 -1)" y="{-picture.height:.0f}" width="{picture.width:.0f}" '
            f'height="{picture.height:.0f}" preserveAspectRatio="none" href="{data_address(picture.image)}"/>'
        )
    for shape in picture.shapes:
        if shape.stroke:
            dashes = f' stroke-dasharray="{" ".join(map(str, shape.dashes))}"' if shape.dashes else ""
            yield (
                f'<path d="{shape.path}" fill="none" stroke="{shape.colour or "currentColor"}" '
                f'stroke-width="{shape.stroke:g}" stroke-linecap="round" stroke-linejoin="round"{dashes}/>'
            )
        else:
            yield f'<path d="{shape.path}"{_fill(shape.colour)}/>'
    for outline, x, y, scale, colour in picture.glyphs:
        outlines[outline.number] = outline
        place = f'transform="translate({x:.0f} {y:.0f}) scale({scale:g})"'
        if scale == 1:
            place = f'x="{x:.0f}" y="{y:.0f}"'
        yield f'<use href="#glyph{outline.number}" {place}{_fill(colour)}/>'
    for inset in picture.insets:
        turn = " rotate(90)" if inset.turned else ""
        yield f'<g transform="translate({inset.x:.0f} {inset.y:.0f}) scale({inset.scale:.3g}){turn}">'
        yield from _elements(inset.picture, outlines)
        yield "</g>"


def _fill(colour: str) -> str:
    return f' fill="{colour}"' if colour else ""
