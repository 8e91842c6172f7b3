"""Changing a rubric after marking has begun, for everyone who was given its points."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from problemgen.course.by_hand import rubric_score
from problemgen.course.grading.marks import seen_by_hand
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Box
from problemgen.errors import UserError
from problemgen.questions.variant import Answer, RubricPoint
from problemgen.support.counts import marks_text

# What may differ between the wordings of two variants: a formula or a number.
_VALUE = re.compile(r"\$[^$]+\$|[-−]?\d+(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class RubricChange:
    marks_changed: int
    # Variants that keep a point's old wording, because the new one could not be given their numbers.
    variants_left: int
    total: float


def change_rubric(
    store: Store, variant: int, field: str, points: Sequence[RubricPoint], who: str
) -> RubricChange:
    """Give a field these points, as they read in this variant. Marks keep what was added or taken by hand."""
    box = store.boxes[field]
    with store.writing():
        before = {id: store.answer(id, field) for id in store.variant_ids(box.number)}
        _check(before[variant], points)
        marks, left = seen_by_hand(store, field), set()
        for place, (old, new) in enumerate(zip(before[variant].rubric, points, strict=True)):
            if new != old:
                left |= _change_point(store, box, before, place, old, new)
                change = f"is now worth {marks_text(new.marks)} and reads: {new.text}"
                store.log(who, None, f"{field}: rubric point {place + 1} {change}")
        _rescore(store, box, before)
        scores = {mark.sheet: mark.score for mark in seen_by_hand(store, field)}
        changed = [mark for mark in marks if scores[mark.sheet] != mark.score]
        for mark in changed:
            shift = f"{marks_text(mark.score or 0)} to {marks_text(scores[mark.sheet] or 0)}"
            store.log(
                who, store.sheet(mark.sheet).student.id, f"{field}: the rubric changed it from {shift}."
            )
    return RubricChange(len(changed), len(left), round(sum(point.marks for point in points), 6))


def _check(answer: Answer, points: Sequence[RubricPoint]) -> None:
    if len(points) != len(answer.rubric):
        raise UserError(f"The rubric has {len(answer.rubric)} points.")
    for number, point in enumerate(points, 1):
        if not point.text.strip():
            raise UserError(f"Point {number} needs some wording. To leave it out, make it worth 0.")
        if not 0 <= point.marks <= answer.marks:
            raise UserError(f"Point {number} must be worth from 0 to {marks_text(answer.marks)}.")


def _change_point(
    store: Store, box: Box, before: dict[int, Answer], place: int, old: RubricPoint, new: RubricPoint
) -> set[int]:
    """Returns the variants that could not take the new wording."""
    left = set()
    for id, answer in before.items():
        issued = next(each for each in store.variant(id).answers if each.name == box.answer).rubric[place]
        if new.marks != old.marks:
            store.rubrics.set_value(box.number, box.answer, place, issued.marks, new.marks)
        if new.text == old.text:
            continue
        if text := reworded(old.text, new.text, answer.rubric[place].text):
            store.rubrics.set_wording(box.number, box.answer, place, issued.text, text)
        else:
            left.add(id)
    return left


def reworded(old: str, new: str, other: str) -> str | None:
    """`new` with the values of `other`, which is another variant's `old`. None if that would be a guess."""
    if other == old or (not _VALUE.search(new) and _VALUE.split(old) == _VALUE.split(other)):
        return new
    if _VALUE.split(old) != _VALUE.split(other):
        return None
    pairs = set(zip(_VALUE.findall(old), _VALUE.findall(other), strict=True))
    theirs = dict(pairs)
    added = Counter(_VALUE.findall(new)) - Counter(_VALUE.findall(old))
    if len(theirs) < len(pairs) or any(re.search(r"\d", value) for value in added):
        return None
    return _VALUE.sub(lambda value: theirs.get(value[0], value[0]), new)


def _rescore(store: Store, box: Box, before: dict[int, Answer]) -> None:
    """Replaced marks follow too, so that one that is restored agrees with the rubric."""
    for act in store.hand_marks.of_field(box.field):
        variant = store.sheet(act.sheet).variants[box.number - 1]
        old, new, decision = before[variant], store.answer(variant, box.field), act.decision
        # A mark given before a regrade may name a point that is gone.
        if decision and all(point < len(old.rubric) for point in decision.points):
            score = decision.score + rubric_score(new, decision.points) - rubric_score(old, decision.points)
            store.hand_marks.revise(act, replace(decision, score=round(min(max(score, 0), new.marks), 6)))
    store.marks.outdate([sheet.id for sheet in store.all_sheets()], [box.number])
