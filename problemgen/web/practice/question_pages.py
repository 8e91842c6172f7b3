"""Practice: any question, any numbers, marked at once. The server keeps nothing, and knows no assignment."""

import re
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from flask import Flask, Response, get_template_attribute, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, NotFound, UnprocessableEntity

from problemgen.answers.records import Result, Verdict
from problemgen.errors import UserError
from problemgen.questions.files.audit import audited
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.paper import Field, Paper, fields_of
from problemgen.questions.sampling import draw
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.questions.variant import Variant
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout
from problemgen.render.html import solution_html
from problemgen.render.pdf import pdf_bytes
from problemgen.render.practice import new_seed
from problemgen.support.translation import gettext
from problemgen.web import limits
from problemgen.web.base import Answers, download, new_app, page, posted, refusal, units
from problemgen.web.previews import reading

_SEED = re.compile(r"[\w-]{1,40}")
_TRIES_FOR_NEW_NUMBERS = 5
# No earlier answer bears on these.
_OWN_VERDICTS = (Verdict.CORRECT, Verdict.BLANK, Verdict.UNREADABLE)


def practice_app(sheets: Sequence[Sheet], layout: Layout = USUAL_LAYOUT) -> Flask:
    """Each sheet, such as a bank, is a section of the first page. The first one's language is the site's."""
    layout = replace(layout, language=sheets[0].language)
    app, practice = new_app(layout), _Practice(sheets, layout)
    app.before_request(practice.charge)
    app.add_url_rule("/", view_func=practice.index)
    app.add_url_rule("/sheet.pdf", view_func=practice.print_sheet)
    app.add_url_rule("/question/<path:id>", view_func=practice.question)
    app.add_url_rule("/new/<path:id>", view_func=practice.new_numbers)
    app.add_url_rule("/solution/<path:id>", view_func=practice.solution)
    app.add_url_rule("/data/<path:id>/<name>", view_func=practice.data_file)
    app.add_url_rule("/read/<path:id>", view_func=practice.read, methods=["POST"])
    app.add_url_rule("/check/<path:id>", view_func=practice.check, methods=["POST"])
    # A fault in a question file is the author's to read, and nothing here is secret.
    app.register_error_handler(UserError, lambda error: refusal(UnprocessableEntity(str(error))))
    return app


