"""R-style output that still holds an answer."""

import pytest

from problemgen.authoring.checks.checking import check_file
from tests.authoring.files import write

SOURCE = """
title: A fit
given: {ys: 'round(rnorm(6, 3*seq(1, 6), 4))'}
solve:
  fit: lm(ys, seq(1, 6))
  t: round(fit.coef[1], 4)/round(fit.se[1], 4)
  r2: fit.r_squared
parts:
  - ask: Read this. << summary(fit, GAPS) >>
    answers: {t: {dp: 2}, r2: {dp: 3}}
    solution: So.
"""


@pytest.mark.parametrize(
    ("gaps", "left"),
    [
        ("{}", ["x.statistic", "r_squared"]),
        ('gaps={"statistic":""}', ["r_squared"]),
        ('{"r_squared":"?"}', ["x.statistic"]),
        ('{"x.statistic":box("t"), "r_squared":box("r2")}', []),
    ],
)
def test_an_answer_left_in_the_output_is_a_problem(tmp_path, gaps, left):
    report = check_file(write(tmp_path / "fit.yaml", SOURCE.replace("GAPS", gaps)), 5)
    assert [problem.message.split('"')[1] for problem in report.problems] == left
