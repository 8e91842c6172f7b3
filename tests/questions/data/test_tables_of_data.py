from io import BytesIO

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from problemgen.errors import UserError
from problemgen.maths.language import evaluate
from problemgen.maths.printing.latex import latex
from problemgen.maths.values import UndefinedError
from problemgen.questions.sampling import draw, draw_pool
from problemgen.questions.solve.examples import example, unmet_expectations
from problemgen.questions.solve.graph import Graph
from problemgen.questions.sources import load_sheet

ASKING = """
title: Lab
text: << head(data, 2) >>
parts:
  - answers:
      count: {value: 'len(data[[name for name in data][0]])'}
    solution: Count.
"""
SAMPLED = """
sample: {b: 0.4}
data:
  rows: 400
  columns:
    year: integer(2000, 2020)
    x: round(rnorm(rows), 2)
    g: pick("a", "b", "c")
    eta: b*x + 0.5*(g == "b")
    dead: rbinom(rows, 5, expit(eta))
    hit: rbinom(rows, 1, expit(eta))
    t: round(runif(rows, 1, 3), 1)
    calls: rpois(rows, t*exp(eta))
    yield: round(5 + 2*exp(eta/2)*rexp(rows), 2)
  keep: [year, x, g, dead, hit, t, calls, yield]
"""
BIRDS = "Species,Body mass (g),Note\nAdélie,3750.5,\nGentoo,5000,ok\n=1+1,3.25,ok\n"


