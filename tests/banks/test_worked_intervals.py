"""The working that a solution prints for an interval earns the interval's marks."""

import re

import pytest

from problemgen.answers.marker import mark
from problemgen.questions.sampling import make_paper
from problemgen.questions.sources import load_sheet


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_wald_interval_may_be_typed_as_its_solution_shows_it(seed):
    variant = make_paper(load_sheet(["tables/odds-ratio-wald-ci"]), str(seed)).variants[0]
    working = re.search(r"\$\$(.*? \\pm .*?) \\quad", variant.parts[2].solution)[1]
    keys = {answer.name: answer.key for answer in variant.answers}
    assert mark(keys["log_limits"], working).verdict == "correct", working
    assert mark(keys["limits"], f"exp({working})").verdict == "correct", working
