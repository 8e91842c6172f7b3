"""A user's own template folder."""

import pytest
from PIL import Image

from problemgen.bundled import TEMPLATES
from problemgen.errors import UserError
from problemgen.render.documents import Document, Layout
from problemgen.render.html import html_page
from problemgen.render.pdf import pdf_bytes
from tests.render.samples import opened, paper, risks, text_of

DOCUMENT = Document(paper(risks()))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


def with_front(folder, addition):
    front = (TEMPLATES / "front.html").read_text(encoding="utf-8")
    (folder / "front.html").write_text(front.replace("<h1>", f"{addition}<h1>"), encoding="utf-8")
    return Layout(templates=folder)


def test_one_file_replaces_ours_and_the_rest_stay(folder):
    layout = with_front(folder, "<p>University of << 'x'|upper >></p>")
    for text in (text_of(pdf_bytes(DOCUMENT, layout)), html_page(DOCUMENT, layout)):
        assert "University of X" in text
        assert "Two ways to compare risks" in text


def test_logos_colours_and_margins_reach_the_page(folder):
    Image.new("RGBA", (40, 40), (255, 0, 0, 255)).save(folder / "logo.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="40" fill="#0f0"/></svg>'
    (folder / "logo.svg").write_text(svg, encoding="utf-8")
    css = "@page { margin-left: 60mm } h1 { background: rgba(0, 0, 255, 0.2); border: 1px dashed }"
    (folder / "custom.css").write_text(css, encoding="utf-8")
    layout = with_front(folder, '<img src="logo.png"><img src="logo.svg">')
    with opened(pdf_bytes(DOCUMENT, layout)) as pdf:
        page = pdf[0].render(1).to_pil().convert("RGB")
    assert {(255, 0, 0), (0, 255, 0), (204, 204, 255)} <= {colour for _, colour in page.getcolors(100_000)}
    assert page.crop((0, 0, 165, 842)).convert("L").getextrema() == (255, 255)
    assert 'src="data:image/png;base64,' in html_page(DOCUMENT, layout)


@pytest.mark.parametrize("make", [pdf_bytes, html_page])
def test_a_file_outside_the_folder_is_refused(folder, make):
    Image.new("RGB", (4, 4)).save(folder.parent / "outside.png")
    with pytest.raises(UserError, match=r"outside\.png', which is not in"):
        make(DOCUMENT, with_front(folder, '<img src="../outside.png">'))


def test_a_file_url_is_refused(folder):
    Image.new("RGB", (4, 4)).save(outside := folder.parent / "outside.png")
    with pytest.raises(UserError, match="which is not in"):
        pdf_bytes(DOCUMENT, with_front(folder, f'<img src="{outside.as_uri()}">'))


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("<% if %>", r"front\.html, line 6"),
        ("<< heading.teacher >>", r"front\.html, line 6.*teacher"),
        ("<< heading.__class__.__name__ >>", "unsafe"),
        ("<< 1 / 0 >>", "division by zero"),
    ],
)
def test_a_mistake_in_a_template_is_located(folder, addition, message):
    with pytest.raises(UserError, match=message):
        html_page(DOCUMENT, with_front(folder, addition))


def test_a_missing_macro_is_named(folder):
    (folder / "front.html").write_text("Hello", encoding="utf-8")
    with pytest.raises(UserError, match="no macro 'title'"):
        pdf_bytes(DOCUMENT, Layout(templates=folder))


def test_a_folder_that_replaces_nothing_is_refused(folder):
    (folder / "styles.css").touch()
    with pytest.raises(UserError, match=r"Did you mean 'style\.css'"):
        html_page(DOCUMENT, Layout(templates=folder))
    with pytest.raises(UserError, match="no such template folder"):
        html_page(DOCUMENT, Layout(templates=folder / "absent"))
