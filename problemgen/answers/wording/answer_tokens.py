"""Brings a value in a sentence to `label = value`, which every kind can read.

Words are dropped only if the glossary lists them. Any other stays, and makes the answer unreadable.
"""

from problemgen.answers.records import Key
from problemgen.answers.syntax.tokens import Token, Tokens, cut, find, is_word, outermost, tokenise
from problemgen.answers.syntax.vocabulary import Vocabulary
from problemgen.answers.wording.after_values import CURRENCIES, without_tails
from problemgen.answers.wording.before_values import with_sign
from problemgen.answers.wording.clauses import BETWEEN_CLAUSES, SIGNS
from problemgen.answers.wording.entry_names import Names, entry_names, is_entry_name
from problemgen.answers.wording.glossary import glossary, phrase_at, spellings
from problemgen.answers.wording.named_entries import with_entries_named, with_name_first
from problemgen.answers.wording.number_words import in_digits
from problemgen.answers.wording.pasted import without_console
from problemgen.answers.wording.quantities import asked_for, is_other_heading, read_label
from problemgen.maths.numeric.tree import MAX_LENGTH, Unreadable

# No sentence about a value is longer, and searching a long one for phrases would be slow.
MAX_TOKENS = 150
_RELATIONS = SIGNS | {*"<≤>≥∈"}
# These tokens may be words, or units such as `min` and `°`.
_WORDLIKE = frozenset({"word", "or", "°", "⇒", *CURRENCIES})


def _own_field(clauses: list[Tokens], key: Key) -> Tokens | None:
    """The one that the box asks for among `X-squared = 5.1, df = 2, p-value = 0.078`."""
    if len(clauses) < 2 or not asked_for(key):
        return None
    own = []
    for clause in clauses:
        signs = find(clause, ("=", "<"))
        label = read_label(clause[: signs[0]]) if signs and signs[0] else None
        if not (label and label.meanings) or any(token.kind == "word" for token in clause[signs[0] :]):
            return None
        if label.meanings & asked_for(key):
            own.append(clause)
    return own[0] if len(own) == 1 else None


def _refuse_other_headings(clauses: list[Tokens], key: Key, names: Names) -> None:
    # The symbols before several entries may be those entries' own.
    symbols_count = len(clauses) == 1
    for clause in clauses:
        signs = [i for i, token in outermost(clause) if token.kind in _RELATIONS or is_word(token, "in")]
        for label in cut(clause, signs)[:-1]:
            is_heading = any(token.kind in ("word", "or") for token in label) and not is_entry_name(
                label, names
            )
            if is_heading and is_other_heading(label, key, symbols_count):
                raise Unreadable("label-of-another", at=label[0].position)


def _clause_by_clause(tokens: Tokens, key: Key, names: Names) -> Tokens:
    breaks = find(tokens, BETWEEN_CLAUSES)
    clauses = [with_sign(clause, key) for clause in cut(tokens, breaks)]
    if names:
        clauses = [with_name_first(clause, names) for clause in clauses]
    if key.heading:
        _refuse_other_headings(clauses, key, names)
    elif own := _own_field(clauses, key):
        return own
    if breaks and "".join(spellings(clauses[0])) in glossary().fillers - {"a", "i"} and all(clauses):
        # The comma of `Therefore, 5`.
        clauses, breaks = clauses[1:], breaks[1:]
    joined = list(clauses[0])
    for index, clause in zip(breaks, clauses[1:], strict=True):
        # An interval's two ends may be on two lines.
        is_end = tokens[index].kind == "\n" and phrase_at(spellings(clause), 0, glossary().ends)[0]
        joined += [tokens[index]._replace(kind=",", text=",") if is_end else tokens[index], *clause]
    return joined


def answer_tokens(typed: str, key: Key, known: Vocabulary) -> list[Token]:
    """The tokens of an answer, without the words that change nothing."""
    if not (key.traits.valued or key.condition) or key.names or len(typed) > MAX_LENGTH:
        return tokenise(typed, known)
    tokens = tokenise(without_console(typed, known), known)
    has_words = not _WORDLIKE.isdisjoint([token.kind for token in tokens]) or tokens[-1].kind == "function"
    if not has_words or len(tokens) > MAX_TOKENS:
        return tokens
    names = entry_names(key, known) if len(key.labels or key.unknowns) > 1 else []
    if names:
        tokens = with_entries_named(tokens, key, names)
    tokens = in_digits(tokens, spellings(tokens))
    return list(without_tails(_clause_by_clause(tokens, key, names), key))
