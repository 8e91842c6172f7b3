"""Writes a tree out again: as LaTeX, to show how it was read, and as text that could be typed."""

import re
from itertools import accumulate

from problemgen.answers.syntax.normalising import GREEK
from problemgen.answers.syntax.vocabulary import parts_of
from problemgen.maths.numeric.tree import Node, decimal_of
from problemgen.maths.printing.decimal_commas import local_latex
from problemgen.support.translation import gettext, pgettext

# Groups of LaTeX inside one another. The typesetter gives up not far beyond this.
MAX_TYPESET_DEPTH = 16
_GROUP_EDGE = re.compile(r"(\{|\\left)|\}|\\right")
SUM, SIGNED, PRODUCT, POWER, ATOM = range(5)
_BINDING = {"sum": SUM, "negative": SIGNED, "either-sign": SIGNED, "product": PRODUCT, "quotient": PRODUCT}
_RELATIONS = {"=": "=", "<": "<", ">": ">", "<=": r"\le", ">=": r"\ge", "": r";\quad"}
_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty"}
_PLAIN_NAME = re.compile(r"[^(\[|]*")
_PIECE = re.compile(r"[^\W\d_]\w*'*|.", re.DOTALL)
_NOTATION_SIGNS = {
    "|": r"\mid ",
    "^": r"{}^",
    "∩": r"\cap ",
    "∪": r"\cup ",
    "≤": r"\le ",
    "≥": r"\ge ",
    " ": "",
}
_FUNCTIONS = {"ln": r"\ln", "Phi": r"\Phi", "Gamma": r"\Gamma", "probit": r"\Phi^{-1}"}


def _binding(node: Node) -> int:
    if node.op == "power" or (node.op == "number" and not node.text.replace(".", "").isdigit()):
        return POWER
    return _BINDING.get(node.op, ATOM)


def _as_words(words: str) -> str:
    return rf"\text{{{words}}}"


def _safe(word: str) -> str:
    return re.sub(r"[^A-Za-z0-9+\-,. ]", "?", word.replace("_", " "))


def _piece_of_notation(piece: re.Match[str]) -> str:
    if piece[0][0].isalpha():
        return f"{{{_name(piece[0])}}}"
    return _NOTATION_SIGNS.get(piece[0], piece[0] if piece[0] in "()[]=,+-/<>.0123456789" else "?")


def _name(name: str) -> str:
    if not _PLAIN_NAME.fullmatch(name):
        # A question's notation may be a whole phrase, such as `P(A|B)`.
        return _PIECE.sub(_piece_of_notation, name)
    parts = parts_of(name)
    base = _safe(parts.base)
    written = f"\\{base}" if base in GREEK else base if len(base) == 1 else rf"\text{{{base}}}"
    if parts.accent:
        written = rf"\{parts.accent}{{{written}}}"
    return written + (f"_{{{_safe(parts.subscript)}}}" if parts.subscript else "") + parts.primes


def _bracketed(node: Node, unless: int) -> str:
    return latex(node) if _binding(node) >= unless else rf"\left({latex(node)}\right)"


def _joined(nodes: tuple[Node, ...], separator: str = r",\ ") -> str:
    return separator.join(map(latex, nodes))


def _number(text: str) -> str:
    digits, _, exponent = text.removesuffix("%").lower().partition("e")
    scale = rf" \times 10^{{{int(exponent)}}}" if exponent else ""
    return digits + scale + (r"\%" if text.endswith("%") else "")


def _product(factors: tuple[Node, ...]) -> str:
    written = _bracketed(factors[0], SIGNED)
    for factor in factors[1:]:
        piece = _bracketed(factor, PRODUCT)
        needs_dot = piece[0] in "0123456789.-" or piece.startswith(r"\frac")
        written += (r" \cdot " if needs_dot else r"\,") + piece
    return written


def _call(name: str, arguments: tuple[Node, ...]) -> str:
    if name == "factorial":
        return _bracketed(arguments[0], ATOM) + "!"
    written = [latex(argument) for argument in arguments]
    first, last = written[0], written[-1]
    match name:
        case "sqrt":
            return rf"\sqrt{{{first}}}"
        case "root":
            return rf"\sqrt[{{{last}}}]{{{first}}}"
        case "abs":
            return rf"\left|{first}\right|"
        case "floor":
            return rf"\left\lfloor {first}\right\rfloor"
        case "ceiling":
            return rf"\left\lceil {first}\right\rceil"
        case "C":
            return rf"\binom{{{first}}}{{{last}}}"
        case "log":
            return rf"\log_{{{last}}}\left({first}\right)"
    inside = r",\ ".join(written)
    return _FUNCTIONS.get(name, rf"\operatorname{{{name}}}") + rf"\left({inside}\right)"


