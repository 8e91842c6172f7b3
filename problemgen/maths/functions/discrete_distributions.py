"""Probabilities (`d`), distribution functions (`p`) and quantiles (`q`) of counts, as in R.

`lower_tail=false` means P(X > q), and `log=true` a probability's logarithm. Probabilities are exact up to
counts of 200, and have 20 digits beyond.
"""

import math
from collections.abc import Callable

import sympy

from problemgen.maths.arithmetic import power
from problemgen.maths.functions.numbers import binomial, exp, factorial, floor
from problemgen.maths.library import Flag, Scalar, function
from problemgen.maths.numeric.precision import as_decimal
from problemgen.maths.statistics.count_laws import (
    CountLaw,
    binomial_law,
    geometric_law,
    hypergeometric_law,
    poisson_law,
)
from problemgen.maths.statistics.parameters import Probability, ShapeParameter, Size
from problemgen.maths.statistics.waiting import waits_for_numbers
from problemgen.maths.values import Expr, approximate, compare

EXACT_COUNT = 200
_EXACT_BITS = 4_000


def _is_short(count: Expr, parameter: Expr = sympy.S.One) -> bool:
    """Whether the exact form, which raises the parameter to about this power, is of a workable length."""
    if not (count.is_number and parameter.is_number):
        return True
    bits = sum(max(abs(n.p), n.q).bit_length() for n in parameter.atoms(sympy.Rational))
    return bool(count <= EXACT_COUNT and count * bits <= _EXACT_BITS)


def on_scale(density: Expr, is_logged: bool) -> Expr:
    if not is_logged:
        return density
    return -sympy.oo if density == 0 else sympy.log(density)


def _cannot_occur(x: Expr, high: Expr = sympy.oo) -> bool:
    return bool(x.is_number and not (x.is_Integer and 0 <= x <= high))


def _tail(q: Expr, law: CountLaw, is_lower: bool, exact_below: Callable[[int], Expr | None]) -> Expr:
    if compare(q, sympy.Integer(law.low)) < 0:
        return sympy.Integer(not is_lower)
    if q is sympy.oo or floor(q) >= law.high:
        return sympy.Integer(is_lower)
    below = exact_below(floor(q))
    if below is None:
        return law.tail(floor(q), is_lower)
    return below if is_lower else 1 - below


def _quantile(p: Expr, law: CountLaw, is_lower: bool) -> Expr:
    area = approximate(p if is_lower else 1 - p)
    if area == 1:
        return sympy.oo if law.high == math.inf else law.high
    return law.quantile(as_decimal(area))


def _counts_to(last: int) -> list[Expr]:
    return [sympy.Integer(count) for count in range(last + 1)]


@function(entrywise=True)
def dbinom(x: Scalar, size: Size, prob: Probability, log: Flag = False) -> Expr:
    """The chance of `x` successes in `size` trials."""
    trials = sympy.Integer(size)
    if _cannot_occur(x, trials):
        return on_scale(sympy.S.Zero, log)
    if x.is_number and not _is_short(trials, prob):
        return binomial_law(size, prob).mass(int(x), log)
    return on_scale(binomial(trials, x) * power(prob, x) * power(1 - prob, size - x), log)


@function(entrywise=True)
@waits_for_numbers
def pbinom(q: Scalar, size: Size, prob: Probability, lower_tail: Flag = True) -> Expr:
    """The chance of at most `q` successes."""

    def exact(last: int) -> Expr | None:
        is_short = _is_short(sympy.Integer(size), prob)
        return sympy.Add(*(dbinom(x, size, prob) for x in _counts_to(last))) if is_short else None

    return _tail(q, binomial_law(size, prob), lower_tail, exact)


@function(entrywise=True)
def qbinom(p: Probability, size: Size, prob: Probability, lower_tail: Flag = True) -> Expr:
    """The smallest count at which `pbinom` reaches `p`."""
    return _quantile(p, binomial_law(size, prob), lower_tail)


@function(entrywise=True)
def dpois(x: Scalar, lambda_: ShapeParameter, log: Flag = False) -> Expr:
    """The Poisson probability of `x` events, when the mean is `lambda`."""
    if _cannot_occur(x):
        return on_scale(sympy.S.Zero, log)
    if x.is_number and not (_is_short(x, lambda_) and _is_short(lambda_)):
        return poisson_law(lambda_).mass(int(x), log)
    return on_scale(exp(-lambda_) * power(lambda_, x) / factorial(x), log)


@function(entrywise=True)
@waits_for_numbers
def ppois(q: Scalar, lambda_: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The chance of at most `q` events."""

    def exact(last: int) -> Expr | None:
        is_short = _is_short(sympy.Integer(last), lambda_) and _is_short(lambda_)
        return sympy.Add(*(dpois(x, lambda_) for x in _counts_to(last))) if is_short else None

    return _tail(q, poisson_law(lambda_), lower_tail, exact)


@function(entrywise=True)
def qpois(p: Probability, lambda_: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The smallest count at which `ppois` reaches `p`."""
    return _quantile(p, poisson_law(lambda_), lower_tail)


@function(entrywise=True)
def dgeom(x: Scalar, prob: Probability, log: Flag = False) -> Expr:
    """The chance of `x` failures before the first success. As in R, it starts from 0."""
    if _cannot_occur(x):
        return on_scale(sympy.S.Zero, log)
    if not _is_short(x, prob):
        return geometric_law(prob).mass(int(x), log)
    return on_scale(prob * power(1 - prob, x), log)


@function(entrywise=True)
@waits_for_numbers
def pgeom(q: Scalar, prob: Probability, lower_tail: Flag = True) -> Expr:
    """The chance of at most `q` failures before the first success."""

    def exact(last: int) -> Expr | None:
        return 1 - (1 - prob) ** (last + 1) if _is_short(sympy.Integer(last), prob) else None

    return _tail(q, geometric_law(prob), lower_tail, exact)


@function(entrywise=True)
def qgeom(p: Probability, prob: Probability, lower_tail: Flag = True) -> Expr:
    """The smallest count at which `pgeom` reaches `p`."""
    return _quantile(p, geometric_law(prob), lower_tail)


@function(entrywise=True)
def dhyper(x: Scalar, m: Size, n: Size, k: Size, log: Flag = False) -> Expr:
    """The chance of `x` white balls among `k` drawn, without replacement, from `m` white and `n` black."""
    law = hypergeometric_law(m, n, k)
    if _cannot_occur(x, sympy.Integer(k)):
        return on_scale(sympy.S.Zero, log)
    if x.is_number and k > EXACT_COUNT:
        return law.mass(int(x), log)
    return on_scale(sympy.binomial(m, x) * sympy.binomial(n, k - x) / math.comb(m + n, k), log)


@function(entrywise=True)
def phyper(q: Scalar, m: Size, n: Size, k: Size, lower_tail: Flag = True) -> Expr:
    """The chance of at most `q` white balls."""

    def exact(last: int) -> Expr | None:
        return sympy.Add(*(dhyper(x, m, n, k) for x in _counts_to(last))) if k <= EXACT_COUNT else None

    return _tail(q, hypergeometric_law(m, n, k), lower_tail, exact)


@function(entrywise=True)
def qhyper(p: Probability, m: Size, n: Size, k: Size, lower_tail: Flag = True) -> Expr:
    """The smallest count at which `phyper` reaches `p`."""
    return _quantile(p, hypergeometric_law(m, n, k), lower_tail)
