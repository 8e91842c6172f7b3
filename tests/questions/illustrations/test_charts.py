import random
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from problemgen.errors import UserError
from problemgen.maths.language import evaluate
from problemgen.maths.values import as_value
from problemgen.questions.sampling import draw_pool
from problemgen.render.html import figure_svg
from problemgen.render.problems import figure_problems
from tests.questions.writing import question

XS = list(range(1, 13))
YS = [2, 3, 6, 7, 8, 9, 10, 12, 15, 13, 19, 31]


def variants(figure="[]", answer="{value: n}", count=1):
    source = f"""
title: Charts
symbols: {{t: real}}
given: {{n: "integer(1, 99)"}}
solve: {{xs: {XS}, ys: {YS}}}
figure: {figure}
parts: [{{ask: Look., answers: {{seen: {answer}}}, solution: So.}}]
"""
    return draw_pool(question(source), "test", count)


def figure(settings):
    return variants(f"{{describe: A chart., {settings}}}")[0].figures[0]


def points(drawn, shape):
    return [point for trace in drawn.traces if trace.shape == shape for point in trace.points]


def names(axis):
    return [name for _, name in axis.ticks]


def samples():
    rng = random.Random(3)
    for size in (2, 3, 4, 5, 8, 13, 40, 101):
        # Quarters are exact as floats, so numpy agrees about values on an edge.
        values = [Fraction(round(rng.lognormvariate(2, 1) * 4), 4) for _ in range(size)]
        yield {"x": as_value(values)}, np.array(values, dtype=float)


def test_bins_agree_with_numpy_on_either_side_of_an_edge():
    for scope, x in samples():
        left, right = (evaluate(f"hist(x, 12, {side})", scope) for side in ("false", "true"))
        edges = np.array(left["breaks"], dtype=float)
        assert list(left["counts"]) == list(np.histogram(x, edges)[0])
        assert list(right["counts"]) == list(np.histogram(-x, -edges[::-1])[0][::-1])
        assert np.array(left["density"], dtype=float) == pytest.approx(
            np.histogram(x, edges, density=True)[0]
        )


@pytest.mark.parametrize("quartiles", ["", ", quartiles=7"])
def test_a_box_agrees_with_numpy(quartiles):
    for scope, x in samples():
        x, half = np.sort(x), (len(x) + 1) // 2
        low, high = np.percentile(x, [25, 75]) if quartiles else (np.median(x[:half]), np.median(x[-half:]))
        near = (x >= low - 1.5 * (high - low)) & (x <= high + 1.5 * (high - low))
        box = evaluate(f"boxplot_stats(x{quartiles})", scope)
        ends = min(x[near].min(), low), max(x[near].max(), high)
        assert list(map(float, box["stats"])) == [ends[0], low, np.median(x), high, ends[1]]
        assert list(map(float, box["out"])) == list(x[~near])


def test_a_histogram_has_the_bins_that_r_chooses():
    drawn = figure("histogram: ys")
    assert points(drawn, "bars")[1::2] == [(5, 2), (10, 5), (15, 3), (20, 1), (25, 0), (30, 0), (35, 1)]
    assert (drawn.y.label, drawn.y.low, drawn.y.high) == ("Frequency", 0, 5)
    assert names(figure("histogram: [1, 9]").y) == ["$0$", "$1$"]


def test_unequal_bins_show_densities_and_a_curve_is_not_cut_off():
    drawn = figure("histogram: xs, breaks: [0, 2, 12], draw: {curve: 'dnorm(t, 6, 1)'}")
    assert [height for _, height in points(drawn, "bars")[1::2]] == pytest.approx([1 / 12, 1 / 12])
    assert (drawn.y.label, drawn.y.high) == ("Density", 0.4)


def test_boxes_are_drawn_by_group_with_their_outliers():
    settings = """boxplot: '[*ys, 1, 5]', by: '[*["b" for y in ys], "A", "A"]'"""
    upright, sideways = figure(settings), figure(f"{settings}, horizontal: true")
    assert [y for _, y in points(upright, "bars")] == [1, 5, 6.5, 14]
    assert {y for x, y in points(upright, "line") if x > 1.5} == {2, 6.5, 9.5, 14, 19}
    assert (points(upright, "points"), names(upright.x)) == ([(2, 31)], ["A", "b"])
    assert (points(sideways, "points"), names(sideways.y)) == ([(31, 1)], ["b", "A"])
    assert names(figure("boxplot: ys, by: '[x > 6 for x in xs]'").x) == ["$0$", "$1$"]
    assert not points(figure("boxplot: ys, whiskers: 0"), "points")


