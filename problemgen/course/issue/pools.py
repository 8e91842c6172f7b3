"""Drawing each question's variants, on all cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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


def draw_pools(
    items: Sequence[Item],
    seed: str,
    sizes: Sequence[int],
    avoid: Sequence[Sequence[Givens]] = (),
    progress: Progress = quietly,
) -> list[list[Variant]]:
    """Up to so many variants of each question, unlike those it has in `avoid`."""
    orders = [
        _Order((item.question.source, item.question.id, item.question.path), item.marks, seed, size, unwanted)
        for item, size, unwanted in zip(items, sizes, avoid or [()] * len(items), strict=True)
    ]
    small = len(items) == 1 or sum(sizes) < _SMALL_JOB
    pools: dict[int, list[Variant]] = {}
    progress("Drawing variants", 0)
    for index, pool in enumerate(map(_draw, orders)) if small else _draw_on_all_cores(orders):
        pools[index] = pool
        progress("Drawing variants", len(pools) / len(items))
    return [pools[index] for index in range(len(items))]


def _draw_on_all_cores(orders: list[_Order]) -> Iterator[tuple[int, list[Variant]]]:
    with all_cores() as workers:
        yield from as_done(workers, _draw, orders)


def _draw(order: _Order) -> list[Variant]:
    from problemgen.questions.sampling import draw_pool

    item = Item(parse_question(*order.question), order.marks)
    return list(map(item.restrict, draw_pool(item.question, order.seed, order.size, order.avoid)))
