"""Markdown with `$…$` to HTML. Raw HTML stays text, and images are never fetched."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from problemgen.maths.printing.prose_spans import SPAN
from problemgen.support.placed_boxes import PLACED

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"]).disable(["image", "code"])

# A formula's number stands between two of this hieroglyph, which emphasis and quotes take for a letter.
_HOLE = "\U00013000"
# A tag, or a formula's place with what must stay on its line.
_PLACE = re.compile(rf"<[^>]*>|([(\[“‘]*){_HOLE}(\d+){_HOLE}((?:[a-z]{{1,2}}\b|-)?[.,;:!?)\]”’%]*)")
_EMPTY_HEADING = re.compile(r"<th( [^>]*)?></th>")
_PLACE_FOR_BOX = re.compile(r'<span class="cell" data-cell="([^"]*)">\?</span>')


class Formula(NamedTuple):
    tex: str
    display: bool


# Given a formula and the HTML just before and after it, gives the HTML of all three.
SetFormula = Callable[[Formula, str, str], str]


def runs(text: str) -> Iterator[str | Formula]:
    """The stretches of Markdown and the formulas between them."""
    start = 0
    for span in SPAN.finditer(text):
        if span["display"] or span["inline"]:
            yield text[start : span.start()]
            if span["display"]:
                yield Formula(span["display"].strip() + span["stop"], True)
            else:
                yield Formula(span["inline"], False)
            start = span.end()
    yield text[start:]


def paragraphs(text: str, set_formula: SetFormula, inline: bool = False) -> list[Markup]:
    """Each paragraph, list and table; or, inline, the one run of text with no paragraph around it."""
    # Formulas are lifted out first, so that Markdown sees none of their `|`, `*` and `_`.
    skeleton = ""
    formulas: list[Formula] = []
    for run in runs(text.replace(_HOLE, "")):
        if isinstance(run, Formula):
            skeleton += f"{_HOLE}{len(formulas)}{_HOLE}"
            formulas.append(run)
        else:
            skeleton += run

    def fill(place: re.Match[str]) -> str:
        return set_formula(formulas[int(place[2])], place[1], place[3]) if place[2] else place[0]

    return [Markup(_PLACE.sub(fill, block)) for block in _blocks(skeleton, inline)]


def fill_boxes(html: str, box_for: Callable[[str], str]) -> Markup:
    """Puts an answer's markup, by its name, in its table. A cell that gets none keeps its question mark."""
    return Markup(_PLACE_FOR_BOX.sub(lambda place: box_for(place[1]) or place[0], html))


@lru_cache(maxsize=4096)
def _blocks(skeleton: str, inline: bool) -> tuple[str, ...]:
    if inline:
        return (_MARKDOWN.renderInline(skeleton.strip()),)
    tokens = _MARKDOWN.parse(skeleton)
    blocks, start = [], 0
    for end, token in enumerate(tokens, 1):
        if token.level == 0 and token.nesting <= 0:
            block = _MARKDOWN.renderer.render(tokens[start:end], _MARKDOWN.options, {}).strip()
            # A screen reader would announce an empty corner cell as its column's heading.
            block = _EMPTY_HEADING.sub(r"<td\1></td>", block)
            block, boxes = PLACED.subn(r'<span class="cell" data-cell="\1">?</span>', block)
            classes = "table with-boxes" if boxes else "table"
            blocks.append(f'<div class="{classes}">{block}</div>' if token.type == "table_close" else block)
            start = end
    return tuple(blocks)
