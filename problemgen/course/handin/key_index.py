"""Whose keys a set of answers looks like. This only raises doubts, so it compares without the marker."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet

_NUMBER = re.compile(r"(-?\d{0,15}\.?\d{1,15})(?:/([1-9]\d{0,15}))?")
# On a long sheet, a few wrong answers are some classmate's keys by chance.
_SHARE_EXPLAINED = 0.25


class KeyIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._boxes = store.boxes

    @cached_property
    def _sheets(self) -> list[IssuedSheet]:
        return self._store.sheets()

    @cached_property
    def _pools(self) -> list[list[int]]:
        return [self._store.variant_ids(question.number) for question in self._store.questions()]

    @cached_property
    def _variants(self) -> dict[tuple[str, str], set[int]]:
        """The variants that have each key, by field and outline."""
        found = defaultdict(set)
        fields = {(box.number, box.answer): box.field for box in self._boxes.values() if not box.by_hand}
        for number in {number for number, _ in fields}:
            for id, name, model in self._store.model_answers(number):
                if field := fields.get((number, name)):
                    found[field, _outline(model)].add(id)
        return dict(found)

    def _fitted(self, answers: Mapping[str, str]) -> dict[str, set[int]]:
        """For each answer that the machine marks, the variants whose key it is."""
        return {
            field: self._variants.get((field, _outline(text)), set())
            for field, text in answers.items()
            if text.strip() and field in self._boxes and not self._boxes[field].by_hand
        }

    def fitting(self, answers: Mapping[str, str], sheet: IssuedSheet) -> set[str]:
        """The fields in which the answer is this sheet's key."""
        return _keys_of(sheet, self._fitted(answers))

    def better_sheets(self, answers: Mapping[str, str], sheet: IssuedSheet, margin: int) -> list[IssuedSheet]:
        """The classmates' sheets that fit best, if they fit at least `margin` more answers than this one."""
        fitted = self._fitted(answers)
        own = len(_keys_of(sheet, fitted))
        needed = own + max(margin, _SHARE_EXPLAINED * (len(fitted) - own))
        fits = Counter(variant for variants in fitted.values() for variant in variants)
        # Most rows fit no choice of variants well enough, and so need no search of the class.
        if sum(max(fits[variant] for variant in pool) for pool in self._pools) < needed:
            return []
        others = [other for other in self._sheets if other.student.id != sheet.student.id]
        totals = [sum(fits[variant] for variant in other.variants) for other in others]
        best = max([needed, *totals])
        return [other for other, total in zip(others, totals, strict=True) if total == best]


def _keys_of(sheet: IssuedSheet, fitted: Mapping[str, set[int]]) -> set[str]:
    return {field for field, variants in fitted.items() if not variants.isdisjoint(sheet.variants)}


def _outline(text: str) -> str:
    """The same for `3/2`, `1.5` and `1,50`."""
    text = "".join(text.split()).casefold()
    if number := _NUMBER.fullmatch(text.replace(",", ".")):
        return f"{float(number[1]) / int(number[2] or 1):.3g}"
    return text
