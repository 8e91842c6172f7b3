from functools import cache

import pytest

from problemgen.questions.marking.follow_through import ROUNDED_CARRY
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.solve.solving import solve
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Givens
from tests.questions.writing import question

RIGHT, WRONG, FOLLOWS = "correct", "incorrect", "follow-through"


@cache
def bundled(name):
    return load_sheet([f"logistic/{name}"]).items[0].question


def results(asked, typed, issued=()):
    variant = example(asked)
    typed = {
        name: "ABCDEF"[variant.givens.orders[name].index(text)] if name in variant.givens.orders else text
        for name, text in typed.items()
    }
    marked = QuestionMarker(lambda: asked, [variant, *issued]).mark(variant, typed)
    return {name: marked[name] for name in typed}


def verdicts(asked, issued=(), **typed):
    return [result.verdict for result in results(asked, typed, issued).values()]


@pytest.mark.parametrize(
    ("odds_ratio", "slope", "expected"),
    [
        ("5", "ln 5", FOLLOWS),
        ("2", "ln 2", FOLLOWS),
        ("5", "1.609", "inexact"),
        ("5", "ln 3", RIGHT),
        ("5", "ln 7", WRONG),
        ("", "ln 3", RIGHT),
        ("3 +", "ln 3", RIGHT),
        ("", "ln 5", WRONG),
        ("3", "ln 5", WRONG),
        ("1", "0", WRONG),
        ("ln(6)/ln(2*3)", "0", WRONG),
        ("0", "-oo", WRONG),
        ("oo", "oo", WRONG),
        ("undefined", "undefined", WRONG),
        ("-5", "ln 5", WRONG),
        ("e", "1", WRONG),
    ],
)
def test_one_step(odds_ratio, slope, expected):
    assert verdicts(question(), odds_ratio=odds_ratio, slope=slope)[1] == expected


def test_a_slip_costs_once_across_steps_and_verdicts():
    typed = {"mle": "ln 3", "hessian": "-9", "se": "1/3", "z": "3 ln 3", "verdict": "reject"}
    assert verdicts(bundled("intercept-only-mle"), **typed) == [RIGHT, WRONG, FOLLOWS, FOLLOWS, FOLLOWS]


def test_a_skipped_step_is_worked_out_from_the_slip():
    assert verdicts(bundled("intercept-only-mle"), hessian="-9", z="3 ln 3") == [WRONG, FOLLOWS]


def test_a_right_value_in_between_ends_the_slip():
    assert verdicts(bundled("intercept-only-mle"), hessian="-9", se="2/3", z="3 ln 3") == [
        WRONG,
        RIGHT,
        WRONG,
    ]


def test_a_wrong_formula_is_carried():
    typed = {"loglik": "8b - 12 ln(1 + e^b)", "score": "8 - 12 e^b/(1 + e^b)", "mle": "ln 2"}
    assert verdicts(bundled("intercept-only-mle"), **typed) == [WRONG, FOLLOWS, FOLLOWS]


def test_a_formula_that_sympy_might_never_solve_goes_to_a_person():
    assert verdicts(bundled("intercept-only-mle"), score="9 - b^7 - sin(b)", mle="1.3") == [WRONG, "review"]


def test_lists_are_carried():
    typed = {
        "odds": "1/9, 1/3, 1, 3, 6",
        "probabilities": "1/10, 1/4, 1/2, 3/4, 6/7",
        "changes": "1/4, 1/4, 3/28",
    }
    assert verdicts(bundled("odds-ladder"), **typed) == ["partial", FOLLOWS, FOLLOWS]


@pytest.mark.parametrize(
    ("odds", "probabilities"), [("2, 2, 2, 2, 2", "2/3, 2/3, 2/3, 2/3, 2/3"), ("2, 3", "2/3, 3/4")]
)
def test_a_list_that_dodges_the_work_is_not_carried(odds, probabilities):
    assert FOLLOWS not in verdicts(bundled("odds-ladder"), odds=odds, probabilities=probabilities)


def test_an_impossible_probability_is_not_carried():
    assert verdicts(bundled("roc-auc"), auc="5/4", scaled_auc="5/4") == [WRONG, WRONG]
    assert verdicts(bundled("roc-auc"), auc="2/3", scaled_auc="2/3") == [WRONG, FOLLOWS]


ROUNDING = """
title: Rounding
given: {n: 3}
solve: {log: ln(n), scaled: 100*log, twice: 20*scaled}
parts: [{answers: {log: {dp: 2}, scaled: {dp: 1}, twice: {dp: 1}}, solution: So.}]
examples: [{}]
"""


def test_a_rounded_value_carried_forward_is_named_and_not_penalised():
    marked = results(question(ROUNDING), {"log": "1.10", "scaled": "110.0", "twice": "2200.0"})
    assert [(r.credit, r.code) for r in marked.values()] == [
        (1, "rightly-rounded"),
        (1, ROUNDED_CARRY),
        (1, ROUNDED_CARRY),
    ]


