"""Values as LaTeX: the one printer behind every formula that a question computes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_DOWN, Context
from functools import lru_cache
from typing import Any

import sympy
from sympy.printing.latex import LatexPrinter

from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, Latex, Value, approximate, describe, entries, is_finite

_LONG_DIGITS = 6

is_tidying = ContextVar("is_tidying", default=True)


@contextmanager
def untidied() -> Iterator[None]:
    """Print as release 0.1.0 did, since its practice PDFs know a question by a digest of its wording."""
    token = is_tidying.set(False)
    try:
        yield
    finally:
        is_tidying.reset(token)


def positive_first(total: Expr) -> list[Expr]:
    """A sum's terms as people order them: `1 - p` rather than `-p + 1`, and `1 + e^x`."""
    return list(_ordered_terms(total))


@lru_cache(maxsize=1_024)
def _ordered_terms(total: Expr) -> list[Expr]:
    terms: list[Expr] = total.as_ordered_terms()
    if len(terms) == 2 and terms[1] == 1 and terms[0].has(sympy.exp, sympy.E):
        terms.reverse()
    leader = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
    if len(terms) == 2 or total.is_number:
        terms.remove(leader)
        terms.insert(0, leader)
    return terms


class _Decay(sympy.Function):  # type: ignore[misc]
    """A negative power of e that stays where it is. Sympy would move it below the line of a fraction."""


class _Printer(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: Expr, order: Any = None) -> list[Expr]:
        return positive_first(expr)

    def _print_Rational(self, number: Expr) -> str:
        if number.q == 1:
            return str(number.p)
        if is_tidying.get() and _is_long(number):
            return _in_decimals(number)
        return rf"{'-' if number.p < 0 else ''}\frac{{{abs(number.p)}}}{{{number.q}}}"

    def _print_log(self, log: Expr, exp: str | None = None) -> str:
        argument = log.args[0]
        inner = self._print(argument)
        if argument.is_Integer or argument.is_Symbol:
            printed = rf"\ln {inner}"
        else:
            printed = rf"\ln {inner}" if argument.is_Rational else rf"\ln{bracket(inner)}"
        return f"{bracket(printed)}^{{{exp}}}" if exp else printed

    def _print_Mul(self, product: Expr) -> str:
        if is_tidying.get() and any(map(_is_decay, product.args)):
            factors = (_Decay(*factor.args) if _is_decay(factor) else factor for factor in product.args)
            return str(self._print(sympy.Mul(*factors)))
        # `\ln 2 x` would read as the logarithm of 2x, so logarithms go last, after any fraction.
        logs = [factor for factor in product.args if isinstance(factor, sympy.log)]
        rest = sympy.Mul(*(factor for factor in product.args if factor not in logs))
        if not logs or (rest.as_numer_denom()[1] != 1 and not rest.is_Rational and rest.is_number):
            return str(super()._print_Mul(product))
        if rest.as_numer_denom()[1].has(sympy.log, sympy.Symbol):
            return str(super()._print_Mul(product))
        lead = {1: "", -1: "-"}.get(rest, bracket(self._print(rest)) if rest.is_Add else self._print(rest))
        return lead + " ".join(map(self._print, logs))

    def _print_ExpBase(self, power: Expr, exp: str | None = None) -> str:
        printed = f"e^{{{self._exponent(power.args[0])}}}"
        return f"{bracket(printed)}^{{{exp}}}" if exp else printed

    _print__Decay = _print_ExpBase

    def _exponent(self, exponent: Expr) -> str:
        """A stacked fraction is too small to read in a superscript."""
        top, bottom = sympy.fraction(exponent)
        if bottom.is_Integer and bottom != 1 and not top.is_Add and not top.has(sympy.log):
            return f"{self._print(top)}/{bottom}"
        return str(self._print(exponent))

    def _print_Abs(self, size: Expr, exp: str | None = None) -> str:
        # A bare | would end a table's cell.
        return rf"\left\lvert {self._print(size.args[0])}\right\rvert" + (f"^{{{exp}}}" if exp else "")

    def _print_Phi(self, phi: Expr, exp: str | None = None) -> str:
        return rf"\Phi{bracket(self._print(phi.args[0]))}" + (f"^{{{exp}}}" if exp else "")

    def _print_probit(self, point: Expr, exp: str | None = None) -> str:
        printed = rf"\Phi^{{-1}}{bracket(self._print(point.args[0]))}"
        return f"{bracket(printed)}^{{{exp}}}" if exp else printed

    def _print_Interval(self, interval: Expr) -> str:
        inside = f"{self._print(interval.start)}, {self._print(interval.end)}"
        return bracket(inside, "(" if interval.left_open else "[", ")" if interval.right_open else "]")


def _is_long(number: Expr) -> bool:
    """Whether a fraction is too long to be read as one, as a fitted coefficient or a p-value is."""
    parts = number.atoms(sympy.Rational)
    is_fraction = any(part.q > 2 for part in parts)
    has_long_top = any(abs(part.p) >= 10**8 for part in parts)
    return is_fraction and has_long_top and math.prod(abs(part.p) * part.q for part in parts) >= 10**19


def _in_decimals(number: Expr) -> str:
    """Its first digits, with dots that show it goes on."""
    top, bottom = approximate(number).as_integer_ratio()
    digits = max(_LONG_DIGITS, len(str(abs(top) // bottom)) + 1)
    decimal = Context(digits, ROUND_DOWN).divide(top, bottom)
    if (exponent := decimal.adjusted()) < -_LONG_DIGITS:
        return rf"{decimal.scaleb(-exponent):f}\ldots \times 10^{{{exponent}}}"
    return rf"{decimal:f}{{\ldots}}"


def _is_decay(factor: Expr) -> bool:
    return isinstance(factor, sympy.exp) and bool(factor.args[0].is_number and factor.args[0].is_negative)


def bracket(inside: str, opening: str = "(", closing: str = ")") -> str:
    if r"\frac" in inside or r"\binom" in inside:
        return rf"\left{opening}{inside}\right{closing}"
    return f"{opening}{inside}{closing}"


@lru_cache(maxsize=8_192)
def _formula(expression: Expr, tidied: bool) -> str:
    """`tidied` keeps the two printings apart in the cache."""
    if tidied and is_finite(expression) and _is_long(expression):
        return _in_decimals(expression)
    printed: str = _Printer({"inv_trig_style": "full"}).doprint(expression)
    return "-" + printed[2:] if printed.startswith("- ") else printed


def latex(value: Value, *, nested: bool = False) -> str:
    """A list is bare at the top, as in `1, 2, 3`, and a point when it is inside something."""
    if value is sympy.nan:
        return r"\text{undefined}"
    if isinstance(value, sympy.Basic):
        return _formula(value, is_tidying.get())
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        inside = r",\ ".join(latex(entry, nested=True) for entry in value)
        return bracket(inside) if nested else inside
    if isinstance(value, frozenset):
        return bracket(latex(entries(value)), r"\{", r"\}") if value else r"\emptyset"
    raise MathsError(f"{describe(value)} cannot be printed; choose words with `… if … else …`")


def prose(value: Value) -> str:
    """A value inside a sentence: text as it is, and mathematics between dollars."""
    if isinstance(value, str) and not isinstance(value, Latex):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(f"${latex(e, nested=True)}$" if isinstance(e, tuple) else prose(e) for e in value)
    return f"${latex(value)}$"
