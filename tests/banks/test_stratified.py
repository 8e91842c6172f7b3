"""The issued keys of the stratified bank, against statsmodels, scipy and brute force."""

import itertools
from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable, Table2x2

from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.banks.oracle import sampled


def variants(name):
    issued = sampled(f"stratified/{name}")
    assert len(issued) == 30
    return issued


@cache
def question(name):
    return load_sheet([f"stratified/{name}"]).items[0].question


def odds_ratio(table):
    return stats.contingency.odds_ratio(np.array(table), kind="sample").statistic


def layer_ratios(counts):
    return [odds_ratio(layer) for layer in np.moveaxis(counts, 2, 0)]


def wald(table, alpha=0.05):
    # The sheets print their critical values rounded.
    return approx(Table2x2(np.array(table)).oddsratio_confint(alpha), rel=1e-4)


def verdict(p_value, alpha=0.05):
    return "reject" if p_value < alpha else "retain"


def as_typed(rows):
    return "; ".join(", ".join(map(str, row)) for row in rows)


def extract(counts, indices):
    table = np.array(counts)
    for axis, entry in reversed(list(enumerate(indices))):
        if entry != "free":
            table = table.sum(axis) if entry == "+" else table.take(entry - 1, axis)
    return table.tolist()


def test_table_notation():
    for issued in variants("table-notation"):
        given = issued.given
        for role in ("free", "fixed"):
            assert set(issued[role]) == set(np.flatnonzero(np.array(given.pattern) == role) + 1)
        indices = [{"free": "free", "fixed": 1, "summed": "+"}[role] for role in given.pattern]
        assert issued["dimension"] == np.ndim(extract(np.ones([2] * len(indices)), indices))
        assert issued["places"] == list(given.described)
        assert issued["plane"] == extract(given.counts, given.two_way)
        assert list(issued["line"]) == extract(given.counts, given.one_way)


def comparison(marginal, conditional):
    if len(set(np.sign(conditional))) > 1:
        return "mixed"
    if marginal * conditional[0] < 0:
        return "opposite"
    beaten = sum(abs(marginal) > np.abs(conditional))
    return {0: "weaker", len(conditional): "stronger"}.get(beaten, "among")


def test_marginal_vs_conditional():
    issues = variants("marginal-vs-conditional")
    for issued in issues:
        counts = np.transpose(issued.given.counts, issued.given.roles)
        pooled = Table2x2(counts.sum(2))
        assert issued["pooled"] == pooled.table.tolist()
        assert issued["theta"] == approx(pooled.oddsratio)
        assert issued["se"] == approx(pooled.log_oddsratio_se)
        assert issued["limits"] == wald(pooled.table)
        assert issued["verdict"] == verdict(pooled.oddsratio_pvalue())
        assert issued["ratios"] == approx(layer_ratios(counts))
        assert issued["comparison"] == comparison(pooled.log_oddsratio, np.log(layer_ratios(counts)))
    assert {issued["verdict"] for issued in issues} == {"reject", "retain"}
    assert {issued["comparison"] for issued in issues} >= {"weaker", "stronger", "among", "mixed"}


def test_mantel_haenszel():
    issues = variants("mantel-haenszel")
    for issued in issues:
        counts = np.array(issued.given.counts)
        laws = [stats.hypergeom(t.sum(), t[0].sum(), t[:, 0].sum()) for t in np.moveaxis(counts, 2, 0)]
        strata = StratifiedTable(counts.astype(float))
        test = strata.test_null_odds(correction=False)
        assert issued["means"] == approx([law.mean() for law in laws])
        assert issued["variances"] == approx([law.var() for law in laws])
        assert issued["statistic"] == approx(test.statistic)
        assert stats.chi2.sf(issued["statistic"], issued["df"]) == approx(test.pvalue, abs=1e-9)
        assert issued["verdict"] == verdict(test.pvalue)
        assert issued["common"] == approx(strata.oddsratio_pooled)
    assert {issued["verdict"] for issued in issues} == {"reject", "retain"}
    directions = [set(np.sign(np.log(layer_ratios(np.array(i.given.counts))))) for i in issues]
    assert {len(signs) for signs in directions} == {1, 2}


