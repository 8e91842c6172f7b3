"""Where the boxes are, and what a scanner needs of them, measured on the printed page."""

from dataclasses import replace
from itertools import combinations

import pikepdf
import pytest

from problemgen import load_sheet, make_paper
from problemgen.questions.variant import Part
from problemgen.render import pdf as printing
from problemgen.render.documents import Document, Layout, Stamp
from problemgen.render.pdf import PdfFile, write_pdfs
from problemgen.scans.page_codes import symbol_squares
from tests.render.samples import PAPER, answer, mixed, opened, page_texts, paper, risks, variant

PIXELS_PER_MM = 8
POINTS_PER_MM = 72 / 25.4
LAYOUTS = [Layout(), Layout("letter"), Layout(large_print=True)]


def printed(path, *documents, layout=LAYOUTS[0]):
    placed = []
    write_pdfs([PdfFile(path, documents, on_placed=placed.extend)], layout)
    return placed


def pictures(path):
    with opened(path) as pdf:
        return [page.render(PIXELS_PER_MM / POINTS_PER_MM).to_pil().convert("L") for page in pdf]


def darkest(picture, x, y, width, height):
    return picture.crop([round(mm * PIXELS_PER_MM) for mm in (x, y, x + width, y + height)]).getextrema()[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_box_is_an_empty_outline_where_it_is_said_to_be(tmp_path, layout):
    (pages,) = printed(tmp_path / "a.pdf", Document(PAPER, name="Ada"), layout=layout)
    boxes = [box for page in pages for box in page.boxes]
    assert list(dict.fromkeys(box.field for box in boxes)) == [field.name for field in PAPER.fields]
    assert [box.option for box in boxes if box.kind == "tick"] == ["A", "B", "C"]
    for page, picture in zip(pages, pictures(tmp_path / "a.pdf"), strict=True):
        for _, kind, _, x, y, width, height in page.boxes:
            middles = (
                (x + width / 2, y),
                (x + width / 2, y + height),
                (x, y + height / 2),
                (x + width, y + height / 2),
            )
            assert all(darkest(picture, across - 0.3, down - 0.3, 0.6, 0.6) < 80 for across, down in middles)
            has_axes = darkest(picture, x + 0.5, y + 0.5, width - 1, height - 1) < 255
            assert has_axes == (kind == "area")
            assert height > {"tick": 3.9, "field": 11.9, "multiline": 30, "area": 40}[kind]
        for one, other in combinations(page.boxes, 2):
            across = max(one.x - other.x - other.width, other.x - one.x - one.width)
            assert max(across, other.y - one.y - one.height, one.y - other.y - other.height) >= 2


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_corners_are_clear_for_codes(tmp_path, layout):
    long = "A line that is long enough to fill the running head. " * 2
    document = Document(paper(*[risks(), mixed()] * 2), name=long, student_id="00123456", footer=long)
    document = replace(document, identity="sheet", stamp=Stamp("7KQ2", "M9XD4"))
    (pages,) = printed(tmp_path / "a.pdf", document, layout=layout)
    for page, picture in zip(pages, pictures(tmp_path / "a.pdf"), strict=True):
        for square in symbol_squares(page.width, page.height):
            x, y = square.x - 2.2, square.y - 2.2
            strips = [
                (x, y, 17.4, 1.7),
                (x, y + 15.7, 17.4, 1.7),
                (x, y, 1.7, 17.4),
                (x + 15.7, y, 1.7, 17.4),
            ]
            assert [darkest(picture, *strip) for strip in strips] == [255] * 4


def test_a_fillable_sheet_has_its_fields_where_a_printed_one_has_its_boxes(tmp_path):
    (pages,) = printed(tmp_path / "a.pdf", Document(PAPER, name="Ada", identity="a"))
    with pikepdf.open(tmp_path / "a.pdf") as pdf:
        for page, places in zip(pdf.pages, pages, strict=True):
            widgets = [note for note in page.Annots if note.F == 4]
            for widget, box in zip(widgets, [box for box in places.boxes if box.kind != "area"], strict=True):
                left, bottom, right, top = (float(points) / POINTS_PER_MM for points in widget.Rect)
                assert str(widget.T).partition(":")[::2] == (box.field, box.option)
                assert (left, places.height - top, right - left, top - bottom) == pytest.approx(
                    box[3:], abs=0.02
                )


def test_an_unnamed_sheet_reports_its_boxes_for_a_name_and_an_id(tmp_path):
    (pages,) = printed(tmp_path / "a.pdf", Document(PAPER))
    found = [(box.field, round(box.height)) for box in pages[0].boxes[:2]]
    assert found == [("problemgen_name", 12), ("problemgen_student_id", 12)]


def test_workers_report_the_same_places(tmp_path, monkeypatch):
    documents = Document(PAPER, name="Ada"), Document(paper(mixed()))
    here = printed(tmp_path / "a.pdf", *documents)
    monkeypatch.setattr(printing, "_SMALL_JOB", 0)
    assert printed(tmp_path / "b.pdf", *documents) == here
    assert [pages[0].boxes[0].field for pages in here] == ["1a_rr", "problemgen_name"]


def test_boxes_line_up_whatever_their_labels(tmp_path):
    labels = (("$x$", "slope", r"$\beta_0 + 1$"), ("odds ratio", "", "$y$"))
    parts = (
        Part(letter, "Find them.", tuple(answer(f"{letter}{i}", label) for i, label in enumerate(row)), "")
        for letter, row in zip("ab", labels, strict=True)
    )
    ((page,),) = printed(tmp_path / "a.pdf", Document(paper(variant("", *parts)), name="Ada"))
    assert [(box.x, box.width) for box in page.boxes[:3]] == [(box.x, box.width) for box in page.boxes[3:]]
    assert len({box.y for box in page.boxes}) == 2


@pytest.mark.parametrize("lines", [14, 18, 22, 26])
def test_a_table_stays_on_the_page_of_its_boxes(tmp_path, lines):
    table = "Counts:\n\n| Dose | Dead |\n|---|---|\n" + "| 1 | 2 |\n" * 8 + "\n" + "Words go on and on. " * 25
    part = Part("a", "Explain.", (answer("why", kind="text", marks=3),), "")
    (pages,) = printed(
        tmp_path / "a.pdf", Document(paper(variant("Line.\n\n" * lines + table, part)), name="Ada")
    )
    assert ["Dose" in text for text in page_texts(tmp_path / "a.pdf")] == [bool(page.boxes) for page in pages]


@pytest.mark.parametrize("lines", [18, 24, 30])
@pytest.mark.parametrize("rows", [8, 30])
def test_a_questions_opening_stays_with_its_table(tmp_path, lines, rows):
    table = "| Dose | Dead |\n|---|---|\n" + "| 1 | 2 |\n" * rows
    second = variant(
        "Larvae were counted. " + "Words go on. " * 20 + f"\n\nSo it was.\n\n{table}",
        Part("a", "Explain.", (answer("why", kind="text", marks=6),), ""),
    )
    printed(tmp_path / "a.pdf", Document(paper(variant("Line.\n\n" * lines), second), name="Ada"))
    assert all(("Larvae" in text) == ("Dose" in text) for text in page_texts(tmp_path / "a.pdf"))


@pytest.mark.parametrize("ask", ["Which hold?", "Which hold? Tick all that apply."])
def test_the_direction_to_tick_several_is_printed_once(tmp_path, ask):
    choice = answer("which", kind="choice", options=("One", "Two"))
    choice = replace(choice, key=replace(choice.key, several=True))
    printed(tmp_path / "a.pdf", Document(paper(variant("", Part("a", ask, (choice,), "")))))
    assert " ".join(page_texts(tmp_path / "a.pdf")).count("all that apply") == 1


def test_the_boxes_of_a_row_are_level_though_one_hint_wraps(tmp_path):
    table = make_paper(load_sheet(["foundations/anova-table"], language="fr"), "1")
    (pages,) = printed(tmp_path / "a.pdf", Document(table))
    assert len({round(box.y, 1) for box in pages[0].boxes if box.field.startswith("1a_")}) == 2
