"""Students and staff at an assignment's site, without a network."""

import html
import itertools
import re
from datetime import timedelta

from problemgen.course.access import link_for
from problemgen.course.deadlines import extend, set_deadline
from problemgen.course.handin.submissions import work_of
from problemgen.course.store.contents import Deadline
from problemgen.course.store.database import now
from problemgen.web.assignment_app import assignment_app
from tests.course.classroom import sheet


class Visitor:
    def __init__(self, client, root):
        self.client, self.root = client, root
        self._sequence = itertools.count(1)

    def get(self, path="", **options):
        return self.client.get(self._at(path), buffered=True, **options)

    def post(self, path, values=None, **options):
        return self.client.post(self._at(path), json=values or {}, **options)

    def save(self, field, text, over=("",), **details):
        save = {"attempt": 1, "tab": "one", "sequence": next(self._sequence)} | details
        return self.post("save", save | {"changes": {field: {"text": text, "over": list(over)}}})

    def upload(self, data, **query):
        return self.client.post(
            self._at("upload"), data=data, content_type="application/pdf", query_string=query
        )

    def photograph(self, data, **query):
        kind = "application/octet-stream"
        return self.client.post(self._at("photos"), data=data, content_type=kind, query_string=query)

    def _at(self, path):
        return path if path.startswith("/") else self.root + path


class Visitors:
    def __init__(self, site):
        self.site = site
        self.app = assignment_app(site)
        self.client = self.app.test_client()

    def student(self, id="001"):
        return self._holder("s", "student", id)

    def assistant(self, name="Sam"):
        return self._holder("d", "assistant", name)

    def instructor(self):
        return self._holder("d", "instructor", "")

    def _holder(self, prefix, role, name):
        return Visitor(self.client, f"/{prefix}/{link_for(self.site.store, role, name).token}/")


def answers(store, student="001"):
    return work_of(store, sheet(store, student).id).answers


def due_in(store, seconds, penalty=0):
    set_deadline(store, Deadline(now() + timedelta(seconds=seconds), penalty=penalty), "test")


def extend_by(store, student, seconds):
    extend(store, sheet(store, student), now() + timedelta(seconds=seconds), "test")


def found(pattern, response):
    return html.unescape(re.search(pattern, response.text)[1])
