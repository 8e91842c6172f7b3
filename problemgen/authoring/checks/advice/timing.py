"""The rule for how long a question takes, and advice where a file says otherwise."""

import re
from collections.abc import Iterator
from statistics import fmean

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.survey import Survey
from problemgen.questions.files.yaml_file import YamlFile
from problemgen.questions.sheet import Sheet
from problemgen.questions.variant import Answer, Variant

ANSWERS_PER_HOUR = 40
_WORDS_PER_MINUTE = 150
_FURTHER_ENTRY = 0.25
# A stated time may be a minute from the rule's, or this share of it.
_LEEWAY = 0.1
# A number of minutes, or of hours in a supplied language.
_TIME_ALLOWED = re.compile(r"(\d+)(?: min\w*| (hours?|stunden?|horas?|heures?))?", re.IGNORECASE)


def minutes_needed(variant: Variant) -> float:
    answers = list(variant.answers)
    texts = [variant.text, *(part.ask for part in variant.parts)]
    texts += [text for answer in answers for text in (answer.ask, answer.label, *answer.options)]
    words = sum(any(map(str.isalnum, word)) for text in texts for word in text.split())
    working = words / _WORDS_PER_MINUTE + sum(map(_answering, answers))
    return max(working, len(answers) * 60 / ANSWERS_PER_HOUR)


def _answering(answer: Answer) -> float:
    traits = answer.key.traits
    if traits.written:
        return 3
    if traits.letters == "ticked" or traits.written_as == "term":
        return 0.5
    is_formula = traits.written_as != "value" or (traits.entries == "one" and answer.key.variables)
    if is_formula or traits.letters == "ordered":
        return 2
    further = len(re.findall("[,;]", answer.model)) if traits.is_collection else 0
    return 1 + further * _FURTHER_ENTRY


def mistimed(survey: Survey) -> Iterator[Finding]:
    needed, stated = round(fmean(map(minutes_needed, survey.drawn))), survey.question.spec.minutes
    # Work at a computer takes time that the answers and the words do not show.
    is_explained = survey.question.spec.data and stated > needed
    if abs(stated - needed) > max(1, _LEEWAY * needed) and not is_explained:
        problem = (
            f"By its answers and its words, this question takes {needed} minutes, not {stated}. "
            f"Write `minutes: {needed}`, or change what it asks"
        )
        yield Finding.at(survey.question.document, ("minutes",), problem)


def crowded(document: YamlFile, sheet: Sheet) -> Iterator[Finding]:
    """Of alternatives, the longest counts. The time allowed counts if it is so many minutes or hours."""
    places = [[sheet.items[number - 1] for number in place] for place in sheet.places]
    answers = sum(max(len(item.marks) for item in place) for place in places)
    needed = sum(max(item.minutes for item in place) for place in places)
    allowed = _TIME_ALLOWED.fullmatch(document.data.get("time", "").strip())
    minutes = int(allowed[1]) * (60 if allowed[2] else 1) if allowed else needed
    if needed > minutes * (1 + _LEEWAY):
        yield Finding.at(document, ("time",), f"The questions take {needed} minutes. Allow more, or set less")
    if answers > ANSWERS_PER_HOUR * max(1, minutes / 60):
        problem = (
            f"There are {answers} answers in {minutes} minutes, and an hour has at most {ANSWERS_PER_HOUR}. "
            f"Set fewer, or allow {round(answers * 60 / ANSWERS_PER_HOUR)} minutes"
        )
        yield Finding.at(document, ("questions",), problem)
