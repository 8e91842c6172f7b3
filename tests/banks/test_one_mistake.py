"""In every bundled question, a student who makes at most one listed mistake loses only its marks."""

import random

import pytest

from problemgen.bundled import BANKS
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sources import load_sheet
from tests.banks.simulated_student import losses

QUESTIONS = sorted(f"{p.parent.name}/{p.stem}" for p in BANKS.glob("*/*.yaml") if p.name != "bank.yaml")


def lost_in(name, seed, count):
    question = load_sheet([name]).items[0].question
    chance = random.Random(f"{name} {seed}")
    marker = QuestionMarker(lambda: question)
    variants = draw_pool(question, seed, count)
    return [loss for variant in variants for loss in losses(marker, question, variant, chance)]


@pytest.mark.parametrize("name", QUESTIONS)
def test_one_listed_mistake_costs_only_its_own_marks(name):
    assert lost_in(name, "one mistake", 2) == []
