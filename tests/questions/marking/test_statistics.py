"""Statistical questions, as a student answers them. The tables' entries here come from scipy."""

import pytest
from scipy import stats

from problemgen.bundled import BANKS
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.printed_tables import table_keys
from problemgen.questions.solve.examples import example
from tests.questions.marking.test_follow_through import FOLLOWS, RIGHT, WRONG, results
from tests.questions.writing import question

TABLES = question("""
title: Tables
given: {top: 9}
solve:
  area: pnorm(100 + top, 100, 7, lower_tail=false)
  cut: qnorm(0.95, 500, 100)
  margin: 100*qt(0.975, top)
  variance: 9000/qchisq(0.975, top)
  upper: 100*qf(0.95, 3, top)
  lower: 1000*qf(0.05, 3, top)
  limit: confint(lm([100, 200, 400], [0, 1, 2]))[1][1]
parts:
  - answers:
      area: {dp: 4}
      cut: {dp: 2}
      margin: {dp: 2}
      variance: {dp: 2}
      upper: {dp: 2}
      lower: {dp: 2}
      limit: {dp: 2}
    solution: So.
examples: [{}]
""")
OWN_NAMES = """
title: Names that the language has too
sample:
  sd(x): 3*x
  rt: 5
given:
  df: rt
  spread: sd(df)
solve:
  qt(p, n): p*n + 1/7
  var: qt(spread, df)
parts:
  - answers: {var: {dp: 4}}
    solution: So.
examples: [{given: {df: 5, spread: 15}}]
"""


def verdicts(asked, **typed):
    marked = results(asked, typed)
    return {name: marked[name].verdict for name in typed}


def from_file(name):
    return question((BANKS / "foundations" / f"{name}.yaml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "by_table", "exact"),
    [
        ("area", stats.norm.sf(1.29), stats.norm.sf(9 / 7)),
        ("cut", 500 + 164.5, stats.norm.ppf(0.95, 500, 100)),
        ("margin", 226.2, 100 * stats.t.ppf(0.975, 9)),
        ("variance", 9000 / 19.02, 9000 / stats.chi2.ppf(0.975, 9)),
        ("upper", 386, 100 * stats.f.ppf(0.95, 3, 9)),
        ("lower", 1000 / 8.81, 1000 * stats.f.ppf(0.05, 3, 9)),
        ("limit", 150 + 12.71 * 100 / 12**0.5, 150 + stats.t.ppf(0.975, 1) * 100 / 12**0.5),
    ],
)
def test_a_reader_of_printed_tables_keeps_the_mark(name, by_table, exact):
    places = 4 if name == "area" else 2
    typed = [f"{number:.{places}f}" for number in (by_table, exact, exact * 1.03)]
    assert typed[0] != typed[1]
    assert [verdicts(TABLES, **{name: text})[name] for text in typed] == [RIGHT, RIGHT, WRONG]


def test_a_slip_is_followed_through_a_t_test():
    t = -2 / (3.1 / 7**0.5)
    margin = 2.447 * 3.1 / 7**0.5
    limits = f"{248 - margin:.2f}, {248 + margin:.2f}"
    found = verdicts(from_file("one-sample-t"), xbar="248", s="3.10", t=f"{t:.2f}", limits=limits)
    assert [found[name] for name in ("s", "t", "limits")] == [WRONG, FOLLOWS, FOLLOWS]


def test_a_slip_is_followed_through_an_anova_table():
    typed = {"df_group": "2", "df_error": "5", "ms_group": "18", "ms_error": "1.20", "f": "15.00"}
    found = verdicts(from_file("anova-table"), **typed, critical=f"{stats.f.ppf(0.95, 2, 5):.2f}")
    assert [found[name] for name in ("df_error", "ms_error", "f", "critical")] == [WRONG, *[FOLLOWS] * 3]


def test_a_slip_is_followed_through_a_fit():
    refitted = question("""
    title: Rates
    given: {top: 9}
    solve:
      last: 2*top
      rate: 'predict(glm([4, 6, 10, last], "poisson", [0, 0, 1, 1]), 1, "response")'
    parts: [{answers: {last: {}, rate: {dp: 1}}, solution: So.}]
    examples: [{}]
    """)
    assert verdicts(refitted, last="27", rate="18.5") == {"last": WRONG, "rate": FOLLOWS}


def test_an_authors_own_names_come_first():
    own = question(OWN_NAMES)
    assert verdicts(own, var="75.1429") == {"var": RIGHT}
    assert table_keys(own, example(own)) == {}
    with pytest.raises(FileError, match="spread"):
        example(question(OWN_NAMES.replace(", spread: 15", "")))


def test_a_value_with_no_exact_form_must_say_how_to_round():
    source = """
    title: Unrounded
    given: {top: 9}
    solve: {p: 'pt(2, top)'}
    parts: [{answers: {p: {}}, solution: So.}]
    examples: [{}]
    """
    with pytest.raises(FileError, match="`dp`, `sf` or a `tolerance`"):
        example(question(source))
    assert verdicts(question(source.replace("pt(2, top)", "pt(1, 1)")), p="3/4") == {"p": RIGHT}
