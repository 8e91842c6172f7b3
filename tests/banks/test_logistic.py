"""The logistic bank's keys against statsmodels, scipy and brute force."""

import itertools
import math

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats
from scipy.differentiate import derivative

from tests.banks.oracle import sampled


def variants(name):
    return [(issued, issued.given) for issued in sampled(f"logistic/{name}")]


def fit_binary(successes, totals, xs=None):
    """A logistic fit to the data laid out as separate 0/1 outcomes."""
    y = np.concatenate([np.arange(n) < s for s, n in zip(successes, totals, strict=True)]).astype(float)
    design = np.ones((len(y), 1)) if xs is None else sm.add_constant(np.repeat(np.array(xs, float), totals))
    return sm.GLM(y, design, sm.families.Binomial()).fit(tol=1e-12)


def slope_of(function, at):
    return float(derivative(np.vectorize(function), float(at)).df)


def test_lpm_failure():
    for issued, given in variants("lpm-failure"):
        line = np.poly1d([given.b, given.a])
        assert issued["allowed"] == approx(sorted([line.roots[0], (line - 1).roots[0]]))
        fits = [issued["fit_below"], issued["fit_above"]]
        assert fits == approx(line([given.x_below, given.x_above]))
        assert min(fits) < 0 < 1 < max(fits)
        for which, x in (("1", given.x1), ("2", given.x2)):
            error = stats.bernoulli(line(x), loc=-line(x))
            assert issued[f"variance{which}"] == approx(error.var())
        first = line(given.x1)
        law = [(y - first, stats.bernoulli(first).pmf(y)) for y in (0, 1)]
        assert np.array(sorted(issued["errors1"])) == approx(np.array(law))
        assert issued["variance1"] != approx(issued["variance2"])


def test_sigmoid_proofs():
    for issued, given in variants("sigmoid-proofs"):
        curve = stats.logistic(loc=given.m, scale=1 / given.k)
        peak = optimize.minimize_scalar(lambda z, curve=curve: -curve.logpdf(z))
        assert (issued["steepest_at"], issued["steepest"]) == approx((peak.x, curve.pdf(peak.x)), abs=1e-5)
        assert issued["mirror"] == approx(curve.cdf(2 * given.m - curve.ppf(given.height)))
        assert issued["inflection"] == approx((peak.x, curve.cdf(peak.x)), abs=1e-5)
        assert issued["convex"] == approx((-math.inf, peak.x), abs=1e-5)
        assert slope_of(curve.pdf, peak.x - 1) > 0 > slope_of(curve.pdf, peak.x + 1)


def test_odds_ladder():
    for issued, given in variants("odds-ladder"):
        p = special.expit(np.log(given.r) * (given.first + np.arange(5) - given.m))
        odds = p / (1 - p)
        assert issued["probabilities"] == approx(p)
        assert issued["odds"] == approx(odds)
        assert (issued["ratio"], issued["ratio_d"]) == approx((odds[1] / odds[0], odds[given.d] / odds[0]))
        assert issued["changes"] == approx(np.diff(p)[given.skip : given.skip + 3])


def test_odds_ratio_vs_risk():
    def table(treated, control):
        return sm.stats.Table2x2(np.array([[treated, 1 - treated], [control, 1 - control]]) * 1000)

    for issued, given in variants("odds-ratio-vs-risk"):
        tables = table(given.treated, given.control), table(given.rare_treated, given.rare_control)
        assert (issued["rr"], issued["rare_rr"]) == approx([t.riskratio for t in tables])
        assert (issued["odds_ratio"], issued["rare_odds_ratio"]) == approx([t.oddsratio for t in tables])
        assert issued["slope"] == approx(tables[0].log_oddsratio)
        assert issued["factors"] == approx([t.oddsratio / t.riskratio for t in tables])
        assert issued["factors"][0] > issued["factors"][1] > 1


def test_coefficient_critique():
    verdicts = set()
    for issued, given in variants("coefficient-critique"):
        estimate = stats.lognorm(given.s, scale=math.exp(given.b))
        assert issued["limits"] == approx(estimate.ppf(stats.norm.cdf([-2, 2])))
        assert issued["factor"] == approx(estimate.median())
        assert (issued["excludes"] == "yes") == (abs(stats.norm.isf(estimate.cdf(1))) > 2)
        far = special.expit(given.d * given.b)
        assert issued["factor_d"] == approx(far / (1 - far))
        grid = np.linspace(-5, 5, 2001)
        largest_step = np.abs(special.expit(grid + given.b) - special.expit(grid)).max()
        assert 0.98 * issued["bound"] < largest_step < issued["bound"]
        assert issued["rr"] == approx(special.expit(special.logit(given.p0) + given.b) / given.p0)
        verdicts.add(issued["excludes"])
    assert verdicts == {"yes", "no"}


