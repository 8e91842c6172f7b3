"""The browser, where copies differ in their questions and order."""

from contextlib import closing

import pytest

from problemgen.course.grading.grades import grades
from problemgen.course.issue.copies import assign
from problemgen.course.issue.issuing import create_store
from problemgen.questions.sources import load_sheet
from problemgen.web.site import Site
from tests.course.classroom import people, right, run
from tests.course.issue.test_exams import VARYING, sheet_file
from tests.web.visitors import Visitors


@pytest.fixture
def exam(tmp_path):
    return load_sheet(
        [sheet_file(tmp_path, f"time: 2 hours\ncover: No calculators.\nformulas: Recall this.{VARYING}")]
    )


def test_each_student_answers_their_own_copy(exam, tmp_path):
    with create_store(tmp_path / "exam", exam, people(6), seed="test") as store, closing(Site(store)) as site:
        web, titles = Visitors(site), store.titles()
        for sheet in store.sheets():
            student = web.student(sheet.student.id)
            page = student.get().text
            assert all(words in page for words in ("2 hours", "No calculators.", "Recall this."))
            assert sorted((n for n in titles if titles[n] in page), key=lambda n: page.index(titles[n])) == [
                *sheet.numbers
            ]
            for field, text in (right(store, sheet.student.id) | {"3a_why": "Because."}).items():
                assert student.save(field, text).status_code == 200
            assert student.save("1a_half" if 2 in sheet.numbers else "2a_square", "1").status_code == 400
        assert {(grade.score, grade.pending) for grade in grades(store)} == {(6, 4)}
        run("release", store.folder, "--yes")
        for sheet in store.sheets():
            assert web.student(sheet.student.id).get().status_code == 200
            assert web.instructor().get(f"sheets/{sheet.id}/").status_code == 200


def test_a_link_shows_a_copy_only_while_it_is_that_students(exam, tmp_path):
    with create_store(tmp_path / "exam", exam, [], copies=2) as store, closing(Site(store)) as site:
        web, (first, second) = Visitors(site), people(2)
        assign(store, "A", first, "me")
        assert web.student(first.id).get().status_code == 200
        assign(store, "A", second, "me")
        assert web.student(first.id).get().status_code == 404
        assert web.instructor().get().status_code == 200
