"""The issued keys of the log-linear bank, against statsmodels, numerical derivatives and brute force."""

import itertools
import re

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled
from tests.maths.functions import loglinear_oracle as oracle

NINE_MODELS = [
    model.split() for model in ("X Y Z", "XY Z", "XZ Y", "X YZ", "XY XZ", "XY YZ", "XZ YZ", "XY XZ YZ", "XYZ")
]


def variants(name):
    issued = sampled(f"loglinear/{name}")
    assert len(issued) == 30
    return issued


def coding_matrix(size, coding):
    """Turns a main effect's free parameters into its values at every level."""
    free = np.eye(size - 1)
    rest = np.full((1, size - 1), -1.0 if coding == "zero" else 0.0)
    return np.vstack([rest, free] if coding == "first" else [free, rest])


def independence_estimates(counts, coding):
    rows, columns = (coding_matrix(size, coding) for size in counts.shape)
    design = [[1, *row, *column] for row in rows for column in columns]
    fit = sm.GLM(counts.ravel(), design, family=sm.families.Poisson()).fit(tol=1e-11)
    split = len(rows)
    return (
        fit.params[0],
        rows @ fit.params[1:split],
        columns @ fit.params[split:],
        fit.mu.reshape(counts.shape),
    )


def numbered(letter, values):
    return {f"{letter}{number}": value for number, value in enumerate(values, 1)}


def stacked(table):
    return np.vstack(np.moveaxis(table, 2, 0))


def verdict(statistic, df):
    return "reject" if stats.chi2.sf(statistic, df) < 0.05 else "retain"


def test_zero_sum_parameters():
    for issued in variants("zero-sum-parameters"):
        logs = np.log(issued.given.cells)
        height, width = logs.shape
        rows, columns = coding_matrix(height, "zero"), coding_matrix(width, "zero")
        design = [[1, *row, *column, *np.kron(row, column)] for row in rows for column in columns]
        constant, by_row, by_column, joint = np.split(
            np.linalg.solve(design, logs.ravel()), [1, height, height + width - 1]
        )
        interactions = rows @ joint.reshape(height - 1, width - 1) @ columns.T
        assert issued["constant"] == approx(constant[0])
        assert issued["row_effects"] == approx(rows @ by_row)
        assert issued["column_effects"] == approx(columns @ by_column)
        assert np.array(issued["interactions"]) == approx(interactions)
        summary = {"mean": np.mean, "sum": np.sum}
        u, v = summary[issued.given.row_summary](logs[0]), summary[issued.given.column_summary](logs[:, 0])
        cell = issued.formula("cell_formula", m=logs[0, 0], u=u, v=v, I=height, J=width, L=constant[0])
        assert cell == approx(interactions[0, 0])
        (a, b), (c, d) = np.exp(issued["two_by_two"] * np.outer([1, -1], [1, -1]))
        assert a * d / (b * c) == approx(issued.given.theta)


def test_independence_parameters():
    for issued in variants("independence-parameters"):
        counts, coding = np.array(issued.given.counts), issued.given.coding
        constant, rows, columns, fitted = independence_estimates(counts, coding)
        totals = numbered("r", counts.sum(1)) | numbered("c", counts.sum(0))
        assert issued["constant"] == approx(constant)
        assert issued.formula("constant_formula", n=counts.sum(), **totals) == approx(constant)
        assert issued["row_effects"] == approx(rows, abs=1e-7)
        assert issued["column_effects"] == approx(columns, abs=1e-7)
        assert issued["fitted"] == approx(fitted[0, 0])
        effect = issued.formula("effect_formula", **dict(zip("uvw", fitted[:, 0], strict=False)))
        assert effect == approx(rows[1 if coding == "first" else 0], abs=1e-7)
        meanings = {"first": fitted[0, 0], "last": fitted[-1, -1], "zero": stats.gmean(fitted.ravel())}
        assert meanings[issued["constant_is"]] == approx(np.exp(constant))


def lagrangian(point, counts, coding, multipliers):
    constant, rows, columns = np.split(point, [1, 1 + len(counts)])
    pinned = [{"first": x[0], "last": x[-1], "zero": x.sum()}[coding] for x in (rows, columns)]
    means = np.exp(constant + rows[:, None] + columns)
    return stats.poisson.logpmf(counts, means).sum() - np.dot(multipliers, pinned)


