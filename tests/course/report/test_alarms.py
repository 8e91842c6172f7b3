"""Honest classes raise few alarms, and planted faults are found."""

import pytest

from problemgen.course.report.copied_keys import resemblances
from problemgen.course.report.hard_variants import hard_variants
from problemgen.course.report.unexplained import NOT_THE_KEY, wrong_answers
from tests.course.report.simulated_class import SimulatedClass


def named(simulated):
    return {found.sheet.id: [s.id for s in found.sources] for found in resemblances(simulated.cohort)}


@pytest.mark.parametrize(
    ("students", "classes", "options"),
    [
        (6, 40, {"variants": 6}),
        (300, 20, {}),
        (300, 20, {"values": 5}),
        (300, 20, {"boxes": (1,) * 10}),
        (3000, 1, {}),
    ],
)
def test_honest_classes_raise_few_alarms(students, classes, options):
    cohorts = [SimulatedClass(seed, students, **options).cohort for seed in range(classes)]
    assert sum(len(resemblances(cohort)) for cohort in cohorts) <= classes // 10
    assert sum(len(hard_variants(cohort)) for cohort in cohorts) <= classes // 10
    assert not any(wrong.doubts_key for wrong in wrong_answers(cohorts[0]))


@pytest.mark.parametrize("students", [12, 200])
@pytest.mark.parametrize(
    ("truth", "relation"),
    [(lambda key, _: 2 * key, "2 × the key"), (lambda key, other: key + other, NOT_THE_KEY)],
)
def test_a_wrong_key_is_found_when_no_variant_is_shared(students, truth, relation):
    simulated = SimulatedClass(1, students, variants=students, values=1000)
    assert not any(wrong.doubts_key for wrong in wrong_answers(simulated.cohort))
    for entrant in simulated.entrants:
        item = entrant.replies["1a_x0"].item
        given = truth(int(item.key.identity), simulated.random.randint(1, 1000))
        entrant.replies["1a_x0"] = simulated.reply(item, given)
    doubted = [(w.box.field, w.relation) for w in wrong_answers(simulated.cohort) if w.doubts_key]
    assert doubted == [("1a_x0", relation)]


def test_matching_another_sheet_in_three_questions_is_common_by_chance():
    """The reason that a plain count will not do."""
    simulated = SimulatedClass(0, 300, values=5)

    def questions_matched(one, other):
        replies = one.replies.items()
        return {
            reply.item.box.number for field, reply in replies if reply.wrong == other.replies[field].item.key
        }

    some, everyone = simulated.entrants[:40], simulated.entrants
    assert sum(any(len(questions_matched(one, other)) >= 3 for other in everyone) for one in some) > 5
    assert named(simulated) == {}


@pytest.mark.parametrize("students", [8, 300, 3000])
def test_another_sheets_keys_are_found(students):
    simulated = SimulatedClass(1, students, boxes=(4,) * 6, variants=min(students, 30), misreading=0)
    partly, first, wholly, second, briefly, third = simulated.entrants[:6]
    simulated.copy(partly, first, simulated.differing(partly, first)[:3])
    simulated.copy(wholly, second, range(1, 7))
    simulated.copy(briefly, third, simulated.differing(briefly, third)[:2])
    found = named(simulated)
    assert not found.keys() & {entrant.sheet.id for entrant in (first, second, briefly, third)}
    assert first.sheet.id in found[partly.sheet.id]
    assert found[wholly.sheet.id] == [second.sheet.id]


def test_answers_taken_with_their_authors_errors_are_found():
    simulated = SimulatedClass(5, 300)
    copier, source = simulated.entrants[:2]
    simulated.ability[copier] = 1
    for number, variant in enumerate(source.sheet.variants, 1):
        simulated.work(copier, number, variant=variant)
    assert named(simulated) == {copier.sheet.id: [source.sheet.id]}


def test_many_who_copy_one_sheet_do_not_hide_each_other():
    simulated = SimulatedClass(2, 300, misreading=0)
    source, *copiers = simulated.entrants[:21]
    for copier in copiers:
        simulated.copy(copier, source, range(1, 7))
    assert named(simulated) == {copier.sheet.id: [source.sheet.id] for copier in copiers}


def test_keys_from_three_different_sheets_name_nobody():
    simulated = SimulatedClass(3, 30, boxes=(4,) * 6, misreading=0)
    for number, source in enumerate(simulated.entrants[1:4], 1):
        simulated.copy(simulated.entrants[0], source, [number])
    assert named(simulated) == {}


def test_a_hard_variant_is_usually_found():
    found = []
    for seed in range(10):
        simulated = SimulatedClass(seed, 300)
        for entrant in simulated.holders(1000):
            simulated.work(entrant, 1, handicap=4)
        found += hard_variants(simulated.cohort)
    assert len(found) >= 8
    assert all(hard.variant == 1000 and hard.earned + 0.3 < hard.expected for hard in found)


def test_a_variant_dealt_to_weak_students_is_not_hard():
    simulated = SimulatedClass(4, 600, boxes=(6,) * 6, misreading=0)
    unlucky = simulated.holders(1000)
    for entrant in unlucky:
        simulated.ability[entrant] = -1.5
        for number in range(1, 7):
            simulated.work(entrant, number)
    assert sum(entrant.totals(simulated.boxes[:6])[0] for entrant in unlucky) < 0.35 * 6 * len(unlucky)
    assert hard_variants(simulated.cohort) == []
