"""How a formula is built, ignoring the order of sums and products and harmless respellings."""

from problemgen.maths.numeric.tree import E, Node, power, rational, unsigned

_HALF = Node("quotient", (rational(1), rational(2)))


def _terms(node: Node) -> list[str]:
    if node.op != "sum":
        return [structure(node)]
    return [term for argument in node.args for term in _terms(argument)]


def _gather(node: Node, above: list[str], below: list[str]) -> int:
    """Sorts a product's factors to either side of the line, and returns its sign."""
    sign, node = unsigned(node)
    if node.op == "product":
        for factor in node.args:
            sign *= _gather(factor, above, below)
    elif node.op == "quotient":
        sign *= _gather(node.args[0], above, below) * _divide(node.args[1], below)
    elif node.op == "power" and not node.args[0].is_constant("e") and _is_negative_integer(node.args[1]):
        size = unsigned(node.args[1])[1]
        sign *= _divide(node.args[0] if size.value == 1 else power(node.args[0], size), below)
    elif node.value is not None:
        for side, whole in ((above, node.value.p), (below, node.value.q)):
            if whole != 1:
                side.append(str(whole))
    else:
        above.append(_factor(node))
    return sign


def _is_negative_integer(node: Node) -> bool:
    sign, size = unsigned(node)
    return sign < 0 and size.is_integer


def _divide(divisor: Node, below: list[str]) -> int:
    top: list[str] = []
    bottom: list[str] = []
    sign = _gather(divisor, top, bottom)
    # Dividing by a fraction stays as it is written, since turning it over is a step of a proof.
    below += [_fraction(top, bottom)] if bottom else top
    return sign


def _fraction(above: list[str], below: list[str]) -> str:
    return f"[{'*'.join(sorted(above))}/{'*'.join(sorted(below))}]"


def _factor(node: Node) -> str:
    if node.op == "sum":
        return f"({'+'.join(sorted(_terms(node)))})"
    if node.op == "call" and node.text in ("exp", "sqrt"):
        node = power(E, node.args[0]) if node.text == "exp" else power(node.args[0], _HALF)
    arguments = node.args
    if node.op == "power" and arguments[0].op == "sum" and arguments[1].text == "2":
        # A square is the same whichever way round its difference is written.
        terms = _terms(arguments[0])
        flipped = [term[1:] if term.startswith("-") else f"-{term}" for term in terms]
        return f"square({'+'.join(min(sorted(terms), sorted(flipped)))})"
    if node.definition and not arguments:
        arguments = tuple(Node("variable", text=name) for name in node.definition.parameters)
    return f"{node.op} {node.text}({','.join(map(structure, arguments))})"


def structure(formula: Node) -> str:
    """Equal for two formulas exactly when they are the same step of a proof. Notation is not expanded."""
    above: list[str] = []
    below: list[str] = []
    sign = _gather(formula, above, below)
    return ("-" if sign < 0 else "") + _fraction(above, below)
