"""Marking by hand: one part at a time, one group of identical answers at a time."""

import zlib

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Conflict

from problemgen.course import by_hand
from problemgen.course.by_hand import Group
from problemgen.course.grading.marks import marks_of, pending_counts
from problemgen.course.grading.review import printed_number
from problemgen.course.grading.revisiting import groups_of, overrides_of, retyping_behind, state_of, successor
from problemgen.course.paper import confirming
from problemgen.course.store.hand_marks import MarkerAct
from problemgen.support.counts import counted, marks_text
from problemgen.web.base import page, posted
from problemgen.web.site import link, site
from problemgen.web.staff.common import box_of, done, staff_routes, who
from problemgen.web.staff.giving import GivenMark, PageState, Retyping, check_seen, clash, result_of
from problemgen.web.staff.surroundings import surroundings_of

routes = staff_routes("queue", "instructor", "assistant")


@routes.context_processor
def undoable() -> dict[str, object]:
    return {"last_step": _last_step}


@routes.get("/marking/")
def parts() -> str:
    store = site().store
    if site().upkeep.is_behind():
        return page("behind.html")
    counts = pending_counts(store)
    marked = store.marks.marked_counts()
    return page(
        "parts.html",
        counts=counts,
        marked=marked,
        unconfirmed=confirming.waiting_counts(store),
        handwritten=confirming.short_fields(store),
        last_confirmed=confirming.last_step(store, who()),
        boxes=store.boxes,
        titles=store.titles(),
    )


@routes.get("/marking/<field>/list")
def answers(field: str) -> str:
    box = box_of(field)
    if site().upkeep.is_behind():
        return page("behind.html")
    store = site().store
    return page("desk_answers.html", box=box, groups=groups_of(store, field), titles=store.titles())


@routes.get("/marking/<field>/")
def answer(field: str) -> ResponseReturnValue:
    store, box = site().store, box_of(field)
    if site().upkeep.is_behind():
        return page("behind.html")
    groups = groups_of(store, field)
    waiting = [group for group in groups if group.waiting]
    if not (group := _find(groups, request.args.get("at", ""))):
        if not waiting:
            return redirect(_next_part(field))
        # Assistants start at different places, so that they seldom meet.
        group = waiting[zlib.crc32(link().name.encode()) % len(waiting)]
    place = groups.index(group)
    later = [each for each in groups[place + 1 :] if each.waiting or not group.waiting]
    may_name = link().role == "instructor" or group.needs_name
    named = may_name and request.args.get("names") == "on"
    return page(
        "queue.html",
        box=box,
        group=group,
        printed=printed_number(store, group),
        seen=state_of(store, group),
        around=surroundings_of(store, group),
        retyping=retyping_behind(store, group.first),
        withdrawn_note=store.hand_marks.withdrawn_note(group.id, who()),
        place=place,
        groups=len(groups),
        waiting=sum(each.waiting for each in waiting),
        here=_address(field, group.id),
        back=_address(field, groups[place - 1].id) if place else url_for(".answers", field=field),
        onward=_address(field, later[0].id) if later else _next_part(field),
        may_name=may_name,
        names=request.args.get("names"),
        sheets=[store.sheet(mark.sheet) for mark in group.marks] if named else [],
    )


@routes.post("/marking/<field>/<id>/mark")
def give_mark(field: str, id: str) -> Response:
    sent = posted(GivenMark)
    with site().marking:
        group, following = _group_and_next(field, id)
        score, note, points = sent.read(group.answer)
        if not sent.is_saved(group):
            check_seen(sent, group)
            if sent.repeats(group):
                return done("Left as it was.", following)
            by_hand.decide(site().store, group.marks, score, who(), note, points)
    said = (
        f"Gave {marks_text(score)} of {marks_text(group.first.available)} to {_how_many(len(group.marks))}."
    )
    return done(said, following)


@routes.post("/marking/<field>/<id>/retype")
def retype_answer(field: str, id: str) -> Response:
    sent, store = posted(Retyping), site().store
    with site().marking:
        group, _ = _group_and_next(field, id)
        if not sent.is_saved(group.first):
            check_seen(sent, group)
            by_hand.retype(store, group.marks, sent.text, who())
    mark = marks_of(store, group.first.sheet)[field]
    return done(f"Retyped {_how_many(len(group.marks))}. {result_of(mark)}", _address(field, mark.basis))


@routes.post("/marking/<field>/<id>/restore")
def undo_retype(field: str, id: str) -> Response:
    sent, store = posted(PageState), site().store
    with site().marking:
        group, _ = _group_and_next(field, id)
        check_seen(sent, group)
        # Others in the group may have been retyped as the same from something else.
        marks = [mark for mark in group.marks if mark.retyped is not None and mark.typed == group.first.typed]
        by_hand.undo_retype(store, marks, who())
    return done("Took the retyping back.", _address(field, marks_of(store, group.first.sheet)[field].basis))


@routes.post("/marking/undo/<int(max=1000000000):step>")
def take_back(step: int) -> Response:
    store = site().store
    with site().marking:
        acts = store.hand_marks.of_step(step)
        if not acts:
            return done("That is already taken back.")
        last = store.hand_marks.last_by(who())
        if not last or last.step != step:
            raise Conflict("That is no longer the last thing you did, or it has been changed since.")
        by_hand.take_back(store, acts, who())
    mark = by_hand.paper_marks(store, last.sheet)[last.field]
    said = f"Took the {'mark' if last.decision else 'retyping'} back. {result_of(mark)}"
    return done(said, _address(last.field, mark.basis))


def _last_step() -> MarkerAct | None:
    return site().store.hand_marks.last_by(who())


def _find(groups: list[Group], id: str) -> Group | None:
    """The group with this id, or the one that it became when it was retyped."""
    by_id = {group.id: group for group in groups}
    if id and id not in by_id and (mark := successor(site().store, id)):
        return by_id.get(mark.basis)
    return by_id.get(id)


def _group_and_next(field: str, id: str) -> tuple[Group, str]:
    """The group with this id, and the address of the part's next that waits, wrapping round."""
    groups = groups_of(site().store, box_of(field).field)
    if not (group := _find(groups, id)):
        raise clash(next(iter(overrides_of(site().store, id)), None), None)
    place = groups.index(group)
    others = [each for each in (*groups[place + 1 :], *groups[:place]) if each.waiting]
    return group, _address(field, others[0].id) if others else _next_part(field)


def _address(field: str, id: str | None = None) -> str:
    return url_for(".answer", field=field, at=id, names=request.args.get("names"))


def _next_part(field: str) -> str:
    """The address of the next part that has answers waiting or, after the last, of the list of parts."""
    order, counts = list(site().store.boxes), pending_counts(site().store)
    later = [name for name in order[order.index(field) + 1 :] if name in counts]
    return _address(later[0]) if later else url_for(".parts")


def _how_many(answers: int) -> str:
    return counted(answers, "answer", "identical answers")
