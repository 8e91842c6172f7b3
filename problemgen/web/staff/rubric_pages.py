"""The instructor's form for changing a rubric during marking."""

from flask import Response, request, url_for
from pydantic import BaseModel
from werkzeug.exceptions import NotFound

from problemgen.course.grading.rubrics import change_rubric
from problemgen.errors import UserError
from problemgen.questions.variant import Answer, RubricPoint
from problemgen.support.counts import counted, marks_text
from problemgen.support.tables.cells import Cell
from problemgen.web.base import Typed, page, posted
from problemgen.web.site import site
from problemgen.web.staff.common import box_of, staff_routes, who
from problemgen.web.staff.forecasts import forecast_or_do

routes = staff_routes("rubric", "instructor")


class _Points(BaseModel):
    wordings: list[Typed]
    values: list[Typed]


@routes.get("/marking/<field>/rubric/<int:variant>")
def form(field: str, variant: int) -> str:
    answer = _answer(field, variant)
    return page("desk_rubric.html", box=box_of(field), answer=answer, back=_back(field))


@routes.post("/marking/<field>/rubric/<int:variant>")
def change(field: str, variant: int) -> Response:
    answer, sent = _answer(field, variant), posted(_Points)
    points = [_point(*each) for each in zip(answer.rubric, sent.wordings, sent.values, strict=False)]

    def carry_out() -> str:
        changed = change_rubric(site().store, variant, field, points, who())
        said = f"The new rubric changes {counted(changed.marks_changed, 'mark')}."
        if marks_text(changed.total) != marks_text(answer.marks):
            said += f" Its points add up to {marks_text(changed.total)}, and the answer is still out of "
            said += f"{marks_text(answer.marks)}."
        if changed.variants_left:
            said += f" The old wording stays on {counted(changed.variants_left, 'variant')} with other "
            said += "numbers: change it there too, or leave the numbers as they are."
        return said

    return forecast_or_do("Change the rubric for everyone?", carry_out, _back(field))


def _point(old: RubricPoint, wording: str, value: str) -> RubricPoint:
    if (marks := Cell(value).number) is None:
        raise UserError(f"'{value}' is not a number of marks.")
    # The form shows a third as 0.33, and a text box turns line breaks into its own kind.
    text = old.text if wording.split() == old.text.split() else " ".join(wording.split())
    return RubricPoint(text, old.marks if value == marks_text(old.marks) else marks)


def _answer(field: str, variant: int) -> Answer:
    if variant not in site().store.variant_ids(box_of(field).number):
        raise NotFound("This part has no such variant.")
    return site().store.answer(variant, field)


def _back(field: str) -> str:
    return url_for("queue.answer", field=field, at=request.args.get("at"))
