import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from problemgen.authoring.checks.checking import check_file
from problemgen.errors import UserError
from problemgen.questions import sampling
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw
from problemgen.questions.solve.runaways import RunawayError
from problemgen.support.watchdog import SECONDS_VARIABLE, step_seconds
from tests.questions.writing import RISKS, question

SOLVING = """
title: Area
symbols: {{x: real}}
given:
  a: integer(2, 9)
solve:
  double: 2*a
{}
text: Let $a = << a >>$.
parts:
  - ask: Find them.
    answers:
      double: {{}}
      area: {{}}
    solution: Work it out.
"""
HARD_INTEGRAL = SOLVING.format("  area: integrate(sqrt(x^3 + a)*ln(x + 1), x, 0, 2)")
NEWTON = SOLVING.format(
    "  step(t): t - (exp(t) + t - a)/(exp(t) + 1)\n  area: " + "step(" * 30 + "1" + ")" * 30
)


@pytest.fixture
def allow(monkeypatch):
    def seconds(text):
        monkeypatch.setenv(SECONDS_VARIABLE, text)
        step_seconds.cache_clear()

    yield seconds
    step_seconds.cache_clear()


@pytest.fixture
def impatient(allow):
    # What loads on first use must not be taken for the runaway.
    draw(question(SOLVING.format("  area: integrate(exp(x)*x, x, 0, a)")), "1")
    allow("1")


@pytest.mark.parametrize(
    ("source", "place", "remedy"),
    [
        (HARD_INTEGRAL, "line 7: solve.area: integrate was stopped", "nintegrate(formula"),
        (NEWTON, "line 8: solve.area: this step was stopped", "round(x, 12)"),
    ],
    ids=["integral", "growth"],
)
def test_a_runaway_is_stopped_with_its_line_and_a_remedy_in_any_thread(impatient, source, place, remedy):
    with ThreadPoolExecutor(1) as server:
        error = server.submit(draw, question(source), "1").exception()
        assert server.submit(draw, question(), "1").result().answers
    assert isinstance(error, RunawayError)
    assert place in str(error) and remedy in str(error) and "The givens were: a = " in str(error)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_check_reports_a_runaway_once_at_its_line(impatient, tmp_path):
    (tmp_path / "area.yaml").write_text(HARD_INTEGRAL.lstrip())
    (problem,) = check_file(tmp_path / "area.yaml").problems
    assert problem.line == 7


def test_a_slip_that_makes_a_step_run_away_goes_to_a_person(impatient):
    endless = "step(" * 30 + "1" + ")" * 30
    asked = question(
        SOLVING.format(
            f"  step(t): t - (exp(t) + t - a)/(exp(t) + 1)\n  area: 3*a if double == 2*a else {endless}"
        )
    )
    marked = QuestionMarker(lambda: asked).mark(draw(asked, "1"), {"double": "23", "area": "101"})
    assert [result.verdict for result in marked.values()] == ["incorrect", "review"]


def test_slow_draws_that_are_all_refused_end_the_search_early(monkeypatch):
    monkeypatch.setattr(sampling.time, "thread_time", count(step=7).__next__)
    with pytest.raises(FileError, match=r"in 9 draws\. Most often .* `false` was false"):
        draw(question(RISKS.replace("nice(p1, p2, denominator=12)", "false")), "1")


@pytest.mark.parametrize("text", ["soon", "0", "-3", "nan"])
def test_the_limit_must_be_a_positive_number(allow, text):
    allow(text)
    with pytest.raises(UserError, match="a number of seconds above 0"):
        step_seconds()
