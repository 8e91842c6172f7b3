"""One variant as a cloze or an essay question in Moodle XML."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from html import escape
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, SubElement

from problemgen.lms.systems.moodle.gaps import TYPED, Gaps, own_hint
from problemgen.questions.companion import Companion
from problemgen.questions.variant import Answer, Figure, Part, Variant
from problemgen.render.html import figure_svg, prose_mathjax
from problemgen.render.prose import fill_boxes
from problemgen.support.counts import counted
from problemgen.support.translation import gettext, ngettext

# Moodle's type is about 15 pixels high, which is our 11 points.
_PIXELS_PER_CM = 96 / 2.54
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


def marks_per_gap(answer: Answer, gaps: Gaps) -> Fraction:
    return Fraction(answer.marks).limit_denominator(100) / gaps.count


def add_text(parent: Element, text: str) -> None:
    SubElement(parent, "text").text = _NOT_XML.sub("", text)


class _Html:
    """One piece of a question's HTML, with the files of its figures."""

    def __init__(self, question: Element, tag: str) -> None:
        self._element = SubElement(question, tag, format="html")
        self._text = SubElement(self._element, "text")

    def add(self, *blocks: str) -> None:
        self._text.text = "\n".join(
            filter(None, [self._text.text, *(_NOT_XML.sub("", block) for block in blocks)])
        )

    def _attach(self, name: str, content: bytes) -> None:
        file = SubElement(self._element, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(content).decode("ascii")

    def add_data(self, data: Companion) -> None:
        self._attach(data.name, data.content)
        words = escape(gettext("Download the data: {file}", file=data.name))
        self.add(f'<p><a href="@@PLUGINFILE@@/{data.name}" download="{data.name}">{words}</a></p>')

    def add_figures(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            image = figure.bare_image
            name = f"figure{len(self._element)}{PurePosixPath(image.name).suffix if image else '.svg'}"
            self._attach(name, image.content if image else figure_svg(figure).encode("utf-8"))
            caption = f"<br>{_phrase(figure.caption)}" if figure.caption else ""
            description = _inert(escape(figure.description))
            size = f' width="{figure.width * _PIXELS_PER_CM:.0f}" class="img-fluid"' if image else ""
            self.add(f'<p><img src="@@PLUGINFILE@@/{name}" alt="{description}"{size}>{caption}</p>')


def _inert(html: str) -> str:
    """Nothing in an author's text can be taken for a gap."""
    return re.sub(r"\{(?=\d*:|#)", "{ ", html)


def _prose(text: str) -> str:
    # Moodle's themes draw no lines in a table without these classes.
    return _inert(str(prose_mathjax(text))).replace("<table>", '<table class="table table-bordered w-auto">')


def _phrase(text: str) -> str:
    return _inert(str(prose_mathjax(text, inline=True)))


def _words(text: str) -> str:
    """Our own wording, which a translator may have given any character."""
    return _inert(escape(text, quote=False))


def _decimals_note() -> str:
    note = gettext(
        "Type each number as a decimal, such as {example}, even where an exact value is asked for: "
        "fractions and percentages are marked wrong. Keep full precision between parts.",
        example=0.25,
    )
    return f"<p><em>{_words(note)}</em></p>"


def _worth(marks: float) -> str:
    return ngettext("{count} mark", "{count} marks", marks)


def _lettered(part: Part, text: str) -> str:
    letter = f"<strong>({part.letter})</strong> " if part.letter else ""
    html = _prose(text)
    return f"<p>{letter}{html[3:]}" if html.startswith("<p>") else f"<p>{letter}</p>{html}"


def _question(
    quiz: Element, kind: str, name: str, variant: Variant, boxes: Mapping[str, str], cells: Mapping[str, str]
) -> Element:
    """`boxes` is the HTML of each answer that is asked for, and `cells` of its gap if that is in a table.

    The other answers' wording stays, as context.
    """
    question = SubElement(quiz, "question", type=kind)
    add_text(SubElement(question, "name"), name)
    asked = [part for part in variant.parts if any(answer.name in boxes for answer in part.answers)]
    text = _Html(question, "questiontext")
    has_numbers = any(f":{TYPED}:" in box for box in (*boxes.values(), *cells.values()))
    text.add(_decimals_note() if has_numbers else "", _prose(variant.text))
    if variant.givens.data:
        text.add_data(variant.givens.data)
    text.add_figures(variant.figures)
    for part in variant.parts[: variant.parts.index(asked[-1]) + 1]:
        text.add(str(fill_boxes(_lettered(part, part.ask), lambda name: cells.get(name, ""))))
        text.add_figures(part.figures)
        for answer in part.answers:
            options = "".join(f"<li>{_phrase(option)}</li>" for option in answer.options)
            unmarked = _words(gettext("(not marked here)"))
            box = boxes.get(answer.name, f"<p>{_label(answer)}<em>{unmarked}</em></p>")
            text.add(_prose(answer.ask), f'<ol type="A">{options}</ol>' if options else "", box)
    feedback = _Html(question, "generalfeedback")
    for part in asked:
        feedback.add(_lettered(part, part.solution))
        feedback.add_figures(part.solution_figures)
        feedback.add(*(_model(answer) for answer in part.answers if answer.name in boxes))
    SubElement(question, "penalty").text = "0"
    return question


def _label(answer: Answer) -> str:
    return f"{_phrase(answer.label)}: " if answer.label else ""


def _unit(answer: Answer) -> str:
    return f" {_inert(escape(answer.unit))}" if answer.unit else ""


def _model(answer: Answer) -> str:
    title = _words(gettext("Answer:"))
    if answer.by_hand:
        return f"<p><strong>{_label(answer) or title}</strong></p>{_prose(answer.shown)}"
    return f"<p>{_label(answer) or title + ' '}{_phrase(answer.shown)}</p>"


def _aside(*hints: str) -> str:
    text = "; ".join(filter(None, hints))
    return f" <em>({_phrase(text)})</em>" if text else ""


def add_cloze(quiz: Element, name: str, variant: Variant, gaps: Mapping[str, Gaps], scale: int) -> None:
    boxes, cells = {}, {}
    in_tables = {answer.name for part in variant.parts for answer in part.cells}
    for answer in variant.answers:
        if own := gaps.get(answer.name):
            weight = int(marks_per_gap(answer, own) * scale)
            rows = [[gap.cloze(weight) for gap in row] for row in own.rows]
            aside = _aside(own_hint(answer), own.hint)
            unit = _unit(answer)
            if len(rows) == 1 and answer.name in in_tables:
                cells[answer.name] = " ".join(rows[0]) + unit
                where = _words(gettext("in the table"))
                boxes[answer.name] = f"<p>{_label(answer)}{where}{aside}</p>"
            elif len(rows) == 1:
                boxes[answer.name] = f"<p>{_label(answer)}{' '.join(rows[0])}{unit}{aside}</p>"
            else:
                table = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
                boxes[answer.name] = f"<p>{_label(answer)}{unit}{aside}</p><table>{table}</table>"
    _question(quiz, "cloze", name, variant, boxes, cells)


def _essay_prompt(answer: Answer) -> str:
    how = _words(gettext("attach your drawing") if answer.key.on_paper else gettext("answer below"))
    unit = ", " + _words(gettext("in {unit}", unit=answer.unit)) if answer.unit else ""
    return f"<p>{_label(answer)}{how}{unit}{_aside(answer.hint, _worth(answer.marks))}</p>"


def add_essay(quiz: Element, name: str, variant: Variant, names: Collection[str]) -> None:
    answers = [answer for answer in variant.answers if answer.name in names]
    boxes = {answer.name: _essay_prompt(answer) for answer in answers}
    question = _question(quiz, "essay", name, variant, boxes, {})
    settings = {
        "defaultgrade": f"{sum(answer.marks for answer in answers):g}",
        "responseformat": "editor",
        "responserequired": "0",
        "responsefieldlines": "10",
        "attachments": "-1",
        "attachmentsrequired": "0",
    }
    for tag, value in settings.items():
        SubElement(question, tag).text = value
    _Html(question, "graderinfo").add(*_marking_guide(answers))


def _marking_guide(answers: Iterable[Answer]) -> Iterator[str]:
    for answer in answers:
        yield _model(answer)
        points = "".join(
            f"<li>{_phrase(point.text)} ({counted(point.marks, 'mark')})</li>" for point in answer.rubric
        )
        yield f"<ul>{points}</ul>" if points else f"<p>({counted(answer.marks, 'mark')})</p>"
