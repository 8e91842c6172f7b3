"""The keys of the tables bank, against scipy, statsmodels and brute force."""

import itertools
import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, stats
from scipy.stats import contingency
from statsmodels.stats.contingency_tables import Table, Table2x2

from problemgen.bundled import BANKS
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled


def variants(name):
    found = sampled(f"tables/{name}")
    assert len(found) == 30
    return found


def array(values):
    return approx(np.array(values, dtype=float), abs=1e-9)


def verdict(p_value, level=0.05):
    return "reject" if p_value < level else "retain"


def cells_where(mask):
    return {(i + 1, j + 1) for i, j in np.argwhere(mask)}


def binary(p1, p2):
    return Table2x2(1e6 * np.array([[p1, 1 - p1], [p2, 1 - p2]]))


@pytest.mark.parametrize(
    "name", ["chi-square-residuals", "g2-independence", "fisher-exact", "odds-ratio-wald-ci", "linear-trend"]
)
def test_both_verdicts_are_common(name):
    assert 6 <= sum(v["verdict"] == "reject" for v in variants(name)) <= 24


def test_sampling_schemes():
    for v in variants("sampling-schemes"):
        row = stats.multinomial(v.given.n1, v.given.p)
        assert row.mean() == array(v["means"])
        assert row.cov() == array(v["covariance"])
        assert v["names"] == list(v.given.schemes)


def test_two_by_two_measures():
    for v in variants("two-by-two-measures"):
        counts = np.array(v.given.counts)
        risks = [np.repeat([1, 0], row).mean() for row in counts]
        assert v["risks"] == approx(risks)
        assert v["difference"] == approx(risks[0] - risks[1])
        assert (v["rr"], v["theta"]) == approx((Table2x2(counts).riskratio, Table2x2(counts).oddsratio))
        assert v["rearranged"] == approx([Table2x2(counts[::-1]).oddsratio, Table2x2(counts.T).oddsratio])


def test_difference_vs_ratio():
    for v in variants("difference-vs-ratio"):
        tables = [binary(*pair) for pair in v.given.rates]
        ratios = [table.riskratio for table in tables]
        cases = [[stats.binom.mean(v.given.people, p) for p in pair] for pair in v.given.rates]
        avoided = -np.diff(cases).ravel()
        assert avoided / v.given.people == array(v["gaps"])
        assert v["rrs"] == approx(ratios)
        assert v["ors"] == approx([table.oddsratio for table in tables])
        assert v["proportional"] == ["first", "second"][np.argmax(ratios)]
        assert v["more_cases"] == ["first", "second"][np.argmax(avoided)] != v["proportional"]
        assert v["avoided"] == approx(max(avoided))


def test_relative_risk_wording():
    for v in variants("relative-risk-wording"):
        baseline = 0.3
        other = baseline + (-1 if v.given.less else 1) * v.given.q * baseline
        assert v["stated"] == approx(binary(other, baseline).riskratio)
        assert v["exchanged"] == approx(binary(baseline, other).riskratio)


def test_odds_ratio_to_proportions():
    for v in variants("odds-ratio-to-proportions"):
        table = binary(v["p1"], v["p2"])
        assert table.table[0, 0] / table.table[0, 1] == approx(v.given.w)
        assert (table.oddsratio, table.riskratio) == approx((v.given.theta, v["ratio"]))


def test_diagnostic_ppv():
    for v in variants("diagnostic-ppv"):
        joint = np.array(v["joint"])
        assert (joint.sum(), joint[0].sum()) == approx((1, v.given.prevalence))
        assert joint.diagonal() / joint.sum(axis=1) == array([v.given.sensitivity, v.given.specificity])
        assert v["ppv"] == approx(joint[0, 0] / joint[:, 0].sum())
        assert v["ppv"] < 1 / 2
        assert v["theta"] == approx(Table2x2(joint).oddsratio)


def test_chi_square_residuals():
    for v in variants("chi-square-residuals"):
        test = stats.chi2_contingency(v.given.counts, correction=False)
        residuals = Table(np.array(v.given.counts)).standardized_resids
        assert test.expected_freq == array(v["fitted"])
        assert test.expected_freq.min() > 4.999
        assert (v["x2"], v["df"], v["verdict"]) == (approx(test.statistic), test.dof, verdict(test.pvalue))
        assert v["residuals"] == approx([residuals[i - 1, j - 1] for i, j in v.given.named])
        assert set(v["excess"]) == cells_where(residuals > 2)
        assert set(v["deficit"]) == cells_where(residuals < -2)


