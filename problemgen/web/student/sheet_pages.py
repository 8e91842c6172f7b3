"""A student's own sheet. No error from the marker or the store is ever quoted here."""

from dataclasses import asdict
from typing import Any

from flask import Response, g, get_template_attribute, jsonify, request
from werkzeug.exceptions import BadRequest, NotFound, RequestEntityTooLarge, UnprocessableEntity

from problemgen.course.access import phase_of
from problemgen.course.deadlines import due_for
from problemgen.course.grading.feedback import feedback_document
from problemgen.course.grading.grades import grade_of
from problemgen.course.issue import handouts
from problemgen.course.store.contents import IssuedSheet, Received
from problemgen.course.store.database import digest, now
from problemgen.lms.exchange import Note, Problem, Submission
from problemgen.lms.reading.handed_in import read_upload
from problemgen.render.pdf import pdf_bytes
from problemgen.web import limits
from problemgen.web.base import Answers, download, page, posted
from problemgen.web.previews import reading
from problemgen.web.site import behind_link, charge, link, site
from problemgen.web.student.disclosure import Disclosure, disclosure
from problemgen.web.student.saving import TYPED, UPLOADED, Save, own_work, version_of

routes = behind_link("student", "s", "student")


@routes.get("/")
def sheet_page() -> str:
    store, sheet = site().store, _sheet()
    charge(limits.PAGE_UNITS)
    shown = disclosure(store, sheet)
    return page(
        "student.html",
        paper=store.paper(sheet),
        sheet=sheet,
        blank_questions=site().blank_questions,
        # Names this sheet in the browser's storage, whichever link opened it.
        storage=digest(sheet.identity),
        state=_state(sheet, shown),
        feedback=feedback_document(store, sheet).feedback if shown else None,
        grade=grade_of(store, sheet.id) if shown else None,
        each_answer=shown >= Disclosure.FEEDBACK,
        solutions=shown >= Disclosure.SOLUTIONS,
    )


@routes.get("/state")
def state() -> Response:
    sheet = _sheet()
    return jsonify(_state(sheet, disclosure(site().store, sheet)))


@routes.post("/read")
def read() -> Response:
    store, sheet, readings = site().store, _sheet(), {}
    # Beside a mark, an answer is shown as the marker read it.
    secret = "marked" not in request.args or disclosure(store, sheet) < Disclosure.FEEDBACK
    for name, typed in posted(Answers).answers.items():
        if box := store.boxes_of(sheet).get(name):
            readings[name] = reading(store.answer(sheet.variants[box.number - 1], name), typed, secret)
    return jsonify(readings)


@routes.post("/save")
def save() -> Response:
    sent = posted(Save)
    sheet = _sheet(sent.attempt)
    if not sent.changes.keys() <= site().store.boxes_of(sheet).keys():
        raise BadRequest("This sheet has no such answer box.")
    site().upkeep.note_change(sheet.id)
    return jsonify(asdict(site().saver.save(sheet, sent, g.arrived)))


@routes.post("/upload")
def upload() -> Response:
    if (request.content_length or 0) > limits.UPLOAD_BYTES:
        raise RequestEntityTooLarge(f"A PDF may be up to {limits.UPLOAD_BYTES // 1_000_000} MB.")
    charge(limits.PDF_UNITS)
    sheet = _sheet()
    pdf = _own_pdf(sheet, request.get_data())
    site().upkeep.note_change(sheet.id)
    accepts_penalty = request.args.get("accepts_penalty") == "true"
    receipt = site().saver.upload(sheet, pdf, request.args.get("keep"), g.arrived, accepts_penalty)
    return jsonify(asdict(receipt) | {"offered": {name: pdf.answers[name] for name in receipt.conflicts}})


@routes.get("/sheet.pdf")
def sheet_pdf() -> Response:
    store, sheet = site().store, _sheet()
    charge(limits.PAGE_UNITS)
    file = handouts.sheet_file(store, sheet)
    if file.path.is_file():
        return download(file.path.read_bytes(), file.path.name)
    charge(limits.PDF_UNITS)
    with limits.pdf_turn():
        return download(
            pdf_bytes(file.documents[0], handouts.own_layout(site().layout, sheet)),
            file.path.name,
        )


@routes.get("/feedback.pdf")
def feedback_pdf() -> Response:
    store, sheet = site().store, _sheet()
    if disclosure(store, sheet) < Disclosure.SOLUTIONS:
        raise NotFound("The solutions have not been released.")
    charge(limits.PDF_UNITS)
    with limits.pdf_turn():
        data = pdf_bytes(feedback_document(store, sheet), handouts.own_layout(site().layout, sheet))
    return download(data, f"{sheet.stem}-feedback.pdf")


def _sheet(attempt: int | None = None) -> IssuedSheet:
    """The student's latest sheet, or the attempt named by a page that was opened before a resit."""
    sheets = [sheet for sheet in site().store.attempts(link().name) if attempt in (None, sheet.attempt)]
    if not sheets:
        raise NotFound("There is no such sheet.")
    return sheets[-1]


def _state(sheet: IssuedSheet, shown: Disclosure) -> dict[str, Any]:
    store, time = site().store, now()
    assignment, work = store.assignment(), own_work(store, sheet)
    due, phase = due_for(assignment.deadline, sheet), phase_of(assignment, sheet, time)
    waiting = store.hand_ins.held(sheet.id)
    notice = get_template_attribute("standing.html", "standing")
    return {
        "attempt": sheet.attempt,
        "disclosure": shown,
        "phase": phase,
        "seconds_left": (due - time).total_seconds() if due and phase == "open" else None,
        "notice": notice(phase, assignment.deadline, due, bool(shown), bool(waiting)),
        "answers": work.answers,
        "version": version_of(work),
        # Work that came under a classmate's account is not this student's to read.
        "held": {
            name: text
            for submission in waiting
            if submission.source in (TYPED, UPLOADED)
            for name, text in submission.answers.items()
            if submission.erases or (text.strip() and text != work.answers.get(name))
        },
    }


def _own_pdf(sheet: IssuedSheet, data: bytes) -> Submission:
    if b"%PDF" not in data[:1024] or data.startswith(b"PK"):
        raise UnprocessableEntity("This is not a PDF. Choose the sheet that you filled in.")
    store = site().store
    earlier: list[Problem | Received] = [
        *store.hand_ins.problems(sheet.id),
        *store.hand_ins.of_sheet(sheet.id),
    ]
    if len({each.file for each in earlier if each.file}) >= limits.FILES_PER_SHEET:
        raise UnprocessableEntity("This sheet has had too many uploads. Type your answers on this page.")
    pdf = next(read_upload("sheet.pdf", data, keep=store.files.keep))
    assert not isinstance(pdf, Note)
    if isinstance(pdf, Problem):
        cause = pdf.message
        advice = (
            "No answers could be read from this PDF. Type into its boxes and use Save: a scan, a printout "
            "to PDF or a locked file has none. You can also type your answers on this page."
        )
    elif pdf.identity != sheet.identity:
        cause = "It is not this student's sheet."
        advice = "This PDF is not your sheet for this assignment. Download yours here."
    elif any(len(text) > limits.ANSWER_CHARACTERS for text in pdf.answers.values()):
        cause = advice = f"An answer in this PDF is over {limits.ANSWER_CHARACTERS:,} characters."
    else:
        return pdf
    site().saver.keep_unread(sheet, Problem(UPLOADED, cause, file=pdf.file))
    raise UnprocessableEntity(advice)
