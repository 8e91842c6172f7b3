"""Every kind of answer and every verdict, on every page that shows one, with no English for students."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import problemgen
from problemgen.answers.kinds.registry import KINDS
from problemgen.answers.records import Verdict
from problemgen.course.issue.issuing import create_store
from problemgen.course.release import release
from problemgen.web.practice.question_pages import practice_app
from problemgen.web.site import Site
from tests.course.classroom import marks, people, sheet
from tests.web.made_up_language import english_in, made_up_file, text_of
from tests.web.visitors import Visitors

QUESTION = Path(__file__).with_name("every_kind.yaml")
# One student each: rounded, a listed mistake, what follows from a mistake, and what a person must judge.
TYPED = {
    "third": ("0,333", "3", "5", "ln 32/2"),
    "double": ("0,667", "7", "10", "ln 32/2"),
    "length": ("0,4", "3", "43 cm", "3 kg"),
    "formula": ("0,333x", "3x", "5x", "x/3 + q"),
    "integral": ("0,333x^3 + C", "3x", "5x^3 + C", "x^3/3"),
    "line": ("y = 0,333x + 1", "y = 3x", "y = 5x + 1", "y^3 = (x/3 + 1)^3"),
    "term": ("Logitt", "Probit", "Logit Probit", "Anders"),
    "span": ("[0,333; 3]", "[0; 3]", "[3; 5]", "(1/3; 3)"),
    "entries": ("0,333; 3", "3; 3", "5; 3", "1/3; 9"),
    "roots": ("{0,333; 3}", "{0; 3}", "{5; 3}", "{3}"),
    "grid": ("[[0,333; 3]; [0; 1]]", "[[3; 3]; [3; 3]]", "[[5; 3]; [0; 1]]", "[[1/3; 0]; [3; 1]]"),
    "sign": ("A", "C", "B", "A B"),
    "example": ("0,333", "3", "5", "1; 2"),
    "chain": ("p(1-p) <= 0,25", "p(1-p) = p <= 1/4", "p(1-p) = p - p^2", "p(1-p) = p - p^2 <= 1/4"),
    "proof": ("A", "A B C", "C B", "B A"),
    "why": ("Darum", "Anders", "0,333", "<b>"),
}
UNFILLED = re.compile(r"\{[a-z_]{3,}\}|<<|>>|(?<=[:=] )None\b|Message\(|Verdict\.")


def scripts(fields):
    """After those of `TYPED` come the model answers, unreadable ones and blanks."""
    for typed in zip(*TYPED.values(), strict=True):
        yield {f"1a_{name}": text for name, text in zip(TYPED, typed, strict=True)}
    yield {field.name: field.answer.model for field in fields}
    yield {field.name: "2 +* (" for field in fields}
    yield {field.name: "" for field in fields} | {"1a_third": "1/3"}


def opened(response):
    assert response.status_code == 200, response.request.path
    return response


def test_every_verdict_is_shown_on_every_page(tmp_path):
    made_up_file(tmp_path / "xx.po")
    shutil.copy(QUESTION, tmp_path / "alles.yaml")
    (tmp_path / "blatt.yaml").write_text("language: xx.po\nquestions: [alles]", "utf-8")
    source = problemgen.load_sheet([str(tmp_path / "blatt.yaml")])
    practice, students = practice_app([source]).test_client(), people(7)
    with create_store(tmp_path / "hw", source, students, seed="a") as store, closing(Site(store)) as site:
        web, fields, pages = Visitors(site), list(store.paper(sheet(store, "001")).fields), []
        assert {field.answer.key.kind for field in fields} == set(KINDS)
        for student, answers in zip(students, scripts(fields), strict=True):
            visitor, sent = web.student(student.id), {"answers": answers}
            replies = [practice.post(f"/{path}/alles?seed=1", json=sent) for path in ("read", "check")]
            for reply in [*replies, visitor.post("read", sent)]:
                pages += [each["html"] for each in opened(reply).json.values()]
            changes = {field: {"text": text, "over": [""]} for field, text in answers.items()}
            opened(visitor.post("save", {"attempt": 1, "tab": "a", "sequence": 1, "changes": changes}))
        desk = web.instructor()
        staff = [opened(desk.get(path)).text for path in ("", "marking/", "report")]
        given = [each for student in students for each in marks(store, student.id).values()]
        assert len(given) == len(students) * len(fields)
        assert {each.result.verdict for each in given} == set(Verdict)
        staff += [opened(desk.get(f"sheets/{each.id}/")).text for each in store.sheets()]
        staff += [opened(desk.get(f"marking/{field.name}/list")).text for field in fields]
        for each in given:
            queue = desk.get(f"marking/{each.field}/?at={each.basis}", follow_redirects=True)
            staff.append(opened(queue).text)
        release(store, "now", "test")
        pages += [opened(web.student(student.id).get()).text for student in students]
    assert [found for page in [*pages, *staff] for found in UNFILLED.findall(text_of(page))] == []
    known = QUESTION.read_text("utf-8") + " ".join([*map(str, TYPED.values()), *map(str, students)])
    assert english_in(" ".join(map(text_of, pages)), known) == set()
