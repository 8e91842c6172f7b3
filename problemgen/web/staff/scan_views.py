"""Whole pages, for whoever marks them."""

from flask import Response
from werkzeug.exceptions import NotFound

from problemgen.course.paper.own_writing import crop_of, writing_of
from problemgen.course.store.contents import Mark
from problemgen.course.store.paper_contents import ScannedPage, WrittenBox
from problemgen.render.documents import Writing
from problemgen.web.base import page
from problemgen.web.site import link, site
from problemgen.web.staff.common import staff_routes

# The other states are for the instructor to settle, and such a page may be anything that was in the pile.
_PART_OF_A_SCRIPT = ("counted", "unused", "duplicate", "extra")

routes = staff_routes("sides", "instructor", "assistant")


@routes.app_template_global()
def writing(mark: Mark) -> tuple[Writing, ...]:
    return writing_of(site().store, mark)


@routes.app_template_global()
def crop(written: WrittenBox) -> Writing:
    return crop_of(site().store, written)


@routes.app_template_global()
def scans_of(mark: Mark) -> list[int]:
    """The page that an answer's box is on, even if the box is empty, and its attachments."""
    own = [site().store.scans.box(mark.box).scan] if mark.box else []
    return [*own, *mark.attached]


@routes.app_template_global()
def further_sides(sheet: int) -> list[ScannedPage]:
    """The sides of a script that have ink which no crop shows."""
    return site().store.scans.with_loose_ink(sheet)


@routes.get("/sides/<int(max=1000000000):id>.png")
def image(id: int) -> Response:
    scanned = scanned_page(id)
    if not scanned.image or not (path := site().store.files.path(scanned.image)).is_file():
        raise NotFound("No picture of this page is kept.")
    return Response(path.read_bytes(), mimetype="image/png")


@routes.get("/sides/<int(max=1000000000):id>/")
def whole(id: int) -> str:
    """A page, and after it every other side of its script: first those with stray ink."""
    scanned = scanned_page(id)
    further = further_sides(scanned.sheet) if scanned.sheet else []
    rest = [side for side in _script(scanned.sheet) if side not in further] if scanned.sheet else []
    return page("desk_sides.html", sides=[scanned, *(side for side in (*further, *rest) if side.id != id)])


def scanned_page(id: int) -> ScannedPage:
    scanned = site().store.scans.find(id)
    if not scanned or (link().role != "instructor" and scanned.state not in _PART_OF_A_SCRIPT):
        raise NotFound("There is no such page.")
    return scanned


def _script(sheet: int) -> list[ScannedPage]:
    sides = site().store.scans.of_sheet(sheet)
    return [side for side in sides if side.state in _PART_OF_A_SCRIPT and side.state != "duplicate"]
