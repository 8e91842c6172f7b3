"""Proofs as students write them, against the bundled questions: valid ones pass and skipped ones do not."""

import mathra
import pytest
import sympy

import problemgen
from problemgen.answers.marker import judge, mark
from problemgen.answers.records import Key, Variable
from tests.answers.syntax.test_reading import table

SIGMOID = Key(
    "steps",
    "f(2-z) = 1/(1+e^u) = e^(-u)/(1+e^(-u)) = 1 - f(z)",
    (Variable("z"),),
    definitions=(("u", "ln(2)(z-1)"), ("f(z)", "1/(1+e^(-u))"), ("p", "f(z)")),
)
KEYS = {
    "sigmoid": SIGMOID,
    "bound": Key("steps", "ln(p(1-p)) = ln(1/4 - (p-1/2)^2) <= ln(1/4)", (Variable("p", "0", "1"),)),
    "series": Key(
        "steps",
        "ln(3/2) = ln((1+y)/(1-y)) = 2y + 2y^3/3 + 2y^5/5 + ... > 2y = 2/5",
        milestones=(("ln((1+y)/(1-y))",),),
        definitions=(("y", "1/5"),),
    ),
    "exponent": Key("steps", "e^(2x)e^(-x^2) = e^(2x - x^2) = e^(1 - (x-1)^2) <= e", (Variable("x"),)),
    "cancel": Key("steps", "e^(x+1)/e^x = e^(x+1-x) = e^1", (Variable("x"),)),
    "slope": Key("steps", "f'(x) = x + (x+1) = 2x+1", (Variable("x"),), definitions=(("f'(x)", "2x+1"),)),
    "scale": Key("steps", "(x+1)^2 - (x-1)^2 = 2*2x = 4x", (Variable("x"),)),
}
CHAINS = r"""
sigmoid ¦ correct ¦ f(2-z) = 1/(1+2^(z-1)) = exp(ln(2)(1-z))/(1+e^-u) = 1-p
sigmoid ¦ correct ¦ f(2-z) = 1/(1+e^u) = e^-u/(1+e^-u)⏎1-f(z) = 1 - 1/(1+e^-u) = e^-u/(1+e^-u)
sigmoid ¦ correct ¦ f(2-z) = 1-f(z)⏎f(2-z) = 1/(1+e^u) = e^-u/(1+e^-u) = 1-f(z)
sigmoid ¦ correct ¦ p = 1/(1+e^-u), so f(2-z) = 1/(1+e^u) = e^-u/(1+e^-u) = 1-p
sigmoid ¦ review ¦ f(2-z) = 1-p = 1-f(z) ¦ f(2-z) = 1-f(z) = 1/(1+e^u) = e^-u/(1+e^-u) = 1-f(z)
sigmoid ¦ review ¦ f(2-z) = 1/(1+e^u)⏎1-f(z) = e^-u/(1+e^-u) ¦ f(2-z) = 1/(1+2^(z-1)) = 1-p
sigmoid ¦ review ¦ p = 1/2, so f(2-z) = 1/(1+e^u) = e^-u/(1+e^-u) = 1-p
sigmoid ¦ incorrect ¦ f(2-z) = 1/(1+e^u) = e^-u/(1+e^-u) = 1-p = p
bound ¦ correct ¦ ln(p(1-p)) = ln(-((p-0.5)^2 - 0.25)) <= -2ln2
bound ¦ correct ¦ ln(p(1-p)) = ln(1/4-(p-1/2)^2) <= ln(1/4) = -ln4 = B
bound ¦ review ¦ ln(p(1-p)) <= -ln(4) ¦ ln(p(1-p)) = ln(1/4-(p-1/2)^2) <= 0
bound ¦ review ¦ ln(p(1-p)) = ln(p-p^2) <= ln(1/4)
bound ¦ correct ¦ ln(p(1-p)) = ln(1/4-(p-1/2)^2) (by (a)) <= ln(1/4) since (p-1/2)^2 >= 0
bound ¦ correct ¦ ln(p(1-p)) = ln(1/4-(p-1/2)^2) <= B = ln(1/4)
bound ¦ review ¦ ln(p(1-p)) = ln(1/4-(p-1/2)^2) <= ln(1/4) since (p-1/2)^2 > 0
bound ¦ review ¦ ln(p(1-p)) <= ln(1/4) since (p-1/2)^2 >= 0
slope ¦ correct ¦ df/dx = (x+1) + x = 2x+1
series ¦ correct ¦ |b_hat| = ln(1.5) = ln((1+y)/(1-y)) = 2/5 + 2(1/5)^3/3 + … > 0.4
series ¦ correct ¦ ln(3/2) = ln((1+y)/(1-y)) > 2/5
series ¦ review ¦ ln(3/2) = ln((1+y)/(1-y)) = 2y + 2y^2/2 + ... > 2/5 ¦ ln(3/2) = 2y + 2y^3/3 + ... > 2/5
series ¦ review ¦ ln(3/2) > 0.405 > 2/5 ¦ ln((1+y)/(1-y)) > 2y
series ¦ incorrect ¦ ln(3/2) = ln((1+y)/(1-y)) = 2y + 2y^3/3 > 2/5
exponent ¦ review ¦ e^(2x)e^(-x^2) = e^(2x - x^2) <= e ¦ e^(2x)e^(-x^2) = e^(x(2 - x)) <= e
cancel ¦ correct ¦ e^(x+1)/e^x = exp(1+x-x) = e^1
cancel ¦ review ¦ e^(x+1)/e^x = exp(1) = e^1
scale ¦ correct ¦ (x+1)^2 - (x-1)^2 = 2*2x = 4x
scale ¦ review ¦ (x+1)^2 - (x-1)^2 = 8x/2 = 4x
"""


