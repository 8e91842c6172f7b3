"""Turns formulas into quotients of atoms, and knows the signs of those.

An atom is a variable or a function's value. Atoms are treated as unrelated, so an identity between them may
be missed, but none is ever invented.
"""

from dataclasses import dataclass
from functools import reduce
from math import prod
from operator import add, mul
from typing import Literal

from flint import fmpq

from problemgen.answers.kinds.equation.quotients import (
    MAX_ATOMS,
    ONE,
    RING,
    Polynomial,
    Quotient,
    TooElaborate,
    atoms_in,
    number,
    over,
    slope_and_rest,
    whole,
)
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.tree import Node

# `e^(2x)` is the square of `e^x`, but `e^(0.37x)` is an atom of its own.
_MOST_FOLDED = 6
_EVERYWHERE = {"sin", "cos", "sinh", "cosh", "tanh", "arctan", "arcsinh", "erf", "Phi", "abs", "min", "max"}
_POSITIVE = {"exp", "pi", "cosh", "Phi"}


@dataclass(frozen=True, slots=True)
class Atom:
    # A function or constant, or "variable".
    function: str
    arguments: tuple[Quotient, ...] = ()
    # A root's degree, or a variable's place among the ranges.
    index: int = 0


@dataclass(frozen=True, slots=True)
class Condition:
    """What must hold for a formula to be real. `exists` is said of an atom whose domain is not known."""

    of: Quotient
    must_be: Literal["not zero", "positive", "not negative", "exists"]


