"""Linear models, ANOVA and GLMs, as in R. [statistics.md](statistics.md#models) lists the results' fields."""

from collections.abc import Mapping
from decimal import localcontext
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, TypeAlias

import sympy

from problemgen.maths.functions.continuous_distributions import pchisq, pf, qnorm, qt
from problemgen.maths.library import Anything, Items, Scalar, Text, Whole, function
from problemgen.maths.numeric.precision import DECIMALS, as_decimal, kept
from problemgen.maths.statistics.estimation import least_squares
from problemgen.maths.statistics.families import FAMILIES, LINKS
from problemgen.maths.statistics.fits import Fitting, ModelSpec, fitting
from problemgen.maths.statistics.model_formula import model_matrix
from problemgen.maths.statistics.parameters import Probability
from problemgen.maths.statistics.r_output import r_tables
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, UndefinedError, Value, approximate, as_value, describe, scalar

_USUAL_LEVEL = sympy.Rational(95, 100)


def _record(value: Value) -> Mapping[str, Value]:
    if not isinstance(value, dict):
        raise MathsError(f"expected a record, found {describe(value)}")
    return value


def refitted(value: Value) -> Fitting:
    if "coef" not in _record(value):
        raise MathsError("expected what `lm` or `glm` gives")
    columns = tuple(value["data"].items())
    return fitting(ModelSpec(value["formula"], columns, value["family"], value["link"], value["weights"]))


Fields: TypeAlias = Annotated[Mapping[str, Value], _record]
Fit: TypeAlias = Annotated[Fitting, refitted]


def _columns(data: Value) -> dict[str, Value]:
    """A list alone is the column x. A single value stands for a whole column."""
    record = data if isinstance(data, dict) else {"x": data}
    sizes = {len(values) for values in record.values() if isinstance(values, tuple)} or {1}
    if len(sizes) > 1:
        raise MathsError(f"the columns must be equally long, but have {min(sizes)} and {max(sizes)} entries")
    if not record or 0 in sizes:
        raise UndefinedError("there are no data")
    return {name: v if isinstance(v, tuple) else (v,) * max(sizes) for name, v in record.items()}


def _fit(formula: Value, data: Value, family: str, link: str, weights: tuple[Value, ...] = ()) -> Fitting:
    if isinstance(formula, tuple):
        predictors = _columns(data)
        if "y" in predictors:
            raise MathsError("a list of responses is called y, so no predictor can be")
        formula, data = f"y ~ {' + '.join(predictors)}", {"y": formula, **predictors}
    if not isinstance(formula, str):
        raise MathsError(f'expected a formula such as "y ~ x", or a list, found {describe(formula)}')
    return fitting(ModelSpec(formula, tuple(_columns(data).items()), family, link, weights))


@function()
def lm(formula: Anything, data: Anything, weights: Items = ()) -> Value:
    """A linear model: `lm("y ~ x + group", data)` from a record of columns, or `lm(ys, xs)` from lists."""
    return _fit(formula, data, "", "identity", weights).record


@function()
def glm(formula: Anything, family: Text, data: Anything, link: Text = "", weights: Items = ()) -> Value:
    """A generalised linear model: `glm("cbind(dead, alive) ~ dose", "binomial", data)`."""
    if family not in FAMILIES:
        raise MathsError(f"the family is one of {', '.join(FAMILIES)}")
    links = FAMILIES[family].links
    if link and link not in links:
        raise MathsError(f"the {family} family's link is one of {', '.join(links)}")
    return _fit(formula, data, family, link or links[0], weights).record


@function()
def aov(formula: Anything, data: Anything) -> Value:
    """The ANOVA table of a linear model. In `aov(ys, groups)`, the groups may be numbers or text."""
    if isinstance(formula, tuple) and isinstance(data, tuple):
        name = "group" if all(isinstance(entry, str) for entry in data) else "factor(group)"
        formula, data = f"y ~ {name}", {"y": formula, "group": data}
    return anova(_fit(formula, data, "", "identity"))


def _check_nested(small: Fitting, large: Fitting) -> None:
    if (small.y, small.model.family, small.model.link) != (large.y, large.model.family, large.model.link):
        raise MathsError("the two models must have the same response, family and link")
    if small.weights != large.weights:
        raise MathsError("the two models must have the same weights")
    shift = [a - b for a, b in zip(small.matrix.offset, large.matrix.offset, strict=True)]
    for values in (*small.matrix.columns, shift):
        left = least_squares(large.matrix.columns, values, [Fraction(0)] * large.n).deviance
        if small.width >= large.width or (left and left * 10**30 > sum(value**2 for value in values)):
            raise MathsError("the first model must be a special case of the second")


