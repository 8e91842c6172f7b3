"""The probability functions, against numpy and scipy."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from problemgen.maths.language import evaluate
from problemgen.maths.values import UndefinedError

THOUSANDTHS = np.random.default_rng(1).integers(1, 1000, 20)


def value(expression):
    return np.array(evaluate(expression, {}), dtype=float)


def test_mean():
    assert value(f"mean({THOUSANDTHS.tolist()})") == approx(THOUSANDTHS.mean())
    assert value("mean([[1, 2], [4, 8]])") == approx([2.5, 5])


def test_odds_and_logits():
    p, typed = THOUSANDTHS / 1000, f"{THOUSANDTHS.tolist()}/1000"
    assert value(f"logit({typed})") == approx(special.logit(p))
    assert value(f"odds({typed})") == approx(np.exp(special.logit(p)))
    assert value(f"probability(10*{typed})") == approx(special.expit(np.log(10 * p)))
    assert value(f"expit(20*{typed} - 10)") == approx(special.expit(20 * p - 10))
    assert evaluate(f"probability(odds({typed})) == {typed} == expit(logit({typed}))", {})


def test_normal_distribution_function():
    wanted = stats.norm.cdf(THOUSANDTHS / 50 - 10)
    assert value(f"Phi({THOUSANDTHS.tolist()}/50 - 10)") == approx(wanted, rel=1e-9, abs=0)


@pytest.mark.parametrize("df", [1, 2, 3, 4, 5, 6, 9, 30, 199, 200])
def test_chi_square_tail(df):
    points = [0, 0.25, 3.841, df, 2 * df + 70]
    assert value(f"chi2_tail({points}, {df})") == approx(stats.chi2.sf(points, df), rel=1e-9, abs=0)


@pytest.mark.parametrize("level", [0.999, 0.95, 0.1, 0.05, 0.01, 0.001, 0.00000001])
def test_chi_square_points(level):
    dfs = [*range(1, 13), 50, 200]
    assert value(f"chi2_point({dfs}, {level:.8f})") == approx(stats.chi2.isf(level, dfs).round(3), abs=1e-9)


def test_the_usual_level_is_five_per_cent():
    assert evaluate("chi2_point([1, 5]) == [3.841, 11.070]", {})


@pytest.mark.parametrize(
    "expression",
    [
        "mean([])",
        "odds(1)",
        "odds(-1/2)",
        "logit(0)",
        "logit(3/2)",
        "probability(-2)",
        "chi2_tail(-1, 2)",
        "chi2_tail(1, 0)",
        "chi2_point(201)",
        "chi2_point(1, 0)",
        "chi2_point(1, 1)",
    ],
)
def test_values_outside_the_domain_are_undefined(expression):
    with pytest.raises(UndefinedError):
        evaluate(expression, {})
