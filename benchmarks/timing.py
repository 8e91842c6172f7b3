"""Running a command from a cold process, and what it cost."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median_low

import psutil

_SAMPLE_SECONDS = 0.1
_MOST_PATIENCE = 10


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    # The most that the process and its workers held together, sampled.
    megabytes: float


def _children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def _megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(member.memory_info().rss for member in (process, *process.children(recursive=True))) / 1e6
    return 0


def run(command: Sequence[object], folder: Path, *, watch_memory: bool = True) -> Cost:
    with tempfile.TemporaryFile() as output:
        cpu, start = _children_cpu(), time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=output, stderr=output)
        watched, peak, sampled = psutil.Process(process.pid), 0.0, start - 0.6 * _SAMPLE_SECONDS
        while watch_memory and process.poll() is None:
            # Watching takes CPU from the job, so a long one is looked at less often.
            patience = min(1 + (time.perf_counter() - start) / 5, _MOST_PATIENCE)
            if time.perf_counter() - sampled > _SAMPLE_SECONDS * patience:
                peak, sampled = max(peak, _megabytes(watched)), time.perf_counter()
            time.sleep(0.003 * patience)
        process.wait()
        wall = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read().decode(errors='replace')[-2000:]}")
    return Cost(wall, _children_cpu() - cpu, peak)


def problemgen(arguments: str, folder: Path, repeats: int = 0) -> Cost:
    """With repeats, the median of runs that are not watched, since watching takes CPU from a short job."""
    command = [sys.executable, "-m", "problemgen", *arguments.split()]
    watched = run(command, folder)
    timed = median_low([run(command, folder, watch_memory=False) for _ in range(repeats)] or [watched])
    return replace(timed, megabytes=watched.megabytes)
