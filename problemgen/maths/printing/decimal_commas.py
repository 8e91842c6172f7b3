"""Rewrites finished text for a language with a decimal comma, whose lists take semicolons.

Everything is worked out and printed with points first, so that no value can depend on the language.
Rewriting a text twice changes nothing more.
"""

import re
from functools import lru_cache

from problemgen.maths.printing.prose_spans import SPAN
from problemgen.support.translation import current_language

# A point in LaTeX that stays one, as those of R's output do.
KEPT_POINT = "{.}"

_REFERENCE = (
    r"§|\b(?:section|chapter|page|figure|table|exercise|example|theorem|lemma|definition|equation|question"
    r"|problem|sheet|slide|lecture|version|sec\.|ch\.|fig\.|eq\.|python"
    r"|abschnitt|kapitel|seite|abbildung|abb\.|tabelle|aufgabe|übung|beispiel|satz|gleichung|blatt|folie"
    r"|sección|capítulo|página|figura|tabla|ejercicio|ejemplo|teorema|lema|definición|ecuación|problema"
    r"|chapitre|tableau|exercice|exemple|théorème|lemme|définition|équation|problème)s?"
)
_NUMBERED = r"\(?\d+(?:\.\d+)+\)?"
_IN_WORDS = re.compile(
    rf"(?:{_REFERENCE})\s*{_NUMBERED}(?:(?:, |\s?[-–]\s?| (?:and|to|und|bis|y|et|à) ){_NUMBERED})*"
    r"|\]\([^)]*\)|\w+://\S+"
    # In words, `2.500` is more likely thousands than a decimal with an idle zero.
    r"|(?<![\d.,])[1-9]\d{0,2}\.\d\d0(?!\d)"
    r"|(?P<bracket>[(\[{][-−\d./ ]+(?:, [-−\d./ ]+)+[)\]}])"
    r"|(?P<numbers>(?<![\w.])\d+(?:\.\d+)?(?:, [-−]?\d+(?:\.\d+)?)*(?!\.?\d|\.[a-z]))",
    re.IGNORECASE,
)
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_IN_LATEX = re.compile(
    rf"(?P<words>\\(?:text(?:rm|bf|it)?|mbox) ?{_GROUP})|(?P<subscript>_{_GROUP})"
    # Lengths, colours, code and the numbers of equations are no values.
    rf"|\\\\\[[^\]]*\]|\\(?:[hv]space\*?|tag|texttt|color(?:\[\w+\])?){_GROUP}|\\m?kern ?-?[\d.]+|\\.|\{{,\}}"
    r"|(?P<point>(?<=\d)\.(?=\d))|(?P<comma>,)"
)
_ENDS_CLAUSE = re.compile(r"(?:\s|\\[ ,;])*(?:$|\\q?quad|\\text\{ |\\\\|&|\\end)")
_NUMBER_ALONE = re.compile(r"(?:\\(?:[dt]?frac|sqrt|ln|pi|infty|left|right|[% ])|[-+\d.,;e^/(){} ])+")


def local_typed(typed: str) -> str:
    """Text in the students' grammar, as we write it: with a space after each separating comma."""
    return _in_commas(typed) if current_language().has_decimal_comma else typed


def local_latex(formula: str) -> str:
    return _latex(formula) if current_language().has_decimal_comma else formula


def local_prose(prose: str) -> str:
    return _prose(prose) if current_language().has_decimal_comma else prose


def _in_commas(text: str) -> str:
    return _POINT.sub(",", text.replace(", ", "; "))


def _words(words: str) -> str:
    def rewritten(found: re.Match[str]) -> str:
        return _in_commas(found[0]) if found["bracket"] or "." in (found["numbers"] or "") else found[0]

    return _IN_WORDS.sub(rewritten, words)


def _separates(comma: re.Match[str]) -> bool:
    formula, place = comma.string, comma.start()
    before, after = formula[:place], formula[place + 1 :]
    if before[-1:].isdigit() and after[:1].isdigit():
        # An author's own `0,5` may be a decimal already, unless their decimals have points.
        return bool(_POINT.search(formula)) and not re.match(r"\d{3}(?![\d.])", after)
    return not _ENDS_CLAUSE.match(after)


def _piece_of_latex(found: re.Match[str]) -> str:
    text = found[0]
    match found.lastgroup:
        case "point":
            return "{,}"
        case "comma":
            return ";" if _separates(found) else text
        case "subscript":
            # The indices of n_{i,j} keep their commas, but those of t_{9, 0.975} cannot.
            return "_" + _latex(text[1:]) if _POINT.search(text) else text
        case "words":
            return _words(text)
    return text


def _latex(formula: str) -> str:
    return _IN_LATEX.sub(_piece_of_latex, formula)


def _is_number(span: re.Match[str] | None) -> bool:
    return bool(span and span["inline"] and _NUMBER_ALONE.fullmatch(span["inline"]))


@lru_cache(maxsize=4_096)
def _prose(prose: str) -> str:
    pieces, done, previous = [], 0, None
    for span in SPAN.finditer(prose):
        between, name = prose[done : span.start()], "inline" if span["inline"] else "display"
        is_listed = between == ", " and _is_number(previous) and _is_number(span)
        pieces.append("; " if is_listed else _words(between))
        pieces.append(span[0].replace(span[name], _latex(span[name]), 1) if span[name] else span[0])
        done, previous = span.end(), span
    return "".join(pieces) + _words(prose[done:])
