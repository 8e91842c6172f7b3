"""Finds the names of a list's entries, however they are attached to their values."""

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import Token, Tokens, find, outermost, written
from problemgen.answers.wording.clauses import BETWEEN_CLAUSES, ENDS_VALUE, SIGNS, labelled, starts_value
from problemgen.answers.wording.entry_names import Names, is_entry_name
from problemgen.answers.wording.glossary import glossary, phrase_at, spellings
from problemgen.answers.wording.quantities import asked_for

_LONGEST_NAME = 8


def _as_one_word(name: Tokens) -> list[Token]:
    """So that the `No` of a row called `No belt` is not taken for a denial."""
    return [name[0]._replace(kind="word", text=written(name))]


def _entry_name_at(tokens: Tokens, spelt: list[str], start: int, names: Names) -> tuple[int, int]:
    """Where the longest name of an entry that begins here ends, and where its value begins."""
    found = start, start
    for end in range(start + 1, min(start + _LONGEST_NAME + 1, len(tokens))):
        if tokens[end - 1].kind in SIGNS | BETWEEN_CLAUSES:
            break
        value = end + 1 if tokens[end].kind in SIGNS else phrase_at(spelt, end, glossary().links)[1]
        if (value > end or starts_value(tokens, end)) and is_entry_name(tokens[start:end], names):
            found = end, value
    return found


def _after_heading(tokens: Tokens, spelt: list[str], start: int, key: Key) -> int:
    """Passes over the `risk for` of `risk for smokers = 0.2`, where risks were asked for."""
    name, end = phrase_at(spelt, start, glossary().names)
    is_asked = name and not asked_for(key).isdisjoint(glossary().meanings[name])
    return end + 1 if is_asked and end < len(tokens) and spelt[end] in glossary().qualifiers else start


def with_entries_named(tokens: Tokens, key: Key, names: Names) -> list[Token]:
    """`No belt: 3, belt 4` becomes `Nobelt = 3, belt = 4`."""
    spelt = spellings(tokens)
    outside = {index for index, _ in outermost(tokens)}
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        may_begin = index in outside and (not found or found[-1].kind in BETWEEN_CLAUSES | ENDS_VALUE)
        start = _after_heading(tokens, spelt, index, key) if may_begin else index
        end, value = _entry_name_at(tokens, spelt, start, names) if may_begin else (start, start)
        found += labelled(_as_one_word(tokens[start:end]), ()) if end > start else [tokens[index]]
        index = value if end > start else index + 1
    return found


def with_name_first(clause: Tokens, names: Names) -> Tokens:
    """`3 (No belt)` and `3 for no belt` become `Nobelt = 3`."""
    spelt = spellings(clause)
    for index in range(1, len(clause)):
        if clause[index].spaced and clause[index - 1].kind in ENDS_VALUE and not find(clause, SIGNS):
            name = clause[index + (spelt[index] in glossary().qualifiers) :]
            if name and name[0].kind == "(" and name[-1].kind == ")":
                name = name[1:-1]
            if name and name[0].kind == "word" and is_entry_name(name, names):
                return labelled(_as_one_word(name), clause[:index])
    return clause