def test_bars_start_at_zero_and_series_are_matched_by_category():
    drawn = figure("""bars: '{"Men": {"Yes": 30, "No": 50}, "Women": {"No": 40}}'""")
    assert [[y for _, y in trace.points] for trace in drawn.traces] == [[0, 30, 0, 50], [0, 0, 0, 40]]
    assert [(trace.legend, trace.fill) for trace in drawn.traces] == [("Men", "light"), ("Women", "dark")]
    assert (names(drawn.x), drawn.y.low) == (["Yes", "No"], 0)
    assert [y for _, y in points(figure("""bars: '["b", "a", "b"]'"""), "bars")] == [0, 1, 0, 2]


@pytest.mark.parametrize(
    ("fit", "family"),
    [
        ("lm(ys, xs)", sm.families.Gaussian()),
        ('glm(ys, "poisson", xs)', sm.families.Poisson()),
        ('glm(ys, "Gamma", xs, "log")', sm.families.Gamma(sm.families.links.Log())),
    ],
)
def test_residual_plots_agree_with_statsmodels(fit, family):
    model = sm.GLM(YS, sm.add_constant(XS), family).fit(tol=1e-12)
    expected = sorted(zip(model.fittedvalues, model.resid_deviance, strict=True))
    assert np.array(points(figure(f"residuals: '{fit}'"), "points")) == pytest.approx(
        np.array(expected), abs=1e-4
    )
    leverage = model.get_hat_matrix_diag(observed=False)
    standardised = np.sort(model.resid_deviance / np.sqrt(model.scale * (1 - leverage)))
    scores, values = zip(*points(figure(f"qq: '{fit}'"), "points"), strict=True)
    assert values == pytest.approx(standardised, abs=1e-4)
    assert scores == pytest.approx(stats.norm.ppf((np.arange(12) + 0.5) / 12))


def test_a_small_normal_plot_has_r_s_positions_and_its_line_through_the_quartiles():
    drawn = figure("qq: 'ys[:8]'")
    assert points(drawn, "points")[0] == pytest.approx((-1.4342002, 2))
    line = np.interp(stats.norm.ppf([0.25, 0.75]), *zip(*points(drawn, "line"), strict=True))
    assert line == pytest.approx(np.percentile(YS[:8], [25, 75]))


def test_a_crowd_is_thinned_but_keeps_its_outlier():
    drawn = figure("draw: {points: '[*[(i % 50, i % 7) for i in range(3000)], (90, 90)]'}")
    assert len(points(drawn, "points")) < 400 and (90, 90) in points(drawn, "points")
    assert len(figure_svg(drawn)) < 25_000


def test_panels_are_lettered_and_say_nothing_else():
    panels = variants("{describe: Counts., panels: '[xs, ys]', histogram: panel}")[0].figures
    assert [(panel.letter, panel.description) for panel in panels] == [
        ("A", "A: Counts."),
        ("B", "B: Counts."),
    ]
    assert panels[1].traces == figure("histogram: ys").traces


def test_the_right_letter_follows_its_figure_through_the_shuffle():
    figures = "{flat: {describe: Counts., histogram: xs}, skew: {describe: Counts., boxplot: ys}}"
    letters = set()
    for variant in variants(
        answer=f"{{figures: {figures}, options: {{none: Neither}}, value: skew}}", count=8
    ):
        (part,), (answer,) = variant.parts, variant.answers
        (right,) = [drawn.letter for drawn in part.figures if points(drawn, "points")]
        assert (answer.model, answer.options["ABC".index(right)]) == (right, f"Figure {right}")
        assert "skew" not in answer.shown + str(part.figures)
        letters.add(right)
    assert len(letters) > 1


def test_a_narrow_chart_prints_fewer_of_its_numbers():
    drawn = figure("histogram: 'xs*1000', breaks: 'seq(0, 12000, 2000)', width: 3")
    assert [name for name in names(drawn.x) if name] == ["$0$", "$6000$", "$12000$"]
    assert not figure_problems(drawn)


def test_labels_that_collide_are_reported():
    settings = """bars: xs, names: '["Undergraduate" + text(x) for x in xs]'"""
    assert "overlap" in figure_problems(figure(settings))[0]
    assert not figure_problems(figure(f"{settings}, horizontal: true"))


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("histogram: xs, boxplot: xs", "not both"),
        ("boxplot: xs, breaks: 3", "`breaks` is only for a figure with `histogram`"),
        ("histogram: xs, breaks: [20, 0]", "rising order"),
        ("histogram: panel", "nothing is called 'panel'"),
        ("boxplot: xs, by: [1, 2]", "one group for each value"),
        ("bars: xs, names: [1]", "each of the 12 categories"),
        ("bars: '[xs, ys]'", "name each series"),
        ("bars: 'seq(1, 50)'", "to count them"),
        ("residuals: xs", "expected a record"),
        ("x: Time", "blank axes need a `range`"),
        ("draw: {curve: t}", "add a `range`"),
    ],
)
def test_a_faulty_chart_is_explained_at_its_line(settings, problem):
    with pytest.raises(UserError, match=f"line 5: .*{problem}"):
        figure(settings)
