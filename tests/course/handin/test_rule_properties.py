"""The five rules over random weeks of tables, PDFs, browser saves, corrections, extensions and resits."""

import random
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from problemgen.course import deadlines
from problemgen.course.grading.grades import grades
from problemgen.course.handin.intake import mark_files, record
from problemgen.course.handin.rules import decide
from problemgen.course.handin.submissions import held, settle, submissions_of, work_of
from problemgen.course.issue.issuing import issue_more
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from problemgen.lms.exchange import Submission
from problemgen.web.student.saving import Save, Saver
from problemgen.web.student.status import status_of
from tests.course.classroom import gradebook, make_class, right, run, sheet, write_csv

DUE = datetime(2021, 3, 5, 17, tzinfo=UTC)
STUDENTS = ["001", "002", "003"]
FIELDS = ["1a_half", "1b_quarter", "2a_square"]


@pytest.fixture(scope="module")
def unmarked(tmp_path_factory):
    with make_class(tmp_path_factory.mktemp("class"), 3, deadline=Deadline(DUE, "UTC", 20)) as store:
        return store.folder


class Week:
    """One assignment, and things that may happen to it."""

    def __init__(self, unmarked, folder, seed):
        self.store = Store.open(shutil.copytree(unmarked, folder / "week1"))
        self.folder, self.random = folder, random.Random(seed)
        self.tables = {}
        self.handed_in = []

    def answers(self, student):
        key = right(self.store, student)
        return {f: self.random.choice([key[f], key[f], "", f"-{self.random.randint(1, 3)}"]) for f in FIELDS}

    def rows(self, timed):
        students = self.random.choices(STUDENTS, k=self.random.randint(1, 5))
        minutes = self.random.sample(range(-90, 90), len(students))
        return [
            {"id": id}
            | ({"time": f"{DUE + timedelta(minutes=minute):%Y-%m-%d %H:%M}"} if timed else {})
            | self.answers(id)
            | {"3a_why": "It is."}
            for id, minute in zip(students, minutes, strict=True)
        ]

    def mark(self, name, rows, zone=None):
        self.tables[name] = rows
        self.handed_in.append(write_csv(self.folder / name, rows).read_bytes())
        return mark_files(self.store, [self.folder / name], zone=zone)

    def corrected(self, rows):
        rows = [dict(row) for row in rows]
        self.random.choice(rows)[self.random.choice(FIELDS)] = f"-{self.random.randint(1, 9)}"
        return rows

    def table(self):
        return self.mark(f"{len(self.tables)}.csv", self.rows(self.random.random() < 0.5))

    def correction(self):
        if not self.tables:
            return None
        name = self.random.choice(list(self.tables))
        return self.mark(name, self.corrected(self.tables[name]))

    def pdf(self):
        own = sheet(self.store, self.random.choice(STUDENTS))
        saved = self.random.choice([None, now()])
        file = Submission("hw.pdf", self.answers(own.student.id), identity=own.identity, saved=saved)
        return record(self.store, [file])

    def save(self, own, answers):
        over = work_of(self.store, own.id).answers
        changes = {field: {"text": text, "over": [over.get(field, "")]} for field, text in answers.items()}
        agreed = status_of(self.store, own, now()).terms
        sent = Save(attempt=own.attempt, tab="", sequence=0, agreed=agreed, changes=changes)
        Saver(self.store).save(own, sent, now())

    def typing(self):
        student, field = self.random.choice(STUDENTS), self.random.choice(FIELDS)
        self.save(sheet(self.store, student), {field: self.answers(student)[field]})

    def extension(self):
        until = self.random.choice([None, DUE + timedelta(minutes=45), now() + timedelta(days=1)])
        deadlines.extend(self.store, sheet(self.store, self.random.choice(STUDENTS)), until, "me")

    def resit(self):
        issue_more(self.store, [sheet(self.store, self.random.choice(STUDENTS)).student], "me")

    def decision(self):
        if waiting := held(self.store):
            settle(self.store, self.random.choice(waiting).id, self.random.random() < 0.5, "me")

    def anything(self):
        files = [self.table, self.correction, self.pdf] * 2
        return self.random.choice(
            [*files, self.typing, self.typing, self.extension, self.resit, self.decision]
        )

    def work(self):
        return {
            each.id: {field: text for field, text in work_of(self.store, each.id).answers.items() if text}
            for each in self.store.all_sheets()
        }

    def grades(self):
        return [(grade.sheet.id, grade.score, grade.penalty) for grade in grades(self.store)]


