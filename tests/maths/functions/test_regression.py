"""Fitted models, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

from problemgen.maths.chance import Chance
from problemgen.maths.language import evaluate
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError

DATA = evaluate(
    """{"x": round(runif(36, 1, 5), 1), "g": [c for c in "bca" for _ in range(12)],
    "h": [c for _ in range(18) for c in "uv"], "y": round(rgamma(36, 9), 2), "k": rpois(36, 6),
    "m": 1 + rpois(36, 4), "won": rbinom(36, 1, 0.4)}""",
    {},
    Chance("models"),
)
FRAME = pd.DataFrame({n: [str(v) if isinstance(v, str) else float(v) for v in c] for n, c in DATA.items()})
NEW = '{"x": [2, 3.5], "g": ["c", "a"], "h": "v", "m": 3}'
NEW_FRAME = pd.DataFrame({"x": [2, 3.5], "g": ["c", "a"], "h": "v", "m": 3})
LINKS = sm.families.links


def value(source, **scope):
    return evaluate(source, {"data": DATA, **scope})


def agrees(ours, theirs):
    np.testing.assert_allclose(np.array(ours, dtype=float), np.asarray(theirs), rtol=1e-6, atol=1e-10)


def in_our_order(fit, theirs):
    """patsy spells g[T.b] for R's gb, and puts factors first."""
    names = [n.replace("[T.", "").replace("[", "").replace("]", "") for n in theirs.params.index]
    names = [n.replace("Intercept", "(Intercept)").replace("np.", "").replace(" ** ", "^") for n in names]
    return [names.index(name) for name in fit["names"]]


@pytest.mark.parametrize(
    "right", ["x", "x + g", "g*h", "x*g", "g + g:x", "g + x - 1", "0 + x", "x + I(x^2)", "log(x) + h"]
)
def test_linear_models(right):
    fit = value(f'lm("y ~ {right}", data)')
    theirs = smf.ols("y ~ " + right.replace("^", "**").replace("log", "np.log"), FRAME).fit()
    order = in_our_order(fit, theirs)
    for field, other in {"coef": "params", "se": "bse", "statistic": "tvalues", "p": "pvalues"}.items():
        agrees(fit[field], getattr(theirs, other).iloc[order])
    agrees(value("confint(fit, 0.9)", fit=fit), theirs.conf_int(0.1).iloc[order])
    agrees(fit["residuals"], theirs.resid)
    # R counts the variance as a parameter.
    agrees([fit["sigma"] ** 2, fit["df"], fit["aic"]], [theirs.scale, theirs.df_resid, theirs.aic + 2])
    if right != "g + x - 1":
        ours = [fit[field] for field in ("r_squared", "adj_r_squared", "f", "f_p")]
        agrees(ours, [theirs.rsquared, theirs.rsquared_adj, theirs.fvalue, theirs.f_pvalue])
    predicted = theirs.get_prediction(NEW_FRAME)
    agrees(value(f"predict(fit, {NEW})", fit=fit), predicted.predicted_mean)
    agrees(value(f"predict_se(fit, {NEW})", fit=fit), predicted.se_mean)
    agrees(value(f"predict_interval(fit, {NEW})", fit=fit), predicted.conf_int())
    agrees(value(f'predict_interval(fit, {NEW}, "prediction")', fit=fit), predicted.conf_int(obs=True))


@pytest.mark.parametrize(
    ("response", "name", "link", "family"),
    [
        ("won", "binomial", "", sm.families.Binomial()),
        ("won", "binomial", "probit", sm.families.Binomial(LINKS.Probit())),
        ("cbind(k, m)", "binomial", "cloglog", sm.families.Binomial(LINKS.CLogLog())),
        ("cbind(k, m)", "binomial", "", sm.families.Binomial()),
        ("k", "poisson", "", sm.families.Poisson()),
        ("k", "poisson", "identity", sm.families.Poisson(LINKS.Identity())),
        ("k", "quasipoisson", "", sm.families.Poisson()),
        ("y", "Gamma", "log", sm.families.Gamma(LINKS.Log())),
        ("y", "Gamma", "", sm.families.Gamma()),
        ("y", "gaussian", "log", sm.families.Gaussian(LINKS.Log())),
    ],
)
@pytest.mark.filterwarnings("ignore:The .* link function does not respect")
def test_generalised_linear_models(response, name, link, family):
    fit = value(f'glm("{response} ~ g + x", "{name}", data, "{link}")')
    is_fixed = name in ("binomial", "poisson")
    model = smf.glm(f"{response.replace('cbind(k, m)', 'k + m')} ~ g + x", FRAME, family=family)
    theirs = model.fit(
        tol=1e-13, tol_criterion="params", scale=None if is_fixed else "X2", use_t=not is_fixed
    )
    for field, other in {"coef": "params", "se": "bse", "p": "pvalues", "fitted": "mu"}.items():
        agrees(fit[field], getattr(theirs, other))
    agrees(fit["pearson_residuals"], theirs.resid_pearson)
    agrees(fit["residuals"], theirs.resid_deviance)
    if name != "quasipoisson":
        agrees([fit["deviance"], fit["null_deviance"]], [theirs.deviance, theirs.null_deviance])
    agrees(value("confint(fit)", fit=fit), theirs.conf_int())
    agrees(value(f'predict(fit, {NEW}, "response")', fit=fit), theirs.predict(NEW_FRAME))
    if is_fixed:
        agrees(fit["aic"], theirs.aic)
        agrees(value(f"predict_interval(fit, {NEW})", fit=fit), theirs.get_prediction(NEW_FRAME).conf_int())


