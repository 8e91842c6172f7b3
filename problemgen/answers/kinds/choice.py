"""`choice`: one option, or all that apply. Ticking at random earns little, and ticking everything nothing."""

import re
from string import ascii_uppercase

from problemgen.answers.context import Marking, correct, incorrect, part_credit
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.syntax.letters import letters_in
from problemgen.maths.numeric.tree import MAX_LENGTH, Node, Unreadable
from problemgen.support.messages import message


def _plainly(words: str) -> str:
    return " ".join(re.sub(r"[$_]", "", words).casefold().split()).removesuffix(".")


def _by_wording(typed: str, wording: tuple[str, ...]) -> str | None:
    """The option whose words were typed in full, with or without its letter."""
    words = _plainly(typed)
    found = [
        letter
        for letter, option in zip(ascii_uppercase, map(_plainly, wording), strict=False)
        if words.endswith(option)
        and re.fullmatch(rf"(?:\(?{letter.lower()}[-–.:,) ]+)?", words.removesuffix(option))
    ]
    return found[0] if len(found) == 1 else None


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    try:
        letters = letters_in(typed, marking, like)
    except Unreadable:
        letter = _by_wording(typed, marking.key.wording) if len(typed) <= MAX_LENGTH else None
        if letter is None:
            raise
        letters = letter
    return Node("letters", text="".join(sorted(letters)))


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    key, chosen, right = marking.key, set(answer.text), set(wanted.text)
    if chosen == right:
        return correct("right-choice")
    if not key.several and len(right) == 1:
        return incorrect("one-option-only" if len(chosen) > 1 else "wrong-option")
    hits, extras = len(chosen & right), len(chosen - right)
    share = hits / max(len(right), 1) - extras / max(key.options - len(right), 1)
    if len(chosen) == key.options:
        share = 0
    right_ones = message("choices-right", hits)
    why = message("some-wrong", extras, right_ones) if extras else message("more-apply", right_ones)
    return part_credit(share, why, key)


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    """Wrong options are named whatever else was ticked beside them."""
    letters = set(mistake.text)
    return letters == set(answer.text) or (bool(letters) and letters <= set(answer.text) - set(wanted.text))


def hint(key: Key, shape: Shape) -> str:
    return "all letters that apply" if key.several else "one letter"
