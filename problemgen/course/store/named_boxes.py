"""The questions' answer boxes, and finding them by the names that people type."""

import re
from collections.abc import Mapping
from functools import cached_property

from problemgen.course.store.contents import Box, IssuedSheet
from problemgen.course.store.set_questions import StoredQuestions
from problemgen.errors import UserError, did_you_mean
from problemgen.questions.paper import fields_of

_LABEL = re.compile(r"\d+[a-z](\.\d+)?")


class NamedBoxes(StoredQuestions):
    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        """Every answer box, by field name, in the order that the questions were listed."""
        return {
            field.name: Box(
                field.name,
                number,
                field.part.letter,
                field.answer.name,
                field.answer.label,
                field.answer.marks,
                field.answer.by_hand,
                field.answer.key.on_paper,
            )
            for number, variant in self._first_variants().items()
            for field in fields_of(number, variant)
        }

    def boxes_of(self, sheet: IssuedSheet) -> Mapping[str, Box]:
        """The boxes that this sheet has, in its printed order."""
        if not self.exam.varies:
            return self.boxes
        own = (box for box in self.boxes.values() if box.number in sheet.numbers)
        return {box.field: box for box in sorted(own, key=lambda box: sheet.numbers.index(box.number))}

    def labels(self, sheet: IssuedSheet | None = None) -> dict[str, str]:
        """Field names by the number printed at each box. Where copies differ, only a sheet has numbers."""
        if sheet:
            variants = (self.variant(sheet.variants[number - 1]) for number in sheet.numbers)
            return {field.label: field.name for pair in enumerate(variants, 1) for field in fields_of(*pair)}
        questions = {} if self.exam.varies else self._first_variants()
        return {field.label: field.name for pair in questions.items() for field in fields_of(*pair)}

    def box(self, name: str, sheet: IssuedSheet | None = None) -> Box:
        """The box with this field name or printed number, in any letter case, as a user would type it."""
        for candidate in (self.boxes.get(name), *self.boxes.values()):
            if candidate and candidate.field.casefold() == name.casefold():
                if sheet and candidate.number not in sheet.numbers:
                    raise UserError(f"The copy of {sheet.student.label} has no box {candidate.field}.")
                return candidate
        labels = self.labels(sheet)
        if field := labels.get(name.lower()):
            return self.boxes[field]
        example = next(iter(self.boxes))
        if not labels and _LABEL.fullmatch(name.lower()):
            raise UserError(
                f"Box {name} differs from copy to copy. Give its field's name, such as '{example}'."
            )
        hint = did_you_mean(name, [*self.boxes, *labels]) or f" Fields are named like '{example}'."
        raise UserError(f"There is no field '{name}'.{hint}")

    def boxes_named(self, name: str) -> list[Box]:
        """Those of a question, a part or one field, as typed by a user: roc-auc, 3, 3a, 3a.2 or 3a_odds."""
        if not (place := re.fullmatch(r"(\d+) ?\(?([a-z]?)\)?", name.lower())):
            if re.match(r"\d+[a-z]?_", name.lower()) or _LABEL.fullmatch(name.lower()):
                return [self.box(name)]
            return self.boxes_named(str(self.question(name).number))
        number = self.question(place[1]).number
        own = (box for box in self.boxes.values() if box.number == number)
        boxes = [box for box in own if place[2] in ("", box.letter or "a")]
        if not boxes:
            raise UserError(f"Question {number} has no part ({place[2]}).")
        return boxes
