"""How far from the key a number may lie, where the author allows for tables or measurement."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq

from problemgen.answers.context import Marking
from problemgen.errors import UserError
from problemgen.maths.numeric.balls import midpoint
from problemgen.maths.numeric.tree import Node, call, product, rational

_WRITTEN = re.compile(r"±? ?((?:\d{1,100}\.?\d{0,100}|\.\d{1,100})(?:[eE][+-]?\d{1,2})?) ?(%?)")


class Tolerance(NamedTuple):
    # A relative size is a share of the key, so 1% is 1/100.
    size: fmpq
    relative: bool


@lru_cache(maxsize=256)
def parse_tolerance(text: str) -> Tolerance:
    match = _WRITTEN.fullmatch(text.strip())
    if not match:
        raise UserError(
            f"tolerance cannot be '{text[:50]}': give a positive decimal such as 0.002, "
            "or a share of the answer such as 1%."
        )
    size, relative = fmpq(*Decimal(match[1]).as_integer_ratio()), bool(match[2])
    if relative and size >= 100:
        raise UserError(f"A tolerance of {text} would accept 0 for any answer: give less than 100%.")
    return Tolerance(size / 100 if relative else size, relative)


def _allowed(wanted: Node, marking: Marking) -> Node:
    size, relative = parse_tolerance(marking.key.tolerance)
    return product(rational(size), call("abs", wanted)) if relative else rational(size)


def margin(wanted: Node, marking: Marking) -> fmpq:
    """The tolerance as a distance from this entry of the key, or 0 if it has none."""
    if not marking.key.tolerance or wanted.varies:
        return fmpq(0)
    return midpoint(marking.compare.value(_allowed(wanted, marking)) or fmpq(0))


def is_tolerated(answer: Node, wanted: Node, marking: Marking) -> bool:
    if not marking.key.tolerance or wanted.varies:
        return False
    return marking.compare.within(answer, wanted, _allowed(wanted, marking))
