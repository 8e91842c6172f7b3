"""The report on real assignments, from the answers to the page."""

import html
import re
import shlex
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from scipy import stats

from problemgen.course import by_hand
from problemgen.course.issue.issuing import create_store
from problemgen.course.report.cohort import read_cohort
from problemgen.course.report.copied_keys import resemblances
from problemgen.course.report.mistakes import generic_mistakes, listed_mistakes
from problemgen.course.report.page import report_html, write_report
from problemgen.course.report.scores import distribution, part_figures
from problemgen.course.report.unexplained import wrong_answers
from problemgen.lms.exchange import Student
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, hand_in, make_class, marks, people, right, run, scores, sheet

MARKUP = "<script>alert(1)</script>\"'><img src=x>"


def ids(store):
    return [issued.student.id for issued in store.sheets()]


def words(store):
    body = report_html(store).partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", body)).split())


def commands(store, verb):
    lines = re.findall(f'<code class="command">(problemgen {verb} .*?)</code>', report_html(store))
    return [shlex.split(html.unescape(line))[1:] for line in lines]


def everyone_answers(store, change=lambda answers, place: {}):
    with store.writing():
        for place, student in enumerate(ids(store)):
            answers = right(store, student)
            hand_in(store, student, answers | change(answers, place))


@pytest.fixture
def small(tmp_path):
    with make_class(tmp_path, 5) as store:
        yield store


@pytest.fixture
def large(tmp_path):
    with make_class(tmp_path, 40, variants=4) as store:
        yield store


@pytest.fixture
def mixed(large):
    """Students of varied ability, of whom the last four hand nothing in."""
    random = Random(1)
    with large.writing():
        for student in ids(large)[:-4]:
            ability = random.random()
            answers = right(large, student).items()
            hand_in(large, student, {f: text if random.random() < ability else "" for f, text in answers})
    for student in ids(large)[:-4]:
        by_hand.override(large, sheet(large, student).id, "3a_why", random.randint(0, 4), "me", "")
    return large


def test_figures_agree_with_numpy_and_scipy(mixed):
    table = np.array([scores(mixed, student) for student in ids(mixed)[:-4]])
    cohort = read_cohort(mixed)
    for part, column, out_of in zip(part_figures(cohort), table.T, (1, 2, 3, 4), strict=True):
        expected = stats.pearsonr(column, table.sum(axis=1) - column)
        found = part.discrimination
        assert part.facility == pytest.approx(column.mean() / out_of)
        assert found.value == pytest.approx(expected.statistic)
        assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval()))
    spread, totals = distribution(cohort), table.sum(axis=1)
    assert spread.bands == list(np.histogram(totals, bins=range(11))[0])
    assert spread.mean == pytest.approx(totals.mean() / 10)
    assert (spread.median, *spread.quartiles) == pytest.approx(np.percentile(totals, [50, 25, 75]) / 10)
    assert "36 of 40 students handed in" in words(mixed)
    assert "4 students handed nothing in" in words(mixed)


def test_a_dropped_question_is_in_no_figure(mixed):
    table = np.array([scores(mixed, student) for student in ids(mixed)[:-4]])[:, [0, 1, 3]]
    by_hand.drop(mixed, 2, "me")
    cohort = read_cohort(mixed)
    parts = part_figures(cohort)
    assert [part.name for part in parts] == ["1a", "1b", "3a"]
    assert parts[0].discrimination.value == pytest.approx(
        np.corrcoef(table[:, 0], table[:, 1:].sum(axis=1))[0, 1]
    )
    assert distribution(cohort).mean == pytest.approx(table.sum(axis=1).mean() / 7)
    assert "Question 2 was dropped" in words(mixed)


def test_pending_answers_are_never_zero(small):
    """Nor does the one empty box, which is marked at once, stand for the prose of the whole class."""
    changes = [{"3a_why": ""}, {"3a_why": "It is.", "2a_square": "(3"}, *[{"3a_why": "Because."}] * 3]
    everyone_answers(small, lambda _, place: changes[place])
    cohort = read_cohort(small)
    figures = [(part.facility, part.students, part.pending_answers) for part in part_figures(cohort)]
    assert figures == [(1, 5, 0), (1, 5, 0), (1, 4, 1), (None, 0, 4)]
    assert distribution(cohort).lowest == 1
    assert "Mark 5 pending answers from 4 students: 38% of all marks" in words(small)


def test_a_tiny_class_gets_no_false_precision(small):
    for student, square in zip(ids(small), [None, None, "1"], strict=False):
        hand_in(small, student, right(small, student) | ({"2a_square": square} if square else {}))
    assert [part.discrimination for part in part_figures(read_cohort(small))] == [None] * 4
    assert "2a 3 70%" in words(small)
    assert "Middle half" not in words(small)


def test_a_resit_counts_once_it_is_handed_in(small):
    everyone_answers(small, lambda _, place: {"2a_square": "1"} if place == 0 else {})
    run("resit", small.folder, "001")
    assert part_figures(read_cohort(small))[2].facility == 0.8
    hand_in(small, "001", right(small, "001"))
    square = part_figures(read_cohort(small))[2]
    assert (square.facility, square.students) == (1, 5)
    assert "For 1 student a resit counts" in words(small)


def test_nothing_handed_in(small):
    assert "report.html" in run("report", small.folder)
    assert "Nothing has been handed in yet" in (small.private / "report.html").read_text(encoding="utf-8")


