"""The functions on contingency tables, against numpy, scipy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import Table, Table2x2

from problemgen.maths.language import evaluate
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, as_value

TWO_WAY = [(2, 2), (2, 5), (3, 3), (4, 3)]


def tables(shape, count=5):
    return np.random.default_rng(shape).integers(1, 60, (count, *shape))


def value(expression, table):
    return np.array(evaluate(expression, {"n": as_value(table.tolist())}), dtype=float)


def poisson_fit(table, margins):
    levels = np.indices(table.shape).reshape(table.ndim, -1).T
    groups = [np.unique(levels[:, axes], axis=0, return_inverse=True)[1].ravel() for axes in margins]
    indicators = np.hstack([np.eye(group.max() + 1)[group] for group in groups])
    basis = np.linalg.svd(indicators)[0][:, : np.linalg.matrix_rank(indicators)]
    return sm.GLM(table.ravel(), basis, sm.families.Poisson()).fit(tol=1e-12)


def test_margins_and_layers():
    for table in tables((2, 3, 4)):
        assert tuple(value("shape(n)", table)) == table.shape
        assert value("total(n)", table) == value("margin(n)", table) == table.sum()
        assert np.array_equal(value("margin(n, 1)", table), table.sum(axis=(0, 2)))
        assert np.array_equal(value("margin(n, 2, 0)", table), table.sum(axis=1).T)
        for axis in range(3):
            assert np.array_equal(value(f"layers(n, {axis})", table), np.moveaxis(table, axis, 0))


@pytest.mark.parametrize("shape", TWO_WAY)
def test_independence(shape):
    for table in tables(shape):
        test = stats.chi2_contingency(table, correction=False)
        ratio = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        assert value("expected(n)", table) == approx(test.expected_freq)
        assert value("pearson(n, expected(n))", table) == approx(test.statistic)
        assert value("g2(n, expected(n))", table) == approx(ratio.statistic)
        assert value("adjusted_residuals(n)", table) == approx(Table(table).standardized_resids)


@pytest.mark.parametrize("shape", TWO_WAY)
def test_with_totals(shape):
    for table in tables(shape):
        wide = np.column_stack([table, table.sum(axis=1)])
        assert np.array_equal(value("with_totals(n)", table), np.vstack([wide, wide.sum(axis=0)]))


@pytest.mark.parametrize(
    ("shape", "margins"),
    [
        ((2, 3, 2), [[0], [1], [2]]),
        ((2, 3, 2), [[0, 1], [2]]),
        ((2, 3, 2), [[0, 2], [1, 2]]),
        ((2, 3, 2), [[2, 0]]),
        ((2, 2, 2, 2), [[0, 1], [2, 3], [1, 2]]),
        ((2, 2, 2, 2), [[0, 1, 2], [1, 2, 3]]),
    ],
)
def test_fits_agree_with_a_poisson_model(shape, margins):
    for table in tables(shape, 2):
        fit = poisson_fit(table, margins)
        assert value(f"expected(n, {margins})", table).ravel() == approx(fit.mu)
        assert value(f"g2(n, expected(n, {margins}))", table) == approx(fit.deviance)
        assert value(f"pearson(n, expected(n, {margins}))", table) == approx(fit.pearson_chi2)


def test_an_empty_cell_adds_nothing_to_g2():
    table = np.array([[0, 7], [5, 3]])
    test = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
    assert value("g2(n, expected(n))", table) == approx(test.statistic)


def test_an_empty_margin_is_fitted_by_zeros():
    table = np.array([[[0, 4], [0, 6]], [[3, 5], [9, 1]]])
    fitted = value("expected(n, [[0, 2], [1, 2]])", table)
    for layer in range(2):
        assert fitted[..., layer] == approx(stats.contingency.expected_freq(table[..., layer]))


def test_odds_ratio_and_its_standard_error():
    for table in tables((2, 2), 20):
        assert value("odds_ratio(n)", table) == approx(Table2x2(table).oddsratio)
        assert value("log_odds_ratio_se(n)", table) == approx(Table2x2(table).log_oddsratio_se)


def test_collapse():
    for table in tables((4, 3)):
        pooled = value("odds_ratio(collapse(n, [[0, 1], [2, 3]], [[0], [1, 2]]))", table)
        assert pooled == approx(Table(table).cumulative_oddsratios[1, 0])
        assert np.array_equal(value("collapse(n, [[3], [0]], [[2], [1]])", table), table[[3, 0]][:, [2, 1]])


@pytest.mark.parametrize(
    "expression",
    [
        "odds_ratio([[1, 0], [2, 3]])",
        "log_odds_ratio_se([[0, 1], [2, 3]])",
        "pearson([1, 2], [0, 3])",
        "g2([1, 2], [0, 3])",
        "adjusted_residuals([[0, 0], [2, 3]])",
    ],
)
def test_a_zero_underneath_is_undefined(expression):
    with pytest.raises(UndefinedError):
        evaluate(expression, {})


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("shape([[1, 2], [3]])", "same length"),
        ("with_totals([[1, 2], [3]])", "same length"),
        ("pearson([[1, 2], [3, 4]], [1, 2, 3, 4])", "same shape"),
        ("expected([[[1, 2], [3, 5]], [[7, 4], [2, 9]]], [[0, 1], [0, 2], [1, 2]])", "no closed form"),
        ("margin([[1, 2], [3, 4]], 2)", "axes 0 to 1"),
        ("layers([[1, 2], [3, 4]], -1)", "axes 0 to 1"),
        ("margin([[1, 2], [3, 4]], 0, 0)", "only once"),
        ("expected([[1, 2], [3, 4]], [[0], [2]])", "axes 0 to 1"),
        ("odds_ratio([[1, 2, 3], [4, 5, 6]])", "2 rows and 2 columns"),
        ("adjusted_residuals([1, 2])", "two-way"),
        ("with_totals([1, 2])", "two-way"),
    ],
)
def test_misuse_is_explained(expression, message):
    with pytest.raises(MathsError, match=message):
        evaluate(expression, {})