def reverses(first, second):
    logs = np.log([odds_ratio(first), odds_ratio(second), odds_ratio(np.add(first, second))])
    return bool(logs[0] * logs[1] > 0 > logs[0] * logs[2])


def test_simpson_reversal():
    issues = variants("simpson-reversal")
    for issued in issues:
        counts = np.array(issued.given.counts)
        pooled = Table2x2(counts.sum(2))
        assert reverses(*np.moveaxis(counts, 2, 0))
        assert issued["pooled"] == pooled.table.tolist()
        assert issued["theta"] == approx(pooled.oddsratio)
        assert issued["limits"] == wald(pooled.table, 0.1)
        assert issued["verdict"] == verdict(pooled.oddsratio_pvalue(), 0.1)
        assert issued["ratios"] == approx(layer_ratios(counts))
        assert issued["zy_ratio"] == approx(odds_ratio(counts.sum(0).T))
        assert issued["xz_ratio"] == approx(odds_ratio(counts.sum(1)))
        rates = counts[:, 0] / counts.sum(1)
        better = 0 if issued["ratios"][0] > 1 else 1
        assert list(rates.argmax(0)) == [better, better]
        # The solution says that the second layer is the harder, and that the better group has most of it.
        assert all(rates[:, 1] < rates[:, 0])
        assert counts[:, :, 1].sum(1).argmax() == better
        assert reverses(issued.given.start, issued["invented"])
    assert {issued["verdict"] for issued in issues} == {"reject", "retain"}
    assert {issued["ratios"][0] > 1 for issued in issues} == {True, False}


def test_an_invented_layer_is_accepted_exactly_when_it_reverses():
    marker = QuestionMarker(lambda: question("simpson-reversal"))
    outcomes = set()
    for issued in variants("simpson-reversal")[:4]:
        for cells in itertools.product([1, 9, 70], repeat=4):
            layer = np.reshape(cells, (2, 2))
            accepted = marker.mark(issued.variant, {"invented": as_typed(layer)})["invented"].credit == 1
            assert accepted == reverses(issued.given.start, layer)
            outcomes.add(accepted)
    assert outcomes == {True, False}


def test_marginal_global_odds_ratios():
    issues = variants("marginal-global-odds-ratios")
    for issued in issues:
        counts = np.array(issued.given.counts)
        zy, xy = counts.sum(0).T, counts.sum(2)
        cuts = [np.add.reduceat(xy, [0, cut]) for cut in (1, 2)]
        assert issued["zy"] == zy.tolist()
        assert issued["theta"] == approx(odds_ratio(zy))
        assert issued["limits"] == wald(zy)
        assert issued["pooled"] == xy.tolist()
        assert issued["global_ratios"] == approx([odds_ratio(cut) for cut in cuts])
        assert issued["first_limits"] == wald(cuts[0])
        assert issued["second_limits"] == wald(cuts[1])
        rates = xy[:, 0] / xy.sum(1)
        assert issued["rates"] == approx(rates)
        shapes = {(1, 1): "rising", (-1, -1): "falling", (1, -1): "peak", (-1, 1): "trough"}
        assert issued["pattern"] == shapes[tuple(np.sign(np.diff(rates)))]
        story = issued.variant.givens.story
        assert issued["pattern"] in (story["trend"], story["bend"])
        assert (odds_ratio(zy) > 1) == (story["ahead"] == "first")
        assert list(np.sign(np.log(issued["global_ratios"]))) == list(-np.sign(np.diff(rates)))
    assert len({issued["pattern"] for issued in issues}) == 4


def properties(n):
    """The factorisations that hold exactly, for a table whose axes are in the order of the roles."""

    def m(*kept):
        return n.sum(tuple(set(range(3)) - set(kept)), keepdims=True)

    def apart(a, b):
        return m(a, b) * m() == m(a) * m(b)

    equations = {
        "mutual": n * m() ** 2 == m(0) * m(1) * m(2),
        "joint": n * m() == m(0) * m(1, 2),
        "conditional": n * m(2) == m(0, 2) * m(1, 2),
        "other_conditional": n * m(1) == m(0, 1) * m(1, 2),
        "marginal": apart(0, 1),
        "associated": ~apart(1, 2).all(),
        "pairwise": apart(0, 1) & apart(0, 2) & apart(1, 2),
    }
    return {name for name, cells in equations.items() if cells.all()}


