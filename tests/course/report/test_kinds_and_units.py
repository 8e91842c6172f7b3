"""Equations, antiderivatives, terms, units and boxes in tables, from handing in to the report."""

from pathlib import Path

import pytest

from problemgen.course.issue.issuing import create_store
from problemgen.course.report.cohort import read_cohort
from problemgen.course.report.mistakes import generic_mistakes
from problemgen.course.report.page import report_html
from problemgen.course.report.unexplained import wrong_answers
from problemgen.questions.sources import load_sheet
from tests.course.classroom import hand_in, marks, pending_groups, people, right, run

EXAMPLES = Path(__file__).parents[3] / "examples"
TERMS = ["Constant spread", "constant-spread", "constant  spread.", "the constant spread"]
IDS = [student.id for student in people(len(TERMS))]


@pytest.fixture
def store(tmp_path):
    sheet = load_sheet([str(EXAMPLES / "anova.yaml"), str(EXAMPLES / "motion.yaml")])
    store = create_store(tmp_path / "week1", sheet, people(len(TERMS)), seed="test")
    for number, (id, term) in enumerate(zip(IDS, TERMS, strict=True), 1):
        answers = right(store, id)
        answers["1b_se"] = f"{1000 * float(answers['1b_se']):g} g"
        answers["1c_assumption"] = term
        answers["2a_position"] = answers["2a_position"].removesuffix(" + C")
        answers["2b_tangent"] = f"{number}v = {2 * number}t"
        hand_in(store, id, answers)
    return store


def test_an_unlisted_term_is_decided_once_across_variants(store):
    assert len({marks(store, id)["1c_assumption"].variant for id in IDS}) > 1
    (group,) = pending_groups(store)
    assert len(group.marks) == len(IDS)
    run("review", store.folder, typed="1\nq\n")
    assert [marks(store, id)["1c_assumption"].score for id in IDS] == [1] * len(IDS)


def test_the_report_groups_them_across_spellings_and_variants(store):
    assert [marks(store, id)["1b_se"].score for id in IDS] == [1] * len(IDS)
    cohort = read_cohort(store)
    assert [(mistake.name, mistake.students) for mistake in generic_mistakes(cohort)] == [
        ("constant left out", 4)
    ]
    found = {(wrong.box.field, wrong.students) for wrong in wrong_answers(cohort)}
    assert found == {("1c_assumption", 4), ("2b_tangent", 4)}
    assert "onstant left out" in report_html(store)
