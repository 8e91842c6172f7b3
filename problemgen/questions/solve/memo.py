"""Work that one variant of a question has done, kept for the others that read the same values.

A task's outcome depends only on the values that it reads, and each value decides which is read next. So the
outcomes of a task form a tree, which asks for a name at each fork, and only for those that the task would.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import sympy

from problemgen.maths.language import Defined
from problemgen.maths.values import Value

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
