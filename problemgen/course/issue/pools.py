"""Drawing each question's variants, on all cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.files.question import Question, parse_question
from problemgen.questions.sheet import Item
from problemgen.questions.variant import Givens, Variant
from problemgen.support.cores import all_cores, as_done
from problemgen.support.progress import Progress, quietly

# Below this many variants in all, starting processes costs more than it saves.
_SMALL_JOB = 120
# How many faulty variants are passed over before a fault is taken to be in all of them.
_MOST_PASSED_OVER = 20

_Source = tuple[str, str, str, tuple[Companion, ...]]


@dataclass(frozen=True, slots=True)
class _Order:
    """A question travels to a worker as its source."""

    question: _Source
    marks: dict[str, float]
    seed: str
    size: int
    avoid: Sequence[Givens]
    # What the class already has, if this is for a late joiner or a resit.
    issued: Sequence[Variant] = ()
    is_checked: bool = True


class Drawn(NamedTuple):
    variants: list[Variant]
    faults: list[str]


def draw_pools(
    items: Sequence[Item],
    seed: str,
    sizes: Sequence[int],
    avoid: Sequence[Sequence[Givens]] = (),
    progress: Progress = quietly,
) -> list[list[Variant]]:
    """Up to so many variants of each question, unlike those it has in `avoid`.

    A printed answer or a misprint in any of them is an error.
    """
    orders = [
        _Order(_source(item), item.marks, seed, size, unwanted)
        for item, size, unwanted in zip(items, sizes, avoid or [()] * len(items), strict=True)
    ]
    drawn = _draw_all(orders, progress)
    if found := [fault for result in drawn for fault in result.faults]:
        raise UserError(
            "\n".join(["Nothing was issued, because the sheets would have these faults.", *found])
        )
    return [result.variants for result in drawn]


def draw_unchecked(items: Sequence[Item], seed: str, size: int) -> list[list[Variant]]:
    """Up to so many variants of each question, with no search for printed answers or misprints."""
    orders = [_Order(_source(item), item.marks, seed, size, (), is_checked=False) for item in items]
    return [result.variants for result in _draw_all(orders, quietly)]


def draw_further(
    items: Sequence[Item],
    seed: str,
    size: int,
    issued: Sequence[Sequence[Variant]],
    avoid: Sequence[Sequence[Givens]],
) -> list[Drawn]:
    """More variants for an assignment under way, passing over any with a printed answer or a misprint.

    A fault that the class already has must not cost a student their sheet, so it is only reported.
    """
    orders = [
        _Order(_source(item), item.marks, seed, size, [*unwanted, *(v.givens for v in pool)], pool)
        for item, pool, unwanted in zip(items, issued, avoid, strict=True)
    ]
    return _draw_all(orders, quietly)


def _source(item: Item) -> _Source:
    return item.question.source, item.question.id, item.question.path, item.question.companions


def _draw_all(orders: list[_Order], progress: Progress) -> list[Drawn]:
    small = len(orders) == 1 or sum(order.size for order in orders) < _SMALL_JOB
    drawn: dict[int, Drawn] = {}
    progress("Drawing variants", 0)
    for index, result in enumerate(map(_draw, orders)) if small else _draw_on_all_cores(orders):
        drawn[index] = result
        progress("Drawing variants", len(drawn) / len(orders))
    return [drawn[index] for index in range(len(orders))]


def _draw_on_all_cores(orders: list[_Order]) -> Iterator[tuple[int, Drawn]]:
    with all_cores() as workers:
        yield from as_done(workers, _draw, orders)


def _draw(order: _Order) -> Drawn:
    from problemgen.authoring.checks.before_issue import faults
    from problemgen.questions.sampling import variants_of

    item = Item(parse_question(*order.question), order.marks)
    fresh = map(item.restrict, variants_of(item.question, order.seed, order.avoid))
    if order.issued:
        return _draw_sound(item.question, fresh, order)
    variants = list(islice(fresh, order.size))
    return Drawn(variants, faults(item.question, variants) if variants and order.is_checked else [])


def _draw_sound(question: Question, fresh: Iterator[Variant], order: _Order) -> Drawn:
    from problemgen.authoring.checks.before_issue import faults

    sound: list[Variant] = []
    faulty: list[Variant] = []
    for variant in fresh:
        (faulty if faults(question, [variant]) else sound).append(variant)
        if len(sound) == order.size or len(faulty) == order.size + _MOST_PASSED_OVER:
            break
    if len(sound) < order.size and faults(question, order.issued):
        sound += faulty[: order.size - len(sound)]
    # Some leaks show only across several variants.
    return Drawn(sound, faults(question, [*sound, *order.issued]))
