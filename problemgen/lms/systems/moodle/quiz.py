"""Moodle XML: a category for each question, holding its variants.

What gaps can mark becomes a cloze question. The rest becomes an essay question in a category of its own.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import lcm
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from problemgen.answers.records import Key
from problemgen.lms.exchange import Export
from problemgen.lms.systems.moodle.gaps import Gaps, gaps_for
from problemgen.lms.systems.moodle.number_gaps import NeedsPersonError
from problemgen.lms.systems.moodle.quiz_questions import add_cloze, add_essay, add_text, marks_per_gap
from problemgen.questions.exam import NO_EXAM, Exam
from problemgen.questions.variant import Variant
from problemgen.support.counts import counted, marks_text


@dataclass(frozen=True, slots=True)
class Pool:
    """The variants of one question."""

    variants: Sequence[Variant]
    # The answers for which the instructor has accepted something beside the key.
    amended: Collection[str] = ()
    # A variant's further keys by answer, such as those that a reader of printed tables reaches.
    further_keys: Callable[[Variant], Mapping[str, Sequence[Key]]] = lambda variant: {}


def moodle_xml(title: str, pools: Sequence[Pool], exam: Exam = NO_EXAM) -> Export:
    quiz = Element("quiz")
    left_out, notes = [], []
    machine_marks = all_marks = 0.0
    rounded = 0
    places = exam.places([pool.variants[0].question for pool in pools])
    placed = [(number, place, pools[i - 1]) for number, place in enumerate(places, 1) for i in place]
    for number, place, pool in placed:
        first = pool.variants[0]
        gaps, reasons = _sort_answers(pool)
        digits = f"{number:0{len(str(len(places)))}}"
        name = f"{digits} {first.title}"
        # Moodle can draw one question from a category together with those beneath it.
        group = [f"{digits} One of these"] if len(place) > 1 else []
        marks = sum(answer.marks for answer in first.answers if answer.name in gaps)
        machine_marks += marks / len(place)
        all_marks += first.marks / len(place)
        if gaps:
            _category(quiz, title, *group, f"{name} ({counted(marks, 'mark')})")
            scale = _weight_scale(pool, gaps)
            for index, variant in enumerate(pool.variants):
                own = {answer: each[index] for answer, each in gaps.items()}
                add_cloze(quiz, f"{name}, variant {index + 1:03}", variant, own, scale)
        if reasons:
            _category(quiz, title, *group, f"{name} ({counted(first.marks - marks, 'mark')}, by hand)")
            for index, variant in enumerate(pool.variants):
                add_essay(quiz, f"{name}, by hand, variant {index + 1:03}", variant, reasons)
        for part in first.parts:
            left_out += [
                f"{first.question} ({part.letter}) {answer.name}: {reasons[answer.name]}"
                for answer in part.answers
                if answer.name in reasons
            ]
        rounded += sum(any(one.rounds_exact for one in each) for each in gaps.values())
    if rounded:
        notes.append(
            f"A rounded decimal is asked for in place of an exact value in {counted(rounded, 'answer')}."
        )
    notes.append("Moodle gives no follow-through marks, and draws its own variants for each student.")
    notes += _exam_notes(exam)
    indent(quiz)
    variants = sum(len(pool.variants) for pool in pools)
    summary = (
        f"{counted(len(pools), 'question')} in {counted(variants, 'variant')}; "
        f"Moodle marks {marks_text(machine_marks)} of the {marks_text(all_marks)} marks"
    )
    return Export(tostring(quiz, "UTF-8", xml_declaration=True), summary, tuple(left_out), tuple(notes))


def _exam_notes(exam: Exam) -> Iterator[str]:
    """A file of questions cannot hold a quiz's own settings."""
    if exam.alternatives:
        yield "For each category 'One of these', add one random question, and include its subcategories."
    if exam.shuffle:
        yield "Tick Shuffle on the quiz's Questions page."
    if exam.time:
        yield f"Set the quiz's time limit to {exam.time}."
    if exam.cover or exam.has_formulas:
        yield "The cover and the formula sheet are not exported. Put them in the quiz's description."


def _sort_answers(pool: Pool) -> tuple[dict[str, list[Gaps]], dict[str, str]]:
    """By answer name: its gaps in each variant, or why it needs a person."""
    gaps, reasons = {}, {}
    further = list(map(pool.further_keys, pool.variants))
    placed = (
        [(part, answer) for part in variant.parts for answer in part.answers] for variant in pool.variants
    )
    for variants in zip(*placed, strict=True):
        name = variants[0][1].name
        try:
            if name in pool.amended:
                raise NeedsPersonError("answers beside the key were accepted")
            gaps[name] = gaps_for(variants, [keys.get(name, ()) for keys in further])
        except NeedsPersonError as reason:
            reasons[name] = str(reason)
    return gaps, reasons


def _weight_scale(pool: Pool, gaps: Mapping[str, list[Gaps]]) -> int:
    """A gap's weight must be a whole number."""
    answers = (answer for answer in pool.variants[0].answers if answer.name in gaps)
    return lcm(*(marks_per_gap(answer, each).denominator for answer in answers for each in gaps[answer.name]))


def _category(quiz: Element, *levels: str) -> None:
    # A slash would start a further level.
    path = "/".join(["$course$/top", *(" ".join(level.replace("/", "∕").split()) for level in levels)])
    add_text(SubElement(SubElement(quiz, "question", type="category"), "category"), path)
