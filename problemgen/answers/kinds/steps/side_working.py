"""Puts what a student has shown on the side, such as `Q = J + K`, into the main chain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from problemgen.answers.kinds.steps.chains import Statement
from problemgen.answers.kinds.steps.checker import REVERSED
from problemgen.answers.kinds.steps.likeness import abbreviated, is_small
from problemgen.answers.scoring.structure import structure
from problemgen.maths.numeric.tree import Node, difference, product

MAX_READINGS = 100


@lru_cache(maxsize=4096)
def _name(node: Node) -> str:
    return structure(abbreviated(node))


def _replaced_inside(node: Node, old: Node, new: Node) -> Node:
    """The node itself if `old` is no part of it."""
    if node.op == "product" and old.op == "product":
        names, wanted = [_name(factor) for factor in node.args], [_name(factor) for factor in old.args]
        others = [factor for factor, name in zip(node.args, names, strict=True) if name not in wanted]
        if others and sorted(name for name in names if name in wanted) == sorted(wanted):
            return product(*others, new)
    if node.definition:
        return node
    target = _name(old)
    parts = tuple(new if _name(part) == target else _replaced_inside(part, old, new) for part in node.args)
    return node if parts == node.args else replace(node, args=parts)


def _equals(statement: Statement) -> list[Node]:
    """The steps that are shown to equal the first."""
    links = takewhile(lambda link: link[1] == "=", statement.links)
    return [step for _, _, step in links if step.op != "series" and is_small(step)]


def readings(step: Node, working: Sequence[Statement], *, is_end: bool) -> Iterator[Node]:
    """The step with parts replaced by what the working shows them to be.

    In an end of the chain only notation is replaced. To rewrite the result is not to derive it.
    """
    found = [step]
    for statement in reversed(working):
        old = statement.steps[0]
        if not is_small(old) or not (old.definition or (old.args and not is_end)):
            continue
        for reading in [reading for reading in found if is_small(reading)]:
            is_explained = statement.role == "reason" and not is_end and _name(reading) == _name(old)
            for new in _equals(statement):
                changed = new if is_explained else _replaced_inside(reading, old, new)
                if changed is reading:
                    break
                if len(found) > MAX_READINGS:
                    return
                found.append(changed)
                yield changed


def moved_across(statement: Statement, start: Node, end: Node) -> Statement:
    """`start - end = … >= 0` as a chain from the start to the end. Any other statement is left as it is."""
    first, *inner = statement.steps
    if not inner or inner.pop().value != 0 or end.value == 0:
        return statement
    if structure(first) == structure(difference(start, end)):
        steps, relations = [Node("sum", (end, step)) for step in inner], statement.relations
    elif structure(first) == structure(difference(end, start)):
        steps = [difference(end, step) for step in inner]
        relations = [relation.translate(REVERSED) for relation in statement.relations]
    else:
        return statement
    return Statement(statement.role, [start, *steps, end], relations)
