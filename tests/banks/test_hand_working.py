"""A student who writes every intermediate value to four or five decimal places earns every mark."""

import numpy as np
import pytest
from scipy.stats import norm
from scipy.stats.contingency import expected_freq

from problemgen.bundled import BANKS
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled


def rounded(values, places):
    return np.sign(values) * np.floor(np.abs(values) * 10**places + 0.5 + 1e-9) / 10**places


def cross_product(table):
    return table[0][0] * table[1][1] / (table[0][1] * table[1][0])


def standard_error(table, keep):
    return keep(np.sqrt(keep(1 / np.array(table)).sum()))


def log_limits(table, z, keep):
    return keep(np.log(keep(cross_product(table)))) + keep(z * standard_error(table, keep)) * np.array(
        [-1, 1]
    )


def g2(observed, top, bottom, keep):
    return 2 * keep(observed * keep(np.log(keep(top / bottom)))).sum()


def fit(counts, model):
    """The fitted counts of a three-way model that has a closed form."""

    def totals(term):
        return counts.sum(
            tuple(axis for axis, letter in enumerate("XYZ") if letter not in term), keepdims=True
        )

    one, other, *third = sorted(model)
    if third:
        return totals("X") * totals("Y") * totals("Z") / counts.sum() ** 2
    return totals(one) * totals(other) / totals(set(one) & set(other))


def prediction(issued, keep):
    odds = keep(np.exp(issued["eta"]))
    return {"odds": odds, "p": odds / (1 + odds)}


def links(issued, keep):
    eta = issued.given.eta0
    power = keep(np.exp(eta))
    return {"fitted": [power / (1 + power), norm.cdf(eta), 1 - keep(np.exp(-power))]}


def wald_statistic(issued, keep):
    given = issued.given
    z = keep(given.estimates[given.dropped] / given.errors[given.dropped])
    return {"z": z, "wald": z**2}


def independence(issued, keep):
    counts = np.array(issued.given.counts)
    shares = getattr(issued.given, "shares", [])
    fitted = counts.sum() * np.array([shares]) if shares else expected_freq(counts)
    return {"statistic": g2(counts, counts, fitted, keep)}


def pearson(issued, keep):
    counts = np.array(issued.given.counts)
    return {"x2": keep((counts - expected_freq(counts)) ** 2 / expected_freq(counts)).sum()}


def two_way_interval(issued, keep):
    counts = issued.given.counts
    ends = log_limits(counts, {90: 1.645, 95: 1.96, 99: 2.576}[issued.given.level], keep)
    return {"se": standard_error(counts, keep), "log_limits": ends, "limits": np.exp(ends)}


def pooled_interval(z):
    def work(issued, keep):
        table = issued["pooled"]
        return {"se": standard_error(table, keep), "limits": np.exp(log_limits(table, z, keep))}

    return work


def three_intervals(issued, keep):
    low, middle, high = np.array(issued["pooled"])
    tables = {
        "limits": issued["zy"],
        "first_limits": [low, middle + high],
        "second_limits": [low + middle, high],
    }
    return {name: np.exp(log_limits(table, 1.96, keep)) for name, table in tables.items()}


def common_ratio(issued, keep):
    counts = np.array(issued.given.counts)
    main, other = counts[0, 0] * counts[1, 1], counts[0, 1] * counts[1, 0]
    sizes = counts.sum((0, 1))
    return {"common": keep(main / sizes).sum() / keep(other / sizes).sum()}


def three_way(issued, keep):
    counts = np.array(issued.given.counts)
    return {"statistic": g2(counts, counts, fit(counts, issued.given.model), keep)}


def nested(issued, keep):
    counts = np.array(issued.given.counts)
    smaller, larger = (rounded(fit(counts, model), 3) for model in issued.given.structures[:2])
    return {"statistic": g2(counts, larger, smaller, keep)}


def rivals(issued, keep):
    counts = np.array(issued.given.counts)
    first, second = (fit(counts, model) for model in issued.given.models)
    known = rounded((counts * np.log(first)).sum() - counts.sum(), 3)
    loglik = rounded((counts * keep(np.log(keep(second)))).sum() - counts.sum(), 2)
    penalties = np.array(issued["free"]) * keep(np.log(counts.sum()))
    return {"loglik": loglik, "bic": -2 * np.array([known, loglik]) + penalties}


def nine_models(issued, keep):
    return {"bic": np.array(issued["aic"]) + np.array(issued["free"]) * (keep(np.log(issued.given.size)) - 2)}


WORKING = {
    "interpretation/predict-from-fit": prediction,
    "interpretation/link-functions": links,
    "interpretation/read-software-output": wald_statistic,
    "tables/g2-independence": independence,
    "tables/g2-x2-taylor": independence,
    "tables/chi-square-residuals": pearson,
    "tables/odds-ratio-wald-ci": two_way_interval,
    "tables/ordinal-odds-ratios": pooled_interval(1.96),
    "stratified/marginal-vs-conditional": pooled_interval(1.96),
    "stratified/simpson-reversal": pooled_interval(1.645),
    "stratified/marginal-global-odds-ratios": three_intervals,
    "stratified/mantel-haenszel": common_ratio,
    "loglinear/three-way-fitted-values": three_way,
    "loglinear/loglinear-lrt": nested,
    "loglinear/aic-bic-nonnested": rivals,
    "loglinear/model-selection-table": nine_models,
}


def typed(values, places):
    return ", ".join(f"{value:.{places}f}" for value in np.atleast_1d(rounded(values, places)))


@pytest.mark.parametrize("question", WORKING)
def test_rounded_working_earns_full_marks(question):
    (item,) = load_sheet([str(BANKS / f"{question}.yaml")]).items
    marker = QuestionMarker(lambda: item.question)
    lost = []
    for issued in sampled(question):
        for places in (4, 5):
            values = WORKING[question](issued, lambda value, places=places: rounded(value, places))
            answers = {
                name: typed(values[name], answer.key.dp)
                for name, answer in issued.answers.items()
                if name in values
            }
            results = marker.mark(issued.variant, answers)
            assert answers
            if any(results[name].credit != 1 for name in answers):
                lost.append((places, answers))
    assert lost == []
