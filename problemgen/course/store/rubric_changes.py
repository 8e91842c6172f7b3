"""Rubric points whose value or wording was changed during marking.

They are laid over a variant rather than written into it, so that the marks already given still fit its key.
Each names what it replaces, and so lapses if a regrade rewrites that.
"""

from dataclasses import replace

from problemgen.course.store.database import Database
from problemgen.questions.variant import Answer, RubricPoint, Variant


class RubricChanges:
    def __init__(self, db: Database) -> None:
        self._db = db

    def set_value(self, number: int, answer: str, point: int, issued: float, marks: float) -> None:
        self._db.upsert(
            "rubric_values", number=number, answer=answer, point=point, issued=issued, marks=marks
        )

    def set_wording(self, number: int, answer: str, point: int, issued: str, text: str) -> None:
        self._db.upsert(
            "rubric_wordings", number=number, answer=answer, point=point, issued=issued, text=text
        )

    def over_variant(self, number: int, variant: Variant) -> Variant:
        changed = "SELECT number FROM rubric_values UNION SELECT number FROM rubric_wordings"
        if (number,) not in self._db.rows(changed):
            return variant
        parts = (
            replace(part, answers=tuple(self.over_answer(number, answer) for answer in part.answers))
            for part in variant.parts
        )
        return replace(variant, parts=tuple(parts))

    def over_answer(self, number: int, answer: Answer) -> Answer:
        rubric = tuple(self._over_point(number, answer.name, *each) for each in enumerate(answer.rubric))
        if rubric == answer.rubric:
            return answer
        # Where the author gave no model answer, the rubric's own words stand for one.
        if answer.shown == " ".join(point.text for point in answer.rubric):
            words = " ".join(point.text for point in rubric)
            answer = replace(answer, model=words, shown=words)
        return replace(answer, rubric=rubric)

    def _over_point(self, number: int, answer: str, place: int, point: RubricPoint) -> RubricPoint:
        where = "WHERE (number, answer, point, issued) = (?, ?, ?, ?)"
        text = self._db.value(f"SELECT text FROM rubric_wordings {where}", number, answer, place, point.text)
        marks = self._db.value(f"SELECT marks FROM rubric_values {where}", number, answer, place, point.marks)
        return RubricPoint(text or point.text, point.marks if marks is None else marks)
