"""Times every feature beside its rival, with new seeds and nothing cached on disk.

Each part prints Markdown for docs/performance.md. Name parts to run them alone; with none named, all run.
"""

import argparse
import os
import platform
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import serving
from benchmarks.parts import batches, commands, desk, features, marked_classes
from benchmarks.workbench import Workbench

PARTS: dict[str, Callable[[Workbench], None]] = {
    "sheets": commands.sheets,
    "authoring": commands.authoring,
    "batches": batches.usual,
    "judge": marked_classes.judge,
    "marking": marked_classes.marking,
    "results": marked_classes.results,
    "features": features.batches_and_marking,
    "term": features.term,
    "serving": lambda _: serving.report(),
    "large-batch": batches.large,
    "large-marking": marked_classes.large,
    "handwriting": desk.handwriting,
    "pile": desk.pile,
    "desk": desk.pages_and_actions,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument(
        "--scanned",
        type=Path,
        metavar="DIR",
        help="for `desk`, an assignment with its scans read, to copy in place of reading a pile",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}'. Choose from {', '.join(PARTS)}.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Workbench(Path(scratch), options.scanned)
        for name in options.parts or PARTS:
            print(f"\n## {name.replace('-', ' ').capitalize()}", flush=True)
            start = time.perf_counter()
            PARTS[name](bench)
            print(f"`{name}` took {time.perf_counter() - start:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    main()
