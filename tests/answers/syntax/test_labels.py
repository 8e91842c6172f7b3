"""Labels, numbering and matchings: what says which entry is which."""

from dataclasses import replace
from itertools import permutations

import pytest

from problemgen.answers.marker import mark
from problemgen.answers.records import Key, Variable
from tests.answers.syntax.test_reading import table

COUNTS = Key(
    "list",
    "3, 4, 2, 1",
    labels=(("TP", "true positives"), ("FP",), ("TN",), ("FN",)),
    in_question=True,
)
KEYS = {
    "counts": COUNTS,
    "moments": Key("list", "6, 60", labels=(("mean",), ("variance",)), in_question=True),
    "fitted": Key("list", "1/5, 1/3", labels=((r"\hat p_1",), (r"\hat\beta_0",)), in_question=True),
    "unnamed": Key("list", "2, 17, 19", in_question=True),
    "points": Key("list", "(1, 5), (2, 0)", in_question=True),
    "sixth": Key("exact", "-1/6"),
    "zeros": Key("list", "0, 0", in_question=True),
    "cells": Key("set", "{(1, 3)}", in_question=True),
    "limits": Key("interval", "(0.5, 1.69)", ends_count=False, in_question=True),
    "ratio": Key("exact", "3", labels=(("OR",),), in_question=True),
    "line": Key("expression", "x*ln(3) + x^2/3", (Variable("x"),), in_question=True),
    "matching": Key(
        "list",
        "A, B, A",
        names=tuple("ABC"),
        options=3,
        labels=(("first",), ("second",), ("third",)),
        in_question=True,
    ),
    "order": Key("order", "C, A, B", options=4, in_question=True),
    "choice": Key("choice", "B", options=3, wording=("Yes", "No", "No, because $p < 1$."), in_question=True),
    "terms": Key("set", "{X, YZ}", names=tuple("XYZ"), in_question=True),
}
CASES = r"""
counts ¦ correct ¦ fn: 1; tn: 2; fp: 4; true positives: 3 ¦ FN 1, TP 3, FP 4, TN 2
counts ¦ correct ¦ (FN, TN, FP, TP) = (1, 2, 4, 3)
counts ¦ correct ¦ FP=4, hits=3, FN=1, TN=2 ¦ TP=3, 4, 2, 1
counts ¦ incorrect ¦ FN=3, TN=4, FP=2, TP=1 ¦ FN, TN, FP, TP = 3, 4, 2, 1
counts ¦ partial ¦ TP=3, FN=4, FP=2, TN=1 ¦ TP=3, FP=4
counts ¦ unreadable ¦ TP=3, TP=4, TN=2, FN=1 ¦ FP=3, TP=4 ¦ a=3, b=4, c=2, d=1 ¦ FN=3, 4, 2, 1
counts ¦ review ¦ 3/4/2/1 ¦ 3-4-2-1 ¦ 3421 ¦ (1, 3), (2, 4), (3, 2), (4, 1) ¦ 1 -> 3, 2 -> 4, 3 -> 2, 4 -> 1
counts ¦ incorrect ¦ 4312 ¦ 9-9-9-9
points ¦ review ¦ (2, 0), (1, 5)
points ¦ correct ¦ (x=1, logit=5), (x=2, logit=0)
sixth ¦ review ¦ -0.1(6)
sixth ¦ incorrect ¦ -0.1(7)
limits ¦ unreadable ¦ x not in (0.5, 1.69) ¦ excluding: (0.5, 1.69)
ratio ¦ unreadable ¦ OR is not = 3
matching ¦ correct ¦ second: B, first: A, third: A
choice ¦ unreadable ¦ A > B
moments ¦ correct ¦ Var = 60, Mean = 6 ¦ mean 6 variance 60
moments ¦ incorrect ¦ variance = 6, mean = 60
fitted ¦ correct ¦ b0 = 1/3, p1 = 1/5 ¦ β̂₀ = 1/3, p̂₁ = 0.2 ¦ beta0_hat = 1/3, phat1 = 1/5
unnamed ¦ correct ¦ G1 = 2, G2 = 17, G3 = 19 ¦ (1) 2, (2) 17, (3) 19 ¦ (iii) 19 (i) 2 (ii) 17
unnamed ¦ correct ¦ a) 2 b) 17 c) 19
unnamed ¦ correct ¦ 1. 2⏎2. 17⏎3. 19 ¦ [1]  2 17 19 ¦ [1] 2 17⏎[3] 19 ¦ [ 2. 17. 19.] ¦ 2, 17, 19 (to 2 d.p.)
unnamed ¦ unreadable ¦ G2 = 2, G1 = 17, G3 = 19 ¦ one = 2, other = 17, both = 19
zeros ¦ correct ¦ s=t=0 ¦ λ = μ = 0 ¦ (1) 0 (2) 0
zeros ¦ incorrect ¦ s=t=1
cells ¦ correct ¦ (i=1, j=3)
cells ¦ unreadable ¦ (j=1, i=3)
limits ¦ correct ¦ upper = 1.69, lower = 0.5 ¦ 0.50–1.69 ¦ for 0.5 < x < 1.69
limits ¦ incorrect ¦ upper = 0.5, lower = 1.69
limits ¦ unreadable ¦ 1.69 - 0.5
ratio ¦ correct ¦ OR = 3 ¦ e^b = 3 ¦ OR = odds1/odds2 = 3 ¦ np.exp(np.log(3)) ¦ 3.00 (2dp)
ratio ¦ unreadable ¦ ln(OR) = 3 ¦ 1/OR = 3 ¦ 1/OR = 1/3 ¦ OR^2 = 3 ¦ -OR = 3 ¦ OR - 1 = 3
line ¦ correct ¦ ln3 x + x^2/3
line ¦ review ¦ 1.0986x + x^2/3 ¦ x ln(3) + 0.333x^2
line ¦ incorrect ¦ 1.25x + 0.5x^2
line ¦ unreadable ¦ log3 x + x^2/3 ¦ ln 3 x + x^2/3
matching ¦ correct ¦ ABA ¦ aba ¦ A-B-A ¦ AB A ¦ 1A 2B 3A ¦ ii-B, i-A, iii-A
matching ¦ correct ¦ (a) A (b) B (c) A ¦ Model 2: B, Model 1: A, Model 3: A
matching ¦ partial ¦ AAA ¦ AB ¦ 2. A, 1. B, 3. A
matching ¦ unreadable ¦ A or B, B, A ¦ A-C ¦ a. A b. B c. A ¦ 1A 3A ¦ ABD ¦ answer = AB, A
order ¦ correct ¦ 1. C 2. A 3. B ¦ 2) A 1) C 3) B ¦ c) a) b)
choice ¦ correct ¦ No ¦ no. ¦ B - No ¦ (b) no
choice ¦ incorrect ¦ yes ¦ no, because p < 1
choice ¦ unreadable ¦ A - No ¦ yes or no ¦ no, because p > 1
terms ¦ correct ¦ λ^X, λ^{YZ} ¦ \lambda^{ZY}, lambda^X
"""


@pytest.mark.parametrize(
    ("name", "verdict", "answer"),
    [(name, verdict, answer) for name, verdict, *answers in table(CASES) for answer in answers],
)
def test_cases(name, verdict, answer):
    result = mark(KEYS[name], answer)
    assert result.verdict == verdict, result


def test_only_the_labels_decide_whatever_the_order():
    values = {"TP": 3, "FP": 4, "TN": 2, "FN": 1}
    for names in permutations(values):
        assert mark(COUNTS, ", ".join(f"{name}={values[name]}" for name in names)).credit == 1
        in_place = ", ".join(f"{name}={value}" for name, value in zip(names, values.values(), strict=True))
        right = sum(name == asked for name, asked in zip(names, values, strict=True))
        assert mark(COUNTS, in_place).credit == right / 4
        assert mark(replace(COUNTS, labels=()), in_place).credit is None


def test_a_fault_in_a_numbered_list_is_pointed_at_where_it_was_typed():
    typed = "(i) 2, (ii) 17, (iii) 1?9"
    assert mark(KEYS["unnamed"], typed).position == typed.index("?")
