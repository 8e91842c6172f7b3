import pytest

from problemgen.answers.records import Key, Variable
from problemgen.course.report.answer_values import value_of
from problemgen.course.report.relations import relations

EXACT = Key("exact", "7")
ROUNDED = Key("number", "7", dp=2)
FORMULA = Key("expression", "x", variables=(Variable("x"),))
LIST = Key("list", "1, 2, 3")
INTERVAL = Key("interval", "[1, 2]")


@pytest.mark.parametrize(
    ("key", "spellings", "other"),
    [
        (EXACT, ["3/4", "0.75", "6/8", r"\frac{3}{4}", "p = 75%"], "0.7500001"),
        (EXACT, ["ln(4)", "2 ln 2", "ln(8) - ln(2)"], "1.386294"),
        (EXACT, ["2", "sqrt(2)^2", "exp(ln(2))"], "-2"),
        (ROUNDED, ["0.67", "2/3", "0.667"], "0.66"),
        (FORMULA, ["(x+1)^2", "x^2 + 2x + 1"], "x^2 + 1"),
        (Key("exact", "7", unit="m"), ["30", "30 m", "3000 cm"], "30 cm"),
        (Key("words", "logit"), ["probit", "the Probit."], "identity"),
        (Key("antiderivative", "x", FORMULA.variables), ["sin(x)^2 + C", "k - cos(x)^2"], "cos(x)^2 + C"),
        (Key("equation", "x = y", (Variable("x"), Variable("y"))), ["y = 2x", "4x - 2y = 0"], "x = 2y"),
        (LIST, ["1/2, 4, 5", "0.5; 4; 10/2"], "4, 1/2, 5"),
        (Key("set", "{1, 2}"), ["{3, 1/2}", "{0.5, 3}"], "{3}"),
        (Key("set", "{XY}", names=("X", "Y", "Z")), ["{XZ, Y}", "{Y, ZX}"], "{YZ, X}"),
        (INTERVAL, ["(0, 3]", "0 < x <= 3"], "[0, 3]"),
        (INTERVAL, ["(1, oo)", "x > 1"], "(-oo, 1)"),
        (Key("choice", "A", options=4, several=True), ["B, C", "c and b"], "B"),
        (Key("order", "A, B", options=4, after=(("A", ()), ("B", ("A",)))), ["B, C", "b c"], "C, B"),
    ],
)
def test_spellings_of_one_value_are_grouped(key, spellings, other):
    identities = {value_of(key, text).identity for text in spellings}
    assert len(identities) == 1
    assert value_of(key, other).identity not in identities


def test_shuffled_options_are_compared_by_what_they_say():
    for key, first, second in (
        (Key("choice", "A", options=2), "A", "B"),
        (Key("list", "A, A", names=("A", "B")), "A, B", "B, A"),
    ):
        assert value_of(key, first, ("up", "down")) == value_of(key, second, ("down", "up"))
        assert value_of(key, first, ("up", "down")) != value_of(key, first, ("down", "up"))


@pytest.mark.parametrize("text", ["1/0", "10^400", "10^10^10", "(3", "sqrt(-1)"])
def test_an_answer_without_a_usable_value_has_none(text):
    assert value_of(EXACT, text) is None


@pytest.mark.parametrize(
    ("key", "answer", "right", "relation"),
    [
        (EXACT, "-ln(3)", "ln(3)", "the key with the opposite sign"),
        (EXACT, "3/7", "7/3", "1 ÷ the key"),
        (EXACT, "2/7", "5/7", "1 − the key"),
        (EXACT, "9/49", "3/7", "the square of the key"),
        (EXACT, "5", "ln(5)", "e to the power of the key"),
        (EXACT, "7/6", "7/3", "1/2 × the key"),
        (EXACT, "12", "13", "the key − 1"),
        (EXACT, "7 ln(2)", "7", "0.69315 × the key"),
        (ROUNDED, "0.67", "0.33", "2 × the key"),
        (Key("number", "7", tolerance="0.002"), "0.0985", "0.9007", "1 − the key"),
        (FORMULA, "3x^2", "x^2", "3 × the key"),
        (LIST, "2, 4, 8", "1, 2, 4", "2 × the key"),
        (LIST, "4, 2, 1", "1, 2, 4", "the key's entries in another order"),
        (INTERVAL, "(1, 2)", "[1, 2]", "the key's numbers with other brackets"),
    ],
)
def test_relations_to_the_key(key, answer, right, relation):
    assert relation in relations(value_of(key, answer), value_of(key, right))


def test_a_relation_must_fit_every_entry():
    assert list(relations(value_of(LIST, "2, 4, 9"), value_of(LIST, "1, 2, 4"))) == []
    assert list(relations(value_of(LIST, "2, 4"), value_of(LIST, "1, 2, 4"))) == []
