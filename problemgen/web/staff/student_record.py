"""The instructor's page for one student: answers and marks, hand-ins, extension, link and resit."""

from itertools import groupby

from flask import Response, url_for
from werkzeug.exceptions import Conflict, NotFound

from problemgen.course import access, by_hand, links
from problemgen.course.by_hand import Group
from problemgen.course.deadlines import extend, own_time
from problemgen.course.grading.consequences import both_sides
from problemgen.course.grading.grades import grade_of
from problemgen.course.grading.revisiting import state_of
from problemgen.course.handin.submissions import submissions_of
from problemgen.course.paper.scripts import missing_pages
from problemgen.course.store.contents import IssuedSheet, Mark, Received
from problemgen.support.counts import counted, marks_text
from problemgen.web.base import download, page, posted
from problemgen.web.site import site
from problemgen.web.staff.common import PostedText, box_of, done, staff_routes, who
from problemgen.web.staff.forecasts import forecast_or_do
from problemgen.web.staff.giving import GivenMark, PageState, Retyping, check_seen, result_of

routes = staff_routes("record", "instructor")


@routes.get("/sheets/<int:id>/")
def student(id: int) -> str:
    store, sheet = site().store, _sheet(id)
    marks, submissions = by_hand.paper_marks(store, id), submissions_of(store, id)
    shared = [mark for mark in marks.values() if mark.decision and mark.decision.shared]
    return page(
        "desk_student.html",
        sheet=sheet,
        attempts=store.attempts(sheet.student.id),
        paper=store.paper(sheet),
        marks=marks,
        seen={field: state_of(store, _alone(mark)) for field, mark in marks.items()},
        sharing={mark.field: len(by_hand.sharing_with(store, mark)) for mark in shared},
        acts={field: store.hand_marks.history(id, field) for field in marks},
        grade=grade_of(store, id),
        unentered=store.marks.unentered_counts().get(id, 0),
        dropped=store.dropped(),
        due=sheet.due(store.assignment().deadline),
        address=links.address_of(store, access.link_for(store, "student", sheet.student.id)),
        held=[(each, both_sides(store, each)) for each in submissions if each.standing == "held"],
        sittings=_sittings(submissions),
        sides=store.scans.of_sheet(id),
        missing=missing_pages(store, sheet),
        problems=store.hand_ins.problems(id),
        events=[event for event in store.events(sheet.student.id) if event.student],
    )


@routes.get("/sheets/<int:id>/files/<path:copy>")
def kept_file(id: int, copy: str) -> Response:
    store, sheet = site().store, _sheet(id)
    files = {each.file for each in submissions_of(store, sheet.id)}
    files |= {each.file for each in store.hand_ins.problems(sheet.id)}
    if copy not in files or not (path := store.files.path(copy)).is_file():
        raise NotFound("No such file is kept for this sheet.")
    return download(path.read_bytes(), path.name)


@routes.post("/sheets/<int:id>/<field>/override")
def override(id: int, field: str) -> Response:
    sent = posted(GivenMark)
    with site().marking:
        group = _answer(id, field)
        score, note, points = sent.read(group.answer)
        if sent.seen == state_of(site().store, group) or not sent.is_saved(group):
            check_seen(sent, group)
            by_hand.decide(site().store, group.marks, score, who(), note, points, shared=sent.identical)
    others = len(by_hand.sharing_with(site().store, group.first)) if sent.identical else 0
    also = f", here and for {counted(others, 'identical answer')}" if others else ""
    return done(f"{field}: {marks_text(score)} of {marks_text(group.first.available)}{also}.")


@routes.post("/sheets/<int:id>/<field>/undo")
def undo(id: int, field: str) -> Response:
    sent = posted(PageState)
    with site().marking:
        check_seen(sent, _answer(id, field))
        by_hand.undo(site().store, id, field, who(), sent.identical)
    return done(f"{field}: took the mark back. {result_of(_answer(id, field).first)}")


@routes.post("/sheets/<int:id>/<field>/retype")
def retype(id: int, field: str) -> Response:
    sent = posted(Retyping)
    with site().marking:
        if not sent.is_saved((group := _answer(id, field)).first):
            check_seen(sent, group)
            by_hand.retype(site().store, group.marks, sent.text, who())
    return done(f"{field}: retyped. {result_of(_answer(id, field).first)}")


@routes.post("/sheets/<int:id>/<field>/restore")
def undo_retype(id: int, field: str) -> Response:
    with site().marking:
        check_seen(posted(PageState), group := _answer(id, field))
        by_hand.undo_retype(site().store, group.marks, who())
    return done(f"{field}: took the retyping back. {result_of(_answer(id, field).first)}")


@routes.post("/sheets/<int:id>/finish")
def finish_paper(id: int) -> Response:
    return done(f"Gave 0 to {counted(by_hand.zero_the_rest(site().store, _sheet(id).id, who()), 'answer')}.")


@routes.post("/sheets/<int:id>/extension")
def extension(id: int) -> Response:
    store, sheet = site().store, _sheet(id)
    until = own_time(store, posted(PostedText).text)

    def change() -> str:
        extend(store, sheet, until, who())
        return store.events(sheet.student.id)[-1].message

    return forecast_or_do(f"Change the deadline of {sheet.student.label}?", change)


@routes.post("/sheets/<int:id>/resit")
def resit(id: int) -> Response:
    from problemgen.course.joining import add_resits

    store, sheet = site().store, _sheet(id)
    due = own_time(store, posted(PostedText).text)
    with site().marking:
        if store.attempts(sheet.student.id)[-1].id != id:
            raise Conflict(f"{sheet.student.label} already has a later attempt.")
        printed = add_resits(store, [sheet.student], site().layout, who(), due)
    new = store.attempts(sheet.student.id)[-1]
    said = " ".join([f"Issued attempt {new.attempt}. The student’s link now opens it.", *printed.notes])
    return done(said, url_for(".student", id=new.id))


@routes.post("/sheets/<int:id>/link")
def replace_link(id: int) -> Response:
    links.replace_link(site().store, "student", _sheet(id).student.id, who())
    return done("The old link no longer works. Send the student the new one.")


def _sittings(submissions: list[Received]) -> list[list[Received]]:
    """Each file alone, and each run of saves from the browser that came on one day and fared alike."""

    def sitting(each: Received) -> object:
        return (each.standing, each.received.date()) if each.route == "typed" else each.id

    return [list(run) for _, run in groupby(submissions, sitting)]


def _answer(id: int, field: str) -> Group:
    marks = by_hand.paper_marks(site().store, _sheet(id).id)
    if box_of(field).field not in marks:
        raise NotFound("This sheet does not have that question.")
    return _alone(marks[field])


def _alone(mark: Mark) -> Group:
    return Group((mark,), site().store.answer(mark.variant, mark.field))


def _sheet(id: int) -> IssuedSheet:
    for sheet in site().store.all_sheets():
        if sheet.id == id:
            return sheet
    raise NotFound("There is no such sheet.")
