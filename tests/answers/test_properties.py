"""Seeded properties: equal is correct, unequal is not, and nothing typed can break the marker."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import mathra
import mpmath
import pytest

from problemgen.answers.marker import judge, mark, read
from problemgen.questions.marking.carrying import exact_value
from tests.answers import generators
from tests.answers.generators import KEYS, LEAVES, TEMPLATES, formula, perturbed, rewritten, value, written

NESTS = [("ln(", ")"), ("f(", ")"), ("(", ")^2"), ("(", "+1)^2*x"), ("-(", ")"), (r"\frac{1}{", "}")]
POINTS = [{"x": "0.7", "beta": "-1.3"}, {"x": "-2.1", "beta": "0.4"}]


def verdict(key, answer, style):
    return judge(written(key, "plain"), written(answer, style), "expression", ["x", "beta"]).verdict


@pytest.mark.parametrize("style", TEMPLATES)
@pytest.mark.parametrize("leaves", [LEAVES, LEAVES[:5]], ids=["formulas", "numbers"])
def test_an_equal_form_is_correct_and_a_perturbed_one_is_not(style, leaves):
    random, refused = Random(style), 0
    for _ in range(60):
        key = formula(random, random.randint(1, 3), leaves)
        equal = rewritten(random, key)
        assert verdict(key, equal, style) == "correct", written(equal, style)
        changed = perturbed(random, equal)
        with mpmath.workdps(150):
            try:
                differs = any(abs(value(key, point) - value(changed, point)) > 1e-100 for point in POINTS)
            except ZeroDivisionError:
                differs = True
        if differs:
            assert verdict(key, changed, style) == "incorrect", written(changed, style)
            refused += 1
    assert refused > 30


def test_rounding_agrees_with_mpmath():
    random = Random(1)
    for _ in range(150):
        key, dp = ("ln", generators.positive(formula(random, 2, LEAVES[:5]))), random.randrange(6)
        with mpmath.workdps(80):
            units = int(mpmath.nint(value(key, {}) * 10**dp))
        verdicts = [
            judge(written(key, "plain"), f"{units + off}.0E-{dp}", "number", dp=dp).verdict
            for off in (-1, 0, 1)
        ]
        assert verdicts == ["incorrect", "correct", "incorrect"]


def check_survives(key, text):
    result = mark(key, text)
    assert result.credit is None or 0 <= result.credit <= 1
    assert (result.credit is None) == (result.verdict in ("unreadable", "review"))
    assert result.reason.isprintable()
    if result.verdict == "unreadable":
        assert 0 <= result.position < len(text)
    reading = read(key, text)
    assert result.read_as in ("", reading.read_as)
    if reading.read_as:
        mathra.render(reading.read_as, strict=True)
    if key.kind not in ("steps", "text"):
        exact_value(key, text)


@pytest.mark.parametrize("key", KEYS, ids=lambda key: f"{key.kind}:{key.value}")
def test_arbitrary_text_gets_a_verdict_that_can_be_shown(key):
    random = Random(key.value)
    for _ in range(250):
        check_survives(key, generators.wild_text(random))


@pytest.mark.parametrize(
    "text",
    [
        *(opening * n + "x" + closing * n for n in (7, 15, 19, 49) for opening, closing in NESTS),
        *(
            unit * (1990 // len(unit)) + "1"
            for unit in ("1=", "x^399/(x+1)^399+", "sin(1e999)+", "1,", "½", "|", "-")
        ),
        "1/" * 140 + "1",
        "ﷺ" * 2000,
        "1" * 5_000_000,
    ],
    ids=lambda text: f"{text[:12]!a}{len(text)}",
)
def test_deep_and_long_text_gets_a_verdict_that_can_be_shown(text):
    for key in KEYS[4], KEYS[6], KEYS[10], KEYS[16]:
        check_survives(key, text)


def test_threads_get_the_same_verdicts():
    answers = [f"ln(3) + {sign}e^(-{n})(ln 4 - 2 ln 2 + {n % 2})" for n in range(1, 900, 15) for sign in "+-"]
    with ThreadPoolExecutor(4) as pool:
        verdicts = [result.verdict for result in pool.map(lambda answer: judge("ln(3)", answer), answers)]
    assert verdicts == ["incorrect" if n % 2 else "correct" for n in range(1, 900, 15) for _ in "+-"]
