"""An absolute or relative tolerance, on numbers and on collections of them."""

import pytest
from click.testing import CliRunner

from problemgen.answers.marker import judge, mark
from problemgen.answers.model_answers import model_text
from problemgen.answers.records import Key, Mistake
from problemgen.cli.judge_command import judge as command
from problemgen.errors import UserError


@pytest.mark.parametrize(
    ("kind", "key", "settings", "right", "wrong"),
    [
        (
            "number",
            "Phi(9/7)",
            {"dp": 4, "tolerance": "0.002"},
            ["0.9015", "Phi(1.29)"],
            ["0.9028", "0.0993"],
        ),
        ("number", "5230", {"tolerance": "1%"}, ["5200", "5.18e3", "5282.3"], ["5283", "5177.6"]),
        ("number", "-5230", {"tolerance": "1 %"}, ["-5200"], ["5230", "-5283"]),
        ("number", "0.3", {"tolerance": 0.1}, ["0.2", "0.4", "40%"], ["0.4001", "0.1999"]),
        ("number", "0", {"tolerance": "5%"}, ["0"], ["0.0001"]),
        ("number", "ln(3)", {"dp": 1, "tolerance": 1e-05}, ["1.1"], ["1.2"]),
        ("number", "ln(3)", {"dp": 2, "tolerance": 0}, ["1.10"], ["1.09"]),
        ("number", "5230", {"sf": 2, "tolerance": "2%"}, ["5200", "5300"], ["5400"]),
        ("number", "35", {"percent": True, "tolerance": "0.5"}, ["35.4%", "34.6"], ["35.6%", "0.35"]),
        ("number", "35", {"percent": True, "tolerance": "1%"}, ["35.3%"], ["35.5%"]),
        ("exact", "pi", {"tolerance": "0.01%"}, ["pi", "3.1416", "355/113"], ["3.14", "22/7"]),
        ("list", "1, 100", {"tolerance": "1%"}, ["1.01, 99"], ["1.5, 100", "100, 1"]),
        ("list", "(0, 1), (2, oo)", {"tolerance": "0.1"}, ["(0.1, 0.9), (2, oo)"], ["(0.2, 1), (2, oo)"]),
        ("set", "{1, 1.15}", {"tolerance": "0.1"}, ["1.08, 0.95", "1.2, 1"], ["1.08", "0.95, 0.96"]),
        ("matrix", "[[1, 2], [3, 4]]", {"tolerance": "0.1"}, ["1.1 2; 3 3.9"], ["1.2 2; 3 4"]),
        ("interval", "[1, 3]", {"tolerance": "0.1"}, ["[0.9, 3.1]", "2 ± 1.1"], ["[0.8, 3]", "2.1 ± 1.1"]),
    ],
)
def test_a_value_within_the_tolerance_is_right(kind, key, settings, right, wrong):
    verdicts = {answer: judge(key, answer, kind, **settings).verdict for answer in right + wrong}
    assert verdicts == dict.fromkeys(right, "correct") | dict.fromkeys(wrong, "incorrect")


def test_demands_on_form_still_hold():
    assert judge("5230", "5231", "number", sf=2, tolerance="1%").verdict == "partial"


def test_mistakes_are_named_within_the_tolerance():
    key = Key("number", "Phi(9/7)", dp=4, tolerance="0.002", mistakes=(Mistake("Phi(3/7)", "No.", "slip"),))
    named = [mark(key, answer).mistake for answer in ("0.6664", "0.0985", "0.0100")]
    assert named == ["slip", "complement", None]


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (Key("number", "Phi(9/7)", tolerance="0.002"), "0.9007"),
        (Key("number", "Phi(9/7)", dp=2, tolerance="0.002"), "0.90"),
        (Key("number", "5230", tolerance="1%"), "5230"),
        (Key("number", "1/3000", tolerance="0.1"), "0.00033"),
        (Key("list", "1/2, 0, -200/3", tolerance="1%"), "0.5, 0, -66.67"),
        (Key("exact", "2/6", tolerance="1%", forms=("lowest-terms",)), "1/3"),
    ],
)
def test_the_model_answer_is_a_decimal_that_earns_full_marks(key, text):
    assert model_text(key) == text
    assert mark(key, text).verdict == "correct"


@pytest.mark.parametrize("tolerance", ["-1", -0.5, "lots", "1%%", "100%", float("nan"), True, [1], "1e999"])
def test_a_bad_tolerance_is_refused(tolerance):
    with pytest.raises(UserError, match="tolerance"):
        judge("1", "1", tolerance=tolerance)


@pytest.mark.parametrize(("kind", "key"), [("choice", "A"), ("expression", "2*x")])
def test_a_tolerance_needs_numbers(kind, key):
    with pytest.raises(UserError, match="applies to numbers"):
        judge(key, key, kind, vars="x", tolerance="1%")


def test_the_command_takes_a_tolerance():
    result = CliRunner().invoke(command, ["5230", "5200", "--kind", "number", "--tolerance", "1%"])
    assert result.output.startswith("correct")


@pytest.mark.parametrize("unit", [" ", "m" * 100, 5])
def test_a_bad_unit_is_refused(unit):
    with pytest.raises(UserError, match="unit cannot be"):
        judge("1", "1", unit=unit)


def test_the_tolerance_is_in_the_keys_unit():
    arguments = ["--kind", "number", "--tolerance", "5", "--unit", "g"]
    outputs = [
        CliRunner().invoke(command, ["523.2", mass, *arguments]).output for mass in ("0.52 kg", "0.51 kg")
    ]
    assert [output.partition(":")[0] for output in outputs] == ["correct", "incorrect"]
