"""Boxes in the cells of a table, from the file to the printed page."""

import io
import re
from dataclasses import replace
from pathlib import Path

import pikepdf
import pytest

from problemgen.authoring.checks.checking import check_file
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Heading, Paper
from problemgen.questions.sampling import draw, make_paper
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Document, Feedback, MarkedAnswer
from problemgen.render.html import html_page
from problemgen.render.pdf import pdf_bytes
from tests.authoring.files import checked, edited, write
from tests.questions.writing import question
from tests.render.samples import text_of

ANOVA = Path(__file__).parents[3] / "examples" / "anova.yaml"
CELLS = ["df_feed", "ms_feed", "f_ratio", "df_error", "ss_error", "ms_error"]


@pytest.fixture(scope="module")
def sheet():
    return load_sheet([str(ANOVA)])


def tabled(*cells):
    headings = ", ".join(f'"H{n}"' for n in range(len(cells)))
    return "ask: Add them.", f'ask: Fill in << table([[{", ".join(cells)}]], [{headings}], ["$|a|$"]) >>'


def test_a_box_is_named_by_its_row_and_column(sheet):
    part = example(sheet.items[0].question).parts[0]
    assert [answer.name for answer in part.cells] == CELLS
    assert [answer.label for answer in part.cells][2:4] == ["Feed, $F$", "Error, df"]
    (total,) = example(question(edited(tabled("a", 'box("total")')))).parts[0].cells
    assert total.label.endswith("$, H1")


def test_each_cell_has_its_own_mark_and_follows_through(sheet):
    asked = sheet.items[0].question
    typed = dict(zip(CELLS, ["3", "20", "2.29", "11", "96", "96/11"], strict=True))
    results = QuestionMarker(lambda: asked).mark(example(asked), typed)
    assert [results[name].credit for name in CELLS] == [0, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([tabled('box("total")', 'box("total")')], "'total' is placed twice"),
        ([tabled('box("double")')], "'double' belongs to part (b)"),
        ([tabled('box("totl")')], "Did you mean 'total'?"),
        ([tabled('"about " + box("total")')], "alone in a cell"),
        ([("ask: Add them.", 'ask: It is << box("total") >>')], "alone in a cell"),
        ([("ask: Add them.", """ask: "| a |\\n|---|\\n| 1 | << box('total') >> |\"""")], "alone in a cell"),
        ([("text: Take", 'text: << table([["a"], [box("total")]]) >> Take')], "`ask` of its own part"),
        ([tabled('box("total")'), ("valid: total > 0", "ask: Sum.")], "no `options` or `ask`"),
        ([tabled('box("total")'), ("      total:\n", "      gap: {value: a - b}\n      total:\n")], "never"),
        ([tabled('box("total")', "double")], "prints the answer 'double'"),
    ],
)
def test_check_finds_a_misplaced_box(tmp_path, changes, message):
    (problem,) = checked(tmp_path, *changes).problems
    assert message in problem.message


def test_check_advises_when_a_term_is_printed(tmp_path):
    source = ANOVA.read_text(encoding="utf-8").replace("varies equally", "has equal variances")
    (advice,) = check_file(write(tmp_path / "anova.yaml", source), 3).advice
    assert "prints 'equal variances'" in advice.message


def fields_of(paper):
    with pikepdf.open(io.BytesIO(pdf_bytes(Document(paper, identity="a")))) as pdf:
        return [
            (str(field.T), list(map(float, field.Rect)))
            for field in pdf.Root.AcroForm.Fields[1:]
            if field.FT == "/Tx"
        ]


def test_each_cell_is_one_field_in_its_row_and_column(sheet):
    paper = make_paper(sheet, None)
    fields = fields_of(paper)
    assert [name for name, _ in fields] == [field.name for field in paper.fields]
    at = dict(fields)
    assert at["1a_df_feed"][1] == at["1a_f_ratio"][1] > at["1a_df_error"][3]
    assert at["1a_df_error"][2] < at["1a_ss_error"][0] < at["1a_ms_error"][0]
    assert at["1a_ms_feed"][0] == pytest.approx(at["1a_ms_error"][0], abs=2)


def test_a_table_too_wide_or_long_for_the_page_keeps_its_fields_on_it():
    rows = [[f"x{row}_{column}" for column in range(9)] for row in range(30)]
    answers = ", ".join(f"{name}: {{value: 1}}" for row in rows for name in row)
    asked = question(
        f"title: Wide\nparts:\n  - ask: << table(box({rows}), seq(1, 9)) >>\n"
        f"    answers: {{{answers}}}\n    solution: So.\n"
    )
    fields = fields_of(Paper(Heading("Wide"), (draw(asked, "1"),)))
    assert len(fields) == 270
    assert all(0 < left < right < 595 and 0 < low < high < 842 for _, (left, low, right, high) in fields)


def test_a_cell_that_is_not_set_has_no_box_and_no_answer(sheet):
    paper = make_paper(replace(sheet, items=(sheet.items[0].without(["ss_error"]),)), None)
    assert [name for name, _ in fields_of(paper)] == [field.name for field in paper.fields]
    assert "Error 12 ? 8" in words_of(Document(paper, "solutions"))


def words_of(document):
    return " ".join(text_of(pdf_bytes(document)).split())


def test_only_solutions_and_feedback_fill_the_table_in(sheet):
    paper = make_paper(sheet, None)
    feedback = Feedback({"1a_ss_error": MarkedAnswer("95", 0)}, 0, 9)
    blank, key = words_of(Document(paper)), words_of(Document(paper, "key"))
    marked = words_of(Document(paper, "feedback", feedback=feedback))
    assert "96" not in blank
    assert "kg" in blank
    assert "Error 12 96 8" in words_of(Document(paper, "solutions"))
    assert "Error 12 96 8" in marked
    assert "Error, SS You typed 95" in marked
    assert "1a.5 [1] 96" in key
    assert "kg" in key


@pytest.mark.parametrize(
    ("view", "boxes", "filled"), [("sheet", 6, 0), ("reveal", 6, 0), ("solutions", 0, 6)]
)
def test_a_page_has_each_box_once(sheet, view, boxes, filled):
    page = html_page(Document(make_paper(sheet, None), view))
    table = re.search(r"<table>.*</table>", page, re.DOTALL)[0]
    assert table.count("data-field=") == page.count('data-field="1a_') == boxes
    assert table.count('class="filled"') == filled
