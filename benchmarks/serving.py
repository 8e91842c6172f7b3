"""A class saving and previewing answers at once, against a real server on loopback.

Every student has a connection of their own, and the clients share the machine with the server.

typing  Each student pauses once in 3 s on average, at random. A pause sends a preview, and half a
        second later a save, as the page does. That is a whole class typing without a break to think.
rush    Every student sends a request within the same second: previews, then saves, several times over.

A time runs from when a request was due, so a server that falls behind is charged for the queue.
Nobody rests for long enough to be marked in the background, and no desk is open.
At the end the server is killed, and the store must hold every save that was acknowledged.
"""

import asyncio
import csv
import json
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.classes import class_answers, sample_students
from benchmarks.markdown import row, table
from benchmarks.server import Server, serving
from problemgen.course.handin.submissions import submissions_of, work_of
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sources import load_sheet

_MEAN_PAUSE, _SAVE_DELAY = 3.0, 0.5
_PATIENCE = 60

Times = dict[str, list[float]]


@dataclass(frozen=True)
class Figures:
    students: int
    # By load and request, such as "typing save".
    requests: dict[str, int]
    p95_ms: dict[str, float]
    server_cpu_ms_per_request: float
    lost: int


@dataclass
class _Student:
    path: str
    to_type: list[tuple[str, str]]
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    saved: list[tuple[str, str]] = field(default_factory=list)

    def next_answer(self) -> tuple[str, str]:
        """The answers in order, then again with more white space, so that each save changes something."""
        rounds, place = divmod(len(self.saved), len(self.to_type))
        name, text = self.to_type[place]
        return name, text + " " * rounds

    async def post(self, route: str, values: object, due: float, times: list[float]) -> Any:
        await asyncio.sleep(due - time.perf_counter())
        body = json.dumps(values).encode()
        head = f"POST {self.path}{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        reply = await self.reader.readexactly(int(headers.split(b"Content-Length:")[1].split()[0]))
        times.append(time.perf_counter() - due)
        if headers.split()[1] != b"200":
            raise RuntimeError(f"{route} was refused: {reply.decode()}")
        return json.loads(reply)

    async def preview(self, due: float, times: list[float]) -> None:
        await self.post("read", {"answers": dict([self.next_answer()])}, due, times)

    async def save(self, due: float, times: list[float]) -> None:
        name, text = self.next_answer()
        changes = {name: {"text": text, "over": [dict(self.saved).get(name, "")]}}
        save = {"attempt": 1, "tab": "benchmark", "sequence": len(self.saved), "changes": changes}
        if (receipt := await self.post("save", save, due, times))["saved"] != [name]:
            raise RuntimeError(f"{name} was not saved: {receipt}")
        self.saved.append((name, text))

    async def type(self, start: float, seconds: float, times: Times, random: Random) -> None:
        due = start + random.expovariate(1 / _MEAN_PAUSE)
        while due < start + seconds:
            await self.preview(due, times["typing preview"])
            await self.save(due + _SAVE_DELAY, times["typing save"])
            due += _SAVE_DELAY + 0.2 + random.expovariate(1 / (_MEAN_PAUSE - _SAVE_DELAY - 0.2))


async def _load(
    server: Server, work: dict[str, dict[str, str]], seconds: float, rounds: int
) -> tuple[list[_Student], Times, float]:
    students = []
    for url, answers in work.items():
        to_type = [(name, text) for name, text in answers.items() if text.strip()]
        Random(len(students)).shuffle(to_type)
        connection = await asyncio.open_connection("127.0.0.1", server.port)
        students.append(_Student(urlsplit(url).path, to_type, *connection))
    # Opening a page loads its variants. Previewing every box once stands for that, and is not timed.
    for student in students:
        await student.post("read", {"answers": {name: "" for name, _ in student.to_type}}, 0, [])
    times: Times = defaultdict(list)
    random = Random(0)
    watched = psutil.Process(server.process.pid)
    cpu, start = sum(watched.cpu_times()[:2]), time.perf_counter()
    await asyncio.gather(*(each.type(start, seconds, times, Random(n)) for n, each in enumerate(students)))
    for _ in range(rounds):
        for request in (_Student.preview, _Student.save):
            start, taken = time.perf_counter() + 0.1, times[f"rush {request.__name__}"]
            await asyncio.gather(*(request(each, start + random.random(), taken) for each in students))
    cpu = sum(watched.cpu_times()[:2]) - cpu
    for student in students:
        student.writer.close()
    return students, times, cpu


def measure(students: int = 300, seconds: float = 20, rounds: int = 5, source: str = "logistic") -> Figures:
    with (
        tempfile.TemporaryDirectory() as folder,
        create_store(
            Path(folder), load_sheet([source]), sample_students(students), seed="benchmark"
        ) as store,
    ):
        answers = class_answers(store, absent=0)
        with serving(folder) as server:
            with (store.private / "links.csv").open(encoding="utf-8-sig", newline="") as file:
                work = {row["url"]: answers[row["id"]] for row in csv.DictReader(file)}
            load = asyncio.wait_for(_load(server, work, seconds, rounds), seconds + _PATIENCE)
            clients, times, cpu = asyncio.run(load)
        lost = 0
        for sheet, client in zip(store.sheets(), clients, strict=True):
            recorded = {pair for each in submissions_of(store, sheet.id) for pair in each.answers.items()}
            counted = work_of(store, sheet.id).answers.items()
            lost += len((set(client.saved) - recorded) | (dict(client.saved).items() - counted))
    return Figures(
        students,
        {name: len(taken) for name, taken in times.items()},
        {name: 1000 * quantiles(taken, n=20, method="inclusive")[-1] for name, taken in times.items()},
        1000 * cpu / sum(map(len, times.values())),
        lost,
    )


def report() -> None:
    figures = measure()
    table(f"{figures.students} students", "Requests", "95th percentile, ms", "Target")
    for name, count in sorted(figures.requests.items(), reverse=True):
        row(name.capitalize().replace(" ", ": "), f"{count:,}", f"{figures.p95_ms[name]:.0f}", "under 100")
    print(f"\nA request takes {figures.server_cpu_ms_per_request:.1f} ms of the server's CPU.")
    if figures.lost:
        sys.exit(f"{figures.lost} acknowledged saves were lost.")
    print("No acknowledged save was lost when the server was then killed.")
