"""Pages as PDFium, Chrome's PDF engine, reads and draws them."""

import io
import re
from base64 import b64encode
from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest
from PIL import Image, ImageOps

from problemgen.errors import UserError
from problemgen.questions.variant import Part
from problemgen.render.documents import Document, Feedback, Layout, MarkedAnswer, Writing
from problemgen.render.pdf import pdf_bytes
from problemgen.support.messages import message
from tests.render.samples import (
    PAPER,
    SECRET,
    SIGMOID,
    SLIP,
    answer,
    opened,
    page_texts,
    paper,
    risks,
    text_of,
    variant,
)

MM = 72 / 25.4
SENTENCE = "Some plain words that fill the line. "


def ink_boxes(data):
    """For each page, the left, top, right and bottom of everything drawn, in points."""
    with opened(data) as pdf:
        return [ImageOps.invert(page.render(1).to_pil().convert("L")).getbbox() for page in pdf]


def character_boxes(data):
    with opened(data) as pdf:
        text = pdf[0].get_textpage()
        return [(text.get_text_range(i, 1), text.get_charbox(i)) for i in range(text.count_chars())]


def test_a_sheet_shows_the_questions_with_their_marks_and_boxes():
    text = text_of(pdf_bytes(Document(PAPER, footer="Seed 7")))
    for expected in (
        "STAT 201 Week 3 2 questions · about 10 minutes · 10 marks Name ID Show your working.",
        "1. Two ways to compare risks Computation · 5 min · 5 marks",
        "(b) Give the slope exactly. [1]",
        "1a.1 RR = 1a.2 OR = 1a.3",
        "Which fits? 2a.1 choose one A the line B the curve C β",
        "you may not need them all. A Hence it rises. B Differentiate",
        "2c on paper",
        "Seed 7 Page 2 of 2",
    ):
        assert expected in text


@pytest.mark.parametrize("identity", ["", "abc"])
def test_a_sheet_does_not_depend_on_any_secret(identity):
    def censored(part):
        answers = tuple(
            replace(a, key=replace(a.key, value="0", mistakes=()), model="", shown="", rubric=())
            for a in part.answers
        )
        return replace(part, answers=answers, solution="", solution_figures=())

    blind = paper(*(replace(v, parts=tuple(map(censored, v.parts))) for v in PAPER.variants))
    # Solutions first, so that anything they left behind would show.
    pdf_bytes(Document(PAPER, "solutions"))
    assert pdf_bytes(Document(PAPER, identity=identity)) == pdf_bytes(Document(blind, identity=identity))


def test_solutions_give_answers_working_rubric_and_figures():
    text = text_of(pdf_bytes(Document(PAPER, "solutions")))
    for expected in (f"RR = {SECRET} 987654", f"{SECRET} found that", f"1 mark {SECRET} names the cause"):
        assert expected in text
    assert text.count(SIGMOID.caption) == 2


def test_the_key_is_compact():
    (text,) = page_texts(pdf_bytes(Document(PAPER, "key", version="B")))
    assert "Week 3, version B: key" in text
    assert f"1a.2 [2] {SECRET} 987654" in text
    assert "germinates" not in text


def test_maths_is_copied_in_its_place_in_the_sentence():
    text = text_of(pdf_bytes(Document(paper(variant(r"Take $\frac{3}{4}$ of $x \le \beta$ now.")))))
    assert "Take 3/4 of x ≤ β now." in text


def test_maths_sits_on_the_baseline_of_the_text():
    boxes = character_boxes(pdf_bytes(Document(paper(variant(r"H $\mathrm{H}$ $\mathrm{H}\dfrac{a}{b}$ H")))))
    bottoms = [box[1] for character, box in boxes if character == "H"]
    assert len(bottoms) == 4
    assert max(bottoms) - min(bottoms) < 0.1


def test_inline_fractions_do_not_spread_the_lines():
    def spacing(filler):
        boxes = character_boxes(pdf_bytes(Document(paper(variant(f"H {filler}\\\nH {filler}")))))
        first, second = (box[1] for character, box in boxes if character == "H")
        return first - second

    assert spacing(r"$\frac{3}{4}$") == pytest.approx(spacing("x"), abs=0.05)
    assert spacing(r"$\dfrac{3}{4}$") > spacing("x") + 5


