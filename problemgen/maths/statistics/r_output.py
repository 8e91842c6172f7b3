"""Fitted models and ANOVA tables, laid out under R's headings."""

from collections.abc import Mapping

import sympy

from problemgen.maths.functions.display import dec, literally, table
from problemgen.maths.printing.decimal_commas import KEPT_POINT
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Latex, Value, compare
from problemgen.support.translation import current_language

_ANOVA = {"df": "Df", "ss": "Sum Sq", "ms": "Mean Sq", "f": "F value", "p": "Pr(>F)"}
_DEVIANCE = {"df": "Df", "deviance": "Deviance", "resid_df": "Resid. Df", "resid_deviance": "Resid. Dev"}
_LINEAR_FOOT = {
    "sigma": "Residual SE",
    "df": "Residual df",
    "r_squared": "R-squared",
    "adj_r_squared": "Adj. R-squared",
    "f": "F-statistic",
    "f_p": "p-value",
}
_GLM_FOOT = {
    "null_deviance": "Null deviance",
    "null_df": "Null df",
    "deviance": "Residual deviance",
    "df": "Residual df",
    "dispersion": "Dispersion",
    "aic": "AIC",
}


def _decimal(value: Value, places: int) -> Latex:
    """R prints a point in every language."""
    printed: Latex = dec(value, places)
    return Latex(printed.replace(".", KEPT_POINT)) if current_language().has_decimal_comma else printed


def _cell(field: str, value: Value, places: int) -> Value:
    if value is sympy.nan:
        return ""
    if field.endswith("df"):
        return value
    if field in ("p", "f_p"):
        places = max(places, 4)
        smallest = sympy.Rational(1, 10**places)
        if compare(value, smallest) < 0:
            return Latex(f"{{<}}{_decimal(smallest, places)}")
    return _decimal(value, places)


def _headings(result: Mapping[str, Value]) -> tuple[dict[str, str], dict[str, str]]:
    """Of the table's columns, and of the single values beneath it."""
    if "ss" in result:
        return _ANOVA, {}
    if "resid_deviance" in result:
        return _DEVIANCE | ({"f": "F", "p": "Pr(>F)"} if "f" in result else {"p": "Pr(>Chi)"}), {}
    if "coef" not in result:
        raise MathsError("expected what `lm`, `glm`, `aov` or `anova` gives")
    is_fixed = result["family"] in ("binomial", "poisson")
    letter = "z" if is_fixed else "t"
    columns = {
        "coef": "Estimate",
        "se": "Std. Error",
        "statistic": f"{letter} value",
        "p": f"Pr(>|{letter}|)",
    }
    foot = _GLM_FOOT if result["family"] else _LINEAR_FOOT
    return columns, {
        field: heading
        for field, heading in foot.items()
        if result[field] is not sympy.nan and not (is_fixed and field == "dispersion")
    }


def printed_entries(result: Mapping[str, Value], gaps: Mapping[str, Value]) -> dict[str, Value]:
    """The numbers that the gaps leave in the output, each under the name that a gap would give it."""
    columns, foot = _headings(result)
    cells = {
        f"{name}.{field}": result[field][row]
        for row, name in enumerate(result["names"])
        for field in columns
        if field not in gaps
    }
    entries = cells | {field: result[field] for field in foot}
    return {key: value for key, value in entries.items() if key not in gaps and value is not sympy.nan}


def r_tables(result: Mapping[str, Value], gaps: Mapping[str, Value], places: int) -> str:
    columns, foot = _headings(result)
    names = result["names"]
    known = [*columns, *foot, *(f"{name}.{field}" for name in names for field in columns)]
    for key in gaps:
        if key not in known:
            # A misspelt gap would print the answer that it was meant to hide.
            fields = [f"{field} ({heading})" for field, heading in columns.items()]
            raise MathsError(
                f"the output has no entry '{key}'. Write row.field, as in '{known[-1]}'. "
                f"The rows are {', '.join(names)}, and the fields {', '.join(fields)}"
                + (f". Beneath the table are {', '.join(foot)}" if foot else "")
            )

    def entry(field: str, value: Value, row: str = "") -> Value:
        own = gaps.get(f"{row}.{field}")
        if own is not None:
            return own
        return gaps[field] if field in gaps and value is not sympy.nan else _cell(field, value, places)

    def is_shown(field: str) -> bool:
        return gaps.get(field) != "" or any(f"{name}.{field}" in gaps for name in names)

    fields = list(filter(is_shown, columns))
    rows = tuple(tuple(entry(f, result[f][i], name) for f in fields) for i, name in enumerate(names))
    stub = tuple(map(literally, names))
    printed = table(rows, ("", *(columns[field] for field in fields)), stub)
    if beneath := [field for field in foot if gaps.get(field) != ""]:
        line = tuple(entry(field, result[field]) for field in beneath)
        printed += table((line,), tuple(foot[field] for field in beneath))
    return printed
