"""Whether a question has enough variants for every student in a class to get their own."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from statistics import fmean

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.survey import Survey, has_run_out
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.sampling import Sampler, fingerprint
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.solving import make_answers

ENOUGH_VARIANTS = 300
# Making keys is what costs, so the share of draws that fail at that stage is taken from this many.
_KEYS_TRIED = 30
# With 300 variants, about 20 draws are repeats by the time that 100 have been seen.
_FIRST_LOOK, _FEW_REPEATS = 100, 4
_MOST_DRAWS = 60_000


def narrowness(survey: Survey, seed: str) -> Iterator[Finding]:
    count = len(survey.drawn) if survey.exhaustive else _estimated_variants(survey.question, seed)
    if count < ENOUGH_VARIANTS:
        counted = "is only one variant" if count == 1 else f"are only about {count} variants"
        problem = (
            f"There {counted}, so students in a large class will share them. "
            f"Widen the random choices to give {ENOUGH_VARIANTS} or more"
        )
        yield Finding.at(survey.question.document, ("given",), problem)


def _estimated_variants(question: Question, seed: str) -> int:
    """Counting stops once there are plainly enough."""
    sampler = Sampler(question, seed)
    seen: dict[Hashable, Graph] = {}
    repeats = in_a_row = 0
    while len(seen) < 2 * ENOUGH_VARIANTS and not has_run_out(in_a_row, len(seen)):
        sampler.draws += 1
        # A sampler that refuses nearly every draw gets advice of its own.
        if sampler.draws > _MOST_DRAWS or (len(seen) == _FIRST_LOOK and repeats <= _FEW_REPEATS):
            return ENOUGH_VARIANTS
        with suppress(FileError):
            graph = sampler.candidate()
            mark = fingerprint(question, graph.given_sources(), graph.get("story", {}))
            repeats += mark in seen
            in_a_row = in_a_row + 1 if mark in seen else 0
            seen.setdefault(mark, graph)
    tried = list(seen.values())[:: len(seen) // _KEYS_TRIED or 1]
    return round(len(seen) * fmean(map(_has_keys, tried)))


def _has_keys(graph: Graph) -> bool:
    try:
        make_answers(graph, lambda _, ids: ids, strict=True)
    except FileError:
        return False
    return True
