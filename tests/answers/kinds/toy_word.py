"""A toy kind with no value: a word, in either case."""

from problemgen.answers.records import Result, Verdict
from problemgen.maths.numeric.tree import Node
from problemgen.support.messages import message


def read(typed, marking, like):
    return Node("name", text=typed.strip().lower())


def judge(answer, wanted, marking):
    verdict, credit = (Verdict.CORRECT, 1.0) if answer.text == wanted.text else (Verdict.INCORRECT, 0.0)
    return Result(verdict, credit, message("verbatim", "The words were compared."))


def hint(key, shape):
    return "a single word"
