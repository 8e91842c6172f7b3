import os
import subprocess
import sys

import pytest
from pydantic import TypeAdapter

from problemgen.errors import UserError
from problemgen.questions.sampling import draw, draw_pool, make_paper
from problemgen.questions.solve.solving import solve
from problemgen.questions.sources import load_sheet
from problemgen.questions.variant import Variant
from tests.questions.writing import RISKS, question


def numbers(source, seeds="abcdef"):
    return [draw(question(source), seed).givens.values for seed in seeds]


def test_rewording_or_adding_stories_changes_no_numbers():
    reworded = RISKS.replace("A seed", "A << story.thing >>") + "stories: [{thing: bulb}, {thing: spore}]\n"
    assert numbers(reworded) == numbers(RISKS)
    assert len({tuple(values.values()) for values in numbers(RISKS)}) > 1


def test_other_questions_change_no_numbers():
    alone = make_paper(load_sheet(["logistic/roc-auc"]), "7").variants
    assert make_paper(load_sheet(["logistic/odds-ladder", "logistic/roc-auc"]), "7").variants[1:] == alone


def test_another_process_draws_the_same_sheet():
    script = (
        "from problemgen.questions.sampling import *; from problemgen.questions.sources import *;"
        "print(ascii(make_paper(load_sheet(['logistic']), '7')))"
    )
    other = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
    )
    assert other.stdout.strip() == ascii(make_paper(load_sheet(["logistic"]), "7"))


def test_an_impossible_condition_is_named():
    source = RISKS.replace("  - nice(", "  - p1 > 1/2\n  - p1 < p2\n  - nice(")
    with pytest.raises(UserError, match=r"line 11: no suitable variant .* `p1 < p2` was false"):
        draw(question(source), "1")


def test_no_variant_lets_a_mistake_give_the_right_answer():
    pool = draw_pool(question(RISKS.replace("value: rr", "value: 2*rr")), "1", 50)
    keys = [{answer.name: answer.key for answer in variant.answers}["odds_ratio"] for variant in pool]
    assert all(key.mistakes[0].value != key.value for key in keys)
    assert 0 < len(pool) < len(draw_pool(question(), "1", 50))


def test_a_mistake_that_is_always_right_is_named():
    with pytest.raises(UserError, match=r'"That compares the probabilities\." gives the right answer'):
        draw(question(RISKS.replace("value: rr", "value: odds_ratio")), "1")


def test_a_pool_is_distinct_and_avoids_what_was_issued():
    everything = draw_pool(question(), "1", 100)
    later = draw_pool(question(), "2", 100, avoid=[variant.givens for variant in everything[:3]])
    assert sorted(v.text for v in later) == sorted({v.text for v in everything[3:]})


def test_stored_givens_solve_to_the_same_variant():
    adapter = TypeAdapter(Variant)
    for item in load_sheet(["logistic"]).items:
        variant = draw(item.question, "stored")
        stored = adapter.validate_json(adapter.dump_json(variant))
        assert solve(item.question, stored.givens) == stored == variant


def test_ticking_every_option_is_never_right():
    source = """
    title: Ticks
    given: {n: "integer(1, 3)"}
    parts: [{answers: {small: {options: "[1, 2, 3]", value: "set(seq(1, n))"}}, solution: So.}]
    """
    assert sorted(v.givens.values["n"] for v in draw_pool(question(source), "1", 9)) == ["1", "2"]
