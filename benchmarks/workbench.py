"""What the parts share. Each piece is made when it is first needed, so any part can run alone."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import marking
from benchmarks.handing_in import write_answers, write_roster
from benchmarks.timing import Cost, problemgen

FEW, SEMINAR, CLASS, LARGE_CLASS = 6, 30, 300, 3_000


@dataclass(frozen=True)
class Job:
    """An assignment to issue."""

    source: str
    students: int
    options: str = ""

    def __str__(self) -> str:
        options = f", `{self.options}`" if self.options else ""
        return f"`{self.source}`, {self.students:,} students{options}"


@dataclass(frozen=True)
class Done:
    """An assignment's folder, within the workbench's, and what a command on it cost."""

    name: str
    cost: Cost
    answers: int = 0


class Workbench:
    def __init__(self, folder: Path, scanned: Path | None = None) -> None:
        self.folder = folder
        # An assignment whose scans have been read.
        self.scanned = scanned
        self._issued: dict[Job, Done] = {}
        self._marked: dict[Job, Done] = {}

    @cached_property
    def marker(self) -> marking.Figures:
        return marking.measure()

    def run(self, arguments: str, repeats: int = 0) -> Cost:
        return problemgen(arguments, self.folder, repeats)

    def roster(self, students: int) -> str:
        write_roster(self.folder / f"roster{students}.csv", students)
        return f"roster{students}.csv"

    def issued(self, job: Job) -> Done:
        if job not in self._issued:
            name, roster = f"class{len(self._issued)}", self.roster(job.students)
            self._issued[job] = Done(
                name, self.run(f"batch {job.source} --roster {roster} -o {name} {job.options}")
            )
        return self._issued[job]

    def marked(self, job: Job) -> Done:
        if job not in self._marked:
            name = self.issued(job).name
            answers = self.answers(name)
            self._marked[job] = Done(name, self.run(f"mark {name} {name}.csv"), answers)
        return self._marked[job]

    def answers(self, name: str) -> int:
        """Writes NAME.csv, and returns how many answers it holds."""
        return write_answers(self.folder / name, self.folder / f"{name}.csv", secrets.randbits(32))
