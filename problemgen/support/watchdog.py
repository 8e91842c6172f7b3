"""Interrupting a step of work that has used too much processor time, in any thread and on any system."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from problemgen.errors import UserError

SECONDS_VARIABLE = "PROBLEMGEN_STEP_SECONDS"
_DEFAULT_SECONDS = 15.0
_TICK_SECONDS = 0.25


class Overrun(BaseException):
    """Like Ctrl-C, it passes through a library's `except Exception`."""

    # What was running, for the code that knows to fill in.
    doing = ""


@dataclass(slots=True, eq=False)
class _Step:
    seconds_left: float


# For each thread that is at work, its steps, with the innermost last.
_running: dict[int, list[_Step]] = {}


@cache
def step_seconds() -> float:
    text = os.environ.get(SECONDS_VARIABLE) or str(_DEFAULT_SECONDS)
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise UserError(f"{SECONDS_VARIABLE} must be a number of seconds above 0, not '{text}'.")
    return float(text)


@contextmanager
def watched() -> Iterator[None]:
    """Raises Overrun inside the block once its time is up. A watched block within it has time of its own."""
    _start_watching()
    thread, step = threading.get_ident(), _Step(step_seconds())
    steps = _running.setdefault(thread, [])
    steps.append(step)
    try:
        yield
    finally:
        steps.remove(step)
        if not steps:
            del _running[thread]


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    """Charges whichever steps are running at each tick, so that the many short ones never read a clock."""
    used = time.process_time()
    while True:
        time.sleep(_TICK_SECONDS)
        used, before = time.process_time(), used
        innermost = {thread: step for thread, steps in _running.copy().items() for step in steps[-1:]}
        for thread, step in innermost.items():
            step.seconds_left -= (used - before) / len(innermost)
            if step.seconds_left < 0:
                _interrupt(thread, step)


def _interrupt(thread: int, step: _Step) -> None:
    import ctypes

    # Signals reach only the main thread, and Windows has no alarm.
    if _running.get(thread, [])[-1:] == [step]:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overrun))