@function()
def anova(fit: Fit, larger: Fit | None = None) -> Value:
    """A table that tests each term, added in order, or tests a model against a `larger` one."""
    full = larger or fit
    if larger:
        _check_nested(fit, larger)
        stages = [(model.model.formula, model.width, model.deviance(model.width)) for model in (fit, larger)]
    else:
        ends = {"NULL": fit.null_width} | {
            t: end for t, end in fit.matrix.ends.items() if end > fit.null_width
        }
        stages = [(term, width, fit.deviance(width)) for term, width in ends.items()]
    residual_df = as_value(full.n - full.width)
    rows: list[dict[str, Any]] = []
    for (_, narrower, before), (name, width, after) in pairwise(stages):
        df, drop = as_value(width - narrower), full.number(max(before - after, Fraction(0)))
        row = {"names": name, "df": df, "ss": drop, "ms": drop / df, "deviance": drop}
        if not full.family.has_dispersion:
            row["p"] = pchisq(drop, df, lower_tail=False)
        elif full.dispersion not in (0, sympy.nan):
            row["f"] = drop / df / full.dispersion
            row["p"] = pf(row["f"], df, residual_df, lower_tail=False)
        rows.append(row | {"resid_df": full.n - width, "resid_deviance": full.number(after)})
    if full.model.family:
        name, width, deviance = stages[0]
        rows.insert(0, {"names": name, "resid_df": full.n - width, "resid_deviance": full.number(deviance)})
        fields = [
            "df",
            "deviance",
            "resid_df",
            "resid_deviance",
            *(["f"] if full.family.has_dispersion else []),
        ]
    else:
        rows.append(
            {"names": "Residuals", "df": residual_df, "ss": full.record["deviance"], "ms": full.dispersion}
        )
        fields = ["df", "ss", "ms", "f"]
    return {field: [row.get(field, sympy.nan) for row in rows] for field in ("names", *fields, "p")}


def critical_value(fit: Fitting, level: Expr) -> Expr:
    area = (1 + level) / 2
    return qt(area, as_value(fit.n - fit.width)) if fit.family.has_dispersion else qnorm(area)


@function()
def confint(fit: Fit, level: Probability = _USUAL_LEVEL, critical: Scalar | None = None) -> Value:
    """Each coefficient's limits: estimate ± t or z × SE. For a GLM that is R's `confint.default`.

    `critical` replaces the t or z, as with 1.96 or 2.
    """
    multiple = critical or critical_value(fit, level)
    pairs = zip(fit.record["coef"], fit.record["se"], strict=True)
    return [(b - multiple * se, b + multiple * se) for b, se in pairs]


def _predictors(fit: Fitting, newdata: Value, coef: tuple[Value, ...]) -> list[tuple[Expr, list[Expr]]]:
    """Each new row's linear predictor, and its entries in the model matrix."""
    if len(coef) != fit.width:
        raise MathsError(f"the model has {fit.width} coefficients")
    matrix = model_matrix(fit.formula, fit.data, _columns(newdata))
    number = as_value if matrix.is_exact else kept
    rows = [list(map(number, row)) for row in zip(*matrix.columns, strict=True)]
    return [
        (sympy.Add(number(shift), *(scalar(b) * x for b, x in zip(coef, row, strict=True))), row)
        for row, shift in zip(rows, matrix.offset, strict=True)
    ]


def _on_scale(fit: Fitting, eta: Expr, type: str) -> Expr:
    if type not in ("link", "response"):
        raise MathsError('the type is "link" or "response"')
    if type == "link" or fit.model.link == "identity":
        return eta
    with localcontext(DECIMALS):
        return kept(LINKS[fit.model.link].inverse(as_decimal(approximate(eta)))[0])


def _one_or_all(newdata: Value, results: list[Value]) -> Value:
    given = newdata.values() if isinstance(newdata, dict) else [newdata]
    return results if any(isinstance(values, tuple) for values in given) else results[0]


@function()
def predict(fit: Fit, newdata: Anything, type: Text = "link", coef: Items = ()) -> Value:
    """The prediction at `{"x": 3}`, or a list of them at `{"x": [3, 4]}`. A GLM's mean has type "response".

    `coef` replaces the coefficients, with rounded ones or with earlier answers.
    """
    predictors = _predictors(fit, newdata, coef or fit.record["coef"])
    return _one_or_all(newdata, [_on_scale(fit, eta, type) for eta, _ in predictors])


def _variance(fit: Fitting, row: list[Expr]) -> Expr:
    vcov = fit.record["vcov"]
    return sympy.Add(*(a * vcov[i][j] * b for i, a in enumerate(row) for j, b in enumerate(row)))


@function()
def predict_se(fit: Fit, newdata: Anything) -> Value:
    """The standard error of `predict`, on the scale of the link."""
    predictors = _predictors(fit, newdata, fit.record["coef"])
    return _one_or_all(newdata, [fit.root(_variance(fit, row)) for _, row in predictors])


@function()
def predict_interval(
    fit: Fit,
    newdata: Anything,
    interval: Text = "confidence",
    level: Probability = _USUAL_LEVEL,
    critical: Scalar | None = None,
) -> Value:
    """The limits for the mean response or, in a linear model with "prediction", for one new observation."""
    if interval != "confidence" and not (interval == "prediction" and fit.is_linear):
        raise MathsError('the interval is "confidence" or, for a linear model, "prediction"')
    multiple = critical or critical_value(fit, level)
    noise = fit.dispersion if interval == "prediction" else 0
    limits = []
    for eta, row in _predictors(fit, newdata, fit.record["coef"]):
        margin = multiple * fit.root(_variance(fit, row) + noise)
        ends = (_on_scale(fit, end, "response") for end in (eta - margin, eta + margin))
        limits.append(sorted(ends, key=approximate))
    return _one_or_all(newdata, limits)


@function()
def summary(result: Fields, gaps: Fields | None = None, places: Whole = 4) -> str:
    """A fit or an ANOVA table, printed under R's headings. `gaps` replaces entries: `{"x.se": box("se")}`."""
    return r_tables(result, gaps or {}, places)