def test_g2_independence():
    for v in variants("g2-independence"):
        test = stats.chi2_contingency(v.given.counts, correction=False, lambda_="log-likelihood")
        ratio = contingency.odds_ratio(v.given.counts, kind="sample").statistic
        assert (v["theta"], v["reading"]) == (approx(ratio), "higher" if ratio > 1 else "lower")
        assert test.expected_freq == array(v["fitted"])
        assert (v["statistic"], v["df"]) == approx((test.statistic, test.dof))
        assert v["verdict"] == verdict(test.pvalue)
        assert v["x2"] == approx(stats.chi2_contingency(v.given.counts, correction=False).statistic)


def fisher(table):
    return stats.fisher_exact(table, alternative="greater").pvalue


def test_fisher_exact():
    for v in variants("fisher-exact"):
        size, picks = v.given.N, v.given.M
        scores = [sum(i < picks for i in chosen) for chosen in itertools.combinations(range(size), picks)]
        assert v["sortings"] == len(scores)
        for k in range(picks + 1):
            assert v.formula("pmf", k=k) == approx(scores.count(k) / len(scores))
        counts = np.array(v["counts"])
        assert counts[0, 0] == v.given.t
        assert list(counts.sum(axis=0)) == list(counts.sum(axis=1)) == [picks, size - picks]
        assert (v["p"], v["verdict"]) == (approx(fisher(counts)), verdict(fisher(counts)))
        perfect = fisher([[picks, 0], [0, size - picks]])
        assert v["perfect"] == approx(perfect)
        enough = (m for m in itertools.count(2) if fisher([[m - 1, 1], [1, m - 1]]) < v.given.level)
        assert v["needed"] == next(enough)


def test_odds_ratio_wald_ci():
    for v in variants("odds-ratio-wald-ci"):
        table, alpha = Table2x2(np.array(v.given.counts)), 1 - v.given.level / 100
        assert (v["theta"], v["se"]) == approx((table.oddsratio, table.log_oddsratio_se))
        # The sheet's critical value has three decimal places.
        assert v["log_limits"] == approx(table.log_oddsratio_confint(alpha), abs=2e-4)
        assert v["limits"] == approx(table.oddsratio_confint(alpha), rel=2e-4)
        assert v["verdict"] == verdict(table.oddsratio_pvalue(), alpha)


def test_ordinal_odds_ratios():
    for v in variants("ordinal-odds-ratios"):
        counts = np.array(v.given.counts)
        # statsmodels calls the global odds ratios cumulative.
        local, overall = (
            Table(counts).local_oddsratios[:-1, :-1],
            Table(counts).cumulative_oddsratios[:-1, :-1],
        )
        pairs = [counts[[i, (v.given.reference or i + 2) - 1]] for i in range(len(counts) - 1)]
        assert local == array(v["local_ratios"])
        assert overall == array(v["global_ratios"])
        assert np.array([Table(p).cumulative_oddsratios[0, :-1] for p in pairs]) == array(
            v["cumulative_ratios"]
        )
        row, column = v.given.cut
        pooled = np.add.reduceat(np.add.reduceat(counts, [0, row]), [0, column], axis=1)
        assert pooled == array(v["pooled"])
        assert v["limits"] == approx(Table2x2(pooled).oddsratio_confint(), rel=1e-4)
        lean = {"positive": 1, "negative": -1}[v["direction"]]
        assert (lean * np.log(overall) > 0).all()
        assert set(v["exceptions"]) == cells_where(lean * np.log(local) < -1e-9)


def test_linear_trend():
    for v in variants("linear-trend"):
        counts, given = np.array(v.given.counts), v.given
        x, y = np.repeat(list(itertools.product(given.u, given.v)), counts.ravel(), axis=0).T
        test = Table(counts).test_ordinal_association(np.array(given.u), np.array(given.v))
        assert v["sums"] == approx([x.sum(), y.sum(), x @ x, y @ y, x @ y])
        assert v["r"] == approx(np.corrcoef(x, y)[0, 1])
        assert (v["m2"], v["verdict"]) == (approx(test.zscore**2), verdict(test.pvalue))
        rescaled = np.corrcoef(given.shift + given.stretch * x, y)[0, 1]
        assert rescaled == approx({"same": 1, "flipped": -1}[v["rescaled"]] * v["r"])


def test_lagrange_mle():
    for v in variants("lagrange-mle"):
        counts = np.array(v.given.counts)
        names = ["r1", "r2", "c1", "c2", "c3"][: sum(counts.shape)]

        def lagrangian(shares, multipliers, counts=counts):
            rows, columns = shares[:2], shares[2:]
            slack = np.array([rows.sum(), columns.sum()]) - 1
            return (counts * np.log(np.outer(rows, columns))).sum() - slack @ multipliers

        point = np.linspace(0.2, 0.7, len(names))
        letters = dict(zip(names, point, strict=True)) | {"lambda_": 3, "mu": 7}
        slopes = optimize.approx_fprime(point, lagrangian, 1e-7, [3, 7])
        assert v.formula("lagrangian", **letters) == approx(lagrangian(point, [3, 7]))
        asked = v.given.column + 1 if v.given.fixed == "row" else v.given.row - 1
        assert v.formula("derivative", **letters) == approx(slopes[asked], abs=1e-3)
        best = np.array([*v["row_shares"], *v["column_shares"]])
        assert (sum(best[:2]), sum(best[2:])) == approx((1, 1))
        assert optimize.approx_fprime(best, lagrangian, 1e-7, v["multipliers"]) == approx(0, abs=1e-2)
        assert contingency.expected_freq(counts) == array(v["fitted"])


