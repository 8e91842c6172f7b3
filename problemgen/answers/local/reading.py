"""Reads an answer in the current language. The key's shape may choose a reading, but never its value."""

from collections.abc import Hashable, Iterator

from problemgen.answers.context import Marking
from problemgen.answers.local.numerals import spellings_in_points, with_points
from problemgen.answers.local.typed_words import in_english, in_typed_words
from problemgen.answers.parsed_keys import ParsedKey
from problemgen.answers.syntax.normalising import Rewritten, position_as_typed
from problemgen.maths.numeric.tree import MAX_LENGTH, Node, Unreadable, bare
from problemgen.support.translation import ENGLISH, current_language


def _shape(node: Node, counted: bool) -> Hashable:
    """What its entries are like and, if `counted`, how many there are. A set's size is a secret."""
    node = bare(node)
    if node.op not in ("list", "set", "matrix", "point"):
        return None
    entries = tuple(_shape(entry, counted=True) for entry in node.args)
    return entries if counted and node.op != "set" else frozenset(entries)


def _likeness(answer: Node, wanted: Node) -> int:
    return sum(_shape(answer, counted) == _shape(wanted, counted) for counted in (False, True))


def _spellings(typed: str, parsed: ParsedKey, marking: Marking) -> Iterator[Rewritten]:
    """The likeliest comes first."""
    key, as_typed = marking.key, (typed, list(range(len(typed))))
    if key.traits.by_hand or key.traits.written_as == "term":
        yield as_typed
        return
    if key.wording:
        # The options may be in this language themselves.
        yield as_typed
        yield with_points(typed), as_typed[1]
    translated = in_english(as_typed, marking)
    if current_language().has_decimal_comma:
        yield from spellings_in_points(translated, key, has_rows=parsed.wanted.op == "matrix")
    else:
        yield translated


def read_with_english(typed: str, parsed: ParsedKey, marking: Marking) -> tuple[Node, str]:
    """The answer, and the English text that it was read as."""
    if current_language() is ENGLISH or len(typed) > MAX_LENGTH:
        return parsed.scheme.read(typed, marking, parsed.wanted), typed
    readings, problems, tried = [], [], set()
    for text, places in _spellings(typed, parsed, marking):
        if text in tried:
            continue
        tried.add(text)
        try:
            answer = parsed.scheme.read(text, marking, parsed.wanted)
        except Unreadable as problem:
            problem.position = position_as_typed(problem.position, places)
            problems.append(problem)
            continue
        if _shape(answer, counted=True) == _shape(parsed.wanted, counted=True):
            return answer, text
        readings.append((answer, text))
    if not readings:
        raise in_typed_words(problems[0], typed)
    return max(readings, key=lambda reading: _likeness(reading[0], parsed.wanted))


def read_answer(typed: str, parsed: ParsedKey, marking: Marking) -> Node:
    return read_with_english(typed, parsed, marking)[0]
