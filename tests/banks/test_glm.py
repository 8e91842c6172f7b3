"""The glm bank's keys against scipy, statsmodels, numerical calculus and brute force."""

import itertools
import math
import re
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import integrate, special, stats

from problemgen.bundled import BANKS
from problemgen.questions.giveaways import clash, exposure
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled


def variants(name, count=30):
    return [(issued, issued.given) for issued in sampled(f"glm/{name}", count)]


def slope_of(function, at, step=1e-5):
    return (function(at + step) - function(at - step)) / (2 * step)


def fit_binary(xs, ys):
    return sm.GLM(np.array(ys, float), sm.add_constant(np.array(xs, float)), sm.families.Binomial()).fit(
        tol=1e-12
    )


def expectation(function, density, support):
    """`support` is a list of values, or the two ends of an interval as a tuple."""
    if isinstance(support, tuple):
        return integrate.quad(lambda y: function(y) * density(y), *support, limit=200)[0]
    return sum(function(y) * density(y) for y in support)


def moments(density, support):
    assert expectation(lambda y: 1, density, support) == approx(1)
    mean = expectation(lambda y: y, density, support)
    return mean, expectation(lambda y: (y - mean) ** 2, density, support)


# One member of each family with dispersion 1. The others are its exponential tilts.
BASES = {
    "normal": (lambda y: math.exp(-y * y / 2), (-30, 30)),
    "hyperbolic secant": (lambda y: 1 / math.cosh(math.pi * y / 2), (-200, 200)),
}
NATURAL_RANGES = {
    **dict.fromkeys(("normal", "poisson", "binomial"), (-math.inf, math.inf)),
    **dict.fromkeys(("negative binomial", "compound poisson", "inverse gaussian"), (-math.inf, 0)),
    "hyperbolic secant": (-math.pi / 2, math.pi / 2),
}


@cache
def tilted_moments(family, theta):
    base, support = BASES[family]
    total = expectation(lambda y: math.exp(theta * y), base, support)
    return moments(lambda y: base(y) * math.exp(theta * y) / total, support)


def scaled_moments(family, k, theta):
    """The mean and variance when the cumulant is k times the standard one, as for a sum of k copies."""
    if family == "compound poisson":
        # This is the total of a Poisson number of exponential terms.
        count, term = stats.poisson(-k / theta), stats.expon(scale=-1 / theta)
        return count.mean() * term.mean(), count.mean() * term.moment(2)
    mean, variance = tilted_moments(family, theta)
    return k * mean, k * variance


def test_model_vocabulary():
    for issued, _ in variants("model-vocabulary"):
        ids = issued.variant.givens.orders["models"]
        texts = dict(zip(ids, issued.answers["models"].options, strict=True))
        assert issued["models"] == {id for id in ids if re.search(r"N\(|\\sim|distributions", texts[id])}
        ask = issued.answers["components"].ask
        pieces = dict(zip(issued["components"], re.findall(r"\(i[iv]*\)&nbsp;\$(.*?)\$", ask), strict=True))
        assert pieces["link"].startswith((r"u \mapsto \ln", r"u \mapsto \Phi^{-1}", r"u \mapsto \sqrt"))
        assert pieces["predictor"].startswith(r"\beta_0")


def test_variable_types():
    for issued, _ in variants("variable-types"):
        lines = re.findall(r"^\d\. (.*)", issued.variant.parts[0].ask, re.MULTILINE)
        kinds = dict(zip(lines, issued["kinds"], strict=True))
        assert len(set(kinds.values())) >= 4
        assert any(kind == "nominal" and re.search(r"\d", line) for line, kind in kinds.items())
        for line, kind in kinds.items():
            assert (kind == "discrete") == line.startswith(("The number of", "How many"))


def test_multinomial_moments():
    for issued, given in variants("multinomial-moments"):
        law = stats.multinomial(given.n, given.ps)
        assert issued["means"] == approx(law.mean())
        assert np.array(issued["covariance"]) == approx(law.cov())
        merged = stats.binom(given.n, sum(given.ps[i] for i in given.pair))
        assert issued["sum_variance"] == approx(merged.var())


