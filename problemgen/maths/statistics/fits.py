"""A model and its data, fitted and made into the record that an author reads."""

import operator
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial

import sympy

from problemgen.maths.functions.continuous_distributions import pf, pnorm, pt
from problemgen.maths.lazy_record import LazyRecord
from problemgen.maths.numeric.precision import DECIMALS, KEPT_DIGITS, as_decimal, kept, square_root
from problemgen.maths.repeats import per_object
from problemgen.maths.statistics.estimation import (
    Estimates,
    fisher_scoring,
    inverse_cross_product,
    least_squares,
)
from problemgen.maths.statistics.families import FAMILIES, LINKS, log_factorial
from problemgen.maths.statistics.model_formula import (
    INTERCEPT,
    column,
    is_rational,
    model_matrix,
    read_formula,
)
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import (
    Expr,
    UndefinedError,
    Value,
    Words,
    approximate,
    as_value,
    describe,
    scalar,
)

_EXACT_BITS = 1_000
# Rounding leaves about this much where the true value is 0.
_NOISE = Fraction(1, 10**22)
_MAX_WORK = 5_000_000
# A GLM with more rows than this is fitted in floats, and keeps fewer digits.
_MOST_ROWS_IN_DECIMALS = 100
_FLOAT_DIGITS, _FLOAT_NOISE = 12, Fraction(1, 10**13)
_BY_ROW = ("fitted", "residuals", "pearson_residuals")
_INFERENCE = ("se", "statistic", "p", "vcov", "aic")
_LINEAR = ("sigma", "r_squared", "adj_r_squared", "f", "f_p")
_ONE = Fraction(1)


@dataclass(frozen=True)
class ModelSpec:
    formula: str
    columns: tuple[tuple[str, tuple[Value, ...]], ...]
    # Empty for a model from `lm`.
    family: str
    link: str
    # Empty when the rows count alike.
    weights: tuple[Value, ...]

    def __hash__(self) -> int:
        """Hashing every row would cost more than a prediction does."""
        return hash((self.formula, self.family, *(values[:20] for _, values in self.columns)))


