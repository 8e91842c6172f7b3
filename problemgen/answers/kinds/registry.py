"""One record for each kind of answer. Everything else asks the record, and never tests a kind's name.

This is plain data, so that `--help` and `list` can read it without loading the marker.
"""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True, slots=True)
class Traits:
    """The defaults are safe: no follow-through, no preview, and a person marks it in Moodle."""

    # The module with its `read` and `judge`. `parsed_keys.Scheme` says what else that may have.
    module: str
    # Which of the settings that not every kind has it may have, and which it must have. An answer
    # with the first that it needs is taken to be of this kind.
    takes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    needs_rounding: bool = False
    # Its key is a number or a formula, or a collection of them, which later answers can be worked from.
    valued: bool = False
    # Its key is worked out from earlier values, although no later answer is worked from it.
    follows: bool = False
    # A person's mark holds in every variant with the same key, however the answer is spaced or capitalised.
    shared_by_key: bool = False
    # How an author writes its key, and how solutions show it.
    written_as: Literal["value", "equation", "antiderivative", "term"] = "value"
    entries: Literal["one", "in order", "in any order", "in rows", None] = None
    # What the student does with the lettered options, unless they are matched to entries.
    letters: Literal["ticked", "ordered", None] = None
    by_hand: bool = False
    # It may use any of the question's symbols when its key has none.
    any_symbol: bool = False
    # Whether its hint goes on to say "exact", or "in terms of" its variables.
    hint_says_exact: bool = False
    hint_names_variables: bool = True
    # The key that previews read against, in place of the secret one.
    stand_in: str | None = None
    # Its box's least width in ems, and least height in lines. A written answer's grows with its marks.
    width: float = 12
    lines: int = 1
    written: bool = False
    short_on_screen: bool = False
    # Why Moodle's gaps cannot mark it, or None if they can.
    manual_because: str | None = "Moodle has no gap for this kind of answer"

    @property
    def is_solved(self) -> bool:
        """Whether its key is a value in the question's `solve` graph."""
        return "value" in self.takes

    @property
    def has_one_answer(self) -> bool:
        """Whether other values give one other right answer, as follow-through needs."""
        return self.valued or self.follows or self.letters == "ticked"

    @property
    def is_collection(self) -> bool:
        return self.entries not in (None, "one")


_HERE = "problemgen.answers.kinds."
_OF_A_VALUE = ("value", "valid", "mistakes", "dp", "sf", "percent", "form", "without")
_OF_NUMBERS = (*_OF_A_VALUE, "tolerance", "unit")
_MANY_WAYS = "a formula can be written in many ways"
_SINGLE = Traits(_HERE + "single", _OF_NUMBERS, valued=True, entries="one", stand_in="0", manual_because=None)

# fmt: off
KINDS = {
    "exact": replace(_SINGLE, hint_says_exact=True, width=6.5, short_on_screen=True),
    "number": replace(_SINGLE, needs_rounding=True, width=5, short_on_screen=True),
    "expression": replace(_SINGLE, takes=(*_OF_A_VALUE, "unit"), width=14, manual_because=_MANY_WAYS),
    "antiderivative": Traits(
        _HERE + "antiderivative", ("value", "valid", "mistakes"), valued=True, written_as="antiderivative",
        stand_in="0", width=16, manual_because=_MANY_WAYS,
    ),
    "equation": Traits(
        _HERE + "equation.equations", ("value", "mistakes"), follows=True, written_as="equation",
        width=16, manual_because="an equation can be rearranged in many ways",
    ),
    "words": Traits(
        _HERE + "words", ("value", "mistakes"), follows=True, shared_by_key=True, written_as="term",
        hint_names_variables=False,
        manual_because="a person decides the terms that are not listed",
    ),
    "interval": Traits(
        _HERE + "interval", _OF_NUMBERS, valued=True, any_symbol=True,
        hint_says_exact=True, hint_names_variables=False, stand_in="[0, 1]", width=10, short_on_screen=True,
        manual_because="gaps would mark its ends separately",
    ),
    "list": Traits(
        _HERE + "lists", (*_OF_NUMBERS, "options", "last"), valued=True, entries="in order",
        hint_says_exact=True, manual_because=None,
    ),
    "set": Traits(
        _HERE + "sets", _OF_NUMBERS, valued=True, entries="in any order",
        hint_says_exact=True, stand_in="{}",
        manual_because="gaps cannot take entries in any order",
    ),
    "matrix": Traits(
        _HERE + "matrix", _OF_NUMBERS, valued=True, entries="in rows",
        hint_says_exact=True, manual_because=None,
    ),
    "choice": Traits(
        _HERE + "choice", ("value", "mistakes", "last"), needs=("options",), letters="ticked",
        stand_in="A", manual_because=None,
    ),
    "witness": Traits(
        _HERE + "witness", ("value", "mistakes"), needs=("condition", "unknowns"),
        width=9, manual_because="many answers are right",
    ),
    "steps": Traits(
        _HERE + "steps.kind", ("milestones",), needs=("chain",),
        hint_names_variables=False, lines=3, written=True, manual_because="Moodle cannot check a proof",
    ),
    "order": Traits(
        _HERE + "order", ("mistakes", "distractors"), needs=("blocks",), letters="ordered",
        stand_in="A", manual_because="gaps cannot mark an ordering",
    ),
    "text": Traits(
        _HERE + "text", ("model", "on_paper"), needs=("rubric",), by_hand=True,
        lines=2, written=True, manual_because="it is prose or a drawing",
    ),
}
# fmt: on
# A stored key may be of a kind that only a later release knows.
UNKNOWN = Traits(_HERE + "text", by_hand=True)
