"""The problem sheet, its solutions and its reveal form, from a question file to the page."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from problemgen.bundled import TEMPLATES
from problemgen.cli.main import main
from problemgen.errors import UserError
from problemgen.questions.files.question import parse_question
from problemgen.questions.paper import Heading
from problemgen.questions.sampling import make_paper
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Part
from problemgen.render.documents import Document, Layout
from problemgen.render.html import html_page
from problemgen.render.pdf import pdf_bytes
from problemgen.render.practice import write_practice
from problemgen.render.press.passages import WholeQuestion, calls_in
from problemgen.render.problem_sheet import result, stretches, with_axes_gathered
from tests.render.samples import BLANK_AXES, SIGMOID, page_texts, text_of

ANOVA = Path(__file__).parents[2] / "examples" / "anova.yaml"
PROOF = """
title: Evenness
text: Take a whole number.<% if boxed %> Type it in digits.<% endif %>
parts:
  - answers:
      argument:
        ask: Show that its double is even.
        blocks: {first: It has the factor two., last: {text: So it is even., after: first}}
        distractors: {wrong: It is prime.}
    solution: Boxed reasoning.
    open: {ask: Prove that doubling gives evenness., solution: Open reasoning.}
  - ask: Now halve it.
    answers:
      verdict: {ask: Is the half whole?, options: {always: Always so., maybe: Only sometimes.}, value: maybe}
      order:
        ask: Say why.
        blocks: {one: Three is odd., two: {text: Its half is not whole., after: one}}
        distractors: {no_use: Four is square.}
    solution: Try a few.