def test_an_offset_and_the_analysis_of_deviance():
    def theirs(right):
        return smf.glm(f"k ~ {right}", FRAME, family=sm.families.Poisson(), offset=np.log(FRAME.m)).fit()

    fit = value('glm("k ~ g + x + offset(log(m))", "poisson", data)')
    agrees(fit["coef"], theirs("g + x").params)
    agrees(value(f'predict(fit, {NEW}, "response")', fit=fit), theirs("g + x").predict(NEW_FRAME) * 3)
    deviances = [theirs(right).deviance for right in ("1", "g", "g + x")]
    table = value("anova(fit)", fit=fit)
    agrees(table["resid_deviance"], deviances)
    agrees(table["p"][1:], stats.chi2.sf(-np.diff(deviances), [2, 1]))
    agrees(
        value('glm("k ~ 0 + x", "poisson", data).null_deviance'), sm.families.Poisson().deviance(FRAME.k, 1.0)
    )


def test_analysis_of_variance():
    table, large = value('aov("y ~ g*h", data)'), smf.ols("y ~ g*h", FRAME).fit()
    theirs = sm.stats.anova_lm(large)
    assert table["names"] == ("g", "h", "g:h", "Residuals")
    for field, other in zip(("df", "ss", "ms", "f", "p"), theirs.columns, strict=True):
        agrees(table[field], theirs[other])
    compared = sm.stats.anova_lm(smf.ols("y ~ h", FRAME).fit(), large)
    agrees(value('anova(lm("y ~ h", data), lm("y ~ g*h", data)).p[0]'), compared["Pr(>F)"][1])


@pytest.mark.parametrize(
    ("source", "exact"),
    [
        ("lm([1, 2, 4], [0, 1, 2]).coef", "[5/6, 3/2]"),
        ("lm([1, 2, 4], [0, 1, 2]).se[1]", "sqrt(1/12)"),
        ("predict(lm([1, 2, 4], [0, 1, 2]), 3)", "16/3"),
        ("lm([1, 3], [0, 1]).coef", "[1, 2]"),
        ("aov([1, 3, 5, 7, 2, 4], [1, 1, 2, 2, 3, 3]).df", "[2, 3]"),
        ('glm([0, 1, 0, 1], "binomial", [0, 0, 1, 1]).coef', "[0, 0]"),
        ('glm([3, 8], "poisson", [0, 1]).fitted', "[3, 8]"),
        ('glm([3, 8], "poisson", [0, 1]).deviance', "0"),
        (
            'lm("y ~ .", {"y": [1, 2, 4, 3], "on": [true, false, true, false]}).names',
            '["(Intercept)", "onTRUE"]',
        ),
    ],
)
def test_values_stay_exact(source, exact):
    assert value(source) == value(exact)


