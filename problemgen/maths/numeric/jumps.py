"""Points at which a formula jumps. Random points miss them, and so cannot tell ⌈x⌉ from ⌊x⌋ + 1."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, zip_longest

from flint import fmpq

from problemgen.maths.numeric.balls import Allowance, Calculator, NotReal, OutOfRange, Point, midpoint
from problemgen.maths.numeric.points import Range, simple_points
from problemgen.maths.numeric.tree import Node

JUMPING = frozenset({"floor", "ceiling", "sign"})
_STEP = fmpq(1, 1024)
_SIMPLE_POINTS = 21


def _crossings(jump: Node, base: Point, variable: Range, work: Allowance) -> Iterator[Point]:
    """`base`, moved along one variable to a jump. It lands exactly if the argument is a straight line."""
    start, step = base[variable.name], fmpq(1) if variable.integer else _STEP
    with suppress(NotReal, OutOfRange):
        here, there = (
            midpoint(Calculator({**base, variable.name: value}, work).value(jump.args[0]))
            for value in (start, start + step)
        )
        if here == there:
            return
        levels = {0} if jump.text == "sign" else {int(here.floor()), int(here.floor()) + 1, 0, 1, -1}
        for level in sorted(levels):
            at = start + step * (level - here) / (there - here)
            # Between two whole numbers, a jump shows at one of them.
            values = (fmpq(at.floor()), fmpq(at.ceil())) if variable.integer else (at,)
            yield from ({**base, variable.name: value} for value in values if variable.allows(value))


def points_at_jumps(
    formula: Node, base: Point, variables: tuple[Range, ...], work: Allowance
) -> Iterator[Point]:
    jumps = [node for node in formula.walk() if node.op == "call" and node.text in JUMPING and node.varies]
    if not jumps:
        return iter(())
    # A curved argument, as in ⌊√x⌋, tends to reach its jumps at round numbers.
    searches = [iter(simple_points(variables)[:_SIMPLE_POINTS])]
    searches += [_crossings(jump, base, variable, work) for jump in jumps for variable in variables]
    # They take turns, because only the first few points can be afforded.
    return filter(None, chain.from_iterable(zip_longest(*searches)))
