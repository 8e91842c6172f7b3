"""A real `problemgen serve` process on loopback, for as long as a block lasts."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Server:
    process: subprocess.Popen[str]
    port: int
    # What it printed on starting, and the file that its log goes to.
    said: str
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def desk(self) -> str:
        return self.said.split()[-1]


@contextmanager
def serving(*arguments: object, port: int = 0) -> Iterator[Server]:
    command = [sys.executable, "-m", "problemgen", "serve", *map(str, arguments), "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with (
            log.open("wb") as errors,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8") as process,
        ):
            try:
                said = ""
                for line in process.stdout or ():
                    said += line
                    if line.startswith(("Your desk", "Practice at")):
                        break
                if not (found := re.search(r"127\.0\.0\.1:(\d+)", said)):
                    raise RuntimeError(f"The server did not start: {log.read_text(encoding='utf-8')}")
                yield Server(process, int(found[1]), said, log)
            finally:
                process.kill()