def test_a_folder_that_is_no_assignment(tmp_path):
    assert "is not an assignment" in run("report", tmp_path, code=1)


def test_only_unmarked_prose(small):
    for number in (1, 2):
        by_hand.drop(small, number, "me")
    hand_in(small, "001", {"3a_why": "Because."})
    assert "Too little is marked yet" in words(small)


def test_listed_and_generic_mistakes_are_counted_across_variants(large):
    def change(answers, place):
        doubled = {"1a_half": str(4 * Fraction(answers["1a_half"]))} if place < 12 else {}
        return doubled | ({"2a_square": f"-{answers['2a_square']}"} if place < 3 else {})

    everyone_answers(large, change)
    cohort = read_cohort(large)
    assert [(m.field, m.say, m.students) for m in listed_mistakes(cohort)] == [
        ("1a_half", "That doubles it.", 12)
    ]
    assert [(m.name, m.students, m.fields) for m in generic_mistakes(cohort)] == [
        ("wrong sign", 3, [("2a_square", 3)])
    ]
    assert wrong_answers(cohort) == []


def test_a_key_that_is_wrong_on_every_variant(large):
    everyone_answers(
        large, lambda answers, place: {"2a_square": f"{answers['2a_square']}/3"} if place > 4 else {}
    )
    (found,) = wrong_answers(read_cohort(large))
    assert (found.relation, found.students, found.right, found.doubts_key) == ("1/3 × the key", 35, 5, True)
    assert "Check the key to 2a_square. 35 of 40 students gave 1/3 × the key; 5 gave the key" in words(large)
    assert ["regrade", str(large.folder)] in commands(large, "regrade")


@pytest.mark.parametrize("spellings", [["-1/4", "-0.25", "x = -2/8"], ["−1/4", r"$-\frac14$"]])
def test_the_command_shown_accepts_every_spelling_on_that_variant_alone(large, spellings):
    variant = large.sheets()[0].variants[1]
    holders = [issued.student.id for issued in large.sheets() if variant in issued.variants]
    outsider = next(student for student in ids(large) if student not in holders)
    everyone_answers(large)
    for place, student in enumerate([*holders, outsider]):
        hand_in(large, student, {"2a_square": spellings[place % len(spellings)]})
    first = wrong_answers(read_cohort(large))[0]
    assert (first.relation, first.students, first.right, first.doubts_key) == ("", len(holders), 0, True)
    run(*commands(large, "accept")[0])
    assert [marks(large, student)["2a_square"].score for student in holders] == [3] * len(holders)
    assert marks(large, outsider)["2a_square"].score == 0
    assert wrong_answers(read_cohort(large)) == []


def test_a_listed_mistake_that_a_whole_variant_makes_puts_its_key_in_doubt(large):
    variant = large.sheets()[0].variants[0]
    holders = [variant in issued.variants for issued in large.sheets()]
    everyone_answers(large, lambda own, place: {"1a_half": f"4*{own['1a_half']}"} if holders[place] else {})
    assert "Check the key to 1a_half on one variant" in words(large)
    assert "It is a listed mistake" in words(large)


@pytest.fixture
def eventful(tmp_path):
    """Something for every section, and markup wherever it can be typed."""
    (tmp_path / "bank").mkdir()
    for name, source in (("a", "halves"), ("b", "squares"), ("c", "squares"), ("d", "reasons")):
        (tmp_path / "bank" / f"{name}.yaml").write_bytes((QUESTIONS / f"{source}.yaml").read_bytes())
    students = [Student(person.id + MARKUP, MARKUP + "x" * 80, {}) for person in people(61)]
    issued = load_sheet([str(tmp_path / "bank")])
    with create_store(tmp_path / "week 1", issued, students, variants=6, seed="test") as store:
        first, *others = store.sheets()
        source = next(other for other in others if not set(other.variants) & set(first.variants))
        with store.writing():
            for place, own in enumerate(others[:-1]):
                answers = right(store, own.student.id) | {"4a_why": MARKUP}
                if own.variants[1] == source.variants[1]:
                    answers["2a_square"] = "x" * 90 + " = 1/7"
                if place % 7 == 0:
                    answers["1a_half"] = f"4*{answers['1a_half']}"
                hand_in(store, own.student.id, answers)
            hand_in(store, first.student.id, right(store, source.student.id))
        yield store


def test_another_sheets_keys_are_reported_without_blame(eventful):
    (found,) = resemblances(read_cohort(eventful))
    assert (found.sheet, found.questions) == (eventful.sheets()[0], [1, 2, 3])
    assert all(right(eventful, s.student.id)["3a_square"] == found.replies[-1].text for s in found.sources)
    assert "no proof of anything" in words(eventful)
    assert not re.search("cheat|copied|plagiar", words(eventful))
    assert "Look at 1 variant that proved unusually hard, in question 2" in words(eventful)
    for command in commands(eventful, "show"):
        assert "1a_half" in run(*command)


def test_the_page_is_self_contained_accessible_and_fits_a_phone(eventful, browser):
    address = write_report(eventful).as_uri()
    with browser.new_context(viewport={"width": 360, "height": 700}, bypass_csp=True) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert page.locator("script, img").count() == 0
        assert MARKUP in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("[...document.links].every(link => document.querySelector(link.hash))")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
        assert requests == [address]
