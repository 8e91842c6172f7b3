"""What an answer is worth, in a form that is equal for all its spellings and can be looked up."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from string import ascii_uppercase

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.local.reading import read_answer
from problemgen.answers.notation import start_marking
from problemgen.answers.numeric.samples import sampled
from problemgen.answers.parsed_keys import parse_key
from problemgen.answers.records import Key
from problemgen.answers.scoring.accuracy import rounding_place
from problemgen.answers.scoring.structure import structure
from problemgen.answers.scoring.tolerance import margin
from problemgen.maths.numeric.balls import NotReal, OutOfRange, Real, midpoint
from problemgen.maths.numeric.tree import CONTAINERS, Node, Unreadable, bare, is_formula
from problemgen.support.translation import cached_by_language


@dataclass(frozen=True, slots=True)
class Value:
    # Equal for equal answers. Options go by their ids, so that shuffled variants can be compared.
    identity: Hashable
    # The numbers in it, in order, if it holds nothing else; a formula gives its values at fixed points.
    numbers: tuple[float, ...] = ()
    # How far rounding, or the tolerance, may have moved each number.
    slack: float = 0


def value_of(key: Key, text: str, option_ids: tuple[str, ...] = ()) -> Value | None:
    """None for prose, and for what cannot be read or has no value."""
    if key.traits.by_hand:
        return None
    # Variants often differ only in their listed mistakes, which have no say in what a text is worth.
    return _value(replace(key, mistakes=()), text, option_ids)


@cached_by_language(maxsize=32_768)
def _value(key: Key, text: str, option_ids: tuple[str, ...]) -> Value | None:
    parsed, marking = parse_key(key), start_marking(key)
    ids = dict(zip(ascii_uppercase, option_ids, strict=False))
    try:
        node = read_answer(text, parsed, marking)
        if node.op == "letters":
            chosen = tuple(ids.get(letter, letter) for letter in node.text)
            return Value(chosen if key.traits.letters == "ordered" else frozenset(chosen))
        if samples := getattr(parsed.scheme, "samples", None):
            return Value(_alike(samples(node, marking)) or structure(node))
        if not (key.traits.valued or key.condition):
            return Value(structure(node))
        reader = _Reader(marking, ids)
        identity = reader.identity(node)
    except (Unreadable, NotReal, OutOfRange, OverflowError):
        return None
    has_numbers = reader.only_numbers and key.traits.valued
    return Value(identity, tuple(reader.numbers) if has_numbers else (), reader.slack)


def _alike(samples: list[fmpq | None]) -> tuple[float | None, ...]:
    """Rounded, since irrational values that cancel leave a trace. It is empty if there are too few."""
    values = tuple(None if value is None else round(_float(value), 9) for value in samples)
    return values if sum(value is not None for value in values) > 2 else ()


def _float(value: fmpq) -> float:
    return int(value.p) / int(value.q)


class _Reader:
    def __init__(self, marking: Marking, option_ids: dict[str, str]) -> None:
        self.marking = marking
        self.option_ids = option_ids
        self.numbers: list[float] = []
        self.only_numbers = True
        self.slack = 0.0

    def identity(self, node: Node) -> Hashable:
        node = bare(node)
        if node.op in CONTAINERS:
            start = len(self.numbers)
            entries = tuple(map(self.identity, node.args))
            if node.op == "set":
                self.numbers[start:] = sorted(self.numbers[start:])
                return frozenset(entries)
            return node.text if self.marking.key.ends_count else "", entries
        if not is_formula(node):
            self.only_numbers = False
            names = tuple(self.option_ids.get(name.text, name.text) for name in node.args)
            return names if node.op == "term" else structure(node)
        if node.varies:
            return tuple(self._at_points(node))
        if (value := self.marking.compare.value(node)) is None:
            raise NotReal
        self.slack = max(self.slack, _float(margin(node, self.marking)))
        if (place := rounding_place(node, self.marking)) is None:
            return self._noted(value)
        self.slack = max(self.slack, 10.0**place / 2)
        self.numbers.append(float(self.marking.compare.rounded(node, place)))
        return self.numbers[-1]

    def _at_points(self, formula: Node) -> list[Hashable]:
        values = sampled(formula, self.marking.compare)
        found: list[Hashable] = [None if value is None else self._noted(value) for value in values]
        return found if any(value is not None for value in found) else [structure(formula)]

    def _noted(self, value: Real) -> float:
        self.numbers.append(_float(midpoint(value)))
        return self.numbers[-1]
