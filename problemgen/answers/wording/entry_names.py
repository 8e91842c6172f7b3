"""The names that a question gives to a list's entries, and which of them a typed label means."""

import re
from contextlib import suppress

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import Tokens, tokenise, written
from problemgen.answers.syntax.vocabulary import Vocabulary
from problemgen.answers.wording.glossary import LATIN, glossary
from problemgen.answers.wording.quantities import meanings_of
from problemgen.maths.numeric.tree import Unreadable

_SHORTEST_ABBREVIATION = 3
_DECORATION = re.compile(r"hat|[^\w'/^+.<>≤≥-]|_|(?<=[a-z]{2})-(?=[a-z]{2})")

Names = list[list[str]]


def _spelt(label: str) -> str:
    """A label in a spelling that is the same for `β̂₀`, `beta_0` and `b0`."""
    return _DECORATION.sub("", label.translate(LATIN)).replace("beta", "b").replace("alpha", "a")


def entry_names(key: Key, known: Vocabulary) -> Names:
    """The spellings of each entry's name."""
    names: Names = []
    for spellings in key.labels or [(name,) for name in key.unknowns if len(key.unknowns) > 1]:
        names.append([])
        for spelling in spellings:
            with suppress(Unreadable):
                names[-1].append(_spelt(written(tokenise(spelling, known))))
    return names


def _are_synonyms(label: str, spelling: str) -> bool:
    """A lone letter is too slight a reason to move an entry."""
    meanings = meanings_of((label,))
    return (
        len(label) > 1 and spelling.lower() in glossary().names and bool(meanings & meanings_of((spelling,)))
    )


def names_another(label: str, spellings: list[str]) -> bool:
    """Whether the label and the entry are both known quantities, and not the same."""
    typed, asked = meanings_of((label,)), meanings_of(tuple(spellings))
    return bool(typed and asked and typed.isdisjoint(asked))


def place_of(label: str, names: Names) -> int | None:
    """The one entry that a label names: exactly, in another case, cut short, or by a synonym."""
    name = _spelt(label)
    lower = name.lower()
    may_be_short = len(name) >= _SHORTEST_ABBREVIATION and name.isalpha()
    for matches in (
        lambda spelling: spelling == name,
        lambda spelling: spelling.lower() == lower,
        lambda spelling: may_be_short and spelling.lower().startswith(lower),
        lambda spelling: _are_synonyms(label, spelling),
    ):
        if places := [index for index, spellings in enumerate(names) if any(map(matches, spellings))]:
            return places[0] if len(places) == 1 else None
    return None


def is_entry_name(tokens: Tokens, names: Names) -> bool:
    has_word = any(token.kind == "word" for token in tokens)
    return has_word and place_of(written(tokens), names) is not None