def test_no_line_starts_with_the_punctuation_after_a_formula():
    text = "\n\n".join("i" * n + " " + "($x+y$), $z$; " * 14 for n in range(1, 16))
    with opened(pdf_bytes(Document(paper(variant(text))))) as pdf:
        lines = [line.strip() for page in pdf for line in page.get_textpage().get_text_range().splitlines()]
    assert len(lines) > 30
    assert not [line for line in lines if line.startswith((",", ";", ")")) or line.endswith("(")]


def test_lines_are_filled_around_formulas():
    ending = r"each way gives $(-1.1459, -0.2617)$, and exponentiating them gives $(0.32, 0.77)$."
    text = "\n\n".join(f"{'i' * n} {ending}{tail}" for n in range(1, 60, 2) for tail in ("", " So."))
    with opened(pdf_bytes(Document(paper(variant(text))))) as pdf:
        lines = [line.strip() for page in pdf for line in page.get_textpage().get_text_range().splitlines()]
    assert len([line for line in lines if "and exponentiating" in line]) == 60
    assert not [line for line in lines if line.startswith("and")]


@pytest.mark.parametrize(
    ("layout", "size", "margin"),
    [(Layout(), (595, 842), 21), (Layout("letter", space=True, large_print=True), (612, 792), 17)],
)
def test_nothing_overflows_the_margins(layout, size, margin):
    terms = " + ".join(f"a_{{{n}}}" for n in range(45))
    table = "|" + "unbreakable|" * 14 + "\n|" + "---|" * 14 + "\n" + ("|" + "$x^2$|" * 14 + "\n") * 70
    text = rf"${terms}$ $${terms}$$ $\frac{{{terms}}}{{2}}$ $$\sqrt{{{terms}}}$$ {'w' * 200}" + f"\n\n{table}"
    boxes = (answer("a" * 60, SENTENCE * 4, hint=SENTENCE * 4), answer("b", f"${terms}$"))
    figures = (replace(SIGMOID, width=30), replace(SIGMOID, height=40), SIGMOID, SIGMOID)
    question = variant(text, Part("a", "Go.", boxes, ""), title=SENTENCE * 4, figures=figures)
    data = pdf_bytes(Document(paper(question), name="Long " * 30), layout)
    with opened(data) as pdf:
        assert tuple(map(round, pdf[0].get_size())) == size
    for left, top, right, bottom in ink_boxes(data):
        assert left >= margin * MM - 2
        assert right <= size[0] - margin * MM + 2
        assert 0 < top < bottom < size[1] - 8 * MM


def test_no_heading_is_stranded_and_no_line_is_lost():
    questions = [variant(SENTENCE * (3 * n) + f"End{n}.", title=f"Title{n}") for n in range(1, 25)]
    pages = page_texts(pdf_bytes(Document(paper(*questions))))
    assert len(pages) > 5
    assert not [page for page in pages if re.search(r"marks? Page \d", page)]
    assert " ".join(pages).count("plain") == sum(3 * n for n in range(1, 25))


def test_working_space_lengthens_the_sheet():
    document = Document(paper(*[risks()] * 3))
    assert len(page_texts(pdf_bytes(document, Layout(space=True)))) > len(page_texts(pdf_bytes(document)))


@pytest.mark.parametrize("name", ["Zoë Ångström", "Nguyễn Thị", "Ольга", "李雷", "<b>$x$ *a* << 1 >> &amp;"])
def test_a_name_prints_as_it_is_written(name):
    data = pdf_bytes(Document(PAPER, name=name, student_id="007"))
    assert all(f"{name} · 007" in page for page in page_texts(data))
    assert len(data) < 60_000


def test_embedded_fonts_are_sound_and_hold_only_what_is_printed():
    from fontTools.cffLib import CFFFontSet
    from fontTools.pens.boundsPen import BoundsPen

    with pikepdf.open(io.BytesIO(pdf_bytes(Document(paper(variant("$H$")))))) as pdf:
        assert pdf.check_pdf_syntax() == []
        font = pdf.pages[0].Resources.Font.MATHEM.DescendantFonts[0]
        fonts = CFFFontSet()
        fonts.decompile(io.BytesIO(font.FontDescriptor.FontFile3.read_bytes()), None)
    heights = []
    for glyph in fonts[0].CharStrings.values():
        glyph.draw(pen := BoundsPen(None))
        heights.append(pen.bounds and round(pen.bounds[3], -1))
    # Nothing, a capital H, and the x that labels the box.
    assert heights == [None, 660, 480]


