"""The values of one variant, each worked out when first needed."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from problemgen.maths.chance import Chance
from problemgen.maths.language import CONSTANTS, Defined, evaluate
from problemgen.maths.library import library
from problemgen.maths.printing.plain import source
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, Value, as_value, symbol, truth
from problemgen.questions.companion import Companion
from problemgen.questions.files.audit import audited
from problemgen.questions.files.program import Definition
from problemgen.questions.files.prose_templates import BOXED, fill
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError, Place
from problemgen.questions.solve.runaways import RunawayError, overrun_problem
from problemgen.questions.variant import DATA, Givens
from problemgen.support.watchdog import Overrun, watched

Outcome = TypeVar("Outcome")


class UnsuitableError(FileError):
    """These numbers will not do, though others might. A sampler draws again."""


def outer_scope(question: Question, story: Mapping[str, str]) -> dict[str, Value]:
    """What every expression in a question can use."""
    return {name: symbol(name) for name in question.spec.symbols} | (
        {"story": as_value(dict(story))} if story else {}
    )


@contextmanager
def blaming(question: Question, place: Place, givens: Callable[[], dict[str, str]] = dict) -> Iterator[None]:
    """Gives a fault in the mathematics, or a step that runs away, its file, line, key and givens."""
    try:
        with watched():
            yield
    except Overrun as overrun:
        raise RunawayError(question.document.error(place, overrun_problem(overrun), givens())) from None
    except MathsError as error:
        fault = question.document.error(place, str(error))
        kind = UnsuitableError if isinstance(error, UndefinedError) else FileError
        raise kind(fault.file, fault.line, fault.problem, givens()) from None


def define(definition: Definition, scope: Mapping[str, Value], chance: Chance | None = None) -> Value:
    if definition.parameters is not None:
        return Defined(definition.parameters, definition.source, scope)
    return evaluate(definition.source, with_words(definition.words, scope), chance)


def with_words(words: tuple[str, ...], scope: Mapping[str, Value]) -> Mapping[str, Value]:
    return ChainMap({word: word for word in words}, scope) if words else scope  # type: ignore[arg-type]


class Graph(Mapping[str, Value]):
    def __init__(self, question: Question, known: Mapping[str, Value]) -> None:
        self.question = question
        self.program = audited(question)
        self._values = dict(known)
        # Which form prose is worded for.
        self.boxed = True

    @classmethod
    def of(cls, question: Question, givens: Givens) -> "Graph":
        """Givens that are missing are worked out from the others, where the file says how."""
        # A corrected file may have added a field to the story that was told.
        stories = question.spec.stories or [{}]
        nearest = max(stories, key=lambda story: len(story.items() & givens.story.items()))
        known = outer_scope(question, nearest | givens.story)
        for name, definition in audited(question).given.items():
            if name not in givens.values and not is_derivable(question, definition, known):
                raise question.document.error(definition.place, "this given has no value in the variant")
            with blaming(question, definition.place):
                known[name] = evaluate(givens.values.get(name, definition.source), known)
        if question.spec.data and not givens.data:
            raise question.document.error((DATA,), "the variant was issued without a table of data")
        return cls(question, known).with_data(givens.data if question.spec.data else None)

    def with_data(self, file: Companion | None) -> "Graph":
        if file:
            # Only a question with data pays for loading numpy.
            from problemgen.questions.data.data_file import data_scope

            self._values |= data_scope(file)
        return self

    @property
    def data(self) -> Companion | None:
        return self._values[DATA].file if self.question.spec.data and DATA in self._values else None

    def __getitem__(self, name: str) -> Value:
        if name not in self._values:
            self._values[name] = self._worked_out(self.program.solve[name])
        return self._values[name]

    def _worked_out(self, definition: Definition) -> Value:
        with self.blaming(definition.place):
            return define(definition, self)

    def get(self, name: str, default: Value = None) -> Value:
        # Each call of a function asks for it here first, and a KeyError is slow.
        if name not in self:
            return default
        return self[name]

    def once(self, task: Hashable, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """The outcome of `work`, which must depend only on `task` and on the values that it reads here."""
        return work(*arguments)

    def __contains__(self, name: object) -> bool:
        return name in self._values or name in self.program.solve

    def __iter__(self) -> Iterator[str]:
        return iter({**self._values, **self.program.solve})

    def __len__(self) -> int:
        return len(list(iter(self)))

    def replacing(self, values: Mapping[str, Value]) -> "Graph":
        """The graph with these values put in, and only what depends on them forgotten."""
        upstream = self.program.upstream
        kept = {n: v for n, v in list(self._values.items()) if values.keys().isdisjoint(upstream.get(n, ()))}
        return Graph(self.question, kept | dict(values))

    def given_sources(self) -> dict[str, str]:
        sources = {}
        for name, definition in self.program.given.items():
            with blaming(self.question, definition.place):
                sources[name] = source(self._values[name])
        if self.data:
            sources[DATA] = source(self.data.digest[:16])
        return sources

    def blaming(self, place: Place) -> AbstractContextManager[None]:
        return blaming(self.question, place, self._told)

    def _told(self) -> dict[str, str]:
        """A table's digest would mean nothing to an author."""
        return {name: text for name, text in self.given_sources().items() if name in self.program.given}

    def value(self, place: Place, expression: str, words: tuple[str, ...] = ()) -> Value:
        return self.once(("value", expression, words), self._value, place, expression, words)

    def _value(self, place: Place, expression: str, words: tuple[str, ...]) -> Value:
        with self.blaming(place):
            return evaluate(expression, with_words(words, self))

    def holds(self, place: Place, condition: str) -> bool:
        return self.once(("holds", condition), self._holds, place, condition)

    def _holds(self, place: Place, condition: str) -> bool:
        with self.blaming(place):
            return truth(evaluate(condition, self))

    def prose(self, place: Place, template: str, *, as_typed: bool = False) -> str:
        return self.once((template, as_typed, self.boxed), self._prose, place, template, as_typed)

    def _prose(self, place: Place, template: str, as_typed: bool) -> str:
        # A file's own value of that name comes first.
        scope = ChainMap(self, {BOXED: self.boxed}) if BOXED in template else self  # type: ignore[arg-type]
        with self.blaming(place):
            return fill(template, scope, as_typed=as_typed)


def is_derivable(question: Question, definition: Definition, known: Iterable[str]) -> bool:
    fixed = {f"{name}()" for name, function in library().items() if not function.random}
    # A function under `sample` is gone by now, and one of ours with its name must not stand in for it.
    fixed.difference_update(audited(question).sample)
    return definition.reads <= {*known, *CONSTANTS, *fixed}
