"""Runs inside Gradescope: marks the uploaded PDF and writes results.json."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from problemgen.answers.records import Result, Verdict
from problemgen.lms.exchange import Problem, Student, Submission
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.lms.tables.headings import fold
from problemgen.questions.files.question import parse_question
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Field, fields_of
from problemgen.questions.variant import Variant
from problemgen.support.messages import message

SCHEME_FILE = "assignment.json"

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class SchemeQuestion:
    number: int
    id: str
    source: str
    # Both by variant id.
    pool: dict[int, Variant]
    accepted: dict[int, dict[str, list[str]]]


@dataclass(frozen=True, slots=True)
class SchemeSheet:
    student: Student
    # Variant ids, in question order.
    variants: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MarkScheme:
    """What was issued, without any submission, mark, link or seed."""

    questions: list[SchemeQuestion]
    # By the identity in the PDF.
    sheets: dict[str, SchemeSheet]


def run(root: Path) -> None:
    scheme = TypeAdapter(MarkScheme).validate_json((root / "source" / SCHEME_FILE).read_bytes())
    metadata = json.loads((root / "submission_metadata.json").read_bytes())
    results = _results(scheme, root / "submission", metadata["users"])
    if not results["extra_data"]["marked"] and (earlier := _last_marked(metadata)):
        results = earlier | {"output": f"{results['output']}\nUntil then, your last readable upload counts."}
    results |= {"output_format": "text", "visibility": "after_published", "stdout_visibility": "hidden"}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), "utf-8")


def _results(scheme: MarkScheme, folder: Path, uploaders: Sequence[Json]) -> Json:
    found = list(read_submissions([folder]))
    filled = [finding for finding in found if isinstance(finding, Submission)]
    ours = [submission for submission in filled if submission.identity in scheme.sheets]
    if not filled:
        problems = (
            f"{Path(each.source).name}: {each.message}" for each in found if isinstance(each, Problem)
        )
        return _not_marked("\n".join(problems))
    if not ours:
        return _not_marked("The PDF is not one of this assignment's sheets.")
    if len(ours) > 1:
        return _not_marked("There is more than one filled-in sheet.")
    submission = ours[0]
    sheet = scheme.sheets[submission.identity or ""]
    uploaded_by = _students_among(uploaders, [each.student for each in scheme.sheets.values()])
    if uploaded_by and sheet.student.id not in uploaded_by:
        return _not_marked("The PDF is another student's sheet.")

    marked = list(_marked(scheme, sheet, submission))
    pending = sum(field.answer.marks for field, result in marked if result.credit is None)
    score = sum(field.answer.marks * (result.credit or 0) for field, result in marked)
    answered = sum(bool(submission.answers.get(field.name, "").strip()) for field, _ in marked)
    # Students see this at once, so it says nothing about what is right.
    output = f"Received {answered} of {len(marked)} answers. Marks appear when the results are published."
    if not uploaded_by:
        output += f"\nTo be checked: this sheet was issued to {sheet.student.id}, not to a known account."
    tests = [_test(field, submission.answers.get(field.name, ""), result) for field, result in marked]
    if pending:
        note = f"{pending:g} marks are pending: a person will mark them. The total leaves them out."
        tests.insert(0, {"name": "Pending", "output": note, "visibility": "after_published"})
    extra = {"marked": True, "student": sheet.student.id, "pending": pending}
    return {"score": round(score + 1e-7, 2), "output": output, "tests": tests, "extra_data": extra}


def _last_marked(metadata: Json) -> Json | None:
    uploads = sorted(
        metadata.get("previous_submissions", ()),
        key=lambda each: datetime.fromisoformat(each["submission_time"]),
    )
    results = [upload.get("results") or {} for upload in uploads]
    return next((each for each in reversed(results) if each.get("extra_data", {}).get("marked")), None)


def _not_marked(cause: str) -> Json:
    # Gradescope takes no result without a score.
    advice = "Fill in your own sheet, save it (do not print it to PDF) and upload it again."
    output = f"NOT MARKED: this upload could not be used.\n{cause}\n{advice}"
    return {"score": 0, "output": output, "extra_data": {"marked": False}}


def _students_among(uploaders: Sequence[Json], students: Sequence[Student]) -> set[str]:
    """The ids of the students whose accounts these are: by email or number, or failing that by name."""
    keys = {str(user.get(key) or "").casefold() for user in uploaders for key in ("email", "sid")}
    names = {fold(user.get("name") or "") for user in uploaders} - {""}
    return {
        student.id
        for student in students
        if keys & {value.casefold() for value in student.identifiers.values()}
    } or {student.id for student in students if fold(student.name) in names}


def _marked(scheme: MarkScheme, sheet: SchemeSheet, submission: Submission) -> Iterator[tuple[Field, Result]]:
    for question in scheme.questions:
        variant_id = sheet.variants[question.number - 1]
        variant = question.pool[variant_id]
        fields = list(fields_of(question.number, variant))
        doubts = _doubts(fields, submission)
        typed = {
            field.answer.name: "" if field.name in doubts else submission.answers.get(field.name, "")
            for field in fields
        }
        parse = cache(partial(parse_question, question.source, question.id, question.id))
        marker = QuestionMarker(parse, list(question.pool.values()))
        results = marker.mark(variant, typed, question.accepted[variant_id])
        for field in fields:
            doubt = doubts.get(field.name)
            yield (
                field,
                Result(Verdict.REVIEW, None, message("verbatim", doubt))
                if doubt
                else results[field.answer.name],
            )


def _doubts(fields: Sequence[Field], submission: Submission) -> Mapping[str, str]:
    lost = (
        field.name
        for field in fields
        if field.name not in submission.answers and not field.answer.key.on_paper
    )
    return dict.fromkeys(lost, "This box is missing from the PDF.") | submission.damaged


def _test(field: Field, typed: str, result: Result) -> Json:
    test = {"name": field.name, "output_format": "text", "visibility": "after_published"}
    answer = f"Your answer: {typed}\n" if typed.strip() else ""
    if result.credit is None:
        waiting = f"Pending, out of {field.answer.marks:g}. {result.reason}"
        return test | {"name": f"{field.name} (pending)", "output": answer + waiting}
    return {
        **test,
        "score": round(field.answer.marks * result.credit, 4),
        "max_score": field.answer.marks,
        "status": "passed" if result.credit == 1 else "failed",
        "output": answer + result.reason,
    }


if __name__ == "__main__":
    run(Path.cwd())
