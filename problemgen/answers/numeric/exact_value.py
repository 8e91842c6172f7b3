"""A student's answer as an exact value, built from its tree. Text never reaches sympy."""

from collections.abc import Callable

import sympy
from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.syntax.vocabulary import INVERSES, TRIGONOMETRIC
from problemgen.maths.numeric.balls import ORDINARY_BITS, Allowance, Calculator, NotReal, OutOfRange
from problemgen.maths.numeric.jumps import JUMPING
from problemgen.maths.numeric.tree import Node, Unreadable, bare
from problemgen.maths.values import Expr, Phi, Value, symbol

# sympy cannot be interrupted, so it is given only what it surely handles at once. These count the parts that
# are not plain rationals.
MAX_PARTS, MAX_DEPTH = 120, 10
MAX_RATIONAL_BITS, MAX_RADICAND_BITS, MAX_POWER = 256, 40, 100

_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "oo": sympy.oo, "undefined": sympy.nan}
_FUNCTIONS: dict[str, Callable[..., Expr]] = {
    **{name: getattr(sympy, name) for name in (*TRIGONOMETRIC, "erf", "erfc", "factorial", *JUMPING)},
    **{f"arc{name}": getattr(sympy, f"a{name}") for name in INVERSES if name in TRIGONOMETRIC},
    "ln": sympy.log,
    "log": sympy.log,
    "abs": sympy.Abs,
    "Gamma": sympy.gamma,
    "C": sympy.binomial,
    "Phi": Phi,
    "min": sympy.Min,
    "max": sympy.Max,
    "logit": lambda p: sympy.log(p / (1 - p)),
    "probit": lambda p: sympy.sqrt(2) * sympy.erfinv(2 * p - 1),
}


class _TooElaborate(Exception):
    pass


def _is_small(formula: Expr, limit: int) -> bool:
    return all(abs(number.p) <= limit * number.q for number in formula.atoms(sympy.Rational))


def _power(base: Expr, exponent: Expr) -> Expr:
    numbers = exponent.atoms(sympy.Rational)
    is_rational_root = any(number.q > 1 for number in numbers) and (
        base is not sympy.E or exponent.has(sympy.log)
    )
    if not _is_small(exponent, MAX_POWER):
        raise _TooElaborate
    if is_rational_root:
        # A root makes sympy factorise the radicand, raised to nearly the root's degree.
        inside = base.atoms(sympy.Rational) | numbers
        bits = max(max(abs(number.p), number.q).bit_length() for number in inside)
        if bits > MAX_RADICAND_BITS or bits * max(number.q for number in numbers) > 4 * MAX_RATIONAL_BITS:
            raise _TooElaborate
    if base.is_number and exponent.is_Rational and exponent.q > 1 and base.is_negative:
        return (-1) ** exponent.p * (-base) ** exponent
    return base**exponent


def _call(name: str, arguments: list[Expr]) -> Expr:
    x = arguments[0]
    match name:
        case "exp":
            return _power(sympy.E, x)
        case "expit":
            return 1 / (1 + _power(sympy.E, -x))
        case "sqrt":
            return _power(x, sympy.S.Half)
        case "root":
            return _power(x, 1 / arguments[1])
        case "factorial" | "Gamma" | "C" if not all(_is_small(argument, MAX_POWER) for argument in arguments):
            raise _TooElaborate
    return _FUNCTIONS[name](*arguments)


class _Builder:
    def __init__(self, marking: Marking) -> None:
        self.marking = marking
        self.calculator = Calculator({}, Allowance())
        self.parts = 0

    def formula(self, node: Node, depth: int = 0) -> Expr:
        if node.op == "constant":
            return _CONSTANTS[node.text]
        if node.op == "variable":
            return symbol(node.text)
        if node.op == "negative":
            return -self.formula(node.args[0], depth)
        if not node.varies:
            value = self.calculator.value(node)
            if isinstance(value, fmpq) and value.height_bits() <= MAX_RATIONAL_BITS:
                return sympy.Rational(int(value.p), int(value.q))
            if isinstance(value, fmpq) or self.calculator.scale_bits > 4 * ORDINARY_BITS:
                raise _TooElaborate
        self.parts += len(node.args)
        if self.parts > MAX_PARTS or depth > MAX_DEPTH or node.definition:
            raise _TooElaborate
        arguments = [self.formula(argument, depth + 1) for argument in node.args]
        match node.op:
            case "sum":
                return sympy.Add(*arguments)
            case "product":
                return sympy.Mul(*arguments)
            case "quotient":
                return arguments[0] / arguments[1]
            case "power":
                return _power(*arguments)
        return _call(node.text, arguments)

    def value(self, node: Node) -> Value:
        node, key = bare(node), self.marking.key
        match node.op:
            case "list" | "point" | "matrix":
                return tuple(map(self.value, node.args))
            case "set":
                return frozenset(map(self.value, node.args))
            case "term":
                return "".join(name.text for name in node.args)
            case "union":
                return sympy.Union(*map(self.value, node.args))
            case "interval":
                return sympy.Interval(*map(self.value, node.args), node.text[0] == "(", node.text[1] == ")")
            case "letters" if key.traits.letters == "ordered":
                return tuple(node.text)
            case "letters":
                return frozenset(node.text) if key.several or len(node.text) != 1 else node.text
            case "chain" | "prose":
                raise _TooElaborate
        formula = self.formula(node)
        if formula.has(sympy.zoo, sympy.I) or (formula.has(sympy.nan) and node.op != "constant"):
            raise NotReal
        return formula


def value_of(answer: Node, marking: Marking) -> Value | None:
    try:
        return _Builder(marking).value(answer)
    except (_TooElaborate, NotReal, OutOfRange, Unreadable):
        return None