def gradient(point, *settings):
    steps = 1e-5 * np.eye(len(point))
    return [(lagrangian(point + h, *settings) - lagrangian(point - h, *settings)) / 2e-5 for h in steps]


def test_poisson_likelihood_equations():
    chance = np.random.default_rng(3)
    for issued in variants("poisson-likelihood-equations"):
        counts, coding = np.array(issued.given.counts), issued.given.coding
        point = chance.uniform(0, 1, 1 + sum(counts.shape))
        constant, rows, columns = np.split(point, [1, 1 + len(counts)])
        means = np.exp(constant + rows[:, None] + columns)
        values = {"L": point[0], "T": means.sum(), "K": means[:, -1].sum(), "s": 3, "t": 7}
        values |= numbered("a", rows) | numbered("b", columns) | numbered("R", means.sum(1))
        # At the origin every mean is 1, so the kernel is minus the number of cells.
        rise = lagrangian(point, counts, coding, (0, 0)) - lagrangian(0 * point, counts, coding, (0, 0))
        assert issued.formula("kernel", **values) + counts.size == approx(rise)
        slopes = gradient(point, counts, coding, (3, 7))
        assert issued.formula("by_rows", **values) == approx(slopes[1 : 1 + len(counts)], abs=1e-5)
        assert issued.formula("by_column", **values) == approx(slopes[-1], abs=1e-5)
        best = np.hstack(independence_estimates(counts, coding)[:3])
        # The proof claims that both multipliers are 0 at the maximum.
        assert gradient(best, counts, coding, (0, 0)) == approx(0 * best, abs=1e-5)

        variables = oracle.variables_of(issued.given.other)
        table = chance.uniform(5, 60, (2,) * len(variables))
        gaps = table - oracle.poisson_fit(table, issued.given.other).mu.reshape(table.shape)
        kept = [t for t in oracle.subsets(variables) if np.allclose(np.einsum(f"{variables}->{t}", gaps), 0)]
        assert issued["margins"] == oracle.maximal(kept)


def test_hierarchy_check():
    for issued in variants("hierarchy-check"):
        given = issued.given
        for number, terms in enumerate(given.lists, 1):
            assert issued[f"missing{number}"] == oracle.closure(terms) - terms
            assert issued[f"generators{number}"] == oracle.maximal(terms)
        assert {oracle.closure(terms) == terms for terms in given.lists} == {True, False}
        model = given.lists[given.asked - 1]
        assert [str(n) for n, claim in enumerate(given.claims) if oracle.implies(model, *claim)] == [
            issued["implied"]
        ]


def test_generators_to_independence():
    issues = variants("generators-to-independence")
    marker = QuestionMarker(lambda: question("generators-to-independence"))
    for issued in issues:
        given = issued.given
        assert issued["all_terms"] == oracle.closure(given.model)
        assert issued["implied"] == {
            str(n) for n, c in enumerate(given.claims) if oracle.implies(given.model, *c)
        }
        assert (issued["marginal"] == "yes") == oracle.implies(given.model, given.pair)
        candidates = oracle.subsets(sorted(set(given.ring) - set(given.ends)))[1:]
        accepted = [c for c in candidates if marker.mark(issued.variant, {"cut": ", ".join(c)})["cut"].credit]
        assert accepted == oracle.smallest_separators(given.model, given.ends)
    assert {issued["marginal"] for issued in issues} == {"yes", "no"}


def test_constraints_parameter_count():
    for issued in variants("constraints-parameter-count"):
        given = issued.given
        terms = sorted(oracle.closure(given.model), key=lambda term: (len(term), term))
        ranks = [oracle.dimension(terms[:count], given.levels) for count in range(len(terms) + 1)]
        assert issued["all_terms"] == set(terms)
        assert list(issued["counts"]) == list(np.diff(ranks))
        assert issued["free"] == ranks[-1]
        assert issued["df"] == np.prod(list(given.levels.values())) - ranks[-1]
        sizes = {letter: given.levels[letter] for letter in given.focus}
        assert issued["independent"] == np.linalg.matrix_rank(oracle.indicators(given.focus, sizes)[:, 1:])
        used = np.outer(*(coding_matrix(size, given.reference).sum(1) for size in sizes.values()))
        assert issued["zeroed"] == {(i + 1, j + 1) for i, j in np.argwhere(used == 0)}


