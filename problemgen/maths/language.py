"""Evaluating the authors' expression language: exact, bounded, and unable to reach Python."""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy

from problemgen.errors import did_you_mean
from problemgen.maths.arithmetic import COMPARISONS, OPERATORS
from problemgen.maths.chance import Chance
from problemgen.maths.library import library
from problemgen.maths.r_habits import function_hint
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import (
    Value,
    Words,
    as_set,
    as_value,
    check_size,
    describe,
    entries,
    fraction,
    truth,
    whole,
)
from problemgen.support.watchdog import Overrun

MAX_STEPS = 1_000_000

CONSTANTS: Mapping[str, Value] = {
    "e": sympy.E,
    "pi": sympy.pi,
    "oo": sympy.oo,
    "undefined": sympy.nan,
    "true": True,
    "false": False,
}

_Locals = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Defined:
    """A function that a question defines, such as `p(x): a + b*x`."""

    parameters: tuple[str, ...]
    source: str
    scope: Mapping[str, Value]

    def bind(self, name: str, arguments: list[Value], keywords: Mapping[str, Value]) -> dict[str, Value]:
        """The value of each parameter in a call."""
        if keywords or len(arguments) != len(self.parameters):
            raise MathsError(f"{name} takes ({', '.join(self.parameters)})")
        return dict(zip(self.parameters, arguments, strict=True))


def evaluate(source: str, scope: Mapping[str, Value], chance: Chance | None = None) -> Value:
    """The value of `source`. Random functions work only when given a source of chance."""
    return evaluate_tree(parse(source).tree, scope, chance)


def evaluate_tree(tree: ast.expr, scope: Mapping[str, Value], chance: Chance | None = None) -> Value:
    try:
        return _Evaluation(scope, chance).value(tree, {})
    except RecursionError:
        raise MathsError("functions or values are nested too deeply") from None


def unpack(target: ast.expr, value: Value) -> dict[str, Value]:
    """The names that a loop's target, such as `x, y`, takes from one entry."""
    if isinstance(target, ast.Name):
        return {target.id: value}
    if not isinstance(target, ast.Tuple | ast.List):
        raise MathsError("a loop needs a name, or names with commas, after `for`")
    parts = entries(value)
    if len(parts) != len(target.elts):
        raise MathsError(f"cannot share {len(parts)} values among {len(target.elts)} names")
    return {
        n: v for inner, part in zip(target.elts, parts, strict=True) for n, v in unpack(inner, part).items()
    }


