"""Makes this folder's assignment. Run it with a Python in which problemgen 0.1.0 is installed.

The files stand for those that users have, so a failing test is never a reason to make them again.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from problemgen.course.marks import marks_of
from problemgen.course.submissions import append, submissions_of
from problemgen.lms.records import Submission

from problemgen.course import access, by_hand
from problemgen.course.store import Store

HERE = Path(__file__).resolve().parent
STUDENTS = [f"00{n}" for n in range(1, 9)]


def run(*arguments):
    subprocess.run([Path(sys.executable).with_name("problemgen"), *arguments], check=True)


def command(name, *arguments):
    run(name, "week1", *arguments, "--by", "Lecturer")


def right(store, student):
    fields = store.paper(store.attempts(student)[-1]).fields
    return {field.name: "It is even." if field.answer.by_hand else field.answer.model for field in fields}


def table(name, answers):
    rows = [["id", *answers[next(iter(answers))]]] + [[id, *each.values()] for id, each in answers.items()]
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows), "utf-8")
    run("mark", "week1", name)


def issue():
    shutil.copytree(HERE.parents[1] / "questions", "bank")
    shutil.copy(HERE / "shapes.yaml", "bank")
    Path("bank/bank.yaml").write_text("title: Arithmetic\norder: [halves, squares, reasons, shapes]\n")
    roster = "".join(f"Student {id},{50100 + int(id)},{id}\n" for id in STUDENTS)
    Path("class.csv").write_text(f"Student,ID,SIS User ID\n{roster}")
    deadline = ["--deadline", "2099-03-05 17:00", "--time-zone", "Europe/London", "--late-penalty", "10%"]
    run(
        "batch",
        "bank",
        "--roster",
        "class.csv",
        "-o",
        "week1",
        "--variants",
        "3",
        *deadline,
        "--by",
        "Lecturer",
    )


def hand_in(store):
    """Student 007 works on paper, and 008 has yet to hand in."""
    answers = {id: right(store, id) for id in STUDENTS[:6]}
    other = next(each for each in answers.values() if each["1a_half"] != answers["002"]["1a_half"])
    answers["002"] |= {"1a_half": other["1a_half"], "1b_quarter": other["1b_quarter"]}
    answers["003"] |= {"2a_square": "about a thousand", "1a_half": "#VALUE!"}
    answers["004"] |= {"2a_square": "7", "4a_even": str(int(answers["004"]["4a_even"]) // 2)}
    answers["005"] |= {
        "4a_scaled": f"{100 * float(answers['005']['4a_root']):.1f}",
        "3a_why": "Half is whole.",
    }
    partial = {"006": {"1a_half": answers.pop("006")["1a_half"], "3a_why": "It ends in an even digit."}}
    table("answers.csv", answers)
    table("partial.csv", partial)
    table("mistaken.csv", {"001": {"2a_square": "0"}})
    command("unmark", "mistaken.csv")
    table("canvas/student003_50103_71_answers.csv", {"004": {"2a_square": "1"}})


def mark_by_hand(store):
    shared = [
        group for group in by_hand.pending_groups(store, "3a_why") if group.first.typed == "It is even."
    ]
    for group in shared:
        by_hand.decide(store, group.marks[:1], 3, "Assistant", "Say why it is whole.", [0])
    command("override", "002", "1b_quarter", "1.5", "--note", "The working is shown.")
    command("override", "001", "1a_half", "0.5", "--note", "Copied from the board.")
    command("override", "007", "2a_square", "2", "--note", "On paper.")
    command("override", "005", "3a_why", "1", "--note", "Too short.")
    table("again.csv", {"005": {"3a_why": "Half of it is a whole number."}})
    command("retype", "003", "2a_square", right(store, "003")["2a_square"])
    command("accept", "004", "2a_square")


def go_on(store):
    for student in STUDENTS:
        access.link_for(store, "student", student)
    command("links", "--assistant", "Assistant")
    command("links", "--revoke", "002")
    command("extend", "008", "2099-04-01", "--note", "Ill.")
    question = Path("bank/squares.yaml")
    question.write_text(question.read_text().replace("It is $", "The square is $"))
    question = Path("bank/shapes.yaml")
    question.write_text(question.read_text().replace('"[n, n + 1]"', '"[n + 1, n]"'))
    command("regrade", "--yes")
    command("feedback", "001", "002")
    table("late.csv", {"001": {"1b_quarter": "1"}, "002": {"1b_quarter": "2"}})
    command("approve", str(submissions_of(store, 2)[-1].id), "--reject")
    append(store, store.sheet(6), Submission("web", {"2a_square": "4"}), "It arrived after the deadline.")
    command("resit", "004")
    table("resit.csv", {"004": right(store, "004")})
    command("review", "-o", "worksheet.csv")
    command("review", "008", "--paper", "--field", "2", "-o", "paper.csv")


def seen(store):
    """What release 0.1.0 itself says that the assignment holds."""
    sheets = [sheet.id for sheet in store.all_sheets()]
    return {
        "marks": [
            [
                m.sheet,
                m.field,
                m.score,
                m.typed,
                m.retyped,
                m.result.verdict,
                m.result.reason,
                m.reason,
                m.basis,
            ]
            for sheet in sheets
            for m in marks_of(store, sheet).values()
        ],
        "submissions": [
            [s.id, s.source, s.standing, s.reason] for id in sheets for s in submissions_of(store, id)
        ],
        "links": [[link.token, link.role, link.name] for link in access.links(store)],
    }


def keep(store):
    run("grades", "week1")
    lists = [
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for name, rows in seen(store).items()
    ]
    (HERE / "seen.json").write_text("{" + ",\n".join(lists) + "}\n", "utf-8")
    with closing(sqlite3.connect(store.path)) as connection:
        lines = ["PRAGMA journal_mode = WAL;", *connection.iterdump()]
        for name in ("application_id", "user_version"):
            lines.append(f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};")
    (HERE / "store.sql").write_text("\n".join(lines).replace(f"{Path.cwd()}/", "") + "\n", "utf-8")
    for name in (
        "week1/private/grades.csv",
        "week1/students/008.pdf",
        "worksheet.csv",
        "paper.csv",
        "answers.csv",
    ):
        shutil.copyfile(name, HERE / Path(name).name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        issue()
        with Store.open(Path("week1")) as opened:
            for step in (hand_in, mark_by_hand, go_on, keep):
                step(opened)