def test_chi_square_moments():
    for issued, given in variants("chi-square-moments"):
        assert issued["total_df"] == approx(sum(stats.chi2(df).mean() for df in given.dfs))
        assert (issued["fourth"], issued["higher"]) == approx(
            (stats.norm.moment(4), stats.norm.moment(given.power))
        )
        assert issued.formula("variance", n=7) == approx(stats.chi2(7).var())
        terms = [stats.chi2(df, scale=weight) for df, weight in zip(given.dfs, given.weights, strict=True)]
        assert issued["weighted_mean"] == approx(sum(term.mean() for term in terms))
        assert issued["weighted_variance"] == approx(sum(term.var() for term in terms))


def test_edf_properties():
    for issued, given in variants("edf-properties"):
        for theta in (-1.1, -0.4):
            mean, variance = scaled_moments(given.family, given.k, theta)
            assert issued.formula("mean", theta=theta) == approx(mean)
            assert issued.formula("natural", mu=mean) == approx(theta)
            assert issued.formula("variance_function", mu=mean) == approx(variance)
        assert issued["estimate"] == approx(issued.formula("natural", mu=given.observed))
        assert issued.formula("mean", theta=issued["estimate"]) == approx(given.observed)
        ys = [0.7, 2.9, 1.5] if given.several else [0.7]
        score = slope_of(lambda mu, ys=ys: stats.gamma.logpdf(ys, 4, scale=mu / 4).sum(), 2)
        letters = {"y": ys[0], "ybar": np.mean(ys), "n": len(ys), "mu": 2, "phi": 1 / 4, "w": 4}
        assert issued.formula("score", **letters) == approx(score)


def test_gamma_edf():
    def law(given, k, value):
        scale = {"rate": 1 / value, "scale": value, "mean": value / k}[given.form]
        return stats.gamma(given.summands * k, scale=scale)

    for issued, given in variants("gamma-edf"):
        for k, value, y in ((2.5, 0.7, 1.3), (0.6, 3, 4)):
            gamma = law(given, k, value)
            theta = issued.formula("natural", k=k, r=value, s=value, m=value)
            letters = {"theta": theta, "phi": 1 / k, "y": y, "k": k, "mu": gamma.mean(), "v": gamma.var()}
            b, c = (issued.formula(name, **letters) for name in ("cumulant", "remainder"))
            assert (y * theta - b) * k + c == approx(gamma.logpdf(y))
            assert issued.formula("mean", **letters) == approx(gamma.mean())
            assert issued.formula("variance", **letters) == approx(gamma.var())
            assert issued.formula("variance_function", **letters) == approx(gamma.var() * k)
            assert issued.formula("density", **letters) == approx(gamma.pdf(y))
            assert issued.formula("link", **letters) == approx(theta)
        assert issued.formula("cumulant", theta=-1) == 0
        here = law(given, given.shape, given.setting)
        assert (issued["mean_here"], issued["variance_here"]) == approx((here.mean(), here.var()))


def printed_law(given):
    """The density that the question prints, its support and its dispersion."""
    a, k, disguised = given.setting, given.k, given.disguise
    match given.family:
        case "poisson":
            return stats.poisson(math.log(a) if disguised else a).pmf, range(40), 1
        case "binomial":
            count = stats.binom(k, a / (1 + a) if disguised else a)
            return lambda y: count.pmf(round(k * y)), [i / k for i in range(k + 1)], 1 / k
        case "negative binomial":
            return stats.nbinom(k, k / (a + k) if disguised else 1 - a).pmf, range(250), 1
    return stats.invgauss((1 / a if disguised else a) / k, scale=k).pdf, (0, math.inf), 1 / k


