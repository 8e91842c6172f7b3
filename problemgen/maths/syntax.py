"""Parsing the authors' expression language: Python's expression syntax, with `^` for powers."""

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from problemgen.maths.r_habits import syntax_remedy

MAX_LENGTH = 10_000
MAX_DEPTH = 60
MAX_DIGITS = 1_000

_ALLOWED = (
    ast.Constant, ast.Name, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call,
    ast.keyword, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Starred, ast.Subscript, ast.Slice,
    ast.Attribute, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension,
    ast.Load, ast.Store, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow,
    ast.MatMult, ast.BitAnd, ast.BitOr, ast.USub, ast.UAdd, ast.Not, ast.And, ast.Or, ast.Eq,
    ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn,
)  # fmt: skip
_TOKEN = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')
      | (?P<name>[^\W\d]\w*)
      | (?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?)(?P<glued>\w)?
      | [\^\n\#]""",
    re.VERBOSE,
)
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
_LITERAL = "_literal_"
# Python keeps these words for itself, but they are natural names for a value or a column.
_RESPELT = {word: f"_{word}_" for word in ("lambda", "yield", "class", "pass", "return", "break")}
_RESTORED = {respelt: word for word, respelt in _RESPELT.items()}


class MathsError(Exception):
    """An expression that cannot be read or evaluated."""


@dataclass(frozen=True, slots=True)
class Parsed:
    tree: ast.expr
    # Names read from outside, as values and as functions: `odds: odds(p)` is no cycle.
    names: frozenset[str]
    calls: frozenset[str]


@lru_cache(maxsize=16_384)
def parse(source: str) -> Parsed:
    if len(source) > MAX_LENGTH:
        raise MathsError(f"an expression may have at most {MAX_LENGTH:,} characters")
    literals: list[str | Fraction] = []
    python = _TOKEN.sub(lambda token: _respell(token, literals), source).strip()
    python = _with_equation_called(python)
    try:
        tree = ast.parse(python, mode="eval").body
    except SyntaxError as error:
        if remedy := syntax_remedy(source):
            raise MathsError(f"cannot read `{source.strip()}`: {remedy}") from None
        hint = "; write == to compare" if _LONE_EQUALS.search(source) else ""
        raise MathsError(f"cannot read `{source.strip()}`: {error.msg}{hint}") from None
    except (RecursionError, MemoryError, ValueError):
        raise MathsError(f"an expression may nest at most {MAX_DEPTH} deep") from None
    scan = _Scan(literals)
    tree = scan.visit(tree, frozenset(), 0)
    return Parsed(tree, frozenset(scan.names), frozenset(scan.calls))


def _respell(token: re.Match[str], literals: list[str | Fraction]) -> str:
    """Hides literals from Python, which would round decimals and read LaTeX's backslashes as escapes."""
    if token["name"]:
        return _RESPELT.get(token["name"], token["name"])
    if token["glued"]:
        raise MathsError(f"write a * after the {token['number']} in `{token.string.strip()}`")
    if token["number"] and len(token["number"]) > MAX_DIGITS:
        raise MathsError(f"a number may have at most {MAX_DIGITS:,} digits")
    if token["text"] or token["number"]:
        literals.append(Fraction(token["number"]) if token["number"] else token["text"][1:-1])
        return f" {_LITERAL}{len(literals) - 1} "
    if token[0] == "#":
        raise MathsError("an expression cannot hold a # comment")
    # Respelling `^` before parsing gives it the precedence of a power.
    return "**" if token[0] == "^" else " "


def _with_equation_called(python: str) -> str:
    """Makes `left = right` a call of `equation`. An = inside brackets names an argument."""
    for sign in _LONE_EQUALS.finditer(python):
        left, right = python[: sign.start()], python[sign.end() :]
        if sum(map(left.count, "([{")) == sum(map(left.count, ")]}")):
            return f"equation(({left}), ({right}))"
    return python


class _Scan:
    """Refuses the rest of Python, restores the literals and collects the free names."""

    def __init__(self, literals: list[str | Fraction]) -> None:
        self.literals = literals
        self.names: set[str] = set()
        self.calls: set[str] = set()

    def visit(self, node: Any, bound: frozenset[str], depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise MathsError(f"an expression may nest at most {MAX_DEPTH} deep")
        if not isinstance(node, _ALLOWED):
            raise MathsError(f"the expression language has no {type(node).__name__} syntax")
        if isinstance(node, ast.Name):
            return self._name(node, bound)
        if isinstance(node, ast.Constant) and not isinstance(node.value, bool):
            raise MathsError(f"{node.value!r} is not a value")
        if isinstance(node, ast.Call):
            if not isinstance(node.func, ast.Name) or node.func.id.startswith(_LITERAL):
                raise MathsError("only a named function can be called; write * to multiply")
            self.calls.add(node.func.id)
        if isinstance(node, ast.keyword) and node.arg == _RESPELT["lambda"]:
            node.arg = "lambda_"
        if isinstance(node, ast.Attribute):
            node.attr = _RESTORED.get(node.attr, node.attr)
        inner = bound
        for generator in getattr(node, "generators", ()):
            generator.iter = self.visit(generator.iter, inner, depth + 1)
            targets = (name.id for name in ast.walk(generator.target) if isinstance(name, ast.Name))
            inner |= {_RESTORED.get(name, name) for name in targets}
            generator.ifs = [self.visit(test, inner, depth + 1) for test in generator.ifs]
        for field, child in ast.iter_fields(node):
            if field in ("generators", "func"):
                continue
            if isinstance(child, ast.AST):
                setattr(node, field, self.visit(child, inner, depth + 1))
            elif isinstance(child, list):
                setattr(node, field, [self.visit(entry, inner, depth + 1) for entry in child])
        return node

    def _name(self, node: ast.Name, bound: frozenset[str]) -> ast.expr:
        index = node.id.removeprefix(_LITERAL)
        if index.isdigit() and int(index) < len(self.literals):
            literal: Any = self.literals[int(index)]
            return ast.Constant(literal)
        node.id = _RESTORED.get(node.id, node.id)
        if node.id not in bound:
            self.names.add(node.id)
        return node
