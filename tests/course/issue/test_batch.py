"""`batch`, what can be added to it afterwards, and `feedback`."""

import os
import shutil
from collections import Counter
from contextlib import closing

import pikepdf
import pypdfium2
import pytest

from problemgen.course import joining
from problemgen.course.issue import batch, pools, printing
from problemgen.course.store.assignment import Store
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, gradebook, hand_in, people, read_csv, right, run, write_csv
from tests.lms.filling import fill
from tests.lms.samples import write_table


def text_of(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pdf).split())


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def roster(folder, ids):
    return write_csv(folder / "class.csv", [{"id": id, "name": f"Student {id}"} for id in ids])


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued")
    deadline = ["--deadline", "2099-03-05 17:00", "--time-zone", "Europe/Paris"]
    output = run(
        "batch", QUESTIONS, "--roster", roster(folder, ["001", "002"]), "-o", folder / "hw", *deadline
    )
    return folder / "hw", output


@pytest.fixture
def folder(issued, tmp_path):
    return shutil.copytree(issued[0], tmp_path / "hw")


def test_the_folder(issued):
    folder, output = issued
    (clean,) = (folder / "private" / "printed").iterdir()
    assert clean.read_bytes() == (folder / "print.pdf").read_bytes()
    assert sorted(name for name in files_in(folder) if not name.endswith(clean.name)) == [
        "print.pdf",
        *(f"private/{name}" for name in ("answers.csv", "assignment.sqlite", "grades.csv")),
        *(f"private/solutions/{id}.pdf" for id in ("001", "002")),
        "responses.xlsx",
        *(f"students/{id}.pdf" for id in ("001", "002")),
    ]
    assert os.name == "nt" or (folder / "private").stat().st_mode & 0o777 == 0o700
    assert sorted(path.name for path in folder.parent.iterdir()) == ["class.csv", "hw"]
    assert "2 answers will need marking by hand" in output
    assert "Due 2099-03-05 17:00 CET" in text_of(folder / "students" / "001.pdf")


def test_the_summary_of_one_mark_that_needs_no_person(tmp_path):
    question = tmp_path / "double.yaml"
    question.write_text(
        "title: Double\nstyle: computation\nminutes: 1\ngiven: {n: 'integer(11, 19)'}\nsolve: {twice: 2*n}\n"
        "parts: [{ask: Double << n >>., answers: {twice: {label: result}}, solution: It is << twice >>.}]\n",
        "utf-8",
    )
    output = run("batch", question, "--roster", roster(tmp_path, ["001"]), "-o", tmp_path / "hw")
    assert "1 question, 1 answer and 1 mark." in output
    assert "Every answer can be marked by machine." in output


def test_what_is_handed_out_holds_no_key_or_seed(folder):
    with Store.open(folder) as store:
        square, seed = right(store, "001")["2a_square"], store._db.value("SELECT seed FROM assignment")
    assert len(seed) >= 32
    assert f"It is {square}" in text_of(folder / "private" / "solutions" / "001.pdf")
    for name in ("students/001.pdf", "print.pdf"):
        assert "It is" not in text_of(folder / name) and seed not in text_of(folder / name)
        assert seed.encode() not in (folder / name).read_bytes()


def test_it_never_overwrites(folder, tmp_path):
    before = files_in(folder)
    assert "never overwritten" in run(
        "batch", QUESTIONS, "--roster", roster(tmp_path, "a"), "-o", folder, code=1
    )
    assert files_in(folder) == before


def test_an_interrupted_run_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(files, *_):
        cover = next(parent for parent in files[0].path.parents if parent.parent == tmp_path)
        assert os.name == "nt" or cover.stat().st_mode & 0o077 == 0
        raise KeyboardInterrupt

    monkeypatch.setattr(printing, "write_pdfs", interrupt)
    with pytest.raises(KeyboardInterrupt):
        batch.issue(load_sheet([str(QUESTIONS)]), people(2), tmp_path / "hw")
    assert not list(tmp_path.iterdir())


