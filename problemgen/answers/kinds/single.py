"""`exact`, `number` and `expression`: one value. The key's variables and rounding say how it is compared."""

from problemgen.answers.context import Marking
from problemgen.answers.records import Result
from problemgen.answers.scoring.entries import judge_entry
from problemgen.answers.syntax.one_value import read_value
from problemgen.maths.numeric.tree import Node


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return read_value(typed, marking)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    return judge_entry(answer, wanted, marking)
