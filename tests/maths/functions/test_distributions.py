"""Distributions, samplers, summaries and numerical methods, against scipy and numpy."""

import subprocess
import sys

import numpy as np
import pytest
import sympy
from scipy import integrate, optimize, special, stats

from problemgen.maths.chance import Chance
from problemgen.maths.language import evaluate
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, symbol

LAWS = [
    ("norm", "3, 2", stats.norm(3, 2)),
    ("t", "9", stats.t(9)),
    ("t", "1", stats.t(1)),
    ("t", "17.3", stats.t(17.3)),
    ("t", "9998", stats.t(9998)),
    ("chisq", "1", stats.chi2(1)),
    ("chisq", "6", stats.chi2(6)),
    ("chisq", "5001", stats.chi2(5001)),
    ("f", "3, 16", stats.f(3, 16)),
    ("f", "1, 4000", stats.f(1, 4000)),
    ("unif", "-1, 4", stats.uniform(-1, 5)),
    ("exp", "1/4", stats.expon(scale=4)),
    ("gamma", "2.7, 3", stats.gamma(2.7, scale=1 / 3)),
    ("gamma", "3, scale=2", stats.gamma(3, scale=2)),
    ("beta", "2, 5", stats.beta(2, 5)),
    ("beta", "0.6, 1.5", stats.beta(0.6, 1.5)),
    ("binom", "12, 0.3", stats.binom(12, 0.3)),
    ("binom", "5000, 0.41", stats.binom(5000, 0.41)),
    ("pois", "lambda=3.5", stats.poisson(3.5)),
    ("pois", "6000", stats.poisson(6000)),
    ("geom", "0.21", stats.geom(0.21, loc=-1)),
    ("geom", "0.002", stats.geom(0.002, loc=-1)),
    ("hyper", "10, 7, 8", stats.hypergeom(17, 10, 8)),
    ("hyper", "900, 700, 800", stats.hypergeom(1600, 900, 800)),
]


def value(source, seed="seed"):
    return evaluate(source, {"x": symbol("x")}, Chance(seed))


def near(expected, rel=1e-8):
    return pytest.approx(expected, rel=rel, abs=0)


@pytest.mark.parametrize(("name", "settings", "law"), LAWS)
def test_each_law_agrees_with_scipy(name, settings, law):
    is_count = hasattr(law, "pmf")
    for p in (0.0001, 0.025, 0.4, 0.975):
        assert float(value(f"q{name}({p}, {settings})")) == near(law.ppf(p))
        assert float(value(f"q{name}({p}, {settings}, lower_tail=false)")) == near(law.isf(p))
        x = float(f"{law.ppf(p):.5g}")
        assert float(value(f"d{name}({x}, {settings})")) == near(law.pmf(x) if is_count else law.pdf(x))
        logged = law.logpmf(x) if is_count else law.logpdf(x)
        assert float(value(f"d{name}({x}, {settings}, log=true)")) == near(logged)
        assert float(value(f"p{name}({x}, {settings})")) == near(law.cdf(x))
        assert float(value(f"p{name}({x}, {settings}, lower_tail=false)")) == near(law.sf(x))
    assert value(f"p{name}([-oo, oo], {settings})") == (0, 1)
    assert [float(end) for end in value(f"q{name}([0, 1], {settings})")] == list(law.support())


