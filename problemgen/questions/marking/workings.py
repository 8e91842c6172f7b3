"""The sets of earlier values from which a student may have gone on to a later answer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from problemgen.maths.values import Value, leaves
from problemgen.questions.marking.carrying import NO_VALUE, worked_out
from problemgen.questions.marking.dropped_digits import Spread, gaps, proposals
from problemgen.questions.marking.written import WrittenValue, half_unit
from problemgen.questions.solve.graph import Graph

Route = dict[str, Value]

_MOST_ROUTES = 200


@dataclass(frozen=True, slots=True)
class Source:
    """An earlier answer that may be carried."""

    name: str
    standing: Literal["right", "followed", "slip"]
    written: WrittenValue
    # What it is known to be a rounding of: the key, a listed mistake, or what followed from a slip.
    unrounded: tuple[Value, ...]
    # Whether the same answer would have earned as much if this other value were its key.
    agrees: Callable[[Value], bool]

    @property
    def is_slip(self) -> bool:
        return self.standing == "slip"

    @property
    def is_listed(self) -> bool:
        return self.is_slip and bool(self.unrounded)


@dataclass(frozen=True, slots=True)
class Routes:
    graph: Graph
    # In the order in which they are worked out.
    sources: Sequence[Source]
    target: str

    def values(self, later: WrittenValue | None, *, guessing_digits: bool) -> Iterator[Value]:
        """What the target could have come to, the likeliest first. `later` is what was typed for it."""
        plain = []
        for value in self._values_by_digits_kept(further_digits=False):
            plain.append(value)
            yield value
        if later and _is_near(plain, later):
            yield from self._values_by_digits_kept(further_digits=True)
        if not guessing_digits:
            return
        for spreads in self._spreads():
            for proposal in proposals(spreads, self._work, later):
                if self._keeps_right_answers(proposal.earlier):
                    yield proposal.value

    def _work(self, route: Route) -> Value | None:
        return worked_out(self.graph, route, self.target)

    def _values_by_digits_kept(self, *, further_digits: bool) -> Iterator[Value]:
        """From each earlier value as written or unrounded and, if asked for, at each rounding in between."""
        names = [source.name for source in self.sources]
        routes: list[Route] = [{}]
        for count, source in enumerate(self.sources, 1):
            needed = self._read_by([*names[count:], self.target], names[:count])
            longer = (
                route | {source.name: value}
                for route in routes
                for value in self._kept(source, route, further_digits)
            )
            distinct = dict.fromkeys(tuple(pair for pair in r.items() if pair[0] in needed) for r in longer)
            routes = list(map(dict, islice(distinct, _MOST_ROUTES)))
        return (value for value in map(self._work, routes) if value is not None)

    def _kept(self, source: Source, route: Route, further_digits: bool) -> Iterator[Value]:
        values = list(source.unrounded)
        worked = None if source.is_slip else worked_out(self.graph, route, source.name)
        if worked is not None and worked not in values and self._allows(source, worked):
            values.append(worked)
        values.append(source.written.value)
        yield from values
        with suppress(*NO_VALUE):
            if further_digits:
                yield from (rounded for value in values for rounded in source.written.roundings(value))
            elif source.written.key.is_approximate:
                # What was typed may have more digits than were asked for, and than were used.
                yield from islice(source.written.roundings(source.written.value), 1)

    def _before(self, source: Source) -> list[Source]:
        return [other for other in self.sources if other.name in self.graph.program.upstream[source.name]]

    def _follows_slip(self, source: Source) -> bool:
        return any(other.is_slip for other in self._before(source))

    def _allows(self, source: Source, worked: Value) -> bool:
        """A right answer ends a slip, unless the slip leads to it too."""
        return source.standing != "right" or not self._follows_slip(source) or source.agrees(worked)

    def _read_by(self, readers: Sequence[str], known: Collection[str]) -> set[str]:
        """The names that are read in working these out, when the `known` ones need no working."""
        seen, waiting = set(readers), list(readers)
        while waiting:
            definition = self.graph.program.solve.get(waiting.pop())
            fresh = definition.reads - seen if definition else frozenset()
            seen |= fresh
            waiting.extend(fresh.difference(known))
        return seen

    def _spreads(self) -> Iterator[dict[str, Spread]]:
        """Ranges around the nearest answers, then around the slips themselves, where digits are unknown."""
        unknown = {source.name for source in self.sources if self._has_unknown_digits(source)}
        first = [source for source in self.sources if source.is_slip or not self._follows_slip(source)]
        tried: set[str] = set()
        for sources in (self.sources, first):
            names = {source.name for source in sources}
            needed = names & self._read_by([self.target], names)
            if needed & unknown and needed != tried:
                yield {s.name: _spread(s, s.name in unknown) for s in sources if s.name in needed}
            tried = needed

    def _has_unknown_digits(self, source: Source) -> bool:
        written = source.written
        leeways = list(map(written.leeway, leaves(written.value)))
        if not any(leeways) or source.is_slip:
            return any(leeways)
        if source.standing == "followed":
            return any(map(self._has_unknown_digits, self._before(source)))
        # Within a tolerance, the student may have been rounding some other number than the key.
        errors = gaps(source.unrounded[0], written) if written.key.tolerance else None
        return any(abs(error) > leeway for error, leeway in zip(errors or (), leeways, strict=False))

    def _keeps_right_answers(self, route: Route) -> bool:
        """Whether the right answers that the route works out again are still right."""
        between = self._read_by([self.target], route).difference(route)
        for source in self.sources:
            if source.name in between:
                worked = worked_out(self.graph, route, source.name)
                if worked is None or not self._allows(source, worked):
                    return False
        return True


def _spread(source: Source, is_unknown: bool) -> Spread:
    written = source.written
    if is_unknown:
        return Spread(written.value, tuple(map(written.leeway, leaves(written.value))))
    # Any further rounding of a known value is at least as near to it as the one that was written down.
    centre = source.unrounded[0] if source.unrounded else written.value
    errors = gaps(centre, written) or [0 for _ in leaves(centre)]
    return Spread(centre, tuple(map(abs, errors)))


def _is_near(values: list[Value], later: WrittenValue) -> bool:
    """Whether keeping other numbers of digits, which moves a value less than these differ, could matter."""
    misses = [miss for value in values if (miss := gaps(value, later))]
    for entry, column in zip(leaves(later.value), zip(*misses, strict=True), strict=False):
        slack = half_unit(later.asked_places(entry)) or later.leeway(entry)
        nearest, spread = min(map(abs, column)), max(column) - min(column)
        if spread and (later.key.tolerance or nearest <= 2 * (spread + slack)):
            return True
    return False
