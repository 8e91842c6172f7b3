"""Drawing each question's variants, on all cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from problemgen.errors import UserError
from problemgen.questions.files.question import parse_question
from problemgen.questions.sheet import Item
from problemgen.questions.variant import Givens, Variant
from problemgen.support.cores import all_cores, as_done
from problemgen.support.progress import Progress, quietly

# Below this many variants in all, starting processes costs more than it saves.
_SMALL_JOB = 120


@dataclass(frozen=True, slots=True)
class _Order:
    """A question travels to a worker as its source."""

    question: tuple[str, str, str]
    marks: dict[str, float]
    seed: str
    size: int
    avoid: Sequence[Givens]
    checked: bool


class _Drawn(NamedTuple):
    variants: list[Variant]
    faults: list[str]


def draw_pools(
    items: Sequence[Item],
    seed: str,
    sizes: Sequence[int],
    avoid: Sequence[Sequence[Givens]] = (),
    progress: Progress = quietly,
    checked: bool = False,
) -> list[list[Variant]]:
    """Up to so many variants of each question, unlike those it has in `avoid`.

    If they are to be `checked`, a printed answer or a misprint in any of them is an error.
    """
    orders = [
        _Order(
            (item.question.source, item.question.id, item.question.path),
            item.marks,
            seed,
            size,
            unwanted,
            checked,
        )
        for item, size, unwanted in zip(items, sizes, avoid or [()] * len(items), strict=True)
    ]
    small = len(items) == 1 or sum(sizes) < _SMALL_JOB
    drawn: dict[int, _Drawn] = {}
    progress("Drawing variants", 0)
    for index, result in enumerate(map(_draw, orders)) if small else _draw_on_all_cores(orders):
        drawn[index] = result
        progress("Drawing variants", len(drawn) / len(items))
    in_order = [drawn[index] for index in range(len(items))]
    if found := [fault for result in in_order for fault in result.faults]:
        raise UserError(
            "\n".join(["Nothing was issued, because the sheets would have these faults.", *found])
        )
    return [result.variants for result in in_order]


def _draw_on_all_cores(orders: list[_Order]) -> Iterator[tuple[int, _Drawn]]:
    with all_cores() as workers:
        yield from as_done(workers, _draw, orders)


def _draw(order: _Order) -> _Drawn:
    from problemgen.authoring.checks.before_issue import faults
    from problemgen.questions.sampling import draw_pool

    item = Item(parse_question(*order.question), order.marks)
    variants = list(map(item.restrict, draw_pool(item.question, order.seed, order.size, order.avoid)))
    return _Drawn(variants, faults(item.question, variants) if order.checked and variants else [])
