"""A student's page calls a box by its printed number, never by the author's name for it."""

import re

from playwright.sync_api import expect

from benchmarks.server import serving
from problemgen.course.by_hand import drop, override
from problemgen.course.grading.marks import marks_of
from problemgen.course.release import release
from tests.course.classroom import hand_in, sheet
from tests.lms.filling import fill
from tests.web.pages import box, reply, student_urls, words_on


def test_from_hand_in_to_feedback(store, visit):
    def names_shown():
        return [name for name in store.boxes if name in words_on(page)]

    hand_in(store, "001", {"1a_half": "3", "1b_quarter": "(("})
    with serving(store.folder):
        page = visit(student_urls(store)["001"])
        expect(box(page, "1a_half")).to_have_accessible_name("Box 1a")
        with page.expect_download() as blank:
            page.get_by_role("link", name="Download PDF").click()
        filled = fill(blank.value.path().read_bytes(), {"1a_half": "8"})
        page.set_input_files("#file", {"name": "a.pdf", "mimeType": "application/pdf", "buffer": filled})
        expect(page.locator("dialog[open]")).to_contain_text("8")
        assert names_shown() == []

        drop(store, "1b_quarter", "test")
        override(store, sheet(store, "001").id, "2a_square", 1, "test", "Seen")
        release(store, "now", "test")
        page.reload()
        for solution in page.get_by_text("Solution to").all():
            solution.click()
        expect(reply(page, "1b_quarter")).to_contain_text("Not counted")
        counting = sum(
            mark.available
            for mark in marks_of(store, sheet(store, "001").id).values()
            if mark.number == 1 and mark.field != "1b_quarter"
        )
        expect(page.locator(".contents .count").first).to_have_text(re.compile(rf"/ {counting:g}$"))
        expect(reply(page, "2a_square")).to_contain_text("Answered on paper")
        assert names_shown() == []