def test_hostile_ids_and_names_stay_text_inside_the_folder(tmp_path):
    (tmp_path / "hw").mkdir()
    write_table(tmp_path / "class.xlsx", ["id", "name"], [["../../up", "=1+1"], ["con", "<b>[red]x</b>"]])
    run("batch", QUESTIONS / "squares.yaml", "--roster", tmp_path / "class.xlsx", "-o", tmp_path / "hw")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.xlsx", "hw"]
    assert len(list((tmp_path / "hw" / "students").iterdir())) == 2
    run("mark", tmp_path / "hw", tmp_path / "hw" / "private" / "answers.csv")
    row = gradebook(tmp_path / "hw")["../../up"]
    assert (row["name"], row["score"]) == ("'=1+1", "3")
    assert "<b>[red]x</b>" in run("grades", tmp_path / "hw")


def test_running_out_of_combinations_is_said(tmp_path):
    arguments = ["--roster", roster(tmp_path, "abcde"), "-o", tmp_path / "hw", "--variants", 2]
    assert "only 2 different sheets" in run("batch", QUESTIONS / "squares.yaml", *arguments)
    with Store.open(tmp_path / "hw") as store:
        assert sorted(Counter(sheet.variants for sheet in store.sheets()).values()) == [2, 3]


def test_pools_grow_past_the_default_rather_than_repeat_a_sheet(tmp_path):
    sheet = load_sheet([str(QUESTIONS / "squares.yaml")])
    with batch.create_store(tmp_path / "hw", sheet, people(50)) as store:
        assert len({issued.variants for issued in store.sheets()}) == 50


def test_all_cores_draw_what_one_would(monkeypatch):
    items = load_sheet([str(QUESTIONS)]).items
    alone = pools.draw_pools(items, "seed", [3] * len(items))
    monkeypatch.setattr(pools, "_SMALL_JOB", 0)
    assert pools.draw_pools(items, "seed", [3] * len(items)) == alone


def test_versions(tmp_path):
    run("batch", QUESTIONS, "--versions", 2, "-o", tmp_path / "quiz")
    places = ("private/keys", "private/solutions", "students")
    assert {f"{place}/{letter}.pdf" for place in places for letter in "AB"} < set(files_in(tmp_path / "quiz"))
    first, second = (text_of(tmp_path / "quiz" / "students" / f"{letter}.pdf") for letter in "AB")
    assert "version A" in first and "Name" in first
    assert first.partition("Let")[2] != second.partition("Let")[2]


def test_a_late_joiner_and_a_resit_get_fresh_variants_and_change_nobody_else(folder, tmp_path):
    before = files_in(folder / "students")
    newer = write_csv(tmp_path / "new.csv", [{"id": id, "email": f"{id}@example.edu"} for id in ("1", "003")])
    assert "Further identifiers were kept for 1" in run("add", folder, "--roster", newer)
    assert "has a sheet already" in run("add", folder, "003", "Someone")
    run("resit", folder, "1@example.edu")
    after = files_in(folder / "students")
    assert sorted(after) == ["001-attempt2.pdf", "001.pdf", "002.pdf", "003.pdf"]
    assert before.items() <= after.items()
    with Store.open(folder) as store:
        givens = [
            str(variant.givens) for sheet in store.all_sheets() for variant in store.paper(sheet).variants
        ]
        assert len(set(givens)) == 12
        assert (
            read_csv(folder / "private" / "answers.csv")[0]["2a_square"] == right(store, "001")["2a_square"]
        )


def test_adding_leaves_a_workbook_with_answers_alone(folder):
    write_table(folder / "responses.xlsx", ["id", "1a_half"], [["001", "1/2"]])
    typed = (folder / "responses.xlsx").read_bytes()
    assert "left alone" in run("add", folder, "003", "Sam", "Three")
    assert (folder / "responses.xlsx").read_bytes() == typed
    assert gradebook(folder)["003"]["name"] == "Sam Three"


