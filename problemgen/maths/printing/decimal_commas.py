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
# An English 1,234.5. Its point shows that its commas mark thousands.
_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,|\{,\})\d{3})+\.\d+"
_NUMBERED = r"\(?\d+(?:\.\d+)+\)?"
_IN_WORDS = re.compile(
    rf"(?:{_REFERENCE})\s*{_NUMBERED}(?:(?:, |\s?[-–]\s?| (?:and|to|und|bis|y|et|à) ){_NUMBERED})*"
    r"|\]\([^)]*\)|\w+://\S+"
    rf"|(?P<thousands>{_THOUSANDS})"
    # In words, `2.500` is more likely thousands than a decimal with an idle zero.
    r"|(?<![\d.,])[1-9]\d{0,2}\.\d\d0(?!\d)"
    r"|(?P<bracket>[(\[{][-−\d./ ]+(?:, [-−\d./ ]+)+[)\]}])"
    r"|(?P<numbers>(?<![\w.])\d+(?:\.\d+)?(?:, [-−]?\d+(?:\.\d+)?)*(?!\.?\d|\.[a-z]))",
    re.IGNORECASE,
)
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_BETWEEN_DIGITS = re.compile(r"(?<=\d),(?=\d)")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_IN_LATEX = re.compile(
    rf"(?P<words>\\(?:text(?:rm|bf|it)?|mbox) ?{_GROUP})|(?P<subscript>_{_GROUP})"
    # Lengths, colours, code and the numbers of equations are no values.
    rf"|\\\\\[[^\]]*\]|\\(?:[hvm]space\*?|raisebox|rule{_GROUP}|tag|texttt|color(?:\[\w+\])?){_GROUP}"
    r"|\\(?:m?kern|[hm]skip) ?-?[\d.]+|\\.|\{,\}"
    rf"|(?P<thousands>{_THOUSANDS})|(?P<point>(?<=\d)\.(?=\d))|(?P<comma>,)"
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
        if found["thousands"]:
            return _in_commas(found[0].replace(",", "\N{NO-BREAK SPACE}"))
        return _in_commas(found[0]) if found["bracket"] or "." in (found["numbers"] or "") else found[0]

    return _IN_WORDS.sub(rewritten, words)


def _separates(comma: re.Match[str]) -> bool:
    formula, place = comma.string, comma.start()
    before, after = formula[:place], formula[place + 1 :]
    if before[-1:].isdigit() and after[:1].isdigit():
        if re.search(r"\d\.\d+$", before):
            return True
        # An author's own `0,5` may be a decimal already, unless their decimals have points.
        return bool(_POINT.search(formula)) and not re.match(r"\d{3}(?![\d.])", after)
    return not _ENDS_CLAUSE.match(after)


def _grouped(number: re.Match[str]) -> str:
    """Thousands are set apart by thin spaces. Inside brackets, as in N(5,100.5), a bare comma separates."""
    before, digits = number.string[: number.start()], number[0].replace("{,}", r"\,")
    is_inside = sum(map(before.count, ("(", "[", r"\{"))) > sum(map(before.count, (")", "]", r"\}")))
    return _BETWEEN_DIGITS.sub(";" if is_inside else r"\\,", digits).replace(".", "{,}")


def _piece_of_latex(found: re.Match[str]) -> str:
    text = found[0]
    match found.lastgroup:
        case "point":
            return "{,}"
        case "thousands":
            return _grouped(found)
        case "comma":
            return ";" if _separates(found) else text
        case "subscript":
            # The indices of n_{i,j} keep their commas, but those of t_{9, 0.975} cannot.
            return "_" + _latex(_BETWEEN_DIGITS.sub(";", text[1:])) if _POINT.search(text) else text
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
