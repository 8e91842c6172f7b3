from types import SimpleNamespace

import pytest

from problemgen.answers.records import Key, Variable
from problemgen.questions.solve.hints import worded_shape
from problemgen.web.previews import reading

X = (Variable("x"),)
PROBES = [
    "1 2 3 4",
    "1,2,3,4",
    "1 2 3 4 5 6",
    "2 -3",
    "2 -3 -4",
    "1,5",
    "(1,2)",
    "(1 2)",
    "a=b=0",
    "lhs = rhs",
    "x = 2",
    "x^2 + C",
    "logit",
    "5 km",
    "5 s",
    "5 blorps",
]


def preview(key, typed, hint=""):
    return reading(SimpleNamespace(key=key, unit=key.unit, shape=worded_shape(key, hint, "")), typed)


def chain(end):
    return Key("steps", f"x + x = 2x = {end}", (Variable("x"),), start="x + x", end=end)


@pytest.mark.parametrize(
    "keys",
    [
        (Key("set", "{}"), Key("set", "{(1, 2)}"), Key("set", "{1, 2}")),
        (Key("list", "1"), Key("list", "1, 2"), Key("list", "1, 2, 3")),
        (Key("list", "(0, 0), (1, 1)", path=True), Key("list", "(0, 0), (0, 1), (1, 1)", path=True)),
        (Key("matrix", "[1, 2; 3, 4]"), Key("matrix", "[1, 2, 3; 4, 5, 6]")),
        (chain("4x/2"), chain("3x - x")),
        (Key("equation", "x = 2", X), Key("equation", "ln(x) = 2", X)),
        (Key("antiderivative", "x^2", X), Key("antiderivative", "ln(x) + C", X)),
        (Key("words", "logit"), Key("words", "probit")),
        (Key("number", "5000", sf=2, unit="m"), Key("number", "1/3", sf=2, unit="m")),
        (Key("number", "5000", tolerance="1%"), Key("number", "2", tolerance="1%")),
    ],
)
def test_no_probe_tells_two_keys_apart(keys):
    for typed in PROBES:
        assert len({str(preview(key, typed)) for key in keys}) == 1, typed


def test_a_length_that_the_sheet_states_is_used():
    assert not preview(Key("list", "1, 2"), "2 -3", "2 values in order")["unreadable"]
    assert preview(Key("list", "1, 2"), "2 -3", "in order")["unreadable"]


def test_equations_antiderivatives_and_units_are_previewed():
    for key, typed in (
        (Key("equation", "x = 2", X), "3x = 1"),
        (Key("antiderivative", "x^2", X), "x + k"),
        (Key("exact", "7", unit="m"), "5 km"),
    ):
        assert "Read as" in preview(key, typed)["html"]
    assert preview(Key("exact", "7", unit="m"), "5 km")["html"].endswith(" m")
    assert "measures something else" in preview(Key("exact", "7", unit="m"), "5 s")["html"]
    assert preview(Key("equation", "x = 2", X), "3x")["unreadable"]


def test_the_ends_of_a_chain_can_be_named():
    assert not preview(chain("4x/2"), "lhs = 2x = rhs")["unreadable"]
