"""The instructor's pages for a pile of paper: sending it, its report, and the pages that need a person."""

import math
import re
from collections import Counter
from functools import partial
from typing import Annotated, Literal

from flask import Response, jsonify, request, url_for
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import BadRequest

from problemgen.course.handin.matching import find_sheets
from problemgen.course.issue import copies
from problemgen.course.joining import name_copy
from problemgen.course.paper import confirming, placing, scripts, writers
from problemgen.course.store.paper_contents import ScannedPage
from problemgen.errors import UserError
from problemgen.scans.extra import missing_extra
from problemgen.scans.page_codes import parse_page_code
from problemgen.web.base import Typed, page, posted
from problemgen.web.site import site
from problemgen.web.staff.common import PostedText, done, staff_routes, who
from problemgen.web.staff.scan_uploads import PIECE_BYTES, TOTAL_BYTES
from problemgen.web.staff.scan_views import scanned_page

# Each is a picture of up to 150 kB. The next come up as these are settled.
_MOST_SHOWN = 24
# What has this shape was meant as a code, even if it is mistyped.
_PAGE_CODE = re.compile(r"\w{4}-\w{5}-\w{3}")

routes = staff_routes("scans", "instructor")


class _Piece(BaseModel):
    place: Annotated[int, Field(ge=0, le=100_000)]
    name: Typed
    offset: Annotated[int, Field(ge=0)]


class _Place(BaseModel):
    # A student, a copy's letters or a page's code.
    text: Typed
    page: Typed = ""


class _Fate(BaseModel):
    choice: Literal["keep", "set-aside", "bring-back"]


@routes.get("/scans/")
def report() -> str:
    store = site().store
    pages, sheets = store.scans.pages(), {sheet.id: sheet for sheet in store.all_sheets()}
    by_sheet: dict[int, list[ScannedPage]] = {id: [] for id in sheets}
    for scanned in sorted(pages, key=lambda each: each.page or math.inf):
        if scanned.sheet:
            by_sheet[scanned.sheet].append(scanned)
    tally, conflicts = scripts.tally(store), _conflicts(pages)
    return page(
        "desk_scans.html",
        cannot_read=missing_extra(),
        piles=site().scan_uploads.sent(),
        limits={"piece": PIECE_BYTES, "pile": TOTAL_BYTES},
        pages=pages,
        states=Counter(scanned.state for scanned in pages),
        sheets=sheets,
        by_sheet=by_sheet,
        standings=_standings(tally, {sides[0].sheet for sides in conflicts}),
        missing={sheet.id: numbers for sheet, numbers in tally.incomplete},
        unplaced=scripts.unplaced(store),
        page_before=partial(scripts.page_before, store),
        conflicts=conflicts,
        suggestions=writers.suggestions(store),
        roster=store.without_sheet(),
        unconfirmed=sum(confirming.waiting_counts(store).values()),
        most=_MOST_SHOWN,
    )


@routes.post("/scans/uploads")
def begin_upload() -> Response:
    return jsonify(address=url_for(".add_piece", id=site().scan_uploads.begin()))


@routes.post("/scans/uploads/<id>")
def add_piece(id: str) -> Response:
    try:
        piece = _Piece.model_validate(request.args.to_dict())
    except ValidationError:
        raise BadRequest("A piece needs its file’s place and name, and its own offset.") from None
    site().scan_uploads.add(id, piece.place, piece.name, piece.offset, request.get_data())
    return jsonify()


@routes.post("/scans/uploads/<id>/read")
def read_upload(id: str) -> Response:
    site().scan_uploads.read(id)
    return jsonify()


@routes.get("/scans/progress")
def progress() -> Response:
    reading = [pile for pile in site().scan_uploads.sent() if pile.is_being_read]
    return jsonify([{"stage": pile.stage, "share": pile.share} for pile in reading])


@routes.get("/scans/<int(max=1000000000):id>/")
def one_page(id: int) -> str:
    store = site().store
    sheets = {sheet.id: sheet for sheet in store.all_sheets()}
    return page("desk_scan.html", scanned=scanned_page(id), sheets=sheets)


@routes.post("/scans/<int(max=1000000000):id>/place")
def place(id: int) -> Response:
    store, sent = site().store, posted(_Place)
    if _PAGE_CODE.fullmatch(sent.text.strip()) or parse_page_code(sent.text):
        placing.place_by_code(store, id, sent.text, who())
    else:
        (sheet,) = find_sheets(store, [sent.text.strip()])
        placing.place(store, id, sheet, _page_number(sent.page.strip()), who())
    placed = scanned_page(id)
    what = f"page {placed.page}" if placed.page else "an extra side"
    rival = " It conflicts with another scan of that page." if placed.state == "conflict" else ""
    whose = store.sheet(placed.sheet or 0).student.label
    return done(f"Placed as {what} of {whose}.{rival}", is_warning=bool(rival))


@routes.post("/scans/<int(max=1000000000):id>/fate")
def decide_fate(id: int) -> Response:
    store, scanned, choice = site().store, scanned_page(id), posted(_Fate).choice
    if choice == "keep":
        placing.keep(store, scanned.id, who())
        return done("That one counts. The other is set aside, and can be brought back.")
    placing.set_aside(store, scanned.id, who(), undo=choice == "bring-back")
    return done("Brought back." if choice == "bring-back" else "Set aside. It is kept, under “By page”.")


@routes.post("/scans/copies/<copy>")
def name_writer(copy: str) -> Response:
    store, typed = site().store, posted(PostedText).text.strip()
    if not typed:
        copies.assign(store, copy, None, who())
        return done(f"Copy {copy} is nobody’s again.")
    _, sheet = name_copy(store, copy, typed, (), False, who())
    return done(f"Copy {sheet.copy} is by {sheet.student.label}.")


def _page_number(typed: str) -> int | None:
    if typed and not re.fullmatch("[0-9]{1,4}", typed):
        raise UserError(f"'{typed}' is not a page number. Leave it empty for an extra side.")
    return int(typed) if typed else None


def _standings(tally: scripts.ScriptTally, disputed: set[int | None]) -> dict[int, str]:
    """How each sheet stands, by its id. Those that need attention come first."""
    standings = {sheet.id: "missing" for sheet, _ in tally.incomplete}
    unsettled = (*tally.held, *(sheet for sheet in (*tally.complete, *tally.unused) if sheet.id in disputed))
    for standing, sheets in (
        ("unsettled", unsettled),
        ("unused", tally.unused),
        ("complete", tally.complete),
        ("absent", site().store.sheets()),
    ):
        for sheet in sheets:
            standings.setdefault(sheet.id, standing)
    return standings


def _conflicts(pages: list[ScannedPage]) -> list[list[ScannedPage]]:
    """The rival scans of each disputed page, in the order they came."""
    disputed = {(each.sheet, each.page): each for each in pages if each.state == "conflict"}
    rivals = ([each, *placing.rivals(site().store, each.id)] for each in disputed.values())
    return [sorted(sides, key=lambda side: side.id) for sides in rivals]
