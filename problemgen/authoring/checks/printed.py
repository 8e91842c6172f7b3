"""Everything that a variant prints, with the place in its file that each piece comes from."""

from collections.abc import Iterator
from string import ascii_lowercase

from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.solve.keys import mistake_ids
from problemgen.questions.variant import Answer, Figure, Variant

_Pieces = Iterator[tuple[Place, str | Figure]]


def slots_and_answers(question: Question, variant: Variant) -> Iterator[tuple[Slot, Answer]]:
    """The variant may be one that a sheet has cut down."""
    slots = {slot.name: slot for slot in question.slots}
    return ((slots[answer.name], answer) for answer in variant.answers)


def pieces(question: Question, variant: Variant) -> _Pieces:
    """The boxed form and its solutions, then the open form if the variant has it."""
    yield ("title",), variant.title
    yield from _numbered(("figure",), variant.figures)
    for form in filter(None, (variant, variant.open_form)):
        yield ("text",), form.text
        yield from _of_parts(question, form)
        for slot, answer in slots_and_answers(question, form):
            for inner, text in _answer_texts(slot, answer, form):
                yield (*slot.place, *inner), text


def _of_parts(question: Question, variant: Variant) -> _Pieces:
    for part in variant.parts:
        index = ascii_lowercase.index(part.letter)
        opened = question.spec.parts[index].open if part.is_open else None
        reworded = opened.model_fields_set if opened else set()
        places: dict[str, Place] = {
            key: ("parts", index, "open", key) if key in reworded else ("parts", index, key)
            for key in ("ask", "solution", "figure", "solution_figure")
        }
        yield ("parts", index, "open") if "then" in reworded else places["ask"], part.ask
        yield places["solution"], part.solution
        yield from _numbered(places["figure"], part.figures)
        yield from _numbered(places["solution_figure"], part.solution_figures)


def _numbered(place: Place, figures: tuple[Figure, ...]) -> Iterator[tuple[Place, Figure]]:
    return (((*place, index), figure) for index, figure in enumerate(figures))


def _answer_texts(slot: Slot, answer: Answer, variant: Variant) -> Iterator[tuple[Place, str]]:
    spec = slot.spec
    yield from ((("label",), answer.label), (("ask",), answer.ask), (("hint",), answer.hint))
    if spec.model:
        yield ("model",), answer.shown
    elif not answer.by_hand and not answer.options:
        yield (), answer.shown
    for id, option in zip(variant.givens.orders.get(slot.name, ()), answer.options, strict=False):
        yield (
            ("blocks" if id in spec.blocks else "distractors" if id in spec.distractors else "options", id),
            option,
        )
    for index, point in enumerate(answer.rubric):
        yield ("rubric", index), point.text
    for mistake in answer.key.mistakes:
        yield ("mistakes", mistake_ids(slot).index(mistake.id), "say"), mistake.say
