"""Runs inside Gradescope: marks the uploaded PDF and writes results.json."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from problemgen.lms.exchange import Problem, Student, Submission
from problemgen.lms.marked_fields import MarkedField, mark_fields, totals
from problemgen.lms.reading.accounts import has_any_identifier, has_name
from problemgen.lms.reading.handed_in import read_submissions
from problemgen.questions.companion import Companion
from problemgen.questions.files.question import Question, parse_question
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.variant import Answer, Variant
from problemgen.support.counts import rounded_marks
from problemgen.support.languages.catalogues import kept_language
from problemgen.support.translation import gettext, ngettext, speaking

SCHEME_FILE = "assignment.json"
# It holds the packed bytes of each picture and table, under their digest.
COMPANIONS_FOLDER = "companions"

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class SchemeQuestion:
    number: int
    id: str
    source: str
    companions: tuple[Companion, ...]
    # Both by variant id.
    pool: dict[int, Variant]
    accepted: dict[int, dict[str, list[str]]]
    # The names of answers that earn nothing. They are still marked, since others may follow from them.
    dropped: list[str]

    def parsed(self) -> Question:
        return parse_question(self.source, self.id, self.id, self.companions)

    def counting(self, variant: Variant) -> Variant:
        parts = (
            replace(part, answers=tuple(a for a in part.answers if a.name not in self.dropped))
            for part in variant.parts
        )
        return replace(variant, parts=tuple(part for part in parts if part.answers))


@dataclass(frozen=True, slots=True)
class SchemeSheet:
    student: Student
    # Variant ids by question, and the numbers of the questions that it prints, in that order.
    variants: tuple[int, ...]
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MarkScheme:
    """What was issued, without any submission, mark, link or seed."""

    questions: list[SchemeQuestion]
    # By the identity in the PDF.
    sheets: dict[str, SchemeSheet]
    # The assignment's. A sheet has less if part of its alternative was dropped, and is scaled up to this.
    maximum: float
    # As the store keeps it.
    language: str = "en"

    def answers(self, sheet: SchemeSheet) -> list[Answer]:
        """Those that count on this sheet."""
        own = (question for question in self.questions if question.number in sheet.numbers)
        return [a for each in own for a in each.counting(each.pool[sheet.variants[each.number - 1]]).answers]

    def worth(self, sheet: SchemeSheet) -> float:
        return sum(answer.marks for answer in self.answers(sheet))


def run(root: Path) -> None:
    source = root / "source"
    fetch = cache(lambda digest: (source / COMPANIONS_FOLDER / digest).read_bytes())
    scheme = TypeAdapter(MarkScheme).validate_json((source / SCHEME_FILE).read_bytes(), context=fetch)
    metadata = json.loads((root / "submission_metadata.json").read_bytes())
    with speaking(kept_language(scheme.language)):
        results = _results(scheme, root / "submission", metadata["users"])
        if not results["extra_data"]["marked"] and (earlier := _last_marked(metadata)):
            meanwhile = gettext("Until then, your last readable upload counts.")
            results = earlier | {"output": f"{results['output']}\n{meanwhile}"}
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
        return _not_marked(gettext("The PDF is not one of this assignment's sheets."))
    if len(ours) > 1:
        return _not_marked(gettext("There is more than one filled-in sheet."))
    submission = ours[0]
    sheet = scheme.sheets[submission.identity or ""]
    uploaded_by = _students_among(uploaders, [each.student for each in scheme.sheets.values()])
    if uploaded_by and sheet.student.id not in uploaded_by:
        return _not_marked(gettext("The PDF is another student's sheet."))

    marked = list(_marked(scheme, sheet, submission))
    score, pending = totals(marked)
    answered = sum(bool(each.typed.strip()) for each in marked)
    # Students see this at once, so it says nothing about what is right.
    output = gettext(
        "Received {done} of {all} answers. Marks appear when the results are published.",
        done=answered,
        all=len(marked),
    )
    if not uploaded_by:
        output += "\n" + gettext(
            "To be checked: this sheet was issued to {student}, not to a known account.",
            student=sheet.student.id,
        )
    tests = list(map(_test, marked))
    if pending:
        note = ngettext(
            "{count} mark is pending: a person will mark it. The total leaves it out.",
            "{count} marks are pending: a person will mark them. The total leaves them out.",
            pending,
        )
        tests.insert(0, {"name": gettext("Pending"), "output": note, "visibility": "after_published"})
    extra = {"marked": True, "student": sheet.student.id, "pending": pending}
    return {
        "score": rounded_marks(score * scheme.maximum / scheme.worth(sheet)),
        "output": output,
        "tests": tests,
        "extra_data": extra,
    }


def _last_marked(metadata: Json) -> Json | None:
    uploads = sorted(
        metadata.get("previous_submissions", ()),
        key=lambda each: datetime.fromisoformat(each["submission_time"]),
    )
    for upload in reversed(uploads):
        results: Json = upload.get("results") or {}
        if results.get("extra_data", {}).get("marked"):
            return results
        # Only the latest upload comes with its results. A bare 0 is also what a failed run leaves.
        if score := float(upload.get("score") or 0):
            return {"score": score, "extra_data": {"marked": True}}
    return None


def _not_marked(cause: str) -> Json:
    # It has no score, because a 0 would be published as a grade.
    advice = gettext("Fill in your own sheet, save it (do not print it to PDF) and upload it again.")
    output = "\n".join([gettext("NOT MARKED: this upload could not be used."), cause, advice])
    return {"output": output, "extra_data": {"marked": False}}


def _students_among(uploaders: Sequence[Json], students: Sequence[Student]) -> set[str]:
    """The ids of the students whose accounts these are: by email or number, or failing that by name."""
    keys = [str(user.get(key) or "") for user in uploaders for key in ("email", "sid")]
    names = [user.get("name") or "" for user in uploaders]
    by_key = {student.id for student in students if has_any_identifier(student, keys)}
    return by_key or {student.id for student in students for name in names if has_name(student, name)}


def _marked(scheme: MarkScheme, sheet: SchemeSheet, submission: Submission) -> Iterator[MarkedField]:
    questions = {question.number: question for question in scheme.questions}
    for printed, number in enumerate(sheet.numbers, 1):
        if not (question := questions.get(number)):
            continue
        id = sheet.variants[question.number - 1]
        marker = QuestionMarker(cache(question.parsed), list(question.pool.values()))
        marked = mark_fields(marker, printed, question.pool[id], submission, question.accepted[id])
        yield from (each for each in marked if each.field.answer.name not in question.dropped)


def _test(marked: MarkedField) -> Json:
    field, typed, result = marked.field, marked.typed, marked.result
    test = {"name": field.label, "output_format": "text", "visibility": "after_published"}
    answer = gettext("Your answer: {text}", text=typed) + "\n" if typed.strip() else ""
    if result.credit is None:
        waiting = gettext("Pending, out of {marks}. {reason}", marks=field.answer.marks, reason=result.reason)
        return test | {"name": gettext("{box} (pending)", box=field.label), "output": answer + waiting}
    return {
        **test,
        "score": round(field.answer.marks * result.credit, 4),
        "max_score": field.answer.marks,
        "status": "passed" if result.credit == 1 else "failed",
        "output": answer + result.reason,
    }


if __name__ == "__main__":
    run(Path.cwd())
