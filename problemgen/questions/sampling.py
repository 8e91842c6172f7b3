"""Drawing variants: the same seed gives the same ones on any machine."""

import time
from collections import ChainMap, Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, islice

from problemgen.maths.chance import Chance
from problemgen.maths.language import evaluate
from problemgen.maths.values import UndefinedError, Value, truth
from problemgen.questions.files.audit import audited
from problemgen.questions.files.program import Definition
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.giveaways import Exposure, clash, exposure, inseparable
from problemgen.questions.paper import Paper
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.solve.examples import example
from problemgen.questions.solve.graph import Graph, UnsuitableError, blaming, define, outer_scope
from problemgen.questions.solve.memo import Memo, SharingGraph
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.questions.solve.solving import finish, make_answers, shuffling
from problemgen.questions.variant import Givens, Variant
from problemgen.support.translation import speaking
from problemgen.support.watchdog import step_seconds

# Effort is counted in draws. One that fails only once its keys are made costs many cheap ones.
MAX_DRAWS = 4_000
_LATE_FAILURE = 20
# Slow draws that are all refused would take hours to use up that effort, so a search has a time limit too.
_STEPS_TO_A_SEARCH = 4
# A pool is taken to have run out after this many repeats in a row, plus three for each variant it has.
_PATIENCE = 40
# How many of a question's variants are tried on a sheet, where the first would give away an answer.
REDRAWS = 25


@dataclass(slots=True)
class Sampler:
    """A question's stream of variants. `failures` counts the draws that each fault refused."""

    question: Question
    seed: str
    draws: int = 0
    failures: Counter[tuple[int, str]] = field(default_factory=Counter)
    _streams: dict[str, Chance] = field(default_factory=dict)
    _memo: Memo = field(default_factory=Memo)

    def _stream(self, purpose: str) -> Chance:
        """Separate streams keep the numbers the same when a story or an option is added."""
        if purpose not in self._streams:
            self._streams[purpose] = Chance(self.seed, self.question.stream, purpose)
        return self._streams[purpose]

    def next(self, seen: set[Hashable]) -> Variant | None:
        """A variant whose fingerprint is not in `seen`, to which it is added; None for a repeat."""
        effort, give_up_at = 0, time.thread_time() + _STEPS_TO_A_SEARCH * step_seconds()
        while effort < MAX_DRAWS and (not effort or time.thread_time() < give_up_at):
            effort += 1
            self.draws += 1
            try:
                graph = self.candidate()
                mark = fingerprint(self.question, graph.given_sources(), graph.get("story", {}))
                if mark in seen:
                    return None
                effort += _LATE_FAILURE
                answers = make_answers(graph, shuffling(self._stream), strict=True)
            except UnsuitableError as fault:
                self.failures[fault.line, fault.problem] += 1
                continue
            seen.add(mark)
            return finish(graph, answers)
        (line, problem), count = self.failures.most_common(1)[0]
        summary = f"no suitable variant was found in {self.draws:,} draws. Most often ({count:,} times), "
        raise FileError(self.question.path, line, f"{summary}{problem} Widen `sample`, or loosen this.")

    def candidate(self) -> Graph:
        """The next draw, with nothing yet solved beyond what `require` needs."""
        question, program = self.question, audited(self.question)
        stories = question.spec.stories
        outer = outer_scope(question, self._stream("story").pick(stories) if stories else {})
        drawn = dict(outer)
        for name, definition in (*program.sample.items(), *program.given.items()):
            with blaming(question, definition.place):
                drawn[name] = define(definition, drawn, self._stream("numbers"))
        graph = SharingGraph(question, outer | {name: drawn[name] for name in program.given}, self._memo)
        for index, condition in enumerate(question.spec.require):
            # A table is dear to draw, so it waits for the first condition that needs it.
            if question.spec.data and program.reads_data(condition):
                self._add_data(graph, drawn)
            with blaming(question, ("require", index)):
                if not _holds(condition, graph, drawn):
                    raise UndefinedError(f"`{condition.strip()}` was false")
        self._add_data(graph, drawn)
        return graph

    def _add_data(self, graph: Graph, drawn: dict[str, Value]) -> None:
        if self.question.spec.data and not graph.data:
            from problemgen.questions.data.drawing_rows import draw_table

            graph.with_data(draw_table(self.question, drawn, self._stream("data")))


