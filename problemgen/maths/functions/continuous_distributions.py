"""Densities (`d`), distribution functions (`p`) and quantiles (`q`), as in R.

`lower_tail=false` means the upper tail, and `log=true` a density's logarithm. `ncp` is the non-centrality.
A density of a letter is the formula that holds where it is not 0.
[statistics.md](statistics.md#distributions) says which values are exact.
"""

from collections.abc import Callable
from functools import lru_cache

import sympy
from sympy import S

from problemgen.maths.arithmetic import power
from problemgen.maths.functions.discrete_distributions import EXACT_COUNT, on_scale, pbinom, ppois
from problemgen.maths.functions.numbers import exp
from problemgen.maths.library import Flag, Scalar, function
from problemgen.maths.numeric.precision import Precise, kept, precise, working_context
from problemgen.maths.statistics import noncentral, tails
from problemgen.maths.statistics.parameters import NonCentrality, Positive, Probability, ShapeParameter
from problemgen.maths.statistics.waiting import waits_for_numbers
from problemgen.maths.values import Expr, Phi, UndefinedError, compare, probit


def _is_outside(x: Expr, low: Expr = S.Zero, high: Expr = S.Infinity) -> bool:
    if not all(number.is_number for number in (x, low, high)):
        return False
    return bool(x.is_infinite) or compare(x, low) < 0 or compare(x, high) > 0


