"""Choices, and the three kinds that make proofs markable."""

from dataclasses import replace
from itertools import combinations, permutations
from statistics import mean

import mathra
import pytest

from problemgen.answers.marker import judge, mark
from problemgen.answers.records import Key, Mistake, Variable
from problemgen.errors import UserError
from problemgen.maths.values import as_value
from tests.answers.syntax.test_reading import table

BARE = r"""
choice ¦ B ¦ correct ¦ b ¦ (b) ¦ B. ¦ b) ¦ option B ¦ Answer: B ¦ [B] ¦ Ｂ ¦ \text{B}
choice ¦ B ¦ incorrect ¦ a ¦ A, B ¦ e ¦ none
choice ¦ B ¦ unreadable ¦ 2 ¦ A or B ¦ A/B ¦ yes ¦ not B ¦ B? ¦ () ¦ bb
choice ¦ A, C ¦ correct ¦ A and C ¦ ac ¦ c a ¦ (a), (c) ¦ A & C ¦ {A;C} ¦ a⏎c
choice ¦ A, C ¦ incorrect ¦ A ¦ abc
choice ¦ A, C ¦ unreadable ¦ A-C
order ¦ C, A, B ¦ correct ¦ cab ¦ C -> A -> B ¦ C then A then B ¦ C-A-B ¦ c⏎a⏎b
order ¦ C, A, B ¦ incorrect ¦ A, C, B ¦ C, A ¦ C, A, B, D
order ¦ C, A, B ¦ unreadable ¦ C, A, A, B ¦ 3, 1, 2
text ¦ a rubric ¦ review ¦ Because the odds multiply. ¦ 1/2x
"""


@pytest.mark.parametrize(
    ("kind", "key", "verdict", "answer"),
    [(kind, key, verdict, answer) for kind, key, verdict, *answers in table(BARE) for answer in answers],
)
def test_letters_and_prose(kind, key, verdict, answer):
    assert judge(key, answer, kind).verdict == verdict


def test_prose_has_no_length_limit_and_paper_work_is_never_blank():
    assert mark(Key("text", ""), "word " * 5000).verdict == "review"
    assert mark(Key("text", ""), "").verdict == "blank"
    assert mark(Key("text", "", on_paper=True), "").credit is None


def test_ticking_everything_earns_nothing_and_guessing_little():
    key = Key("choice", "A, C", options=5, several=True, in_question=True)
    assert [mark(key, answer).credit for answer in ("ac", "a", "abcde", "bde")] == [1, 0.5, 0, 0]
    assert mark(key, "abc").credit == pytest.approx(2 / 3)
    assert mark(key, "F").verdict == "unreadable"
    guesses = [" ".join(letters) for size in range(1, 6) for letters in combinations("ABCDE", size)]
    assert mean(mark(key, guess).credit for guess in guesses) < 0.2


PROOF = Key(
    "order",
    "C, A, E, B, F",
    options=6,
    after=(("C", ()), ("A", ()), ("E", ("C", "A")), ("B", ("E",)), ("F", ("B",))),
    mistakes=(Mistake("D", "That assumes the result."),),
    in_question=True,
)


def test_exactly_the_orders_that_dependencies_allow_are_correct():
    results = {"".join(order): mark(PROOF, "".join(order)) for order in permutations("ABCEF")}
    assert {order for order, result in results.items() if result.verdict == "correct"} == {"CAEBF", "ACEBF"}
    assert mean(result.credit for result in results.values()) < 0.06


def test_a_proof_with_a_fault_earns_part_credit_and_is_told_the_fault():
    assert mark(PROOF, "CAEB").credit == pytest.approx(1 / 3)
    assert mark(PROOF, "CA").credit == 0
    assert "Block B relies" in mark(PROOF, "CABEF").reason
    with_distractor = mark(PROOF, "CAEDBF")
    assert (with_distractor.verdict, with_distractor.reason) == ("partial", "That assumes the result.")


