"""Respells a step of a chain, so that steps which a reader takes for the same have one structure."""

from contextlib import suppress

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.answers.numeric.ranges import ranges_of
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.balls import NotReal, OutOfRange, midpoint
from problemgen.maths.numeric.points import any_points
from problemgen.maths.numeric.tree import Node, negative, unsigned

# Nobody's step is larger, and respelling one takes time in proportion to its size times its depth.
MAX_SIZE, MAX_DEPTH = 120, 14
_LINEAR = frozenset({"sum", "negative", "product", "quotient", "variable", "notation"})


def _terms(node: Node, sign: int) -> list[Node]:
    own, size = unsigned(node)
    if size.op == "sum":
        return [term for argument in size.args for term in _terms(argument, sign * own)]
    return [size if sign * own > 0 else negative(size)]


def _sum(node: Node) -> Node:
    """`b - a` is `-(a - b)`, and `a - (b + c)` is `a - b - c`."""
    ways = [_terms(node, 1), _terms(node, -1)]
    as_typed, flipped = (sorted(map(structure, terms)) for terms in ways)
    return Node("sum", tuple(ways[0])) if as_typed <= flipped else negative(Node("sum", tuple(ways[1])))


def _factors(node: Node) -> tuple[fmpq, list[Node], list[Node]]:
    """A product's rational coefficient, and its other factors above and below the line."""
    sign, node = unsigned(node)
    if node.value:
        return sign * node.value, [], []
    if node.op not in ("product", "quotient"):
        return fmpq(sign), [node], []
    coefficient = fmpq(sign)
    above: list[Node] = []
    below: list[Node] = []
    for index, argument in enumerate(node.args):
        number, top, bottom = _factors(argument)
        if node.op == "quotient" and index:
            number, top, bottom = 1 / number, [], [_fraction(top, bottom)] if bottom else top
        coefficient, above, below = coefficient * number, above + top, below + bottom
    return coefficient, above, below


def _fraction(above: list[Node], below: list[Node]) -> Node:
    return tree.quotient(tree.product(tree.ONE, *above), tree.product(tree.ONE, *below))


def _product(node: Node) -> Node:
    """Gathers a product's numbers, so that `2*2*x` is like `4x`."""
    coefficient, above, below = _factors(node)
    if not (above or below):
        return tree.rational(coefficient)
    size = _fraction([tree.rational(abs(coefficient)), *above], below)
    return size if coefficient > 0 else negative(size)


def is_small(step: Node) -> bool:
    return step.size <= MAX_SIZE and step.depth <= MAX_DEPTH


def is_plain_exponential(node: Node) -> bool:
    is_exp = node.op == "call" and node.text == "exp"
    if not (node.varies and (is_exp or (node.op == "power" and not node.args[0].varies))):
        return False
    return not any(part.varies and part.op not in _LINEAR for part in node.args[-1].walk())


def abbreviated(node: Node) -> Node:
    """`p` for `f(z)` is a mere abbreviation. Any other definition may be what is to be proved."""
    if node.op != "notation" or not node.definition or node.definition.parameters:
        return node
    body = node.definition.body
    return body if body.op == "notation" and body.args else node


def _exponential(node: Node, marking: Marking) -> Node | None:
    """`e^u`, `exp(ln(2)(z - 1))` and `2^(z - 1)` are known by their values. Algebra in an exponent is not."""
    if not is_plain_exponential(node):
        return None
    with suppress(NotReal, OutOfRange):
        points = any_points(ranges_of(marking.key.variables), 5)[::4]
        logs = (marking.compare.at(point).value(tree.call("ln", node)) for point in points)
        return Node("variable", text=" ".join(f"{float(midpoint(value)):.10g}" for value in logs))
    return None


def _respelt(node: Node, marking: Marking) -> Node:
    if exponential := _exponential(node, marking):
        return exponential
    node = abbreviated(node)
    args = tuple(_respelt(argument, marking) for argument in node.args)
    if node.op == "power" and (exponent := unsigned(args[1])[1].value) is not None and (exponent / 2).q == 1:
        args = unsigned(args[0])[1], args[1]
    node = Node(node.op, args, node.text, node.value, node.definition)
    return _sum(node) if node.op == "sum" else _product(node) if node.op in ("product", "quotient") else node


def likeness(step: Node, marking: Marking) -> str:
    return structure(_respelt(step, marking) if is_small(step) else step)