def test_edf_identify():
    drawn = variants("edf-identify", 50)
    assert len({(given.family, given.disguise) for _, given in drawn}) == 8
    for issued, given in drawn:
        density, support, phi = printed_law(given)
        theta = issued.formula("natural", **dict.fromkeys("auw", given.setting))
        for y in (0.4, 2.5) if isinstance(support, tuple) else support[:3]:
            exponent = (y * theta - issued.formula("cumulant", theta=theta)) / phi
            assert exponent + issued.formula("remainder", y=y) == approx(math.log(density(y)))
        mean, variance = moments(density, support)
        assert issued["values"] == approx((mean, variance))
        assert [issued.formula(name, theta=theta) for name in ("mean", "variance")] == approx(
            [mean, variance]
        )
        assert phi * issued.formula("variance_function", mu=mean) == approx(variance)
        assert issued.formula("link", mu=mean) == approx(theta)
        far = 1e8 if given.family == "inverse gaussian" else 30
        low, high = np.clip(NATURAL_RANGES[given.family], -far, far)
        for name in ("mean", "variance"):
            near = [issued.formula(name, theta=end) for end in (low + 1e-8, high - 1e-8)]
            assert np.clip(issued[f"{name}_limits"], -1e3, 1e3) == approx(np.clip(near, -1e3, 1e3), abs=1e-3)


def test_canonical_links():
    drawn = variants("canonical-links", 40)
    assert len({given.family for _, given in drawn}) == 3
    assert {issued["stays"] for issued, _ in drawn} == {"yes", "no"}
    for issued, given in drawn:
        mean, _ = scaled_moments(given.family, given.k, -0.8)
        assert issued.formula("response", eta=-0.8) == approx(mean)
        assert issued.formula("link", mu=mean) == approx(-0.8)
        low, high = NATURAL_RANGES[given.family]
        assert issued["predictors"] == approx((low, high))
        line = np.poly1d([given.slope, given.intercept])
        assert issued["fitted"] == approx(scaled_moments(given.family, given.k, line(given.x0))[0], abs=1e-7)
        xs = np.arange(-30.25, 40, 0.5)
        admissible = (low < line(xs)) & (line(xs) < high)
        assert all(admissible == ((issued["x_range"][0] < xs) & (xs < issued["x_range"][1])))
        assert (issued["stays"] == "yes") == all(admissible[(given.low < xs) & (xs < given.high)])
        assert issued["safe_link"] == ("positive" if mean > 0 else "real")


def test_grouped_binomial_score():
    def loglik(beta0, beta1):
        return stats.binom.logpmf(3, 10, special.expit(beta0 + 2 * beta1)) - math.log(math.comb(10, 3))

    score = [slope_of(lambda b: loglik(b, 0.4), -0.3), slope_of(lambda b: loglik(-0.3, b), 0.4)]
    for issued, given in variants("grouped-binomial-score"):
        assert issued.formula("loglik", n=10, y=0.3, eta=0.5) == approx(loglik(-0.3, 0.4))
        assert issued.formula("score", n=10, y=0.3, z=2, p=special.expit(0.5)) == approx(score)
        ys = np.concatenate([np.arange(n) < s for s, n in zip(given.events, given.sizes, strict=True)])
        fit = fit_binary(np.repeat(given.zs, given.sizes), ys)
        assert [issued["intercept"], issued["slope"]] == approx(fit.params)
        assert issued["odds_ratio"] == approx(math.exp(fit.params[1]))
        assert issued["errors"] == approx(fit.bse, rel=1e-5)
        assert issued["fitted"] == approx(fit.fittedvalues[[0, -1]])


def test_lagged_binary_predictor():
    for issued, given in variants("lagged-binary-predictor"):
        today, tomorrow = np.array(given.series[:-1]), np.array(given.series[1:])
        assert issued["counts"] == stats.contingency.crosstab(today, tomorrow).count.tolist()
        fit = fit_binary(today, tomorrow)
        assert [issued["intercept"], issued["slope"]] == approx(fit.params, abs=1e-8)
        chances = fit.predict([[1, 0], [1, 1]])
        assert [issued["fitted0"], issued["fitted1"]] == approx(chances)
        p = special.expit([-0.3, 0.5])
        score = fit.model.score(np.array([-0.3, 0.8]))
        assert issued.formula("score", p0=p[0], p1=p[1]) == approx(score)
        terms = [issued.formula("score_terms", z=z, y=y, p=p[z]) for z, y in itertools.pairwise(given.series)]
        assert np.sum(terms, axis=0) == approx(score)
        chain = np.column_stack([1 - chances, chances])
        ahead = [np.linalg.matrix_power(chain, days)[given.series[-1], 1] for days in (1, 2)]
        assert [issued["forecast"], issued["later_forecast"]] == approx(ahead)