def test_g2_x2_taylor():
    for v in variants("g2-x2-taylor"):
        # Halving the step divides the error by 2^(order + 1) only if every lower term is right.
        steps, shrinks = (0.02, 0.01), approx(2 ** (v.given.order + 1), rel=0.02)
        errors = [math.log1p(x) - v.formula("series", x=x) for x in steps]
        assert errors[0] / errors[1] == shrinks
        errors = [2 * (3 + d) * math.log1p(d / 3) - v.formula("cell", d=d, m=3) for d in steps]
        assert errors[0] / errors[1] == shrinks
        counts = np.array(v.given.counts)
        fitted = (
            counts.sum() * np.array(v.given.shares) if v.given.shares else contingency.expected_freq(counts)
        )
        for name, power in (("statistic", "log-likelihood"), ("x2", "pearson")):
            assert v[name] == approx(stats.power_divergence(counts.ravel(), fitted.ravel(), lambda_=power)[0])


def test_pearson_quadratic_form():
    for v in variants("pearson-quadratic-form"):
        covariance = stats.multinomial(1, v.given.shares).cov()
        counts = np.array(v.given.counts)
        assert covariance[:-1, :-1] == array(v["V"])
        assert np.linalg.inv(covariance[:-1, :-1]) == array(v["W"])
        assert v["form"] == approx(stats.chisquare(counts, counts.sum() * np.array(v.given.shares))[0])
        assert v["df"] == np.linalg.matrix_rank(covariance, tol=1e-9)


@pytest.mark.parametrize(("name", "ratio"), [("linear-trend", "r"), ("ordinal-odds-ratios", "global_ratios")])
def test_a_trend_runs_the_way_of_its_story(name, ratio):
    rising, falling = ("job satisfaction", "nausea", "use of the library"), ("lichen cover", "used cars")
    neutral = 0 if ratio == "r" else 1
    signs = set()
    for v in variants(name):
        for sign, phrases in ((1, rising), (-1, falling)):
            if any(phrase in v.variant.text for phrase in phrases):
                assert (np.sign(np.array(v[ratio]) - neutral) == sign).all()
                signs.add(sign)
    assert signs == {1, -1}


def test_belts_and_boxes_protect():
    protected = [v for v in variants("two-by-two-measures") if re.search("belt|courier", v.variant.text)]
    assert protected
    assert all(v["rr"] > 1 for v in protected)


CELL_BY_CELL = "l = 50ln(r1c1) + 20ln(r1c2) + 30ln(r2c1) + 40ln(r2c2)"
ROW_BY_COLUMN = "D = a(1-a)(1/a+1/q) + (-ab)(1/q)"


@pytest.mark.parametrize(
    ("name", "typed", "wanted"),
    [
        ("diagnostic-ppv", {"bayes": "PPV = J/(J+K) = ta/(ta+(1-t)f)"}, "correct"),
        ("diagnostic-ppv", {"bayes": "PPV = J/K = at/(at+f(1-t))"}, "incorrect"),
        ("lagrange-mle", {"reduction": f"{CELL_BY_CELL} = 70ln r1 + 70ln r2 + 80ln c1 + 60ln c2"}, "correct"),
        ("pearson-quadratic-form", {"diagonal": f"{ROW_BY_COLUMN} = 1-a + (a/q)(1-a-b) = 1"}, "correct"),
        ("pearson-quadratic-form", {"diagonal": f"{ROW_BY_COLUMN} = 1"}, "review"),
        ("fisher-exact", {"pmf": "(4!/(k!(4-k)!))^2/70"}, "correct"),
        ("fisher-exact", {"pmf": "C(4,k)/16", "p": "5/16"}, "follow-through"),
        ("ordinal-odds-ratios", {"exceptions": "(2,2)"}, "correct"),
        ("ordinal-odds-ratios", {"pooled": "47,21;248,100", "limits": "(0.51,1.59)"}, "follow-through"),
    ],
)
def test_answers_as_students_type_them(name, typed, wanted):
    (item,) = load_sheet([str(BANKS / "tables" / f"{name}.yaml")]).items
    results = QuestionMarker(lambda: item.question).mark(example(item.question), typed)
    assert results[list(typed)[-1]].verdict == wanted
