"""What a paragraph is made of, and where its lines end: each takes as much as fits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from problemgen.render.press.setting.elements import Lettering, Panel, Tag
from problemgen.render.press.setting.skeleton import PictureRoom
from problemgen.render.press.setting.typeface import Typeface, opportunities, shaped
from problemgen.render.press.setting.unusual import UnusualError

# A line breaks beside a picture or a box as it does beside this ideograph.
_IDEOGRAPH = "\u2e80"
_ROUNDING = 1e-6


class Boundary(NamedTuple):
    """The start or the end of an inline element with padding, a border, a background or a purpose."""

    tag: Tag
    opens: bool


@dataclass(slots=True)
class Inline:
    content: str | PictureRoom | Panel | Boundary
    lettering: Lettering
    width: float
    # How far it, and the elements that it is in, reach above and below the baseline.
    above: float
    below: float
    # Whether the element that holds both it and the one before lets lines wrap.
    wraps_before: bool = True

    def with_words(self, words: str) -> "Inline":
        return replace(self, content=words, width=shaped(self.lettering.face, words).width)


class _Break(NamedTuple):
    """Before a character of one of the inlines. The widths are from the start of the paragraph."""

    inline: int
    position: int
    inked: float
    advanced: float
    hyphen: str = ""


def trimmed(line: list[Inline]) -> list[Inline]:
    """Without the space at its end."""
    for i in reversed(range(len(line))):
        last = line[i].content
        if isinstance(last, str) and last.endswith(" "):
            return [*line[:i], line[i].with_words(last[:-1]), *line[i + 1 :]]
        if not isinstance(last, Boundary):
            break
    return line


def broken(inlines: list[Inline], room: float) -> list[list[Inline]]:
    whole = trimmed(inlines)
    if sum(inline.width for inline in whole) <= room + _ROUNDING:
        return [whole]
    lines = []
    start = fitting = _Break(0, 0, 0, 0)
    for place in _breaks(inlines):
        if place.inked - start.advanced > room + _ROUNDING:
            if place.inked - fitting.advanced > room + _ROUNDING:
                raise UnusualError("overflow")
            hangs = fitting.advanced - start.advanced > room
            if hangs and inlines[fitting.inline].lettering.keeps_spaces and len(inlines) > 1:
                raise UnusualError("a kept space at the end of a line")
            fitting = _hyphenated(inlines, fitting, start.advanced + room) or fitting
            lines.append(_between(inlines, start, fitting))
            start = fitting
        fitting = place
    return [*lines, _between(inlines, start, fitting)]


def _hyphenated(inlines: list[Inline], before: _Break, limit: float) -> _Break | None:
    """A later break, within the word that overflows."""
    inline = inlines[before.inline]
    text, face, hyphenated = inline.content, inline.lettering.face, inline.lettering.hyphenated
    if not (hyphenated and isinstance(text, str) and inline.lettering.wraps):
        return None
    end = next(place.position for place in opportunities(face, text) if place.position > before.position)
    word = text[before.position : end].rstrip(" ")
    if before.advanced + shaped(face, word).width <= limit:
        return None
    for start, hyphen in hyphenated(word):
        if (inked := before.advanced + shaped(face, start + hyphen).width) <= limit:
            advanced = before.advanced + shaped(face, word).width - shaped(face, word[len(start) :]).width
            return _Break(before.inline, before.position + len(start), inked, advanced, hyphen)
    return None


def _breaks(inlines: list[Inline]) -> Iterator[_Break]:
    """Each place where a line may end, and then the end of the paragraph."""
    inked = advanced = 0.0
    last_letter = ""
    # An element's opening goes to the next line with its first word.
    before = _Break(0, 0, 0, 0)
    for i, inline in enumerate(inlines):
        content, face = inline.content, inline.lettering.face
        if isinstance(content, Boundary) or _floats_free(content):
            advanced += inline.width
            inked += inline.width
            if isinstance(content, Boundary) and content.opens:
                continue
        else:
            letters = content if isinstance(content, str) else _IDEOGRAPH
            if last_letter and inline.wraps_before and _breaks_between(face, last_letter + letters[0]):
                yield before
            last_letter = letters[-1]
            inked = advanced + inline.width
            if isinstance(content, str):
                *inside, end = opportunities(face, content)
                inked = advanced + end.inked
                for position, to_ink, to_end in inside if inline.lettering.wraps else ():
                    yield _Break(i, position, advanced + to_ink, advanced + to_end)
            advanced += inline.width
        before = _Break(i + 1, 0, inked, advanced)
    yield before


def _floats_free(content: str | PictureRoom | Panel) -> bool:
    return isinstance(content, Panel) and bool(content.tag and content.tag.looks.position == "absolute")


@lru_cache(maxsize=4096)
def _breaks_between(face: Typeface, pair: str) -> bool:
    return bool(face.line_starts(pair))


def _between(inlines: list[Inline], start: _Break, end: _Break) -> list[Inline]:
    line = inlines[start.inline : end.inline + bool(end.position)]
    if end.position:
        line[-1] = replace(line[-1], content=str(line[-1].content)[: end.position])
    if start.position:
        line[0] = replace(line[0], content=str(line[0].content)[start.position :])
    if end.position:
        line[-1] = line[-1].with_words(str(line[-1].content).removesuffix(" ") + end.hyphen)
    if start.position:
        line[0] = line[0].with_words(str(line[0].content))
    return trimmed(line)
