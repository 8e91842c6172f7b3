"""Printing that is true but looks careless. An author may mean it, so it earns only advice."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.printed import pieces
from problemgen.authoring.checks.survey import Survey
from problemgen.render.prose import Formula, runs

_SPACING = re.compile(r"\s|\\[,;! ]|\\left|\\right|(?<=\\)[dt](?=frac)|[.,;]\s*$")
_OPENS = r"(?:^|(?<=[=({,]))"
_BLEMISHES = (
    (re.compile(rf"{_OPENS}-0(?:\.0+)?(?![\d.]*\d)"), "zero has a sign"),
    (
        re.compile(r"\+\(-[^()+-]+\)[a-zA-Z]"),
        "a negative term is added. Insert the whole term, or use `terms`",
    ),
    (
        re.compile(r"(?:^|(?<=[=(+-]))1(?:[a-zA-Z(]|\\(?:ln|sqrt|alpha|beta|theta|mu)\b)"),
        "a coefficient of 1 is written out",
    ),
)
_RENAMING = re.compile(r"([a-zA-Z])=([a-zA-Z])")
_PADDED = re.compile(r"(?<![\d.])\d+\.000+(?!\d)")
_TABLE_ROW = re.compile(r"^\s*\|.*$", re.MULTILINE)
# Rounding gives 2.000 now and then, and so it is taken for padding only in this share of variants.
_OFTEN = 0.25


def blemishes(survey: Survey) -> Iterator[Finding]:
    question = survey.question
    padded: Counter[object] = Counter()
    for variant in survey.variants:
        # A key is printed to the places that were asked for, and a chain as its author wrote it.
        keys = {answer.shown for answer in variant.answers if not answer.by_hand}
        texts = {text: place for place, text in pieces(question, variant) if isinstance(text, str)}
        for text, place in texts.items():
            if text in keys:
                continue
            yield from (Finding.at(question.document, place, slip, variant) for slip in slips_in(text))
            if found := _PADDED.search(_TABLE_ROW.sub("", text)):
                padded[place] += 1
                if padded[place] > max(1, _OFTEN * len(survey.variants)):
                    problem = f"`{found[0]}` is a whole number padded with zeros. Try `approx`"
                    yield Finding.at(question.document, place, problem, variant)


@lru_cache(maxsize=4_096)
def slips_in(text: str) -> tuple[str, ...]:
    found = []
    for before, run in pairwise(runs(text)):
        if not isinstance(run, Formula):
            continue
        formula = _SPACING.sub("", run.tex)
        found += [f"in `{m[0]}`, {problem}" for slip, problem in _BLEMISHES if (m := slip.search(formula))]
        sides = formula.split("=")
        found += [f"`{one} = {one}` says nothing" for one, other in pairwise(sides) if one and one == other]
        if _RENAMING.fullmatch(formula) and str(before).rstrip().endswith("where"):
            found.append(f"`where {run.tex}` only renames a letter. Word this case apart")
    return tuple(found)
