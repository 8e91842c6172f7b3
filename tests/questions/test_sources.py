import json

import pytest
from click.testing import CliRunner

from problemgen.cli.main import main
from problemgen.errors import UserError
from problemgen.questions.filters import Filters
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from tests.questions.writing import RISKS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "risks.yaml").write_text(RISKS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sheet_of(folder, entries):
    (folder / "week.yaml").write_text(f"title: Week 1\ncourse: STAT\nquestions: {entries}", encoding="utf-8")
    return load_sheet(["week.yaml"])


def fields(sheet):
    return {field.name: field.answer.marks for field in make_paper(sheet, None).fields}


def ids(filters):
    return [item.question.stream for item in load_sheet(["logistic"], filters).items]


def test_a_sheet_file_chooses_parts_and_marks(folder):
    sheet = sheet_of(
        folder, "[{question: risks, parts: A, marks: 6}, {question: logistic/roc-auc, parts: [b]}]"
    )
    assert (sheet.heading.title, sheet.heading.course) == ("Week 1", "STAT")
    assert fields(sheet) == {"1a_rr": 2, "1a_odds_ratio": 4, "2b_auc": 2}


def test_marks_by_part_scale_the_rubric_too(folder):
    paper = make_paper(sheet_of(folder, "[{question: risks.yaml, marks: {b: 5}}]"), None)
    assert [part.marks for part in paper.variants[0].parts] == [3, 5]
    assert list(paper.fields)[-1].answer.rubric[0].marks == 2.5


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("[{question: risks, parts: [b]}]", r"part \(b\) refers to part \(a\)"),
        ("[{question: risks, parts: [c]}]", "no part 'c'"),
        ("[risks, risks.yaml]", "already on this sheet"),
        ("[../risks.yaml]", "outside its folder"),
        ("[week.yaml]", "name one question"),
        ("[logistic/roc-au]", "Did you mean 'logistic/roc-auc'"),
    ],
)
def test_a_faulty_sheet_file_is_explained(folder, entries, message):
    with pytest.raises(UserError, match=f"line 3: .*{message}"):
        sheet_of(folder, entries)


def test_a_folder_passes_over_its_sheet_files(folder):
    sheet_of(folder, "[risks]")
    assert [item.question.id for item in load_sheet(["."]).items] == ["risks"]


def test_filters():
    assert ids(Filters(styles=("critique",))) == ["coefficient-critique", "glm-critique"]
    assert ids(Filters(topics=("ROC Curve",))) == ["roc-auc"]
    assert ids(Filters(minutes=45)) == ["lpm-failure", "sigmoid-proofs", "odds-ratio-vs-risk"]
    with pytest.raises(UserError, match="Did you mean 'roc curve'"):
        ids(Filters(topics=("roc curves",)))


def test_machine_only_drops_prose_with_its_wording_and_blank_axes():
    paper = make_paper(load_sheet(["logistic/empirical-logits"], Filters(machine_only=True)), None)
    assert not any(field.answer.by_hand or field.part.figures for field in paper.fields)
    assert paper.marks == load_sheet(["logistic/empirical-logits"]).items[0].machine_marks


def test_list_prints_json(folder):
    (listed,) = json.loads(CliRunner().invoke(main, ["list", "risks.yaml", "--json"]).stdout)
    assert (listed["id"], listed["marks"], listed["machine_marks"]) == ("risks", 5, 4)


def test_an_unknown_source_is_one_message():
    result = CliRunner().invoke(main, ["list", "roc-auc"])
    assert result.exit_code == 1
    assert result.stderr.endswith("Did you mean 'logistic/roc-auc'?\n")


@pytest.mark.parametrize(("written", "cover"), [("true", ""), ("false", None), ("No notes.", "No notes.")])
def test_a_cover_is_a_switch_or_prose(tmp_path, written, cover):
    (tmp_path / "exam.yaml").write_text(f"cover: {written}\nquestions: [logistic/roc-auc]", "utf-8")
    assert load_sheet([str(tmp_path / "exam.yaml")]).exam.cover == cover
