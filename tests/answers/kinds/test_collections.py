"""Intervals, lists, sets and matrices."""

import mathra
import pytest

from problemgen.answers.marker import judge, mark
from problemgen.answers.records import Key, Variable
from tests.answers.syntax.test_reading import table

CASES = r"""
interval ¦ [4,24] ¦ correct ¦ x>=4 and x<=24 ¦ x ≤ 24, x ≥ 4 ¦ 24 >= x >= 4 ¦ {x | 4 ≤ x ≤ 24} ¦ x in [4,24]
interval ¦ [4,24] ¦ correct ¦ CI = [4, 24].
interval ¦ [4,24] ¦ correct ¦ 4 to 24 inclusive ¦ [4,10] U (10,24] ¦ \left[4, 24\right] ¦ 95% CI: [4, 24]
interval ¦ [4,24] ¦ correct ¦ (x>=4) and (x<=24)
interval ¦ [4,24] ¦ review ¦ 4 to 24 ¦ between 4 and 24 ¦ 4, 24 ¦ 14 ± 10 ¦ 4..24
interval ¦ [4,24] ¦ incorrect ¦ [24,4] ¦ 4 to 25 ¦ ]4,24] ¦ [4,24[ ¦ [4,10) U (10,24] ¦ ∅ ¦ all reals
interval ¦ [4,24] ¦ incorrect ¦ x<4 or x>24
interval ¦ [4,24] ¦ unreadable ¦ 4-24 ¦ 4 ¦ [4,24 ¦ 4 <= y <= 24 ¦ 4 < x > 24 ¦ [4,14,24] ¦ [4,24] or [5,6]
interval ¦ [4,24] ¦ unreadable ¦ x<4 and x>24 ¦ 2x < 48
interval ¦ (0,1) ¦ correct ¦ ]0,1[ ¦ ]0;1[ ¦ 0<x<1
interval ¦ (1/2,3/2] ¦ correct ¦ (0,5; 1,5] ¦ (0,5, 1,5] ¦ 0,5 < x ≤ 1,5 ¦ x > 0,5 and x <= 1,5
interval ¦ (-oo,0) ¦ correct ¦ x<0 ¦ < 0 ¦ [-inf, 0) ¦ -∞ < x < 0 ¦ -infinity < x and x < 0
interval ¦ (-oo,oo) ¦ correct ¦ all reals ¦ ℝ ¦ R ¦ x \in \mathbb{R} ¦ all real numbers
interval ¦ (-oo,0) U (1,oo) ¦ correct ¦ x>1 or x<0 ¦ (1,∞) ∪ (−∞,0) ¦ ]-oo,0[ u ]1,oo[
interval ¦ (-oo,0) U (1,oo) ¦ correct ¦ (-\infty,0)\cup(1,\infty)
interval ¦ (-oo,0) U (0,oo) ¦ correct ¦ x ≠ 0 ¦ x != 0
interval ¦ {} ¦ correct ¦ ∅ ¦ none ¦ empty ¦ no solution
interval ¦ (0,ln(3)) ¦ inexact ¦ (0, 1.10)
list ¦ 2, 1, 3 ¦ correct ¦ 2 1 3 ¦ 2⏎1⏎3 ¦ TP=2, FP=1, TN=3 ¦ TP=2 FP=1 TN=3 ¦ TP: 2⏎FP: 1⏎TN: 3 ¦ 2; 1; 3;
list ¦ 2, 1, 3 ¦ correct ¦ 2, 1 and 3
list ¦ 2, 1, 3 ¦ correct ¦ c(2,1,3) ¦ b = (2,1,3) ¦ counts: 2, 1, 3. ¦ (2,1,3)^T
list ¦ 2, 1, 3 ¦ correct ¦ \begin{pmatrix}2\\1\\3\end{pmatrix} ¦ 2,1, 3 ¦ 2, 1, and 3
list ¦ 2, 1, 3 ¦ review ¦ FP=1, TP=2, TN=3
list ¦ 2, 1, 3 ¦ unreadable ¦ 2,,1,3 ¦ 2, 1 or 2, 3 ¦ 2, ±1, 3
list ¦ 2, 1, 3 ¦ incorrect ¦ 2, 1 ¦ 2, 1, 3, 4 ¦ 231 ¦ none ¦ []
list ¦ 2, 1, 3 ¦ review ¦ 213
list ¦ 1/4, 1/2 ¦ correct ¦ 0,25; 0,5 ¦ 0,25, 0,5 ¦ 0,25 0,5 ¦ 0,25⏎0,5 ¦ 1/4 = 0.25, 1/2 = 0.5 ¦ 25%, 50%
list ¦ 1/4, 1/2 ¦ correct ¦ (1/4), (1/2) ¦ ¼ ½
interval ¦ (1,e^2) ¦ correct ¦ (1, e^2) ≈ (1, 7.39) ¦ CI = (e^0, e^2) = (1.00, 7.389)
interval ¦ (1,e^2) ¦ review ¦ exp(1 ± 1) ¦ lower = 1, upper = e^2
list ¦ 1/3, 1/2 ¦ correct ¦ p = (1/3, 1/2) ≈ (0.33, 0.5) ¦ 1/3 (0.33), 1/2 (0.5)
list ¦ 1/3, 1/2 ¦ unreadable ¦ (1/3, 1/2) = (0.5, 0.33) ¦ x=0: 1/3, x=1: 1/2
list ¦ 1/3, 1/2 ¦ inexact ¦ 0.33, 0.5
list ¦ -3, -1, ln(2) ¦ correct ¦ -3 -1 ln 2 ¦ −3, −1, ln2
list ¦ 0, undefined, oo ¦ correct ¦ 0, DNE, infinity ¦ 0 undefined inf ¦ 0, 0/0, ∞
list ¦ x, 1-x ¦ correct ¦ (x, -x+1) ¦ x; 1 - x
list ¦ (0,0), (1/2,1) ¦ correct ¦ (0,0) (0.5,1) ¦ (0,0)(0.5,1) ¦ [(0,0),(1/2,1)] ¦ (0;0); (0,5;1)
list ¦ (0,0), (1/2,1) ¦ correct ¦ (0,0)->(1/2,1) ¦ [[0,0],[0.5,1]]
set ¦ {1/2, -1/2} ¦ correct ¦ x = 1/2 or x = -1/2 ¦ x = ±0.5 ¦ \pm\frac12 ¦ {0,5; -0,5} ¦ 0.5, 1/2, -1/2
set ¦ {1/2, -1/2} ¦ correct ¦ +-1/2
set ¦ {1/2, -1/2} ¦ unreadable ¦ 1/2 -1/2 ¦ 0,5, -0,5 ¦ ±1/4 ± 1/4
set ¦ {} ¦ correct ¦ {} ¦ ∅ ¦ none ¦ empty ¦ \emptyset ¦ the empty set ¦ \{\} ¦ None.
set ¦ {} ¦ incorrect ¦ 0 ¦ {0}
set ¦ {(4/5,1/5), (-1/5,4/5)} ¦ correct ¦ (-0.2,0.8), (0.8,0.2) ¦ (0.8, 0.2) and (-0.2, 0.8)
set ¦ {(1,2)} ¦ correct ¦ (1,2) ¦ {(1, 2)}
set ¦ {3,7,12} ¦ correct ¦ 3 7 12 ¦ 12,7,3 ¦ 3, 7 and 12
set ¦ {3,7,12} ¦ unreadable ¦ 3,7, 12
list ¦ 3/2, 2 ¦ unreadable ¦ 1 1/2 2 ¦ 12 000 2
matrix ¦ [[2,-1],[1,3]] ¦ correct ¦ [2,-1;1,3] ¦ 2 -1; 1 3 ¦ 2 -1⏎1 3 ¦ 2, -1⏎1, 3 ¦ [2 -1]⏎[1 3]
matrix ¦ [[2,-1],[1,3]] ¦ correct ¦ (2,-1),(1,3) ¦ {{2,-1},{1,3}}
matrix ¦ [[2,-1],[1,3]] ¦ correct ¦ V = [2 -1; 1 3] ¦ 1/2 * [[4,-2],[2,6]]
matrix ¦ [[2,-1],[1,3]] ¦ correct ¦ \frac12\begin{bmatrix}4&-2\\2&6\\\end{bmatrix} ¦ [2,-1;⏎1,3]
matrix ¦ [[2,-1],[1,3]] ¦ unreadable ¦ 2 -1 1 3 ¦ [[2,-1],[1]] ¦ [] ¦ [[2,-1],[1,3]
matrix ¦ [[2,-1],[1,3]] ¦ incorrect ¦ [[2,1],[-1,3]] ¦ 2 ¦ [2,-1;1,3;0,0]
matrix ¦ [[1/2,1/4],[0,1]] ¦ correct ¦ 0,5 0,25; 0 1 ¦ 0,5; 0,25⏎0; 1
matrix ¦ [[1],[2]] ¦ correct ¦ [1;2] ¦ [[1],[2]]
"""