class Atoms:
    def __init__(self, compare: Comparer) -> None:
        self.compare = compare
        self.found: list[Atom] = []

    def atom(self, function: str, *arguments: Quotient, index: int = 0) -> Quotient:
        atom = Atom(function, arguments, index)
        if atom not in self.found:
            if len(self.found) == MAX_ATOMS:
                raise TooElaborate
            self.found.append(atom)
        return whole(RING.gen(self.found.index(atom)))

    def read(self, node: Node, needs: list[Condition]) -> Quotient:
        """The formula's value. What it takes for that to be real is added to `needs`."""
        if not node.varies:
            value = self.compare.value(node)
            if value is None:
                raise TooElaborate
            if isinstance(value, fmpq):
                return number(value)
            # It is known to be real.
            needs = []
        if node.op == "variable":
            return self.atom("variable", index=[one.name for one in self.compare.variables].index(node.text))
        if node.op == "constant":
            return self.exp(ONE) if node.text == "e" else self.atom(node.text)
        if node.op == "power":
            return self._power(node.args[0], node.args[1], needs)
        parts = [self.read(argument, needs) for argument in node.args]
        match node.op:
            case "sum":
                return reduce(add, parts)
            case "negative":
                return -parts[0]
            case "product":
                return reduce(mul, parts)
            case "quotient":
                return self._divide(*parts, needs=needs if node.args[1].varies else [])
            case "call":
                return self._call(node.text, parts, needs)
        raise TooElaborate

    def _divide(self, top: Quotient, bottom: Quotient, *, needs: list[Condition]) -> Quotient:
        needs.append(Condition(bottom, "not zero"))
        return top / bottom

    def _power(self, base: Node, exponent: Node, needs: list[Condition]) -> Quotient:
        if base.is_constant("e"):
            return self.exp(self.read(exponent, needs))
        inside, size = self.read(base, needs), self.compare.value(exponent)
        if not isinstance(size, fmpq) or (size.q > 1 and abs(size.p) > _MOST_FOLDED):
            if self.sign(inside) == 1:
                return self.exp(self.read(exponent, needs) * self.atom("ln", inside))
            return self._call("power", [inside, self.read(exponent, needs)], needs)
        if size <= 0:
            needs.append(Condition(inside, "not zero"))
        return self._root(inside, int(size.q), needs) ** int(size.p)

    def _root(self, inside: Quotient, degree: int, needs: list[Condition]) -> Quotient:
        if degree % 2 == 0:
            needs.append(Condition(inside, "not negative"))
        return inside if degree == 1 else self.atom("root", inside, index=degree)

    def _ln(self, inside: Quotient, needs: list[Condition]) -> Quotient:
        needs.append(Condition(inside, "positive"))
        return self.atom("ln", inside)

    def _call(self, name: str, arguments: list[Quotient], needs: list[Condition]) -> Quotient:
        x = arguments[0]
        match name:
            case "exp":
                return self.exp(x)
            case "expit":
                return ONE / (ONE + self.exp(-x))
            case "ln":
                return self._ln(x, needs)
            case "logit":
                return self._ln(self._divide(x, ONE - x, needs=needs), needs)
            case "log":
                return self._divide(self._ln(x, needs), self._ln(arguments[1], needs), needs=needs)
            case "sqrt":
                return self._root(x, 2, needs)
            case "root" if (degree := arguments[1]) in map(number, range(2, 10)):
                return self._root(x, int(degree.top.leading_coefficient().p), needs)
            case "tan":
                return self._divide(self.atom("sin", x), self.atom("cos", x), needs=needs)
        value = self.atom(name, *arguments)
        if name not in _EVERYWHERE:
            needs.append(Condition(value, "exists"))
        return value

    def exp(self, exponent: Quotient) -> Quotient:
        """A factor for each term, so that `e^(a - b)` and `e^a / e^b` come out alike."""
        value = ONE
        for powers, size in exponent.top.terms():
            term = over(RING.term(exp_vec=powers), exponent.bottom)
            atom = self._only_atom(term)
            if atom and atom.function == "ln" and size.q == 1:
                value *= atom.arguments[0] ** int(size.p)
            else:
                times = int(size.p) if abs(size.p) <= _MOST_FOLDED else 1 if size > 0 else -1
                value *= self.atom("exp", term * number(size / times)) ** times
        return value

    def _only_atom(self, value: Quotient) -> Atom | None:
        return next((atom for place, atom in enumerate(self.found) if value == whole(RING.gen(place))), None)

    def within(self, value: Quotient) -> set[int]:
        """The places of the atoms in it, at any depth."""
        places = {*atoms_in(value.top), *atoms_in(value.bottom)}
        return places.union(*(self.within(inner) for at in places for inner in self.found[at].arguments))

    def sign(self, value: Quotient) -> int | None:
        """1 or -1 if it has that sign throughout the variables' ranges."""
        sign = 1
        for polynomial in (value.top, value.bottom):
            if polynomial.is_zero():
                return None
            scale, parts = polynomial.factor()
            signs = [self._factor_sign(factor) ** times for factor, times in parts]
            sign *= prod(signs) * (1 if scale > 0 else -1)
        return sign or None

    def is_never_negative(self, value: Quotient) -> bool:
        both = value.top * value.bottom
        return bool(self.sign(value) == 1 or all(sign == 1 for sign, _ in self._term_signs(both)))

    def _factor_sign(self, factor: Polynomial) -> int:
        """0 if it is not known."""
        first, *others = atoms_in(factor)
        if not others and (line := slope_and_rest(factor, first)):
            slope, rest = (part.leading_coefficient() for part in line)
            side = self._side(self.found[first], -rest / slope)
            return side if slope > 0 else -side
        terms = self._term_signs(factor)
        signs = {sign for sign, _ in terms}
        return signs.pop() if len(signs) == 1 and any(is_strict for _, is_strict in terms) else 0

    def _term_signs(self, polynomial: Polynomial) -> list[tuple[int, bool]]:
        """Each term's sign where it is not zero, and whether it never is."""
        found = []
        for powers, coefficient in polynomial.terms():
            sides = [(self._side(self.found[atom], fmpq(0)), n) for atom, n in enumerate(powers) if n]
            sign = prod(side for side, n in sides if n % 2) * (1 if coefficient > 0 else -1)
            found.append((sign, all(side for side, _ in sides)))
        return found

    def _side(self, atom: Atom, mark: fmpq) -> int:
        """1 if the atom is always above the mark, -1 if always below, and otherwise 0."""
        if atom.function == "variable":
            _, low, high, _ = self.compare.variables[atom.index]
            if low is not None and low >= mark:
                return 1
            return -1 if high is not None and high <= mark else 0
        if mark > 0:
            return 0
        if atom.function == "root":
            return int(self.sign(atom.arguments[0]) == 1)
        if atom.function == "ln":
            above_one = self.sign(atom.arguments[0] - ONE) or 0
            return above_one if mark == 0 else int(above_one == 1)
        return int(atom.function in _POSITIVE)
