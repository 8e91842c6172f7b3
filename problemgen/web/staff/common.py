"""What the instructor's and the assistants' pages share."""

from typing import Annotated

from flask import Blueprint, Response, g, jsonify, request
from pydantic import Field
from werkzeug.exceptions import UnprocessableEntity

from problemgen.course.store.contents import Role
from problemgen.errors import UserError
from problemgen.web.base import refusal
from problemgen.web.site import behind_link, link, site

Score = Annotated[float, Field(allow_inf_nan=False)]


def staff_routes(name: str, *roles: Role) -> Blueprint:
    blueprint = behind_link(name, "d", *roles)
    blueprint.register_error_handler(UserError, lambda error: refusal(UnprocessableEntity(str(error))))

    @blueprint.context_processor
    def surroundings() -> dict[str, object]:
        if "link" not in g:
            return {}
        return {"assignment": site().store.assignment(), "link": link(), "here": request.endpoint}

    return blueprint


def who() -> str:
    """The name that goes in the log."""
    return link().name or link().role


def done(said: str, go: str | None = None, undo: str | None = None) -> Response:
    """The reply to a change: what to tell the marker, which page to show, and where to post to undo it."""
    site().upkeep.rewrite_grades_soon()
    return jsonify(said=said, go=go, undo=undo)
