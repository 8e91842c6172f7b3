"""`choice`: one option, or all that apply. Ticking at random earns little, and ticking everything nothing."""

from problemgen.answers.context import Marking, correct, incorrect, part_credit
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.syntax.letters import letters_in
from problemgen.answers.wording.named_options import options_in_words
from problemgen.maths.numeric.tree import MAX_LENGTH, Node, Unreadable
from problemgen.support.messages import message
from problemgen.support.translation import gettext


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    key = marking.key
    try:
        letters = letters_in(typed, marking, like)
    except Unreadable:
        meant = options_in_words(typed, key.wording, key.several) if len(typed) <= MAX_LENGTH else None
        if meant is None:
            raise
        letters = meant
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
    return gettext("all letters that apply") if key.several else gettext("one letter")
