"""Setting a value into a formula that an author typed, so that the result says what was meant.

`a + << b >>x` must never come out as `a + -3x` or `a + 1x`, nor `<< p >>^2` as `-3^2`.
"""

import re

import sympy

from problemgen.maths.printing.latex import bracket, is_tidying, latex
from problemgen.maths.printing.plain import typed
from problemgen.maths.values import Latex, Value

_GREEK = "alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|nu|pi|rho|sigma|tau|phi|chi|psi|omega"
_FUNCTION = "ln|log|exp|sin|cos|tan"
_FACTOR_FOLLOWS = re.compile(
    rf"\s*(?:\\,)?\s*(?:[A-Za-z(]|\\left\(|\\(?:{_FUNCTION}|sqrt|hat|{_GREEK})(?![a-z]))"
)
_PRODUCT_FOLLOWS = re.compile(r"\s*(?:\\times|\\cdot(?!s)|\\div|/)")
_POWER_FOLLOWS = re.compile(r"\s*[\^!]")
_FACTOR_PRECEDES = re.compile(rf"(?:[\d)]|(?<![A-Za-z\\])[A-Za-z]+|\\(?:{_GREEK}))$")
_TIGHT_OPERATOR = re.compile(rf"(?:[-/]|\\(?:times|cdot|div|pm|{_FUNCTION}))$")
_ATOM = re.compile(r"\d+(?:\.\d+)?|\\?[A-Za-z]+(?:_\{\w+\})?")
_GROUP = re.compile(r"\{[^{}]*\}|\([^()]*\)")

_ZERO = re.compile(r"0(?:\.0+)?")
_LONE_MINUS = re.compile(r"(?:[$=({,]|\\approx)\s*-$")
# The last side of an equation so far, with what stands before it, and perhaps a relation after it.
_LAST_SIDE = re.compile(r"(?P<opening>\$|=|\\approx)(?P<side>[^$=]+?)\s*(?P<relation>=|\\approx)?$")
_SIDE_ENDS = re.compile(r"\s*(?:[.,;]?\s*\$|=|\\approx|,\s*\\q?quad)")
_UNSEEN = re.compile(r"\s|(?<=\\)[dt](?=frac)|\.0+$")
_UNIT_FACTOR = re.compile(r"(?<![\w.])1(?:\\,| \\cdot )")


def _outermost(formula: str) -> str:
    """The formula with the contents of its brackets and braces taken out."""
    changes = 1
    while changes:
        formula, changes = _GROUP.subn("#", formula)
    return formula


def splice_latex(before: str, value: Value, after: str) -> str:
    """`before` followed by the value, fitted to what stands on either side."""
    printed = latex(value)
    lead, tidies = before.rstrip(), is_tidying.get()
    if tidies and (shortened := _without_repeat(lead, printed, after)) is not None:
        return shortened
    if tidies and _ZERO.fullmatch(printed) and _LONE_MINUS.search(lead[-20:]):
        return lead[:-1] + printed
    if lead.endswith(("^", "_")):
        return f"{lead}{{{printed}}}"
    # Keeps `\le` and `x` from fusing into an unknown command.
    gap = " " if re.search(r"\\[A-Za-z]+$", before[-20:]) else ""
    outer = _outermost(printed)
    if not isinstance(value, sympy.Expr | Latex) or re.search(r"[=<>,&]|\\approx", outer):
        return before + gap + printed
    negative, is_sum = printed.startswith("-"), bool(re.search(r".[-+]", outer))
    after_factor, tight = _FACTOR_PRECEDES.search(lead[-20:]), _TIGHT_OPERATOR.search(lead[-20:])
    scales = _FACTOR_FOLLOWS.match(after)
    is_fraction = printed.startswith(r"\frac")
    if tidies and negative and scales and r"\ln" in outer and not (is_sum or after_factor or tight):
        sign = f"{lead[:-1]}- " if lead.endswith("+") else f"{before}-"
        return sign + bracket(printed[1:])
    if (
        (_POWER_FOLLOWS.match(after) and not _ATOM.fullmatch(printed) and outer not in ("#", r"\left#"))
        or ((after_factor or tight) and (negative or is_sum))
        or (after_factor and (printed[:1].isdigit() or is_fraction))
        or (is_sum and (scales or _PRODUCT_FOLLOWS.match(after)))
        or (scales and r"\ln" in outer)
        or (lead.endswith("/") and isinstance(value, sympy.Mul))
    ):
        return before + bracket(printed)
    if scales and printed in ("1", "-1") and not (tight and not lead.endswith("-")):
        printed = printed[:-1]
    if negative and lead.endswith("+"):
        return f"{lead[:-1]}- {printed[1:]}"
    return before + gap + printed


def _without_repeat(lead: str, printed: str, after: str) -> str | None:
    """The formula so far, if the value would only repeat its last step, as in `p = 5/6 = 5/6`."""
    if not (printed.startswith("=") or lead.endswith(("=", r"\approx"))) or not _SIDE_ENDS.match(after):
        return None
    recent = lead[-120:]
    if not (last := _LAST_SIDE.search(recent)):
        return None
    if last["relation"]:
        # A formula that is only `3 = 3` may be a check that two things agree.
        is_repeat = _same(last["side"], printed) and (last["opening"], last["relation"]) != ("$", "=")
    else:
        is_repeat = printed.startswith("=") and _same(last["side"], printed[1:])
    return lead[: len(lead) - len(recent) + last.end("side")] if is_repeat else None


def _same(one: str, other: str) -> bool:
    return _UNSEEN.sub("", one) == _UNSEEN.sub("", other)


def without_unit_factors(formula: str) -> str:
    """For a formula that was put together as typed text, where an inserted 1 has to stay."""
    return _UNIT_FACTOR.sub("", formula)


def splice_typed(before: str, value: Value, after: str) -> str:
    """The same for the students' grammar, where spare brackets do no harm."""
    printed = typed(value)
    alone = re.search(r"(?:^|[(,=<>])\s*$", before) and re.match(r"\s*(?:$|[),=<>])", after)
    fuses = before[-1:].isalnum() or after[:1].isalnum()
    if isinstance(value, str) or alone or (printed.isalnum() and not fuses):
        return before + printed
    return f"{before}({printed})"