def test_a_resit_stopped_before_printing_is_finished_by_running_it_again(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(joining.handouts, "write_pdfs", interrupt)
        run("resit", folder, "001", code=1)
    run("resit", folder, "001")
    assert sorted(files_in(folder / "students")) == ["001-attempt2.pdf", "001.pdf", "002.pdf"]


def test_reprinting_keeps_the_numbers(folder):
    before = files_in(folder / "students")
    with Store.open(folder) as store:
        number = store.paper(store.sheet(1)).variants[0].givens.values["n"]
        square = right(store, "002")["2a_square"]
    run("reprint", folder, "001", "--large-print")
    after = files_in(folder / "students")
    assert after["001.pdf"] != before["001.pdf"] and after["002.pdf"] == before["002.pdf"]
    assert number in text_of(folder / "students" / "001.pdf")
    run("reprint", folder, "--keys")
    assert square in text_of(folder / "private" / "keys.pdf")


def test_large_print_is_remembered_for_everything_that_a_student_gets(folder):
    def height(path):
        with closing(pypdfium2.PdfDocument(folder / path)) as pdf:
            text = pdf[0].get_textpage()
            _, bottom, _, top = text.get_charbox(text.search("Halve it").get_next()[0])
        return round(top - bottom)

    usual = height("students/001.pdf")
    run("reprint", folder, "001", "--large-print")
    run("mark", folder, folder / "private" / "answers.csv")
    run("feedback", folder)
    run("resit", folder, "001")
    assert "use the files of 001" in run("reprint", folder)
    for path in ("students/001-attempt2.pdf", "private/feedback/001.pdf"):
        assert height(path) > usual == height("private/feedback/002.pdf")
    run("reprint", folder, "001", "--no-large-print")
    assert height("students/001-attempt2.pdf") == usual


def test_a_sheet_that_was_filled_in_where_it_lay_is_not_printed_over(folder):
    path = folder / "students" / "002.pdf"
    path.write_bytes(work := fill(path.read_bytes(), {"1a_half": "5"}))
    assert "has answers typed into it" in run("reprint", folder, code=1)
    assert path.read_bytes() == work


def test_a_late_joiners_id_is_of_the_rosters_kind(folder):
    run("add", folder, "009", "Sam Seven")
    with Store.open(folder) as store:
        assert store.sheets()[-1].student.identifiers == {"number": "009"}


def test_feedback(folder):
    run("add", folder, "003")
    assert "Nothing has been handed in" in run("feedback", folder, code=1)
    with Store.open(folder) as store:
        doubled = 2 * int(store.paper(store.sheet(1)).variants[0].givens.values["n"])
        hand_in(store, "001", right(store, "001") | {"1a_half": str(doubled), "3a_why": "<b>$x$</b> is"})
        hand_in(store, "002", {"1a_half": "1"})
    run("override", folder, "001", "2a_square", "1", "--note", "Show *working*.")
    run("extend", folder, "002", "2099-04-01")
    output = run("feedback", folder, "--yes")
    assert "1 answer as pending" in output and "extension is running: 002" in output
    assert list(files_in(folder / "private" / "feedback")) == ["001.pdf"]
    text = text_of(folder / "private" / "feedback" / "001.pdf")
    for expected in ("That doubles it.", "<b>$x$</b> is", "Show *working*.", "Divide it by two."):
        assert expected in text
    with Store.open(folder) as store:
        statuses = [hand_in(store, id, {"1a_half": "2"}).status for id in ("001", "002", "003")]
    assert statuses == ["held", "counted", "counted"]


@pytest.mark.parametrize("kind", ["/Ink", "/FreeText", "/Stamp"])
def test_a_sheet_that_was_written_on_is_not_printed_over(folder, kind):
    path = folder / "students" / "002.pdf"
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.pages[0].Annots.append(pikepdf.Dictionary(Subtype=pikepdf.Name(kind), Rect=[0, 0, 9, 9]))
        pdf.save()
    work = path.read_bytes()
    assert "or notes" in run("reprint", folder, code=1)
    assert path.read_bytes() == work


def test_everyones_links_are_not_written_among_the_handouts(folder):
    path = folder / "students" / "links.csv"
    assert "would be handed out" in run("links", folder, "--mail-merge", path, code=1)
    assert not path.exists()
