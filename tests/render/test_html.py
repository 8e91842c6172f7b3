"""Pages in a real browser, and the fragments that other pages use."""

import pytest
from markupsafe import Markup

from problemgen.render.documents import Document
from problemgen.render.html import (
    html_page,
    prose_html,
    question_html,
    share_glyphs,
    solution_html,
    stylesheet,
)
from tests.render.samples import PAPER, SECRET, mixed, paper, text_of, variant


@pytest.fixture
def show(browser, tmp_path):
    with browser.new_context(offline=True, java_script_enabled=True) as context:

        def show(document, width=900):
            path = tmp_path / "sheet.html"
            path.write_text(html_page(document), encoding="utf-8")
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": 700})
            page.on("request", lambda request: show.requests.append(request.url))
            page.goto(path.as_uri())
            return page

        show.requests = []
        yield show


def test_a_solution_opens_with_a_click_and_is_never_printed(show):
    page = show(Document(PAPER, "reveal"))
    assert SECRET not in page.inner_text("body")
    page.locator("summary").first.click()
    assert f"{SECRET} found that" in page.inner_text("body")
    assert f"{SECRET}: it is" not in page.inner_text("body")
    printed = text_of(page.pdf())
    assert "Give the slope exactly" in printed
    assert SECRET not in printed
    assert "987654" not in printed


def test_the_page_needs_no_other_file_and_uses_its_own_font(show):
    page = show(Document(PAPER, "solutions"))
    loaded = page.evaluate("document.fonts.ready.then(f => [...f].filter(x => x.status == 'loaded').length)")
    assert loaded >= 3
    assert [url for url in show.requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("[...document.querySelectorAll('use')].every(use => use.getBBox().width > 0)")


def test_nothing_widens_the_page_on_a_phone(show):
    terms = " + ".join(f"a_{{{n}}}" for n in range(40))
    table = "|" + "heading|" * 12 + "\n|" + "---|" * 12
    wide = variant(rf"${terms}$, ($\sqrt{{{terms}}}$), $$\sqrt{{{terms}}}$$" + f"\n\n{table}")
    page = show(Document(paper(*PAPER.variants, wide), "reveal"), width=320)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_formulas_keep_their_size_in_labels_and_tables(show):
    widths = show(Document(PAPER)).evaluate(
        """[...document.querySelectorAll('.caption svg, .table svg')].map(svg =>
            [svg.getBoundingClientRect().width, svg.width.baseVal.value])"""
    )
    assert len(widths) > 3
    assert all(drawn == pytest.approx(wanted, abs=0.5) for drawn, wanted in widths)


def test_a_screen_reader_hears_headings_maths_and_figures(show):
    heard = show(Document(PAPER)).locator("main").aria_snapshot()
    assert 'heading "1. Two ways to compare risks" [level=2]' in heard
    assert 'img "x equals 1"' in heard
    assert 'img "A curve rising from 0 to 1"' in heard


def test_a_clean_page_holds_no_secret_and_names_stay_text():
    page = html_page(Document(PAPER, name="<script> url(me.png)"))
    assert SECRET not in page
    assert "987654" not in page
    assert "<script" not in page


def test_a_caller_supplies_the_inputs():
    def answer_input(field):
        return Markup('<input name="{}">').format(field.name)

    html = question_html(3, mixed(), answer_input, lambda part: f"<{part.letter}>")
    assert html.index("the line") < html.index('<input name="3a_best">') < html.index("&lt;a&gt;")
    assert SECRET not in html
    assert "the line" not in question_html(3, mixed(), answer_input, own_options=True)
    assert f"{SECRET} names the cause" in solution_html(mixed().parts[1])


def test_glyphs_can_be_shared_across_a_page():
    page = f"<body>{prose_html('$x$') * 3}</body>"
    assert page.count("<path") == 3
    assert share_glyphs(page).count("<path") == 1
    assert share_glyphs(share_glyphs(page)).count("<path") == 1


def test_fonts_are_embedded_or_linked():
    assert 'url("data:font/woff2;base64,' in stylesheet()
    assert 'url("/static/text.woff2")' in stylesheet("/static/")
