"""Finds the option that an answer gives in words."""

import re
from functools import cache
from string import ascii_uppercase

from problemgen.answers.wording.word_lists import WORD_LISTS, items

_LETTER_FIRST = re.compile(r"(?:option )?\(?([a-z])[-–.:,) ]+(.+)")
_LETTER_LAST = re.compile(r"(.+) \((?:option )?([a-z])\)")
_LEVEL = re.compile(WORD_LISTS["patterns"]["level"])
_FIRST_CLAUSE = re.compile(r"[.:] | \(")


@cache
def choice_words(name: str) -> tuple[str, ...]:
    """One of the lists, longest first, so that `not reject` is found before `reject`."""
    return tuple(sorted(items(WORD_LISTS["choices"][name]), key=len, reverse=True))


def _plainly(words: str) -> str:
    words = re.sub(r"[$_*{}]", "", words).replace("’", "'").replace("₀", "0")
    return " ".join(words.casefold().split()).rstrip(".!")


def _bare(words: str) -> str:
    return " ".join(word for word in words.split() if word.rstrip(",:") not in choice_words("fillers"))


def _decision(words: str) -> tuple[str, str]:
    """Whether these words reject or retain, and what. `H0 is rejected` has its verb last."""
    words = _bare(_LEVEL.sub("", words))
    for decision in ("retain", "reject"):
        for verb in choice_words(decision):
            if f"{words} ".startswith(f"{verb} "):
                return decision, words.removeprefix(verb).strip()
            if words.endswith(f" {verb}") and words.removesuffix(f" {verb}") in choice_words("null"):
                return decision, ""
    return "", ""


def _decides_alike(words: str, option: str) -> bool:
    (decision, what), (offered, tested) = _decision(words), _decision(option)
    if not decision or decision != offered:
        return False
    subject = tested.partition(" ")[0]
    if what in choice_words("null"):
        return subject not in choice_words("alternative")
    return what in ("", subject, tested, *(f"{null} of {tested}" for null in choice_words("null")))


def _meant(words: str, options: dict[str, str]) -> str | None:
    """The one option that has these words in full, begins with them as a clause, or makes their decision."""
    # Beside an option such as "Nothing follows", to accept and not to reject may be meant to differ.
    are_decisions = all(_decision(option)[0] for option in options.values())
    for matches in (
        lambda option: words == option,
        lambda option: _bare(words) == _bare(option) != "",
        lambda option: _bare(words) == _bare(_FIRST_CLAUSE.split(option)[0]) != "",
        lambda option: words in choice_words("replies") and option.startswith(f"{words}, "),
        lambda option: are_decisions and _decides_alike(words, option),
    ):
        if letters := [letter for letter, option in options.items() if matches(option)]:
            return letters[0] if len(letters) == 1 else None
    return None


def _one_option(words: str, options: dict[str, str]) -> str | None:
    """A letter typed beside the words must agree with them."""
    if letter := _meant(words, options):
        return letter
    if first := _LETTER_FIRST.fullmatch(words):
        letter, rest = first[1], first[2].strip("()")
    elif last := _LETTER_LAST.fullmatch(words):
        rest, letter = last[1], last[2]
    else:
        return None
    return letter.upper() if _meant(rest, options) == letter.upper() else None


def options_in_words(typed: str, wording: tuple[str, ...], several: bool) -> str | None:
    """The letters of the options meant, or None if the words leave any doubt."""
    options = dict(zip(ascii_uppercase, map(_plainly, wording), strict=False))
    words = _plainly(typed)
    if (letter := _one_option(words, options)) or not several:
        return letter
    letters = [_one_option(part, options) for part in re.split(r",? and |[,;] ?", words)]
    return "".join(set(filter(None, letters))) if all(letters) else None
