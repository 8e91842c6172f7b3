"""What is printed about an answer: the hint beside its box, and its model answer in solutions."""

import re
from dataclasses import replace

import sympy

from problemgen.answers.parsed_keys import scheme_of
from problemgen.answers.records import Form, Key, Shape
from problemgen.answers.scoring.tolerance import parse_tolerance
from problemgen.maths.functions.display import dec, matrix
from problemgen.maths.printing.decimal_commas import local_typed
from problemgen.maths.printing.latex import bracket, latex, prose
from problemgen.maths.values import Value, entries, symbol
from problemgen.questions.variant import printed_unit
from problemgen.support.translation import gettext

# A comma or semicolon ends a clause of an author's hint, unless it is in a formula or brackets, or is quoted.
_CLAUSE = re.compile(r"(?:\$[^$]*\$|\([^)]*\)|`[^`]*`| [;,]|\d,\d|, as in|[^;,])+")
_ABOUT_TYPING = re.compile(
    r"(?i)\btyped?\b|`|\{\} for|separated by|joined by|row by row|between rows|bracket|^exact$"
)


def usual_shape(key: Key, value: Value) -> Shape:
    """What the usual hint tells the student. Only a list's depends on the answer."""
    if key.traits.entries != "in order":
        return Shape(rows=key.traits.entries == "in rows")
    if key.path:
        return Shape(points=True)
    return Shape(len(value), points=any(isinstance(entry, tuple) for entry in entries(value)))


def worded_shape(key: Key, hint: str, ask: str) -> Shape:
    """What an author's own hint and wording tell the student. They may leave the length to be found."""
    count = re.match(r"(\d{1,4}) \w\w", hint)
    shape = Shape(
        int(count[1]) if count else 0, "points" in hint, "row by row" in hint, is_directed(key, ask)
    )
    return replace(shape, own_hint=hint != usual_hint(key, shape))


def is_directed(key: Key, ask: str) -> bool:
    return (key.traits.letters == "ordered" and "in order" in ask) or (key.several and "that apply" in ask)


def usual_hint(key: Key, shape: Shape) -> str:
    kind, opening = key.traits, getattr(scheme_of(key), "hint", None)
    words = [opening(key, shape) if opening else ""]
    names_variables = key.variables and kind.hint_names_variables
    if names_variables:
        words.append(_in_terms_of(key))
    if key.dp is not None:
        words.append(gettext("{count} d.p.", count=key.dp) if key.dp else gettext("nearest whole number"))
    elif key.sf:
        words.append(gettext("{count} s.f.", count=key.sf))
    elif kind.hint_says_exact and not (key.names or names_variables or _has_margin(key)):
        words.append(gettext("exact"))
    return ", ".join(filter(None, words + _demands(key)))


def hint_on_paper(key: Key, own_hint: str, wording: str, label: str) -> str:
    """What the problem sheet must add to the wording: the form, rounding and unit, but not how to type."""
    own = [clause for clause in map(str.strip, _CLAUSE.findall(own_hint)) if not _ABOUT_TYPING.search(clause)]
    said = " ".join([wording, *own])
    wanted = []
    # A label such as $f(x)$ names the variables already.
    unnamed = [
        v for v in key.variables if not re.search(rf"[(,]\s*{re.escape(latex(symbol(v.name)))}", label)
    ]
    if unnamed and key.traits.hint_names_variables and "in terms of" not in said:
        wanted.append(_in_terms_of(key))
    if key.dp is not None and not re.search(rf"\b{key.dp}\W*(d\.?p|decimal)", said):
        wanted.append(
            gettext("to {count} d.p.", count=key.dp) if key.dp else gettext("to the nearest whole number")
        )
    if key.sf and not re.search(rf"\b{key.sf}\W*(s\.?f|significant)", said):
        wanted.append(gettext("to {count} s.f.", count=key.sf))
    if key.unit:
        wanted.append(gettext("in {unit}", unit=_unit_as_prose(key)))
    return ", ".join([*own, *wanted, *_demands(key)])


def _in_terms_of(key: Key) -> str:
    return gettext(
        "in terms of {letters}", letters=", ".join(f"${latex(symbol(v.name))}$" for v in key.variables)
    )


def _demands(key: Key) -> list[str]:
    words = []
    if _has_margin(key):
        words.append(gettext("to within {tolerance}", tolerance=local_typed(key.tolerance.strip("± "))))
    if key.percent:
        words.append(gettext("in per cent"))
    words += map(_form_in_words, key.forms)
    return words + [gettext("without {function}", function=name) for name in key.without]


def _form_in_words(form: Form) -> str:
    return {
        "lowest-terms": gettext("in lowest terms"),
        "single-log": gettext("as a single logarithm"),
        "decimal": gettext("as a decimal"),
        "integer": gettext("as a whole number"),
        "expanded": gettext("multiplied out"),
        "factored": gettext("factorised"),
    }[form]


def _unit_as_prose(key: Key) -> str:
    return re.sub(r"[$_]", r"\\\g<0>", printed_unit(key.unit))


def _has_margin(key: Key) -> bool:
    return bool(key.tolerance) and parse_tolerance(key.tolerance).size > 0


def shown(key: Key, value: Value, model: str, read_as: str, options: tuple[str, ...]) -> str:
    """The model answer as solutions print it. `read_as` is the marker's LaTeX for it."""
    bare = _shown_bare(key, value, model, read_as, options)
    unit = _unit_as_prose(key)
    return f"{bare}\N{NO-BREAK SPACE}{unit}" if unit else bare


def _shown_bare(key: Key, value: Value, model: str, read_as: str, options: tuple[str, ...]) -> str:
    if key.traits.written_as == "term":
        return model
    if key.traits.written_as == "antiderivative":
        # The model ends with its constant, whose letter is one that the formula does not use.
        return f"${latex(value)}{model.removeprefix(key.value)}$"
    if key.options:
        if key.traits.letters == "ticked" and not key.several:
            return f"{model}: {options[ord(model) - ord('A')].removesuffix('.')}"
        return model
    if not key.traits.is_solved or key.dp is not None or key.sf or key.forms or _has_margin(key):
        return f"${read_as}$"
    if model.startswith("[["):
        return f"${matrix(value)}$"
    if key.condition and isinstance(value, tuple):
        return f"${bracket(latex(value))}$"
    if isinstance(value, sympy.Expr) and value.is_number and value.is_finite and not value.is_Rational:
        return rf"${latex(value)} \approx {dec(value, 4)}$"
    return prose(value)
