"""What a student would earn without doing the question."""

from collections.abc import Iterator
from statistics import fmean
from string import ascii_uppercase

from problemgen.answers.marker import mark
from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.key_trials import model_answers
from problemgen.authoring.checks.survey import Survey
from problemgen.maths.chance import Chance
from problemgen.questions.files.audit import audited
from problemgen.questions.files.question import Slot
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.variant import Answer, Variant

_STOCK_ANSWERS = ("0", "1", "1/2", "2", "-1")
_RANDOM_GUESSES = 60
_COPIED_SHEETS = 12
# A verdict that is the same on fewer variants than this could be chance.
_LEAST_VARIANTS = 8


def guessing(survey: Survey) -> float | None:
    """The share of machine marks from options picked at random and the best stock number in each box."""
    columns = zip(*(variant.answers for variant in survey.drawn), strict=True)
    boxes = [answers for answers in columns if not answers[0].by_hand]
    if not boxes:
        return None
    return fmean([_guessed(answers) for answers in boxes], [answers[0].marks for answers in boxes])


def _guessed(answers: tuple[Answer, ...]) -> float:
    key = answers[0].key
    if key.traits.letters == "ticked" and not key.several:
        return fmean(1 / answer.key.options for answer in answers)
    if key.options:
        chance = Chance("guessing")
        tried = (answers[turn % len(answers)] for turn in range(_RANDOM_GUESSES))
        return fmean(mark(answer.key, _random_letters(answer, chance)).credit or 0 for answer in tried)
    if key.traits.entries != "one":
        return 0
    keys = [answer.key for answer in answers[:_COPIED_SHEETS]]
    return max(fmean(mark(key, stock).credit or 0 for key in keys) for stock in _STOCK_ANSWERS)


def _random_letters(answer: Answer, chance: Chance) -> str:
    letters = ascii_uppercase[: answer.key.options]
    wanted = len(answer.model.split(","))
    if answer.key.traits.letters == "ticked":
        return ", ".join(letter for letter in letters if chance.below(2))
    if answer.key.traits.letters == "ordered":
        return ", ".join(chance.shuffled(letters)[:wanted])
    return ", ".join(chance.pick(letters) for _ in range(wanted))


def copying(survey: Survey, marker: QuestionMarker) -> float | None:
    """The share of machine marks from handing in another variant's right answers."""
    sheets = survey.drawn[:_COPIED_SHEETS]
    if not sheets or not model_answers(sheets[0]):
        return None
    return fmean(_copied(marker, own, sheets[index - 1]) for index, own in enumerate(sheets))


def _copied(marker: QuestionMarker, own: Variant, neighbour: Variant) -> float:
    results = marker.mark(own, model_answers(neighbour))
    boxes = [answer for answer in own.answers if not answer.by_hand]
    return fmean([results[answer.name].credit or 0 for answer in boxes], [answer.marks for answer in boxes])


def distinct_answers(survey: Survey) -> int:
    return len({tuple(_right(variant, a) for a in variant.answers) for variant in survey.drawn})


def _right(variant: Variant, answer: Answer) -> tuple[str, ...]:
    """The key, with options by their ids, which shuffling does not change."""
    if not answer.options:
        return (answer.key.value,)
    order = variant.givens.orders[answer.name]
    ids = [order[ascii_uppercase.index(letter.strip())] for letter in answer.key.value.split(",")]
    return tuple(sorted(ids) if answer.key.traits.letters == "ticked" else ids)


def _with_options(survey: Survey) -> Iterator[tuple[Slot, list[tuple[Variant, Answer]]]]:
    columns = zip(*(variant.answers for variant in survey.drawn), strict=True)
    for slot, answers in zip(survey.question.slots, columns, strict=False):
        if answers[0].options:
            yield slot, list(zip(survey.drawn, answers, strict=True))


def fixed_letters(survey: Survey) -> Iterator[Finding]:
    for slot, pairs in _with_options(survey):
        letters = {answer.key.value for _, answer in pairs}
        shuffled = slot.spec.shuffle and pairs[0][1].key.options > 1
        is_pinned = all(set(_right(*pair)) <= set(slot.spec.last) for pair in pairs)
        if not (survey.exhaustive or len(pairs) >= _LEAST_VARIANTS):
            continue
        if is_pinned:
            problem = "the right option is always one that is pinned last. Let the right one vary"
            yield Finding.at(survey.question.document, slot.place, problem)
        elif len(letters) == 1 and not shuffled:
            problem = f"the answer is always {letters.pop()}. Shuffle the options, or let the right one vary"
            yield Finding.at(survey.question.document, slot.place, problem)


def fixed_verdicts(survey: Survey) -> Iterator[Finding]:
    program = audited(survey.question)
    varying = {*program.given, "story"}
    for slot, pairs in _with_options(survey):
        verdicts = {_right(*pair) for pair in pairs}
        is_computed = slot.spec.varies and not varying.isdisjoint(program.upstream.get(slot.name, ()))
        if slot.spec.shuffle and is_computed and len(verdicts) == 1 and len(pairs) >= _LEAST_VARIANTS:
            problem = (
                f"the verdict is computed, but it was '{', '.join(verdicts.pop())}' in all {len(pairs)} "
                "variants. Let it vary or, if it cannot, write the option's id as the `value`. If it is "
                "computed so that it follows from a slip, add `varies: false`"
            )
            yield Finding.at(survey.question.document, slot.place, problem)
