"""What a sheet file may add to its list of questions to make an exam paper of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from problemgen.maths.chance import Chance


@dataclass(frozen=True, slots=True)
class Exam:
    """Questions are named by their ids."""

    # Prose for a page of its own at the front, which may be empty. None for no such page.
    cover: str | None = None
    # The time allowed, as plain text.
    time: str = ""
    # The questions that start a page.
    new_pages: tuple[str, ...] = ()
    # The formula sheet, as prose or as a PDF in base 64.
    formulas: str = ""
    formulas_pdf: str = ""
    # A copy has one question from each of these groups.
    alternatives: tuple[tuple[str, ...], ...] = ()
    shuffle: bool = False

    @property
    def varies(self) -> bool:
        """Whether one printed number may stand for different questions on different copies."""
        return self.shuffle or bool(self.alternatives)

    @property
    def has_formulas(self) -> bool:
        return bool(self.formulas or self.formulas_pdf)

    def breaks_before(self, number: int, id: str) -> bool:
        """Whether the question that is printed with this number goes on to a new page."""
        return self.cover is not None if number == 1 else id in self.new_pages

    def group_of(self, id: str) -> tuple[str, ...]:
        return next((group for group in self.alternatives if id in group), (id,))

    def places(self, ids: Sequence[str]) -> list[list[int]]:
        """For each place on a copy, the questions that may fill it, counted from 1 among `ids`."""
        numbers: dict[tuple[str, ...], list[int]] = {}
        for number, id in enumerate(ids, 1):
            numbers.setdefault(self.group_of(id), []).append(number)
        return list(numbers.values())

    def ordered(self, numbers: Sequence[int], seed: str) -> tuple[int, ...]:
        return tuple(Chance(seed).shuffled(numbers) if self.shuffle else numbers)


NO_EXAM = Exam()