def test_intercept_only_mle():
    verdicts = set()
    for issued, given in variants("intercept-only-mle"):
        fit = fit_binary([given.s], [given.n])
        model, zero = fit.model, np.zeros(1)
        assert issued.formula("loglik", b=0.7) == approx(model.loglike(zero + 0.7))
        assert issued.formula("score", b=0.7) == approx(model.score(zero + 0.7)[0])
        assert issued["newton"] == approx(-model.score(zero)[0] / model.hessian(zero)[0, 0])
        assert (issued["lands"] == "short") == (abs(issued["newton"]) < abs(fit.params[0]))
        assert issued["hessian"] == approx(model.hessian(fit.params)[0, 0])
        found = [issued[name] for name in ("mle", "se", "z", "deviance")]
        assert found == approx([fit.params[0], fit.bse[0], fit.tvalues[0], fit.deviance], rel=1e-5)
        assert (issued["verdict"] == "reject") == (abs(fit.tvalues[0]) > 2)
        assert abs(abs(fit.tvalues[0]) - 2) > 0.1
        verdicts.add(issued["verdict"])
    assert verdicts == {"reject", "retain"}


def test_binary_predictor_mle():
    for issued, given in variants("binary-predictor-mle"):
        hits, sizes = [given.hits0, given.hits1], [given.size0, given.size1]
        fit = fit_binary(hits, sizes, [0, 1])
        assert (issued["intercept"], issued["slope"]) == approx(fit.params)
        point = dict(zip(("s0", "s1", "n0", "n1"), hits + sizes, strict=True))
        point |= {"p0": special.expit(0.3), "p1": special.expit(0.3 - 0.8)}
        scores = [issued.formula(name, **point) for name in ("score0", "score1")]
        assert scores == approx(fit.model.score(np.array([0.3, -0.8])))
        shares = np.array(hits) / sizes
        shares[given.edge_group] = abs(given.edge_value - 1e-9)
        intercept, slope = np.linalg.solve([[1, 0], [1, 1]], special.logit(shares))
        name, runaway = ("intercept", intercept) if abs(intercept) > 10 else ("slope", slope)
        assert issued["edge"] == f"{name}_{'up' if runaway > 0 else 'down'}"


def test_nested_deviance():
    seen = set()
    for issued, given in variants("nested-deviance"):
        models = [(given.d0, 1), (given.d1, 2), (given.d2, 2 + given.k)]
        pairs = [(models[small], models[large]) for small, large in ((0, 1), (1, 2), (0, 2))]
        tests = [(small[0] - large[0], large[1] - small[1]) for small, large in pairs]
        assert list(zip(issued["drops"], issued["dfs"], strict=True)) == tests
        assert issued["verdicts"] == ["reject" if stats.chi2.sf(*test) < 0.05 else "retain" for test in tests]
        estimate = stats.lognorm(given.s, scale=math.exp(given.b))
        low, middle, high = estimate.ppf(stats.norm.cdf([-2, 0, 2]))
        assert issued["limits"] == approx((low, high))
        assert issued["gap_ratio"] == approx((high - middle) / (middle - low))
        assert stats.chi2.sf(issued["z_squared"], 1) == approx(2 * estimate.cdf(1))
        seen |= set(enumerate(issued["verdicts"]))
    assert len(seen) == 6


def test_empirical_logits():
    for issued, given in variants("empirical-logits"):
        xs, shares = np.arange(1, 6), np.array(given.successes) / given.size
        fit = fit_binary(given.successes, [given.size] * 5, xs)
        assert (issued["intercept"], issued["slope"]) == approx(fit.params)
        assert issued["shares"] == approx(shares)
        assert issued["logits"] == approx(fit.params[0] + fit.params[1] * xs, abs=1e-9)
        assert np.log(issued["odds"]) == approx(special.logit(shares))
        logits = special.logit(given.second_shares)
        assert issued["logits2"] == approx(logits)
        cubic = np.polyfit(xs[:4], logits, 3)
        assert issued.formula("formula", u=7.5) == approx(np.polyval(cubic, 7.5))
        assert ("convex" if cubic[1] > 0 else "concave") in issued.answers["second_plot"].rubric[0].text