def meets_goal(rows, given):
    found = properties(np.reshape(rows, (2, 2, 2)).transpose(1, 2, 0).transpose(given.roles))
    if given.goal[0] == "conditional" and np.sum(rows) != 1000:
        return False
    return given.goal[0] in found and given.goal[1] not in found


def test_independence_types():
    small = [properties(np.reshape(cells, (2, 2, 2))) for cells in itertools.product([1, 2], repeat=8)]
    small.append(properties(np.array([[[3, 3], [1, 6]], [[6, 1], [2, 2]]])))
    for issued in variants("independence-types"):
        given = issued.given
        assert issued["equations"] == list(given.asked)
        assert issued["holding"] == properties(np.transpose(given.counts, given.roles)) - {"pairwise"}
        assert issued["valid_claims"] == {
            str(number)
            for number, (premise, conclusion) in enumerate(given.claims)
            if all(conclusion in found for found in small if premise in found)
        }
        assert meets_goal(issued["own_table"], given)


def test_a_students_table_is_accepted_exactly_when_it_meets_the_goal():
    marker = QuestionMarker(lambda: question("independence-types"))
    issues = variants("independence-types")
    tables = {as_typed(issued["own_table"]): issued["own_table"] for issued in issues}
    tables[as_typed(np.ones((4, 2), int))] = np.ones((4, 2), int)
    for issued in issues[:12]:
        for typed, rows in tables.items():
            result = marker.mark(issued.variant, {"own_table": typed})["own_table"]
            assert (result.credit == 1) == meets_goal(rows, issued.given)


def test_the_table_printed_for_collapsibility_does_not_answer_independence_types():
    marker = QuestionMarker(lambda: question("independence-types"))
    asked = [issued for issued in variants("independence-types") if issued.given.goal[0] == "conditional"]
    tried = 0
    for issued, printed in itertools.product(asked[:3], variants("collapsibility-proof")):
        if issued.given.roles[2] == printed.given.roles[2]:
            rows = np.transpose(printed.given.counts, (2, 0, 1)).reshape(4, 2)
            assert marker.mark(issued.variant, {"own_table": as_typed(rows)})["own_table"].credit == 0
            tried += 1
    assert tried > 0


def lettered(cells, roles):
    """The sheet's letters for the first cell, of a table whose axes are in the order of the roles."""
    table = cells.transpose(np.argsort(roles))
    singles = {letter: np.moveaxis(table, axis, 0)[0].sum() for axis, letter in enumerate("abc")}
    return singles | {"u": cells[0, 0].sum(), "v": cells[0, :, 0].sum(), "w": cells[:, 0, 0].sum()}


def test_joint_conditional_proof():
    random = np.random.default_rng(1)

    def distribution(pattern):
        cells = np.einsum(pattern, *(random.random([3] * len(part)) for part in pattern[:-5].split(",")))
        return cells / cells.sum()

    for issued in variants("joint-conditional-proof"):
        given = issued.given
        for name, pattern in (("first", "ik,jk->ijk"), ("second", "ij,jk->ijk")):
            cells = distribution(pattern)
            assert issued.formula(name, **lettered(cells, given.roles)) == approx(cells[0, 0, 0])
        letters = lettered(distribution("i,jk->ijk"), given.roles)
        assert issued.formula("summed", **letters) == approx(letters["v" if given.wanted == 1 else "u"])
        # This distribution has the stated probabilities, and its first variable stands apart.
        rest = [[given.level / 2] * 2, [given.with_third, 1 - given.level - given.with_third]]
        share = given.with_first / given.level
        cells = np.multiply.outer([share, 1 - share], rest)
        assert cells.min() > 0
        assert [cells.sum(), cells[0, 0].sum()] == approx([1, given.with_first])
        assert issued["cell"] == approx(cells[0, 1, 0])


def test_collapsibility_proof():
    for issued in variants("collapsibility-proof"):
        given = issued.given
        counts = np.transpose(given.counts, given.roles)
        assert "conditional" in properties(counts)
        cells = {letter: counts[i, 0, k] for letter, (i, k) in zip("abcd", given.corners, strict=True)}
        assert issued.formula("local", **cells) == approx(odds_ratio(counts[:, 0]))
        views = {
            "proved": counts.transpose(0, 2, 1),
            "mirror": counts.transpose(1, 2, 0),
            "independent": counts,
        }
        ratios = {name: [*layer_ratios(view), odds_ratio(view.sum(2))] for name, view in views.items()}
        assert issued["ratios"] == approx(ratios["proved"])
        assert issued["other_ratios"] == approx(ratios["independent"])
        assert issued["collapsible"] == {name for name, three in ratios.items() if np.ptp(three) < 1e-9}