def test_questions_never_print_one_anothers_formulas():
    names = ("edf-properties", "gamma-edf", "edf-identify", "canonical-links")
    pools = [[exposure(issued.variant) for issued, _ in variants(name)] for name in names]
    for ones, others in itertools.combinations(pools, 2):
        assert not any(clash(*pair) for pair in itertools.product(ones, others))


def test_no_printed_cumulant_is_a_multiple_of_one_that_is_asked_for():
    def shape(function):
        """A constant factor cancels from this ratio."""
        return round(function(-0.4) / function(-1.1), 4)

    def shapes(name, field, letter):
        return {shape(lambda at, one=one: one.formula(field, **{letter: at})) for one, _ in variants(name)}

    # The mean is the cumulant's derivative, so proportional cumulants have proportional means.
    printed = shapes("edf-properties", "mean", "theta") | shapes("canonical-links", "response", "eta")
    asked = shapes("gamma-edf", "mean", "theta") | shapes("edf-identify", "mean", "theta")
    assert printed.isdisjoint(asked)


def verdicts(name, typed):
    (item,) = load_sheet([str(BANKS / "glm" / f"{name}.yaml")]).items
    results = QuestionMarker(lambda: item.question).mark(example(item.question), typed)
    return [results[field].verdict for field in typed]


@pytest.mark.parametrize(
    ("name", "field", "typed", "verdict"),
    [
        ("multinomial-moments", "mean_proof", "m1 = 0(1-p1) + 1p1 = p1", "correct"),
        ("multinomial-moments", "variance_proof", "v = m11 - m1^2 = p1 - p1^2 = p1(1-p1)", "correct"),
        ("multinomial-moments", "variance_proof", "v = p1(1-p1)", "review"),
        ("multinomial-moments", "covariance_proof", "c = m12 - m1 m2 = -p1 p2", "correct"),
        ("multinomial-moments", "covariance_proof", "c = m12 + m1*m2 = -p1 p2", "incorrect"),
        # The space could be a lost line break, so a person reads it.
        ("multinomial-moments", "covariance_proof", "c = m12 + m1 m2 = -p1 p2", "review"),
        ("multinomial-moments", "covariance_proof", "m12 = 0 so c = m12 - m1 m2 = -p1 p2", "correct"),
        ("chi-square-moments", "variance_proof", "v = n(m4 - m2^2) = 2n", "correct"),
        ("chi-square-moments", "variance_proof", "v = n*m4 = 3n", "incorrect"),
        ("edf-properties", "inverse_proof", "θ'(μ) = 1/b''(θ(μ)) = 1/V(μ)", "correct"),
        ("edf-properties", "inverse_proof", "theta'(mu) = 1/b''(mu) = 1/V(mu)", "incorrect"),
        ("gamma-edf", "remainder", "ln(1/phi)/phi + (1-phi)ln(y)/phi - ln(Gamma(1/phi))", "correct"),
        ("gamma-edf", "density", "k^k y^(k-1) e^(-ky/mu)/(mu^k Gamma(k))", "correct"),
        ("edf-identify", "cumulant", "ln(sec(theta))", "correct"),
        ("edf-identify", "remainder", "-ln(e^(pi y/2) + e^(-pi y/2))", "correct"),
        ("grouped-binomial-score", "loglik", "ny ln(expit(eta)) + n(1-y) ln(1 - expit(eta))", "correct"),
    ],
)
def test_answers_as_students_type_them(name, field, typed, verdict):
    assert verdicts(name, {field: typed}) == [verdict]


def test_the_wrong_sign_of_b_costs_its_marks_once():
    typed = {
        "cumulant": "ln(cos(theta))",
        "mean": "-tan(theta)",
        "mean_limits": "inf, -inf",
        "link": "-arctan(mu)",
    }
    assert verdicts("edf-identify", typed) == ["incorrect", *["follow-through"] * 3]
