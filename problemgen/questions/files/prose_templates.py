"""Prose with `<< expression >>`, `<% if %>` and `<% for %>`, all in the authors' language."""

import ast
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from problemgen.maths.language import evaluate, unpack
from problemgen.maths.printing.latex import prose
from problemgen.maths.printing.splicing import splice_latex, splice_typed
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import Value, entries, truth

MAX_PIECES = 20_000
MAX_LENGTH = 200_000
# The name that is true in prose for the boxed form, and false for the problem sheet.
BOXED = "boxed"

# A tag alone on its line takes the line with it.
_TAG = re.compile(
    r"^[ \t]*<%(?P<line>(?:(?!%>).)*)%>[ \t]*\n|<%(?P<tag>.*?)%>|<<(?!<)(?P<value>.*?)>>", re.M | re.S
)
_DOLLARS = re.compile(r"\\.|(\$\$?)", re.S)


@dataclass(slots=True)
class _Insert:
    source: str


@dataclass(slots=True)
class _If:
    branches: list[tuple[str, list["_Node"]]]


@dataclass(slots=True)
class _For:
    target: ast.expr
    source: str
    body: list["_Node"] = field(default_factory=list)


_Node = str | _Insert | _If | _For


@lru_cache(maxsize=8_192)
def _compile(template: str) -> list[_Node]:
    bodies: list[list[_Node]] = [[]]
    position = 0
    for tag in _TAG.finditer(template):
        bodies[-1].append(_literal(template[position : tag.start()]))
        position = tag.end()
        if tag["value"] is not None:
            bodies[-1].append(_Insert(tag["value"]))
        else:
            _apply_tag((tag["line"] or tag["tag"] or "").strip(), bodies)
    if len(bodies) > 1:
        raise MathsError("an <% if %> or <% for %> is never closed by <% endif %> or <% endfor %>")
    return [*bodies[0], _literal(template[position:])]


def _literal(text: str) -> str:
    if "<<" in text or "<%" in text:
        raise MathsError("a << or <% is never closed")
    return text


def _apply_tag(tag: str, bodies: list[list[_Node]]) -> None:
    word, _, rest = re.sub(r"\s", " ", tag).partition(" ")
    opened = bodies[-2][-1] if len(bodies) > 1 else None
    body: list[_Node] = []
    if word == "if":
        bodies[-1].append(_If([(rest, body)]))
        bodies.append(body)
    elif word == "for" and " in " in rest:
        target, _, source = rest.partition(" in ")
        bodies[-1].append(_For(parse(target).tree, source, body))
        bodies.append(body)
    elif word in ("elif", "else") and isinstance(opened, _If):
        opened.branches.append((rest if word == "elif" else "true", body))
        bodies[-1] = body
    elif (word, type(opened)) in (("endif", _If), ("endfor", _For)):
        bodies.pop()
    else:
        raise MathsError(f"<% {tag} %> is out of place; the tags are if, elif, else, endif, for and endfor")


def expressions(template: str) -> Iterator[tuple[str, frozenset[str]]]:
    """Every expression in a template, with the names that loops around it bind."""
    pending = [(node, frozenset[str]()) for node in _compile(template)]
    for node, bound in pending:
        if isinstance(node, _Insert | _For):
            yield node.source, bound
        if isinstance(node, _For):
            names = {name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)}
            pending += [(inner, bound | names) for inner in node.body]
        elif isinstance(node, _If):
            for condition, body in node.branches:
                yield condition, bound
                pending += [(inner, bound) for inner in body]


def _expand(nodes: list[_Node], scope: Mapping[str, Value], pieces: list[str | tuple[Value]]) -> None:
    """Appends literal text, and each inserted value in a tuple of its own."""
    for node in nodes:
        if len(pieces) > MAX_PIECES:
            raise MathsError(f"a text may be made of at most {MAX_PIECES:,} pieces")
        if isinstance(node, str):
            pieces.append(node)
        elif isinstance(node, _Insert):
            pieces.append((evaluate(node.source, scope),))
        elif isinstance(node, _For):
            for entry in entries(evaluate(node.source, scope)):
                _expand(node.body, ChainMap(unpack(node.target, entry), scope), pieces)  # type: ignore[arg-type]
        else:
            taken = (body for condition, body in node.branches if truth(evaluate(condition, scope)))
            _expand(next(taken, []), scope, pieces)


@lru_cache(maxsize=8_192)
def _crosses_dollar(literal: str) -> bool:
    """Whether it starts inside a formula and ends outside one, or the reverse."""
    return sum(map(bool, _DOLLARS.findall(literal))) % 2 == 1


def fill(template: str, scope: Mapping[str, Value], *, as_typed: bool = False) -> str:
    """The finished prose or, with `as_typed`, a formula in the students' grammar."""
    pieces: list[str | tuple[Value]] = []
    _expand(_compile(template), scope, pieces)
    text, in_maths = "", False
    for index, piece in enumerate(pieces):
        if isinstance(piece, str):
            in_maths ^= _crosses_dollar(piece)
            text += piece
            continue
        following = next((later for later in pieces[index + 1 : index + 8] if later != ""), "")
        after = following if isinstance(following, str) else ""
        if as_typed:
            text = splice_typed(text, piece[0], after)
        else:
            text = splice_latex(text, piece[0], after) if in_maths else text + prose(piece[0])
        if len(text) > MAX_LENGTH:
            raise MathsError(f"a text may have at most {MAX_LENGTH:,} characters")
    if in_maths:
        raise MathsError(r"a $ is never closed; write \$ for a dollar sign")
    return re.sub(r"\n\n\n+", "\n\n", text).strip()
