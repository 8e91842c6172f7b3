"""`factored` and `expanded`, with sympy as the oracle."""

import random

import pytest
import sympy

from problemgen.answers.marker import judge

x, y = sympy.symbols("x y")


def verdict(key, answer, form):
    key, answer = (str(side).replace("**", "^") for side in (key, answer))
    return judge(key, answer, "expression", "x y", forms=[form]).verdict


def groupings(seed):
    """A random polynomial, and its factors with some of them multiplied together."""
    stream = random.Random(seed)
    factors = [
        stream.choice((x, 2 * x, x**2, x * y, x**2 + x, y**2)) + stream.choice((-9, -1, 1, 3, 7, y))
        for _ in range(stream.randint(1, 4))
    ]
    for _ in range(4):
        stream.shuffle(factors)
        cut = stream.randint(1, len(factors))
        yield sympy.prod(factors), [sympy.expand(sympy.prod(factors[:cut])), *factors[cut:]]


@pytest.mark.parametrize("seed", range(40))
def test_forms_agree_with_sympy(seed):
    for whole, parts in groupings(seed):
        answer = "*".join(f"({part})" for part in parts)
        is_factored = all(sum(power for _, power in sympy.factor_list(part)[1]) == 1 for part in parts)
        for key in (sympy.factor(whole), sympy.expand(whole)):
            assert verdict(key, answer, "factored") == ("correct" if is_factored else "partial"), (
                key,
                answer,
            )
            assert verdict(key, sympy.factor(whole), "factored") == "correct"
            assert verdict(key, answer, "expanded") == ("correct" if len(parts) == 1 else "partial")


@pytest.mark.parametrize(
    ("form", "key", "full", "half"),
    [
        (
            "factored",
            "(x-3)*(x+4)",
            ["(4+x)(x-3)", "(2x-6)(x+4)/2"],
            ["x*(x+1-12/x)", "x^2(1+x^-1-12x^-2)", "(x-x+1)(x^2+x-12)", "x(x+1)-12", "(x^3+x^2-12x)/x"],
        ),
        ("factored", "x^2+7", ["x^2+7", "7+x*x"], ["x(x+7/x)"]),
        ("factored", "4*x+8", ["4(x+2)", "-4(-x-2)"], ["4x+8", "2(2x+4)"]),
        ("factored", "x^2*(x+1)", ["x*x(x+1)"], ["x(x^2+x)"]),
        ("factored", "(x^2-1)*(x+2)", ["(x^2-1)(x+2)", "(x-1)(x+1)(x+2)"], ["(x-1)(x^2+3x+2)"]),
        ("factored", "(x-sqrt(2))*(x+sqrt(2))", ["(x+√2)(x-√2)"], ["x^2-2"]),
        ("factored", "e^x*(e^x+1)", ["(1+exp(x))exp(x)"], ["e^(2x)+e^x"]),
        ("factored", "e^x*e^y*(x+1)", ["e^(x+y)(x+1)"], ["x e^(x+y)+e^(x+y)"]),
        ("factored", "(x+1)/(x*(x-1))", ["(x+1)/x/(x-1)"], ["(x+1)/(x^2-x)", "2/(x-1)-1/x"]),
        ("factored", "2^2*3", ["2*2*3"], ["12", "4*3"]),
        ("expanded", "2+2*sqrt(2)+sqrt(7)+sqrt(14)", ["√14+√7+2+√8"], ["(2+sqrt(7))*(1+sqrt(2))"]),
        ("expanded", "3+2*sqrt(2)", ["2√2+3"], ["(1+√2)^2"]),
        (
            "expanded",
            "x^2+2*x+1",
            ["x^2+(2x+1)"],
            ["(x+1)^(1+1)", "(x+1)^2.0", "1/(x+1)^-2", "(x^3+2x^2+x)/x"],
        ),
        ("expanded", "x^2/2+1/2", ["(x^2+1)/2"], ["(1/2)(x^2+1)"]),
        ("expanded", "1/(x^2+x)", ["1/(x+x^2)"], ["1/(x(x+1))"]),
        ("expanded", "x+1/(x+1)^2", ["x+(x+1)^-2"], ["(x(x+1)^2+1)/(x+1)^2"]),
        ("expanded", "x*ln(x^2+1)+x", ["x+x ln(1+x^2)"], ["x(1+ln(x^2+1))"]),
    ],
)
def test_forms_beyond_plain_polynomials(form, key, full, half):
    verdicts = {answer: verdict(key, answer, form) for answer in [key, *full, *half] if answer != "4*x+8"}
    assert {answer for answer, found in verdicts.items() if found != "correct"} == set(half)
    assert {verdicts[answer] for answer in half} == {"partial"}


def test_a_polynomial_too_large_to_factorise_goes_to_a_person():
    assert verdict("x+1", "x+1+(x+y+1)^60-(x+y+1)^60", "factored") == "unreadable"
