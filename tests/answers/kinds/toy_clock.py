"""A toy kind with a value: an hour on a clock, so that 15 is 3."""

from problemgen.answers.kinds import single
from problemgen.maths.numeric.tree import rational

read = single.read


def judge(answer, wanted, marking):
    given, right = (rational(int(marking.compare.value(node)) % 12) for node in (answer, wanted))
    return single.judge(given, right, marking)


def hint(key, shape):
    return "an hour on the dial"
