"""`words`: a short term. The key lists its spellings, and a person decides any that it does not list."""

import re
import unicodedata

from problemgen.answers.context import Marking, correct, incorrect, review
from problemgen.answers.records import Key, Result, Shape
from problemgen.maths.numeric.tree import Node, Unreadable
from problemgen.support.translation import gettext

_ARTICLE = re.compile(r"\Aan? ")
# The space of "a symmetric" matters, and so does that between two digits.
_IDLE_SPACE = re.compile(r"(?<!\Aa)(?<!\Aan)(?:(?<!\d) | (?!\d))")
# A hyphen between words says nothing, but a minus sign, or the point of 1.5, does.
_JOINING = re.compile(r"(?<=[^\W\d])[-‐‑–—_](?=[^\W\d])")
_QUOTES = re.compile("[\"'‘’“”`$\u00ad\u200b\ufeff]")
_ACCENT = re.compile(r"(?<=[a-z])[\u0300\u0301\u0308\u0327]")


def spelling(typed: str) -> str:
    """Equal for texts that differ only in case, spacing, hyphens, quotes, "the" or a full stop."""
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", typed).casefold())
    words = _JOINING.sub(" ", _QUOTES.sub("", text)).strip().rstrip(".,;").split()
    return _IDLE_SPACE.sub("", " ".join(words).removeprefix("the "))


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    if like is not None:
        return Node("prose", text=spelling(typed))
    spellings = [spelling(one) for one in typed.split("|")]
    if not all(spellings):
        raise Unreadable("empty-spelling")
    return Node("prose", tuple(Node("prose", text=one) for one in spellings))


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    return any(listed.text in (answer.text, _ARTICLE.sub("", answer.text)) for listed in mistake.args)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    if shows(wanted, answer, wanted, marking):
        return correct("listed-term")
    if any(shows(read(m.value, marking, None), answer, wanted, marking) for m in marking.key.mistakes):
        return incorrect("wrong-term")
    return review("unlisted-term")


def model(key: Key) -> str:
    return key.value.partition("|")[0].strip()


def hint(key: Key, shape: Shape) -> str:
    return gettext("a word or two")
