"""The foundations bank's keys against scipy and statsmodels, and its marks for students who work by hand."""

import itertools
import math
from fractions import Fraction
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import integrate, optimize, stats

from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.graph import Graph
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled

COUNT = 8


class Exactly:
    """Software, which rounds nothing."""

    def step(self, value):
        return value

    def answer(self, value, places):
        return value

    def area(self, z):
        return stats.norm.cdf(z)

    def point(self, value):
        return value


class ByHand:
    """Steps of four places, printed tables, and perhaps going on from the answers as they were written."""

    def __init__(self, table_places, reuses_answers):
        self.table_places, self.reuses_answers = table_places, reuses_answers

    def step(self, value):
        return np.round(value, 4)

    def answer(self, value, places):
        return written(value, places) if self.reuses_answers else self.step(value)

    def area(self, z):
        return round(stats.norm.cdf(round(z, 2)), 4)

    def point(self, value):
        return round(value, self.table_places)


def written(value, places):
    """Rounds a tie away from zero, as a person does."""
    return round(value * (1 + 1e-12), places)


def verdict(statistic, critical):
    return "reject" if statistic > critical else "retain"


def normal_probabilities(given, _, work):
    z = (given.high - given.mu) / given.sigma
    return {
        "z": z,
        "above": 1 - work.area(z),
        "cut": given.mu + given.sigma * work.point(stats.norm.ppf(given.share)),
        "mean_below": work.area((given.low - given.mu) / given.sigma * math.sqrt(given.n)),
    }


def binomial_probabilities(given, _, work):
    law = stats.binom(given.n, given.p)
    return {
        "centre": law.mean(),
        "spread": law.std(),
        "exactly": work.step(law.pmf(given.k)),
        "at_least": 1 - sum(work.step(law.pmf(range(given.k)))),
        "needed": next(m for m in itertools.count(1) if stats.binom.sf(0, m, given.p) >= given.sure),
    }


def density(given, _, work):
    def area(low, high):
        return integrate.quad(lambda x: (x + given.a) * (given.b - x), low, high)[0]

    whole = area(0, given.top)
    middle = optimize.brentq(lambda end: area(0, end) - whole / 2, 0, given.top)
    return {"c": 1 / whole, "beyond": area(given.cut, given.top) / whole, "middle": work.step(middle)}


def reading_plots(given, _, work):
    lower, middle, upper = np.percentile(given.times, [25, 50, 75])
    fence = upper + 1.5 * stats.iqr(given.times)
    assert sum(time > fence for time in given.times) == 1
    assert fence not in given.times
    assert {time % 5 for time in (lower, middle, upper, *given.times)} == {0}
    return {
        "middle": middle,
        "iqr": upper - lower,
        "fence": fence,
        "first_plot": "ABCD"[given.faults.index("curve")],
        "second_plot": "ABCD"[given.faults.index("fan")],
    }


def one_sample_t(given, _, work):
    n, xbar, s = len(given.xs), np.mean(given.xs), stats.tstd(given.xs)
    test = stats.ttest_1samp(given.xs, given.label)
    critical = work.point(stats.t.ppf(0.5 + given.level / 200, n - 1))
    centre, se = work.answer(xbar, 2), work.step(work.answer(s, 2) / math.sqrt(n))
    return {
        "xbar": xbar,
        "s": s,
        "t": (centre - given.label) / se,
        "critical": critical,
        "verdict": verdict(1 - test.pvalue, given.level / 100),
        "limits": (centre - critical * se, centre + critical * se),
    }


def two_sample_t(given, _, work):
    ns, summaries = np.array(given.ns), zip(given.means, given.sds, given.ns, strict=True)
    test = stats.ttest_ind_from_stats(*itertools.chain(*summaries), alternative="greater")
    gap, df = given.means[0] - given.means[1], sum(ns) - 2
    pooled = (gap / test.statistic) ** 2 / sum(1 / ns)
    se = math.sqrt(work.answer(pooled, 2) * sum(work.step(1 / ns)))
    assert df <= 30
    return {
        "pooled": pooled,
        "se": se,
        "t": gap / work.answer(se, 2),
        "df": df,
        "critical": work.point(stats.t.isf(given.level / 100, df)),
        "verdict": verdict(given.level / 100, test.pvalue),
    }


def anova_table(given, _, work):
    table = sm.stats.anova_lm(smf.ols("y ~ group", pd.DataFrame({"y": given.y, "group": given.group})).fit())
    dfs = list(table["df"])
    squares = [written(ss, 2) / df for ss, df in zip(table["sum_sq"], dfs, strict=True)]
    assert dfs[1] <= 30
    return {
        **dict(zip(("df_group", "df_error", "ms_group", "ms_error"), (*dfs, *squares), strict=True)),
        "f": work.answer(squares[0], 2) / work.answer(squares[1], 2),
        "critical": work.point(stats.f.isf(given.level / 100, *dfs)),
        "verdict": verdict(given.level / 100, table["PR(>F)"].iloc[0]),
    }


def simple_regression(given, _, work):
    fit = sm.OLS(given.ys, sm.add_constant(given.xs)).fit()
    slope = work.answer(fit.params[1], 3)
    intercept = np.mean(given.ys) - slope * np.mean(given.xs)
    se = fit.bse[1] * math.sqrt(written(fit.ssr, 1) / fit.ssr)
    margin = work.point(stats.t.ppf(0.975, fit.df_resid)) * work.answer(se, 3)
    return {
        "slope": fit.params[1],
        "intercept": intercept,
        "fitted": work.answer(intercept, 2) + slope * given.new_x,
        "se": se,
        "slope_limits": (slope - margin, slope + margin),
    }


