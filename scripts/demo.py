"""The main job from end to end, written into demo/: sheets, a class's homework, and a scanned quiz."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.handing_in import write_answers, write_roster
from benchmarks.paper.drawn_class import write_pile
from problemgen.scans.handwriting.model_files import load_recogniser
from problemgen.support.messages import Message

ROSTER = Path("examples/class/roster.csv")
# Their answers are numbers and ticks, which the drawn pen can write.
QUIZ = "tables/two-by-two-measures foundations/normal-probabilities"


def problemgen(command: str) -> None:
    print(f"\n$ problemgen {command}", flush=True)
    subprocess.run([sys.executable, "-m", "problemgen", *command.split()], check=True)


def paper_quiz(demo: Path) -> None:
    write_roster(demo / "quiz-class.csv", 4)
    problemgen(f"batch {QUIZ} --roster demo/quiz-class.csv -o demo/quiz")
    sides = write_pile(demo / "quiz", demo / "scans.pdf")
    print(f"\ndemo/scans.pdf now holds {sides} sides, written on in drawn ink, shuffled and badly copied.")
    problemgen("mark demo/quiz demo/scans.pdf")
    problemgen("grades demo/quiz")
    if isinstance(load_recogniser(download=False), Message):
        print("\nThe handwriting model could not be had, so only the ticks and blanks were marked.")
    print("\nTo see what waits for a person, run: problemgen serve demo/quiz")


def main() -> None:
    demo = Path("demo")
    # Only these have to go, since an assignment is never overwritten.
    for assignment in ("homework", "quiz"):
        shutil.rmtree(demo / assignment, ignore_errors=True)
    problemgen("sheet logistic --seed 1 -o demo/sheet.pdf")
    problemgen("sheet logistic --seed 1 --solutions -o demo/solutions.pdf")
    problemgen("sheet logistic --seed 1 --reveal -o demo/reveal.pdf")
    problemgen("sheet logistic --seed 1 --reveal -o demo/reveal.html")
    problemgen(f"batch logistic --roster {ROSTER.as_posix()} -o demo/homework")
    write_answers(demo / "homework", demo / "answers.csv")
    print("\ndemo/answers.csv now holds made-up answers: right ones in many spellings, slips and blanks.")
    problemgen("mark demo/homework demo/answers.csv")
    problemgen("grades demo/homework")
    problemgen("feedback demo/homework")
    paper_quiz(demo)


if __name__ == "__main__":
    main()
