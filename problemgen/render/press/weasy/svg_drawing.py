"""An SVG file as a PDF of one page, so that it stays sharp in print."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from logging.handlers import BufferingHandler
from xml.etree.ElementTree import Element, fromstring, tostring

from weasyprint import HTML
from weasyprint.urls import URLFetcher

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.render.pictures.svg import data_address

# In CSS pixels. The page is scaled afterwards, but its numbers are rounded first.
_LONGEST_SIDE = 1000
_SPAN = "{http://www.w3.org/2000/svg}tspan"
_FONT = re.compile(r"(?<![\w-])font:([^;]*?)([\d.]+(?:p[xt]|em|%|mm))(?:\s*/\s*\S+)?\s+([^;]*)")
_SHIFT = re.compile(r"baseline-shift:(\w+)")
# How far down a subscript or a superscript stands, in its own type size.
_DROPS = {"sub": 0.3, "super": -0.55}


@lru_cache(maxsize=64)
def ready_for_pdf(image: Companion) -> Companion:
    """A PNG or a JPEG is ready as it is."""
    if not image.name.endswith(".svg"):
        return image
    from problemgen.render.press.attachments import with_unit_drawing

    root = fromstring(image.content)
    for element in list(root.iter()):
        _spell_out_text(element)
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    width, height = (max(side * _LONGEST_SIDE / max(width, height), 1) for side in (width, height))
    style = f"@page {{ size: {width:f}px {height:f}px; margin: 0 }} "
    style += f"img {{ position: absolute; left: 0; top: 0; width: {width:f}px; height: {height:f}px }}"
    page = f'<style>{style}</style><img src="{data_address(Companion.of(image.name, tostring(root)))}">'
    file = BytesIO()
    with _refusing_failure():
        HTML(string=page, url_fetcher=URLFetcher(allowed_protocols={"data"})).write_pdf(file)
    return Companion.of("picture.pdf", with_unit_drawing(file.getvalue()))


@contextmanager
def _refusing_failure() -> Iterator[None]:
    """WeasyPrint only logs that it has given up half way through a drawing."""
    logger, errors = logging.getLogger("weasyprint"), BufferingHandler(capacity=10**6)
    errors.setLevel(logging.ERROR)
    logger.addHandler(errors)
    try:
        yield
    finally:
        logger.removeHandler(errors)
        # A logged exception leaves the drawing's operators unbalanced, which may raise another.
        if errors.buffer:
            raise UserError("A question's SVG picture cannot be drawn in a PDF. `problemgen check` names it.")


def _spell_out_text(element: Element) -> None:
    """WeasyPrint loses the words after an inner span, and knows neither subscripts nor most of `font`."""
    style = _FONT.sub(_longhand, element.get("style", ""))
    if style:
        element.set("style", style)
    element.text = element.text and element.text.replace("\n", " ")
    children = []
    for child in element:
        children.append(child)
        if drop := _drop(child):
            child.insert(0, _span(child.text, dy=f"{drop}em"))
            child.text = None
            child.append(_span("\N{ZERO WIDTH SPACE}", dy=f"{-drop}em"))
        if child.tail:
            children.append(_span(child.tail))
            child.tail = None
    element[:] = children


def _span(text: str | None, **attributes: str) -> Element:
    span = Element(_SPAN, attributes)
    span.text = text and text.replace("\n", " ")
    return span


def _drop(span: Element) -> float:
    styled = _SHIFT.search(span.get("style", ""))
    return _DROPS.get(styled[1] if styled else span.get("baseline-shift", ""), 0)


def _longhand(font: re.Match[str]) -> str:
    before, size, family = font.groups()
    slant = "italic" if re.search("italic|oblique", before) else "normal"
    weight = re.search(r"bold|\d00", before)
    return (
        f"font-style:{slant};font-weight:{weight[0] if weight else 400};font-size:{size};font-family:{family}"
    )
