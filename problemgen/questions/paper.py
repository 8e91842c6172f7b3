"""One student's sheet: a variant of each question, numbered from 1."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.exam import NO_EXAM, Exam
from problemgen.questions.variant import Answer, Part, Variant
from problemgen.support.translation import Language, current_language

# Where a fillable PDF carries its identity: a hidden form field, and a key of its document information.
IDENTITY_FIELD = "problemgen_id"
IDENTITY_KEY = "/ProblemgenId"
# A fillable page's key for the CRC-32 of what it draws, by which a page that nobody drew on is known.
DRAWING_KEY = "/ProblemgenDrawing"
# A tick box is named by its field and its option's letter, as in `3a_verdict:B`.
TICK_SEPARATOR = ":"


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    course: str = ""
    # Prose.
    instructions: str = ""


@dataclass(frozen=True, slots=True)
class Field:
    """An answer in its place on a paper."""

    number: int
    variant: Variant
    part: Part
    answer: Answer

    @property
    def name(self) -> str:
        """Such as `3a_odds`. It may hint at the answer, so students are shown `label` instead."""
        return f"{self.variant.listed or self.number}{self.part.letter}_{self.answer.name}"

    @property
    def label(self) -> str:
        """The box's printed number: `3a`, or `3a.2` where the part has several boxes."""
        # Without a letter, a spreadsheet would take 3.10 for 3.1 or for a date.
        label = f"{self.number}{self.part.letter or 'a'}"
        names = [answer.name for answer in self.part.answers]
        return label if len(names) == 1 else f"{label}.{names.index(self.answer.name) + 1}"


def fields_of(number: int, variant: Variant) -> Iterator[Field]:
    return (Field(number, variant, part, answer) for part in variant.parts for answer in part.answers)


@dataclass(frozen=True, slots=True)
class Paper:
    heading: Heading
    variants: tuple[Variant, ...]
    exam: Exam = NO_EXAM
    # That in which its variants were drawn.
    language: Language = field(default_factory=current_language)

    @property
    def fields(self) -> Iterator[Field]:
        for number, variant in enumerate(self.variants, 1):
            yield from fields_of(number, variant)

    @property
    def marks(self) -> float:
        return sum(variant.marks for variant in self.variants)

    @property
    def data_files(self) -> tuple[Companion, ...]:
        owners: dict[str, Variant] = {}
        for variant in self.variants:
            if file := variant.givens.data:
                first = owners.setdefault(file.name.lower(), variant)
                if first.givens.data != file:
                    raise UserError(
                        f"{first.question} and {variant.question} both call their data {file.name}. "
                        "Give one of them another `file`."
                    )
        return tuple(variant.givens.data for variant in owners.values() if variant.givens.data)

    def data_beside(self, sheet: Path) -> dict[Path, Companion]:
        """Where its data files go. Their names have no other dot, so no two sheets' can coincide."""
        return {sheet.with_name(f"{sheet.stem}.{file.name}"): file for file in self.data_files}

    @property
    def minutes(self) -> int:
        return sum(variant.minutes for variant in self.variants)