@pytest.mark.parametrize(
    ("name", "field", "typed", "expected"),
    [
        ("table-notation", "free", "5, 1, 2", "correct"),
        ("table-notation", "plane", "190 341; 17 73", "correct"),
        ("simpson-reversal", "invented", "[20, 80; 1, 6]", "correct"),
        ("simpson-reversal", "invented", "0, 80; 0, 6", "incorrect"),
        ("simpson-reversal", "invented", "20, 80; 1, 0", "incorrect"),
        ("independence-types", "own_table", "3 1; 1 3; 1 3; 3 1", "correct"),
        ("independence-types", "own_table", "1 0; 0 1; 0 1; 1 0", "incorrect"),
        ("joint-conditional-proof", "first", "(v/c)(w/c)c", "correct"),
        ("joint-conditional-proof", "first", "aw", "incorrect"),
        ("joint-conditional-proof", "first", "uw/b", "incorrect"),
        ("joint-conditional-proof", "summed", "v = ca", "correct"),
        ("joint-conditional-proof", "summed", "v", "unreadable"),
        ("joint-conditional-proof", "converse", "F = vw/c = (ac)w/c = aw = p", "correct"),
        ("joint-conditional-proof", "converse", "p = aw = (v/c)w = F", "review"),
        ("joint-conditional-proof", "converse", "p = aw = acw/c = vw/c = F", "correct"),
        ("joint-conditional-proof", "converse", "F = p", "review"),
        ("joint-conditional-proof", "converse", "F = vw/c = abw/c = p", "incorrect"),
        ("collapsibility-proof", "local", "(a/b)/(c/d)", "correct"),
        ("collapsibility-proof", "local", "AD/(BC)", "unreadable"),
        ("collapsibility-proof", "proof", "L = ad/(bc) = (As)(Dt)/((Bt)(Cs)) = AD/(BC) = M", "correct"),
        ("collapsibility-proof", "proof", "L = ADst/(BCst) = M", "correct"),
        ("collapsibility-proof", "proof", "L = (As/(Bt))/(Cs/(Dt)) = (A/B)/(C/D) = M", "correct"),
        ("collapsibility-proof", "proof", "L = ad/(bc) = AD/(BC) = M", "review"),
        ("collapsibility-proof", "proof", "L = (As)(Dt)/((Bt)(Cs)) = 1 = M", "incorrect"),
    ],
)
def test_answers_as_students_type_them(name, field, typed, expected):
    pinned = question(name)
    assert QuestionMarker(lambda: pinned).mark(example(pinned), {field: typed})[field].verdict == expected


def test_a_slip_in_the_marginal_table_costs_its_marks_once():
    pinned = question("marginal-vs-conditional")
    slipped = Table2x2(np.array([[82, 185], [125, 219]]))
    typed = {
        "pooled": "82, 185; 125, 219",
        "theta": f"{slipped.oddsratio:.3f}",
        "se": f"{slipped.log_oddsratio_se:.4f}",
        "limits": "({:.2f}, {:.2f})".format(*slipped.oddsratio_confint()),
    }
    results = QuestionMarker(lambda: pinned).mark(example(pinned), typed)
    assert [results[name].verdict for name in typed] == ["partial", *["follow-through"] * 3]


@pytest.mark.parametrize(
    ("name", "field", "typed", "words"),
    [
        ("marginal-global-odds-ratios", "first_limits", "(-1.52, -0.10)", "log scale"),
        ("marginal-global-odds-ratios", "global_ratios", "0.240, 3.917", "local"),
        ("simpson-reversal", "limits", "(0.30, 0.99)", "95%"),
        ("mantel-haenszel", "statistic", "9.65", "continuity"),
    ],
)
def test_slips_are_named(name, field, typed, words):
    pinned = question(name)
    assert words in QuestionMarker(lambda: pinned).mark(example(pinned), {field: typed})[field].reason
