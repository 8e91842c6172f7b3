"""Clicking for a solution in Chromium's and Firefox's own viewers, and printing afterwards."""

import io
from base64 import b64decode

import pikepdf
import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from PIL import Image, ImageChops

from problemgen.questions.variant import Part
from problemgen.render.documents import Document
from problemgen.render.pdf import pdf_bytes
from tests.firefox import until
from tests.render.samples import SECRET, answer, opened, page_texts, paper, risks, text_of, variant

BUTTON_COLOUR = (0xE8, 0xEF, 0xF8)
WINDOW = {"width": 900, "height": 1150}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("reveal") / "reveal.pdf"
    path.write_bytes(pdf_bytes(Document(paper(risks()), "reveal")))
    return path


def buttons_in(picture):
    """The left end of each button, from the top of the picture down."""
    channels = ImageChops.difference(picture, Image.new("RGB", picture.size, BUTTON_COLOUR)).split()
    matches = ImageChops.lighter(ImageChops.lighter(*channels[:2]), channels[2]).point(
        lambda v: 255 * (v < 2)
    )
    rows = [
        y
        for y in range(picture.height)
        if b"\xff" * 60 in matches.crop((0, y, picture.width, y + 1)).tobytes()
    ]
    tops = [y for y, before in zip(rows, [-99, *rows], strict=False) if y - before > 25]
    return [
        (matches.crop((0, y, picture.width, y + 1)).tobytes().index(b"\xff" * 60) + 20, y + 8) for y in tops
    ]


def has_ink(picture, x, top, bottom):
    return picture.convert("L").crop((x, top, x + 450, bottom)).getextrema()[0] < 120


def click_through(look, click):
    """Each button shows its own solution, and a second click hides it. The first is left showing."""
    buttons = until(lambda: len(found := buttons_in(look())) == 2 and found, "two buttons")

    def showing():
        picture = look()
        return [has_ink(picture, x, y + 16, y + 36) for x, y in buttons]

    assert showing() == [False, False]
    for button, expected in (0, [1, 0]), (1, [1, 1]), (0, [0, 1]), (1, [0, 0]), (0, [1, 0]):
        click(*buttons[button])
        until(lambda expected=expected: showing() == expected, f"solutions {expected}")


def test_in_chromium(browser, path):
    with browser.new_page(viewport=WINDOW) as page:
        page.goto(f"{path.as_uri()}#toolbar=0&zoom=100")
        click_through(lambda: Image.open(io.BytesIO(page.screenshot())).convert("RGB"), page.mouse.click)


def test_in_firefox(firefox, path, tmp_path):
    def look():
        firefox.screenshot(tmp_path / "window.png")
        return Image.open(tmp_path / "window.png").convert("RGB")

    firefox.send("browsingContext.setViewport", context=firefox.context, viewport=WINDOW)
    firefox.goto(f"{path.as_uri()}#zoom=100")
    firefox.wait_for(".pushButton a")
    click_through(look, firefox.click_at)
    printed = b64decode(firefox.send("browsingContext.print", context=firefox.context)["data"])
    (tmp_path / "printed.pdf").write_bytes(printed)
    assert "relative risk" in text_of(printed)
    assert SECRET not in text_of(printed)
    assert "Show or hide" not in text_of(printed)


def all_revealed(path):
    with pikepdf.open(path) as pdf:
        pdf.Root.OCProperties.D.OFF = []
        for widget in pdf.Root.AcroForm.Fields:
            widget.F = 0
        pdf.save(saved := io.BytesIO())
    return saved.getvalue()


def test_chromium_s_steps_for_printing_leave_no_solution(path):
    """It copies the pages to a new file, which has no layers, and flattens what is flagged for printing."""
    with opened(all_revealed(path)) as shown, pypdfium2.PdfDocument.new() as copy:
        copy.import_pages(shown)
        for page in copy:
            assert pdfium.FPDFPage_Flatten(page, pdfium.FLAT_PRINT) != pdfium.FLATTEN_FAIL
        copy.save(printed := io.BytesIO())
    with opened(printed.getvalue()) as pdf:
        text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    assert SECRET in text_of(path)
    assert "relative risk" in text
    assert SECRET not in text
    assert "Show or hide" not in text


def test_a_solution_that_runs_over_the_page_is_shown_whole():
    long = Part("a", "Find it.", (answer("x", "$x$"),), f"{SECRET} goes on.\n\n" * 60)
    data = pdf_bytes(Document(paper(variant("", long)), "reveal"))
    assert [SECRET in page for page in page_texts(data)] == [True, True]
    with pikepdf.open(io.BytesIO(data)) as pdf:
        widgets = {str(widget.T): widget for widget in pdf.Root.AcroForm.Fields}
        shown = [widgets[str(name)] for name in widgets["show1"].A.Next[0].T]
        assert {widget.P.objgen for widget in shown} == {page.objgen for page in pdf.pages}
