"""A student's own sheet. No error from the marker or the store is ever quoted here."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any

from flask import Response, g, get_template_attribute, jsonify, render_template, request
from werkzeug.exceptions import BadRequest, NotFound

from problemgen.course.grading.feedback import feedback_document
from problemgen.course.grading.grades import grade_of
from problemgen.course.issue import handouts
from problemgen.course.issue.printing import print_sheets
from problemgen.course.store.contents import IssuedSheet
from problemgen.course.store.database import digest, now, stamp
from problemgen.questions.paper import Paper
from problemgen.render.pdf import pdf_bytes
from problemgen.scans.extra import missing_extra
from problemgen.support.translation import gettext
from problemgen.web import limits
from problemgen.web.base import Answers, download, page, posted
from problemgen.web.previews import reading
from problemgen.web.site import behind_link, charge, own_data_address, site
from problemgen.web.student import status_words
from problemgen.web.student.attempts import own_sheet
from problemgen.web.student.disclosure import Disclosure, disclosure
from problemgen.web.student.photo_review import attached_pictures, reviewed_pages, sent_by
from problemgen.web.student.saving import UPLOADED, Save, version_of
from problemgen.web.student.seen_writing import ink_names
from problemgen.web.student.status import HandInStatus, status_of

routes = behind_link("student", "s", "student")


@routes.get("/")
def sheet_page() -> str:
    store, sheet = site().store, own_sheet()
    charge(limits.PAGE_UNITS)
    shown, paper = disclosure(store, sheet), store.paper(sheet)
    return page(
        "student.html",
        paper=paper,
        available=_available(paper, store.dropped()),
        sheet=sheet,
        attempts=store.attempts(sheet.student.id),
        blank_questions=site().blank_questions,
        own_data_address=own_data_address,
        # Names this sheet in the browser's storage, whichever link opened it.
        storage=digest(sheet.identity),
        state=_state(sheet, shown),
        feedback=feedback_document(store, sheet).feedback if shown else None,
        grade=grade_of(store, sheet.id) if shown else None,
        each_answer=shown >= Disclosure.FEEDBACK,
        takes_photos=not missing_extra(),
        solutions=shown >= Disclosure.SOLUTIONS,
    )


def _available(paper: Paper, dropped: Container[str]) -> dict[int, float]:
    """The marks that each question can earn, by its printed number."""
    marks: dict[int, float] = defaultdict(float)
    for field in paper.fields:
        marks[field.number] += 0 if field.name in dropped else field.answer.marks
    return marks


@routes.get("/state")
def state() -> Response:
    sheet = own_sheet()
    return jsonify(_state(sheet, disclosure(site().store, sheet)))


@routes.post("/read")
def read() -> Response:
    store, sheet, readings = site().store, own_sheet(), {}
    # Beside a mark, an answer is shown as the marker read it.
    secret = "marked" not in request.args or disclosure(store, sheet) < Disclosure.FEEDBACK
    for name, typed in posted(Answers).answers.items():
        if box := store.boxes_of(sheet).get(name):
            readings[name] = reading(store.answer(sheet.variants[box.number - 1], name), typed, secret)
    return jsonify(readings)


@routes.post("/save")
def save() -> Response:
    sent = posted(Save)
    sheet = own_sheet(sent.attempt)
    if not sent.changes.keys() <= site().store.boxes_of(sheet).keys():
        raise BadRequest(gettext("This sheet has no such answer box."))
    site().upkeep.note_change(sheet.id)
    receipt, time = site().saver.save(sheet, sent, g.arrived), now()
    standing = _standing(status_of(site().store, sheet, time), time, disclosure(site().store, sheet))
    return jsonify(asdict(receipt) | {"standing": standing})


@routes.get("/handed-in.txt")
def handed_in() -> Response:
    store, sheet, time = site().store, own_sheet(), now()
    charge(limits.PAGE_UNITS)
    status = status_of(store, sheet, time)
    text = render_template(
        "handed_in.txt",
        paper=store.paper(sheet),
        status=status,
        time=time,
        headline=status_words.headline(status),
        detail=status_words.detail(status),
    )
    return download(text.encode(), f"{sheet.stem}-handed-in.txt")


@routes.get("/sheet.pdf")
def sheet_pdf() -> Response:
    store, sheet = site().store, own_sheet()
    charge(limits.PAGE_UNITS)
    path = handouts.sheet_path(store, sheet)
    if not path.is_file():
        charge(limits.PDF_UNITS)
        with limits.pdf_turn():
            print_sheets(store, [sheet], handouts.own_layout(site().layout, sheet))
    return download(path.read_bytes(), path.name)


@routes.get("/data/<tag>/<name>")
def data_file(tag: str, name: str) -> Response:
    """Only the student's own attempts are searched, so a classmate's address finds nothing."""
    store = site().store
    charge(limits.PAGE_UNITS)
    for sheet in store.attempts(own_sheet().student.id):
        for file in store.paper(sheet).data_files:
            if own_data_address(file) == f"data/{tag}/{name}":
                return download(file.content, file.name)
    raise NotFound(gettext("Your sheet has no such data file."))


@routes.get("/feedback.pdf")
def feedback_pdf() -> Response:
    store, sheet = site().store, own_sheet()
    if disclosure(store, sheet) < Disclosure.SOLUTIONS:
        raise NotFound(gettext("The solutions have not been released."))
    charge(limits.PDF_UNITS)
    with limits.pdf_turn():
        data = pdf_bytes(feedback_document(store, sheet), handouts.own_layout(site().layout, sheet))
    return download(data, f"{sheet.stem}-feedback.pdf")


def _state(sheet: IssuedSheet, shown: Disclosure) -> dict[str, Any]:
    store, time = site().store, now()
    with store.reading():
        status = status_of(store, sheet, time)
        uploads = list(store.hand_ins.files_from(sheet.id, UPLOADED).values())
        photos = _photos(status, shown)
    return {
        "attempt": sheet.attempt,
        "disclosure": shown,
        "answers": status.work.answers,
        "version": version_of(status.work),
        "uploads": get_template_attribute("standing.html", "uploads")(status, uploads),
        "photos": photos,
        "standing": _standing(status, time, shown),
    }


def _photos(status: HandInStatus, shown: Disclosure) -> dict[str, Any]:
    """Once there is feedback, the writing is shown beside its mark and not here."""
    store, which = site().store, f"?attempt={status.sheet.attempt}"
    photos, is_unmarked = sent_by(store, status.sheet.id), shown < Disclosure.FEEDBACK
    words = partial(get_template_attribute, "photos.html")
    pages = reviewed_pages(store, status, photos)
    pictures = attached_pictures(store, status, photos) if is_unmarked else {}
    return {
        "pages": {each.photo.page: words("page")(each, which, is_unmarked) for each in pages},
        "lacking": words("lacking")(status) if pages else "",
        "pictures": {
            field: words("attached")(some, which, status.phase == "open") for field, some in pictures.items()
        },
    }


def _standing(status: HandInStatus, time: datetime, shown: Disclosure) -> dict[str, Any]:
    """The status as the page shows it. `at` lets the page ignore one that was overtaken on its way."""
    notice = get_template_attribute("standing.html", "notice")
    return {
        "at": stamp(time),
        "phase": status.phase,
        "terms": status.terms,
        "seconds_left": (status.locks - time).total_seconds() if status.locks else None,
        "tone": status_words.tone(status),
        "headline": status_words.headline(status),
        "detail": status_words.detail(status),
        "notice": notice(status, bool(shown), status_words.cost_of_a_change(status)),
        "late_question": status_words.late_question(status) if status.phase == "late" else "",
        "held": status.held.answers,
        "rejected": status.rejected.answers,
        "unclear": list(status.work.damaged),
        "ink": ink_names(status.work),
        "photographed": {field: box.text for field, box in status.photographed.items() if box.is_answer},
        "inked": [field for field in status.work.answers if status.work.has_ink(field)],
    }
