"""What the instructor's and the assistants' pages share."""

from flask import Blueprint, Response, g, jsonify, request, url_for
from pydantic import BaseModel
from werkzeug.exceptions import NotFound, UnprocessableEntity

from problemgen.course.store.contents import Box, Role
from problemgen.errors import UserError
from problemgen.web.base import Typed, refusal
from problemgen.web.site import behind_link, link, site

_TABS = {
    "Class": "desk.overview",
    "Scans": "scans.report",
    "Marking": "queue.parts",
    "Links": "desk.links_page",
    "Report": "desk.report",
}
_UNDER = {"record": "desk.overview", "scans": "scans.report"} | dict.fromkeys(
    ("queue", "rubric", "crops", "sides"), "queue.parts"
)


class PostedText(BaseModel):
    text: Typed


def staff_routes(name: str, *roles: Role) -> Blueprint:
    blueprint = behind_link(name, "d", *roles)
    blueprint.register_error_handler(UserError, lambda error: refusal(UnprocessableEntity(str(error))))

    @blueprint.context_processor
    def surroundings() -> dict[str, object]:
        if "link" not in g:
            return {}
        store = site().store
        return {
            "assignment": store.assignment(),
            "is_rehearsal": store.hand_ins.is_rehearsal(),
            "link": link(),
            "tabs": tabs(),
        }

    return blueprint


def tabs() -> list[tuple[str, str, bool]]:
    """The words and address of each tab that this link opens, and whether this page lies under it."""
    current = _UNDER.get(request.blueprint or "", request.endpoint)
    return [
        (words, url_for(route), route == current)
        for words, route in _TABS.items()
        if link().role == "instructor" or route == "queue.parts"
    ]


def who() -> str:
    """The name that goes in the log."""
    return link().name or link().role


def box_of(field: str) -> Box:
    if field not in site().store.boxes:
        raise NotFound("This assignment has no such part.")
    return site().store.boxes[field]


def done(said: str, go: str | None = None, is_warning: bool = False) -> Response:
    """The reply to a change: what to tell the marker, and which page to show."""
    site().upkeep.rewrite_grades_soon()
    return jsonify(said=said, go=go, warns=is_warning)
