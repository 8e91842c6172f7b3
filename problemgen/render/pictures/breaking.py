"""Cuts a long formula into pieces, between which a line may end."""

import re
from collections.abc import Iterator
from functools import lru_cache

from problemgen.render.pictures.formula import FormulaError, typeset
from problemgen.render.pictures.picture import EM, Picture

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S", re.DOTALL)
_OPENS = {"{", r"\left", r"\begin"}
_CLOSES = {"}", r"\right", r"\end"}
_BRACKETS = {"(": 1, "[": 1, r"\{": 1, ")": -1, "]": -1, r"\}": -1}
# These reach to the end of the formula, so a later piece would lose them.
_UNCUTTABLE = re.compile(r"\\(over|choose|atop|color|[a-z]*style|def|newcommand|bf|rm|it|tag)\b|\\\\")
_TAKES_NEXT = re.compile(r"[\^_]|\\(not|[bB]igg?[lrm]?)")

_SPACES = {r"\quad", r"\qquad"}
_RELATIONS = set("=<>") | {
    "\\" + name
    for name in (
        *("le", "leq", "ge", "geq", "ne", "neq", "approx", "equiv", "sim", "propto", "to"),
        *("iff", "implies", "Rightarrow", "Leftrightarrow", "Longrightarrow", "Longleftrightarrow"),
    )
}
_COMMAS = {",", ";"}
_OPERATORS = {"+", "-", r"\pm", r"\times", r"\cdot", r"\cup", r"\cap"}
# From the best place to break to the worst: the signs, and whether to look inside brackets.
_LEVELS = (
    (_SPACES, False),
    (_RELATIONS, False),
    (_COMMAS, False),
    (_OPERATORS, False),
    (_COMMAS, True),
    (_OPERATORS, True),
)
# The widest piece that is left whole. A display's fits a phone and large print; inline ones are
# narrower, since a piece that moves to the next line leaves its width to be spread over the spaces.
_WIDEST = {False: 7 * EM, True: 19 * EM}


@lru_cache(maxsize=4096)
def pieces(tex: str, display: bool) -> tuple[Picture, ...]:
    """Set side by side, the pieces look like the whole formula."""
    whole = typeset(tex, display)
    if whole.width <= _WIDEST[display]:
        return (whole,)
    try:
        return tuple(_cut(tex, display, 0))
    except FormulaError:
        return (whole,)


def _cut(tex: str, display: bool, level: int) -> Iterator[Picture]:
    picture = typeset(tex, display)
    if picture.width <= _WIDEST[display] * (1 if level < 3 else 1.3) or level == len(_LEVELS):
        yield picture
        return
    signs, in_brackets = _LEVELS[level]
    start, lead = 0, ""
    for sign in _places(tex, signs, in_brackets):
        # An empty group beside a sign keeps the sign's spacing. A display's new line starts with the sign.
        if display and signs in (_RELATIONS, _OPERATORS):
            yield from _cut(lead + tex[start : sign.start()], display, level + 1)
            start, lead = sign.start(), "{}"
        else:
            yield from _cut(tex[start : sign.end()] + "{}", display, level + 1)
            start = sign.end()
    yield from _cut(lead + tex[start:], display, level + 1)


def _places(tex: str, signs: set[str], in_brackets: bool) -> list[re.Match[str]]:
    places = []
    groups = brackets = 0
    after_operand = False
    for token in _TOKEN.finditer(tex):
        word = token[0]
        groups += (word in _OPENS) - (word in _CLOSES)
        if groups:
            continue
        if _UNCUTTABLE.fullmatch(word):
            return []
        brackets += _BRACKETS.get(word, 0)
        rest = tex[token.end() : token.end() + 8].strip()
        ends_cleanly = rest.strip("{}") and not rest.startswith(("^", "_", "="))
        if word in signs and after_operand and (in_brackets or brackets <= 0) and ends_cleanly:
            places.append(token)
        is_sign = any(word in level for level, _ in _LEVELS) and not (signs is _SPACES and word in _COMMAS)
        after_operand = not (
            is_sign or _BRACKETS.get(word) == 1 or word == ":" or _TAKES_NEXT.fullmatch(word)
        )
    return places