def logistic_lab(given, table, work):
    fit, larger = (smf.logit(f"event ~ age {sign} smoker", table).fit(disp=False) for sign in "+*")
    b, se = fit.params["smoker"], fit.bse["smoker"]
    eta = work.step(fit.params) @ pd.Series({"Intercept": 1, "age": given.new_age, "smoker": 1})
    return {
        "b_smoker": b,
        "se": se,
        "limits": tuple(np.exp(work.answer(b, 3) + np.array([-1.96, 1.96]) * work.answer(se, 3))),
        "risk": stats.logistic.cdf(eta),
        "drop": work.answer(-2 * fit.llf, 2) - work.answer(-2 * larger.llf, 2),
        "verdict": verdict(0.05, stats.chi2.sf(2 * (larger.llf - fit.llf), 1)),
    }


def poisson_lab(given, table, work):
    fit = smf.glm("count ~ traffic", table, family=sm.families.Poisson(), exposure=table["years"])
    fit = fit.fit(tol=1e-12)
    intercept, slope = work.step(fit.params)
    return {
        "intercept": intercept,
        "slope": slope,
        "ratio": math.exp(5 * slope),
        "expected": given.new_years * math.exp(intercept + slope * given.new_traffic),
        "dispersion": fit.pearson_chi2 / fit.df_resid,
        "verdict": "small" if stats.chi2.sf(fit.pearson_chi2, fit.df_resid) < 0.05 else "fair",
    }


SOLVERS = {
    solver.__name__.replace("_", "-"): solver
    for solver in (
        *(normal_probabilities, binomial_probabilities, density, reading_plots, one_sample_t),
        *(two_sample_t, anova_table, simple_regression, logistic_lab, poisson_lab),
    )
}


def variants(name):
    return sampled(f"foundations/{name}", COUNT)


def solved(name, issued, work):
    data = issued.variant.givens.data
    return SOLVERS[name](issued.given, data and pd.read_csv(BytesIO(data.content)), work)


def as_typed(issued, name, value):
    if isinstance(value, str):
        return chr(ord("A") + issued.variant.givens.orders[name].index(value))
    key = issued.answers[name].key
    if key.dp is None:
        return str(Fraction(value).limit_denominator(100_000))
    return ", ".join(f"{written(entry, key.dp):.{key.dp}f}" for entry in np.atleast_1d(value))


@pytest.mark.parametrize("name", SOLVERS)
def test_every_key(name):
    for issued in variants(name):
        expected = solved(name, issued, Exactly())
        assert set(issued.answers) - {"primitive"} == set(expected)
        for answer, value in expected.items():
            assert issued[answer] == (value if isinstance(value, str) else approx(value, rel=1e-6)), answer


def test_the_antiderivative():
    for issued in variants("density"):
        integrand = np.poly1d([1, issued.given.a]) * np.poly1d([-1, issued.given.b])
        xs = np.linspace(0, 3, 5)
        assert issued.formula("primitive", x=xs, C=0) == approx(integrand.integ()(xs))


@pytest.mark.parametrize("name", SOLVERS)
def test_software_or_tables_and_a_calculator_earn_full_marks(name):
    (item,) = load_sheet([f"foundations/{name}"]).items
    marker = QuestionMarker(lambda: item.question)
    for issued, work in itertools.product(variants(name), (Exactly(), ByHand(3, False), ByHand(2, True))):
        typed = {key: as_typed(issued, key, value) for key, value in solved(name, issued, work).items()}
        results = marker.mark(issued.variant, typed)
        assert [key for key in typed if results[key].credit != 1] == [], (typed, issued.given)


def test_each_residual_plot_has_its_own_fault_and_no_other():
    (item,) = load_sheet(["foundations/reading-plots"]).items
    for issued in variants("reading-plots"):
        samples = Graph.of(item.question, issued.variant.givens)["ys"]
        xs = np.arange(36)
        for fault, ys in samples.items():
            residuals = sm.OLS(np.array(ys, float), sm.add_constant(xs)).fit().resid
            left, right = (np.median(abs(third)) for third in (residuals[:12], residuals[-12:]))
            found = {
                "curve": abs(stats.pearsonr((xs - xs.mean()) ** 2, residuals).statistic) > 0.6,
                "fan": right > 2.5 * left and fault != "curve",
                "outlier": max(abs(residuals)) > 3.5 * residuals.std(),
            }
            assert {name for name in found if found[name]} == {str(fault)} - {"none"}


@pytest.mark.parametrize(
    ("name", "answer", "label"),
    [
        ("one-sample-t", "critical", "t_crit"),
        ("one-sample-t", "critical", "t*"),
        ("two-sample-t", "critical", "t"),
        ("two-sample-t", "pooled", "pooled variance"),
        ("anova-table", "critical", "F crit"),
        ("logistic-lab", "drop", "LRT"),
    ],
)
def test_the_usual_labels_are_read(name, answer, label):
    (item,) = load_sheet([f"foundations/{name}"]).items
    issued = variants(name)[0]
    typed = {answer: f"{label} = {issued.answers[answer].model}"}
    assert QuestionMarker(lambda: item.question).mark(issued.variant, typed)[answer].credit == 1