def _holds(condition: str, graph: Graph, drawn: dict[str, Value]) -> bool:
    if Definition((), condition).reads.isdisjoint(graph.program.sample):
        return truth(graph.once(("require", condition), evaluate, condition, graph))
    return truth(evaluate(condition, ChainMap(graph, drawn)))  # type: ignore[arg-type]


def fingerprint(question: Question, values: dict[str, str], story: dict[str, str]) -> Hashable:
    """Equal for variants that are mathematically the same."""
    told = sorted(story.items()) if audited(question).story_matters else ()
    return (*sorted(values.items()), *told)


def draw(question: Question, seed: str) -> Variant:
    return draw_pool(question, seed, 1)[0]


def draw_pool(question: Question, seed: str, size: int, avoid: Iterable[Givens] = ()) -> list[Variant]:
    """Mathematically distinct variants, none like those in `avoid`; fewer than `size` if they run out."""
    return list(islice(variants_of(question, seed, avoid), size))


def variants_of(question: Question, seed: str, avoid: Iterable[Givens] = ()) -> Iterator[Variant]:
    sampler = Sampler(question, seed)
    seen = {fingerprint(question, givens.values, givens.story) for givens in avoid}
    repeats = 0
    while repeats < _PATIENCE + 3 * len(seen):
        variant = sampler.next(seen)
        repeats = 0 if variant else repeats + 1
        if variant:
            yield variant


def make_paper(
    sheet: Sheet, seed: str | None, on_drawn: Callable[[int, Variant], None] | None = None
) -> Paper:
    """Draws each question, or with no seed takes its first example, and tells `on_drawn` of each."""
    with speaking(sheet.language):
        return Paper(sheet.heading, _drawn_for(sheet, seed, on_drawn), sheet.exam)


def _drawn_for(
    sheet: Sheet, seed: str | None, on_drawn: Callable[[int, Variant], None] | None
) -> tuple[Variant, ...]:
    items, variants = _items_set(sheet, seed), []
    for number, item in enumerate(items, 1):
        variants.append(_as_set(item, example(item.question) if seed is None else draw(item.question, seed)))
        if on_drawn:
            on_drawn(number, variants[-1])
    if seed is not None:
        _redraw_giveaways(items, variants, seed)
    return tuple(variants)


def _as_set(item: Item, variant: Variant) -> Variant:
    return with_open_form(item.question, item.restrict(variant))


def _redraw_giveaways(items: list[Item], variants: list[Variant], seed: str) -> None:
    """Where one question prints another's key, the later is drawn again, or failing that the earlier."""
    exposures = list(map(exposure, variants))

    def rivals(place: int, own: Exposure) -> set[int]:
        return {other for other, theirs in enumerate(exposures) if other != place and clash(own, theirs)}

    def redraw(place: int, rival: int) -> bool:
        allowed = rivals(place, exposures[place]) - {rival}
        for drawn in islice(variants_of(items[place].question, seed), REDRAWS):
            variant = _as_set(items[place], drawn)
            if rivals(place, own := exposure(variant)) <= allowed:
                variants[place], exposures[place] = variant, own
                return True
        return False

    for earlier, later in combinations(range(len(items)), 2):
        if clash(exposures[earlier], exposures[later]) and not (
            redraw(later, earlier) or redraw(earlier, later)
        ):
            raise inseparable(variants[earlier], variants[later])


def _items_set(sheet: Sheet, seed: str | None) -> list[Item]:
    """One of each group of alternatives, in printed order. With no seed, the first, as they are listed."""
    if seed is None:
        return [sheet.items[place[0] - 1] for place in sheet.places]
    chance = Chance(seed, "sheet", "alternatives")
    numbers = sheet.exam.ordered([chance.pick(place) for place in sheet.places], seed)
    return [sheet.items[number - 1] for number in numbers]
