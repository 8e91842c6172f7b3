"""`order`: the blocks of a proof, in any order that their dependencies allow, with no distractor."""

from problemgen.answers.context import Marking, correct, part_credit
from problemgen.answers.records import Key, Result, Shape
from problemgen.answers.syntax.letters import letters_in
from problemgen.answers.syntax.numbering import BEFORE_LETTERS, without_numbering
from problemgen.maths.numeric.tree import Node
from problemgen.support.messages import message
from problemgen.support.translation import gettext


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    # Here `a) c` could be two blocks, so only numerals number the steps.
    unnumbered = without_numbering(typed, BEFORE_LETTERS, ("a",))
    return Node("letters", text=letters_in(unnumbered, marking, like))


def _needs(wanted: Node, marking: Marking) -> dict[str, set[str]]:
    """What each block must follow. A key that lists no dependencies allows its own order only."""
    if not marking.key.after:
        return {block: set(wanted.text[:index]) for index, block in enumerate(wanted.text)}
    listed = {block.upper(): {other.upper() for other in before} for block, before in marking.key.after}
    return {block: set() for block in wanted.text} | listed


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    needs = _needs(wanted, marking)
    established: set[str] = set()
    for block in answer.text:
        if block in needs and needs[block] <= established:
            established.add(block)
    distractors = [block for block in answer.text if block not in needs]
    unsupported = [block for block in answer.text if block in needs and block not in established]
    if distractors:
        why = message("distractor", distractors[0])
    elif unsupported:
        why = message("block-too-early", unsupported[0])
    elif len(established) < len(needs):
        why = message("proof-incomplete")
    else:
        return correct("blocks-in-order")
    # Only deductions count, since a starting block can go anywhere. A shuffle gets up to half of them
    # right by luck, so credit begins there.
    deductions = {block for block, before in needs.items() if before} or set(needs)
    unused = len(needs.keys() - deductions - established)
    share = (len(established & deductions) - len(distractors) - unused) / max(len(deductions), 1)
    return part_credit(2 * share - 1, why, marking.key)


def shows(mistake: Node, answer: Node, wanted: Node, marking: Marking) -> bool:
    """A distractor is named wherever it is used; other blocks, when they come in the mistake's order."""
    if len(mistake.text) == 1 and mistake.text in wanted.text:
        return answer.text == mistake.text
    return [block for block in answer.text if block in mistake.text] == list(mistake.text)


def hint(key: Key, shape: Shape) -> str:
    return (
        gettext("letters in order; not all belong")
        if key.options > len(key.after)
        else gettext("letters in order")
    )
