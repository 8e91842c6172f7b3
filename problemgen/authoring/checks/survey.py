"""Drawing the variants that a question is checked on."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from problemgen.authoring.checks.findings import Finding, Refusal
from problemgen.authoring.checks.sweep import further_faults
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.sampling import MAX_DRAWS, Sampler
from problemgen.questions.solve.examples import example, unmet_expectations
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.questions.variant import Variant

_MOST_FAILED_VARIANTS = 8
# A variant that has a fair share of the draws is missed by this many in a row less than once in 100.
_REPEATS_PER_VARIANT = 5
_LEAST_REPEATS = 40
_TRIES_PER_STORY = 20
# A solved variant with a table of data takes megabytes, so only this many are held at once.
_MOST_TABLES = 40


@dataclass(frozen=True)
class Survey:
    question: Question
    # Mathematically distinct.
    drawn: tuple[Variant, ...]
    # Pinned examples, and a variant for each story that was not drawn.
    others: tuple[Variant, ...]
    exhaustive: bool
    acceptance: float
    refusals: tuple[Refusal, ...]
    problems: tuple[Finding, ...]

    @property
    def variants(self) -> tuple[Variant, ...]:
        return self.drawn + self.others

    @cached_property
    def solved(self) -> list[tuple[Variant, Graph]]:
        sample = self.variants[:_MOST_TABLES] if self.question.spec.data else self.variants
        return [(variant, Graph.of(self.question, variant.givens)) for variant in sample]


def survey(question: Question, size: int, seed: str) -> Survey:
    """The question must be free of static faults."""
    sampler = Sampler(question, seed)
    seen: set[Hashable] = set()
    drawn: list[Variant] = []
    errors: list[FileError] = []
    repeats = 0
    while len(drawn) < size and len(errors) < _MOST_FAILED_VARIANTS and not has_run_out(repeats, len(drawn)):
        before = sampler.draws
        try:
            variant = sampler.next(seen)
        except FileError as error:
            errors.append(error)
            # After a long search, another would take as long and say nothing new.
            if sampler.draws - before > MAX_DRAWS / 25:
                break
            continue
        repeats = 0 if variant else repeats + 1
        if variant:
            drawn.append(variant)
    if errors:
        errors += further_faults(question, seed)
    others = [] if errors else _untold_stories(sampler, drawn, errors)
    others += _examples(question, errors)
    drawn, others = ([_opened(question, one, errors) for one in found] for found in (drawn, others))
    refusals = tuple(
        Refusal(line, reason, count / sampler.draws)
        for (line, reason), count in sampler.failures.most_common()
    )
    acceptance = 1 - sampler.failures.total() / sampler.draws
    problems = tuple(map(Finding.of, errors))
    exhaustive = has_run_out(repeats, len(drawn))
    return Survey(question, tuple(drawn), tuple(others), exhaustive, acceptance, refusals, problems)


def has_run_out(repeats: int, found: int) -> bool:
    return repeats >= _LEAST_REPEATS + _REPEATS_PER_VARIANT * found


def _opened(question: Question, variant: Variant, errors: list[FileError]) -> Variant:
    try:
        return with_open_form(question, variant)
    except FileError as error:
        errors.append(error)
        return variant


def _untold_stories(sampler: Sampler, drawn: list[Variant], errors: list[FileError]) -> list[Variant]:
    stories = sampler.question.spec.stories
    told = [variant.givens.story for variant in drawn]
    found: list[Variant] = []
    for _ in range(_TRIES_PER_STORY * len(stories)):
        if all(story in told for story in stories):
            break
        try:
            variant = sampler.next(set())
        except FileError as error:
            errors.append(error)
            break
        if variant and variant.givens.story not in told:
            told.append(variant.givens.story)
            found.append(variant)
    return found


def _examples(question: Question, errors: list[FileError]) -> list[Variant]:
    found = []
    for index in range(len(question.spec.examples)):
        try:
            errors.extend(unmet_expectations(question, index))
            found.append(example(question, index))
        except FileError as error:
            errors.append(error)
    return found