class _Practice:
    def __init__(self, sheets: Sequence[Sheet], layout: Layout) -> None:
        self._sheets = sheets
        self._layout = layout
        self._items = {item.question.id: item for sheet in sheets for item in sheet.items}
        self._homes = {item.question.id: sheet for sheet in sheets for item in sheet.items}
        # Topics that differ only in letter case are one, spelt as it first was.
        named = [name for item in self._items.values() for name in item.question.spec.topics]
        spellings = {name.casefold(): name for name in reversed(named)}
        self._topics = Counter(spellings[name.casefold()] for name in named)
        self._allowance = limits.address_allowance()
        self._variant = lru_cache(maxsize=1_000)(self._draw)
        self._marker = lru_cache(maxsize=None)(lambda id: QuestionMarker(lambda: self._items[id].question))
        # Solving and marking share caches and a working precision.
        self._working = threading.Lock()

    def charge(self) -> None:
        dear = {
            "question": limits.PAGE_UNITS,
            "new_numbers": limits.PAGE_UNITS,
            "data_file": limits.PAGE_UNITS,
            "print_sheet": limits.PDF_UNITS,
        }
        self._allowance.spend(request.remote_addr, dear.get(request.endpoint or "") or units())

    def index(self) -> str:
        topics = sorted(self._topics.items(), key=lambda counted: (-counted[1], counted[0]))
        return page(
            "practice_index.html",
            sections=[(sheet.heading, items) for sheet in self._sheets if (items := self._on_topic(sheet))],
            topics=topics,
            topic=_topic(),
        )

    def question(self, id: str) -> ResponseReturnValue:
        if "seed" not in request.args:
            return self.new_numbers(id)
        variant = self._asked(id)
        ids = [item.question.id for sheet in self._sheets for item in self._on_topic(sheet)]
        following = ids[ids.index(id) + 1 :] if id in ids else []
        return page(
            "practice.html",
            heading=self._homes[id].heading,
            id=id,
            number=self._number(id),
            variant=variant,
            seed=_seed(),
            data_address=lambda file: url_for("data_file", id=id, name=file.name, seed=_seed()),
            topic=_topic(),
            following=self._items[following[0]] if following else None,
        )

    def new_numbers(self, id: str) -> ResponseReturnValue:
        """Unlike those of the seed given, if the question has others."""
        before = self._asked(id).givens.values if "seed" in request.args else None
        for _ in range(_TRIES_FOR_NEW_NUMBERS):
            if self._variant(id, seed := new_seed()).givens.values != before:
                break
        return redirect(url_for("question", id=id, seed=seed, topic=_topic()))

    def read(self, id: str) -> Response:
        typed = posted(Answers).answers
        fields = [field for field in self._fields(id) if field.name in typed]
        return jsonify(
            {field.name: reading(field.answer, typed[field.name], secret=False) for field in fields}
        )

    def check(self, id: str) -> Response:
        """Marks the whole question, since earlier answers may be followed through."""
        typed, fields = posted(Answers).answers, self._fields(id)
        by_name = {field.answer.name: typed.get(field.name, "") for field in fields}
        with self._working:
            results = self._marker(id).mark(fields[0].variant, by_name)
            upstream = audited(self._items[id].question).upstream
        return jsonify({field.name: _verdict(field, results, upstream, fields) for field in fields})

    def solution(self, id: str) -> Response:
        parts = self._asked(id).parts
        return jsonify({part.letter: solution_html(part, self._layout.templates) for part in parts})

    def data_file(self, id: str, name: str) -> Response:
        file = self._asked(id).givens.data
        if not file or file.name != name:
            raise NotFound(gettext("The question has no such data file."))
        return download(file.content, file.name)

    def print_sheet(self) -> Response:
        """One question with the numbers on the screen, or several with new numbers."""
        seed = _seed() if "seed" in request.args else new_seed()
        ids = list(dict.fromkeys(request.args.getlist("id")))
        if not 0 < len(ids) <= limits.PRINTED_QUESTIONS:
            raise BadRequest(gettext("Print 1 to {most} questions at a time.", most=limits.PRINTED_QUESTIONS))
        with limits.pdf_turn():
            variants = tuple(self._in_both_forms(id, seed) for id in ids)
            paper = Paper(self._homes[ids[0]].heading, variants)
            document = Document(
                paper, footer=gettext("For practice. Seed {seed}.", seed=seed), boxes="boxes" in request.args
            )
            data = pdf_bytes(document, self._layout)
        return download(data, f"practice-{seed}.pdf")

    def _in_both_forms(self, id: str, seed: str) -> Variant:
        variant = self._variant(id, seed)
        with self._working:
            return with_open_form(self._items[id].question, variant)

    def _on_topic(self, sheet: Sheet) -> list[Item]:
        topic = (_topic() or "").casefold()
        return [item for item in sheet.items if topic in ("", *map(str.casefold, item.question.spec.topics))]

    def _number(self, id: str) -> int:
        return self._homes[id].items.index(self._items[id]) + 1

    def _asked(self, id: str) -> Variant:
        return self._variant(id, _seed())

    def _fields(self, id: str) -> list[Field]:
        variant = self._asked(id)
        return list(fields_of(self._number(id), variant))

    def _draw(self, id: str, seed: str) -> Variant:
        if not (item := self._items.get(id)):
            raise NotFound(gettext("There is no such question here."))
        with self._working:
            return item.restrict(draw(item.question, seed))


def _verdict(
    field: Field, results: Mapping[str, Result], upstream: Mapping[str, frozenset[str]], fields: list[Field]
) -> dict[str, object]:
    """`rests_on` names the boxes in which a change could alter it."""
    result = results[field.answer.name]
    earlier = () if result.verdict in _OWN_VERDICTS else upstream.get(field.answer.name, ())
    return {
        "html": get_template_attribute("replies.html", "checked")(field.answer, result),
        "standing": _standing(result),
        "rests_on": [other.name for other in fields if other is field or other.answer.name in earlier],
    }


def _standing(result: Result) -> str:
    if result.verdict == Verdict.REVIEW:
        return "undecided"
    return "right" if result.credit == 1 else "open"


def _topic() -> str | None:
    return request.args.get("topic") or None


def _seed() -> str:
    if not _SEED.fullmatch(seed := request.args.get("seed", "")):
        raise BadRequest(gettext("A seed is 1 to 40 letters and digits."))
    return seed
