"""Files that a student hands in on their page. They are read as `mark` reads them, and kept."""

from dataclasses import asdict, replace
from functools import partial

from flask import Response, g, jsonify, request
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, UnprocessableEntity

from problemgen.course.handin.rehearsal import end_rehearsal
from problemgen.course.handin.rules import same_answer
from problemgen.course.paper.scripts import clean_pages
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Work
from problemgen.lms.exchange import Expected, Note, Problem, Submission
from problemgen.lms.reading.handed_in import read_upload
from problemgen.support.file_types.geotags import is_locked_pdf
from problemgen.support.file_types.signatures import is_pdf
from problemgen.support.messages import message
from problemgen.support.translation import gettext
from problemgen.web import limits
from problemgen.web.base import download
from problemgen.web.site import behind_link, charge, site
from problemgen.web.student.attempts import own_sheet
from problemgen.web.student.saving import UPLOADED, Receipt, own_work, record_live
from problemgen.web.student.seen_writing import ink_names, photographed

_NAME = "sheet.pdf"

routes = behind_link("uploads", "s", "student")


@routes.post("/upload")
def upload() -> Response:
    if (request.content_length or 0) > limits.UPLOAD_BYTES:
        raise RequestEntityTooLarge(
            gettext("A PDF may be up to {size} MB.", size=limits.UPLOAD_BYTES // 1_000_000)
        )
    charge(limits.PDF_UNITS)
    store, sheet, data = site().store, own_sheet(), request.get_data()
    pdf = _own_pdf(store, sheet, data)
    site().upkeep.note_change(sheet.id)
    receipt = _hand_in(store, sheet, pdf, data, keep=request.args.get("keep"))
    return jsonify(asdict(receipt) | {"offered": {name: pdf.answers[name] for name in receipt.conflicts}})


@routes.get("/uploads/<int:number>")
def uploaded_file(number: int) -> Response:
    store, sheet = site().store, own_sheet()
    files = list(store.hand_ins.files_from(sheet.id, UPLOADED))
    if not 1 <= number <= len(files):
        raise NotFound(gettext("There is no such upload."))
    charge(limits.PDF_UNITS)
    path = store.files.path(files[number - 1])
    return download(path.read_bytes(), f"{sheet.stem}-upload-{number}{path.suffix}")


def _hand_in(store: Store, sheet: IssuedSheet, pdf: Submission, data: bytes, keep: str | None) -> Receipt:
    """If answers differ from those saved, nothing happens until `keep` says which stay."""
    with store.writing():
        counting = _answers(store, own_work(store, sheet))
        conflicts = {
            name: saved
            for name, text in pdf.answers.items()
            if text.strip() and (saved := counting.get(name, "")).strip() and not same_answer(text, saved)
        }
        if conflicts and keep not in ("pdf", "saved"):
            return Receipt(conflicts=conflicts)
        declined = conflicts if keep == "saved" else {}
        filled = {name: text for name, text in pdf.answers.items() if text.strip() or name in pdf.damaged}
        answers = {name: text for name, text in filled.items() if name not in declined}
        file = store.files.keep(_NAME, data)
        submission = replace(pdf, source=UPLOADED, answers=answers, origin="", file=file)
        return record_live(store, sheet, submission, g.arrived, request.args.get("agreed", ""))


def _answers(store: Store, work: Work) -> dict[str, str]:
    """What typed answers would replace, on paper too."""
    read = {name: box.text for name, box in photographed(store, work).items()}
    return work.answers | {name: read.get(name) or gettext("(handwritten)") for name in ink_names(work)}


def _own_pdf(store: Store, sheet: IssuedSheet, data: bytes) -> Submission:
    if not is_pdf(data):
        raise UnprocessableEntity(gettext("This is not a PDF. Choose the sheet that you filled in."))
    if len(store.hand_ins.files_from(sheet.id, UPLOADED)) >= limits.FILES_PER_SHEET:
        raise UnprocessableEntity(
            gettext("This sheet has had too many uploads. Type your answers on this page.")
        )
    pdf = next(read_upload(_NAME, data, Expected(clean_pages=partial(clean_pages, store, [sheet]))))
    assert not isinstance(pdf, Note)
    is_locked = isinstance(pdf, Problem) and is_locked_pdf(data)
    if isinstance(pdf, Problem) and is_locked:
        cause, advice = pdf.cause, str(message("scan-locked"))
    elif isinstance(pdf, Problem):
        cause = pdf.cause
        advice = gettext(
            "No answers could be read from this PDF. Type into its boxes and use Save, or type on this page. "
            "A scan, a printout to PDF or a sheet written on with a pen goes in under “Written on paper?”."
        )
    elif pdf.identity != sheet.identity:
        cause = message("pdf-not-theirs")
        advice = gettext("This PDF is not your sheet for this assignment. Download yours here.")
    elif any(len(text) > limits.ANSWER_CHARACTERS for text in pdf.answers.values()):
        cause = message("pdf-answer-too-long", limits.ANSWER_CHARACTERS)
        advice = str(cause)
    else:
        return pdf
    # Its photos may say where they were taken, and nobody could read it anyway.
    file = "" if is_locked else store.files.keep(_NAME, data)
    with store.writing():
        end_rehearsal(store)
        store.hand_ins.add_problem(sheet.id, Problem(UPLOADED, cause, file=file))
    raise UnprocessableEntity(advice)
