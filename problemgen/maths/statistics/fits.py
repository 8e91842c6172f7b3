"""A model and its data, fitted and made into the record that an author reads."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import sympy

from problemgen.maths.functions.continuous_distributions import pf, pnorm, pt
from problemgen.maths.numeric.precision import DECIMALS, as_decimal, kept, square_root
from problemgen.maths.statistics.estimation import (
    Estimates,
    fisher_scoring,
    inverse_cross_product,
    least_squares,
)
from problemgen.maths.statistics.families import FAMILIES, LINKS, log_factorial
from problemgen.maths.statistics.model_formula import INTERCEPT, column, model_matrix, read_formula
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import (
    Expr,
    UndefinedError,
    Value,
    approximate,
    as_value,
    describe,
    leaves,
    scalar,
)

_EXACT_BITS = 1_000
# Rounding leaves about this much where the true value is 0.
_NOISE = Fraction(1, 10**22)
_MAX_WORK = 5_000_000


@dataclass(frozen=True)
class ModelSpec:
    formula: str
    columns: tuple[tuple[str, tuple[Value, ...]], ...]
    # Empty for a model from `lm`.
    family: str
    link: str


class Fitting:
    def __init__(self, model: ModelSpec) -> None:
        self.model, self.data = model, dict(model.columns)
        self.formula = read_formula(model.formula, self.data)
        self.matrix = model_matrix(self.formula, self.data, self.data)
        self.family = FAMILIES[model.family or "gaussian"]
        self.is_linear = model.family in ("", "gaussian") and model.link == "identity"
        response = column(self.formula.response, self.data)
        self.y, self.trials = self._response(response)
        self.is_exact = self.is_linear and self.matrix.is_exact
        self.is_exact &= all(scalar(entry).is_Rational for entry in leaves(response))
        self.n, self.width = len(self.y), len(self.matrix.names)
        self.null_width = self.matrix.ends.get(INTERCEPT, 0)
        if self.n * self.width**2 > _MAX_WORK and not self.is_linear:
            raise MathsError(f"rows × coefficients² may be at most {_MAX_WORK:,}")
        inverse_cross_product(self.matrix.rows)
        self._estimates: dict[int, Estimates] = {}

    def _response(self, response: tuple[Value, ...]) -> tuple[list[Fraction], list[Fraction]]:
        is_binomial = self.model.family.endswith("binomial")
        if is_binomial and isinstance(response[0], tuple):
            pairs = [[approximate(scalar(count)) for count in pair] for pair in response]
        elif any(isinstance(entry, str) for entry in response):
            raise MathsError('the response must be numbers; code text as [y == "yes" for y in ys]')
        else:
            pairs = [[y, 1 - y] for y in (approximate(scalar(entry)) for entry in response)]
        trials = [a + b for a, b in pairs]
        if min(trials) <= 0:
            raise UndefinedError("every row needs at least one trial")
        y = [a / (a + b) for a, b in pairs]
        if not all(self.family.allows(as_decimal(entry)) for entry in y):
            raise UndefinedError(f"the response is outside the range of the {self.model.family} family")
        if not self.family.has_dispersion and any(a.denominator * b.denominator > 1 for a, b in pairs):
            raise MathsError("the response must be whole numbers; for proportions, write cbind(yes, no)")
        return y, trials

    def estimates(self, width: int) -> Estimates:
        """Of the model that has only so many of the columns."""
        if width not in self._estimates:
            rows, offset = [row[:width] for row in self.matrix.rows], self.matrix.offset
            if self.is_linear:
                found = least_squares(rows, self.y, offset)
            else:
                found = fisher_scoring(rows, self.y, offset, self.trials, self.family, LINKS[self.model.link])
            self._estimates[width] = found
        return self._estimates[width]

    def number(self, value: Fraction) -> Expr:
        if self.is_exact and (value.numerator * value.denominator).bit_length() <= _EXACT_BITS:
            return as_value(value)
        return kept(value)

    def _denoised(self, value: Fraction, scale: Fraction = Fraction(1)) -> Expr:
        return sympy.S.Zero if not self.is_exact and abs(value) < _NOISE * scale else self.number(value)

    def root(self, value: Expr) -> Expr:
        return square_root(value) if self.is_exact else kept(DECIMALS.sqrt(as_decimal(approximate(value))))

    def deviance(self, width: int) -> Fraction:
        total = sum(self.estimates(width).deviances, Fraction(0))
        return total if self.is_exact or total > _NOISE**2 else Fraction(0)

    @cached_property
    def dispersion(self) -> Expr:
        if not self.family.has_dispersion:
            return sympy.S.One
        if self.n == self.width:
            return sympy.nan
        pearson = sum(self.estimates(self.width).pearsons, Fraction(0))
        return self._denoised(pearson / (self.n - self.width), _NOISE)

    def _tests(self) -> dict[str, Value]:
        """With no residual variation there are coefficients, but no tests."""
        found, df = self.estimates(self.width), self.n - self.width
        sizes = [max(abs(row[j]) for row in self.matrix.rows) for j in range(self.width)]
        largest = max(abs(b) * size for b, size in zip(found.coef, sizes, strict=True))
        largest = largest if self.is_linear else max(largest, Fraction(1))
        coef = [self._denoised(b, largest / size) for b, size in zip(found.coef, sizes, strict=True)]
        vcov = [[self.number(entry) * self.dispersion for entry in row] for row in found.unscaled]
        if self.dispersion in (0, sympy.nan):
            nothing = [sympy.nan] * self.width
            return {"coef": coef, "se": nothing, "statistic": nothing, "p": nothing, "vcov": vcov}
        se = [self.root(vcov[j][j]) for j in range(self.width)]
        statistic = [b / error for b, error in zip(coef, se, strict=True)]
        p = [
            2 * (pt(-abs(t), as_value(df)) if self.family.has_dispersion else pnorm(-abs(t)))
            for t in statistic
        ]
        return {"coef": coef, "se": se, "statistic": statistic, "p": p, "vcov": vcov}

    def _linear_fields(self) -> dict[str, Value]:
        residual, total = self.deviance(self.width), self.deviance(self.null_width)
        df1, df2 = self.width - self.null_width, self.n - self.width
        fields = dict.fromkeys(("sigma", "r_squared", "adj_r_squared", "f", "f_p"), sympy.nan)
        if total:
            fields["r_squared"] = self.number(1 - residual / total)
        if df2:
            fields["sigma"] = self.root(self.dispersion)
        if df2 and total:
            fields["adj_r_squared"] = self.number(1 - residual / total * (df1 + df2) / df2)
        if df1 and df2 and residual:
            fields["f"] = self.number((total - residual) / df1 / (residual / df2))
            fields["f_p"] = pf(fields["f"], as_value(df1), as_value(df2), False)
        return fields

    def _aic(self) -> Expr:
        """The deviance is measured from the saturated model, whose own likelihood is added back."""
        deviance = self.deviance(self.width)
        if self.model.family in ("", "gaussian") and deviance:
            spread = kept(approximate(sympy.log(2 * sympy.pi * kept(deviance / self.n, 40))), 40)
            return kept(approximate(self.n * (spread + 1) + 2 * self.width + 2))
        if self.family.has_dispersion:
            return sympy.nan
        if self.model.family == "poisson":
            saturated = sum(map(_poisson_at_mean, self.y))
        else:
            # A binomial probability is a ratio of Poisson ones.
            pairs = zip(self.y, self.trials, strict=True)
            saturated = sum(
                _poisson_at_mean(y * m) + _poisson_at_mean(m - y * m) - _poisson_at_mean(m) for y, m in pairs
            )
        return kept(deviance - 2 * saturated + 2 * self.width)

    @cached_property
    def record(self) -> Value:
        found = self.estimates(self.width)
        gaps = [self._denoised(y - mean, abs(y)) for y, mean in zip(self.y, found.fitted, strict=True)]

        def residuals(squares: list[Fraction]) -> list[Expr]:
            if self.is_linear:
                return gaps
            roots = (kept(DECIMALS.sqrt(as_decimal(square))) for square in squares)
            return [root * ((gap.p > 0) - (gap.p < 0)) for gap, root in zip(gaps, roots, strict=True)]

        return as_value(
            {
                "formula": self.model.formula,
                "data": self.data,
                "family": self.model.family,
                "link": self.model.link,
                "names": self.matrix.names,
                **self._tests(),
                "fitted": map(self.number, found.fitted),
                "residuals": residuals(found.deviances),
                "pearson_residuals": residuals(found.pearsons),
                "deviance": self._denoised(self.deviance(self.width), _NOISE),
                "df": self.n - self.width,
                "null_deviance": self.number(self.deviance(self.null_width)),
                "null_df": self.n - self.null_width,
                "dispersion": self.dispersion,
                "aic": self._aic(),
                **(self._linear_fields() if self.is_linear else {}),
            }
        )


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
