"""Work on all cores. Unlike multiprocessing, loky does not run the caller's script again in each worker."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Workers whose parent was killed leave after this many idle seconds.
_IDLE_SECONDS = 20


def core_count() -> int:
    """Counts only those that this process may use, as in a container."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def all_cores() -> Iterator[Executor]:
    """A pool of processes, which an error or an interrupt stops at once."""
    import loky

    pool = loky.ProcessPoolExecutor(core_count(), timeout=_IDLE_SECONDS)
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def as_done(
    pool: Executor, function: Callable[[Item], Outcome], items: Iterable[Item]
) -> Iterator[tuple[int, Outcome]]:
    """Each item's position and outcome, in the order they finish. An outcome is not kept once yielded."""
    positions = {pool.submit(function, item): position for position, item in enumerate(items)}
    for task in as_completed(positions):
        yield positions.pop(task), task.result()
