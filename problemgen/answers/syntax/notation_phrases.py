"""Notation that is more than a name, such as `E(W1^2)` or `P(A | B)`, in the ways that it is typed."""

import re

from problemgen.answers.syntax.normalising import GREEK, normalise

_PIECE = re.compile(
    r"\^\{[^{}]*\}|_\{[^{}]*\}|[_^](?:\d+|[^\W\d_]+)|(?<=[^\W\d_])\d+|[^\W\d_]+|\d+|\.\.\.|[^\s*]"
)
_OPEN, _CLOSE = r"[(\[{]", r"[)\]}]"
_ALTERNATIVES = {
    **dict.fromkeys("([", _OPEN),
    **dict.fromkeys(")]", _CLOSE),
    **{spelling: f"(?:{name}|{letter})" for name, letter in GREEK.items() for spelling in (name, letter)},
    **{f"d{name}": f"d ?(?:{name}|{letter})" for name, letter in GREEK.items()},
    "P": "P(?:r|rob)?",
    "ln": "(?:ln|log)",
    "sum": r"(?:(?:[Ss]um|Σ)(?:_\{[ijk, ]+\}|_[ijk]+)? ?){1,2}(?:of)?",
    "and": "(?:and|[&∩,])",
    "|": r"(?:\||given)",
    ",": "[,;]",
}


def is_phrase(notation: str) -> bool:
    return not re.fullmatch(r"\w+'*", notation)


def _script(mark: str, script: str) -> str:
    marks = (r"(?:\+|\{\+\})" if sign == "+" else re.escape(sign) for sign in re.sub("[{} ,]", "", script))
    inside = "[ ,]*".join(marks)
    return rf"(?:{mark}\{{{inside}\}}|{mark}\({inside}\)|{mark}{inside})"


def _piece(piece: str, before: str) -> str:
    """The pattern for one piece of a phrase, with what may come between it and the piece before."""
    if piece[0] == "^" and len(piece) > 1:
        return _script(r" ?\^", piece[1:])
    if piece[0] == "_" or (piece.isdigit() and before.isalpha()):
        return _script("_?", piece.removeprefix("_"))
    is_factor = piece[0].isalpha() and (before[-1:].isalnum() or before[-1:] in (")", "}"))
    gap = r" ?\*? ?" if is_factor else " ?" if before else ""
    if piece in _ALTERNATIVES:
        return gap + _ALTERNATIVES[piece]
    return gap + (f"(?i:{piece})" if piece.isalpha() and len(piece) > 2 else re.escape(piece))


def phrase_pattern(phrase: str) -> str:
    """Spacing, the shape of brackets and the way that a subscript is written make no difference."""
    pieces = _PIECE.findall(normalise(phrase)[0].replace("{+}", "+"))
    pattern = "".join(map(_piece, pieces, ["", *pieces]))
    # `W1^2` is not the start of `W1^25`.
    return pattern + r"(?!(?<=\d)\.?\d)"


class PhraseBook(dict[str, tuple[str, str]]):
    """A vocabulary's words, with phrases that have too many spellings to list."""

    def __init__(self, words: dict[str, tuple[str, str]], patterns: dict[str, str]) -> None:
        super().__init__(words)
        self.patterns = patterns

    def __missing__(self, spelling: str) -> tuple[str, str]:
        for phrase, pattern in self.patterns.items():
            if re.fullmatch(pattern, spelling):
                return "notation", phrase
        raise KeyError(spelling)
