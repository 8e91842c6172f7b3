"""Whether a formula is written in factors, or with its brackets multiplied out."""

from collections.abc import Iterator

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from problemgen.answers.context import Marking
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric.balls import TooMuchWork
from problemgen.maths.numeric.tree import ONE, Node, quotient, unsigned

# Flint cannot be interrupted, so it is given only what it factorises at once.
_MAX_DEGREE, _MAX_TERMS = 120, 400


def _rational(formula: Node, marking: Marking) -> fmpq | None:
    value = marking.compare.value(formula)
    return value if isinstance(value, fmpq) else None


def _whole_exponent(formula: Node, marking: Marking) -> int | None:
    exponent = _rational(formula.args[1], marking) if formula.op == "power" else None
    return int(exponent.p) if exponent is not None and exponent.q == 1 else None


def _has_bracket(formula: Node, marking: Marking, *, inner: bool, multiplied: bool = False) -> bool:
    """Whether a sum is multiplied or raised to a whole power. `inner` looks in divisors and arguments too."""
    parts: list[tuple[Node, bool]]
    if formula.op == "sum":
        if multiplied:
            return True
        parts = [(term, False) for term in formula.args]
    elif formula.op in ("product", "negative"):
        parts = [(factor, True) for factor in formula.args]
    elif (_whole_exponent(formula, marking) or 0) > 0:
        parts = [(formula.args[0], True)]
    else:
        parts = [(formula.args[0], multiplied)] if formula.op == "quotient" else []
        if inner:
            is_power = (_whole_exponent(formula, marking) or 0) < -1
            parts += [(argument, is_power) for argument in formula.args[len(parts) :]]
    return any(_has_bracket(part, marking, inner=inner, multiplied=scaled) for part, scaled in parts)


def _divides(formula: Node, marking: Marking) -> bool:
    """Whether it divides by something that varies."""
    return any(
        (node.op == "quotient" and node.args[1].varies)
        or (node.varies and (_whole_exponent(node, marking) or 0) < 0)
        for node in formula.walk()
    )


def _is_rational_function(formula: Node, marking: Marking) -> bool:
    plain = ("number", "variable", "sum", "negative", "product", "quotient")
    return all(node.op in plain or _whole_exponent(node, marking) is not None for node in formula.walk())


def is_expanded(answer: Node, wanted: Node, marking: Marking) -> bool:
    is_polynomial = _is_rational_function(wanted, marking) and not _divides(wanted, marking)
    if is_polynomial and _divides(answer, marking):
        return False
    # A key such as 1/(x+1)^2 + x shows that divisors and arguments may keep their brackets.
    only_inner = _has_bracket(wanted, marking, inner=True) and not _has_bracket(wanted, marking, inner=False)
    return not _has_bracket(answer, marking, inner=not only_inner)


def _factors(formula: Node, marking: Marking) -> Iterator[Node]:
    """What is multiplied or divided, without signs and whole powers."""
    if formula.op in ("product", "negative", "quotient"):
        for argument in formula.args:
            yield from _factors(argument, marking)
    elif _whole_exponent(formula, marking) is not None:
        yield from _factors(formula.args[0], marking)
    else:
        yield formula


class _Polynomials:
    """Sums as polynomials. Whatever is no polynomial, such as √2, e^x or 1/x, counts as a further letter."""

    def __init__(self, sums: list[Node], marking: Marking) -> None:
        self.marking = marking
        leaves = sum(not node.args for formula in sums for node in formula.walk())
        self.ring = fmpq_mpoly_ctx.get(("x", min(leaves, 40) + 1))
        self.letters: dict[str, int] = {}

    def _letter(self, formula: Node) -> fmpq_mpoly:
        index = self.letters.setdefault(structure(formula), len(self.letters))
        if index >= self.ring.nvars():
            raise TooMuchWork
        return self.ring.gen(index)

    def _product(self, factors: list[fmpq_mpoly]) -> fmpq_mpoly:
        result = self.ring.constant(1)
        for factor in factors:
            self.marking.compare.work.spend(1 + len(result) * len(factor) // 16)
            result *= factor
            if len(result) > _MAX_TERMS or result.total_degree() > _MAX_DEGREE:
                raise TooMuchWork
        return result

    def of(self, formula: Node) -> fmpq_mpoly:
        if (value := _rational(formula, self.marking)) is not None:
            return self.ring.constant(value)
        match formula.op:
            case "sum":
                return sum(map(self.of, formula.args), self.ring.constant(0))
            case "negative":
                return -self.of(formula.args[0])
            case "product":
                return self._product([self.of(factor) for factor in formula.args])
            case "quotient":
                top, bottom = formula.args
                if divisor := _rational(bottom, self.marking):
                    return self.of(top) / divisor
                return self._product([self.of(top), self._letter(quotient(ONE, bottom))])
        exponent = _whole_exponent(formula, self.marking) or 0
        if 0 < exponent <= _MAX_DEGREE:
            return self._product([self.of(formula.args[0])] * exponent)
        return self._letter(formula)


def _splits(polynomial: fmpq_mpoly) -> bool:
    return sum(power for _, power in polynomial.factor()[1]) > 1


def _has_common_number(polynomial: fmpq_mpoly) -> bool:
    content = abs(polynomial.factor()[0])
    return bool(content.q == 1 and content > 1)


def _is_in_primes(answer: Node, marking: Marking) -> bool:
    return all(
        factor.is_integer and len(factor.text) < 40 and (factor.text == "1" or fmpz(factor.text).is_prime())
        for factor in _factors(answer, marking)
    )


def _count(factors: list[Node]) -> int:
    """Factors that are not sums count as one, because e^x·e^y is e^(x+y)."""
    return sum(factor.op == "sum" for factor in factors) + any(factor.op != "sum" for factor in factors)


def is_factored(answer: Node, wanted: Node, marking: Marking) -> bool:
    if _rational(wanted, marking) is not None:
        is_factorisation = unsigned(wanted)[1].op in ("product", "power") and _is_in_primes(wanted, marking)
        return _is_in_primes(answer, marking) if is_factorisation else unsigned(answer)[1].op != "sum"
    given, right = (
        [factor for factor in _factors(side, marking) if _rational(factor, marking) is None]
        for side in (answer, wanted)
    )
    given_sums, right_sums = ([factor for factor in side if factor.op == "sum"] for side in (given, right))
    # Anything can be taken out of a sum by leaving fractions in it, as in t(t + 1 - 12/t).
    leaves_fractions = any(_divides(factor, marking) for factor in given_sums)
    if leaves_fractions and not any(_divides(factor, marking) for factor in right_sums):
        return False
    polynomials = _Polynomials(given_sums + right_sums, marking)
    # A key that is in factors shows how far to go.
    is_one_sum = unsigned(wanted)[1].op == "sum"
    accepted = [] if is_one_sum else [polynomials.of(factor) for factor in right_sums]
    for polynomial in map(polynomials.of, given_sums):
        if polynomial in accepted or -polynomial in accepted:
            continue
        if _splits(polynomial) or (len(given) == 1 and _has_common_number(polynomial)):
            return False
    # Over the rationals x² - 2 does not split, so only the key can ask for (x - √2)(x + √2).
    return _is_rational_function(wanted, marking) or _count(given) >= _count(right)
