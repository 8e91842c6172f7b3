"""From format 1, which release 0.1.0 wrote, to format 2.

This works on plain rows and JSON, and spells out format 1's sentences itself, so that no later change to
a record or a message can alter what an old store means. A table that is not named here is copied as it is,
and a new table or a new column with a default needs nothing.
"""

import json
import re
from collections.abc import Iterable

from problemgen.course.store.database import Row, Tables
from problemgen.questions.files.yaml_file import parse_document

# The sentences that stood for a state. Groups become the code's details, and other sentences stay verbatim.
_CODES = {
    "after-deadline": r"It arrived after the deadline\.",
    "after-feedback": r"It arrived after feedback was given\.",
    "other-account": r"It is the work of (.*), but was handed in under the account of (.*)\.",
    "unmarked": r"It was unmarked\.",
    "may-follow": r"This may follow from your earlier answer, so a person will check it\.",
    "check-working": r"This follows from an earlier wrong answer; a person will check the working\.",
    "follows-rounding": r"This is right given your rounded earlier value, so it loses no marks\.",
    "on-paper": r"Handed in on paper; no mark has been entered\.",
    "awaited": r"Nothing that was handed in has a place for this answer\.",
    "cell-calculated": r"A spreadsheet worked this out as (.*), and what was typed is lost\.",
    "cell-became-date": r"A spreadsheet turned this into a date \((.*)\), and what was typed is lost\.",
    "cell-became-time": r"A spreadsheet turned this into a time \((.*)\), and what was typed is lost\.",
    "cell-became-error": r"A spreadsheet turned this into an error \((.*)\), and what was typed is lost\.",
    "columns-differ": r"Two columns give different answers: '(.*)' and '(.*)'\.",
    "copies-differ": r"The PDF holds different copies of this answer: '(.*)' and '(.*)'\.",
    "box-written-over": r"Something is written or drawn over this box\. Look at the PDF\.",
    "box-maybe-lost": r"The PDF is damaged, and this answer may have been lost\.",
    "pdf-locked": r"It is locked with a password\. Ask for a copy without one\.",
    "pdf-damaged": r"It is damaged and cannot be opened as a PDF\. Ask for it again\.",
    "verbatim": r"(.*)",
}

_FORMS = {
    "lowest-terms": "in lowest terms",
    "single-log": "as a single logarithm",
    "decimal": "as a decimal",
    "integer": "as a whole number",
    "expanded": "multiplied out",
    "factored": "factorised",
}

# The ids of listed mistakes, by variant, answer name and message.
_MistakeIds = dict[tuple[int, str, str], str]
# The field, the marker and the time, which marks that were given at one go have in common.
_Act = tuple[str, str, str]


def upgraded(tables: Tables) -> Tables:
    questions = list(tables["questions"])
    listed = {question["number"]: _listed_mistakes(question["source"]) for question in questions}
    ids: _MistakeIds = {}
    variants = [_variant(row, listed[row["number"]], ids) for row in tables["variants"]]
    holds = {row["submission"]: _hold(row) for row in tables["holds"]}
    work = [_work(row) for row in tables["work"]]
    with_work = {row["sheet"] for row in work}
    decisions = _decisions(tables.pop("retyped"), tables["decisions"])
    steps = {_act(row["field"], json.loads(row["body"])): row["step"] for row in decisions if "body" in row}
    return tables | {
        "questions": questions,
        "variants": variants,
        "dropped": _dropped_fields(questions, variants),
        "sheets": (_sheet(row, row["id"] in with_work) for row in tables["sheets"]),
        "submissions": (_submission(row, holds.get(row["id"])) for row in tables["submissions"]),
        "choices": (_choice(hold) for hold in holds.values() if hold["state"] != "held"),
        "holds": holds.values(),
        "work": work,
        "problems": (_problem(row) for row in tables["problems"]),
        "decisions": decisions,
        "marks": (_mark(row, ids, steps) for row in tables["marks"]),
    }


def _dropped_fields(questions: list[Row], variants: list[Row]) -> list[Row]:
    """Format 1 could drop only whole questions."""
    numbers = [question["number"] for question in questions if question.pop("dropped")]
    issued = {row["number"]: row["issued"] for row in variants}
    return [
        {"field": f"{number}{part['letter']}_{answer['name']}", "number": number}
        for number in numbers
        for part in json.loads(issued[number])["parts"]
        for answer in part["answers"]
    ]


def _message(sentence: str) -> Row:
    matches = ((code, re.fullmatch(pattern, sentence, re.DOTALL)) for code, pattern in _CODES.items())
    return next({"code": code, "details": match.groups()} for code, match in matches if match)


def _causes(damaged: dict[str, str]) -> dict[str, Row]:
    return {field: _message(sentence) for field, sentence in damaged.items()}


def _work(row: Row) -> Row:
    work = json.loads(row["body"])
    return row | {"body": json.dumps(work | {"damaged": _causes(work.get("damaged", {}))})}


def _problem(row: Row) -> Row:
    """Spelt as it would be stored today, so that the same file is not listed twice."""
    return row | {"message": json.dumps(_message(row["message"]), ensure_ascii=False, separators=(",", ":"))}


def _hold(row: Row) -> Row:
    why = _message(row.pop("reason"))
    return row | {"code": why["code"], "details": json.dumps(why["details"])}


def _sheet(row: Row, has_work: bool) -> Row:
    """Feedback went to those with work, unless they were extended. A running extension stays open."""
    had_feedback = has_work and row["feedback_at"] and (row["extension"] or "") < row["feedback_at"]
    return row | {"shown_at": row["feedback_at"] if had_feedback else None}


