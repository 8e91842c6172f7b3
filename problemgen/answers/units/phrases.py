"""Finds the units in an answer, and takes each apart into words and powers."""

import re
from collections.abc import Iterator
from functools import lru_cache

from problemgen.answers.syntax.tokens import tokenise
from problemgen.answers.syntax.vocabulary import Vocabulary
from problemgen.answers.units.conversion import Powers

# Words that may follow a value without being its unit. Pint knows several of them: "as" is attoseconds.
_PLAIN = (
    "a an and or to of out as at by for from so is are was on than times x X U the each which since because "
    "when with overall total exactly approximately dp sf decimal sig significant plus minus over"
)
_LETTERS = r"[^\W\d_]"
_NOT_A_UNIT = rf"(?:{_PLAIN.replace(' ', '|')}|per)\b|in [\w(]|d\.p|s\.f"
_WORD = rf"(?:°{_LETTERS}?|(?!{_NOT_A_UNIT}){_LETTERS}{{1,24}})(?!{_LETTERS})"
_POWER = r"\^\{?\(?(-?\d)\)?\}?(?![\d.]\d)|(?<=m)([23])\b(?![.,]\d)| (squared|cubed)\b"
_FACTOR = re.compile(rf"(?:(square|sq|cubic) )?({_WORD})(?:{_POWER})?")
_DIVIDES = r" ?/ ?| ?\bper "
_PRODUCT = rf"{_FACTOR.pattern}(?:(?: ?\* ?|[ .-]){_FACTOR.pattern}){{0,3}}"
_PHRASE = rf"(?:{_DIVIDES})?{_PRODUCT}(?:(?:{_DIVIDES})(?:{_PRODUCT}|\({_PRODUCT}\))){{0,3}}"
_POWER_WORDS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3}
_DEGREES = re.compile(r"(?:°|\bdeg(?:rees?)?) *(?i:(c)(?:elsius|entigrade)?|(f)(?:ahrenheit)?)\b")
_AFTER_VALUE = re.compile(
    rf"(?:(?<![\w.])[\d.]+(?:[eE][+-]?\d+)?|{_LETTERS}+\d*|[)\]}}!|])(?: in(?= {_LETTERS}))? ?"
)
_ARGUMENT = re.compile(r" ?[\w({\[^|√_]")


def with_degree_signs(text: str) -> str:
    """One spelling for each scale of temperature. The text keeps its length, so that positions hold."""
    text = re.sub(r"\^\{?(?:\\circ|o\b)\}?", lambda m: "°".ljust(len(m[0])), text)
    return _DEGREES.sub(lambda m: f"°{(m[1] or m[2]).upper()}".ljust(len(m[0])), text)


@lru_cache(maxsize=256)
def _pattern(own: str) -> re.Pattern[str]:
    # The question's own unit is known whatever it is, even "per 100,000" or "%".
    itself = rf"{re.escape(own)}|\({re.escape(own)}\)"
    return re.compile(rf"(?:{itself})(?=$|[,;)\]}}\n]| [^\w/*^]| (?:to|and|or)\b)|{_PHRASE}")


def _is_mathematics(text: str, start: int, known: Vocabulary) -> bool:
    """Whether a word is a variable, a constant or a function at work, as `min` is not in `2 min`."""
    word = re.compile(rf"[/ ]*({_LETTERS}+)").match(text, start)
    if not word:
        return False
    kinds = [token.kind for token in tokenise(word[1], known)]
    if kinds == ["function"]:
        return bool(_ARGUMENT.match(text, word.end())) and not re.match(r" (?:to|and) ", text[word.end() :])
    return kinds != ["word"]


def units_in(text: str, own: str, known: Vocabulary) -> Iterator[tuple[int, int, str]]:
    """Where each unit that follows a value starts and ends, and its text."""
    done = 0
    while before := _AFTER_VALUE.search(text, done):
        done = before.end()
        is_word = before[0][0].isalpha()
        if is_word and not _is_mathematics(text, before.start(), known):
            continue
        unit = _pattern(own).match(text, done)
        if unit and not _is_mathematics(text, done, known):
            yield before.start() + len(before[0].rstrip().removesuffix(" in")), unit.end(), unit[0].strip()
            done = unit.end()


def unit_in_label(text: str) -> str | None:
    """What may be a unit in a label such as `mass (kg) =` or `time in hours:`."""
    match = re.search(rf"(?:\bin | [(\[])({_PHRASE})[)\]]? ?(?:[=:≈]|is\b)", text)
    return match[1] if match else None


def powers_of(unit: str) -> Powers | None:
    """None if it is not made of words and powers."""
    unit = unit.removeprefix("1")
    if not re.fullmatch(_PHRASE, unit):
        return None
    found = []
    for place, piece in enumerate(re.split(_DIVIDES, unit)):
        for before, word, *after in _FACTOR.findall(piece):
            written = before or "".join(after) or "1"
            found.append((word, (_POWER_WORDS.get(written) or int(written)) * (-1 if place else 1)))
    return tuple(found)
