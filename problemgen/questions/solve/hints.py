"""What is printed about an answer: the hint beside its box, and its model answer in solutions."""

import sympy

from problemgen.answers.records import Key
from problemgen.maths.functions.display import dec, matrix
from problemgen.maths.printing.latex import bracket, latex, prose
from problemgen.maths.values import Value, entries, symbol

_FORMS = {
    "lowest-terms": "in lowest terms",
    "single-log": "as a single logarithm",
    "decimal": "as a decimal",
    "integer": "as a whole number",
    "expanded": "multiplied out",
    "factored": "factorised",
}


def hint(key: Key, value: Value) -> str:
    """Says what to type, and nothing that depends on the answer except its length."""
    rounding = f"{key.dp} d.p." if key.dp is not None else f"{key.sf} s.f." if key.sf else ""
    if key.dp == 0:
        rounding = "nearest whole number"
    letters = ", ".join(f"${latex(symbol(variable.name))}$" for variable in key.variables)
    in_terms = f"in terms of {letters}" if letters and key.kind not in ("interval", "steps") else ""
    numeric = key.kind in ("exact", "interval", "list", "set", "matrix") and not (key.names or in_terms)
    demands = (
        ["in per cent"] * key.percent
        + [_FORMS[form] for form in key.forms]
        + [f"without {name}" for name in key.without]
    )
    return ", ".join(filter(None, [_shape(key, value), in_terms, rounding or "exact" * numeric, *demands]))


def _shape(key: Key, value: Value) -> str:
    match key.kind:
        case "interval":
            return "interval, with open or closed ends" if key.ends_count else "interval"
        case "list" if key.path:
            return "points in order"
        case "list":
            points = any(isinstance(entry, tuple) for entry in entries(value))
            return f"{len(value)} {'letters' if key.options else 'points' if points else 'values'} in order"
        case "set":
            return "set, in any order"
        case "matrix":
            return "row by row, with ; between rows"
        case "choice":
            return "all letters that apply" if key.several else "one letter"
        case "order":
            return "letters in order" + ("; not all belong" if key.options > len(key.after) else "")
        case "steps":
            return "steps joined by =" if key.relation == "=" else "steps joined by =, <, <=, > or >="
        case "witness":
            return "any that works"
    return ""


def shown(key: Key, value: Value, model: str, read_as: str, options: tuple[str, ...]) -> str:
    """`read_as` is the marker's LaTeX for the model answer."""
    if key.options:
        if key.kind == "choice" and not key.several:
            return f"{model}: {options[ord(model) - ord('A')].removesuffix('.')}"
        return model
    if key.kind == "steps" or key.dp is not None or key.sf or key.forms:
        return f"${read_as}$"
    if key.kind == "matrix" or model.startswith("[["):
        return f"${matrix(value)}$"
    if key.kind == "witness" and isinstance(value, tuple):
        return f"${bracket(latex(value))}$"
    if isinstance(value, sympy.Expr) and value.is_number and value.is_finite and not value.is_Rational:
        return rf"${latex(value)} \approx {dec(value, 4)}$"
    return prose(value)
