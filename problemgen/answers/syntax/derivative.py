"""Differentiates a formula, for a step of a chain that says `d/dz (…)`."""

from collections.abc import Callable

from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import (
    ONE,
    Node,
    Unreadable,
    call,
    difference,
    negative,
    power,
    product,
    quotient,
)

MAX_SIZE = 300
_ZERO, _TWO = tree.rational(0), tree.rational(2)
_PI = Node("constant", text="pi")


class _Differentiator:
    def __init__(self, variable: str) -> None:
        self.variable = variable
        self.steps = 0

    def count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_SIZE:
            raise Unreadable("derivative-too-large")

    def expanded(self, node: Node) -> Node:
        """What a piece of notation stands for."""
        assert node.definition
        self.count(node.definition.body.size)
        bound = dict(zip(node.definition.parameters, node.args, strict=False))

        def substituted(part: Node) -> Node:
            if part.op == "variable":
                return bound.get(part.text, part)
            if bound and part.definition and len(part.args) < max(1, len(part.definition.parameters)):
                # Notation without arguments, such as `u`, depends on the parameters unseen.
                return tree.rewritten(self.expanded(part), substituted)
            return part

        return tree.rewritten(node.definition.body, substituted)

    def of(self, node: Node) -> Node:
        self.count(1)
        args = node.args
        if not node.varies:
            return _ZERO
        if node.definition:
            return self.of(self.expanded(node))
        match node.op:
            case "variable":
                return ONE if node.text == self.variable else _ZERO
            case "sum" | "negative":
                return Node(node.op, tuple(map(self.of, args)))
            case "product":
                self.count(len(args))
                places = [index for index, factor in enumerate(args) if factor.varies]
                return Node(
                    "sum", tuple(product(*args[:i], self.of(args[i]), *args[i + 1 :]) for i in places)
                )
            case "quotient":
                top, bottom = args
                return quotient(difference(self.of(top), product(node, self.of(bottom))), bottom)
            case "power" if not args[1].varies:
                return product(args[1], power(args[0], difference(args[1], ONE)), self.of(args[0]))
            case "power":
                return product(node, self.of(product(args[1], call("ln", args[0]))))
        if len(args) > 1:
            return self.of(_with_one_argument(node))
        if node.text not in _SLOPES:
            raise Unreadable("derivative-unknown")
        return product(_SLOPES[node.text](args[0], node), self.of(args[0]))


def _square(node: Node) -> Node:
    return power(node, _TWO)


def _bell(node: Node) -> Node:
    """The slope of erf."""
    return quotient(product(_TWO, call("exp", negative(_square(node)))), call("sqrt", _PI))


def _density(node: Node) -> Node:
    """The slope of Phi."""
    return quotient(_bell(quotient(node, call("sqrt", _TWO))), call("sqrt", tree.rational(8)))


# The slope of each function, from its argument and its value. Those that jump, such as floor, are left out:
# their slope of 0 would hide the jump.
_SLOPES: dict[str, Callable[[Node, Node], Node]] = {
    "exp": lambda x, y: y,
    "ln": lambda x, y: quotient(ONE, x),
    "sqrt": lambda x, y: quotient(ONE, product(_TWO, y)),
    "abs": lambda x, y: quotient(x, y),
    "expit": lambda x, y: product(y, difference(ONE, y)),
    "logit": lambda x, y: quotient(ONE, product(x, difference(ONE, x))),
    "Phi": lambda x, y: _density(x),
    "probit": lambda x, y: quotient(ONE, _density(y)),
    "erf": lambda x, y: _bell(x),
    "erfc": lambda x, y: negative(_bell(x)),
    "sin": lambda x, y: call("cos", x),
    "cos": lambda x, y: negative(call("sin", x)),
    "tan": lambda x, y: _square(call("sec", x)),
    "cot": lambda x, y: negative(_square(call("csc", x))),
    "sec": lambda x, y: product(y, call("tan", x)),
    "csc": lambda x, y: negative(product(y, call("cot", x))),
    "sinh": lambda x, y: call("cosh", x),
    "cosh": lambda x, y: call("sinh", x),
    "tanh": lambda x, y: _square(call("sech", x)),
    "coth": lambda x, y: negative(_square(call("csch", x))),
    "sech": lambda x, y: negative(product(y, call("tanh", x))),
    "csch": lambda x, y: negative(product(y, call("coth", x))),
    "arcsin": lambda x, y: quotient(ONE, call("cos", y)),
    "arccos": lambda x, y: negative(quotient(ONE, call("sin", y))),
    "arctan": lambda x, y: quotient(ONE, Node("sum", (ONE, _square(x)))),
    "arcsinh": lambda x, y: quotient(ONE, call("cosh", y)),
    "arccosh": lambda x, y: quotient(ONE, call("sinh", y)),
    "arctanh": lambda x, y: quotient(ONE, difference(ONE, _square(x))),
}


def _with_one_argument(node: Node) -> Node:
    """A function of several arguments, in terms of functions of one."""
    first, second, *others = node.args
    match node.text:
        case "log":
            return quotient(call("ln", first), call("ln", second))
        case "root":
            return power(first, quotient(ONE, second))
        case "min" | "max":
            gap = call("abs", difference(first, second))
            pair = quotient(Node("sum", (first, second, gap if node.text == "max" else negative(gap))), _TWO)
            return call(node.text, pair, *others) if others else pair
    raise Unreadable("derivative-unknown")


def derivative(formula: Node, variable: str) -> Node:
    """Shown as it was typed, and calculated from its definition."""
    worked = _Differentiator(variable).of(formula)
    return Node("derivative", (formula,), variable, definition=tree.Notation((), worked))
