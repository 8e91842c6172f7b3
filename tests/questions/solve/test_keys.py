"""Tolerances, units, equations, antiderivatives and words, as an author writes them."""

import pytest

from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw
from tests.questions.writing import question


def asking(*settings):
    lines = "".join(f"        {setting}\n" for setting in settings)
    return question(
        "title: Lines\nsymbols: {a: positive, x: real, y: real}\n"
        "stories: [{term: odds ratio | OR, unit: km/h}]\ngiven: {n: 3}\nsolve: {mean: n + 1}\n"
        f"parts:\n  - solution: So.\n    answers:\n      slope: {{value: 2*n}}\n      it:\n{lines}"
    )


def answer_of(*settings):
    return list(draw(asking(*settings), "1").answers)[1]


def result_of(settings, typed, slope="6"):
    asked = asking(*settings)
    return QuestionMarker(lambda: asked).mark(draw(asked, "1"), {"slope": slope, "it": typed})["it"]


NEAR = ("value: 100*n", "tolerance: 1%")
SPEED = ("value: 5*slope", "unit: m/s")
LINE = ("value: y = slope*x + 1", "mistakes: {value: y = slope*x, say: No intercept.}")
PRIMITIVE = ("kind: antiderivative", "value: a*slope*x^2", "vars: [x, a]")
LINK = ("kind: words", "value: logit | log odds", "mistakes: {value: probit | normit, say: Not that.}")


@pytest.mark.parametrize(
    ("settings", "typed", "verdict"),
    [
        (NEAR, "302.9", "correct"),
        (NEAR, "303.1", "incorrect"),
        (("value: '[n, 2*n]'", "tolerance: 0.1"), "3.1, 5.95", "correct"),
        (("value: 1/n", "tolerance: 0"), "2/6", "correct"),
        (SPEED, "30", "correct"),
        (SPEED, "108 km/h", "correct"),
        (SPEED, "30 km/h", "incorrect"),
        (LINE, "2y - 12x = 2", "correct"),
        (LINE, "y = 6x + 2", "incorrect"),
        (PRIMITIVE, "6a x^2 + 7 + K", "correct"),
        (PRIMITIVE, "6a x^2", "partial"),
        (PRIMITIVE, "6a x^2 + x + C", "incorrect"),
        (LINK, "Log-odds", "correct"),
        (LINK, "normit", "incorrect"),
        (LINK, "sigmoid", "review"),
        (("value: n", "label: $k_<< n >>$", "labels: [count, tally]"), "tally = 3", "correct"),
    ],
)
def test_an_answer_is_marked_by_its_settings(settings, typed, verdict):
    assert result_of(settings, typed).verdict == verdict


@pytest.mark.parametrize(
    ("settings", "typed"), [(SPEED, "2500 cm/s"), (LINE, "y - 1 = 5x"), (PRIMITIVE, "5a x^2 + C")]
)
def test_a_slip_is_followed_through(settings, typed):
    assert result_of(settings, typed, slope="5").verdict == "follow-through"


@pytest.mark.parametrize(("settings", "typed"), [(LINE, "6x = y"), (LINK, "Probit")])
def test_a_listed_mistake_is_recognised(settings, typed):
    assert result_of(settings, typed).mistake == "listed-1"


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("logit", "logit"),
        ("Student's t|t", "Student's t | t"),
        ("[logit, log odds]", "logit | log odds"),
        ("story.term", "odds ratio | OR"),
        ("""'"mean"'""", "mean"),
        ("""'["odd", "uneven"] if n % 2 == 1 else "even"'""", "odd | uneven"),
    ],
)
def test_a_term_is_bare_words_or_an_expression(written, key):
    assert answer_of("kind: words", f"value: {written}").key.value == key


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        (NEAR, "to within 1%"),
        (("value: 1/n", "dp: 3", "tolerance: 0.002"), "3 d.p., to within 0.002"),
        (("value: 1/n", "dp: 3", "tolerance: 0"), "3 d.p."),
        (("value: 1/n", "tolerance: 0"), "exact"),
        (("value: '[n, 2*n]'", "tolerance: ±5%"), "2 values, to within 5%"),
    ],
)
def test_the_hint_says_what_accuracy_is_wanted(settings, hint):
    assert answer_of(*settings).hint.replace(" in order", "") == hint


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        (("value: n", "unit: kg*m/s^2"), "$3$\N{NO-BREAK SPACE}kg·m/s²"),
        (("value: n", "unit: << story.unit >>"), "$3$\N{NO-BREAK SPACE}km/h"),
        (("value: n", "unit: US$"), "$3$\N{NO-BREAK SPACE}US\\$"),
        (LINE, "$y = 6 x + 1$"),
        (PRIMITIVE, "$6 a x^{2} + C$"),
        (LINK, "logit"),
    ],
)
def test_solutions_show_a_whole_answer(settings, shown):
    assert answer_of(*settings).shown == shown


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (("value: n", "tolerance: -1"), "give a positive decimal"),
        (("value: n", "tolerance: 0,5"), "give a positive decimal"),
        (("value: n", "unit: m", "percent: true"), "cannot have a `unit`"),
        ((*LINK, "unit: m"), "`unit` is only for"),
        (("kind: equation", "value: n*x"), "written `left = right`"),
        (("kind: expression", "value: y = n*x"), "written `left = right`"),
        (("value: y = n*x", "mistakes: {value: x, say: No.}"), "written `left = right`"),
        (("kind: antiderivative", "value: a*x"), "variable of integration first"),
        (("kind: antiderivative", "value: x^2 + a", "vars: x"), "leave the constant a out"),
        (("kind: antiderivative", "value: [x, 1]"), "found a list"),
        (("kind: words", "value: mean"), "also the name of a value"),
        (("kind: words", "value: << story.term >>"), "cannot read"),
    ],
)
def test_a_faulty_answer_is_explained(settings, message):
    with pytest.raises(FileError, match=message):
        answer_of(*settings)