@pytest.mark.parametrize(
    ("kind", "key", "verdict", "answer"),
    [(kind, key, verdict, answer) for kind, key, verdict, *answers in table(CASES) for answer in answers],
)
def test_verdicts(kind, key, verdict, answer):
    result = judge(key, answer, kind, ["x"])
    assert result.verdict == verdict, result
    mathra.render(result.read_as or "0", strict=True)


@pytest.mark.parametrize(
    "answer",
    ["[X, YZ]", "(X)(YZ)", "[X][ZY]", "Y:Z, X", "x, y*z", "{{Y,Z},{X}}", "X + Y:Z", "X YZ", "YZ and X"],
)
def test_names_run_together_are_unordered_terms(answer):
    assert judge("{X, YZ}", answer, "set", names=list("XYZW")).verdict == "correct"


@pytest.mark.parametrize(
    ("key", "names", "answer", "verdict"),
    [
        ("{X, YZ}", "X Y Z", "X, Y, Z", "incorrect"),
        ("{X, YZ}", "X Y Z", "X, YQ", "unreadable"),
        ("{X, YZ}", "X Y Z", "X, YY", "unreadable"),
        ("{X, Z}", "X Y Z", "{Z,X}", "correct"),
        ("{}", "X Y Z", "none", "correct"),
        ("{12, 3}", "1 2 3 4", "3, 21", "correct"),
        ("{12, 3}", "1 2 3 4", "[1,2][3]", "correct"),
        ("{1, 2, 4}", "1 2 3 4", "1,2, 4", "correct"),
        ("{age, age:weight}", "age weight", "Weight × AGE, Age", "correct"),
        ("{a}", "a A", "A", "incorrect"),
    ],
)
def test_names(key, names, answer, verdict):
    assert judge(key, answer, "set", names=names.split()).verdict == verdict