@pytest.mark.parametrize(("name", "settings", "law"), LAWS)
def test_a_sampler_gives_the_quantiles_of_its_source_of_chance(name, settings, law):
    chance = Chance("seed")
    expected = law.ppf([(chance.below(2**32) + 0.5) / 2**32 for _ in range(40)])
    assert list(map(float, value(f"r{name}(40, {settings})"))) == pytest.approx(expected, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("error", [3e-9, -3e-9, float("nan")])
def test_data_and_quantiles_do_not_depend_on_scipys_last_digits(monkeypatch, error):
    source = f"[rnorm({4000 if error == error else 20}), qchisq(0.95, 3), qt(0.975, 9)]"
    before = value(source)
    for name, factor in (("ndtri", 1 + error), ("gammainccinv", 1 + 1e-6), ("betaincinv", 1 - 1e-6)):
        original = getattr(special, name)
        monkeypatch.setattr(special, name, lambda *a, f=original, factor=factor: f(*a) * factor)
    assert value(source) == before


@pytest.mark.parametrize(
    ("source", "exact"),
    [
        ("dbinom(2, 4, 1/3)", "8/27"),
        ("pbinom(1.5, 3, 1/3)", "20/27"),
        ("qbinom(20/27, 3, 1/3)", "1"),
        ("dbinom([-1, 1/2, 5], 4, 1/3)", "[0, 0, 0]"),
        ("dbinom(2, 3, x)", "3*x^2*(1 - x)"),
        ("ppois(1, 2)", "3*exp(-2)"),
        ("dhyper(1, 3, 4, 2)", "4/7"),
        ("pchisq(2, 2)", "1 - exp(-1)"),
        ("pbeta(1/3, 2, 1)", "1/9"),
        ("dbeta(x, 2, 2)", "6*x*(1 - x)"),
        ("qexp(1/2, 3)", "ln(2)/3"),
        ("pf(1, 5, 5)", "1/2"),
        ("[pt(1, 1), qt(3/4, 1), qt(1/2, 4)]", "[3/4, 1, 0]"),
        ("pnorm(7, 1, 3)", "Phi(2)"),
        ("[var([1, 2, 4]), sd([1, 2, 4]), median([4, 1, 2, 9])]", "[7/3, sqrt(7/3), 3]"),
        ("cor([1, 2, 3], [1, 3, 2])", "1/2"),
        ("rbinom(3, [1, 5, 7], [0, 1, 1])", "[0, 5, 7]"),
        ("[nintegrate(sin(x), x, -1, 1), nintegrate(x, x, 1, 0), uniroot(x^3, x, -1, 2)]", "[0, -1/2, 0]"),
    ],
)
def test_values_stay_exact(source, exact):
    assert value(source) == value(exact)


def test_far_tails_keep_their_digits():
    assert float(value("pt(-40, 30)")) == near(stats.t.cdf(-40, 30))
    assert float(value("pchisq(901, 3, lower_tail=false)")) == near(stats.chi2.sf(901, 3))
    assert float(value("pbinom(600, 1000, 0.3, false)")) == near(stats.binom.sf(600, 1000, 0.3))


def test_the_nine_kinds_of_quantile():
    methods = "inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf hazen"
    data, probs = [7, 1, 4, 12, 9, 30, 2, 18], [0, 0.1, 0.25, 0.3125, 0.4375, 0.5, 0.9, 1]
    for kind, method in enumerate(f"{methods} weibull linear median_unbiased normal_unbiased".split(), 1):
        found = map(float, value(f"quantile({data}, {probs}, {kind})"))
        assert list(found) == near(list(np.quantile(data, probs, method=method)))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "nintegrate(sqrt(x^3 + 2)*ln(x + 1), x, 0, 3)",
            integrate.quad(lambda x: (x**3 + 2) ** 0.5 * np.log1p(x), 0, 3)[0],
        ),
        ("nintegrate(1/sqrt(1 - x), x, 0, 1)", 2),
        ("nintegrate(abs(x - 1/3), x, 0, 1)", 5 / 18),
        ("nintegrate(x*dnorm(x, 170, 6), x, -oo, oo)", 170),
        ("nintegrate(dt(x, 3), x, 2, oo)", stats.t.sf(2, 3)),
        ("uniroot(x*exp(x) - 2, x, 0, 3)", optimize.brentq(lambda x: x * np.exp(x) - 2, 0, 3, xtol=1e-14)),
        ("uniroot((x - 1/3)^3, x, 5, -2)", 1 / 3),
        ("uniroot(exp(40*x) - 2, x, -9, 9)", np.log(2) / 40),
        ("uniroot(pt(x, 7, lower_tail=false) - 0.1, x, 0, 9)", stats.t.isf(0.1, 7)),
        ("uniroot(pbinom(3, 20, x) - 0.025, x, 0, 1)", stats.beta.ppf(0.975, 4, 17)),
        ("uniroot(ppois(3, lambda=x) - 0.025, x, 1, 30)", stats.gamma.ppf(0.975, 4)),
        ("at(pgamma(x, 2.5, scale=2), x, 3)", stats.gamma.cdf(3, 2.5, scale=2)),
        (
            "uniroot(pt(qt(0.95, x - 1), x - 1, ncp=sqrt(x)/2, lower_tail=false) - 0.8, x, 2, 200)",
            optimize.brentq(
                lambda n: stats.nct.sf(stats.t.ppf(0.95, n - 1), n - 1, n**0.5 / 2) - 0.8, 2, 200
            ),
        ),
    ],
)
def test_integrals_and_roots(source, expected):
    found = value(source)
    assert isinstance(found, sympy.Rational)
    assert float(found) == near(expected, 1e-10)


