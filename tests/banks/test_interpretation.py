"""The keys of the interpretation bank, against statsmodels, scipy and brute force."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats
from statsmodels.stats.contingency_tables import Table2x2

from problemgen.bundled import BANKS
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled

LINKS = sm.families.links


def variants(name):
    found = sampled(f"interpretation/{name}")
    assert len(found) == 30
    return found


def binomial_fit(response, design):
    return sm.GLM(response, design, family=sm.families.Binomial()).fit(tol=1e-12)


def odds(p):
    return math.exp(special.logit(p))


def verdict(statistic, df):
    return "reject" if stats.chi2.sf(statistic, df) < 0.05 else "retain"


def maximiser(function, low, high):
    return optimize.minimize_scalar(lambda t: -function(t), bounds=(low, high), options={"xatol": 1e-9}).x


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("predict-from-fit", "direction"),
        ("predict-from-fit", "predicted"),
        ("predict-from-fit", "extrapolation"),
        ("log-transform-readings", "adequate"),
        ("binary-fit-diagnostics", "reading"),
        ("bernoulli-likelihood", "favoured"),
        ("indicators-interactions", "quoting"),
        ("lrt-from-loglik", "verdict"),
        ("lrt-from-loglik", "analogue"),
        ("read-software-output", "comparison"),
    ],
)
def test_both_verdicts_are_common(name, answer):
    keys = [v[answer] for v in variants(name)]
    assert 5 <= keys.count(keys[0]) <= 25


def test_prob_odds_logit():
    for v in variants("prob-odds-logit"):
        g = v.given
        (w1, l1), (p2, l2), (p3, w3) = v["missing"]
        for p, w, logit in ((g.p1, w1, l1), (p2, g.w2, l2), (p3, w3, g.l3)):
            assert (special.expit(logit), odds(p)) == approx((p, w))
        assert v["against"] == approx(odds(1 - g.p1))
        assert v["rare_odds"] == approx(odds(1 / g.N))
        assert v["limits"] == (0, math.inf, special.logit(0), special.logit(1))
        assert v.formula("complement", L=special.logit(g.p1)) == approx(special.logit(1 - g.p1))


def test_predict_from_fit():
    for v in variants("predict-from-fit"):
        g = v.given
        p, next_p = LINKS.Logit().inverse(g.b0 + g.b1 * np.array([g.x0, g.x0 + 1]))
        assert (v["eta"], v["odds"], v["p"]) == approx((special.logit(p), odds(p), p))
        assert v["factor"] == approx(odds(next_p) / odds(p))
        assert v["direction"] == ("rises" if next_p > p else "falls")
        assert v["predicted"] == ("event" if p > g.cut else "none")
        assert v["extrapolation"] == ("no" if g.x0 in range(g.low, g.high + 1) else "yes")


def test_half_probability_point():
    for v in variants("half-probability-point"):
        g = v.given

        def curve(x, g=g):
            return special.expit(g.b0 + g.b1 * x)

        half = v["x_half"]
        assert (curve(half), curve(v["target"])) == approx((1 / 2, g.q))
        assert v["slope"] == approx((curve(half + 1e-5) - curve(half - 1e-5)) / 2e-5)
        low, high = v["region"]
        for x in (half - 30, half - 0.01, half + 0.01, half + 30):
            assert (low < x < high) == (curve(x) > 1 / 2)


def test_log_transform_readings():
    for v in variants("log-transform-readings"):
        g = v.given
        # Each model on the original scale, where the shortcut is its tangent.
        curve = {
            "log_x": lambda x, g=g: math.log(math.exp(g.b0) * x**g.b1),
            "log_y": lambda x, g=g: math.exp(g.b0) * math.exp(g.b1) ** x,
            "both": lambda x, g=g: math.exp(g.b0) * x**g.b1,
        }[g.form]
        scale = 1 if g.form == "log_x" else 100 / curve(g.x0)
        change = scale * (curve(g.x1) - curve(g.x0))
        tangent = scale * (g.x1 - g.x0) * (curve(g.x0 + 1e-3) - curve(g.x0 - 1e-3)) / 2e-3
        assert v["predictions"] == approx([curve(g.x0), curve(g.x1)])
        assert (v["change"], v["shortcut"]) == approx((change, tangent))
        assert v["adequate"] == ("yes" if tangent == approx(change, rel=0.05) else "no")


def test_link_functions():
    links = {"logit": LINKS.Logit(), "probit": LINKS.Probit(), "cloglog": LINKS.CLogLog()}
    for v in variants("link-functions"):
        g = v.given
        assert v["fitted"] == approx([link.inverse(g.b0 + g.b1 * g.x0) for link in links.values()])
        for name, link in links.items():
            assert v.formula(f"inverse_{name}", x=(link(0.3) - g.b0) / g.b1) == approx(0.3)
        assert v["symmetry"] == {name for name, link in links.items() if link(0.8) == approx(-link(0.2))}


def test_leverage_threshold():
    chance = np.random.default_rng(1)
    for v in variants("leverage-threshold"):
        g = v.given
        design = sm.add_constant(chance.normal(size=(g.n, g.k)))
        hat = binomial_fit(chance.uniform(0.2, 0.8, g.n), design).get_hat_matrix_diag()
        assert (v["h_bar"], v["cut"]) == approx((hat.mean(), 2 * hat.mean()))
        assert v["flagged"] == set(np.array(g.cases)[np.array(g.leverages) > 2 * hat.mean()])
        assert 1 <= len(v["flagged"]) <= 3
        assert v["lost"] + sum(g.leverages) + g.others == approx(hat.sum())
        assert all(0 < h < 1 for h in (v["lost"], *g.leverages, g.others / (g.n - 7)))


def test_binary_fit_diagnostics():
    family, outcomes, grid = sm.families.Binomial(), np.array([0, 1]), np.linspace(-2, 2, 401)
    for v in variants("binary-fit-diagnostics"):
        g = v.given
        # Any fit with this log-likelihood has the same deviance.
        fitted = np.full(g.n, math.exp(g.loglik / g.n))
        assert v["deviance"] == approx(family.deviance(np.ones(g.n), fitted))
        assert v["saturated"] == stats.bernoulli.logpmf(outcomes, outcomes).sum()
        assert sorted(v["residuals"]) == approx((outcomes - g.p) / stats.bernoulli.std(g.p))

        truth = special.expit(np.polynomial.polynomial.polyval(grid, g.actual))
        line = optimize.root(
            lambda b, truth=truth: (truth - special.expit(b[0] + b[1] * grid)) @ sm.add_constant(grid), [0, 0]
        ).x
        assert g.fit == approx(line, abs=0.006)
        gap = abs(truth - special.expit(line[0] + line[1] * grid)).max()
        assert gap > 0.2 if v["reading"] == "bend" else gap < 1e-6


def test_bernoulli_likelihood():
    for v in variants("bernoulli-likelihood"):
        g = v.given
        model = sm.Logit(g.ys, sm.add_constant(np.array(g.xs, dtype=float), has_constant="add"))
        first, second = model.loglike(g.first), model.loglike(g.second)
        assert v["factors"] == approx(np.exp(model.loglikeobs(g.first)))
        assert (v["likelihood"], v["loglik"], v["rival"]) == approx((np.exp(first), first, np.exp(second)))
        assert v["favoured"] == ("earlier" if first > second else "later")
        assert v["p_hat"] == approx(maximiser(lambda p, g=g: stats.binom.logpmf(g.s, g.n, p), 0.01, 0.99))
        assert v["mu_hat"] == approx(stats.norm.fit(g.values, fscale=g.sd)[0])


def test_two_group_output():
    for v in variants("two-group-output"):
        counts, x = np.array(v.given.counts), np.arange(2) == v.given.coded
        # Four weighted 0/1 rows, since a saturated fit to two rows has no residual degrees of freedom.
        design = sm.add_constant(np.repeat(x, 2).astype(float))
        model = sm.GLM([1, 0, 1, 0], design, family=sm.families.Binomial(), freq_weights=counts.ravel())
        fit = model.fit(tol=1e-12)
        table = Table2x2([*counts[x], *counts[~x]])
        assert [v["b0"], v["b1"]] == approx(fit.params)
        assert (v["se"], v["z"]) == approx((fit.bse[1], fit.tvalues[1]), rel=1e-5)
        assert (v["ratio_of_odds"], v["rr"]) == approx((table.oddsratio, table.riskratio))
        assert 1 + v["change"] / 100 == approx(table.oddsratio)
        assert v["entry"] == [[row[0], row.sum()] for row in table.table]


def test_indicators_interactions():
    rank = np.linalg.matrix_rank
    for v in variants("indicators-interactions"):
        g = v.given
        first, second, x = (axis.ravel() for axis in np.indices((g.G, g.H, 2)))
        one_hot, other = np.eye(g.G)[first], np.eye(g.H)[second]
        factor = rank(np.c_[one_hot, x]) - rank(np.c_[np.ones_like(x), x])
        interaction = rank(np.c_[one_hot, one_hot * x[:, None]]) - rank(np.c_[one_hot, x])
        assert (v["indicators"], v["with_x"]) == (factor, interaction)
        assert v["with_factor"] == g.G * g.H - rank(np.c_[one_hot, other])
        assert v["coding"] == np.delete(np.eye(g.G), g.reference - 1, axis=1)[np.array(g.cases) - 1].tolist()

        rows = np.delete(np.eye(g.H), g.base - 1, axis=1)
        after = special.expit(0.3 + g.slope + rows @ g.shifts)
        assert v["ratios"] == approx([odds(p) / odds(special.expit(0.3)) for p in after])
        assert g.deviances[0] - np.cumsum(v["drops"]) == approx(g.deviances[1:])
        assert v["verdicts"] == [verdict(v["drops"][0], factor), verdict(v["drops"][1], interaction)]
        assert v["quoting"] == ("varies" if v["verdicts"][1] == "reject" else "common")


def test_lrt_from_loglik():
    for v in variants("lrt-from-loglik"):
        g = v.given
        small, large = np.abs(g.reported) * (1 if g.convention == "deviance" else 2)
        assert (g.reported[0] < 0) == (g.convention == "loglik")
        assert (v["statistic"], v["df"]) == approx((small - large, g.k1 - g.k0))
        assert v["p_value"] == approx(stats.chi2.sf(small - large, g.k1 - g.k0))
        assert v["verdict"] == verdict(small - large, g.k1 - g.k0)
        assert v["analogue"] == ("partial" if g.k0 else "overall")


def test_read_software_output():
    for v in variants("read-software-output"):
        g, story = v.given, v.variant.givens.story
        names = [*[story["first"], story["second"], story["third"]][: len(g.errors) - 2], story["flag"]]
        low, high = stats.norm.interval(0.95, g.estimates, g.errors)
        excludes = low * high > 0
        assert v["significant"] == set(np.array(names)[excludes[1:]])
        assert 0 < len(v["significant"]) < len(names)
        tail = stats.norm.cdf(0, g.estimates[g.dropped], g.errors[g.dropped])
        assert stats.norm.sf(v["z"]) == approx(tail)
        assert stats.chi2.sf(v["wald"], 1) == approx(2 * min(tail, 1 - tail))
        assert round(v["se"], 2) == approx(g.errors[-1], abs=0.00501)
        for name, change in (
            ("ratio_step", g.step * g.estimates[g.stepped]),
            ("ratio_flag", g.estimates[-1]),
        ):
            assert v[name] == approx(odds(special.expit(change - 1)) / odds(special.expit(-1)))
        assert g.full + v["drop"] == approx(g.reduced)
        agreed = {(True, "reject"): "both", (False, "retain"): "neither"}
        assert v["comparison"] == agreed[excludes[g.dropped], verdict(v["drop"], 1)]


def test_effects_have_the_signs_that_their_stories_suggest():
    lowers = {"age", "weight", "visits", "premium", "claims", "online"}
    lowers |= {"slope", "inlets", "shade", "owners", "diesel"}
    for v in variants("read-software-output"):
        story, slopes = v.variant.givens.story, v.given.estimates[1:]
        names = [*[story["first"], story["second"], story["third"]][: len(slopes) - 1], story["flag"]]
        assert [slope < 0 for slope in slopes] == [name in lowers for name in names]
    for v in variants("indicators-interactions"):
        assert {ratio < 1 for ratio in v["ratios"]} == {"weight" in v.variant.givens.story["x"]}
    for v in variants("bernoulli-likelihood"):
        g = v.given
        assert min(g.first[1], g.second[1], np.cov(g.xs, g.ys)[0, 1]) > -1e-12
    for v in variants("link-functions"):
        assert v.given.b0 < 0 < v.given.b1


START, END = "e^eta/(1+e^eta)", "1/(1+e^(-eta))"


@pytest.mark.parametrize(
    ("name", "typed", "wanted"),
    [
        ("prob-odds-logit", {"missing": "0.25, -ln 4; 9/14, ln 1.8; 1/4, 1/3"}, "correct"),
        ("prob-odds-logit", {"against": "4:1"}, "correct"),
        ("prob-odds-logit", {"against": "1:4"}, "incorrect"),
        ("prob-odds-logit", {"limits": "0, inf, -inf, +inf"}, "correct"),
        ("predict-from-fit", {"eta": "1.92", "odds": "6.82", "p": "0.8721"}, "follow-through"),
        ("half-probability-point", {"region": "x < 15.05/0.23"}, "correct"),
        ("half-probability-point", {"target": "(ln 9 - 15.05)/(-0.23)"}, "correct"),
        ("half-probability-point", {"x_half": "-1505/23", "region": "x < -1505/23"}, "follow-through"),
        ("log-transform-readings", {"change": "0.499%"}, "correct"),
        ("log-transform-readings", {"change": "0.5%"}, "incorrect"),
        ("link-functions", {"inverse_cloglog": "1 - e^(-e^(1.5x - 3))"}, "correct"),
        ("link-functions", {"inverse_probit": "Φ(-3 + 1.5x)"}, "correct"),
        ("link-functions", {"two_forms": f"{START} = 1/(1/e^eta + 1) = {END}"}, "correct"),
        (
            "link-functions",
            {"two_forms": f"{END} = 1/(1 + 1/e^eta) = 1/((e^eta+1)/e^eta) = {START}"},
            "correct",
        ),
        ("link-functions", {"two_forms": f"{END} = e^eta/(e^eta*(1+e^(-eta))) = {START}"}, "correct"),
        ("link-functions", {"two_forms": f"p = {START} = 1/(1/e^eta + 1) = {END}"}, "correct"),
        ("link-functions", {"two_forms": f"{START} = {END}"}, "review"),
        ("link-functions", {"two_forms": f"{START} = 1/(1+e^eta) = {END}"}, "incorrect"),
        ("leverage-threshold", {"flagged": "3 and 2"}, "correct"),
        ("leverage-threshold", {"h_bar": "1/20", "cut": "0.1"}, "follow-through"),
        ("binary-fit-diagnostics", {"residuals": "2, -0.5"}, "correct"),
        ("bernoulli-likelihood", {"factors": "1/3, 1/2, 2/3", "loglik": "-ln 9"}, "follow-through"),
        ("two-group-output", {"change": "43.6%"}, "correct"),
        ("two-group-output", {"b1": "-0.3616", "ratio_of_odds": "0.70"}, "follow-through"),
        ("indicators-interactions", {"indicators": "3", "with_x": "3"}, "follow-through"),
        ("lrt-from-loglik", {"statistic": "5.90", "df": "3", "p_value": "0.1166"}, "follow-through"),
        ("read-software-output", {"significant": "Smoke and weight"}, "correct"),
    ],
)
def test_answers_as_students_type_them(name, typed, wanted):
    (item,) = load_sheet([str(BANKS / "interpretation" / f"{name}.yaml")]).items
    results = QuestionMarker(lambda: item.question).mark(example(item.question), typed)
    assert results[list(typed)[-1]].verdict == wanted
