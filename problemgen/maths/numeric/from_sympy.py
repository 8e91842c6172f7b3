"""Puts sympy's formulas to the same test of equality as students' answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import sympy
from flint import fmpq

from problemgen.errors import UserError
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import WORK_PER_ANSWER
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.jumps import JUMPING
from problemgen.maths.numeric.points import Range
from problemgen.maths.numeric.tree import Node, Unreadable, call
from problemgen.maths.syntax import MathsError

# A question's formulas may be far longer than an answer.
_WORK = 10 * WORK_PER_ANSWER
_OPERATIONS: dict[str, tree.Op] = {"Add": "sum", "Mul": "product", "Pow": "power"}
_CONSTANTS = {sympy.E: "e", sympy.pi: "pi", sympy.oo: "oo", -sympy.oo: "oo"}
_CIRCULAR = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_RECIPROCAL = ("sec", "csc", "cot", "sech", "csch", "coth")
# From sympy's names to the calculator's.
_FUNCTIONS = {
    **{name: name for name in (*_CIRCULAR, *_RECIPROCAL, "exp", "erf", "erfc", "factorial", "Phi")},
    **{name: name for name in (*JUMPING, "probit")},
    **{f"a{name}": f"arc{name}" for name in _CIRCULAR},
    "log": "ln", "Abs": "abs", "gamma": "Gamma", "binomial": "C", "Min": "min", "Max": "max",
}  # fmt: skip
_RANGES: ContextVar[tuple[Range, ...]] = ContextVar("ranges", default=())


@contextmanager
def ranging_over(ranges: tuple[Range, ...]) -> Iterator[None]:
    """Meanwhile, formulas are compared only within these ranges, which sympy's symbols cannot carry."""
    token = _RANGES.set(ranges)
    try:
        yield
    finally:
        _RANGES.reset(token)


def vanishes(formula: sympy.Expr) -> bool:
    """Whether it is zero wherever it is real. One that is real almost nowhere is not."""
    ranges = {known.name: known for known in _RANGES.get()}
    letters = tuple(ranges.get(name, Range(name)) for name in sorted(map(str, formula.free_symbols)))
    try:
        gap = _tree(formula)
        # This is real just where the gap is. It is never zero, which would prolong the search for points.
        domain = Node("sum", (call("abs", gap), tree.ONE))
        return Comparer(letters, _WORK).equal(gap, tree.rational(0), domain)
    except UserError:
        return False
    except Unreadable:
        raise MathsError("these formulas are too large to compare") from None


def _tree(formula: sympy.Expr) -> Node:
    if formula.is_Rational:
        return tree.rational(fmpq(formula.p, formula.q))
    if formula.is_Symbol:
        return Node("variable", text=str(formula))
    if formula in _CONSTANTS:
        return Node("constant", text=_CONSTANTS[formula])
    name, parts = type(formula).__name__, tuple(map(_tree, formula.args))
    if name in _OPERATIONS:
        return Node(_OPERATIONS[name], parts)
    if name in _FUNCTIONS:
        return call(_FUNCTIONS[name], *parts)
    if name == "erfinv":
        share = tree.quotient(Node("sum", (*parts, tree.ONE)), tree.rational(2))
        return tree.quotient(call("probit", share), call("sqrt", tree.rational(2)))
    raise MathsError(f"formulas that differ in {name} cannot be compared")