@pytest.mark.parametrize(
    ("name", "verdict", "answer"),
    [(name, verdict, answer) for name, verdict, *answers in table(CHAINS) for answer in answers],
)
def test_chains(name, verdict, answer):
    result = mark(KEYS[name], answer)
    assert result.verdict == verdict, result
    mathra.render(result.read_as, strict=True)


@pytest.mark.parametrize(
    "formula",
    ["x^3*(1 - x)", "1/(1 + exp(-2*x))", "ln(1 + x^2)/sqrt(2 + x^2)", "2^x*x", "(1 + x^2)^x", "-x/3"],
)
def test_derivatives_agree_with_sympy(formula):
    right = str(sympy.diff(sympy.sympify(formula), "x"))
    for written in (f"d/dx ({formula})", rf"\frac{{d}}{{dx}}[{formula}]"):
        model = f"{written} = 0 + {right} = {right}"
        assert judge(model, model, "steps", ["x"]).verdict == "correct"
        assert judge(model, f"{written} = {right} + x", "steps", ["x"]).verdict == "incorrect"


def test_a_derivative_sees_through_notation():
    assert "Every link holds" in mark(SIGMOID, "d/dz f(2-z) = -ln(2)p(1-p) = -d/dz p").reason


@pytest.mark.parametrize("answer", ["d/dz f(z) p = 1", "d/dz (" * 20 + "p" + ")" * 20, "d/dz z! = 1"])
def test_an_unclear_or_endless_derivative_is_refused(answer):
    assert mark(SIGMOID, answer).verdict == "unreadable"


def bundled(question, name):
    paper = problemgen.make_paper(problemgen.load_sheet([f"logistic/{question}"]), None)
    return next(field.answer.key for field in paper.fields if field.answer.name == name)


def test_the_odds_ratio_identity_must_start_from_the_odds():
    key = bundled("odds-ratio-vs-risk", "identity")
    assert mark(key, "OR = [p1/(1-p1)]/[p2/(1-p2)] = RR(1-p2)/(1-p1)").verdict == "correct"
    assert mark(key, "OR = (p1/p2)(1-p2)/(1-p1) = RR(1-p2)/(1-p1)").verdict == "review"


def test_keys_know_their_labels_and_the_words_of_their_options():
    assert mark(bundled("roc-auc", "counts_low"), "FN=1, TN=3, FP=1, TP=2").verdict == "correct"
    assert bundled("glm-critique", "rescaled").labels == (("mean",), ("variance",))
    assert bundled("sigmoid-proofs", "inflection").labels == (("z",), ("f(z)",))
    assert {mark(bundled("separation", "exists_now"), word).credit for word in ("yes", "No")} == {0, 1}
