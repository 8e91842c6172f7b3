import itertools
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from problemgen.maths.chance import Chance
from problemgen.maths.language import evaluate
from problemgen.maths.library import library
from problemgen.maths.printing.latex import latex
from problemgen.maths.printing.plain import source, typed
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, symbol

SYMBOLS = {name: symbol(name) for name in ("x", "y", "lambda")}


def value(expression):
    return evaluate(expression, SYMBOLS, Chance("test"))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2^3*2", "17"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("0.1 + 0.2", "3/10"),
        ("2.5e-3", "1/400"),
        ("09", "9"),
        ("-7 // 2, -7 % 2", "[-4, 1]"),
        ("round([1/8, -1/8, 5/2], 2)", "[13/100, -13/100, 5/2]"),
        ("round(ln(4)/ln(16))", "1"),
        ("floor(ln(8)/ln(2)), ceil(ln(8)/ln(2))", "[3, 3]"),
        ("ln(6) == ln(2) + ln(3)", "true"),
        ("expit(x) == (1 + tanh(x/2))/2, sqrt(x^2) == x, x*y == y*y", "[true, false, false]"),
        ("exp(-800) == 0", "false"),
        ("pi < 355/113 < oo", "true"),
        ("2*[1, 2] - [1, 1]", "[1, 3]"),
        ("[[1, 2], [3, 4]] @ [1, 1]", "[3, 7]"),
        ("[a*b for a, b in zip([1, 2], [3, 4]) if a > 1]", "[8]"),
        ("list({3, 1/2, 2})", "[1/2, 2, 3]"),
        ("{'a': 1}.a + sum([true, false, true])", "3"),
        ("'a^b' + \"\\n\"", '"a^b\\n"'),
        ("lambda*2", "2*lambda"),
        ("diff(x^3, x)", "3*x^2"),
        ("solve(9 - 12*expit(x), x)", "ln(3)"),
        ("solve([x + y - 3, x - y - 1], [x, y])", "[2, 1]"),
        ("solve(1/(1 + exp(x)) - 1/4, x), solve(2 - x/3, x), solve(exp(2*x) - 4, x)", "[ln(3), 6, ln(2)]"),
        ("limit([ln(1 + exp(-x)), x/(2*x + 1), (1 + 1/x)^x, x*exp(-x)], x, oo)", "[0, 1/2, exp(1), 0]"),
        ("solve(expit(0.01*x) - 3/4, x) == 100*ln(3)", "true"),
        ("roots(x^3 - x, x)", "[-1, 0, 1]"),
        ("where(2*x, '<=', 1, x)", 'interval(-oo, 1/2, "(]")'),
        ("limit(sin(x)/x, x, 0), integrate(x^2, x, 0, 3)", "[1, 9]"),
        ("taylor(ln(1 + x), x, 2)", "x - x^2/2"),
        ("expand_logs(ln(3/4))", "ln(3) - 2*ln(2)"),
        ("inverse([[1/4, -1/6], [-1/6, 2/9]])", "[[8, 6], [6, 9]]"),
        ("eigenvalues([[2, 1], [1, 2]])", "[1, 3]"),
        ("listing(['a', 'b', 1/2])", '"a, b and $\\frac{1}{2}$"'),
        ("dec([-1/200, 1/3, 2], 2)", '[tex("-0.01"), tex("0.33"), tex("2.00")]'),
        ("dec(-1/1000, 2)", 'tex("0.00")'),
    ],
)
def test_values_are_exact(expression, expected):
    assert source(value(expression)) == expected


@pytest.mark.parametrize(
    "expression",
    [
        "1/0",
        "0/0",
        "ln(0)",
        "ln(-1)",
        "sqrt(-1)",
        "(-8)^(1/3)",
        "odds(1)",
        "combine_logs(10^11*ln(2) + ln(3))",
        "at(exp(x*ln(2)), x, 10^11)",
        "at(2^x, x, 10^11)",
        "at(factorial(x), x, 10^11)",
        "exp(sqrt(2)*(10^11*ln(2) + 1))",
        "12^0.999999999",
        "exp(4999*ln(99999) + x)",
        "solve(exp(x) + 1, x)",
        "solve(x^2 - 1, x)",
        "9^9^9",
        "exp(10^9*ln(2))",
    ],
)
def test_what_has_no_real_value_is_undefined(expression):
    with pytest.raises(UndefinedError):
        value(expression)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("2x", r"write a \*"),
        ("x(2)", "not a function"),
        ("log(2)", "Write ln"),
        ("sqr(2)", "Did you mean 'sqrt'"),
        ("1 if (x = 2) else 0", "write =="),
        ("all([equation(x, 2)])", "write =="),
        ("[1, 2] + [1, 2, 3]", "2 and 3 entries"),
        ("[1][1]", "count from 0"),
        ("1 if 2 else 3", "expected true or false"),
        ("().__class__", "no field"),
        ("__import__('os')", "no function"),
        ("(y := 1)", "no NamedExpr"),
        ("-" * 500 + "1", "nest"),
        ("range(10^9)", "at most 20,000"),
        ("[[a for a in range(9999)] for b in range(9999)]", "steps"),
        ("limit(ln(2 + exp(-0.999999*x) + exp(-x)), x, oo)", "at most 100"),
        ("roots(x^4000 + x - 2, x)", "at most 20"),
    ],
)
def test_faults_are_explained(expression, message):
    with pytest.raises(MathsError, match=message):
        value(expression)


