"""Reading everything that a question prints, for formulas that fail and slips of templating."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.printed import pieces
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.variant import Figure, Variant
from problemgen.render.problems import figure_labels, figure_problems, prose_problems, without_code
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
    (
        re.compile(
            r"</?(?:img|br|hr|div|span|table|sub|sup|em|strong|[abipu])(?:\s+\w+=[^<>]*)?\s*/?>", re.I
        ),
        "HTML is printed as it stands. Use Markdown, or declare a figure",
    ),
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
_ORDINARY_NUMBER = re.compile(r"\d(?<!\d\d)(?:\d{1,5}|(?<=[3-9]))(?!\d)")


def printing_problems(question: Question, variants: Sequence[Variant]) -> Iterator[Finding]:
    """Typesetting is slow, so of texts that differ only in ordinary numbers, one is read."""
    seen: set[tuple[Place, str]] = set()
    met: set[tuple[Place, str]] = set()
    for variant in variants:
        for place, printed in pieces(question, variant):
            text = printed if isinstance(printed, str) else " ".join(_figure_texts(printed))
            if (place, text) in met:
                continue
            met.add((place, text))
            outline = (place, _ORDINARY_NUMBER.sub("2", text))
            if outline not in seen:
                seen.add(outline)
                problems = text_problems(printed) if isinstance(printed, str) else _figure_problems(printed)
                yield from (Finding.at(question.document, place, problem, variant) for problem in problems)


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
            visible, slips, before = without_code(run), _IN_WORDS, run.removeprefix("- ")
        for pattern, problem in (*slips, *_ANYWHERE):
            if found := pattern.search(visible):
                yield f"in `{found[0]}`, {problem}"


def _figure_problems(figure: Figure) -> list[str]:
    return [*figure_problems(figure), *(slip for text in _figure_texts(figure) for slip in _accidents(text))]


def _figure_texts(figure: Figure) -> list[str]:
    return [figure.description, figure.caption, *figure_labels(figure)]
