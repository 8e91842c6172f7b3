"""Documents as lists of numbered portions. What documents have in common is listed once."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.paper import fields_of
from problemgen.questions.variant import Variant
from problemgen.render.documents import Document, Layout, Stamp
from problemgen.render.press.passages import Call, Passage, Portion, WholeQuestion, front_of, marked


class Plan(NamedTuple):
    """A document, with each portion as its number in a Contents."""

    title: str
    body: list[int]
    # In feedback, each marked answer by its field's name.
    marked: dict[str, int]
    header: int
    footer: int
    identity: str
    # The places in the body at which a page starts.
    breaks: tuple[int, ...] = ()
    # A PDF in base 64, whose pages follow.
    attached: str = ""
    stamp: Stamp | None = None
    data_files: tuple[Companion, ...] = ()

    def prints_as(self, other: "Plan") -> bool:
        """Form fields and attached data are not printed."""
        return self._replace(identity=other.identity, data_files=other.data_files) == other


class Contents:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._numbers: dict[Hashable, int] = {}
        self.portions: list[Portion] = []
        # By question and variant, the portions that share wording and so are best laid out together.
        self.kindred = defaultdict[str, defaultdict[int, list[int]]](lambda: defaultdict(list))

    def plan(self, document: Document) -> Plan:
        if (document.view == "feedback") != (document.feedback is not None):
            raise UserError("A document has `feedback` if, and only if, its view is 'feedback'.")
        body = [self._call(call) for call in front_of(document, self._layout)]
        answers: dict[str, int] = {}
        exam, breaks = document.exam, []
        for number, variant in enumerate(document.paper.variants, 1):
            if exam.breaks_before(number, variant.question):
                breaks.append(len(body))
            body.append(
                self._question(WholeQuestion(number, variant, document.view, not document.is_problem_sheet))
            )
            if document.feedback:
                for field in fields_of(number, variant):
                    call: Call = (marked(field, document.feedback), "always")
                    answers[field.name] = self._number(call, call, variant)
        if exam.formulas:
            breaks.append(len(body))
            body.append(self._call((Passage("exam.html", "formulas", (exam.formulas,)), "always")))
        title = document.paper.heading.title
        running = (title, document.view, document.version, document.name, document.student_id)
        header = self._call((Passage("front.html", "header", running), "always"))
        footer = self._call((Passage("front.html", "footer", (document.footer,)), "always"))
        return Plan(
            title,
            body,
            answers,
            header,
            footer,
            document.identity,
            tuple(breaks),
            exam.formulas_pdf,
            document.stamp,
            document.data_files,
        )

    def _call(self, call: Call) -> int:
        return self._number(call, call, None)

    def _question(self, question: WholeQuestion) -> int:
        # Hashing a whole variant for every student would be slow. It is kept, so its identity stays its own.
        number, variant, view, boxes = question
        return self._number((number, id(variant), view, boxes), question, variant)

    def _number(self, key: Hashable, portion: Portion, variant: Variant | None) -> int:
        number = self._numbers.setdefault(key, len(self.portions))
        if number == len(self.portions):
            self.portions.append(portion)
            self.kindred[variant.question if variant else ""][id(variant or portion)].append(number)
        return number