SYMMETRY = Key(
    "steps",
    "f(-z) = 1/(1+e^z) = e^(-z)/(1+e^(-z)) = 1 - f(z)",
    (Variable("z"),),
    start="f(-z)",
    end="1 - f(z)",
    milestones=(("1/(1+e^z)",), ("e^(-z)/(1+e^(-z))", "1 - e^z/(1+e^z)")),
    definitions=(
        ("f(z)", "1/(1+e^(-z))"),
        ("f'(z)", "f(z)*f(-z)"),
        ("f''(z)", "f'(z)*(1-2*f(z))"),
        ("p", "f(z)"),
    ),
    mistakes=(Mistake("-f(z)", "f is not odd."),),
)
BOUND = Key(
    "steps",
    "p(1-p) = 1/4 - (p-1/2)^2 <= 1/4",
    (Variable("p", "0", "1"),),
    start="p(1-p)",
    end="1/4",
    relation="<=",
    milestones=(("1/4 - (p-1/2)^2",),),
)
CHAINS = r"""
symmetry ¦ correct ¦ f(-z) = 1/(1+e^z) = e^(-z)/(1+e^(-z)) = 1 - f(z)
symmetry ¦ correct ¦ = (exp(z)+1)^-1 = exp(-z)*(1+exp(-z))^(-1) = -f(z) + 1
symmetry ¦ correct ¦ 1 - f(z) = e^-z/(e^-z+1) = 1/(1+e^z) = f(-z)
symmetry ¦ correct ¦ f(-z)⏎= 1/(1+e^z)⏎= 1 - e^z/(1+e^z)⏎= 1 - p = 1 - f(z). QED
symmetry ¦ correct ¦ f(-z) = 1/(1+e^z)⏎f(-z) = e^(-z)/(1+e^(-z))⏎f(-z) = 1 - f
symmetry ¦ correct ¦ LHS = 1/(1+e^z) = 1 - e^z/(1+e^z) = RHS
symmetry ¦ correct ¦ \begin{align}f(-z) &= \frac1{1+e^z} \\ &= \frac{e^{-z}}{1+e^{-z}} &= 1-f(z)\end{align}
symmetry ¦ correct ¦ = 1/(1+e^z) = f′(z)/p = f^{\prime}(z)/p + 0f″(z) = e^(-z)/(1+e^(-z)) = 1 - f(z)
symmetry ¦ review ¦ f(-z) = 1 - f(z) ¦ f(-z) = f(-z) = 1 - f(z) ¦ f(-z) = (1 - tanh(z/2))/2 = 1 - f(z) ¦ f(-z)
symmetry ¦ review ¦ 1 = 1
symmetry ¦ review ¦ f(-z) = e^(-z)/(1+e^(-z)) = 1/(1+e^z) = 1 - f(z) ¦ f(-z) = 1/(1+e^z) = e^(-z)/(1+e^(-z))
symmetry ¦ review ¦ f(-z) = 1/(1+e^z)⏎f(z) = 1/(1+e^-z) ¦ f(-z) <= 1/(1+e^z) = e^(-z)/(1+e^(-z)) = 1 - f(z)
symmetry ¦ incorrect ¦ f(-z) = 1/(1-e^z) = 1 - f(z) ¦ f(-z) = 1/(1+e^z) = e^(-z)/(1+e^(-z)) = f(z) = 1 - f(z)
symmetry ¦ review ¦ f(-z) = f(1-f)
symmetry ¦ unreadable ¦ f(-z) = ¦ by symmetry ¦ f(-z) = < 1
bound ¦ correct ¦ p(1-p) = p - p² = ¼ − (p − ½)² ≤ ¼ ¦ 0.25 \geq 0.25 - (p-0.5)^2 = (1-p)p
bound ¦ correct ¦ = 1/4 - (p-1/2)^2 = (1 - (2p-1)^2)/4 <= 1/4 - 0 = 1/4
bound ¦ correct ¦ p(1-p) = 1/4 - (p-1/2)^2 so p(1-p) <= 1/4 ¦ So p(1-p) = 1/4 - (p-1/2)^2 hence <= 1/4
bound ¦ correct ¦ (p-1/2)^2 >= 0 therefore p(1-p) = 1/4 - (p-1/2)^2 <= 1/4
bound ¦ incorrect ¦ p(1-p) = 1/4 - (p-1/2)^2 < 1/4 ¦ p(1-p) = 1/4 - (p-1/2)^2 = 1/4
bound ¦ incorrect ¦ p(1-p) = 1/4 - (p-1/2)^2 <= 0.24999999 <= 1/4
bound ¦ correct ¦ p(1-p) = 1/4 - (1/2 - p)^2 <= 1/4 ¦ p(1-p) = 0,25 - (p - 0,5)^2 <= 0,25
bound ¦ review ¦ p(1-p) = 1/4 - (p-1/2)^2 <= 1/4; p = 1/2 ¦ p(1-p) <= 1/4 ¦ p(1-p) <= ((p + 1 - p)/2)^2 = 1/4
bound ¦ review ¦ p(1-p) = 1/4 - (p-1/2)^2 <= 1/4 - (p-1/2)^2 + (p-0.377)^2/9 - 10^(-12) <= 1/4 + 1 >= 1/4
"""