def test_random_functions_need_a_source_of_chance():
    with pytest.raises(MathsError, match="belongs under `sample`"):
        evaluate("pick(1, 2)", {})


def test_a_seed_always_gives_the_same_draws():
    assert source(value("[integer(1, 1000), subset(range(9), 3)]")) == "[656, [4, 7, 3]]"


def test_no_function_lets_text_reach_sympys_parser(monkeypatch):
    parsed = []
    monkeypatch.setattr(sympy.parsing.sympy_parser, "parse_expr", lambda text, **_: parsed.append(text))
    arguments = value("['1+1', ['1+1', '2+2'], [['1+1', '1'], ['1', '2']], x, 2, [[2, 2], [2, 2]]]")
    assert not any(value("[2 == ['1' + '+1'], [2] == [['1+1'[:]]], 2 in [{'a': '1+1'}]]"))
    for function, count in itertools.product(library().values(), (1, 2, 3)):
        for chosen in itertools.product(arguments, repeat=count):
            if any(argument in arguments[:3] for argument in chosen):
                try:
                    function.call(list(chosen), {}, Chance("test"))
                except MathsError:
                    continue
    assert parsed == []


def test_every_function_is_documented():
    assert [name for name, function in library().items() if not function.body.__doc__] == []


@pytest.mark.parametrize(
    ("expression", "as_latex", "as_typed"),
    [
        ("48*ln(2) - 18*ln(3)", r"48\ln 2 - 18\ln 3", "48*ln(2) - 18*ln(3)"),
        ("ln(3)*x", r"x\ln 3", "x*ln(3)"),
        ("-x + 1", "1 - x", "1 - x"),
        ("exp(-9/10)", "e^{-9/10}", "exp(-9/10)"),
        ("6/4", r"\frac{3}{2}", "3/2"),
        ("undefined", r"\text{undefined}", "undefined"),
        ("interval(0, oo, '()')", r"(0, \infty)", "(0, oo)"),
        ("{(1, 2), (0, 1)}", r"\{(0,\ 1),\ (1,\ 2)\}", "{(0, 1), (1, 2)}"),
    ],
)
def test_printing(expression, as_latex, as_typed):
    assert (latex(value(expression)), typed(value(expression))) == (as_latex, as_typed)


@pytest.mark.parametrize(
    "expression",
    [
        "{{'X'}, {'Y', 'Z'}}",
        "set()",
        "[[1], []]",
        "{'a': [true, e]}",
        "'say \"so\"'",
        "Phi(-x)*C(y, 2)*factorial(y)",
        "interval(0, 1, '(]') | interval(2, oo)",
        "dec(1/2)",
        "abs(x)*arctan(y)",
    ],
)
def test_a_stored_given_evaluates_to_itself(expression):
    assert value(source(value(expression))) == value(expression)


def _combine(operands):
    return st.tuples(operands, st.sampled_from("+-*"), operands).map(
        lambda t: (
            f"({t[0][0]} {t[1]} {t[2][0]})",
            {"+": t[0][1] + t[2][1], "-": t[0][1] - t[2][1], "*": t[0][1] * t[2][1]}[t[1]],
        )
    )


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.recursive(st.decimals(0, 99, places=2).map(lambda d: (str(d), Fraction(d))), _combine, max_leaves=8)
)
def test_arithmetic_agrees_with_fractions(case):
    text, expected = case
    assert source(value(text)) == str(expected)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("log(8, 2), log([1/9, 81], 3)", "[3, [-2, 4]]"),
        ("floor(-7/2), ceiling(-7/2), ceil(pi), sign(1 - e)", "[-4, -3, 4, -1]"),
        ("at([floor(x/2), ceiling(x/2), sign(x), log(8, 9 - x)], x, 7) == [3, 4, 1, 3]", "true"),
        ("C(1/2, 3), at(C(x, y), [x, y], [5/2, 2])", "[1/16, 15/8]"),
        ("round(probit(0.975), 5), probit(Phi(x)), probit(1/2)", "[48999/25000, x, 0]"),
        ("y = round(7/3, places=0)*x + 1", "equation(y, 2*x + 1)"),
        ("at(equation(y, x^2), x, 3)", "equation(y, 9)"),
        ("equation(y, x + 1) == equation(x, y - 1), equation(y, x) == equation(y, 1)", "[true, false]"),
    ],
)
def test_steps_bases_and_equations(expression, expected):
    assert source(value(expression)) == expected
    assert value(expected) == value(expression)


def test_an_equation_is_printed_as_it_was_written():
    assert (typed(value("y = x^2/2")), latex(value("2 = 2"))) == ("y = x^2/2", "2 = 2")