class Fitting:
    def __init__(self, model: ModelSpec) -> None:
        self.model, self.data = model, dict(model.columns)
        self.formula = read_formula(model.formula, self.data)
        self.matrix = model_matrix(self.formula, self.data, self.data)
        self.family = FAMILIES[model.family or "gaussian"]
        self.is_linear = model.family in ("", "gaussian") and model.link == "identity"
        response = column(self.formula.response, self.data)
        self.y, self.trials = self._response(response)
        self._given_weights = per_object(_weight, model.weights)
        self.weights = self._with_weights() if model.weights else self.trials
        self._check_counts()
        self.is_exact = self.is_linear and self.matrix.is_exact and is_rational((*response, *model.weights))
        self.n, self.width = len(self.y), len(self.matrix.names)
        self.is_in_floats = not self.is_linear and self.n > _MOST_ROWS_IN_DECIMALS
        self._noise = _FLOAT_NOISE if self.is_in_floats else _NOISE
        self.null_width = self.matrix.ends.get(INTERCEPT, 0)
        if self.n * self.width**2 > _MAX_WORK and not self.is_linear:
            raise MathsError(f"rows × coefficients² may be at most {_MAX_WORK:,}")
        inverse_cross_product(self.matrix.columns)
        self._estimates: dict[int, Estimates] = {}

    def _response(self, response: tuple[Value, ...]) -> tuple[list[Fraction], list[Fraction]]:
        rows = per_object(self._observed, response)
        return [y for y, _ in rows], [trials for _, trials in rows]

    def _with_weights(self) -> list[Fraction]:
        if len(self._given_weights) != len(self.y):
            raise MathsError(f"there are {len(self.y)} rows, but {len(self._given_weights)} weights")
        return list(map(operator.mul, self._given_weights, self.trials))

    def _check_counts(self) -> None:
        if self.family.has_dispersion:
            return
        if any(count.denominator > 1 for y, size, _ in self._tally for count in (size, y * size)):
            raise MathsError(
                "the response must be whole numbers; for proportions, write cbind(yes, no) or give weights"
            )

    def _observed(self, entry: Value) -> tuple[Fraction, Fraction]:
        """A row's response, and its number of trials."""
        if isinstance(entry, str):
            raise MathsError('the response must be numbers; code text as [y == "yes" for y in ys]')
        if self.model.family.endswith("binomial") and isinstance(entry, tuple):
            counts = [approximate(scalar(count)) for count in entry]
            if (trials := sum(counts, Fraction(0))) <= 0:
                raise UndefinedError("every row needs at least one trial")
            y = counts[0] / trials
        else:
            y, trials = approximate(scalar(entry)), _ONE
        if not (self.is_linear or self.family.allows(as_decimal(y))):
            raise UndefinedError(f"the response is outside the range of the {self.model.family} family")
        return y, trials

    def estimates(self, width: int) -> Estimates:
        """Of the model that has only so many of the columns."""
        if width not in self._estimates:
            data, model = (self.matrix.columns[:width], self.y, self.matrix.offset), self.model
            if self.is_linear:
                found = least_squares(*data, self._given_weights)
            elif self.is_in_floats:
                from problemgen.maths.statistics.large_fits import scoring_in_floats

                found = scoring_in_floats(*data, self.weights, model.family, model.link)
            else:
                found = fisher_scoring(*data, self.weights, self.family, LINKS[model.link])
            self._estimates[width] = found
        return self._estimates[width]

    def number(self, value: Fraction) -> Expr:
        if self.is_exact and (value.numerator * value.denominator).bit_length() <= _EXACT_BITS:
            return as_value(value)
        return kept(value, _FLOAT_DIGITS) if self.is_in_floats else kept(value)

    def _denoised(self, value: Fraction, scale: Fraction = Fraction(1)) -> Expr:
        return sympy.S.Zero if not self.is_exact and abs(value) < self._noise * scale else self.number(value)

    def root(self, value: Expr) -> Expr:
        return square_root(value) if self.is_exact else kept(DECIMALS.sqrt(as_decimal(approximate(value))))

    def deviance(self, width: int) -> Fraction:
        total = self.estimates(width).deviance
        return total if self.is_exact or total > self._noise**2 else Fraction(0)

    @cached_property
    def dispersion(self) -> Expr:
        if not self.family.has_dispersion:
            return sympy.S.One
        if self.n == self.width:
            return sympy.nan
        pearson = self.estimates(self.width).pearson
        return self._denoised(pearson / (self.n - self.width), self._noise)

    @cached_property
    def _coef(self) -> list[Expr]:
        found = self.estimates(self.width)
        sizes = [max(map(abs, _distinct(values))) for values in self.matrix.columns]
        largest = max(abs(b) * size for b, size in zip(found.coef, sizes, strict=True))
        largest = max(largest, Fraction(LINKS[self.model.link].least_scale))
        return [self._denoised(b, largest / size) for b, size in zip(found.coef, sizes, strict=True)]

    def _tests(self) -> dict[str, Value]:
        """With no residual variation there are coefficients, but no tests."""
        found, df = self.estimates(self.width), self.n - self.width
        vcov = [[self.number(entry) * self.dispersion for entry in row] for row in found.unscaled]
        if self.dispersion in (0, sympy.nan):
            nothing = [sympy.nan] * self.width
            return {"se": nothing, "statistic": nothing, "p": nothing, "vcov": vcov}
        se = [self.root(vcov[j][j]) for j in range(self.width)]
        statistic = [b / error for b, error in zip(self._coef, se, strict=True)]
        p = [
            2 * (pt(-abs(t), as_value(df)) if self.family.has_dispersion else pnorm(-abs(t)))
            for t in statistic
        ]
        return {"se": se, "statistic": statistic, "p": p, "vcov": vcov}

    def _linear_fields(self) -> dict[str, Value]:
        residual, total = self.deviance(self.width), self.deviance(self.null_width)
        df1, df2 = self.width - self.null_width, self.n - self.width
        fields = dict.fromkeys(_LINEAR, sympy.nan)
        if total:
            fields["r_squared"] = self.number(1 - residual / total)
        if df2:
            fields["sigma"] = self.root(self.dispersion)
        if df2 and total:
            fields["adj_r_squared"] = self.number(1 - residual / total * (df1 + df2) / df2)
        if df1 and df2 and residual:
            fields["f"] = self.number((total - residual) / df1 / (residual / df2))
            fields["f_p"] = pf(fields["f"], as_value(df1), as_value(df2), lower_tail=False)
        return fields

    def _aic(self) -> Expr:
        """The deviance is measured from the saturated model, whose own likelihood is added back."""
        deviance = self.deviance(self.width)
        if self.model.family in ("", "gaussian") and deviance:
            spread = kept(approximate(sympy.log(2 * sympy.pi * kept(deviance / self.n, 40))), 40)
            logs = sum(Fraction(DECIMALS.ln(as_decimal(weight))) for weight in self._given_weights)
            return kept(approximate(self.n * (spread + 1) + 2 * self.width + 2) - logs)
        if self.family.has_dispersion:
            return sympy.nan
        if self.model.family == "poisson":
            saturated = sum(times * _poisson_at_mean(y) for y, _, times in self._tally)
        else:
            # A binomial probability is a ratio of Poisson ones.
            saturated = sum(
                times * (_poisson_at_mean(y * m) + _poisson_at_mean(m - y * m) - _poisson_at_mean(m))
                for y, m, times in self._tally
            )
        return self.number(deviance - 2 * saturated + 2 * self.width)

    @cached_property
    def _tally(self) -> list[tuple[Fraction, Fraction, Fraction]]:
        """Each response with its trials, and how many times the two count in the likelihood."""
        trials, times = self.trials, self._given_weights or [_ONE] * len(self.y)
        if self.model.family == "binomial" and self._given_weights and set(trials) == {1}:
            # As in R, the weights of proportions are their numbers of trials.
            trials, times = times, trials
        rows = zip(*(map(Fraction.as_integer_ratio, each) for each in (self.y, trials, times)), strict=True)
        return [(Fraction(*y), Fraction(*m), Fraction(*w) * n) for (y, m, w), n in Counter(rows).items()]

    def by_row(self, field: str) -> tuple[Expr, ...]:
        found = self.estimates(self.width).by_row()
        if field == "fitted":
            return tuple(map(self.number, found.fitted))
        gaps = [self._denoised(y - mean, abs(y)) for y, mean in zip(self.y, found.fitted, strict=True)]
        if self.is_linear and (field == "residuals" or not self.model.weights):
            return tuple(gaps)
        squares = found.deviances if field == "residuals" else found.pearsons
        digits = _FLOAT_DIGITS if self.is_in_floats else KEPT_DIGITS
        roots = (kept(DECIMALS.sqrt(as_decimal(square)), digits) for square in squares)
        return tuple(root * ((gap.p > 0) - (gap.p < 0)) for gap, root in zip(gaps, roots, strict=True))

    @cached_property
    def inference(self) -> Value:
        """These cost more than the fit, and a plot or a prediction needs none of them."""
        return as_value(
            {**self._tests(), "aic": self._aic(), **(self._linear_fields() if self.is_linear else {})}
        )

    @cached_property
    def record(self) -> Value:
        ready = {
            "formula": self.model.formula,
            "family": self.model.family,
            "link": self.model.link,
            "names": self.matrix.names,
            "weights": self.model.weights,
            "coef": self._coef,
            "deviance": self._denoised(self.deviance(self.width), self._noise),
            "df": self.n - self.width,
            "null_deviance": self.number(self.deviance(self.null_width)),
            "null_df": self.n - self.null_width,
            "dispersion": self.dispersion,
        }
        # These go back to the model, so that a record does not keep all of a fit's working in memory.
        fields = (*_INFERENCE, *(_LINEAR if self.is_linear else ()), *_BY_ROW)
        later = {Words(field): partial(_later, self.model, field) for field in fields}
        data = {as_value(name): values for name, values in self.data.items()}
        return LazyRecord(as_value(ready) | {Words("data"): data}, later)


def _distinct(values: list[Fraction]) -> Iterable[Fraction]:
    return {id(value): value for value in values}.values()


def _weight(value: Value) -> Fraction:
    if (weight := approximate(scalar(value))) <= 0:
        raise UndefinedError("every weight must be positive; leave out the rows that do not count")
    return weight


def _later(model: ModelSpec, field: str) -> Value:
    fit = fitting(model)
    return fit.by_row(field) if field in _BY_ROW else fit.inference[field]


@lru_cache(maxsize=4_096)
def _poisson_at_mean(count: Fraction) -> Fraction:
    """The log probability of a count whose mean is itself."""
    if not count:
        return count
    decimal = as_decimal(count)
    return count * (Fraction(DECIMALS.ln(decimal)) - 1) - Fraction(log_factorial(decimal))


def fitting(model: ModelSpec) -> Fitting:
    """`anova` and `predict` come back to the fit that a record was made from."""
    return _remembered(model, tuple(describe(values[0]) for _, values in model.columns))


@lru_cache(maxsize=16)
def _remembered(model: ModelSpec, kinds: tuple[str, ...]) -> Fitting:
    """`kinds` keeps a factor of truth values apart from the 0s and 1s that Python finds equal to it."""
    return Fitting(model)