def test_a_formula_that_cannot_be_typeset_names_its_question():
    with pytest.raises(UserError, match=r"bank/question: The formula \$\\oops\$"):
        pdf_bytes(Document(paper(variant(r"$\oops$"))))


def feedback_text(answers, **totals):
    return page_texts(pdf_bytes(Document(PAPER, "feedback", feedback=Feedback(answers, 2.5, 10, **totals))))


def test_feedback_opens_with_the_marks_lost_in_each_question():
    marks = {
        "1a_rr": 1,
        "1a_odds": 0.5,
        "1a_p": 1,
        "2a_best": 1,
        "2a_proof": 0,
        "2b_why": None,
        "2c_sketch": 1,
    }
    answers = {name: MarkedAnswer("1", mark, dropped=name == "2a_proof") for name, mark in marks.items()}
    text = " ".join(feedback_text(answers))
    summary = "1. Two ways to compare risks 2.5 / 5 2.5 1a.2, 1b 2. Curves 2 / 4 2 marks pending"
    assert text.index(summary) < text.index("A seed germinates")
    assert re.findall(r"lost \S+ \S+ / \S+", text) == ["lost 1.5 0.5 / 2", "lost 1 0 / 1"]
    assert not any(name in text for name in marks)


def test_feedback_gives_each_answer_its_mark_and_reason():
    answers = {
        "1a_rr": MarkedAnswer(
            "2/4",
            0,
            message("one-then-another", "Not $2$.", message("listed-mistake", SLIP.say)),
            r"\frac{2}{4}",
            "See <me> *soon*",
        ),
        "1a_odds": MarkedAnswer("3", 1.5, read_as=r"\oops"),
        "1b_slope": MarkedAnswer("1", 0, dropped=True),
        "2b_why": MarkedAnswer("<script>$x$\x00", None),
    }
    text = " ".join(feedback_text(answers, pending=2, penalty=1, notes=("Two days late",)))
    for expected in (
        "So far: 2.5 out of 10 Pending: 2 marks",
        "Late penalty: 1 mark, already taken off. Two days late",
        "RR You typed 2/4",
        "read as 2/4",
        "Not $2$. That is (p_1)/(p_2)",
        "Marker’s note. See <me> *soon*",
        "1.5 / 2",
        "No answer",
        "not counted",
        "pending",
        "<script>$x$",
        f"{SECRET} found that",
    ):
        assert expected in text


@pytest.mark.parametrize("unit", ["§ and words ", "§§§§§§§§§§§§", "§\n", "§ 很长的回答"])
def test_a_long_answer_wraps_and_runs_over_pages(unit):
    typed = unit * (400 if "\n" in unit else 6000 // len(unit))
    data = pdf_bytes(
        Document(PAPER, "feedback", feedback=Feedback({"2b_why": MarkedAnswer(typed, 1)}, 1, 10))
    )
    pages = [page.count("§") for page in page_texts(data)]
    assert sum(pages) == typed.count("§")
    assert len([count for count in pages if count]) > 1
    assert max(right for _, _, right, _ in ink_boxes(data)) <= 595 - 21 * MM + 2


def test_a_box_with_no_wording_of_its_own_stays_on_the_page_of_its_ask():
    part = Part("a", "Find it and say why.", (answer("x", "$x$"), answer("why", kind="text", marks=3)), "")
    for lines in range(22, 32):
        pages = page_texts(pdf_bytes(Document(paper(variant("Line.\n\n" * lines, part)))))
        assert ["say why" in page for page in pages] == ["1a.2" in page for page in pages]


def test_a_whole_scanned_page_stays_with_its_mark():
    Image.new("L", (1500, 2100), 200).save(png := BytesIO(), "PNG")
    scan = Writing(f"data:image/png;base64,{b64encode(png.getvalue()).decode()}", 1, False, is_page=True)
    part = Part("a", "Think.", (answer("why", kind="text", ask="Say why."),), "")
    feedback = Feedback({"1a_why": MarkedAnswer("", 1, "Well put.", writing=(scan,))}, 1, 1)
    document = Document(paper(variant("Line.\n\n" * 12, part)), "feedback", feedback=feedback)
    assert [("You wrote" in page, "Well put" in page) for page in page_texts(pdf_bytes(document))] == [
        (False, False),
        (True, True),
    ]
