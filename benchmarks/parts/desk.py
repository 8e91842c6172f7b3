"""Reading handwriting, a large pile of scans, and the desk's pages and actions once it has been read."""

import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from statistics import median_low
from urllib.parse import urlsplit

import numpy as np
import psutil

from benchmarks import scanning
from benchmarks.markdown import row, table
from benchmarks.paper.written_exam import load_samples
from benchmarks.server import Server, serving
from benchmarks.workbench import CLASS, Workbench
from problemgen.course.grading.marks import pending_counts
from problemgen.course.grading.revisiting import groups_of, state_of
from problemgen.course.paper import confirming
from problemgen.course.store.assignment import Store

REPEATS = 3
_SCREENFUL = 40

# A path under the desk's address, and what to post there, if anything.
Request = tuple[str, object | None]


def handwriting(bench: Workbench) -> None:
    # The model goes where it will outlast this part.
    scanning.choose_model(bench.folder)
    scanning.report(scanning.samples_path(), classes=())


def pile(bench: Workbench) -> None:
    if samples := scanning.samples_or_say_why(scanning.samples_path()):
        scanning.choose_model(bench.folder)
        scanning.show_costs(bench.folder, load_samples(samples), scanning.CLASSES, np.random.default_rng())
        bench.scanned = bench.folder / str(CLASS) / "exam"


def pages_and_actions(bench: Workbench) -> None:
    if not bench.scanned:
        pile(bench)
    if not bench.scanned:
        return
    folder = shutil.copytree(bench.scanned, bench.folder / "desk")
    with Store.open(folder) as store, serving(folder) as server:
        print(f"\n{len(store.sheets())} students, and {len(store.scans.pages()):,} scanned pages.")
        table("At the desk", "First time, ms", "Then, ms", "Server's CPU, ms", "kB")
        for what, request in requests(store):
            first, *later = (_send(server, *request()) for _ in range(1 + REPEATS))
            wall, cpu, size = median_low(later)
            row(what, *(f"{1000 * each:,.0f}" for each in (first[0], wall, cpu)), f"{size / 1000:,.0f}")
        print(f"\nThe server then held {psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f} MB.")


def requests(store: Store) -> Iterator[tuple[str, Callable[[], Request]]]:
    """Each is made afresh, so that a repeated action takes the next answers that wait."""
    unread, page = confirming.waiting_counts(store), store.scans.pages()[0]
    field = max(unread, key=unread.__getitem__)
    pages = {
        "The class": "",
        "The scans": "scans/",
        "The list of parts": "marking/",
        "A screenful of handwriting": f"confirm/{field}/",
        "A student's record": f"sheets/{page.sheet}/",
        "A script's sides": f"sides/{page.id}/",
    }
    for what, path in pages.items():
        yield what, lambda path=path: (path, None)
    yield f"Confirming {_SCREENFUL} readings", lambda: _confirming(store)
    # What was confirmed above went to the markers.
    pending = pending_counts(store)
    part = max(pending, key=pending.__getitem__)
    yield "An answer to mark", lambda: (f"marking/{part}/", None)
    yield "A part's answers, listed", lambda: (f"marking/{part}/list", None)
    yield "Giving a mark", lambda: _marking(store, part)
    yield "What a release would do", lambda: ("release?forecast", {"solutions": "now"})
    yield "`grades.csv`", lambda: ("grades.csv", None)
    yield "The report", lambda: ("report", None)


def _confirming(store: Store) -> Request:
    unread = confirming.waiting_counts(store)
    field = max(unread, key=unread.__getitem__)
    boxes = [box for _, box in confirming.waiting(store, field)[:_SCREENFUL]]
    crops = [{"box": box.id, "text": "?", "seen": 0} for box in boxes]
    return f"confirm/{field}/", {"crops": crops, "last": boxes[-1].id}


def _marking(store: Store, field: str) -> Request:
    group = next(group for group in groups_of(store, field) if group.waiting)
    return f"marking/{field}/{group.id}/mark", {"score": "0", "seen": state_of(store, group)}


def _send(server: Server, path: str, posted: object | None) -> tuple[float, float, int]:
    """The wait, the server's CPU time and the size of the reply."""
    process = psutil.Process(server.process.pid)
    body = None if posted is None else json.dumps(posted)
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        cpu, start = sum(process.cpu_times()[:2]), time.perf_counter()
        address = urlsplit(server.desk).path + path
        connection.request("POST" if body else "GET", address, body, {"Content-Type": "application/json"})
        reply = connection.getresponse()
        content = reply.read()
        wall = time.perf_counter() - start
    if reply.status != 200:
        raise SystemExit(f"{path} gave {reply.status}: {content[:500]!r}")
    return wall, sum(process.cpu_times()[:2]) - cpu, len(content)
