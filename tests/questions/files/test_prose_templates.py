import pytest

from problemgen.maths.language import evaluate
from problemgen.maths.values import symbol
from problemgen.questions.files.prose_templates import fill

SCOPE = {"x": symbol("x"), "xs": evaluate("[1, 1/2]", {})}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("$2 + << -3 >>x$", "$2 - 3x$"),
        ("$2 + << 1 >>x$", "$2 + x$"),
        ("$2 + << -1 >>\\,x$", "$2 - \\,x$"),
        ("$2 + << 1 >> \\le x$", "$2 + 1 \\le x$"),
        ("$2 - << -3 >>$", "$2 - (-3)$"),
        ("$2 - << x + 1 >>$", "$2 - (x + 1)$"),
        ("$<< -3 >>^2$", "$(-3)^2$"),
        ("$<< 2/3 >>^2$", "$\\left(\\frac{2}{3}\\right)^2$"),
        ("$<< ln(2) >>x$", "$(\\ln 2)x$"),
        ("$3 + << -ln(4) >>x$", "$3 - (\\ln 4)x$"),
        ("$3 - << -ln(4) >>x$", "$3 - (-\\ln 4)x$"),
        ("$3 + << 1 - ln(4) >>x$", "$3 + (1 - \\ln 4)x$"),
        ("$<< 4*exp(-2/5)/(3 + exp(-2/5)) >>$", "$\\frac{4 e^{-2/5}}{e^{-2/5} + 3}$"),
        ("$<< -exp(-1)*ln(2) >>$", "$-e^{-1}\\ln 2$"),
        ("$x = -<< 0 >>$, $5 - << 0 >>$", "$x = 0$, $5 - 0$"),
        ("$p = << frac(5, 6) >> = << 5/6 >>.$", "$p = \\frac{5}{6}.$"),
        ("$p = << frac(2, 4) >> = << 1/2 >>$", "$p = \\frac{2}{4} = \\frac{1}{2}$"),
        ("$p = 3 = << 3 >> + 0$, $1 + 3 = << 3 >>$", "$p = 3 = 3 + 0$, $1 + 3 = 3$"),
        ("$<< 3 >> = << 3 >>$", "$3 = 3$"),
        ("$<< 27 >> \\approx << dec(27, 3) >>$", "$27$"),
        ("$r = << 27 >> << approx(27, 3) >>$", "$r = 27$"),
        ("$2<< 3 >>$", "$2(3)$"),
        ("$<< 2 >><< 1/2 >>$", "$2\\left(\\frac{1}{2}\\right)$"),
        ("$e^<< -10 >>$", "$e^{-10}$"),
        ("$\\le<< x >>$", "$\\le x$"),
        ("$1/<< 2*x >>$", "$1/(2 x)$"),
        ("$x << approx(-1/3, 2) >>$", "$x \\approx -0.33$"),
        ("<< 1/3 >> costs \\$5, << 'or so' >>", "$\\frac{1}{3}$ costs \\$5, or so"),
        ("<% for a in xs %><% if a == 1 %>one<% else %>, << dec(a) >><% endif %><% endfor %>", "one, $0.5$"),
        ("a\n<% if false %>\nb\n<% elif true %>\nc\n<% endif %>\nd", "a\nc\nd"),
    ],
)
def test_values_fit_their_neighbours(template, expected):
    assert fill(template, SCOPE) == expected


def test_typed_formulas_keep_their_meaning():
    assert fill("f(<< 2 - x >>) = 2<< 3 >> - << -1 >>^2", SCOPE, as_typed=True) == "f(2 - x) = 2(3) - (-1)^2"