def test_three_way_fitted_values():
    issues = variants("three-way-fitted-values")
    for issued in issues:
        counts = np.array(issued.given.counts)
        fit = oracle.poisson_fit(counts, issued.given.model)
        totals = {f"n_{t}": np.einsum(f"XYZ->{t}", counts).flat[0] for t in oracle.subsets("XYZ")[1:]}
        assert issued.formula("formula", n=counts.sum(), **totals) == approx(fit.mu[0])
        assert np.array(issued["fitted"]) == approx(stacked(fit.mu.reshape(counts.shape)))
        assert fit.mu == approx(fit.mu.round())
        assert (issued["statistic"], issued["df"]) == approx((fit.deviance, fit.df_resid))
        assert issued["verdict"] == verdict(fit.deviance, fit.df_resid)
    assert {issued["verdict"] for issued in issues} == {"reject", "retain"}


def test_loglinear_lrt():
    issues = variants("loglinear-lrt")
    for issued in issues:
        models = [issued[name] for name in ("smaller", "larger", "third")]
        story = issued.variant.givens.story
        for model, sentence in zip(models, re.findall(r"\$: (.*)\.", issued.variant.text), strict=True):
            assert oracle.closure(model) == oracle.closure(largest_model_with(sentence, story))
        null, larger = (oracle.poisson_fit(issued.given.counts, model) for model in models[:2])
        drop, df = null.deviance - larger.deviance, null.df_resid - larger.df_resid
        assert round(issued["statistic"], 1) == round(drop, 1)
        assert (issued["df"], issued["verdict"]) == (df, verdict(drop, df))
        assert issued["extra"] == oracle.closure(models[1]) - oracle.closure(models[0])
        ranks = [oracle.dimension(m, dict.fromkeys("XYZ", 2)) for m in (*models[1:], models[1] | models[2])]
        assert (issued["tool"] == "test") == (ranks[2] in ranks[:2])
    assert {issued["verdict"] for issued in issues} == {"reject", "retain"}
    assert {issued["tool"] for issued in issues} == {"test", "criterion"}


def largest_model_with(sentence, story):
    """Reads a printed independence, and finds the largest of the nine models in which it holds."""
    for letter in "XYZ":
        sentence = sentence.replace(story[letter].lower(), letter)
    claim, _, given = sentence.partition(", given ")
    groups = [re.sub("[^XYZ]", "", group) for group in re.findall(r"\(.*?\)|[XYZ]", claim)]
    return [model for model in NINE_MODELS if oracle.implies(model, groups, given)][-1]


def test_aic_bic_nonnested():
    issues = variants("aic-bic-nonnested")
    for issued in issues:
        counts = np.array(issued.given.counts)
        fits = [oracle.poisson_fit(counts, model) for model in issued.given.models]
        dropped = stats.poisson.logpmf(counts, 1).sum() + counts.size
        free = np.array([len(fit.params) for fit in fits])
        aic = np.array([fit.aic for fit in fits]) + 2 * dropped
        bic = aic + free * (np.log(counts.sum()) - 2)
        assert list(issued["free"]) == list(free)
        assert issued["loglik"] == approx(fits[1].llf - dropped, abs=1e-6)
        # The first model's log-likelihood is printed to three places.
        assert issued["aic"] == approx(aic, abs=0.0011)
        assert issued["bic"] == approx(bic, abs=0.0011)
        assert issued["preferred"] == [("first", "second")[values.argmin()] for values in (aic, bic)]
        first, second = map(oracle.closure, issued.given.models)
        assert first - second and second - first
    assert {issued["preferred"][0] for issued in issues} == {"first", "second"}


