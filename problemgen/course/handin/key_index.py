"""Whose keys a set of answers looks like. This only raises doubts, so it compares without the marker."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.questions.paper import fields_of

_NUMBER = re.compile(r"(-?\d{0,15}\.?\d{1,15})(?:/([1-9]\d{0,15}))?")


class KeyIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._boxes = store.boxes

    @cached_property
    def _sheets(self) -> list[IssuedSheet]:
        return self._store.sheets()

    @cached_property
    def _variants(self) -> dict[tuple[str, str], set[int]]:
        """The variants that have each key, by field and outline."""
        found = defaultdict(set)
        for question in self._store.questions():
            for id, variant in self._store.pool(question.number).items():
                for field in fields_of(question.number, variant):
                    if not field.answer.by_hand:
                        found[field.name, _outline(field.answer.model)].add(id)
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
        """Classmates' sheets that fit most of the answers: all that this one fits, and `margin` more."""
        fitted = self._fitted(answers)
        own = _keys_of(sheet, fitted)
        needed = max(len(own) + margin, len(fitted) // 2 + 1)
        if sum(map(bool, fitted.values())) < needed:
            return []
        others = self._sheets
        for field in own:
            others = [other for other in others if not fitted[field].isdisjoint(other.variants)]
        fits = [(len(_keys_of(other, fitted)), other) for other in others if other.student != sheet.student]
        best = max([needed, *(fit for fit, _ in fits)])
        return [other for fit, other in fits if fit == best]


def _keys_of(sheet: IssuedSheet, fitted: Mapping[str, set[int]]) -> set[str]:
    return {field for field, variants in fitted.items() if not variants.isdisjoint(sheet.variants)}


def _outline(text: str) -> str:
    """The same for `3/2`, `1.5` and `1,50`."""
    text = "".join(text.split()).casefold()
    if number := _NUMBER.fullmatch(text.replace(",", ".")):
        return f"{float(number[1]) / int(number[2] or 1):.3g}"
    return text
