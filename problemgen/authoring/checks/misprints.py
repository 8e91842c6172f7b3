"""Reading everything that a question prints, for formulas that fail and slips of templating."""

import re
from collections.abc import Iterator
from functools import lru_cache

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.key_trials import slots_and_answers
from problemgen.authoring.checks.survey import Survey
from problemgen.questions.files.question import Slot
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.keys import mistake_ids
from problemgen.questions.variant import Answer, Figure, Variant
from problemgen.render.problems import figure_problems, prose_problems
from problemgen.render.prose import Formula, runs

_SIGNS = "two signs meet. Put the sign and the << >> in one formula, or use brackets"
_Slips = tuple[tuple[re.Pattern[str], str], ...]
_IN_FORMULAS: _Slips = (
    (re.compile(r"[-+]\s*-(?=\s*[\w\\(])|-\s*\+(?=\s*\d)"), _SIGNS),
    (re.compile(r"(?<![\w.,^}])1 ?[a-zA-Z](?![a-zA-Z])"), "a coefficient of 1 is written out"),
    (re.compile(r"\*\*|<=|>=|!=|=="), r"this is program text. Write ^, \le, \ge, \ne or ="),
    (re.compile(r"(?<![\\\w])(?:nan|zoo|oo|True|False|None)\b"), "this is a value as Python spells it"),
)
_IN_WORDS = (
    (re.compile(r"\+ -\d|(?<![\w-])--\d|\d - -\d"), _SIGNS),
    (re.compile(r"\{\{.*?\}\}|\{%.*?%\}"), "this is not a tag here. Tags are << >> and <% %>"),
)
_ANYWHERE = (
    (re.compile(r"<<|(?<=[^>\n])>>|<%|%>"), "part of a tag is left over"),
    (
        re.compile(r"\b(?:Fraction|Rational|Symbol|Matrix|frozenset)\(|[\[{]'\w+'[,:\]}]|\d\.\d{14,}"),
        "this is a value as Python spells it",
    ),
)
# Subscripts such as n_{1j} and words such as "1 m" are not algebra.
_NOT_ALGEBRA = re.compile(
    r"(?:_|\\(?:text\w*|mathrm|operatorname|begin))\s*(?:\{[^{}]*\}|\\?\w)|\\[dt]?frac\s*\d"
)
_CODE = re.compile(r"(`+).+?\1", re.DOTALL)


def printing_problems(survey: Survey) -> Iterator[Finding]:
    document = survey.question.document
    for variant in survey.variants:
        for place, printed in _printed(survey, variant):
            for problem in text_problems(printed) if isinstance(printed, str) else _figure_problems(printed):
                yield Finding.at(document, place, problem, variant)


@lru_cache(maxsize=4_096)
def text_problems(text: str) -> tuple[str, ...]:
    return (*prose_problems(text), *_accidents(text))


def _accidents(text: str) -> Iterator[str]:
    before = ""
    for run in runs(text):
        if isinstance(run, Formula):
            visible, slips = _NOT_ALGEBRA.sub("#", run.tex), _IN_FORMULAS
            if run.tex.startswith("-") and re.search(r"(?:\+|^ ?-) ?$", before) and "\n" not in before[-3:]:
                yield f"in `{before[-12:]}${run.tex[:12]}`, {_SIGNS}"
            before = ""
        else:
            visible, slips, before = _CODE.sub("", run), _IN_WORDS, run.removeprefix("- ")
        for pattern, problem in (*slips, *_ANYWHERE):
            if found := pattern.search(visible):
                yield f"in `{found[0]}`, {problem}"


@lru_cache(maxsize=64)
def _figure_problems(figure: Figure) -> tuple[str, ...]:
    texts = [figure.description, figure.caption, figure.x.label, figure.y.label]
    texts += [text for trace in figure.traces for text in (trace.legend, *trace.labels)]
    return (*figure_problems(figure), *(slip for text in texts for slip in _accidents(text)))


def _printed(survey: Survey, variant: Variant) -> Iterator[tuple[Place, str | Figure]]:
    yield ("title",), variant.title
    yield ("text",), variant.text
    yield from _numbered(("figure",), variant.figures)
    for index, part in enumerate(variant.parts):
        yield ("parts", index, "ask"), part.ask
        yield ("parts", index, "solution"), part.solution
        yield from _numbered(("parts", index, "figure"), part.figures)
        yield from _numbered(("parts", index, "solution_figure"), part.solution_figures)
    for slot, answer in slots_and_answers(survey, variant):
        for inner, text in _answer_texts(slot, answer, variant):
            yield (*slot.place, *inner), text


def _numbered(place: Place, figures: tuple[Figure, ...]) -> Iterator[tuple[Place, Figure]]:
    return (((*place, index), figure) for index, figure in enumerate(figures))


def _answer_texts(slot: Slot, answer: Answer, variant: Variant) -> Iterator[tuple[Place, str]]:
    spec = slot.spec
    yield from ((("label",), answer.label), (("ask",), answer.ask), (("hint",), answer.hint))
    if spec.model:
        yield ("model",), answer.shown
    elif not answer.by_hand and not answer.options:
        yield (), answer.shown
    for id, option in zip(variant.givens.orders.get(slot.name, ()), answer.options, strict=True):
        yield (
            ("blocks" if id in spec.blocks else "distractors" if id in spec.distractors else "options", id),
            option,
        )
    for index, point in enumerate(answer.rubric):
        yield ("rubric", index), point.text
    for mistake in answer.key.mistakes:
        yield ("mistakes", mistake_ids(slot).index(mistake.id), "say"), mistake.say