@pytest.mark.parametrize(
    ("name", "verdict", "answer"),
    [(name, verdict, answer) for name, verdict, *answers in table(CHAINS) for answer in answers],
)
def test_chains(name, verdict, answer):
    result = mark({"symmetry": SYMMETRY, "bound": BOUND}[name], answer)
    assert result.verdict == verdict, result
    mathra.render(result.read_as or "0", strict=True)


def test_a_counterexample_names_the_link_and_the_point():
    assert (
        mark(BOUND, "p(1-p) = 1/4 - (p-1/2)^2 < 1/4").reason
        == "Link 2 (from step 2 to step 3) is false at p = 1/2."
    )
    assert mark(SYMMETRY, "f(-z) = -f(z)").reason == "f is not odd."


def test_a_strict_inequality_is_not_accepted_when_equality_is_attained_out_of_sight():
    chain = "2xc - x^2 = c^2 - (x-c)^2 {} c^2".replace("c", "(ln(7))")
    assert judge(chain.format("<="), chain.format("<="), "steps", ["x"]).verdict == "correct"
    assert judge(chain.format("<="), chain.format("<"), "steps", ["x"]).verdict == "review"


def test_a_weak_chain_does_not_prove_a_strict_claim():
    assert judge("1 = ln(e) < ln(3)", "1 = ln e < ln 3", "steps").verdict == "correct"
    assert judge("1 = ln(e) < ln(3)", "1 = ln e ≤ ln 3", "steps").verdict == "review"


def test_the_authors_own_chain_is_tested_too():
    assert judge("x = x+0 <= x^2", "x = x+0 <= x^2", "steps", ["x"]).verdict == "incorrect"
    assert judge("2x = x+x", "2x = x+x", "steps", ["x"]).verdict == "review"


SEPARATOR = Key(
    "witness",
    "-5, 2",
    condition="all((2*y - 1)*(b0 + b1*x) > 0 for x, y in data)",
    unknowns=("b0", "b1"),
    mistakes=(Mistake("5, -2", "That puts the classes on the wrong sides."),),
)
DATA = {"data": as_value([(1, 0), (2, 0), (3, 1), (4, 1)])}


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("(-2.5, 1)", "correct"),
        ("b = (-e, 1)", "correct"),
        ("b1 = 2, b0 = -5", "correct"),
        ("β₁ = 2, β₀ = -5", "correct"),
        ("b1 = -5, b0 = 2", "incorrect"),
        ("-2, 1", "incorrect"),
        ("-oo, oo", "incorrect"),
        ("-5, 1/0", "incorrect"),
        ("-5", "unreadable"),
        ("-5*10^900, 2*10^900", "review"),
    ],
)
def test_any_witness_that_satisfies_the_condition_is_correct(answer, verdict):
    assert mark(SEPARATOR, answer, DATA).verdict == verdict


def test_a_witness_has_listed_mistakes():
    assert "wrong sides" in mark(SEPARATOR, "5, -2", DATA).reason


def test_one_unknown_takes_the_whole_answer():
    table_key = Key(
        "witness", "[[1,1],[1,1]]", condition="t[0][0]*t[1][1] == t[0][1]*t[1][0]", unknowns=("t",)
    )
    verdicts = [mark(table_key, answer).verdict for answer in ("2 4; 3 6", "1 2; 3 4", "1 1 1; 1 1 1")]
    assert verdicts == ["correct", "incorrect", "incorrect"]
    set_key = replace(table_key, value="{Z}", names=("Y", "Z", "W"), condition="'Z' in t")
    assert [mark(set_key, answer).verdict for answer in ("w, z", "none", "z, 3")] == [
        "correct",
        "incorrect",
        "incorrect",
    ]


def test_a_bare_witness_key_is_its_condition():
    assert [judge("x^2 < x", answer, "witness", ["x"]).verdict for answer in ("1/2", "2")] == [
        "correct",
        "incorrect",
    ]
    assert judge("x^2 > 1", "-2", "witness", positive=["x"]).verdict == "incorrect"
    with pytest.raises(UserError, match="cannot be read"):
        judge("x < y", "1", "witness", ["x"])
