"""Solving stops at a variant's first fault. Trying each piece on its own finds the rest."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.yaml_file import FileError, Place
from problemgen.questions.sampling import Sampler
from problemgen.questions.solve.figures import build_figures
from problemgen.questions.solve.graph import Graph, UnsuitableError
from problemgen.questions.solve.keys import build_key, options_of

_GRAPHS = 4
_MOST_DRAWS = 400


def further_faults(question: Question, seed: str) -> list[FileError]:
    sampler = Sampler(question, seed)
    faults: list[FileError] = []
    swept = 0
    for _ in range(_MOST_DRAWS):
        # The survey has reported any fault in drawing, and unsuitable numbers are nobody's fault.
        with suppress(FileError):
            faults += list(_faults(sampler.candidate()))
            swept += 1
        if swept == _GRAPHS:
            break
    return faults


def _faults(graph: Graph) -> Iterator[FileError]:
    for piece in _pieces(graph):
        try:
            piece()
        except UnsuitableError:
            raise
        except FileError as error:
            yield error


def _pieces(graph: Graph) -> Iterator[Callable[[], object]]:
    spec = graph.question.spec
    templates: dict[Place, str] = {("text",): spec.text}
    for slot in graph.question.slots:
        yield partial(_key, graph, slot)
        templates |= {
            (*slot.place, k): getattr(slot.spec, k) or "" for k in ("label", "ask", "hint", "model")
        }
        templates |= {(*slot.place, "rubric", n): point.point for n, point in enumerate(slot.spec.rubric)}
    yield partial(build_figures, graph, ("figure",), spec.figure)
    for index, part in enumerate(spec.parts):
        templates |= {("parts", index, key): getattr(part, key) for key in ("ask", "solution")}
        for key in ("figure", "solution_figure"):
            yield partial(build_figures, graph, ("parts", index, key), getattr(part, key))
    yield from (partial(graph.prose, place, template) for place, template in templates.items())


def _key(graph: Graph, slot: Slot) -> None:
    build_key(graph, slot, options_of(graph, slot))
