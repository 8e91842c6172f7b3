"""Work that one variant of a question has done, kept for the others that read the same values.

A task's outcome depends only on the values that it reads, and each value decides which is read next. So the
outcomes of a task form a tree, which asks for a name at each fork, and only for those that the task would.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import sympy

from problemgen.maths.language import Defined
from problemgen.maths.values import Value
from problemgen.questions.files.program import Definition
from problemgen.questions.files.question import Question
from problemgen.questions.solve.graph import Graph, Outcome, UnsuitableError

# A value with more parts, such as a data set, seldom recurs and would fill the memory.
_MOST_PARTS = 500
_MOST_OUTCOMES = 20_000


@dataclass(slots=True)
class Fork:
    """The name to read next and where each of its values leads or, with no name, an outcome."""

    name: str | None = None
    branches: dict[Hashable, "Fork"] = field(default_factory=dict)
    outcome: Any = None


class Memo:
    """For one question, in one language and one thread."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, Fork] = {}
        self._outcomes = 0

    def find(self, task: Hashable, read: Callable[[str], Hashable]) -> Fork | None:
        """`read` gives the signature of a name's value."""
        fork = self._tasks.get(task)
        while fork and fork.name:
            fork = fork.branches.get(read(fork.name))
        return fork

    def keep(self, task: Hashable, read: Iterable[tuple[str, Hashable]], outcome: object) -> None:
        """`read` holds each name with its value's signature, in the order they were first read."""
        if self._outcomes == _MOST_OUTCOMES:
            self._tasks, self._outcomes = {}, 0
        self._outcomes += 1
        branches, turning = self._tasks, task
        for name, seen in read:
            if turning not in branches or branches[turning].name != name:
                branches[turning] = Fork(name)
            branches, turning = branches[turning].branches, seen
        branches[turning] = Fork(outcome=outcome)


def signature(value: Value) -> Hashable:
    """Equal only for values that nothing can tell apart, unlike `true` and 1. None if it is too large."""
    parts, waiting = [], [value]
    for part in waiting:
        if isinstance(part, sympy.Rational):
            parts.append((part.p, part.q))
        elif isinstance(part, tuple | frozenset | dict):
            # Special records, such as a fit, work out their fields only when asked.
            if type(part) not in (tuple, frozenset, dict) or len(waiting) + len(part) > _MOST_PARTS:
                return None
            parts.append((type(part), len(part)))
            waiting += part.items() if isinstance(part, dict) else part
        else:
            # Whatever a function reads, it reads by name when it is called.
            parts.append((type(part), part.source if isinstance(part, Defined) else part))
    return tuple(parts)


class SharingGraph(Graph):
    """One of many variants, which does no work that another has done on the same values."""

    def __init__(self, question: Question, known: Mapping[str, Value], memo: Memo) -> None:
        super().__init__(question, known)
        self._memo = memo
        self._signatures: dict[str, Hashable] = {}
        # The names that the task in hand has read, in order.
        self._read: dict[str, None] = {}

    def __getitem__(self, name: str) -> Value:
        if name in self._values:
            self._read[name] = None
            return self._values[name]
        if name in self.program.solve:
            self._read[name] = None
        return super().__getitem__(name)

    def _worked_out(self, definition: Definition) -> Value:
        if definition.parameters is not None:
            # A function is tied to its own variant's values.
            return super()._worked_out(definition)
        # What a step reads is no concern of the task that reads the step.
        outer, self._read = self._read, {}
        try:
            return self.once(definition.place, super()._worked_out, definition)
        finally:
            self._read = outer

    def replacing(self, values: Mapping[str, Value]) -> Graph:
        # What is read from the new graph is not seen here, so it may be anything.
        self._read.update({name: None for name in self._values if name not in self.program.solve})
        return super().replacing(values)

    def _signature(self, name: str) -> Hashable:
        self._read[name] = None
        if name not in self._signatures:
            try:
                self._signatures[name] = signature(self[name])
            except UnsuitableError:
                # The task meets this fault again, and knows what to make of it.
                return None
        return self._signatures[name]

    def once(self, task: Hashable, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        if found := self._memo.find(task, self._signature):
            outcome: Outcome = found.outcome
            return outcome
        outer, self._read = self._read, {}
        try:
            outcome = work(*arguments)
            read = {name: self._signature(name) for name in self._read}
        finally:
            outer.update(self._read)
            self._read = outer
        if None not in read.values() and signature(outcome):
            self._memo.keep(task, read.items(), outcome)
        return outcome