@pytest.mark.parametrize(
    "source",
    [
        *("pt(1, 0)", "qt(1.2, 3)", "dnorm(0, 0, -1)", "rbinom(2, 3, 2)", "dhyper(1, 2, 2, 5)", "sd([1])"),
        *("punif(1, 2, 2)", "cor([1, 1], [1, 2])", "nintegrate(1/x, x, 0, 1)", "nintegrate(ln(x), x, -1, 1)"),
        *("nintegrate(1/x, x, -1, 1)", "uniroot(x^2 + 1, x, -1, 1)", "uniroot(tan(x), x, 1, 2)"),
    ],
)
def test_what_has_no_value_is_undefined(source):
    with pytest.raises(UndefinedError):
        value(source)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("rnorm(3, [1, 2])", "n entries"),
        ("qbinom(x, 3, 1/2)", "expected a number"),
        ("pt(1, 3, false)", "lower_tail=false"),
        ("pchisq(1, 3, ncp=-1)", "ncp must be"),
        ("pgamma(1, 2, 1, 1)", "not both"),
    ],
)
def test_misuse_is_named(source, reason):
    with pytest.raises(MathsError, match=reason):
        value(source)


@pytest.mark.parametrize(
    ("name", "settings", "law"),
    [
        ("t", "9, 2.5", stats.nct(9, 2.5)),
        ("t", "30.5, ncp=-0.4", stats.nct(30.5, -0.4)),
        ("t", "200, ncp=30", stats.nct(200, 30)),
        ("chisq", "3, ncp=7.5", stats.ncx2(3, 7.5)),
        ("chisq", "1, ncp=900", stats.ncx2(1, 900)),
        ("f", "3, 16, ncp=11", stats.ncf(3, 16, 11)),
    ],
)
def test_noncentral_laws_agree_with_scipy(name, settings, law):
    for x in (0, *(float(f"{law.ppf(p):.5g}") for p in (0.0001, 0.4, 0.999))):
        assert float(value(f"p{name}({x}, {settings})")) == pytest.approx(law.cdf(x), rel=1e-8, abs=1e-30)
        assert float(value(f"p{name}({x}, {settings}, lower_tail=false)")) == near(law.sf(x))
    assert value(f"p{name}([-oo, oo], {settings})") == (0, 1)


def test_a_log_density_has_a_value_where_the_density_is_too_small_for_one():
    assert float(value("dbinom(1, 5000, 0.41, log=true)")) == near(stats.binom.logpmf(1, 5000, 0.41))
    assert float(value("dgamma(900, 2.7, log=true)")) == near(stats.gamma.logpdf(900, 2.7))
    assert float(value("dnorm(500, log=true)")) == near(stats.norm.logpdf(500))
    assert value("[dpois(-1, 2, log=true), dbeta(0, 2.7, 2, log=true)]") == (-sympy.oo, -sympy.oo)


@pytest.mark.parametrize("z", ["1/3", "-7/2", "1", "-1", "0", "ln(3)"])
def test_expit_is_its_formula_to_the_letter(z):
    assert sympy.srepr(value(f"expit({z})")) == sympy.srepr(value(f"1/(1 + exp(-({z})))"))
    assert value(f"expit({z}) - 1/(1 + exp(-({z})))") == 0


def test_scipy_and_numpy_load_only_when_needed():
    script = (
        "import sys; from problemgen.maths.language import evaluate; evaluate('pnorm(sd([1, 3]))', {});"
        "assert not {'scipy', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
