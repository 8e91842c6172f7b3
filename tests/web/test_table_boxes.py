"""A table with boxes, answered on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet
from tests.course.classroom import people, right
from tests.web.pages import assert_accessible, box, reply, student_urls
from tests.web.visitors import answers

ANOVA = Path(__file__).parents[2] / "examples" / "anova.yaml"
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True}


def assert_table_fits(page):
    expect(page.locator("table input")).to_have_count(6)
    assert page.locator(".table").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert_accessible(page)


def test_practice_checks_each_cell(visit):
    models = {f.name: f.answer.model for f in make_paper(load_sheet([str(ANOVA)]), "1").fields}
    with serving(ANOVA) as server:
        page = visit(f"{server.url.rstrip('/')}/question/anova?seed=1", **PHONE)
        box(page, "1a_df_feed").fill("99")
        page.keyboard.press("Enter")
        expect(reply(page, "1a_df_feed")).to_contain_text("Incorrect 0 / 1")
        box(page, "1a_ss_error").fill(models["1a_ss_error"])
        page.get_by_role("button", name="Check (a)").click()
        expect(reply(page, "1a_ss_error")).to_contain_text("Correct 1 / 1")
        expect(reply(page, "1a_ss_error").get_by_text("Error, SS")).to_be_visible()
        expect(page.locator("[data-cell=ss_error]")).to_have_attribute("data-tone", "good")
        expect(reply(page, "1b_se").locator(".unit")).to_have_text("kg")
        assert_table_fits(page)


def test_cells_are_handed_in(visit, tmp_path):
    with create_store(tmp_path / "week1", load_sheet([str(ANOVA)]), people(1), seed="1") as store:
        typed = {name: text for name, text in right(store, "001").items() if name.startswith("1a_")}
        with serving(store.folder) as server:
            page = visit(student_urls(store)["001"], **PHONE)
            box(page, "1a_df_feed").fill("2+")
            expect(reply(page, "1a_df_feed")).to_contain_text("Cannot be read")
            page.get_by_role("button", name="1 unreadable").click()
            expect(box(page, "1a_df_feed")).to_be_focused()
            for name, text in typed.items():
                box(page, name).fill(text)
            expect(page.locator("#status")).to_contain_text("All saved")
            assert answers(store) == typed
            page.reload()
            expect(box(page, "1a_f_ratio")).to_have_value(typed["1a_f_ratio"])
            assert_table_fits(page)
            assert server.log.read_text(encoding="utf-8") == ""
