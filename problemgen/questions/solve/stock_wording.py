"""Sentences that a question need not write out: a test's conclusions, and how to round."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from problemgen.questions.files.question import Question
from problemgen.questions.files.schema import CONCLUSIONS, REJECT
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Answer, Part
from problemgen.support.languages.catalogues import find_language, supplied_codes
from problemgen.support.translation import current_language, gettext, ngettext, speaking


def speaking_as(question: Question) -> AbstractContextManager[None]:
    """These sentences run on into the author's own, so they take the question's language, not the sheet's."""
    language, code = current_language(), question.language.partition("-")[0]
    if code in supplied_codes() and code != language.code.partition("-")[0]:
        language = find_language(code)
    return speaking(language)


def conclusion(id: str, claim: str) -> str:
    claim = claim.removesuffix(".")
    if id == REJECT:
        return gettext("There is evidence that {claim}.", claim=claim)
    return gettext("There is too little evidence that {claim}.", claim=claim)


def with_conclusions(graph: Graph, index: int, part: Part, orders: Mapping[str, tuple[str, ...]]) -> Part:
    """Answers are made in English, so a test's conclusions are worded again here."""
    answers = []
    for answer in part.answers:
        if template := graph.question.spec.parts[index].answers[answer.name].evidence:
            claim = graph.prose(("parts", index, "answers", answer.name, "evidence"), template)
            with speaking_as(graph.question):
                answer = _concluding(answer, orders[answer.name], claim)
        answers.append(answer)
    return replace(part, answers=tuple(answers))


def _concluding(answer: Answer, order: tuple[str, ...], claim: str) -> Answer:
    options, shown = list(answer.options), answer.shown
    for id in CONCLUSIONS:
        place, worded = order.index(id), conclusion(id, claim)
        shown = shown.replace(options[place].removesuffix("."), worded.removesuffix("."))
        options[place] = worded
    # A student may type an option's words in place of its letter.
    key = replace(answer.key, wording=tuple(options))
    return replace(answer, key=key, options=tuple(options), shown=shown)


def rounding_direction(answers: Sequence[Answer]) -> str | None:
    """None if the answers are rounded differently, and have no labels to tell them apart."""
    labels: dict[str, list[str]] = {}
    for answer in answers:
        labels.setdefault(_precision(answer), []).append(answer.label)
    has_exact = labels.pop("", None) is not None
    if not labels:
        return ""
    are_labelled = all(all(group) for group in labels.values())
    if len(labels) > 1 and not are_labelled:
        return None
    precisions = list(labels)
    if are_labelled and (has_exact or len(labels) > 1):
        precisions = [f"{precision} ({', '.join(group)})" for precision, group in labels.items()]
    *others, last = precisions
    if others:
        last = gettext("{some} and {last}", some=", ".join(others), last=last)
    return gettext("Round to {precision}.", precision=last)


def _precision(answer: Answer) -> str:
    if answer.key.dp is not None:
        return ngettext("{count} decimal place", "{count} decimal places", answer.key.dp)
    if answer.key.sf:
        return ngettext("{count} significant figure", "{count} significant figures", answer.key.sf)
    return ""
