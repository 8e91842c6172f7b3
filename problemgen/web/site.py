"""One assignment being served, and whose link a request came by."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Blueprint, current_app, g, get_template_attribute
from markupsafe import Markup
from werkzeug.exceptions import NotFound

from problemgen.course.access import find_link
from problemgen.course.issue.handouts import layout_of
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import IssuedSheet, Link, Role
from problemgen.course.store.database import now
from problemgen.questions.companion import Companion
from problemgen.render.html import question_html, share_glyphs
from problemgen.support.translation import gettext
from problemgen.web import limits
from problemgen.web.base import units
from problemgen.web.staff.scan_uploads import ScanUploads
from problemgen.web.student.saving import Saver
from problemgen.web.upkeep import Upkeep


class Site:
    def __init__(self, store: Store, templates: Path | None = None) -> None:
        self.store = store
        self.layout = layout_of(store, templates)
        self.saver = Saver(store)
        self.allowance = limits.link_allowance()
        self.photo_queue = limits.PhotoQueue()
        # Held from checking that an answer still waits until it is marked.
        self.marking = threading.Lock()
        self.upkeep = Upkeep(store)
        self.scan_uploads = ScanUploads(store)
        self._blank = lru_cache(maxsize=1_000)(self._render_blank)

    def blank_questions(self, sheet: IssuedSheet) -> list[Markup]:
        """The sheet's questions with empty boxes. They are cached, since classmates may share variants."""
        with self.store.reading():
            questions = self.store.questions()
            return [
                self._blank(printed, sheet.variants[number - 1], questions[number - 1].revision)
                for printed, number in enumerate(sheet.numbers, 1)
            ]

    def _render_blank(self, number: int, variant: int, _revision: int) -> Markup:
        reply = get_template_attribute("replies.html", "reply")
        blank = question_html(
            number,
            self.store.variant(variant),
            reply,
            own_options=True,
            templates=self.layout.templates,
            data_address=own_data_address,
        )
        return Markup(share_glyphs(blank))

    def close(self) -> None:
        self.scan_uploads.close()
        self.upkeep.close()


def own_data_address(file: Companion) -> str:
    """From a student's page. It is the same for classmates who share a variant, as the cached HTML is."""
    return f"data/{file.digest[:16]}/{file.name}"


def site() -> Site:
    found: Site = current_app.extensions["problemgen"]
    return found


def link() -> Link:
    found: Link = g.link
    return found


def charge(cost: float) -> None:
    site().allowance.spend(link().token, cost)


def behind_link(name: str, prefix: str, *roles: Role) -> Blueprint:
    """Routes under `/prefix/<token>`, which exist only for a link in force with one of these roles."""
    blueprint = Blueprint(name, __name__, url_prefix=f"/{prefix}/<token>")

    @blueprint.url_value_preprocessor
    def admit(_: str | None, values: dict[str, Any] | None) -> None:
        g.arrived = now()
        found = find_link(site().store, (values or {}).pop("token"))
        if not found or found.role not in roles:
            raise NotFound(
                gettext("This link does not open this page. It may be incomplete, or have been replaced.")
            )
        g.link = found
        charge(units())

    @blueprint.url_defaults
    def carry_token(_: str, values: dict[str, Any]) -> None:
        values.setdefault("token", link().token)

    return blueprint