def _density(x: Expr, powers: list[tuple[Expr, Expr]], gammas: list[tuple[Expr, int]], log: bool) -> Expr:
    """A product of powers and of gamma functions, each to the power 1 or -1."""
    parts = [x, *(part for pair in powers for part in pair), *(shape for shape, _ in gammas)]
    is_plain = all((2 * shape).is_Integer and shape <= EXACT_COUNT // 4 for shape, _ in gammas)
    if is_plain or not all(part.is_number for part in parts):
        factors = [exp(exponent) if base is S.Exp1 else power(base, exponent) for base, exponent in powers]
        return on_scale(sympy.Mul(*factors, *(sympy.gamma(shape) ** sign for shape, sign in gammas)), log)
    mp = working_context()
    factors = [mp.power(precise(base), precise(exponent)) for base, exponent in powers]
    density = mp.fprod([*factors, *(mp.gamma(precise(shape)) ** sign for shape, sign in gammas)])
    if not log:
        return kept(density)
    return kept(mp.ln(density)) if density else -sympy.oo


def _area(areas: tails.Pair, is_lower: bool) -> Expr:
    return kept(areas[0] if is_lower else areas[1])


def _noncentral_area(below: Callable[..., Precise], is_lower: bool, *arguments: Expr) -> Expr:
    area, scale = below(*map(precise, arguments)), 10**noncentral.PLACES
    return kept(working_context().nint((area if is_lower else 1 - area) * scale) / scale)


def _check_ncp(ncp: Expr, low: int, high: int) -> Expr:
    if _is_outside(ncp, sympy.Integer(low), sympy.Integer(high)):
        raise UndefinedError(f"ncp must be from {low} to {high:,}")
    return ncp


def _point(p: Expr, is_lower: bool, top: Expr, find: Callable[[tails.Pair], Precise]) -> Expr:
    """The quantile of a distribution that runs from 0 to `top`."""
    areas = (precise(p), precise(1 - p)) if is_lower else (precise(1 - p), precise(p))
    if 0 in areas:
        return top if areas[0] else S.Zero
    return kept(find(areas))


def _odds_tails(odds: Precise, a: Expr, b: Expr) -> tails.Pair:
    point = tails.odds_point(odds) if odds > 0 else (0, 1)
    return tails.beta_tails(point, precise(a), precise(b))


@function(entrywise=True)
def dnorm(x: Scalar, mean: Scalar = S.Zero, sd: Positive = S.One, log: Flag = False) -> Expr:
    """The normal density. The third argument is the standard deviation, not the variance."""
    exponent, divisor = -(((x - mean) / sd) ** 2) / 2, sd * sympy.sqrt(2 * sympy.pi)
    return exponent - sympy.log(divisor) if log else exp(exponent) / divisor


@function(entrywise=True)
def pnorm(q: Scalar, mean: Scalar = S.Zero, sd: Positive = S.One, lower_tail: Flag = True) -> Expr:
    """The normal distribution function."""
    return Phi((q - mean) / sd if lower_tail else (mean - q) / sd)


@function(entrywise=True)
def qnorm(p: Probability, mean: Scalar = S.Zero, sd: Positive = S.One, lower_tail: Flag = True) -> Expr:
    """The normal quantile: `qnorm(0.975)` is 1.959963…"""
    z = {S.Zero: -sympy.oo, S.One: sympy.oo}.get(p, probit(p))
    return mean + sd * z if lower_tail else mean - sd * z


@function(entrywise=True)
def dt(x: Scalar, df: ShapeParameter, log: Flag = False) -> Expr:
    """The density of Student's t. `df` need not be whole."""
    half = (df + 1) / 2
    return _density(x, [(1 + x**2 / df, -half), (df * sympy.pi, -S.Half)], [(half, 1), (df / 2, -1)], log)


@function(entrywise=True)
@waits_for_numbers
def pt(q: Scalar, df: ShapeParameter, ncp: NonCentrality = S.Zero, lower_tail: Flag = True) -> Expr:
    """The distribution function of t. A two-sided p-value is `2*pt(-abs(t), df)`."""
    if _check_ncp(ncp, -noncentral.LARGEST_T_NCP, noncentral.LARGEST_T_NCP) != 0:
        return _noncentral_area(noncentral.t_below, lower_tail, q, df, ncp)
    t = precise(q)
    beyond = _odds_tails(t**2 / precise(df), S.Half, df / 2)[1] / 2
    return kept(beyond if (t < 0) == lower_tail else 1 - beyond)


@function(entrywise=True)
@waits_for_numbers
@lru_cache(maxsize=1_024)
def qt(p: Probability, df: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The quantile of t: `qt(0.975, 9)` is 2.262157…"""

    def find(areas: tails.Pair) -> Precise:
        return (precise(df) * tails.beta_quantile_odds(areas, precise(S.Half), precise(df / 2))) ** 0.5

    side = compare(p, S.Half)
    size = _point(side * (2 * p - 1), True, sympy.oo, find)
    return side * size if lower_tail else -side * size


@function(entrywise=True)
def dchisq(x: Scalar, df: ShapeParameter, log: Flag = False) -> Expr:
    """The chi-square density."""
    return dgamma(x, df / 2, S.Half, log=log)


@function(entrywise=True)
@waits_for_numbers
def pchisq(q: Scalar, df: ShapeParameter, ncp: NonCentrality = S.Zero, lower_tail: Flag = True) -> Expr:
    """The chi-square distribution function."""
    if _check_ncp(ncp, 0, noncentral.LARGEST_NCP) != 0:
        return _noncentral_area(noncentral.chi_square_below, lower_tail, q, df, ncp)
    return pgamma(q, df / 2, S.Half, lower_tail=lower_tail)


@function(entrywise=True)
@waits_for_numbers
def qchisq(p: Probability, df: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The chi-square quantile: `qchisq(0.95, 1)` is 3.841458…"""
    return qgamma(p, df / 2, S.Half, lower_tail=lower_tail)


@function(entrywise=True)
def df(x: Scalar, df1: ShapeParameter, df2: ShapeParameter, log: Flag = False) -> Expr:
    """The density of F."""
    if _is_outside(x):
        return on_scale(S.Zero, log)
    a, b = df1 / 2, df2 / 2
    powers = [(a / b, a), (x, a - 1), (1 + a * x / b, -a - b)]
    return _density(x, powers, [(a + b, 1), (a, -1), (b, -1)], log)


@function(entrywise=True)
@waits_for_numbers
def pf(
    q: Scalar, df1: ShapeParameter, df2: ShapeParameter, ncp: NonCentrality = S.Zero, lower_tail: Flag = True
) -> Expr:
    """The distribution function of F."""
    if _check_ncp(ncp, 0, noncentral.LARGEST_NCP) != 0:
        return _noncentral_area(noncentral.f_below, lower_tail, q, df1, df2, ncp)
    return _area(_odds_tails(precise(q * df1 / df2), df1 / 2, df2 / 2), lower_tail)


@function(entrywise=True)
@waits_for_numbers
@lru_cache(maxsize=1_024)
def qf(p: Probability, df1: ShapeParameter, df2: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The quantile of F."""
    a, b = precise(df1 / 2), precise(df2 / 2)
    return _point(p, lower_tail, sympy.oo, lambda areas: b / a * tails.beta_quantile_odds(areas, a, b))


def _width(low: Expr, high: Expr) -> Expr:
    if (high - low).is_number and compare(high - low, S.Zero) <= 0:
        raise UndefinedError("min must be below max")
    return high - low


@function(entrywise=True)
def dunif(x: Scalar, min: Scalar = S.Zero, max: Scalar = S.One, log: Flag = False) -> Expr:
    """The uniform density."""
    width = _width(min, max)
    return on_scale(S.Zero if _is_outside(x, min, max) else 1 / width, log)


@function(entrywise=True)
def punif(q: Scalar, min: Scalar = S.Zero, max: Scalar = S.One, lower_tail: Flag = True) -> Expr:
    """The uniform distribution function."""
    below = (q - min) / _width(min, max)
    if _is_outside(below, S.Zero, S.One):
        below = sympy.Integer(compare(below, S.Zero) > 0)
    return below if lower_tail else 1 - below


@function(entrywise=True)
def qunif(p: Probability, min: Scalar = S.Zero, max: Scalar = S.One, lower_tail: Flag = True) -> Expr:
    """The uniform quantile."""
    return min + _width(min, max) * (p if lower_tail else 1 - p)


@function(entrywise=True)
def dexp(x: Scalar, rate: Positive = S.One, log: Flag = False) -> Expr:
    """The exponential density. The mean is 1/`rate`."""
    return dgamma(x, S.One, rate, log=log)


@function(entrywise=True)
def pexp(q: Scalar, rate: Positive = S.One, lower_tail: Flag = True) -> Expr:
    """The exponential distribution function."""
    above = S.One if q.is_number and compare(q, S.Zero) < 0 else exp(-rate * q)
    return 1 - above if lower_tail else above


@function(entrywise=True)
def qexp(p: Probability, rate: Positive = S.One, lower_tail: Flag = True) -> Expr:
    """The exponential quantile."""
    above = 1 - p if lower_tail else p
    return sympy.oo if above == 0 else -sympy.log(above) / rate


def gamma_rate(rate: Expr | None, scale: Expr | None) -> Expr:
    if rate is not None and scale is not None:
        raise TypeError("give `rate` or `scale`, not both")
    return rate or 1 / (scale or S.One)


@function(entrywise=True)
def dgamma(
    x: Scalar,
    shape: ShapeParameter,
    rate: Positive | None = None,
    scale: Positive | None = None,
    log: Flag = False,
) -> Expr:
    """The gamma density. Give `rate`, which is 1 by default, or its reciprocal `scale`."""
    rate = gamma_rate(rate, scale)
    if _is_outside(x):
        return on_scale(S.Zero, log)
    return _density(x, [(rate, shape), (x, shape - 1), (S.Exp1, -rate * x)], [(shape, -1)], log)


@function(entrywise=True)
@waits_for_numbers
def pgamma(
    q: Scalar,
    shape: ShapeParameter,
    rate: Positive | None = None,
    scale: Positive | None = None,
    lower_tail: Flag = True,
) -> Expr:
    """The gamma distribution function."""
    x = q * gamma_rate(rate, scale)
    if shape.is_Integer and x.is_Rational and 0 < x <= EXACT_COUNT and shape <= EXACT_COUNT:
        # The wait for an event exceeds x just when fewer events have come by then.
        return ppois(shape - 1, x, not lower_tail)
    return _area(tails.gamma_tails(precise(x), precise(shape)), lower_tail)


@function(entrywise=True)
@waits_for_numbers
@lru_cache(maxsize=1_024)
def qgamma(
    p: Probability,
    shape: ShapeParameter,
    rate: Positive | None = None,
    scale: Positive | None = None,
    lower_tail: Flag = True,
) -> Expr:
    """The gamma quantile."""
    divisor = precise(gamma_rate(rate, scale))
    return _point(
        p, lower_tail, sympy.oo, lambda areas: tails.gamma_quantile(areas, precise(shape)) / divisor
    )


@function(entrywise=True)
def dbeta(x: Scalar, shape1: ShapeParameter, shape2: ShapeParameter, log: Flag = False) -> Expr:
    """The beta density."""
    if _is_outside(x, S.Zero, S.One):
        return on_scale(S.Zero, log)
    gammas = [(shape1 + shape2, 1), (shape1, -1), (shape2, -1)]
    return _density(x, [(x, shape1 - 1), (1 - x, shape2 - 1)], gammas, log)


@function(entrywise=True)
@waits_for_numbers
def pbeta(q: Scalar, shape1: ShapeParameter, shape2: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The beta distribution function."""
    if shape1.is_Integer and shape2.is_Integer and q.is_Rational and 0 < q < 1:
        # An order statistic of uniforms exceeds q just when fewer of them lie below q.
        return pbinom(shape1 - 1, int(shape1 + shape2 - 1), q, not lower_tail)
    return _area(tails.beta_tails((precise(q), precise(1 - q)), precise(shape1), precise(shape2)), lower_tail)


@function(entrywise=True)
@waits_for_numbers
def qbeta(p: Probability, shape1: ShapeParameter, shape2: ShapeParameter, lower_tail: Flag = True) -> Expr:
    """The beta quantile."""
    a, b = precise(shape1), precise(shape2)
    return _point(
        p, lower_tail, S.One, lambda areas: tails.odds_point(tails.beta_quantile_odds(areas, a, b))[0]
    )
