"""The main job from end to end, written into demo/: sheets, a class's homework, and its grades."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.handing_in import write_answers

ROSTER = Path("examples/class/roster.csv")


def problemgen(command: str) -> None:
    print(f"\n$ problemgen {command}", flush=True)
    subprocess.run([sys.executable, "-m", "problemgen", *command.split()], check=True)


def main() -> None:
    demo = Path("demo")
    # Only the homework has to go, since an assignment is never overwritten.
    shutil.rmtree(demo / "homework", ignore_errors=True)
    problemgen("sheet logistic --seed 1 -o demo/sheet.pdf")
    problemgen("sheet logistic --seed 1 --solutions -o demo/solutions.pdf")
    problemgen("sheet logistic --seed 1 --reveal -o demo/reveal.pdf")
    problemgen("sheet logistic --seed 1 --reveal -o demo/reveal.html")
    problemgen(f"batch logistic --roster {ROSTER.as_posix()} -o demo/homework")
    write_answers(demo / "homework", demo / "answers.csv")
    print("\ndemo/answers.csv now holds made-up answers: right ones in many spellings, slips and blanks.")
    problemgen("mark demo/homework demo/answers.csv")
    problemgen("grades demo/homework")


if __name__ == "__main__":
    main()
