"""Forms, mistakes, model answers, exact values and the command."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
import sympy
from click.testing import CliRunner

from problemgen.answers.marker import judge, mark
from problemgen.answers.model_answers import model_text
from problemgen.answers.records import Key, Mistake, Variable
from problemgen.cli.judge_command import judge as command
from problemgen.errors import UserError
from problemgen.maths.values import symbol
from problemgen.questions.marking.carrying import exact_value
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking

X = (Variable("x"),)


@pytest.mark.parametrize(
    ("key", "full", "half"),
    [
        (Key("exact", "8/50", forms=("lowest-terms",)), ["4/25", "8/50 = 4/25"], ["8/50", "0.16", "(2/5)^2"]),
        (Key("exact", "-3", forms=("lowest-terms",)), ["-3"], ["-3/1", "-6/2"]),
        (
            Key("exact", "2*ln(3) - ln(2)", forms=("single-log",)),
            ["ln 4.5"],
            ["ln 9 - ln 2", "ln(e^(ln 9 - ln 2))"],
        ),
        (Key("exact", "1/8", forms=("decimal",)), ["0.125", "1.25e-1"], ["1/8"]),
        (Key("exact", "C(5,2)", forms=("integer",)), ["10"], ["C(5,2)", "20/2"]),
        (
            Key("expression", "x^2-1", X, forms=("expanded",)),
            ["-1+xx"],
            ["(x-1)(x+1)", "(x+1)^2-2x-2", "-(1-x^2)"],
        ),
        (
            Key("expression", "x*(x-1)*(x+1)", X, forms=("factored",)),
            ["-x(1-x)(1+x)"],
            ["x^3-x", "x(x^2-1)", "1(x^3-x)"],
        ),
        (Key("expression", "1/(1+e^(-x))", X, without=("sigma",)), ["e^x/(1+e^x)"], ["expit(x)", "1-σ(-x)"]),
        (Key("exact", "3", without=("log", "exp")), ["3"], ["log2(8)", "3e^0"]),
        (Key("exact", "3/4", in_question=True), ["3/4", "expit(ln 3) = 0.75"], ["expit(ln 3)", "σ(ln 3)"]),
        (Key("exact", "-ln(3)", in_question=True), ["ln(1/3)"], ["logit(1/4)"]),
        (Key("exact", "1/(1+e)", in_question=True), ["expit(-1)"], []),
        (Key("number", "1000*ln(3)", sf=3), ["1100", "1.10e3", "1.1×10^3"], ["1098.6", "1000 ln 3"]),
    ],
)
def test_a_right_value_in_a_ruled_out_form_earns_half(key, full, half):
    assert {mark(key, answer).credit for answer in [*full, model_text(key)]} == {1}
    assert all((mark(key, answer).verdict, mark(key, answer).credit) == ("partial", 0.5) for answer in half)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (Key("exact", "2*ln(3)"), "2*ln(3)"),
        (Key("number", "1/8", dp=2), "0.13"),
        (Key("number", "-ln(2)/ln(256)", dp=2), "-0.13"),
        (Key("number", "-1/1000", dp=2), "0.00"),
        (Key("number", "5/2", dp=0), "3"),
        (Key("number", "9.96", sf=2), "10"),
        (Key("number", "1/1000", sf=2), "0.0010"),
        (Key("number", "12345", sf=2), "12000"),
        (Key("interval", "[ln(3), oo)", dp=2), "[1.10, oo)"),
        (Key("list", "(0, 1/3), (1, undefined)", dp=1), "(0.0, 0.3), (1.0, undefined)"),
        (Key("set", "{1/3, -2/3}", dp=1), "{0.3, -0.7}"),
        (Key("matrix", "[[1/3, 1], [0, 2/3]]", dp=1), "[[0.3, 1.0], [0.0, 0.7]]"),
        (Key("exact", "-2*ln(3) + ln(2)", forms=("single-log",)), "ln(2/9)"),
    ],
)
def test_model_text_is_rounded_half_away_from_zero_and_earns_full_marks(key, text):
    assert model_text(key) == text
    assert mark(key, text).verdict == "correct"


@pytest.mark.parametrize(
    ("key", "wrong", "answer"),
    [
        (Key("exact", "99/49"), "2", "2.0"),
        (Key("exact", "ln(3)"), "ln(2)", "0.693"),
        (Key("number", "ln(3)", dp=2), "ln(2)", "0.69"),
        (Key("expression", "x*(1-x)", X), "x^2", "xx"),
        (Key("interval", "(1, e)", X), "(0, 1)", "0 < x < 1"),
        (Key("list", "1, 2"), "2, 1", "2 1"),
        (Key("set", "{1, 2}"), "{1}", "1"),
        (Key("matrix", "[[1, 2], [3, 4]]"), "[[1, 3], [2, 4]]", "1 3; 2 4"),
        (Key("choice", "A", options=3), "B", "(b)"),
        (Key("choice", "A, C", options=4, several=True), "B", "abc"),
        (Key("order", "A, B, C"), "C, B", "acb"),
    ],
)
def test_a_listed_mistake_is_named(key, wrong, answer):
    key = replace(key, mistakes=(Mistake(wrong, "Not quite.", "slip"),))
    result = mark(key, answer)
    assert (result.verdict, result.credit, result.mistake, result.reason) == (
        "incorrect",
        0,
        "slip",
        "Not quite.",
    )
    assert mark(key, model_text(key)).mistake is None


def test_a_rounding_of_both_key_and_mistake_keeps_its_half():
    assert mark(Key("exact", "99/49", mistakes=(Mistake("100/49", "No."),)), "2.0").verdict == "inexact"


@pytest.mark.parametrize(
    ("key", "answer", "settings", "name"),
    [
        ("ln(3)", "ln(1/3)", {}, "wrong sign"),
        ("ln(3)", "-1.10", {"kind": "number", "dp": 2}, "wrong sign"),
        ("-1, 2", "1, -2", {"kind": "list"}, "wrong sign"),
        ("3", "1/3", {}, "reciprocal"),
        ("x/(1-x)", "1/x - 1", {"kind": "expression", "vars": ["x"]}, "reciprocal"),
        ("1/4", "0.75", {}, "complement"),
        ("2*ln(3)", "0.954", {}, "base-10 logarithm"),
        ("ln(3)", "log10(3)", {}, "base-10 logarithm"),
        ("1/4", "25", {}, "percent for proportion"),
        ("5/7", "71.4", {"kind": "number", "dp": 3}, "percent for proportion"),
        ("25", "25%", {}, "percent for proportion"),
        ("3", "-2", {}, None),
    ],
)
def test_generic_mistakes_are_named(key, answer, settings, name):
    result = judge(key, answer, **settings)
    assert (result.verdict, result.mistake) == ("incorrect", name)


def test_a_formula_is_not_rescued_by_rounding_it_to_the_key():
    assert judge("2", "99/49 ≈ 2").verdict == "review"
    assert judge("exp(0.36164)", "e^0.3616 = 1.44", "number", dp=2).verdict == "correct"


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (Key("exact", "1/2x"), "The key '1/2x' cannot be read"),
        (Key("exact", "1/0"), "write 'undefined'"),
        (Key("exact", ""), "cannot be read"),
        (Key("exakt", "1"), "Did you mean 'exact'"),
        (Key("number", "1"), "give dp or sf"),
        (Key("number", "1", dp=-1), "dp must be"),
        (Key("exact", "1", mistakes=(Mistake("(", ""),)), "listed mistake"),
        (Key("expression", "sqrt(-1-x^2)", X), "too few values"),
        (Key("expression", "x", (Variable("x", "1", "0"),)), "No value of x"),
        (Key("steps", "1 = 1", definitions=(("f(z)", "g(z)"),)), "definition of f"),
        (Key("choice", "E", options=4), "use A to D"),
    ],
)
def test_a_bad_key_is_the_authors_error(key, message):
    with pytest.raises(UserError, match=message):
        mark(key, "1")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"form": "decimal"}, "no setting called 'form'. Did you mean 'forms'"),
        ({"value": "2"}, "no setting called 'value'"),
        ({"forms": ["simple"]}, "forms cannot be 'simple': give one of lowest-terms"),
        ({"forms": 3}, "forms cannot be 3: give a list"),
        ({"dp": "2"}, "dp cannot be '2': give a whole number"),
        ({"sf": 2.5}, "sf cannot be 2.5"),
        ({"path": "no"}, "give True or False"),
        ({"vars": None}, "vars cannot be None"),
        ({"positive": [1]}, "positive cannot be 1: give text"),
        ({"definitions": [["p"]]}, "definitions cannot be"),
        ({"kind": ["set"]}, "kind cannot be"),
        ({"key": 1}, "key cannot be 1: give text"),
        ({"answer": None}, "answer cannot be None"),
        ({"kind": "witness", "key": "x > 0", "vars": "x", "colour": "red"}, "no setting called 'colour'"),
    ],
)
def test_a_bad_setting_is_the_users_error(settings, message):
    with pytest.raises(UserError, match=message):
        judge(**{"key": "1", "answer": "1", **settings})


@pytest.mark.parametrize("forms", ["lowest-terms", ["lowest-terms"], {"lowest-terms"}])
def test_a_setting_may_be_text_or_any_collection(forms):
    assert judge("1/2", "1/2", forms=forms).credit == 1
    assert judge("1/2", "2/4", forms=forms).credit < 1


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        (Key("exact", "1"), "OR = 0,25", sympy.Rational(1, 4)),
        (Key("exact", "1"), "2 ln 3 ≈ 2.20", 2 * sympy.log(3)),
        (Key("exact", "1"), "expit(ln 3)", sympy.Rational(3, 4)),
        (Key("exact", "1"), "e^0.3616", sympy.exp(sympy.Rational(226, 625))),
        (Key("exact", "1"), "∛(-8)", -2),
        (Key("exact", "1"), "-inf", -sympy.oo),
        (Key("exact", "1"), "DNE", sympy.nan),
        (Key("expression", "x", X), "x(1-x)", symbol("x") * (1 - symbol("x"))),
        (Key("list", "(0,0), (1,1)"), "(0,1) (2,3)", ((0, 1), (2, 3))),
        (Key("matrix", "[[1,2],[3,4]]"), "0 1; 2 3", ((0, 1), (2, 3))),
        (Key("set", "{X}", names=("X", "Y", "Z")), "z:x, Y", frozenset({"XZ", "Y"})),
        (Key("interval", "(0,1)", X), "x >= 2", sympy.Interval(2, sympy.oo)),
        (Key("choice", "A"), "b", "B"),
        *[
            (Key("exact", "1"), typed, None)
            for typed in ("", "1/2x", "1/0", "ln(-1)", "7^999", "sqrt(10^60+1)")
        ],
    ],
)
def test_exact_values(key, typed, value):
    assert exact_value(key, typed) == value


def test_marking_imports_neither_sympy_nor_the_typesetter():
    program = (
        "import sys; from problemgen.answers.marker import judge; judge('ln(4)', '2 ln 2');"
        "print({'sympy', 'weasyprint'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "arguments",
    [
        ["-1/2", "-0.5"],
        ["-tanh(1)", "-sinh(1)/cosh(1)"],
        ["--kind", "number", "-ln(3)", "--dp", "2", "-1.10"],
        ["s/sqrt(n)", "sqrt(s^2/n)", "--kind", "expression", "--positive", "s,n"],
        ["{XY}", "yx", "--kind", "set", "--names", "X,Y"],
    ],
)
def test_the_command_takes_negative_numbers_and_options(arguments):
    output = CliRunner().invoke(command, arguments).output
    assert output.startswith("correct: ")
    assert "Read as: " in output


def test_the_command_points_at_the_fault_and_gives_json():
    assert CliRunner().invoke(command, ["1", "ln 3/2"]).output.endswith("  ln 3/2\n      ^\n")
    assert json.loads(CliRunner().invoke(command, ["2/3", ".67", "--json"]).output)["credit"] == 0.5


def test_a_reason_and_a_reading_stay_in_the_language_asked_for():
    result = judge("x/2", "1,5/3x", "expression", ["x"], language="de")
    assert result.code == "needs-brackets"
    assert "1,5/(3*x)" in result.reason
    with speaking(find_language("de")):
        assert result.reason == judge("x/2", "1,5/3x", "expression", ["x"]).reason
    assert judge("1.5", "1.5", language="de").read_as == "1{,}5"