def _submission(row: Row, hold: Row | None) -> Row:
    """Its route has it weighed as it was then, when an empty box erased an answer."""
    del row["digest"]
    if hold and hold["code"] != "unmarked":
        row["doubt"] = json.dumps({"code": hold["code"], "details": json.loads(hold["details"])})
    return row | {"route": "format-1", "damaged": json.dumps(_causes(json.loads(row["damaged"])))}


def _choice(hold: Row) -> Row:
    if hold["state"] == "counted":
        choice = "approved"
    else:
        choice = "unmarked" if hold["code"] == "unmarked" else "rejected"
    return {"submission": hold["submission"], "choice": choice}


def _decisions(retyped: Iterable[Row], marked: Iterable[Row]) -> list[Row]:
    """Retyping removed an answer's mark, so every mark that is left came after it. Nobody signed one."""
    rows = [row | {"step": step, "who": "", "basis": ""} for step, row in enumerate(retyped, 1)]
    first, steps = len(rows) + 1, dict[_Act, int]()
    for row in marked:
        decision = json.loads(row["body"])
        step = steps.setdefault(_act(row["field"], decision), first + len(steps))
        rows.append(row | {"step": step, "who": decision["who"]})
    return rows


def _act(field: str, decision: Row) -> _Act:
    return field, decision["who"], decision["at"]


def _mark(row: Row, ids: _MistakeIds, steps: dict[_Act, int]) -> Row:
    mark = json.loads(row["body"])
    if decision := mark["decision"]:
        decision["step"] = steps.get(_act(mark["field"], decision), 0)
    result = mark["result"]
    result["why"] = _message(reason := result.pop("reason"))
    if id := ids.get((mark["variant"], mark["field"].partition("_")[2], result["mistake"])):
        if reason == result["mistake"]:
            result["why"]["code"] = "listed-mistake"
        elif result["mistake"] in reason:
            before, say, after = reason.partition(result["mistake"])
            result["why"] = {
                "code": "around-mistake",
                "details": [before, {"code": "listed-mistake", "details": [say]}, after],
            }
        result["mistake"] = id
    elif result["mistake"] == "rounded earlier value":
        result["mistake"] = None
    return row | {"awaited": mark.get("awaited", False), "body": json.dumps(mark)}


def _variant(row: Row, listed: dict[str, list[str]], ids: _MistakeIds) -> Row:
    for column in ("issued", "corrected") if row["corrected"] else ("issued",):
        variant = json.loads(row[column])
        for answer in (answer for part in variant["parts"] for answer in part["answers"]):
            answer["shape"] = _shape(answer["key"], answer["hint"], answer["ask"])
            mistakes = answer["key"]["mistakes"]
            for place, mistake in enumerate(mistakes):
                mistake["id"] = _mistake_id(mistakes, place, listed.get(answer["name"], []))
                ids[row["id"], answer["name"], mistake["say"]] = mistake["id"]
        row[column] = json.dumps(variant)
    return row


def _listed_mistakes(source: str) -> dict[str, list[str]]:
    """Each answer's messages in a question file, with their template tags."""
    found = {}
    for part in parse_document(source, "question").data["parts"]:
        for name, answer in part["answers"].items():
            mistakes = (isinstance(answer, dict) and answer.get("mistakes")) or []
            found[name] = [
                str(each["say"]) for each in (mistakes if isinstance(mistakes, list) else [mistakes])
            ]
    return found


def _mistake_id(mistakes: list[Row], place: int, templates: list[str]) -> str:
    """A mistake is named after its place in the question file. A variant may have only some of them."""
    say = mistakes[place]["say"]
    fitting = (
        {templates[place]} if len(mistakes) == len(templates) else {t for t in templates if _fits(t, say)}
    )
    return f"listed-{templates.index(fitting.pop()) + 1}" if len(fitting) == 1 else f"listed: {say}"


def _fits(template: str, say: str) -> bool:
    pieces = re.split(r"<%.*%>|<<.*?>>", "".join(template.split()))
    return bool(re.fullmatch(".*".join(map(re.escape, pieces)), "".join(say.split())))


def _shape(key: Row, hint: str, ask: str) -> Row:
    """Format 1 told an answer's shape only in words."""
    count = re.match(r"(\d{1,4}) \w\w", hint)
    return {
        "entries": int(count[1]) if count else 0,
        "points": "points" in hint,
        "rows": "row by row" in hint,
        "directed": (key["kind"] == "order" and "in order" in ask)
        or (key["several"] and "that apply" in ask),
        "own_hint": not re.fullmatch(_usual_hint(key), hint),
    }


def _usual_hint(key: Row) -> str:
    """A pattern for the hint that was printed where the author gave none."""
    kind = key["kind"]
    openings = {
        "interval": "interval, with open or closed ends" if key["ends_count"] else "interval",
        "list": "points in order" if key["path"] else r"\d+ (letters|points|values) in order",
        "set": "set, in any order",
        "matrix": "row by row, with ; between rows",
        "choice": "all letters that apply" if key["several"] else "one letter",
        "order": "letters in order(; not all belong)?",
        "steps": "steps joined by =(, <, <=, > or >=)?",
        "witness": "any that works",
    }
    words = [openings.get(kind)]
    if in_terms := key["variables"] and kind not in ("interval", "steps"):
        words.append("in terms of " + ", ".join(r"\$[^$]+\$" for _ in key["variables"]))
    if key["dp"] is not None:
        words.append(f"{key['dp']} d.p." if key["dp"] else "nearest whole number")
    elif key["sf"]:
        words.append(f"{key['sf']} s.f.")
    elif kind in ("exact", "interval", "list", "set", "matrix") and not (key["names"] or in_terms):
        words.append("exact")
    if key["percent"]:
        words.append("in per cent")
    words += [_FORMS[form] for form in key["forms"]] + [f"without {name}" for name in key["without"]]
    return ", ".join(filter(None, words))
