"""Photos that a student hands in, and their word on what these say. No reply depends on a key."""

import hashlib
from dataclasses import asdict
from datetime import datetime

from flask import Response, g, get_template_attribute, jsonify, request
from pydantic import BaseModel
from werkzeug.exceptions import BadRequest, Conflict, NotFound, RequestEntityTooLarge, UnprocessableEntity

from problemgen.course.handin.rules import same_answer
from problemgen.course.paper.confirming import confirm_own
from problemgen.course.paper.placing import set_aside
from problemgen.course.paper.taking_in import attach, take_photos
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.paper_contents import ScannedPage
from problemgen.errors import UserError
from problemgen.lms.exchange import Submission
from problemgen.scans.extra import missing_extra
from problemgen.support.translation import gettext
from problemgen.web import limits
from problemgen.web.base import Typed, posted
from problemgen.web.site import behind_link, charge, site
from problemgen.web.student.attempts import own_sheet
from problemgen.web.student.photo_review import sent_by
from problemgen.web.student.saving import PHOTOGRAPHED, TYPED, Receipt, admission, own_work, record_live
from problemgen.web.student.seen_writing import photographed

routes = behind_link("photos", "s", "student")


class OwnWord(BaseModel):
    box: int
    text: Typed
    # What the page showed in its place.
    over: Typed


class OwnWords(BaseModel):
    attempt: int
    agreed: Typed = ""
    fields: dict[str, OwnWord]


@routes.post("/photos")
def take() -> Response:
    """Whole pages or, if the address names a field, pictures for that answer."""
    store, sheet, field = site().store, own_sheet(), request.args.get("field", "")
    _refuse_unread(store, sheet, field)
    charge(limits.PHOTO_UNITS)
    data = request.get_data()
    content = (sheet.id, field, hashlib.sha256(data).digest())
    with site().photo_queue.turn(content, g.arrived) as arrived:
        pages = _hand_in(store, sheet, field, data, arrived)
    site().upkeep.note_change(sheet.id)
    tone, words = (get_template_attribute("photos.html", name) for name in ("tone_of", "told"))
    return jsonify([{"tone": tone(page), "html": words(page)} for page in pages])


def _refuse_unread(store: Store, sheet: IssuedSheet, field: str) -> None:
    if missing_extra():
        raise UnprocessableEntity(
            gettext("This server cannot take photos. Ask your instructor how to hand in paper.")
        )
    if (request.content_length or 0) > limits.PHOTO_BYTES:
        raise RequestEntityTooLarge(
            gettext("A photo may be up to {size} MB.", size=limits.PHOTO_BYTES // 1_000_000)
        )
    box = store.boxes_of(sheet).get(field)
    if field and not (box and box.by_hand):
        raise BadRequest(
            gettext("A picture can be attached only to a sketch, a proof or an answer in words.")
        )
    if len(sent_by(store, sheet.id)) >= limits.PHOTOS_PER_SHEET:
        raise UnprocessableEntity(
            gettext("This sheet has had too many photos. Type your answers on this page.")
        )


def _hand_in(
    store: Store, sheet: IssuedSheet, field: str, data: bytes, arrived: datetime
) -> list[ScannedPage]:
    admitted = admission(store, sheet, arrived, request.args.get("agreed", ""))
    try:
        if field:
            return attach(store, sheet, field, PHOTOGRAPHED, data, admitted.time, admitted.hold)
        return take_photos(store, sheet, PHOTOGRAPHED, data, admitted.time, admitted.hold)
    except UserError as refusal:
        # These speak only of the file.
        raise UnprocessableEntity(str(refusal)) from None


@routes.post("/photos/confirm")
def confirm() -> Response:
    sent = posted(OwnWords)
    store, sheet = site().store, own_sheet(sent.attempt)
    site().upkeep.note_change(sheet.id)
    with store.writing():
        return jsonify(asdict(_confirm(store, sheet, sent)))


def _confirm(store: Store, sheet: IssuedSheet, sent: OwnWords) -> Receipt:
    """A correction that is late, or that fills an empty box, is a typed answer like any other."""
    shown = photographed(store, own_work(store, sheet))
    admitted = admission(store, sheet, g.arrived, sent.agreed)
    confirmed, typed = {}, {}
    for field, word in sent.fields.items():
        box = shown.get(field)
        if not box or box.is_picture or box.id != word.box or box.text not in (word.over, word.text.strip()):
            raise Conflict(gettext("These answers were changed elsewhere. Look at them again."))
        if not same_answer(word.text, box.text) and (box.is_blank or admitted.phase != "open"):
            typed[field] = word.text
        elif admitted.counts and not box.is_blank:
            confirmed[box.id] = word.text
    if confirmed:
        confirm_own(store, sheet, confirmed, admitted.time)
    return record_live(store, sheet, Submission(TYPED, typed), g.arrived, sent.agreed)


@routes.post("/photos/<int:scan>/remove")
def remove(scan: int) -> Response:
    store, sheet = site().store, own_sheet()
    site().upkeep.note_change(sheet.id)
    with store.writing():
        if not _own_photo(store, sheet, scan).field:
            raise BadRequest(gettext("A page cannot be removed. Take it again, or correct its boxes."))
        if admission(store, sheet, g.arrived, "").phase != "open":
            raise Conflict(gettext("A picture cannot be removed once the boxes have locked."))
        set_aside(store, scan, sheet.student.id)
    return jsonify({})


@routes.get("/photos/<int:scan>.png")
def picture(scan: int) -> Response:
    store = site().store
    photo = _own_photo(store, own_sheet(), scan)
    return Response(store.files.path(photo.image).read_bytes(), mimetype="image/png")


@routes.get("/writing/<int:box>.png")
def crop(box: int) -> Response:
    store = site().store
    photos = (photo for photo in sent_by(store, own_sheet().id) if photo.sheet)
    if not any(each.id == box for photo in photos for each in store.scans.boxes_on(photo.id)):
        raise NotFound(gettext("There is no such photo."))
    return Response(store.scans.crop(box), mimetype="image/png")


def _own_photo(store: Store, sheet: IssuedSheet, scan: int) -> ScannedPage:
    for photo in sent_by(store, sheet.id):
        if photo.id == scan and photo.sheet:
            return photo
    raise NotFound(gettext("There is no such photo."))