"""


def paper_of(source):
    question = parse_question(source, "mine", "mine.yaml")
    return make_paper(Sheet(Heading("Sheet"), (Item.whole(question),)), "1")


def printed(paper, view, medium):
    document = Document(paper, view, boxes=False)
    if medium == "pdf":
        return text_of(pdf_bytes(document))
    body = html_page(document).partition("<main>")[2]
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


@pytest.mark.parametrize("medium", ["pdf", "html"])
def test_the_sheet_asks_openly_where_it_can_and_keeps_options_where_it_cannot(medium):
    text = printed(paper_of(PROOF), "sheet", medium)
    for wanted in ("Prove that doubling", "Is the half whole?", "Only sometimes.", "Four is square."):
        assert wanted in text
    for unwanted in ("Show that its", "It is prime", "Type ", "reasoning.", "Try a few", "verdict", "1b"):
        assert unwanted not in text.replace("Show your reasoning.", "")


@pytest.mark.parametrize("medium", ["pdf", "html"])
def test_solutions_are_arguments_with_no_options_or_letters(medium):
    text = printed(paper_of(PROOF), "solutions", medium)
    for wanted in ("Open reasoning.", "Try a few.", "Only sometimes", "Three is odd. Its half is not whole."):
        assert wanted in text
    for unwanted in ("Boxed reasoning", "factor two", "Always so", "Four is square", "Put the steps"):
        assert unwanted not in text
    assert not re.search(r"\b[A-C], [A-C]\b", text)


def test_reveal_hides_the_same_solutions():
    page = html_page(Document(paper_of(PROOF), "reveal", boxes=False))
    hidden = re.findall(r"(?s)<details.*?</details>", page)
    assert len(hidden) == 2 and "Open reasoning." in hidden[0] and "Try a few." in hidden[1]
    assert page.count("Open reasoning.") == 1
    calls = calls_in(WholeQuestion(1, paper_of(PROOF).variants[0], "reveal", False), Layout())
    assert [role for passage, role in calls if passage.macro == "working"] == ["hidden"] * 2


def test_nothing_secret_changes_a_byte_of_the_sheet():
    def stripped(variant):
        parts = tuple(
            replace(
                part,
                solution="",
                solution_figures=(),
                answers=tuple(
                    replace(answer, model="", shown="", rubric=(), key=replace(answer.key, value=""))
                    for answer in part.answers
                ),
            )
            for part in variant.parts
        )
        return replace(variant, parts=parts, open_form=variant.open_form and stripped(variant.open_form))

    paper = make_paper(load_sheet([str(ANOVA), "logistic/roc-auc"]), "3")
    bare = replace(paper, variants=tuple(map(stripped, paper.variants)))
    for render in (pdf_bytes, html_page):
        assert render(Document(paper, boxes=False)) == render(Document(bare, boxes=False))


@pytest.mark.parametrize(
    ("ask", "answers", "aside"),
    [
        ("Find it.", "a: {value: 1, label: mean}", ""),
        ("Find it.", "a: {value: 1/3, dp: 2}", "*Answer* to 2 d.p"),
        ("Find it to 2 decimal places.", "a: {value: 1/3, dp: 2}", ""),
        ("Find it from 12 decimal digits.", "a: {value: 1/3, dp: 2}", "*Answer* to 2 d.p"),
        ("Find it.", "a: {value: 5, unit: m/s, tolerance: 1%}", "*Answer* in m/s, to within 1%"),
        ("Find it.", "a: {value: 1/2, form: lowest-terms}", "*Answer* in lowest terms"),
        ("Find it.", "a: {value: 2*x}", "*Answer* in terms of $x$"),
        ("Find $f(x)$.", "a: {value: 2*x, label: $f(x)$}", ""),
        ("Find it.", "a: {value: 1, hint: 'in pounds; type no sign'}", "*Answer* in pounds"),
        ("Find it.", "a: {value: 1, hint: a ratio}", "*Give* a ratio"),
        ("Evaluate.", "a: {value: 2, label: $1 + 1$}", "*Give* $1 + 1$"),
        ("Find RR and OR.", "a: {value: 1, label: RR}, b: {value: 2, label: OR}", ""),
        ("Find the error.", "a: {value: 1, label: RR}, b: {value: 2, label: OR}", "*Give* RR, OR"),
        ("Find both.", "mean: {value: 1}, spread: {value: 1/3, sf: 2}", "*Give* mean; spread (to 2 s.f.)"),
    ],
)
def test_what_a_box_would_have_said_follows_the_wording_once(ask, answers, aside):
    source = (
        f"{{title: T, symbols: {{x: real}}, parts: [{{ask: '{ask}', answers: {{{answers}}}, solution: S}}]}}"
    )
    (stretch,) = stretches(paper_of(source).variants[0].open_form.parts[0])
    assert stretch.words == (rf"{ask} \[{aside}.\]" if aside else ask)


def test_a_matching_is_solved_in_words():
    answer = "{kind: list, options: {up: Rises., down: Falls.}, value: '[down, up]', labels: [cost, gain]}"
    paper = paper_of(f"{{title: T, parts: [{{ask: Match., answers: {{a: {answer}}}, solution: S}}]}}")
    assert result(next(paper.variants[0].open_form.answers)) == "cost: Falls; gain: Rises"


def test_a_tables_boxes_become_gaps_that_the_solutions_fill():
    paper = make_paper(load_sheet([str(ANOVA)]), None)
    sheet, solutions = (html_page(Document(paper, view, boxes=False)) for view in ("sheet", "solutions"))
    assert (sheet.count('class="gap"'), sheet.count('class="filled"')) == (6, 0)
    assert (solutions.count('class="gap"'), solutions.count('class="filled"')) == (0, 6)
    assert "to 2 d.p." in sheet and "data-field" not in sheet


def test_blank_axes_are_gathered_after_the_last_sketch():
    figures = {"a": (SIGMOID, BLANK_AXES), "b": (BLANK_AXES,), "c": ()}
    parts = [Part(letter, "Sketch.", (), "", shown) for letter, shown in figures.items()]
    first, second, third = with_axes_gathered(parts)
    assert (first.figures, third.figures) == ((SIGMOID,), ())
    assert [figure.caption[:3] for figure in second.figures] == ["(a)", "(b)"]
    assert with_axes_gathered(parts[1:]) == parts[1:]


def test_the_logistic_sheet_fits_five_pages():
    sheet = load_sheet(["logistic"])
    for seed, size in ((None, "a4"), ("7", "a4"), ("11", "letter")):
        document = Document(make_paper(sheet, seed), boxes=False)
        assert len(page_texts(pdf_bytes(document, Layout(paper=size)))) <= 5


def test_space_and_large_print_take_more_pages():
    document = Document(make_paper(load_sheet([str(ANOVA), "logistic/odds-ladder"]), "1"), boxes=False)
    layouts = (Layout(), Layout(space=True), Layout(large_print=True))
    usual, spaced, large = (page_texts(pdf_bytes(document, layout)) for layout in layouts)
    assert len(usual) == 1 and len(spaced) > 1 and len(large) > 1
    assert "Name" in spaced[0] and "Name" not in usual[0]


def test_a_variant_with_no_open_form_is_refused_by_name():
    paper = paper_of(PROOF)
    bare = replace(paper, variants=(replace(paper.variants[0], open_form=None),))
    with pytest.raises(UserError, match="make_paper"):
        html_page(Document(bare, boxes=False))


@pytest.mark.parametrize(
    ("options", "is_boxed"), [((), False), (("--boxes",), True), (("--fillable",), True)]
)
def test_the_command_prints_the_problem_sheet_unless_boxes_are_asked_for(tmp_path, options, is_boxed):
    (tmp_path / "mine.yaml").write_text(PROOF, encoding="utf-8")
    arguments = [
        "sheet",
        str(tmp_path / "mine.yaml"),
        "--solutions",
        "-o",
        str(tmp_path / "out.pdf"),
        *options,
    ]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert ("It is prime" in text_of(tmp_path / "out-sheet.pdf")) == is_boxed
    assert ("Boxed reasoning" in text_of(tmp_path / "out.pdf")) == is_boxed


def test_own_templates_reach_the_problem_sheet_or_are_said_not_to(tmp_path):
    layout, files = Layout(templates=tmp_path), {"sheet": tmp_path / "out.html"}
    (tmp_path / "question.html").write_bytes((TEMPLATES / "question.html").read_bytes())
    assert "--boxes" in write_practice(paper_of(PROOF), "1", files, layout).warnings[0]
    own = (TEMPLATES / "problem.html").read_text("utf-8").replace("Show your reasoning.", "Work alone.")
    (tmp_path / "problem.html").write_text(own, encoding="utf-8")
    assert write_practice(paper_of(PROOF), "1", files, layout).warnings == []
    assert "Work alone." in files["sheet"].read_text("utf-8")


def test_the_key_gives_each_box_its_field_and_its_printed_number():
    lines = CliRunner().invoke(main, ["key", str(ANOVA), "--example"]).output.splitlines()
    assert lines[0].split()[:3] == ["1a_df_feed", "1a.1", "[1]"]