@pytest.fixture
def week(unmarked, tmp_path):
    opened = []

    def start(seed, name="a"):
        opened.append(Week(unmarked, tmp_path / name, seed))
        return opened[-1]

    yield start
    for each in opened:
        each.store.close()


@pytest.mark.parametrize("seed", [*range(10), 24, 32, 40])
def test_files_erase_nothing_held_work_changes_nothing_and_everything_is_kept(week, seed):
    week = week(seed)
    store = week.store
    for _ in range(20):
        work, scores, rows = week.work(), week.grades(), store._db.rows("SELECT * FROM submissions")
        step = week.anything()
        if intake := step():
            after = week.work()
            assert all(given.keys() <= after[id].keys() for id, given in work.items())
            if "held" in intake.outcomes and "counted" not in intake.outcomes:
                assert (after, week.grades()) == (work, scores)
        assert store._db.rows("SELECT * FROM submissions")[: len(rows)] == rows
        for each in store.all_sheets():
            assert work_of(store, each.id) == decide(submissions_of(store, each.id)).work
    assert {path.read_bytes() for path in store.files.folder.glob("*/*")} == set(week.handed_in)


@pytest.mark.parametrize("seed", [*range(10), 24, 32, 40])
def test_sending_anything_again_changes_nothing_and_is_never_late(week, seed):
    week = week(seed)
    for _ in range(12):
        week.anything()()
    before = week.work(), week.grades()
    for name in week.random.sample(list(week.tables), len(week.tables)):
        week.mark(name, week.tables[name])
    for own in week.store.sheets():
        if spaced := {field: f" {text} " for field, text in before[0][own.id].items()}:
            week.mark(f"{own.id}-again.csv", [{"id": own.student.id, "time": now().isoformat()} | spaced])
            record(week.store, [Submission("again.pdf", spaced, identity=own.identity)])
            assert week.work() == before[0]
            week.save(own, spaced)
            week.save(own, before[0][own.id])
    assert (week.work(), week.grades()) == before


@pytest.mark.parametrize("seed", range(24))
def test_a_corrected_table_gives_what_a_fresh_assignment_would(week, seed):
    mended, fresh = week(seed), week(seed, "b")
    rows = mended.rows(timed=seed % 3 > 0)
    if seed % 3 == 0:
        # Rows in no known order may be held, and a person's choice is then part of the grade.
        rows = list({row["id"]: row for row in rows}.values())
    slips = [dict(row) for row in rows]
    for row in slips:
        # A slip in an empty cell cannot be taken back by emptying it, since that never erases an answer.
        row.update({field: "-77" for field in FIELDS[:1] if row[field] and mended.random.random() < 0.6})
    if seed % 4 == 1:
        slips.append(slips[0] | {"2a_square": "-88"} | ({"time": "2021-03-09 09:00"} if seed % 3 else {}))
    mended.mark("form.csv", slips, zone=mended.random.choice(["Europe/Paris", "America/Lima", None]))
    fresh.mark("form.csv", rows)
    for each in (mended, fresh):
        each.random.seed(seed)
        for _ in range(4):
            each.random.choice([each.typing, each.extension, each.resit])()
    mended.mark("form.csv", rows)
    assert (mended.work(), mended.grades()) == (fresh.work(), fresh.grades())
    assert not held(mended.store)


@pytest.mark.parametrize("seed", range(4))
def test_every_grade_that_a_command_lowers_is_named_with_its_numbers(week, seed):
    week = week(seed)
    folder, falls = week.store.folder, 0
    for number in range(25):
        student = week.random.choice(STUDENTS)
        time = f"{DUE + timedelta(minutes=week.random.randint(0, 90)):%Y-%m-%d %H:%M}"
        table = write_csv(week.folder / f"{number}.csv", week.rows(timed=True))
        commands = [["mark", table], ["handed-in", student, time], ["approve", "--all"]]
        commands += [["extend", student, week.random.choice([time, "none"])]]
        if marked := week.store.hand_ins.everything():
            commands.append(["unmark", week.random.choice(marked).id])
        run("grades", folder)
        before = gradebook(folder)
        name, *arguments = week.random.choice(commands)
        output = run(name, folder, *arguments)
        for id, after in gradebook(folder).items():
            was, is_now = before[id]["score"], after["score"]
            if was and (not is_now or float(is_now) < float(was)):
                falls += 1
                assert f"{id} ({after['name']}): {was} to {is_now or 'no score'} of 10" in output
    assert falls