def test_roc_auc():
    for issued, given in variants("roc-auc"):
        scores = np.array(given.positives + given.negatives)
        truth = np.arange(len(scores)) < len(given.positives)

        def counts(called, truth=truth):
            return tuple(np.sum((called == c) & (truth == t)) for c, t in ((1, 1), (1, 0), (0, 0), (0, 1)))

        rates = {}
        for level in ("low", "high"):
            called = scores > getattr(given, level)
            assert getattr(given, level) not in scores
            assert issued[f"counts_{level}"] == counts(called)
            hits = (called[truth], ~called[~truth], truth[called], called == truth)
            rates[level] = np.array([np.mean(hit) for hit in hits])
            assert issued[f"rates_{level}"] == approx(rates[level])
        auc = stats.mannwhitneyu(given.positives, given.negatives).statistic / (truth.sum() * (~truth).sum())
        assert [issued[name] for name in ("auc", "scaled_auc")] == approx([auc] * 2)
        sweep = [(np.mean(scores[~truth] > c), np.mean(scores[truth] > c)) for c in np.linspace(1, 0, 199)]
        assert np.array(issued["roc"]) == approx(np.array([point for point, _ in itertools.groupby(sweep)]))
        assert not any(scores * given.scale > given.low)
        assert math.isnan(issued["scaled_precision"])


def has_estimate(xs, ys):
    """Albert and Anderson's test: no direction leaves every case on its own side or on the line."""
    signed = (2 * np.array(ys) - 1)[:, None] * sm.add_constant(np.array(xs, float))
    best = optimize.linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(xs)), bounds=(-1, 1))
    return best.fun > -1e-9


def test_separation():
    verdicts = set()
    for issued, given in variants("separation"):
        xs, ys, etas = np.array(given.xs), np.array(given.ys), np.array(issued["etas"])
        b0, b1 = issued["separator"]
        assert list(b0 + b1 * xs > 0) == list(etas > 0) == list(ys == 1)
        assert not has_estimate(xs, ys)
        loglik = stats.bernoulli.logpmf(ys, special.expit(0.3 * etas)).sum()
        assert issued.formula("loglik", t=0.3) == approx(loglik)
        assert issued.formula("loglik", t=50) == approx(0, abs=1e-12)
        grid = np.linspace(0.01, 0.99, 99)
        assert issued["bound"] == approx(np.log(grid * (1 - grid)).max())
        extra = given.repeated
        assert (issued["exists_now"] == "yes") == has_estimate([*xs, xs[extra]], [*ys, 1 - ys[extra]])
        verdicts.add(issued["exists_now"])
    assert verdicts == {"yes", "no"}


def test_glm_critique():
    verdicts = set()
    for issued, given in variants("glm-critique"):
        means = np.exp(np.log(given.baselines) + np.log(given.r))
        assert issued["gains"] == approx(means - given.baselines)
        model = sm.GLM([3, 5, 9, 14], sm.add_constant([0, 0, 1, 1]), sm.families.Poisson())
        inflation = model.fit(scale=float(given.phi)).bse[1] / model.fit().bse[1]
        assert issued["corrected"] == approx(given.reported / inflation)
        assert (issued["verdict"] == "yes") == (given.reported / inflation > 2)
        assert issued["rescaled"] == approx(stats.gamma(given.m, scale=given.unit).stats())
        verdicts.add(issued["verdict"])
    assert verdicts == {"yes", "no"}


def test_a_story_agrees_with_the_sign_of_its_slope():
    seen = set()
    for issued, given in variants("odds-ladder"):
        if "insecticide" in issued.variant.text:
            assert ("a larva dies" if given.r > 1 else "a larva survives") in issued.variant.text
            seen.add(given.r > 1)
    assert seen == {True, False}


@pytest.mark.parametrize("name", ["sigmoid-proofs", "intercept-only-mle"])
def test_variants_differ_in_more_than_a_side_detail(name):
    essentials = {
        tuple(issued.variant.givens.values.values())[:2] for issued in sampled(f"logistic/{name}", 60)
    }
    assert len(essentials) >= 30
