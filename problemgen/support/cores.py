"""Work on all cores. Unlike multiprocessing, loky does not run the caller's script again in each worker."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from multiprocessing.connection import Connection, Pipe
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from problemgen.support.garbage import collect_rarely
from problemgen.support.translation import Language, current_language, speak_from_now_on

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_KEPT = ContextVar[Callable[[Language], "ProcessPoolExecutor"] | None]("kept workers", default=None)


def core_count() -> int:
    """Counts only the cores that this process may use, as in a container."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def all_cores(count: int | None = None, variables: Mapping[str, str] | None = None) -> Iterator[Executor]:
    """A pool of `count` processes, or one for each core. An error or an interrupt stops it at once.

    The workers speak the language that is current when the pool is made. `variables` join their
    environment.
    """
    kept = _KEPT.get()
    with ExitStack() as own:
        if kept and not (count or variables):
            pool = kept(current_language())
        else:
            pool = own.enter_context(_started(count, variables))
        try:
            yield pool
        except BaseException:
            pool.shutdown(kill_workers=True)
            raise


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Meanwhile, each use of `all_cores()` has the same workers, with all that they have loaded."""
    with ExitStack() as pools:
        token = _KEPT.set(cache(lambda language: pools.enter_context(_started(None, None))))
        try:
            yield
        finally:
            _KEPT.reset(token)


@contextmanager
def _started(count: int | None, variables: Mapping[str, str] | None) -> Iterator["ProcessPoolExecutor"]:
    import loky

    lifeline, held = Pipe(duplex=False)
    # A worker that is stopped cannot remove its own temporary files.
    scratch = tempfile.TemporaryDirectory(prefix="problemgen-", ignore_cleanup_errors=True)
    pool = loky.ProcessPoolExecutor(
        count or core_count(),
        initializer=_start_worker,
        initargs=(lifeline, scratch.name, current_language()),
        # NumPy would start a thread for each core in each worker, and they spin while they wait.
        env={"OPENBLAS_NUM_THREADS": "1", **(variables or {})},
    )
    try:
        with pool:
            yield pool
    finally:
        held.close()
        lifeline.close()
        scratch.cleanup()


def _start_worker(lifeline: Connection, scratch: str, language: Language) -> None:
    speak_from_now_on(language)
    tempfile.tempdir = scratch
    collect_rarely()
    _leave_with_parent(lifeline)


def _leave_with_parent(lifeline: Connection) -> None:
    """Nothing is ever sent: the pipe just closes when the parent ends, even if it was killed."""

    def wait() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    Thread(target=wait, daemon=True).start()


def as_done(
    pool: Executor, function: Callable[[Item], Outcome], items: Iterable[Item]
) -> Iterator[tuple[int, Outcome]]:
    """Each item's position and outcome, in the order they finish. An outcome is not kept once yielded."""
    positions = {pool.submit(function, item): position for position, item in enumerate(items)}
    for task in as_completed(positions):
        yield positions.pop(task), task.result()
