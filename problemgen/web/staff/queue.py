"""Marking by hand: one part at a time, one group of identical answers at a time."""

import zlib
from itertools import takewhile

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel
from werkzeug.exceptions import Conflict, NotFound

from problemgen.course.by_hand import Group, decide, pending_groups, retype, undo
from problemgen.course.grading.marks import marks_alike, marks_of, pending_counts
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.contents import Mark
from problemgen.support.counts import counted, marks_text
from problemgen.web.base import Typed, page, posted
from problemgen.web.site import link, site
from problemgen.web.staff.common import Score, done, staff_routes, who

routes = staff_routes("queue", "instructor", "assistant")


class _Decision(BaseModel):
    score: Score
    note: Typed = ""
    points: list[int] = []


class _Retyping(BaseModel):
    text: Typed


@routes.get("/marking/")
def parts() -> str:
    store = site().store
    if site().upkeep.is_behind():
        return page("behind.html")
    titles = list(store.titles().values())
    return page("parts.html", counts=pending_counts(store), boxes=store.boxes, titles=titles)


@routes.get("/marking/<field>/")
def answer(field: str) -> ResponseReturnValue:
    if site().upkeep.is_behind():
        return page("behind.html")
    store, groups = site().store, _groups(field)
    if not groups:
        return redirect(_after(field))
    ids = [group.id for group in groups]
    # Assistants start at different places, so that they seldom meet.
    start = zlib.crc32(link().name.encode()) % len(ids)
    place = ids.index(request.args["at"]) if request.args.get("at") in ids else start
    group = groups[place]
    may_name = link().role == "instructor" or group.needs_name
    named = may_name and request.args.get("names") == "on"
    return page(
        "queue.html",
        box=store.boxes[field],
        group=group,
        variant=store.variant(group.first.variant),
        earlier=_earlier_answers(group),
        place=place,
        ids=ids,
        waiting=sum(len(group.marks) for group in groups),
        may_name=may_name,
        names=request.args.get("names"),
        students=[store.sheet(mark.sheet).student for mark in group.marks] if named else [],
    )


@routes.post("/marking/<field>/<id>/mark")
def give_mark(field: str, id: str) -> Response:
    sent = posted(_Decision)
    with site().marking:
        group, following = _waiting(field, id)
        points = [point for point in sent.points if point in range(len(group.answer.rubric))]
        decide(site().store, group.marks, sent.score, who(), sent.note, points)
    said = f"Gave {marks_text(sent.score)} of {marks_text(group.first.available)} to {_how_many(group)}."
    return done(said, following, undo=url_for(".take_back", field=field, id=id))


@routes.post("/marking/<field>/<id>/retype")
def retype_answer(field: str, id: str) -> Response:
    text, store = posted(_Retyping).text, site().store
    with site().marking:
        group, following = _waiting(field, id)
        retype(store, group.marks, text, who())
    return done(f"Retyped {_how_many(group)}. {marks_of(store, group.first.sheet)[field].reason}", following)


@routes.post("/marking/<field>/<id>/undo")
def take_back(field: str, id: str) -> Response:
    store = site().store
    with site().marking:
        own = [mark for mark in marks_alike(store, id) if _is_own(mark)]
        if not own:
            raise Conflict("That mark has since been changed, so it cannot be taken back here.")
        for mark in own:
            # An answer that arrived later loses the mark along with the first.
            if _is_own(marks_of(store, mark.sheet)[mark.field]):
                undo(store, mark.sheet, mark.field, who())
    return done("Took the mark back.", _address(field, id))


def _earlier_answers(group: Group) -> list[tuple[tuple[str, str], ...]]:
    """Each different set of machine-marked answers that the group gave before this one, in its question."""
    store, own = site().store, site().store.boxes[group.first.field]
    before = takewhile(lambda box: box != own, store.boxes.values())
    fields = [box.field for box in before if box.number == own.number and not box.by_hand]
    works = (work_of(store, mark.sheet).answers for mark in group.marks)
    sets = (tuple((name, work[name]) for name in fields if work.get(name, "").strip()) for work in works)
    return [answers for answers in dict.fromkeys(sets) if answers]


def _is_own(mark: Mark) -> bool:
    return mark.decision is not None and mark.decision.shared and mark.decision.who == who()


def _groups(field: str) -> list[Group]:
    if field not in site().store.boxes:
        raise NotFound("This assignment has no such part.")
    return pending_groups(site().store, field)


def _waiting(field: str, id: str) -> tuple[Group, str]:
    """The waiting group with this id, and the address of the part's next group, wrapping round."""
    groups = _groups(field)
    for place, group in enumerate(groups):
        if group.id == id:
            return group, _address(field, groups[(place + 1) % len(groups)].id)
    raise Conflict("Someone else has marked that answer, or the student has changed it. Yours was not saved.")


def _address(field: str, id: str | None = None) -> str:
    return url_for(".answer", field=field, at=id, names=request.args.get("names"))


def _after(field: str) -> str:
    """The address of the next part that has answers waiting."""
    order, counts = list(site().store.boxes), pending_counts(site().store)
    later = [name for name in order[order.index(field) :] if name in counts]
    return _address(later[0]) if later else url_for(".parts")


def _how_many(group: Group) -> str:
    return counted(len(group.marks), "answer", "identical answers")
