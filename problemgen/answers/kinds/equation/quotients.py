"""A formula as one polynomial over another, in its variables and in the parts that are not rational."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import add, mul

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

# Factorising cannot be interrupted, so it is given only what it surely handles at once.
MAX_ATOMS, MAX_TERMS, MAX_DEGREE, MAX_BITS = 24, 120, 24, 400
RING = fmpq_mpoly_ctx.get(("a", MAX_ATOMS), "lex")
Polynomial = fmpq_mpoly


class TooElaborate(Exception):
    pass


def bounded(polynomial: Polynomial) -> Polynomial:
    if len(polynomial) > MAX_TERMS or polynomial.total_degree() > MAX_DEGREE:
        raise TooElaborate
    if any(coefficient.height_bits() > MAX_BITS for coefficient in polynomial.coeffs()):
        raise TooElaborate
    return polynomial


@dataclass(frozen=True, slots=True)
class Quotient:
    """In lowest terms, so equal ones are equal field by field."""

    top: Polynomial
    bottom: Polynomial

    def __add__(self, other: "Quotient") -> "Quotient":
        return over(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __neg__(self) -> "Quotient":
        return Quotient(-self.top, self.bottom)

    def __sub__(self, other: "Quotient") -> "Quotient":
        return self + -other

    def __mul__(self, other: "Quotient") -> "Quotient":
        return over(self.top * other.top, self.bottom * other.bottom)

    def __truediv__(self, other: "Quotient") -> "Quotient":
        return over(self.top * other.bottom, self.bottom * other.top)

    def __pow__(self, exponent: int) -> "Quotient":
        if abs(exponent) > MAX_DEGREE:
            raise TooElaborate
        raised = reduce(mul, [self] * abs(exponent), ONE)
        return raised if exponent >= 0 else ONE / raised


def over(top: Polynomial, bottom: Polynomial) -> Quotient:
    if bottom.is_zero():
        raise TooElaborate
    common = bounded(top).gcd(bounded(bottom)) * bottom.leading_coefficient()
    return Quotient(top / common, bottom / common)


def whole(polynomial: Polynomial) -> Quotient:
    return Quotient(polynomial, RING.constant(1))


def number(value: fmpq | int) -> Quotient:
    return whole(bounded(RING.constant(value)))


ZERO, ONE = number(0), number(1)


def atoms_in(polynomial: Polynomial) -> list[int]:
    return [index for index, degree in enumerate(polynomial.degrees()) if degree > 0]


def factors(polynomial: Polynomial) -> list[Polynomial]:
    """Each once, and scaled in one way."""
    return [factor for factor, _ in polynomial.factor()[1]]


def slope_and_rest(polynomial: Polynomial, atom: int) -> tuple[Polynomial, Polynomial] | None:
    """The a and b of a·atom + b, if the polynomial is of that form."""
    if polynomial.degrees()[atom] != 1:
        return None
    slope = polynomial.derivative(atom)
    return slope, polynomial - slope * RING.gen(atom)


def substituted(polynomial: Polynomial, value_of: Callable[[int], Quotient]) -> Quotient:
    """The polynomial with a value in place of each atom."""
    terms = (
        reduce(mul, (value_of(atom) ** int(n) for atom, n in enumerate(powers) if n), number(coefficient))
        for powers, coefficient in polynomial.terms()
    )
    return reduce(add, terms, ZERO)
