"""The words that an answer may use, in every spelling."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from problemgen.answers.syntax.normalising import BAR, GREEK, HAT, normalise
from problemgen.answers.syntax.notation_phrases import PhraseBook, is_phrase, phrase_pattern
from problemgen.maths.numeric.tree import Notation

TRIGONOMETRIC = ("sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "sech", "csch", "coth")
INVERSES = {
    **{name: f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "logit": "expit",
    "expit": "logit",
    "Phi": "probit",
}
_ANY_CASE = {
    **{name: name for name in (*TRIGONOMETRIC, *INVERSES.values())},
    **{name: name for name in ("ln", "exp", "sqrt", "cbrt", "abs", "erf", "erfc", "min", "max", "factorial")},
    **{f"a{name}": f"arc{name}" for name in INVERSES if name in TRIGONOMETRIC},
    **{f"ar{name}": f"arc{name}" for name in ("sinh", "cosh", "tanh")},
    **dict.fromkeys(("sigmoid", "logistic", "invlogit", "plogis"), "expit"),
    **dict.fromkeys(("binomial", "binom", "choose", "combin", "comb"), "C"),
    **dict.fromkeys(("ceiling", "ceil"), "ceiling"),
    **dict.fromkeys(("sign", "sgn"), "sign"),
    "floor": "floor",
    "log": "log",
    "cosec": "csc",
    "qlogis": "logit",
    "pnorm": "Phi",
    "qnorm": "probit",
    "gamma": "Gamma",
}
FUNCTIONS = {
    **{case(spelling): name for spelling, name in _ANY_CASE.items() for case in (str, str.upper, str.title)},
    "sigma": "expit",
    "σ": "expit",
    "Phi": "Phi",
    "Φ": "Phi",
    "Γ": "Gamma",
    "C": "C",
    "nCr": "C",
}
CONSTANTS = {
    "e": "e",
    "pi": "pi",
    "Pi": "pi",
    "PI": "pi",
    "π": "pi",
    "Π": "pi",
    "oo": "oo",
    **{
        case(spelling): name
        for spelling, name in (("inf", "oo"), ("infty", "oo"), ("infinity", "oo"), ("undefined", "undefined"))
        for case in (str, str.upper, str.title)
    },
}
# Without a Greek keyboard, a coefficient β₀ is typed b0.
_LOOKALIKES = {"beta": "b", "b": "beta", "alpha": "a", "a": "alpha"}
_NAME = re.compile(r"(?P<base>[^\W\d_]+?)(?:_?(hat|bar))?(?:_?(\d+)|_(.+?))??(?:_?(hat|bar))?")
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}


@dataclass(frozen=True, slots=True)
class Parts:
    """A declared name taken apart: `beta1_hat` is beta, 1 and hat."""

    base: str
    subscript: str = ""
    accent: str = ""
    primes: str = ""


@lru_cache(maxsize=1024)
def parts_of(name: str) -> Parts:
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    match = _NAME.fullmatch(stem)
    if not match:
        return Parts(stem, primes=primes)
    base = _GREEK_NAMES.get(match["base"], match["base"])
    return Parts(base, (match[3] or match[4] or "").strip("{}"), match[2] or match[5] or "", primes)


def _spellings(parts: Parts, base: str, joined: bool) -> Iterator[str]:
    script = parts.subscript
    subscripts = (
        [f"_{script}", f"_{{{script}}}", f"_({script})", f"_{{{','.join(script)}}}"] if script else []
    )
    if joined or not script:
        subscripts.append(script)
    words = [parts.accent, f"_{parts.accent}", f" {parts.accent}"] if parts.accent else [""]
    marks = [HAT if parts.accent == "hat" else BAR] if parts.accent else []
    for letter in (base, GREEK.get(base, base)):
        for subscript in subscripts:
            yield from (letter + accent + subscript + parts.primes for accent in words + marks)
            yield from (letter + subscript + accent + parts.primes for accent in words)


@dataclass(frozen=True, slots=True)
class Vocabulary:
    # Each spelling, with its kind of token and its name.
    words: dict[str, tuple[str, str]]
    # The lengths of the spellings that start with each character, longest first.
    lengths: dict[str, list[int]]
    phrases: re.Pattern[str] | None
    variables: tuple[str, ...]
    names: tuple[str, ...]
    definitions: dict[str, Notation] = field(default_factory=dict)

    def spelling_at(self, text: str, index: int) -> str:
        """The phrase, or else the longest word, that starts here. One pattern for all is slow to make."""
        if self.phrases and (phrase := self.phrases.match(text, index)):
            return phrase[0]
        for length in self.lengths.get(text[index : index + 1], ()):
            if (spelling := text[index : index + length]) in self.words:
                return spelling
        return ""


@lru_cache(maxsize=512)
def vocabulary(
    variables: tuple[str, ...] = (), names: tuple[str, ...] = (), notation: tuple[str, ...] = ()
) -> Vocabulary:
    """Declared words win over the built-in ones, and those over looser spellings of the declared."""
    phrases = sorted(filter(is_phrase, notation), key=len, reverse=True)
    declared = dict.fromkeys(variables, "variable")
    declared |= {name: "notation" for name in notation if name not in phrases}
    # An undeclared `eta` must not be taken for e·t·a.
    words = {name: ("word", name) for name in GREEK if len(name) > 2}
    for name, kind in declared.items():
        parts = parts_of(name)
        if parts.subscript and parts.base in _LOOKALIKES:
            words |= dict.fromkeys(_spellings(parts, _LOOKALIKES[parts.base], True), (kind, name))
        if not (parts.base in declared and parts.subscript[:1] in declared):
            words |= dict.fromkeys(_spellings(parts, parts.base, True), (kind, name))
    words |= {spelling: ("function", name) for spelling, name in FUNCTIONS.items()}
    words |= {spelling: ("constant", name) for spelling, name in CONSTANTS.items()}
    if "a" in declared:
        # `asin x` could then be a·sin x.
        words |= {f"a{name}": ("word", f"a{name}") for name in INVERSES if name in TRIGONOMETRIC}
    for name, kind in declared.items():
        parts = parts_of(name)
        words |= dict.fromkeys(_spellings(parts, parts.base, parts.subscript.isdigit()), (kind, name))
    spelt = {name: normalise(name)[0] or name for name in names if not name.isdigit()}
    for name, spelling in spelt.items():
        if sum(other.casefold() == name.casefold() for other in names) == 1:
            cases = (spelling.lower(), spelling.upper(), spelling.title(), spelling.capitalize())
            words |= {case: ("name", name) for case in cases if case not in declared}
        words |= dict.fromkeys(_spellings(parts_of(spelling), parts_of(spelling).base, True), ("name", name))
    words |= {normalise(name)[0]: (kind, name) for name, kind in declared.items()}
    words |= {spelling: ("name", name) for name, spelling in spelt.items()}
    lengths: dict[str, list[int]] = {}
    for initial, length in sorted({(word[0], len(word)) for word in words if word}, reverse=True):
        lengths.setdefault(initial, []).append(length)
    if not phrases:
        return Vocabulary(words, lengths, None, variables, names)
    patterns = {phrase: phrase_pattern(phrase) for phrase in phrases}
    any_phrase = re.compile("|".join(patterns.values()))
    return Vocabulary(PhraseBook(words, patterns), lengths, any_phrase, variables, names)


# For answers made of letters, in which `C` and `e` are letters like any other.
NO_WORDS = Vocabulary({}, {}, None, (), ())
