"""One assignment being served, and whose link a request came by."""

import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from flask import Blueprint, current_app, g
from werkzeug.exceptions import NotFound

from problemgen.course.access import find_link
from problemgen.course.database import now
from problemgen.course.grades import write_grades
from problemgen.course.records import Link, Role
from problemgen.course.store import Store
from problemgen.errors import UserError
from problemgen.web import limits
from problemgen.web.base import log, units
from problemgen.web.saving import Saver

_GRADES_DELAY = 2


class Site:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.saver = Saver(store)
        self.allowance = limits.link_allowance()
        # Held from checking that an answer still waits until it is marked.
        self.marking = threading.Lock()
        self._writer = ThreadPoolExecutor(1)
        self._grades_due = False
        self._closing = threading.Event()

    def rewrite_grades_soon(self) -> None:
        """So that private/grades.csv follows the desk without slowing it."""
        if not self._grades_due:
            self._grades_due = True
            self._writer.submit(self._rewrite_grades)

    def close(self) -> None:
        self._closing.set()
        self._writer.shutdown()

    def _rewrite_grades(self) -> None:
        self._closing.wait(_GRADES_DELAY)
        self._grades_due = False
        try:
            write_grades(self.store)
        except (OSError, UserError) as error:
            log.warning("grades.csv is out of date: %s", error)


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
            raise NotFound("This link does not open this page. It may be incomplete, or have been replaced.")
        g.link = found
        charge(units())

    @blueprint.url_defaults
    def carry_token(_: str, values: dict[str, Any]) -> None:
        values.setdefault("token", link().token)

    return blueprint
