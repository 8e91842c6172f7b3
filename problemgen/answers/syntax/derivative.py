"""Differentiates a formula, so that a step of a chain may say `d/dz (…)`."""

from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import ONE, Node, Unreadable, call, difference, power, product, quotient

MAX_SIZE = 300
_ZERO = tree.rational(0)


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
        return product(_outer(node), self.of(args[0]))


def _outer(node: Node) -> Node:
    inside = node.args[0]
    match node.text:
        case "exp":
            return node
        case "ln":
            return quotient(ONE, inside)
        case "sqrt":
            return quotient(ONE, product(tree.rational(2), node))
        case "expit":
            return product(node, difference(ONE, node))
        case "logit":
            return quotient(ONE, product(inside, difference(ONE, inside)))
    raise Unreadable("derivative-unknown")


def derivative(formula: Node, variable: str) -> Node:
    """Shown as it was typed, and calculated from its definition."""
    worked = _Differentiator(variable).of(formula)
    return Node("derivative", (formula,), variable, definition=tree.Notation((), worked))
