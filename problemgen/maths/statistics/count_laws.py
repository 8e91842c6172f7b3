"""The distributions of counts, in decimal arithmetic, which is the same on every machine."""

import bisect
import itertools
import math
from collections.abc import Callable
from decimal import Decimal, localcontext

import sympy

from problemgen.maths.numeric.precision import DECIMALS, as_decimal, kept, working_context
from problemgen.maths.statistics.parameters import MAX_PARAMETER
from problemgen.maths.values import Expr, UndefinedError, approximate

# An area that equals a step's height belongs to that step, though rounding may put it just above.
_TIE = Decimal("1e-40")
_NEGLIGIBLE = Decimal("1e-30")


class CountLaw:
    """The masses from `low` to `high`, each found from the one before when it is first needed."""

    def __init__(self, low: int, high: float, first: Decimal, ratio: Callable[[int], Decimal]) -> None:
        self.low, self.high, self._ratio = low, high, ratio
        self._masses, self._totals = [first], [first]

    def _extend(self, is_enough: Callable[[], bool]) -> None:
        with localcontext(DECIMALS):
            while self._last < self.high and not is_enough():
                if len(self._masses) > 2 * MAX_PARAMETER:
                    raise UndefinedError("the count is too large")
                self._masses.append(self._masses[-1] * self._ratio(self._last))
                self._totals.append(self._totals[-1] + self._masses[-1])

    @property
    def _last(self) -> int:
        return self.low + len(self._masses) - 1

    def mass(self, count: int, is_logged: bool) -> Expr:
        self._extend(lambda: self._last >= count)
        mass = self._masses[count - self.low] if self.low <= count <= self.high else Decimal(0)
        if not is_logged:
            return kept(mass)
        return kept(DECIMALS.ln(mass)) if mass else -sympy.oo

    def tail(self, count: int, is_lower: bool) -> Expr:
        """`count` is one that can occur."""
        self._extend(lambda: self._last > count)
        place = count - self.low
        if is_lower:
            return kept(self._totals[place])
        # A small upper tail is added up, since subtracting from 1 would lose its digits.
        self._extend(lambda: self._masses[-1] <= self._masses[place + 1] * _NEGLIGIBLE)
        with localcontext(DECIMALS):
            return kept(sum(itertools.islice(self._masses, place + 1, None), Decimal(0)))

    def quantile(self, area: Decimal) -> int:
        """The smallest count whose lower tail is at least `area`."""
        target = DECIMALS.multiply(area, DECIMALS.subtract(1, _TIE))
        self._extend(lambda: self._totals[-1] >= target)
        return min(self.low + bisect.bisect_left(self._totals, target), self._last)


def _certain(count: int) -> CountLaw:
    return CountLaw(count, count, Decimal(1), Decimal)


def binomial_law(size: int, prob: Expr) -> CountLaw:
    p = approximate(prob)
    if p in (0, 1):
        return _certain(size * int(p))
    odds = as_decimal(p / (1 - p))
    return CountLaw(0, size, DECIMALS.power(as_decimal(1 - p), size), lambda k: odds * (size - k) / (k + 1))


def poisson_law(mean: Expr) -> CountLaw:
    rate = as_decimal(approximate(mean))
    return CountLaw(0, math.inf, DECIMALS.exp(rate.copy_negate()), lambda k: rate / (k + 1))


def geometric_law(prob: Expr) -> CountLaw:
    p = approximate(prob)
    if p == 0:
        raise UndefinedError("the chance of success cannot be 0")
    failure = as_decimal(1 - p)
    return CountLaw(0, math.inf, as_decimal(p), lambda _: failure) if failure else _certain(0)


def hypergeometric_law(m: int, n: int, k: int) -> CountLaw:
    if k > m + n:
        raise UndefinedError(f"cannot draw {k} from {m + n}")
    mp, low = working_context(), max(0, k - n)
    first = mp.binomial(m, low) * mp.binomial(n, k - low) / mp.binomial(m + n, k)
    return CountLaw(
        low,
        min(m, k),
        Decimal(str(first)),
        lambda x: Decimal((m - x) * (k - x)) / ((x + 1) * (n - k + x + 1)),
    )
