"""The families and links of generalised linear models, in decimal arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from problemgen.maths.numeric.precision import working_context

_Rule = Callable[[Decimal], Decimal]
_ONE = Decimal(1)
# Keeps a fitted probability off 0 and 1, and a mean off 0, where the weights would be undefined.
_EDGE = Decimal("1e-30")
_LARGEST_EXPONENT = Decimal(700)


@dataclass(frozen=True, slots=True)
class LinkFunction:
    of_mean: _Rule
    # The mean, and its derivative, at a linear predictor.
    inverse: Callable[[Decimal], tuple[Decimal, Decimal]]
    # Errors in a linear predictor are measured against this too. It is 0 where the response's unit sets the
    # predictor's size, so that a tiny one is not taken for noise.
    least_scale: int = 1


@dataclass(frozen=True, slots=True)
class ErrorFamily:
    # The first is the default.
    links: tuple[str, ...]
    variance: _Rule
    # One observation's share of the deviance, from the response and its mean.
    deviance: Callable[[Decimal, Decimal], Decimal]
    allows: Callable[[Decimal], bool]
    has_dispersion: bool


def _exp(x: Decimal) -> Decimal:
    return min(x, _LARGEST_EXPONENT).exp()


def _probability(p: Decimal, slope: Decimal) -> tuple[Decimal, Decimal]:
    return min(max(p, _EDGE), 1 - _EDGE), max(slope, _EDGE)


def _expit(eta: Decimal) -> tuple[Decimal, Decimal]:
    p = 1 / (1 + _exp(-eta))
    return _probability(p, p * (1 - p))


def _normal(eta: Decimal) -> tuple[Decimal, Decimal]:
    mp = working_context()
    z = max(-40, min(40, mp.mpf(str(eta))))
    return _probability(Decimal(str(mp.ncdf(z))), Decimal(str(mp.npdf(z))))


def _extreme_value(eta: Decimal) -> tuple[Decimal, Decimal]:
    hazard = _exp(eta)
    survival = _exp(-min(hazard, _LARGEST_EXPONENT))
    return _probability(1 - survival, hazard * survival)


def _growth(eta: Decimal) -> tuple[Decimal, Decimal]:
    mean = max(_exp(eta), _EDGE)
    return mean, mean


def _logit(p: Decimal) -> Decimal:
    return (p / (1 - p)).ln()


def _y_log_ratio(y: Decimal, mean: Decimal) -> Decimal:
    return y * (y / mean).ln() if y else y


def _binomial_deviance(y: Decimal, mean: Decimal) -> Decimal:
    return 2 * (_y_log_ratio(y, mean) + _y_log_ratio(1 - y, 1 - mean))


def _poisson_deviance(y: Decimal, mean: Decimal) -> Decimal:
    return 2 * (_y_log_ratio(y, mean) - y + mean)


@lru_cache(maxsize=4_096)
def log_factorial(count: Decimal) -> Decimal:
    return Decimal(str(working_context().loggamma(round(count) + 1)))


LINKS = {
    "identity": LinkFunction(Decimal, lambda eta: (eta, _ONE), least_scale=0),
    "log": LinkFunction(Decimal.ln, _growth),
    "inverse": LinkFunction(lambda mean: 1 / mean, lambda eta: (1 / eta, -1 / eta**2), least_scale=0),
    "logit": LinkFunction(_logit, _expit),
    # A link is applied only to start the fit, so a scaled logit is near enough to the probit.
    "probit": LinkFunction(lambda p: _logit(p) * Decimal("0.6"), _normal),
    "cloglog": LinkFunction(lambda p: (-(1 - p).ln()).ln(), _extreme_value),
}
_BINOMIAL = (("logit", "probit", "cloglog"), lambda p: p * (1 - p), _binomial_deviance, lambda y: 0 <= y <= 1)
_POISSON = (("log", "identity"), Decimal, _poisson_deviance, lambda y: y >= 0)
FAMILIES = {
    "gaussian": ErrorFamily(
        ("identity", "log"), lambda _: _ONE, lambda y, mean: (y - mean) ** 2, lambda _: True, True
    ),
    "binomial": ErrorFamily(*_BINOMIAL, has_dispersion=False),
    "quasibinomial": ErrorFamily(*_BINOMIAL, has_dispersion=True),
    "poisson": ErrorFamily(*_POISSON, has_dispersion=False),
    "quasipoisson": ErrorFamily(*_POISSON, has_dispersion=True),
    "Gamma": ErrorFamily(
        ("inverse", "log", "identity"),
        lambda mean: mean**2,
        lambda y, mean: 2 * (y / mean - 1 - (y / mean).ln()),
        lambda y: y > 0,
        True,
    ),
}
