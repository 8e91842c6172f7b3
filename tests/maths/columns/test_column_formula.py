import numpy as np
import pytest
from scipy import special, stats

from problemgen.maths.chance import Chance
from problemgen.maths.columns.column_formula import column_of
from problemgen.maths.columns.column_values import as_exact
from problemgen.maths.language import Defined, evaluate
from problemgen.maths.numeric import doubles
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError

SCOPE = {
    "x": np.array([2.675, -0.5, 0.3]),
    "g": evaluate('["a", "b", "a"]', {}),
    "twice()": Defined(("v",), "2*v", {}),
}


def test_the_portable_functions_agree_with_scipy():
    z = np.linspace(-30, 30, 2001)
    assert doubles.exp(20 * z) == pytest.approx(np.exp(20 * z), rel=1e-15, abs=0)
    assert doubles.ln(np.exp(z)) == pytest.approx(np.log(np.exp(z)), rel=1e-15, abs=0)
    assert doubles.expit(z) == pytest.approx(special.expit(z), rel=1e-15, abs=0)
    assert doubles.normal_area(z) == pytest.approx(special.ndtr(z), rel=1e-12, abs=0)
    assert doubles.total(np.arange(1001.0)) == 500_500


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("round(x, 2)", "[2.68, -0.5, 0.3]"),
        ("round(x)", "[3, -1, 0]"),
        ("x - 0.1*3", "[2.375, -0.8, 0]"),
        ("floor(x/0.1)", "[26, -5, 3]"),
        ("x^2 + 2^[1, 2, 3]", "[9.155625, 4.25, 8.09]"),
        ("x % 1", "[0.675, 0.5, 0.3]"),
        ("max(x, 0)", "[2.675, 0, 0.3]"),
        ("x - max(x)", "[0, -3.175, -2.375]"),
        ("x - mean(x)", "[1.85, -1.325, -0.525]"),
        ('10 + 5*(g == "b")', "[10, 15, 10]"),
        ('"up" if 0 < x <= 0.3 or g in ["b"] else "down"', '["down", "up", "up"]'),
        ("not x > 0", "[false, true, false]"),
        ('{"a": 1, "b": 7}[g]', "[1, 7, 1]"),
        ('g + "!"', '["a!", "b!", "a!"]'),
        ("[v*10 for v in x]", "[26.75, -5, 3]"),
        ("twice(-x)", "[-5.35, 1, -0.6]"),
        ("x[1]", "[-0.5, -0.5, -0.5]"),
    ],
)
def test_a_formula_is_worked_out_for_each_row(formula, expected):
    assert as_exact(column_of(formula, SCOPE, 3, Chance("1"))) == evaluate(expected, {})


@pytest.mark.parametrize(
    ("formula", "error", "words"),
    [
        ("ln(x)", UndefinedError, "undefined"),
        ("rnorm(3, 0, x)", UndefinedError, "positive"),
        ("rbinom(3, 1, x)", UndefinedError, "probability"),
        ("rnorm(4)", MathsError, "4 values"),
        ("x + g", MathsError, "found text"),
        ("round(x, digits=1)", MathsError, "round"),
    ],
)
def test_a_bad_formula_says_why(formula, error, words):
    with pytest.raises(error, match=words):
        column_of(formula, SCOPE, 3, Chance("1"))


@pytest.mark.parametrize(
    ("formula", "law"),
    [
        ("rnorm(4000, 50, sd=4)", stats.norm(50, 4)),
        ("runif(4000, 2, 5)", stats.uniform(2, 3)),
        ("rexp(4000, 1/4)", stats.expon(scale=4)),
        ("rgamma(4000, 4, 0.1)", stats.gamma(4, scale=10)),
        ("rgamma(4000, 0.4, scale=3)", stats.gamma(0.4, scale=3)),
        ("rchisq(4000, 3)", stats.chi2(3)),
        ("rt(4000, 2)", stats.t(2)),
        ("rbeta(4000, 2, 0.7)", stats.beta(2, 0.7)),
        ("rbinom(4000, 1, 0.3)", stats.binom(1, 0.3)),
        ("rbinom(4000, 900, 0.55)", stats.binom(900, 0.55)),
        ("rpois(4000, 3.5)", stats.poisson(3.5)),
        ("rpois(4000, 499)", stats.poisson(499)),
        ("rpois(4000, 800)", stats.poisson(800)),
        ("integer(1, 6)", stats.randint(1, 7)),
    ],
)
def test_a_sampled_column_has_its_distribution(formula, law):
    drawn = np.sort(np.array(column_of(formula, {}, 4000, Chance("law")), dtype=float))
    below = np.searchsorted(drawn, drawn, side="right") / 4000
    # Kolmogorov's bound at the 0.1% level.
    assert abs(below - law.cdf(drawn)).max() < 1.95 / 4000**0.5
