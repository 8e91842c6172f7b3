"""Model-labelled proofs of the bundled questions, typed as students would type them.

In the files, `# question seed answer` heads the proofs of one box, and ⏎ is a line break. A proof is `valid`,
`invalid`, or `held`: valid, but left to a person. Givens such as `n=45,s=20` may stand in for the seed.
"""

import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import mathra
import pytest

from problemgen.answers.marker import mark
from problemgen.answers.records import Key, Variable
from problemgen.questions.files.schema import ExampleSpec
from problemgen.questions.sampling import draw
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import bundled_sheet

CREDITS = {"valid": {1}, "held": {1, None}, "invalid": {0, None}}


@cache
def questions():
    return {item.question.id.rpartition("/")[2]: item.question for item in bundled_sheet().items}


def pinned(question, givens):
    instance = ExampleSpec(given=dict(given.split("=") for given in givens.split(",")))
    return example(replace(question, spec=question.spec.model_copy(update={"examples": [instance]})))


@cache
def keys(question, seed):
    make = pinned if "=" in seed else draw
    return {answer.name: answer.key for answer in make(questions()[question], seed).answers}


def proofs(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        label, _, rest = line.partition(" ")
        if label == "#":
            box = rest.split()
        else:
            yield *box, label, rest.replace("⏎", "\n")


PROOFS = [
    proof for path in sorted(Path(__file__).with_name("proofs").glob("*.txt")) for proof in proofs(path)
]


@pytest.mark.parametrize("box", sorted({proof[0] for proof in PROOFS}))
def test_valid_proofs_earn_the_marks_and_invalid_ones_never_do(box):
    for question, seed, answer, label, typed in PROOFS:
        if question == box:
            result = mark(keys(question, seed)[answer], typed)
            assert result.credit in CREDITS[label], (typed, result)
            mathra.render(result.read_as or "0", strict=True)


def test_spoiling_one_link_of_a_valid_chain_loses_the_marks():
    chance = random.Random(1)
    for question, seed, answer, label, typed in PROOFS:
        if label == "valid" and typed.count(" = ") > 1 and not re.search("[a-z]{2} [a-z]|[\n,;:⇒]", typed):
            sign = chance.choice(list(re.finditer(" = ", typed)))
            spoilt = typed[: sign.end()] + "5/13 + " + typed[sign.end() :]
            assert not mark(keys(question, seed)[answer], spoilt).credit, spoilt


@pytest.mark.parametrize(
    "typed",
    [
        "mu = n*m2 = n plus 1",
        "mu = twice n*m2 = n",
        "mu = the product n*m2 = n",
        "It is not true that mu = n*m2 = n",
        "Suppose mu = n*m2 = n",
        "mu = n*m2 = n (by b) + 1",
        "mu = n*m2 = n\n+ 1",
        "mu = n*m2 = n, and m4 = 1",
        "mu = n\nmu = n*m2",
        "mu = n, using n*m2",
    ],
)
def test_words_and_remarks_cannot_hide_a_fault(typed):
    assert mark(keys("chi-square-moments", "1")["mean_proof"], typed).credit in (0, None)


@pytest.mark.parametrize("typed", ["v = n*m4 -\nn*m2^2 = 2n", "v = -n*m2^2\n+ n*m4 = 2n"])
def test_a_long_step_may_run_over_two_lines(typed):
    assert mark(keys("chi-square-moments", "1")["variance_proof"], typed).credit == 1


@pytest.mark.parametrize("typed", ["m2 = 1 mu = n*m2 = n", "mu = n*m2 = n (2)"])
def test_a_link_that_may_have_been_misread_is_not_marked_down(typed):
    assert mark(keys("chi-square-moments", "1")["mean_proof"], typed).credit != 0


@pytest.mark.parametrize(
    ("phrase", "spellings", "others"),
    [
        ("P(A | B)", ["P(A|B)", "Pr[A given B]", r"P(A \mid B)"], ["P(B|A)", "P(A)"]),
        ("E(W1^2)", ["E[W_1^2]", "E(W₁²)", "E( W_{1}^{2} )"], ["E(W1)", "E(W1^25)", "E(W2^2)"]),
        ("Var(Y)", ["var(Y)", r"\operatorname{Var}[Y]"], ["Var(X)"]),
        ("pi_{i+k}", ["π_{i,+,k}", r"\pi_{i{+}k}", "pi_(i+k)"], ["pi_{+jk}"]),
    ],
)
def test_a_phrase_is_read_in_any_spelling_and_no_other_phrase_is(phrase, spellings, others):
    key = Key("steps", f"{phrase} = x + x = 2x", (Variable("x"),), definitions=((phrase, "2x"),))
    assert {mark(key, f"{typed} = x + x = 2x").verdict for typed in spellings} == {"correct"}
    assert {mark(key, f"0 + {typed} = x + x = 2x").verdict for typed in others} == {"unreadable"}
