"""Confirming handwriting: one field at a time, a screenful of crops with the reading under each.

The person says what was written, not what it earns. So these pages hold no key and no mark.
"""

import zlib
from typing import Annotated

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from werkzeug.exceptions import Conflict, NotFound

from problemgen.course.by_hand import grouped
from problemgen.course.grading.review import printed_number
from problemgen.course.paper import confirming
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.support.counts import counted
from problemgen.web.base import Typed, page, posted
from problemgen.web.site import link, site
from problemgen.web.staff.common import box_of, done, staff_routes, who

# More than a large screen holds. The page drops those that do not fit.
_MOST_SENT = 80
# What is typed under a crop to say that it is blank, or that a marker must judge it.
_SIGNS = {"-": "", "?": None}
_LISTS = {"waiting": confirming.waiting, "credited": confirming.credited, "confirmed": confirming.confirmed}

routes = staff_routes("crops", "instructor", "assistant")


class _Said(BaseModel):
    box: Annotated[int, Field(ge=0, le=1_000_000_000)]
    text: Typed
    # The box's confirmation when it was shown, as `_state` gives it.
    seen: int


class _Screenful(BaseModel):
    crops: Annotated[list[_Said], Field(max_length=_MOST_SENT)]
    # The last box that was on screen, whether or not anything was said of it.
    last: int


@routes.get("/confirm/")
def start() -> ResponseReturnValue:
    if not (fields := _waiting_fields()):
        return redirect(url_for("queue.parts"))
    # Assistants start at different fields, so that they seldom meet.
    return redirect(_address(fields[zlib.crc32(link().name.encode()) % len(fields)], "waiting"))


@routes.get("/confirm/<field>/")
def screenful(field: str) -> ResponseReturnValue:
    store, box, show = site().store, box_of(field), _shown_list()
    if site().upkeep.is_behind():
        return page("behind.html")
    lists = {name: sorted(find(store, field), key=lambda pair: pair[1].id) for name, find in _LISTS.items()}
    after = request.args.get("after", 0, type=int)
    rest = [(mark, written) for mark, written in lists[show] if written.id > after]
    if after and not rest:
        return redirect(_onward(field, show))
    return page(
        "desk_crops.html",
        box=box,
        title=store.titles()[box.number],
        show=show,
        counts={name: len(found) for name, found in lists.items()},
        passed=len(lists[show]) - len(rest),
        crops=[(mark, written, _under(written), _state(written)) for mark, written in rest[:_MOST_SENT]],
        printed_as=lambda mark: printed_number(store, grouped(store, [mark])[0]),
        onward=_onward(field, show),
        last_confirmed=confirming.last_step(store, who()),
    )


@routes.post("/confirm/<field>/")
def accept(field: str) -> Response:
    sent, store = posted(_Screenful), site().store
    with store.writing():
        boxes = {said.box: _written_in(field, said.box) for said in sent.crops}
        news = [said for said in sent.crops if not _is_on_record(said, boxes[said.box])]
        texts = {
            said.box: _SIGNS.get(said.text, said.text)
            for said in news
            if said.seen == _state(boxes[said.box])
        }
        if texts:
            confirming.confirm(store, texts, who())
    clashes = [_clash(said, boxes[said.box]) for said in news if said.box not in texts]
    words = [f"Confirmed {counted(len(sent.crops) - len(clashes), 'reading')} of {field}.", *clashes]
    return done(" ".join(words), _address(field, _shown_list(), sent.last), is_warning=bool(clashes))


@routes.post("/confirm/undo/<int(max=1000000000):step>")
def take_back(step: int) -> Response:
    store = site().store
    with store.writing():
        if step != confirming.last_step(store, who()):
            raise Conflict("That is no longer the last thing you confirmed, or it has been changed since.")
        boxes = store.scans.of_step(step)
        confirming.take_back(store, step, who())
    first = min(boxes, key=lambda written: written.id)
    address = _address(first.field, _list_with(first), first.id - 1)
    return done(f"Took back {counted(len(boxes), 'reading')}.", address)


def _list_with(written: WrittenBox) -> str:
    for name, find in _LISTS.items():
        if any(each.id == written.id for _, each in find(site().store, written.field)):
            return name
    return "waiting"


def _shown_list() -> str:
    show = request.args.get("show", "waiting")
    if show not in _LISTS:
        raise NotFound("There is no such list of crops.")
    return show


def _written_in(field: str, id: int) -> WrittenBox:
    written = site().store.scans.boxes([id]).get(id)
    if not written or written.field != box_of(field).field or written.kind == "picture":
        raise NotFound("This part has no such crop.")
    return written


def _under(written: WrittenBox) -> str:
    """The text under a crop. It is empty only while nobody has said what the crop holds."""
    if not (known := written.confirmation):
        return written.reading
    return "?" if known.referred else known.text or "-"


def _state(written: WrittenBox) -> int:
    return written.confirmation.step if written.confirmation else 0


def _is_on_record(said: _Said, written: WrittenBox) -> bool:
    """Whether staff have said just this already, perhaps in a request whose reply was lost."""
    known = written.confirmation
    return known is not None and not known.by_student and _under(written) == said.text


def _clash(said: _Said, written: WrittenBox) -> str:
    if not (known := written.confirmation):
        return f"A confirmation was taken back meanwhile, so your “{said.text}” was not saved."
    other = "its student" if known.by_student else known.who
    return f"Where you said “{said.text}”, {other} had just said “{_under(written)}”, which stands."


def _waiting_fields() -> list[str]:
    counts = confirming.waiting_counts(site().store)
    return [field for field in site().store.boxes if counts.get(field)]


def _address(field: str, show: str, after: int | None = None) -> str:
    return url_for(".screenful", field=field, show=show, after=after or None)


def _onward(field: str, show: str) -> str:
    """The next field that has such crops or, after the last, the list of parts."""
    store = site().store
    order = list(store.boxes)
    later = (name for name in order[order.index(field) + 1 :] if _LISTS[show](store, name))
    return _address(following, show) if (following := next(later, None)) else url_for("queue.parts")