def latex(node: Node) -> str:
    args = node.args
    match node.op:
        case "number":
            return _number(node.text)
        case "variable" | "name":
            return _name(node.text)
        case "constant":
            return _CONSTANTS.get(node.text) or _as_words(gettext("undefined"))
        case "sum":
            signs = ["" if term.op in ("negative", "either-sign") else "+ " for term in args[1:]]
            rest = [sign + _bracketed(term, SIGNED) for sign, term in zip(signs, args[1:], strict=True)]
            return " ".join([latex(args[0]), *rest]).replace("+ -", "- ")
        case "negative" | "either-sign":
            return ("-" if node.op == "negative" else r"\pm ") + _bracketed(args[0], PRODUCT)
        case "product":
            return _product(args)
        case "quotient":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}"
        case "power":
            is_function = args[0].op == "call" and args[0].text not in ("abs", "floor", "ceiling", "C")
            return f"{{{_bracketed(args[0], ATOM + is_function)}}}^{{{latex(args[1])}}}"
        case "call":
            return _call(node.text, args)
        case "notation":
            return _name(node.text) + (rf"\left({_joined(args)}\right)" if args else "")
        case "derivative":
            return rf"\frac{{d}}{{d{_name(node.text)}}}\left({latex(args[0])}\right)"
        case "series":
            return rf"{latex(args[0])} + \cdots"
        case "restated":
            approximate = decimal_of(args[-1]) is not None and node.text == "≈"
            return _joined(args, r" \approx " if approximate else " = ")
        case "labelled":
            return latex(args[0])
        case "term":
            return _joined(args, "" if all(len(name.text) == 1 for name in args) else "{:}") or r"\emptyset"
        case "point":
            return rf"\left({_joined(args)}\right)"
        case "list":
            return _joined(args)
        case "set":
            return rf"\left\{{{_joined(args)}\right\}}" if args else r"\emptyset"
        case "matrix":
            rows = r" \\ ".join(_joined(row.args, " & ") for row in args)
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
        case "interval" if "?" in node.text:
            word = pgettext("between the ends of an interval", "to")
            return _joined(args, _as_words(f" {word} "))
        case "interval":
            return rf"\left{node.text[0]}{_joined(args)}\right{node.text[1]}"
        case "union":
            return _joined(args, r" \cup ") or r"\emptyset"
        case "chain":
            return " ".join([latex(args[0].args[0]), *map(latex, args[1:])])
        case "step":
            return f"{_RELATIONS[node.text]} {latex(args[0])}"
        case "letters":
            return _as_words(", ".join(node.text) or pgettext("no option chosen", "none"))
    return ""


def shown(answer: Node) -> str:
    """The answer as LaTeX, or a note in its place if it is nested too deeply to typeset."""
    written = latex(answer)
    if written.count("{") + written.count(r"\left") > MAX_TYPESET_DEPTH:
        depths = accumulate(1 if opening else -1 for opening in _GROUP_EDGE.findall(written))
        if max(depths) > MAX_TYPESET_DEPTH:
            return _as_words(gettext("(too deeply nested to show)"))
    return local_latex(written)


def _typed(node: Node, unless: int) -> str:
    return plain(node) if _binding(node) >= unless else f"({plain(node)})"


def plain(node: Node) -> str:
    """A formula, or a collection of them, in the grammar's plainest spelling."""
    args = node.args
    match node.op:
        case "sum":
            return " + ".join(_typed(term, SIGNED) for term in args).replace("+ -", "- ")
        case "negative" | "either-sign":
            return ("-" if node.op == "negative" else "±") + _typed(args[0], PRODUCT)
        case "product":
            return "*".join(_typed(factor, POWER) for factor in args)
        case "quotient":
            return f"{_typed(args[0], SIGNED)}/{_typed(args[1], POWER)}"
        case "power":
            return f"{_typed(args[0], ATOM)}^{_typed(args[1], ATOM)}"
        case "call" if node.text == "log":
            return f"log_({plain(args[1])})({plain(args[0])})"
        case "call" if node.text == "root":
            return f"√[{plain(args[1])}]({plain(args[0])})"
        case "term":
            return ":".join(name.text for name in args) or "{}"
        case "union":
            return " U ".join(map(plain, args)) or "{}"
        case "matrix":
            return "[" + ", ".join(f"[{plain(row)}]" for row in args) + "]"
    inside = ", ".join(map(plain, args))
    match node.op:
        case "list":
            return inside
        case "set":
            return f"{{{inside}}}"
        case "interval":
            brackets = node.text.replace("?", "")
            return brackets[0] + inside + brackets[1] if len(brackets) == 2 else f"[{inside}]"
    return f"{node.text}({inside})" if args else node.text
