"""Wording that tells a student an answer without printing it, within a question or between two."""

import re
from collections.abc import Iterator
from itertools import permutations, product

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.printed import slots_and_answers
from problemgen.authoring.checks.survey import Survey
from problemgen.questions.files.yaml_file import YamlFile
from problemgen.questions.giveaways import Exposure, exposure, gives_away
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.questions.variant import Variant

_CONNECTIVE = re.compile(r"(?:So|Hence|Thus|Therefore|Then|Finally|Consequently|Next,|First,)(?![\w-])")
_VARIANTS_COMPARED = 12
# Sheets are drawn so as to avoid a clash, which costs little variety while it is this rare.
_RARE_CLASH = 0.25


def ordering_words(survey: Survey) -> Iterator[Finding]:
    for variant in survey.variants:
        for slot, answer in slots_and_answers(survey.question, variant):
            opening = [found[0] for block in answer.options if (found := _CONNECTIVE.match(block))]
            if slot.spec.blocks and opening:
                problem = (
                    f"a block opens with '{min(opening)}', which hints at its place. State each step alone"
                )
                yield Finding.at(survey.question.document, (*slot.place, "blocks"), problem)


def marked_traps(survey: Survey) -> Iterator[Finding]:
    """Saying how to answer "undefined" is fair only if that is also said where a value exists."""
    told: dict[str, list[bool]] = {}
    for variant in survey.variants:
        for name, is_undefined in _told_of_undefined(variant):
            told.setdefault(name, []).append(is_undefined)
    slots = [slot for slot in survey.question.slots if slot.name in told]
    if slots and all(all(told[slot.name]) for slot in slots):
        problem = (
            "the wording mentions 'undefined' only where that is the answer. Say it in the question's "
            "`text`, in every variant, or let the value sometimes exist"
        )
        yield Finding.at(survey.question.document, slots[0].place, problem)


def _told_of_undefined(variant: Variant) -> Iterator[tuple[str, bool]]:
    """Each answer that the word is said of, and whether that, or another that it is said of, is so."""
    scopes = [(variant.text, list(variant.answers))]
    scopes += [(part.ask, list(part.answers)) for part in variant.parts]
    scopes += [(f"{answer.ask} {answer.hint}", [answer]) for answer in variant.answers]
    for words, answers in scopes:
        if "undefined" in words.casefold():
            yield from ((a.name, "undefined" in a.model) for a in answers if a.key.traits.valued)


def shared_formulas(document: YamlFile, sheet: Sheet) -> Iterator[Finding]:
    """Each question that often prints what another on the same copy asks for."""
    exposures = {item.question.id: _exposures(item) for item in sheet.items}
    for printer, asker in permutations(exposures, 2):
        pairs = list(product(exposures[printer], exposures[asker]))
        clashes = [pair for pair in pairs if gives_away(*pair)]
        if len(clashes) > _RARE_CLASH * len(pairs) and asker not in sheet.exam.group_of(printer):
            printing, asking = clashes[0]
            name = next(name for mark, name in asking.asked.items() if mark in printing.printed)
            problem = (
                f"{printer} prints the answer '{name}' of {asker}, in {len(clashes) / len(pairs):.0%} "
                "of pairs of variants. Reword or vary one of them, or set them on different sheets"
            )
            yield Finding.at(document, (), problem)


def _exposures(item: Item) -> list[Exposure]:
    pool = draw_pool(item.question, "check", _VARIANTS_COMPARED)
    return [exposure(with_open_form(item.question, item.restrict(variant))) for variant in pool]
