"""A formula or an answer as a tree, the limits on reading, and the error for what cannot be read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from flint import fmpq

from problemgen.support.messages import Detail, Message

MAX_LENGTH = 2000
MAX_NESTING = 50
MAX_EXPONENT = 1000
MAX_ENTRIES = 200
# A bracket can hold a sum of products of powers, so a tree is deeper than its brackets.
MAX_TREE_DEPTH = 3 * MAX_NESTING

Op = Literal[
    # Formulas. `text` is a number's digits or the name of a variable, constant, function or notation.
    "number", "variable", "constant", "sum", "negative", "either-sign", "product", "quotient", "power",
    "call", "notation",
    # One value written several ways (`ln 3 ≈ 1.10`), the most exact first; and `TP = 2` in a list.
    "restated", "labelled",
    # A term's arguments are names. An interval's `text` is its two brackets, with `?` for an unstated end.
    "name", "term", "point", "list", "set", "matrix", "interval", "union",
    # A step's `text` is the relation that leads to it. Letters are kept in `text`, as typed.
    "chain", "step", "letters", "prose",
    # Only in steps: `d/dz (…)`, with the variable in `text`, and a sum that ends in dots.
    "derivative", "series",
]  # fmt: skip


class Unreadable(Exception):
    """The text is malformed, ambiguous or over a limit."""

    def __init__(self, code: str, *details: Detail, at: int = 0) -> None:
        self.why = Message(code, details)
        self.position = at

    def __str__(self) -> str:
        return str(self.why)


def too_deep(position: int = 0) -> Unreadable:
    return Unreadable("too-deep", MAX_NESTING, at=position)


def too_large(position: int = 0) -> Unreadable:
    return Unreadable("too-large", MAX_EXPONENT, at=position)


@dataclass(frozen=True, slots=True)
class Notation:
    """What a piece of the question's notation stands for."""

    parameters: tuple[str, ...]
    body: "Node"


# Nodes compare by identity, which makes them cheap to look up; `structure` compares their shapes.
@dataclass(slots=True, eq=False)
class Node:
    op: Op
    args: tuple["Node", ...] = ()
    text: str = ""
    value: fmpq | None = None
    definition: Notation | None = None
    depth: int = field(init=False, default=0)
    size: int = field(init=False, default=1)
    varies: bool = field(init=False, default=False)

    def __post_init__(self) -> None:
        self.varies = self.op == "variable" or (self.definition is not None and self.definition.body.varies)
        for argument in self.args:
            self.size += argument.size
            self.varies = self.varies or argument.varies
            if argument.depth >= self.depth:
                self.depth = argument.depth + 1
        if self.depth > MAX_TREE_DEPTH:
            raise too_deep()

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(node.args)

    def is_constant(self, name: str) -> bool:
        return self.op == "constant" and self.text == name

    @property
    def is_integer(self) -> bool:
        """Written as plain digits."""
        return self.op == "number" and self.text.isdigit()


def rational(value: fmpq | int) -> Node:
    exact = fmpq(value)
    if exact < 0:
        return negative(rational(-exact))
    if exact.q != 1:
        return quotient(rational(fmpq(exact.p)), rational(fmpq(exact.q)))
    return Node("number", text=str(exact), value=exact)


def negative(node: Node) -> Node:
    return Node("negative", (node,))


def difference(left: Node, right: Node) -> Node:
    return Node("sum", (left, negative(right)))


def product(*factors: Node) -> Node:
    return factors[0] if len(factors) == 1 else Node("product", factors)


def quotient(top: Node, bottom: Node) -> Node:
    return Node("quotient", (top, bottom))


def power(base: Node, exponent: Node) -> Node:
    return Node("power", (base, exponent))


def call(name: str, *arguments: Node) -> Node:
    return Node("call", arguments, name)


ONE, TEN, HUNDRED = rational(1), rational(10), rational(100)
E = Node("constant", text="e")
INFINITY = Node("constant", text="oo")
CONTAINERS = frozenset({"point", "list", "set", "matrix", "interval", "union"})


def unsigned(node: Node) -> tuple[int, Node]:
    """The sign written in front of a formula, and the rest."""
    sign = 1
    while node.op == "negative":
        sign, node = -sign, node.args[0]
    return sign, node


def infinite(node: Node) -> int:
    """1 for ∞, -1 for -∞, and 0 for anything else."""
    sign, rest = unsigned(node)
    return sign if rest.is_constant("oo") else 0


def is_formula(node: Node) -> bool:
    """Whether an entry is something to calculate, rather than a point, a term, ∞ or `undefined`."""
    return not (node.op in CONTAINERS or node.op == "term" or node.is_constant("undefined") or infinite(node))


def bare(node: Node) -> Node:
    """An entry without its label or restatements."""
    while node.op in ("labelled", "restated"):
        node = node.args[0]
    return node


def rewritten(node: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with `change` applied to every node, from the leaves up."""
    return change(replace(node, args=tuple(rewritten(argument, change) for argument in node.args)))


def map_entries(node: Node, change: Callable[[Node], Node]) -> Node:
    """The same shape with `change` applied to each formula in it."""
    node = bare(node)
    if node.op in CONTAINERS:
        return Node(node.op, tuple(map_entries(entry, change) for entry in node.args), node.text)
    return change(node) if is_formula(node) else node


def last_place(written: Decimal) -> int:
    """The power of ten of its last digit."""
    return int(written.as_tuple().exponent)


def decimal_of(node: Node) -> Decimal | None:
    """A bare decimal, percentage or scientific literal, with the digits that were written."""
    sign, node = unsigned(node)
    shift = 0
    if node.op == "product" and len(node.args) == 2 and node.args[1].op == "power":
        base, exponent = node.args[1].args
        direction, size = unsigned(exponent)
        if not (base.is_integer and base.text == "10" and size.is_integer and len(size.text) < 5):
            return None
        shift = direction * int(size.text)
        inner_sign, node = unsigned(node.args[0])
        sign *= inner_sign
    if node.op != "number":
        return None
    _, digits, place = Decimal(node.text.removesuffix("%")).as_tuple()
    return Decimal((int(sign < 0), digits, int(place) + shift - 2 * node.text.endswith("%")))