@pytest.mark.parametrize(
    ("source", "error", "reason"),
    [
        ('glm([0, 0, 1, 1], "binomial", [1, 2, 3, 4])', UndefinedError, "separated"),
        ('glm([0, 0, 1, 1], "binomial", [1, 2, 2, 4])', UndefinedError, "separated"),
        ('glm([0, 0, 1, 1], "binomial", [1, 2, 3, 4], "probit")', UndefinedError, "separated"),
        ('glm([0, 0, 1, 3], "poisson", [0, 0, 1, 1])', UndefinedError, "all 0"),
        ('glm([0.5, 0.2, 1], "binomial", [1, 2, 3])', MathsError, "cbind"),
        ('lm("y ~ log(x) + log(x^2)", data)', UndefinedError, "told apart"),
        ('lm("y ~ x^2", data)', MathsError, r"I\(x\^2\)"),
        ('lm("y ~ xx", data)', MathsError, "nothing is called 'xx'"),
        ("lm([1, 2, 3], [1, 2])", MathsError, "equally long"),
        ('predict(lm("y ~ g", data), {"g": "z"})', MathsError, "no level z"),
        ('anova(lm("y ~ x", data), lm("y ~ g", data))', MathsError, "special case"),
        ('summary(lm("y ~ x", data), {"x.sd": "?"})', MathsError, "no entry 'x.sd'"),
    ],
)
def test_what_cannot_be_fitted_says_why(source, error, reason):
    with pytest.raises(error, match=reason):
        value(source)


def test_output_leaves_the_chosen_gaps():
    gaps = '{"x.se": box("se"), "p": "", "sigma": "?", "f": "", "f_p": ""}'
    printed = value(f"summary(lm([1, 2, 4], [0, 1, 2]), {gaps}, 2)")
    assert [line for line in printed.splitlines() if line and ":-" not in line] == [
        "|  | Estimate | Std. Error | t value |",
        "| (Intercept) | $0.83$ | $0.37$ | $2.24$ |",
        "| x | $1.50$ | ⟦box:se⟧ | $5.20$ |",
        "| Residual SE | Residual df | R-squared | Adj. R-squared |",
        "| ? | $1$ | $0.96$ | $0.93$ |",
    ]


def test_weighted_least_squares():
    fit = value('lm("y ~ x + h", data, weights=1/data.m)')
    theirs = smf.wls("y ~ x + h", FRAME, weights=1 / FRAME.m).fit()
    order = in_our_order(fit, theirs)
    for field, other in {"coef": "params", "se": "bse", "p": "pvalues"}.items():
        agrees(fit[field], getattr(theirs, other).iloc[order])
    agrees([fit["residuals"], fit["pearson_residuals"]], [theirs.resid, theirs.wresid])
    agrees([fit["r_squared"], fit["f"], fit["aic"]], [theirs.rsquared, theirs.fvalue, theirs.aic + 2])
    agrees(value(f"predict_interval(fit, {NEW})", fit=fit), theirs.get_prediction(NEW_FRAME).conf_int())
    small = smf.wls("y ~ x", FRAME, weights=1 / FRAME.m).fit()
    agrees(value("anova(fit).f[1]", fit=fit), theirs.compare_f_test(small)[0])


@pytest.mark.parametrize("copies", [1, 3], ids=["in decimals", "in floats"])
@pytest.mark.parametrize(
    ("response", "family"), [("k", "Poisson"), ("won", "Binomial"), ("cbind(k, m)", "Binomial")]
)
def test_a_whole_weight_counts_as_so_many_rows(response, family, copies):
    data = {name: column * copies for name, column in DATA.items()}
    fit = value(f'glm("{response} ~ x", "{family.lower()}", data, weights=data.m)', data=data)
    rows = pd.concat([FRAME.loc[FRAME.index.repeat(FRAME.m)]] * copies, ignore_index=True)
    formula = f"{response} ~ x".replace("cbind(k, m)", "k + m")
    theirs = smf.glm(formula, rows, family=getattr(sm.families, family)()).fit(tol=1e-12)
    agrees([fit["coef"], fit["se"]], [theirs.params, theirs.bse])
    agrees([fit["deviance"], fit["aic"]], [theirs.deviance, theirs.aic])


def test_the_weights_of_proportions_are_their_trials():
    shares = value('glm("I(k/(k + m)) ~ x", "binomial", data, weights=data.k + data.m)')
    counts = value('glm("cbind(k, m) ~ x", "binomial", data)')
    for field in ("coef", "se", "deviance", "aic", "residuals"):
        assert shares[field] == counts[field]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ('lm("y ~ x", data, weights=[1, 2])', "36 rows, but 2 weights"),
        ('lm("y ~ x", data, weights=data.won)', "must be positive"),
        ('glm("won ~ x", "binomial", data, weights=data.x)', "whole numbers"),
        ('anova(lm("y ~ x", data), lm("y ~ x + h", data, weights=data.m))', "same weights"),
    ],
)
def test_unusable_weights_are_named(source, reason):
    with pytest.raises(MathsError, match=reason):
        value(source)