def lab(folder, data, **files):
    for name, content in files.items():
        (folder / f"{name}.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    (folder / "lab.yaml").write_text(data + ASKING, "utf-8")
    return load_sheet([str(folder / "lab.yaml")]).items[0].question


def rows_of(variant):
    return variant.givens.data.content.decode("utf-8-sig").splitlines()


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    question = lab(tmp_path_factory.mktemp("lab"), SAMPLED)
    variant = draw(question, "1")
    table = pd.read_csv(BytesIO(variant.givens.data.content)).rename(columns={"yield": "crop"})
    return variant, Graph.of(question, variant.givens), table.assign(alive=5 - table.dead)


def test_a_seed_gives_the_same_file_everywhere(sampled):
    file = sampled[0].givens.data
    assert (file.name, file.digest[:16]) == ("lab.csv", "e3caa70ae671055f")
    assert rows_of(sampled[0])[0] == '"year","x","g","dead","hit","t","calls","yield"'


FAMILY, LINK = sm.families, sm.families.links


@pytest.mark.parametrize(
    ("ours", "theirs", "family"),
    [
        ('"hit ~ x*g", "binomial"', "hit ~ x*g", FAMILY.Binomial()),
        ('"hit ~ x", "binomial", link="probit"', "hit ~ x", FAMILY.Binomial(LINK.Probit())),
        ('"hit ~ x", "binomial", link="cloglog"', "hit ~ x", FAMILY.Binomial(LINK.CLogLog())),
        ('"cbind(dead, 5 - dead) ~ x", "binomial"', "dead + alive ~ x", FAMILY.Binomial()),
        ('"calls ~ g + year + offset(log(t))", "poisson"', "calls ~ g + year", FAMILY.Poisson()),
        ('"yield ~ x", "Gamma", link="log"', "crop ~ x", FAMILY.Gamma(LINK.Log())),
        ('"yield ~ x", "gaussian", link="log"', "crop ~ x", FAMILY.Gaussian(LINK.Log())),
        ('"yield ~ x + g", "gaussian"', "crop ~ x + g", FAMILY.Gaussian()),
    ],
)
def test_fits_agree_with_statsmodels_reading_the_issued_file(sampled, ours, theirs, family):
    _, graph, table = sampled
    fit = evaluate(f"glm({ours}, data=data)", graph)
    offset = np.log(table.t) if "offset" in ours else None
    oracle = smf.glm(theirs, table, family=family, offset=offset).fit(atol=1e-11, tol_criterion="params")
    expected = {
        "coef": np.sort(oracle.params),
        "se": np.sort(oracle.bse),
        "fitted": np.sort(oracle.fittedvalues),
        "residuals": np.sort(oracle.resid_deviance),
        "pearson_residuals": np.sort(oracle.resid_pearson),
    }
    for field, values in expected.items():
        assert sorted(map(float, fit[field])) == pytest.approx(values, rel=1e-7, abs=1e-9), field
    assert float(fit["deviance"]) == pytest.approx(oracle.deviance, rel=1e-9)
    assert float(fit["null_deviance"]) == pytest.approx(oracle.null_deviance, rel=1e-8)
    if oracle.scale == 1:
        assert float(fit["aic"]) == pytest.approx(oracle.aic, rel=1e-9)


def test_a_large_fit_keeps_its_digits_when_columns_are_nearly_collinear(sampled):
    raw = evaluate('glm("hit ~ year + I(year^2)", "binomial", data)', sampled[1])
    centred = evaluate('glm("hit ~ year + I((year - 2010)^2)", "binomial", data)', sampled[1])
    for field in ("coef", "se"):
        assert float(raw[field][2]) == pytest.approx(float(centred[field][2]), rel=1e-7)


@pytest.mark.parametrize(
    "call",
    [
        'glm([v > 0 for v in x], "binomial", x)',
        'glm([v > 0 for v in x], "binomial", x, "probit")',
        'glm(hit, "binomial", [v > 1 and h == 1 for v, h in zip(x, hit)])',
        'glm(calls*hit, "poisson", hit)',
        'glm(0*hit, "binomial", x)',
        'glm(0*hit + 1, "binomial", x, "cloglog")',
    ],
)
def test_a_large_fit_to_separated_data_is_undefined(sampled, call):
    with pytest.raises(UndefinedError, match="does not converge"):
        evaluate(call, sampled[1]["data"])


def test_a_column_may_be_indexed_row_by_row():
    scope = {"data": {"x": evaluate("seq(1, 2000)", {})}}
    assert evaluate("sum(data.x[i] for i in range(2000))", scope) == 2_001_000


def test_summaries_agree_with_pandas(sampled):
    _, graph, table = sampled
    ours = evaluate("[mean(data.x), sd(data.yield), median(data.x), cor(data.x, data.yield)]", graph)
    theirs = [table.x.mean(), table.crop.std(), table.x.median(), table.x.corr(table.crop)]
    assert list(map(float, ours)) == pytest.approx(theirs, rel=1e-12)


@pytest.mark.parametrize(
    "saved",
    [
        BIRDS,
        BIRDS.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("utf-8-sig"),
        ("Birds of the island,,\n\n" + BIRDS + ",,\n").replace(",", "\t").encode("utf-16"),
        "".join(f'"{n or ""}",{line}\n' for n, line in enumerate(BIRDS.splitlines())),
    ],
)
def test_a_csv_is_read_however_it_was_saved_and_text_stays_text(tmp_path, saved):
    question = lab(tmp_path, "data: {from: birds.csv, keep: [Body_mass_g, Species]}", birds=saved)
    variant = draw(question, "1")
    assert rows_of(variant) == [
        '"Body_mass_g","Species"',
        '3750.5,"Adélie"',
        '5000,"Gentoo"',
        '3.25,"\'=1+1"',
    ]
    assert "| Body\\_mass\\_g | Species |\n| :-: | :-: |\n| $3750.5$ | Adélie |\n| $5000.0$ |" in variant.text
    assert evaluate("data.Species[2]", Graph.of(question, variant.givens)) == "=1+1"


def test_levels_that_look_like_numbers_are_a_factor(tmp_path):
    listed = "children,dose,day\n0,5 mg,31.01.2024\n1,10 mg,2024-02-01\n2+,5 mg,1/2/2024\n"
    question = lab(tmp_path, "data: {from: a.csv}", a=listed)
    table = Graph.of(question, draw(question, "1").givens)["data"]
    assert (table["children"], table["dose"][0]) == (("0", "1", "2+"), "5 mg")


def test_each_student_gets_their_own_sample_of_whole_rows(tmp_path):
    listed = "n,square\n" + "".join(f"{n},{'NA' if n % 10 == 0 else n * n}\n" for n in range(100))
    data = "data: {from: all.csv, rows: 20, gaps: drop, columns: {next: n + 1}}"
    pool = [rows_of(variant)[1:] for variant in draw_pool(lab(tmp_path, data, all=listed), "1", 3)]
    assert len({tuple(rows) for rows in pool}) == 3
    for rows in pool:
        assert len(set(rows)) == 20
        assert set(rows) <= {f"{n},{n * n},{n + 1}" for n in range(100) if n % 10}


def test_an_example_may_pin_its_rows(tmp_path):
    data = "data: {rows: 9, columns: {x: rnorm(rows)}}\nexamples: [{data: mine.csv, expect: {count: 2}}, {}]"
    question = lab(tmp_path, data, mine="x,other\n1,a\n2.5,b\n")
    assert rows_of(example(question)) == ['"x"', "1", "2.5"]
    assert not list(unmet_expectations(question, 0))
    assert example(question, 1) == example(question, 1)


@pytest.mark.parametrize(
    ("data", "listed", "words"),
    [
        ("{from: a.csv}", BIRDS, "line 1: data.from: a.csv: Row 2 has no value for 'Note'.*gaps: drop"),
        ("{from: a.csv}", 'x,y\n"1,200",1\n5,2\n', "Row 2 has '1,200' under 'x', whose comma"),
        ("{from: a.csv}", "x\n" + "\n".join(map(str, range(20))) + "\n7 kg", "Row 22 has '7 kg' under 'x'"),
        ("{from: a.csv}", "x,y\n(0.25),1\n1.5,2\n", r"Row 2 has '\(0.25\)' under 'x'"),
        ("{from: a.csv}", "x,y\n3 750,1\n4 500,2\n", "Row 2 has '3 750' under 'x'"),
        ("{from: a.csv}", "x,y\n39.1 mm,1\n46 mm,2\n", "Row 2 has '39.1 mm' under 'x'"),
        ("{from: a.csv}", "x;y\n3.750;1,5\n4.500;2\n", "Row 2 has '3.750' under 'x', whose point"),
        ("{from: a.csv}", "x,y\n1,#DIV/0!\n2,3\n", "Row 2 has no value for 'y'"),
        ("{from: a.csv}", "1,2\n3,4\n", "first row must name the columns"),
        ("{from: a.csv}", "a b,a.b\n3,4\n", "Two of its columns"),
        ("{from: a.csv}", "x\n" + "1\n" * 10_001, "1 to 10,000 rows, not 10,001"),
        ("{from: a.csv, rows: 3}", "x\n1\n2\n", "only 2 complete rows"),
        ("{from: a.csv, keep: Specie}", BIRDS, "Did you mean 'Species'"),
        ("{from: b.csv}", "x\n1", "there is no file b.csv"),
        ("{from: ../a.csv}", "x\n1", "outside its folder"),
        ("{from: /etc/a.csv}", "x\n1", "outside its folder"),
        ("{from: a.csv}", "x\n" + "1" * 10**7, "larger than 10 MB"),
        ("{rows: 10001, columns: {x: 1}}", "", "1 to 10,000 rows"),
        ("{rows: 5, columns: {x: y, y: 1}}", "", "a column above this one"),
        ("{rows: 5, file: ../x.csv, columns: {x: 1}}", "", "name it like"),
        ("{rows: 5}", "", "give `rows` and `columns`"),
    ],
    ids=range(21),
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, data, listed, words):
    with pytest.raises(UserError, match=words):
        draw(lab(tmp_path, f"data: {data}", a=listed), "1")


def test_a_link_out_of_the_folder_is_refused(tmp_path):
    (tmp_path / "secret.csv").write_text("x\n1\n", "utf-8")
    (tmp_path / "bank").mkdir()
    (tmp_path / "bank" / "a.csv").symlink_to(tmp_path / "secret.csv")
    with pytest.raises(UserError, match="links to a file outside"):
        lab(tmp_path / "bank", "data: {from: a.csv}")


def test_a_list_of_symbols_is_real(tmp_path):
    assert lab(tmp_path, "symbols: [x, y]").spec.symbols == {"x": "real", "y": "real"}


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("qt(0.975, 9)", r"2.26215{\ldots}"),
        ("-pt(-30, 9)", r"-1.24185\ldots \times 10^{-10}"),
        ("sqrt(12465339081549321)/16665000", r"6.69956{\ldots}"),
        ("dbinom(3, 10, 0.3)", r"\frac{66706983}{250000000}"),
    ],
)
def test_an_inexact_value_is_not_printed_as_a_long_fraction(expression, printed):
    assert latex(evaluate(expression, {})) == printed
