"""Takes off what R and Python print round a result."""

import re

from problemgen.answers.syntax.tokens import tokenise
from problemgen.answers.syntax.vocabulary import Vocabulary

_COMMAND = re.compile(r"^ *(?:>{1,3} |In ?\[\d+\]:).*$", re.MULTILINE)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_WRAPPINGS = re.compile(
    r"^ *(?:##|#>)|^Out ?\[\d+\]:|^(?:Name: .*, )?dtype: \w+\s*\Z"
    # The title of one of R's tests, and the level that follows its interval.
    r"|\A\s*[A-Z][^\n=\d]*\btest\b[^\n=\d]*\s+data: .*|^attr\(,\"conf.level\"\)\s+\[1\] [\d.]+\s*\Z"
    r"|\b(?:(?:np|numpy)\.)?(?:float|int)(?:32|64)(?=\()|\bConfidenceInterval(?=\()"
    r"|(?<=\()low=|(?<=, )high=",
    re.MULTILINE,
)
# Significance stars follow a decimal. One that touches it may be an unfinished product.
_STARS = re.compile(r"(\.\d+|\d[eE]-\d+)(?: +\*{1,3}|\*{3})\s*\Z")
_ARRAY = re.compile(r"\b(?:(?:np|numpy)\.)?array\((\[[^()]*\])\)")
_FRACTION = re.compile(r"\b(?:Fraction|Rational)\((-?\d+), ?(\d+)\)")
# `confint` heads its columns with their levels, and may name its one row.
_LIMITS = re.compile(rf"\s*[\d.]+ ?% +[\d.]+ ?% *\r?\n *(?:[A-Za-z(]\S* +)?({_NUMBER}) +({_NUMBER})\s*")
_NAMED = re.compile(rf"\s*([A-Za-z(][^\n=:,]*?) *\r?\n *({_NUMBER}(?: +{_NUMBER})*)\s*")
_MAY_BE_PASTED = re.compile(r"[\n#]|\*\s*\Z|[a-z]{3}\d*\(|Out ?\[")


def _blank(match: re.Match[str]) -> str:
    """Spaces keep the other characters where they were typed, for pointing at a fault."""
    return " " * len(match[0])


def _are_names(names: list[str], known: Vocabulary) -> bool:
    """The `a b` above `1 2` is a matrix's first row if those are the question's letters."""
    is_plain = all(re.fullmatch(r"\(?[A-Za-z][\w.]*(?:[ -][A-Za-z.]+)*\)?", name) for name in names)
    return is_plain and all(any(t.kind in ("word", "or") for t in tokenise(name, known)) for name in names)


def without_console(typed: str, known: Vocabulary) -> str:
    if not _MAY_BE_PASTED.search(typed):
        return typed
    if _COMMAND.match(typed.lstrip("\r\n")):
        output = _COMMAND.sub(_blank, typed)
        # In `> 1` above `< 3`, the first sign is no prompt.
        if output.strip() and not output.lstrip().startswith(("<", "≤", "=")):
            typed = output
    typed = _FRACTION.sub(r"(\1/\2)", _WRAPPINGS.sub(_blank, typed))
    typed = _STARS.sub(r"\1", _ARRAY.sub(r"\1", typed))
    if limits := _LIMITS.fullmatch(typed):
        return f"{limits[1]}, {limits[2]}"
    if named := _NAMED.fullmatch(typed):
        values = named[2].split()
        names = named[1].split() if len(values) > 1 else [named[1]]
        if len(names) == len(values) and _are_names(names, known):
            return ", ".join(
                f"{name.strip('()')} = {value}" for name, value in zip(names, values, strict=True)
            )
    return typed