def test_one_term_and_a_list_of_signs():
    assert judge("XZ", "{Z, X}", names=list("XYZ")).verdict == "correct"
    assert judge("i, +, k", "(i,+,k)", "list", names=list("ijk+")).verdict == "correct"
    assert judge("i, +, k", "i, k, +", "list", names=list("ijk+")).verdict == "incorrect"


@pytest.mark.parametrize(
    ("kind", "key", "right", "wrong"),
    [
        ("interval", "(ln(2), ln(3))", "(0.69, 1.1)", "(0.69, 1.09)"),
        ("list", "ln(2), undefined", "0.693, undefined", "0.7, undefined"),
        ("set", "{ln(2), ln(3)}", "1.10, ln 2", "1.10, 0.70"),
        ("matrix", "[[1/3, 2/3]]", "0.33 0.67", "0.33 0.66"),
    ],
)
def test_rounding_applies_to_every_entry(kind, key, right, wrong):
    assert [judge(key, answer, kind, dp=2).verdict for answer in (right, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("kind", "key", "answer", "credit"),
    [
        ("list", "1, 2, 3, 4", "1, 2, 3, 5", 0.75),
        ("list", "1, 2, 3, 4", "1, 2", 0.5),
        ("list", "1, 2, 3, 4", "1, 2, 3, 4, 5", 0.75),
        ("list", "1, 2", "1, 2, 3, 4, 5, 6", 0),
        ("list", "1/3, 2", "0.33, 2", 0.75),
        ("set", "{1, 2}", "1", 0.5),
        ("set", "{1, 2}", "1, 1, 2/2", 0.5),
        ("set", "{1, 2}", "1, 2, 3", 0.5),
        ("set", "{1, 2}", "0, 1, 2, 3", 0),
        ("matrix", "[[1,2],[3,4]]", "1 2; 3 5", 0.75),
        ("matrix", "[[1,2],[3,4]]", "1 2 0; 3 4 0", 0),
        ("interval", "[1,2]", "[1,3]", 0),
    ],
)
def test_part_credit_in_a_question(kind, key, answer, credit):
    assert mark(Key(kind, key, in_question=True), answer).credit == credit


def test_ends_count_only_when_asked():
    key = Key("interval", "[4,24]", ends_count=False)
    assert {mark(key, answer).verdict for answer in ("(4,24)", "4 to 24", "4, 24", "4 < OR < 24")} == {
        "correct"
    }


def test_an_end_may_hold_a_variable():
    key = Key("interval", "(-oo, m)", (Variable("z"), Variable("m")))
    assert [mark(key, answer).verdict for answer in ("m > z", "z > m")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("(0,0), (0,2/3), (1,2/3), (1,1)", "correct"),
        ("(0,0), (0,0), (0,1/3), (0,2/3), (1/4,2/3), (1,2/3), (1,1)", "correct"),
        ("(1,1), (1,2/3), (0,2/3), (0,0)", "correct"),
        ("(0,0), (0,0.67), (1,0.67), (1,1)", "inexact"),
        ("(0,0), (0,1), (0,2/3), (1,2/3), (1,1)", "incorrect"),
        ("(0,0), (1,2/3), (1,1)", "incorrect"),
    ],
)
def test_a_curve_is_compared_as_a_path(answer, verdict):
    assert judge("(0,0), (0,1/3), (0,2/3), (1,2/3), (1,1)", answer, "list", path=True).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("2,3", "review"), ("23", "review"), ("(3,2)", "incorrect"), ("none", "incorrect")],
)
def test_points_typed_without_brackets_go_to_a_person(answer, verdict):
    assert judge("{(2, 3)}", answer, "set").verdict == verdict
