"""The instructor's pages: the class, one student, links, the report and release."""

from typing import Literal

from flask import Response, url_for
from pydantic import BaseModel
from werkzeug.exceptions import Conflict, NotFound

from problemgen.course import access, by_hand, links
from problemgen.course.deadlines import days_late, describe, due_for, extend, read_time
from problemgen.course.grading.consequences import both_sides
from problemgen.course.grading.grades import grade_of, grades, write_grades
from problemgen.course.handin.submissions import held, settle, undecided, work_of
from problemgen.course.release import Solutions, closing_early, describe_release, release, withdraw
from problemgen.course.store.contents import IssuedSheet
from problemgen.support.counts import marks_text
from problemgen.web.base import NOTHING_ELSE, Typed, download, page, posted
from problemgen.web.site import site
from problemgen.web.staff.common import Score, done, staff_routes, who

routes = staff_routes("desk", "instructor")


class _Release(BaseModel):
    solutions: Solutions


class _Verdict(BaseModel):
    choice: Literal["approve", "reject"]


class _Override(BaseModel):
    # This names the answer that was on the page, so that a newer one is not marked unseen.
    basis: str
    score: Score
    note: Typed = ""


class _Text(BaseModel):
    text: Typed


@routes.get("/")
def overview() -> str:
    store = site().store
    deadline, behind = store.assignment().deadline, site().upkeep.is_behind()
    everyone = [] if behind else grades(store)
    sheets = store.sheets() if behind else [grade.sheet for grade in everyone]
    works = {sheet.id: work_of(store, sheet.id) for sheet in store.all_sheets()}
    scores = [grade.score for grade in everyone if grade.score is not None]
    return page(
        "desk.html",
        behind=behind,
        sheets=sheets,
        grades={grade.sheet.id: grade for grade in everyone},
        submitted={sheet.id for sheet in sheets if works[sheet.id].ordered}
        | {grade.sheet.id for grade in everyone if grade.submitted},
        works=works,
        answered={
            id: sum(bool(text.strip()) for text in work.answers.values()) for id, work in works.items()
        },
        late={sheet.id for sheet in sheets if days_late(deadline, sheet, works[sheet.id])},
        boxes=len(store.boxes),
        mean=sum(scores) / len(scores) if scores else None,
        maximum=store.maximum(),
        held=[(submission, store.sheet(submission.sheet)) for submission in held(store)],
        early=closing_early(store),
        release=describe_release(store),
        describe=describe,
    )


@routes.post("/release")
def release_results() -> Response:
    release(site().store, posted(_Release).solutions, who())
    return done(describe_release(site().store))


@routes.post("/withdraw")
def withdraw_results() -> Response:
    withdraw(site().store, who())
    return done(describe_release(site().store))


@routes.post("/held/<int(max=1000000000):submission>")
def settle_held(submission: int) -> Response:
    approve = posted(_Verdict).choice == "approve"
    store = site().store
    shift = both_sides(store, undecided(store, submission)).shift
    settle(store, submission, approve, who())
    return done(f"Approved: it now counts. The grade went from {shift}." if approve else "Rejected.")


@routes.get("/grades.csv")
def grades_file() -> Response:
    return download(write_grades(site().store).read_bytes(), "grades.csv")


@routes.get("/report")
def report() -> Response:
    from problemgen.course.report.page import report_html

    policy = f"{NOTHING_ELSE}; style-src 'unsafe-inline'; font-src data:; img-src data:"
    return Response(report_html(site().store), headers={"Content-Security-Policy": policy})


@routes.get("/sheets/<int:id>/")
def student(id: int) -> str:
    store, sheet = site().store, _sheet(id)
    return page(
        "desk_student.html",
        sheet=sheet,
        attempts=store.attempts(sheet.student.id),
        paper=store.paper(sheet),
        marks=by_hand.paper_marks(store, id),
        grade=grade_of(store, id),
        dropped=store.dropped(),
        due=due_for(store.assignment().deadline, sheet),
        address=links.address_of(store, access.link_for(store, "student", sheet.student.id)),
        events=[event for event in store.events(sheet.student.id) if event.student],
    )


@routes.post("/sheets/<int:id>/<field>/override")
def override(id: int, field: str) -> Response:
    store, sent = site().store, posted(_Override)
    mark = by_hand.paper_marks(store, _sheet(id).id)[store.box(field).field]
    if mark.basis != sent.basis:
        raise Conflict("That answer has changed since you opened this page. Look at it again.")
    by_hand.decide(store, [mark], sent.score, who(), sent.note, shared=False)
    return done(f"{field}: {marks_text(sent.score)} of {marks_text(mark.available)}.")


@routes.post("/sheets/<int:id>/<field>/undo")
def undo(id: int, field: str) -> Response:
    store = site().store
    by_hand.undo(store, _sheet(id).id, store.box(field).field, who())
    return done(f"{field}: took back the mark given by hand.")


@routes.post("/sheets/<int:id>/extension")
def extension(id: int) -> Response:
    store, text = site().store, posted(_Text).text
    until = read_time(text, store.assignment().deadline.zone) if text else None
    extend(store, _sheet(id), until, who())
    return done(store.events(_sheet(id).student.id)[-1].message)


@routes.post("/sheets/<int:id>/link")
def replace_link(id: int) -> Response:
    links.replace_link(site().store, "student", _sheet(id).student.id, who())
    return done("The old link no longer works. Send the student the new one.")


@routes.get("/links/")
def links_page() -> str:
    store = site().store
    assistants = [(link.name, links.address_of(store, link)) for link in links.assistants(store)]
    return page("links.html", assistants=assistants, base=links.base_url(store))


@routes.get("/links.csv")
def links_file() -> Response:
    return download(links.mail_merge(site().store), "links.csv")


@routes.post("/links/add")
def add_assistant() -> Response:
    added = links.add_assistant(site().store, posted(_Text).text, who())
    return done(f"Made a link for {added.name}.", url_for(".links_page"))


@routes.post("/links/revoke")
def revoke_assistant() -> Response:
    name = links.remove_assistant(site().store, posted(_Text).text, who())
    return done(f"{name}’s link no longer works.")


def _sheet(id: int) -> IssuedSheet:
    for sheet in site().store.all_sheets():
        if sheet.id == id:
            return sheet
    raise NotFound("There is no such sheet.")