def test_model_selection_table():
    issues = variants("model-selection-table")
    for issued in issues:
        given = issued.given
        deviances = np.array(
            [float(cell) for cell in re.findall(r"\| \$(\d+\.\d)\$ \|", issued.variant.text)]
        )
        for (small, high), (large, low) in itertools.permutations(
            zip(NINE_MODELS, deviances, strict=True), 2
        ):
            assert high > low or not oracle.closure(small) < oracle.closure(large)
        free = np.array([oracle.dimension(model, given.levels) for model in NINE_MODELS])
        aic = sm.tools.eval_measures.aic(-deviances / 2, given.size, free)
        bic = sm.tools.eval_measures.bic(-deviances / 2, given.size, free)
        assert list(issued["free"]) == list(free)
        assert issued["aic"] == approx(aic)
        assert issued["bic"] == approx(bic)
        assert issued["picks"] == [str(aic.argmin()), str(bic.argmin())]
        first = {"L": -deviances[0] / 2, "d": free[0], "n": given.size}
        assert [issued.formula(rule, **first) for rule in ("aic_rule", "bic_rule")] == approx(
            [aic[0], bic[0]]
        )
        answer = issued.answers["meaning"]
        sentence = answer.options[ord(answer.model) - ord("A")].lower().rstrip(".")
        named = re.search(r"\[(.*)\]", issued.variant.parts[-1].ask)[1].split(", ")
        story = issued.variant.givens.story
        assert named == (NINE_MODELS[7] if "odds ratios" in sentence else largest_model_with(sentence, story))
    assert {len(set(issued["picks"])) for issued in issues} == {1, 2}


def test_loglinear_to_logit():
    for issued in variants("loglinear-to-logit"):
        given = issued.given
        codes = coding_matrix(2, "zero" if given.coding == "zero" else "last").ravel()
        grids = dict(zip(given.roles, np.meshgrid(codes, codes, codes, indexing="ij"), strict=True))
        means = np.exp(
            2 + sum(v * np.prod([grids[x] for x in term], axis=0) for term, v in given.values.items())
        )
        chances = means[0] / means.sum(0)
        logits = np.log(chances / (1 - chances)).ravel()
        names = dict(zip(("X", "Y", "Z", "XY", "XZ", "YZ"), "xyzuvw", strict=True))
        values = {names[term]: value for term, value in given.values.items()}
        assert issued["logits"] == approx(logits)
        assert issued.formula("cases", **values) == approx(logits)
        assert [issued.formula("logit", s=s, t=t, **values) for s in codes for t in codes] == approx(logits)
        for layer in np.moveaxis(means, 2, 0):
            assert issued["ratio"] == approx(layer[0, 0] * layer[1, 1] / (layer[0, 1] * layer[1, 0]))


def question(name):
    return load_sheet([f"loglinear/{name}"]).items[0].question


@pytest.mark.parametrize(
    ("name", "field", "typed", "expected"),
    [
        (
            "zero-sum-parameters",
            "grand_mean",
            "M/(IJ) = L + A/I + B/J + D/(IJ) = L + 0 + 0 + 0 = L",
            "correct",
        ),
        ("zero-sum-parameters", "grand_mean", "M/(IJ) = (IJL + IA + JB + D)/(IJ) = L", "review"),
        ("zero-sum-parameters", "grand_mean", "M/(IJ) = (L + JA + IB + D)/(IJ) = L", "incorrect"),
        ("poisson-likelihood-equations", "chain", "E = kuv = kuV*kvU/(kUV) = rc/n", "correct"),
        ("poisson-likelihood-equations", "chain", "rc/n = E", "review"),
        ("poisson-likelihood-equations", "margins", "[ZX][XY]", "correct"),
        ("hierarchy-check", "missing1", "none", "correct"),
        ("three-way-fitted-values", "formula", "nXZ nYZ / nZ", "correct"),
        (
            "three-way-fitted-values",
            "fitted",
            "72.479, 163.521; 9.521, 21.479; 104.167, 190.833; 20.833, 38.167",
            "correct",
        ),
        ("loglinear-to-logit", "same_ratio", "g11-g21 = x+u+v-x-v = u = x+u-x = g12-g22", "correct"),
        ("loglinear-to-logit", "same_ratio", "g11-g21 = (x+u+v)-(x+u) = v = g12-g22", "incorrect"),
    ],
)
def test_answers_as_students_type_them(name, field, typed, expected):
    pinned = question(name)
    assert QuestionMarker(lambda: pinned).mark(example(pinned), {field: typed})[field].verdict == expected
