import itertools
import random

import numpy as np
import pytest

from problemgen.maths.language import evaluate
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, as_value
from tests.maths.functions import loglinear_oracle as oracle


def run(source, **values):
    return evaluate(source, {name: as_value(value) for name, value in values.items()})


def random_model(seed):
    chance = random.Random(seed)
    letters = "VWXYZ"[-chance.randint(3, 5) :]
    interactions = ["".join(sorted(chance.sample(letters, chance.choice([2, 2, 3])))) for _ in letters[1:]]
    return sorted({*letters, *interactions[: chance.randint(1, 4)]})


models = pytest.mark.parametrize("model", [random_model(seed) for seed in range(25)], ids="+".join)


@models
def test_terms_and_generators_match_a_search_of_all_subsets(model):
    assert run("model_terms(m)", m=model) == oracle.closure(model)
    assert run("model_generators(m)", m=model) == oracle.maximal(model)
    assert run("model_generators(model_terms(m))", m=model) == oracle.maximal(model)


@models
def test_separation_is_independence_in_a_table_that_obeys_the_model(model):
    variables, table = oracle.variables_of(model), oracle.generic_table(model)
    for pair in itertools.combinations(variables, 2):
        for given in oracle.subsets([letter for letter in variables if letter not in pair]):
            holds = oracle.independent_in(table, variables, pair, given)
            assert run("separated(m, pair, given)", m=model, pair=pair, given=given) == holds
        assert list(run("minimal_separators(m, pair)", m=model, pair=pair)) == oracle.smallest_separators(
            model, pair
        )
    for groups in ([variables[:2], variables[2]], list(variables[:3])):
        assert run("separated(m, groups)", m=model, groups=groups) == oracle.implies(model, groups)


@models
def test_the_stated_independence_holds_and_needs_all_that_is_given(model):
    pairs = itertools.combinations(oracle.variables_of(model), 2)
    separators = [given for pair in pairs for given in oracle.smallest_separators(model, pair)]
    if not separators:
        with pytest.raises(UndefinedError, match="no independence"):
            run("independence(m)", m=model)
        return
    groups, given = run("independence(m)", m=model)
    assert oracle.implies(model, groups, given)
    assert sorted("".join(groups) + given) == list(oracle.variables_of(model))
    assert len(given) == min(map(len, separators))


@models
def test_parameter_counts_are_the_rank_of_the_design(model):
    chance = random.Random("".join(model))
    levels = {letter: chance.randint(2, 3) for letter in oracle.variables_of(model)}
    rank = oracle.dimension(model, levels)
    assert run("parameter_count(m, levels)", m=model, levels=levels) == rank
    assert run("residual_df(m, levels)", m=model, levels=levels) == np.prod(list(levels.values())) - rank


@pytest.mark.parametrize(
    "model", [["X", "Y", "Z"], ["XZ", "Y"], ["XY", "YZ"], ["WXY", "YZ"], ["WZ", "XZ", "XY"]]
)
def test_fitted_counts_and_df_match_statsmodels(model):
    levels = dict(zip(oracle.variables_of(model), (2, 3, 4, 2), strict=False))
    counts = np.random.default_rng(2).integers(3, 40, tuple(levels.values())).tolist()
    fit = oracle.poisson_fit(counts, model)
    fitted = run("flatten(expected(n, model_axes(m)))", n=counts, m=model)
    assert [float(count) for count in fitted] == pytest.approx(fit.mu)
    assert run("residual_df(m, levels)", m=model, levels=levels) == fit.df_resid


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ('model_terms(["ZX"])', {"X", "Z", "XZ"}),
        ('model_terms([{"X", "Z"}])', {"X", "Z", "XZ"}),
        ('model_generators(["X", "WXZ"])', {"WXZ"}),
        ('minimal_separators(["13", "234", "45", "56"], "16")', ("3", "4", "5")),
        ('relabel(["ab", "c"], "abc", "ZXY")', {"XZ", "Y"}),
        ('graph_components(["WX", "YZ", "XY"], "X")', ("W", "YZ")),
        ('term_parameters("XY", {"X": 3, "Y": 4})', 6),
        ('model_name(["Y", "X", "ZX"])', "[XZ, Y]"),
        (
            'model_formula(["XY"])',
            r"\ln E_{ij} = \lambda + \lambda^{X}_{i} + \lambda^{Y}_{j} + \lambda^{XY}_{ij}",
        ),
        ('independence_text(["X", "YZ"], "VW")', "$X$ is independent of $(Y, Z)$, given $V$ and $W$"),
        ('independence_text("XYZ")', "$X$, $Y$ and $Z$ are mutually independent"),
        ('independence_text("XY", names={"X": "age", "Y": "sex"})', "age is independent of sex"),
    ],
)
def test_worked_cases(source, value):
    assert run(source) == value


def test_layered_tables_stand_side_by_side():
    printed = run('layered_table(list("kiabcd"), n, 10*n)', n=[[[1, 2], [3, 4]], [[5, 6], [7, 8]]])
    rows = [line.replace("$", "").strip("| ").split(" | ") for line in printed.strip().splitlines()[2:]]
    assert [" ".join(row) for row in rows] == [
        "1 1 1 3 10 30",
        "1 2 5 7 50 70",
        "2 1 2 4 20 40",
        "2 2 6 8 60 80",
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('model_terms("XY")', "a model is a list of terms"),
        ('model_terms(["X:Y"])', "one letter for each variable"),
        ("model_terms([[1, 2]])", "one letter for each variable"),
        ('model_terms(["ABCDEFGHIJK"])', "at most 10 variables"),
        ('separated(["XY"], "XQ")', "Q is not one of the variables"),
        ('separated(["XY", "Z"], "XY", "X")', "only one group"),
        ('relabel(["ab"], "ab", "XX")', "all different"),
        ('parameter_count(["XY"], {"X": 2})', "Y is not one of the variables"),
        ('parameter_count(["XY"], [2, 2])', "expected a record"),
        ('term_parameters("X", {"X": 0})', "at least one level"),
        ('independence_text(["XY"])', "at least two groups"),
        ('independence(["XY", "XZ", "YZ"])', "no independence"),
    ],
)
def test_bad_arguments_are_explained(source, message):
    with pytest.raises(MathsError, match=message):
        run(source)
