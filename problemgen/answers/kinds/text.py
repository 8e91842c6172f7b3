"""`text`: prose or a drawing, which a person marks against the rubric."""

from problemgen.answers.context import Marking, review
from problemgen.answers.records import Result
from problemgen.maths.numeric.tree import Node


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    return Node("prose")


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    return review("by-hand")
