"""Garbage collection, for the processes that are problemgen's own."""

import atexit
import gc
from functools import cache


@cache
def collect_rarely() -> None:
    """Imports and caches make many objects that live to the end, and searching them is wasted, even then."""
    gc.set_threshold(100_000, 2, 10)
    atexit.register(gc.freeze)