@pytest.mark.parametrize("twice", ["2470.0", "2469.2"])
def test_after_a_slip_both_written_and_unrounded_values_follow(twice):
    assert verdicts(question(ROUNDING), log="1.2346", scaled="123.5", twice=twice) == [
        WRONG,
        FOLLOWS,
        FOLLOWS,
    ]


def test_a_rounded_value_may_be_mixed_with_an_exact_one():
    source = """
    title: Mixing
    solve: {first: ln(3), second: ln(2), product: 1000*first*second}
    parts: [{answers: {first: {dp: 2}, second: {dp: 2}, product: {dp: 1}}, solution: So.}]
    examples: [{}]
    """
    assert verdicts(question(source), first="1.10", second="0.69", product="762.5")[2] == FOLLOWS


def other(p1, p2):
    return solve(question(), Givens({"p1": p1, "p2": p2}, {}, {}))


def test_another_variants_keys_earn_nothing_automatically():
    assert verdicts(question(), [other("3/4", "3/8")], odds_ratio="5", slope="ln 5") == [WRONG, "review"]


def test_a_listed_slip_is_believed_only_beside_the_students_own_work():
    issued = [other("1/2", "1/3")]
    assert verdicts(question(), issued, rr="2", odds_ratio="2", slope="ln 2")[2] == FOLLOWS
    assert verdicts(question(), issued, rr="3/2", odds_ratio="2", slope="ln 2")[2] == "review"


def test_an_accepted_answer_counts_in_any_spelling():
    asked = question()
    marked = QuestionMarker(lambda: asked).mark(
        example(asked), {"rr": "0.5", "slope": "log three"}, {"rr": ["1/2"], "slope": ["log  three"]}
    )
    assert (marked["rr"].credit, marked["slope"].credit) == (1, 1)


@pytest.mark.parametrize(
    ("typed", "expected"), [("(-11, 4)", RIGHT), ("(-10, 4)", WRONG), ("(-2, 1)", WRONG)]
)
def test_a_witness_is_judged_against_the_givens(typed, expected):
    assert verdicts(bundled("separation"), separator=typed) == [expected]


@pytest.mark.parametrize(
    ("listed", "inverse", "expected"),
    [
        ("arctan(x)", "tan y", FOLLOWS),
        ("ln(x/(1 - x))", "1/(1 + e^-y)", FOLLOWS),
        ("x + sin(x)", "tan y", "review"),
    ],
)
def test_a_simple_listed_formula_is_solved_though_it_is_unlike_the_key(listed, inverse, expected):
    source = """
    title: Inverting
    symbols: {x: real, y: real}
    solve: {forward: tan(x), back: 'solve(forward - y, x)'}
    parts:
      - answers:
          forward: {mistakes: [{value: arctan(x), say: That is the inverse.}]}
          back: {mistakes: [{value: tan(y), say: That is the function itself.}]}
        solution: So.
    examples: [{}]
    """
    assert verdicts(question(source.replace("arctan(x)", listed)), forward=listed, back=inverse) == [
        WRONG,
        expected,
    ]


LETTERS = """
title: Letters
symbols: {m: positive, s: positive, t: real}
solve: {mean: exp(t), link: 'solve(mean - m, t)', rate: '1/at(mean, t, ln(m))'}
parts: [{answers: {mean: {}, link: {}, rate: {}}, solution: So.}]
examples: [{}]
"""


def test_a_formula_may_follow_into_values_outside_its_letters_range():
    assert verdicts(question(LETTERS), mean="-e^t", link="ln(-m)") == [WRONG, FOLLOWS]


def test_a_letter_that_a_slip_left_in_may_be_used():
    source = LETTERS.replace("{mean: {}", "{mean: {vars: [s, t]}")
    assert verdicts(question(source), mean="s e^t", rate="1/(s m)") == [WRONG, FOLLOWS]
    assert verdicts(question(source), mean="s e^t", rate="s/m") == [WRONG, "unreadable"]


@pytest.mark.parametrize(
    ("name", "earlier", "later", "option"),
    [
        ("interpretation/predict-from-fit", {"factor": "1.2586"}, "direction", "rises"),
        ("interpretation/prob-odds-logit", {"rare_odds": "1/100000"}, "comparison", "below"),
        ("logistic/intercept-only-mle", {"newton": "3/2"}, "lands", "past"),
    ],
)
def test_a_bundled_choice_follows_from_the_slip_before_it(name, earlier, later, option):
    asked = load_sheet([name]).items[0].question
    assert verdicts(asked, **earlier, **{later: option}) == [WRONG, FOLLOWS]
    assert verdicts(asked, **{later: option}) == [WRONG]
