"""Puts the language's words into English, word for word. Its .po file lists them in one entry."""

import re
import unicodedata
from functools import lru_cache

from problemgen.answers.context import Marking
from problemgen.answers.syntax.normalising import Rewritten, rewrite
from problemgen.answers.syntax.tokens import quoted, tokenise
from problemgen.maths.numeric.tree import Unreadable
from problemgen.support.messages import message
from problemgen.support.translation import pgettext

_LETTER = r"[^\W\d_]"
_LAST_ITEM = re.compile(rf"(?:[\d)\[\]}}%!∞]|(?P<word>{_LETTER}+)),? \Z")
_BEFORE_VALUE = re.compile(r" (?:[\w(\[\]{√∞]|[-−+]\S)")
_LONGEST_NAME = 20
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def _listed() -> str:
    return pgettext(
        "typed words",
        "On each line an English phrase, an equals sign, and its equivalents with commas between.",
    )


def _plain(phrase: str) -> str:
    return " ".join(phrase.lower().replace("’", "'").split())


def _spellings(phrase: str) -> set[str]:
    """With its accents, and as it is typed on a keyboard that lacks them."""
    apart = unicodedata.normalize("NFD", phrase)
    return {phrase, apart, phrase.translate(_UMLAUTS), re.sub("[\u0300-\u036f]", "", apart)}


@lru_cache(maxsize=16)
def _english_for(listed: str) -> dict[str, str]:
    english: dict[str, str] = {}
    for line in listed.splitlines():
        meaning, _, phrases = line.partition("=")
        for phrase in filter(None, map(_plain, phrases.split(","))):
            english |= dict.fromkeys(_spellings(phrase), meaning.strip())
    return english


@lru_cache(maxsize=16)
def _pattern(listed: str) -> re.Pattern[str]:
    longest_first = sorted(_english_for(listed), key=len, reverse=True)
    choices = "|".join(
        re.escape(phrase).replace(r"\ ", " +").replace("'", "['’]") for phrase in longest_first
    )
    # A word that is joined to another, as in `dix-sept`, need not have its own meaning.
    return re.compile(
        rf"(?<![\\_])(?<!{_LETTER})(?<!{_LETTER}-)(?:{choices})(?![\w\u0300-\u036f]|-{_LETTER})",
        re.IGNORECASE,
    )


def _own_wording(typed: str, marking: Marking) -> list[range]:
    """Where the text has the question's own labels, names or unit, which are known as they stand."""
    key = marking.key
    own = (key.heading, key.unit, *key.names, *key.unknowns, *(one for label in key.labels for one in label))
    matches = (re.finditer(rf"(?i)(?<!{_LETTER}){re.escape(words)}(?!\w)", typed) for words in own if words)
    return [range(*match.span()) for found in matches for match in found]


def _may_be_letters(word: str, marking: Marking) -> bool:
    """As the Spanish `y` may, and the French `et` beside a variable t."""
    try:
        return len(word) == 1 or all(token.kind != "word" for token in tokenise(word, marking.known))
    except Unreadable:
        return False


def _is_between_values(word: re.Match[str], marking: Marking) -> bool:
    before = _LAST_ITEM.search(word.string, max(0, word.start() - _LONGEST_NAME), word.start())
    if not before or (before["word"] and not _may_be_letters(before["word"], marking)):
        return False
    return bool(_BEFORE_VALUE.match(word.string, word.end()))


def in_english(typed: Rewritten, marking: Marking) -> Rewritten:
    listed, text = _listed(), typed[0]
    english = _english_for(listed)
    if not english or not _pattern(listed).search(text):
        return typed
    own = _own_wording(text, marking)

    def translated(match: re.Match[str]) -> str:
        word, (start, end) = match[0], match.span()
        if word in marking.known.words or any(start in span and end - 1 in span for span in own):
            return word
        if _may_be_letters(word, marking) and not (word.islower() and _is_between_values(match, marking)):
            return word
        return english.get(_plain(word), word)

    return rewrite(((_pattern(listed), translated),), *typed)


def in_typed_words(problem: Unreadable, typed: str) -> Unreadable:
    """A complaint about a word quotes what the student typed, and not its English."""
    if problem.why.code != "unknown-word":
        return problem
    phrase = _pattern(_listed()).match(typed, problem.position)
    if not phrase or not phrase[0] or quoted(phrase[0]) == problem.why.details[0]:
        return problem
    return Unreadable("unknown-word", quoted(phrase[0]), message("use-no-words"), at=problem.position)