class _Evaluation:
    def __init__(self, scope: Mapping[str, Value], chance: Chance | None) -> None:
        self.scope = scope
        self.chance = chance
        self.steps = 0

    def value(self, node: ast.expr, local: _Locals) -> Value:
        self._spend(1)
        result = _RULES[type(node)](self, node, local)
        if type(result) is tuple and type(node) not in (ast.Name, ast.Attribute):
            self._charge_for(result)
        return Words(result) if type(result) is str else result

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise MathsError(f"an expression may take at most {MAX_STEPS:,} steps")

    def _charge_for(self, nested: tuple[Value, ...]) -> None:
        """Counts inner lists too: `[a, a]` again and again doubles a value at no other cost."""
        self._spend(len(nested))
        for entry in nested:
            if type(entry) is tuple:
                self._charge_for(entry)

    def constant(self, node: ast.Constant, local: _Locals) -> Value:
        return _literal(node)

    def name(self, node: ast.Name, local: _Locals) -> Value:
        for names in (local, self.scope, CONSTANTS):
            if node.id in names:
                return names[node.id]
        near = did_you_mean(node.id, [*local, *self.scope, *CONSTANTS])
        raise MathsError(f"nothing is called '{node.id}'.{near}")

    def binary(self, node: ast.BinOp, local: _Locals) -> Value:
        return OPERATORS[type(node.op)](self.value(node.left, local), self.value(node.right, local))

    def unary(self, node: ast.UnaryOp, local: _Locals) -> Value:
        operand = self.value(node.operand, local)
        if isinstance(node.op, ast.Not):
            return not truth(operand)
        return OPERATORS[ast.Mult](fraction(-1 if isinstance(node.op, ast.USub) else 1, 1), operand)

    def logical(self, node: ast.BoolOp, local: _Locals) -> Value:
        combine = all if isinstance(node.op, ast.And) else any
        return combine(truth(self.value(operand, local)) for operand in node.values)

    def comparison(self, node: ast.Compare, local: _Locals) -> Value:
        left = self.value(node.left, local)
        for relation, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand, local)
            if not COMPARISONS[type(relation)](left, right):
                return False
            left = right
        return True

    def conditional(self, node: ast.IfExp, local: _Locals) -> Value:
        return self.value(node.body if truth(self.value(node.test, local)) else node.orelse, local)

    def _spread(self, nodes: list[ast.expr], local: _Locals) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values.extend(entries(self.value(node.value, local)))
            else:
                values.append(self.value(node, local))
        check_size(len(values))
        return values

    def call(self, node: ast.Call, local: _Locals) -> Value:
        assert isinstance(node.func, ast.Name)
        name = node.func.id
        arguments = self._spread(node.args, local)
        keywords = {keyword.arg or "**": self.value(keyword.value, local) for keyword in node.keywords}
        # A scope files its functions as `f()`, so a value may share a function's name.
        defined = self.scope.get(f"{name}()") or library().get(name)
        if isinstance(defined, Defined):
            passed = defined.bind(name, arguments, keywords)
            outer, self.scope = self.scope, defined.scope
            result = self.value(parse(defined.source).tree, passed)
            self.scope = outer
            return result
        if defined is None:
            raise MathsError(unknown_function(name, self.scope))
        try:
            return defined.call(arguments, keywords, self.chance)
        except Overrun as overrun:
            overrun.doing = name
            raise

    def sequence(self, node: ast.List | ast.Tuple, local: _Locals) -> Value:
        return tuple(self._spread(node.elts, local))

    def set_(self, node: ast.Set, local: _Locals) -> Value:
        return as_set(self._spread(node.elts, local))

    def record(self, node: ast.Dict, local: _Locals) -> Value:
        pairs = zip(node.keys, node.values, strict=True)
        return _record((self.value(k, local), self.value(v, local)) for k, v in pairs if k is not None)

    def field(self, node: ast.Attribute, local: _Locals) -> Value:
        return _look_up(self.value(node.value, local), node.attr)

    def index(self, node: ast.Subscript, local: _Locals) -> Value:
        collection = self.value(node.value, local)
        if isinstance(collection, dict):
            return _look_up(collection, self.value(node.slice, local))
        members = collection if isinstance(collection, str) else entries(collection)
        if isinstance(node.slice, ast.Slice):
            ends = (node.slice.lower, node.slice.upper, node.slice.step)
            lower, upper, step = (whole(self.value(end, local)) if end else None for end in ends)
            if step == 0:
                raise MathsError("a slice's step cannot be 0")
            return members[lower:upper:step]
        position = whole(self.value(node.slice, local))
        if not -len(members) <= position < len(members):
            raise MathsError(f"a list of {len(members)} has no entry {position}; entries count from 0")
        return members[position]

    def _loops(self, loops: list[ast.comprehension], local: _Locals) -> Iterator[_Locals]:
        if not loops:
            yield local
            return
        for entry in entries(self.value(loops[0].iter, local)):
            self._spend(1)
            inner = {**local, **unpack(loops[0].target, entry)}
            if all(truth(self.value(test, inner)) for test in loops[0].ifs):
                yield from self._loops(loops[1:], inner)

    def comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, local: _Locals) -> Value:
        values = tuple(self.value(node.elt, inner) for inner in self._loops(node.generators, local))
        check_size(len(values))
        return as_set(values) if isinstance(node, ast.SetComp) else values

    def record_comprehension(self, node: ast.DictComp, local: _Locals) -> Value:
        loops = self._loops(node.generators, local)
        return _record((self.value(node.key, inner), self.value(node.value, inner)) for inner in loops)

    def misplaced(self, node: ast.expr, local: _Locals) -> Value:
        raise MathsError(
            "* spreads a list only inside a list or a call, and : slices only in one pair of [ ]"
        )


@lru_cache(maxsize=16_384)
def _literal(node: ast.Constant) -> Value:
    return as_value(node.value)


def unknown_function(name: str, known: Mapping[str, Value] | set[str]) -> str:
    if name in known:
        return f"'{name}' is not a function; write {name}*(…) to multiply"
    defined = [other.removesuffix("()") for other in known if other.endswith("()")]
    return (
        f"no function is called '{name}'.{function_hint(name) or did_you_mean(name, [*library(), *defined])}"
    )


def _record(pairs: Iterator[tuple[Value, Value]]) -> dict[Value, Value]:
    try:
        return dict(pairs)
    except TypeError:
        raise MathsError("a record cannot be the key of a record") from None


def _look_up(record: Value, key: Value) -> Value:
    if not isinstance(record, dict):
        raise MathsError(f"{describe(record)} has no field '{key}'")
    if isinstance(key, dict) or key not in record:
        hint = did_you_mean(str(key), map(str, record)) or f" It has {', '.join(map(str, record)) or 'none'}."
        raise MathsError(f"the record has no field '{key}'.{hint}")
    return record[key]


_RULES: dict[type[ast.expr], Callable[[_Evaluation, Any, _Locals], Value]] = {
    ast.Constant: _Evaluation.constant,
    ast.Name: _Evaluation.name,
    ast.BinOp: _Evaluation.binary,
    ast.UnaryOp: _Evaluation.unary,
    ast.BoolOp: _Evaluation.logical,
    ast.Compare: _Evaluation.comparison,
    ast.IfExp: _Evaluation.conditional,
    ast.Call: _Evaluation.call,
    ast.List: _Evaluation.sequence,
    ast.Tuple: _Evaluation.sequence,
    ast.Set: _Evaluation.set_,
    ast.Dict: _Evaluation.record,
    ast.Attribute: _Evaluation.field,
    ast.Subscript: _Evaluation.index,
    ast.ListComp: _Evaluation.comprehension,
    ast.SetComp: _Evaluation.comprehension,
    ast.GeneratorExp: _Evaluation.comprehension,
    ast.DictComp: _Evaluation.record_comprehension,
    ast.Starred: _Evaluation.misplaced,
    ast.Slice: _Evaluation.misplaced,
}
