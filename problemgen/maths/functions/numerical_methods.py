"""Integrals and roots that have no closed form, to 12 significant digits. The work is bounded."""

import heapq
import operator
from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import pairwise

import sympy

from problemgen.maths.library import Scalar, Symbol, function
from problemgen.maths.numeric.precision import Precise, kept, precise, working_context
from problemgen.maths.statistics.waiting import WaitingCall
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, UndefinedError

_Curve = Callable[[Precise], Precise]
_Point = tuple[Precise, Precise]

_DIGITS = 12
_ACCURACY = 1e-15
_MAX_SPLITS = 80
_MAX_ROOT_STEPS = 160
_ARGUMENT_DIGITS = 40
# Beyond this, an exponential would take mpmath longer than its size is worth.
_HUGE = 1e9
_GROWING = ("exp", "sinh", "cosh", "gamma", "factorial")
_SAME_NAME = (*_GROWING, "log", "sin", "cos", "tan", "asin", "acos", "atan", "tanh", "erf", "erfc", "sign")


def _curve(formula: Expr, variable: Expr) -> _Curve:
    mp = working_context()
    if formula.is_number:
        constant = precise(formula)
        return lambda _: constant
    if formula == variable:
        return lambda x: x
    if formula.is_Symbol:
        raise MathsError(f"{formula} has no value; give it one with `at`")
    rules: dict[str, Callable[..., Precise]] = {
        **{name: getattr(mp, name) for name in (*_SAME_NAME, "floor", "binomial")},
        "Add": lambda *terms: mp.fsum(terms),
        "Mul": lambda *factors: reduce(operator.mul, factors),
        "Pow": lambda base, exponent: base ** max(-_HUGE, min(_HUGE, exponent)),
        "Abs": abs,
        "ceiling": mp.ceil,
        "Phi": lambda z: mp.ncdf(max(-_HUGE, min(_HUGE, z))),
        "probit": lambda p: mp.sqrt(2) * mp.erfinv(2 * p - 1),
    }
    name, parts = type(formula).__name__, [_curve(part, variable) for part in formula.args]
    if isinstance(formula, WaitingCall):
        rules[name] = lambda *inputs: precise(formula.func(*(kept(x, _ARGUMENT_DIGITS) for x in inputs)))
    if name not in rules:
        raise MathsError(f"{name} cannot be worked out numerically")

    def height(x: Precise) -> Precise:
        inputs = [part(x) for part in parts]
        if name in _GROWING:
            inputs = [max(-_HUGE, min(_HUGE, inputs[0]))]
        try:
            result = rules[name](*inputs)
        except (ZeroDivisionError, ValueError):
            result = mp.nan
        if isinstance(result, mp.mpc) or not mp.isfinite(result):
            raise UndefinedError(f"the formula has no real value at {mp.nstr(x, 6)}")
        return result

    return height


def _adaptive_integral(curve: _Curve, cuts: list[Precise]) -> Precise:
    """Halves the piece whose halves disagree with it most, until all agree."""
    mp = working_context()

    def area(low: Precise, high: Precise) -> Precise:
        # The outermost nodes may round onto an end, where the formula need have no value.
        margin = max(abs(low), abs(high)) * mp.eps * 16
        start, end = (low + margin if low else low), (high - margin if high else high)
        return mp.quad(lambda x: curve(x) if start < x < end else 0, [low, high], maxdegree=3)

    def piece(low: Precise, high: Precise, whole: Precise) -> tuple[Precise, ...]:
        middle = (low + high) / 2
        left, right = area(low, middle), area(middle, high)
        return -abs(left + right - whole), low, middle, high, left, right

    pieces = sorted(piece(low, high, area(low, high)) for low, high in pairwise(cuts))
    for _ in range(_MAX_SPLITS):
        halves = [half for each in pieces for half in each[-2:]]
        noise = _ACCURACY * mp.fsum(halves, absolute=True)
        if -mp.fsum(each[0] for each in pieces) <= noise:
            return mp.fsum(halves) if abs(mp.fsum(halves)) > noise else mp.zero
        _, low, middle, high, left, right = heapq.heappop(pieces)
        heapq.heappush(pieces, piece(low, middle, left))
        heapq.heappush(pieces, piece(middle, high, right))
    raise UndefinedError("the integral does not settle. If it is finite, split it at each jump or spike")


@function(entrywise=True)
@lru_cache(maxsize=256)
def nintegrate(formula: Scalar, variable: Symbol, low: Scalar, high: Scalar) -> Expr:
    """The definite integral. A limit may be `oo`. Keep the limits near a narrow peak, or it may be missed."""
    mp, curve = working_context(), _curve(formula, variable)
    start, end = sorted((precise(low), precise(high)))
    if start == end:
        return sympy.S.Zero
    if mp.isfinite(end - start):
        total = _adaptive_integral(curve, [start, end])
    else:
        # Cuts at every scale find a density whose mass lies far from 0.
        scales = (side * 8**power for side in (-1, 1) for power in range(6))
        cuts = sorted({start, end, *(cut for cut in (0, *scales) if start < cut < end)})
        total = _adaptive_integral(lambda t: curve(mp.tan(t)) / mp.cos(t) ** 2, list(map(mp.atan, cuts)))
    return kept(total if start == precise(low) else -total, _DIGITS)


def _ridders_root(curve: _Curve, start: _Point, end: _Point) -> Precise:
    """Each step at least halves the bracket, and a smooth curve needs only a few."""
    mp, previous = working_context(), start[0]
    negligible = _ACCURACY * min(abs(start[1]), abs(end[1]))
    # Trying 0 first finds a root there exactly, which the steps would only approach.
    if start[0] * end[0] < 0 and curve(mp.zero) == 0:
        return mp.zero
    for _ in range(_MAX_ROOT_STEPS):
        middle = (start[0] + end[0]) / 2
        half = curve(middle)
        x = middle + (middle - start[0]) * mp.sign(start[1]) * half / mp.sqrt(half**2 - start[1] * end[1])
        height = curve(x)
        if height == 0 or (abs(height) <= negligible and abs(x - previous) <= _ACCURACY * abs(x)):
            return x
        points = sorted([start, (middle, half), (x, height), end])
        start, end = next((left, right) for left, right in pairwise(points) if left[1] * right[1] < 0)
        previous = x
    if abs(height) > negligible:
        raise UndefinedError("the formula jumps across 0 without reaching it")
    return x


@function(entrywise=True)
@lru_cache(maxsize=256)
def uniroot(formula: Scalar, variable: Symbol, low: Scalar, high: Scalar) -> Expr:
    """A value from `low` to `high` that makes the formula 0. Its signs at those two ends must differ."""
    if low.is_infinite or high.is_infinite:
        raise MathsError("both ends must be finite")
    curve = _curve(formula, variable)
    start, end = precise(low), precise(high)
    first, last = curve(start), curve(end)
    if first == 0 or last == 0:
        return low if first == 0 else high
    if first * last > 0:
        raise UndefinedError("the formula has the same sign at both ends")
    return kept(_ridders_root(curve, (start, first), (end, last)), _DIGITS)
