"""Options that are alike are never issued, and one may be pinned last."""

import pytest

from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.sampling import draw, draw_pool
from problemgen.questions.solve.solving import solve
from problemgen.questions.solve.twins import twin_options
from problemgen.questions.variant import Givens
from tests.questions.writing import question

CHOICE = """
title: Shares
symbols: {x: real}
given:
  n: integer(2, 6)
parts:
  - solution: So.
    answers:
      share:
        options:
          none: None of these
          right: $<< 1/n >>$
          half: 0.5
          whole: $<< n >>$
        value: right
"""


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("1/2", "0.5", True),
        (r"$\frac{1}{2}$", "50%", True),
        (r"The risk is $\tfrac{2}{4}$.", "The risk is 0.50.", True),
        (r"$p \le \frac{1}{4}$", r"$p \le 0.25$", True),
        (r"$\left(0, \frac{1}{2}\right]$", "$(0, 0.5]$", True),
        (r"$\ln 4$", r"$2\ln 2$", True),
        ("$2(x + 1)$", "$2x + 2$", True),
        ("Keep  it", "Keep it", True),
        ("1/3", "0.333", False),
        ("-2", "2", False),
        ("$(0, 1)$", "$(0, 1]$", False),
        ("$p < 0.5$", "$p > 1/2$", False),
        ("0.5 m", "1/2 km", False),
        ("01", "001", False),
        (r"$P(A \mid B)$", r"$P(B \mid A)$", False),
        (r"$\sqrt{x^2}$", "$x$", False),
        (r"$\infty$", r"$-\infty$", False),
        ("$1/0$", "$2/0$", False),
        (r"$3 \text{ cats}$", r"$3 \text{ dogs}$", False),
    ],
)
def test_which_options_are_alike(one, other, alike):
    asked = question(CHOICE)
    assert bool(twin_options(asked, next(asked.slots), (one, "Neither", other))) == alike


def test_only_the_draws_with_twins_are_refused():
    pool = draw_pool(question(CHOICE), "1", 10)
    assert sorted(variant.givens.values["n"] for variant in pool) == ["3", "4", "5", "6"]


def test_options_that_are_always_alike_stop_the_sampler():
    with pytest.raises(FileError, match="the same, or equal in value"):
        draw(question(CHOICE.replace("$<< n >>$", "1/2")), "1")


def test_a_variant_already_issued_with_twins_still_solves():
    assert solve(question(CHOICE), Givens({"n": "2"}, {}, {})).marks == 1


def test_pinning_moves_one_option_and_changes_nothing_else():
    orders = set()
    for seed in map(str, range(20)):
        free, pinned = (draw(question(CHOICE + more), seed).givens for more in ("", "        last: none\n"))
        assert pinned.values == free.values
        assert pinned.orders["share"] == (*(id for id in free.orders["share"] if id != "none"), "none")
        orders.add(pinned.orders["share"])
    assert len(orders) > 3
