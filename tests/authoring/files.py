"""A small sound question, and ways to spoil it."""

from click.testing import CliRunner

from problemgen.authoring.checks.checking import check_file
from problemgen.cli.main import main

SOUND = """\
title: Sums
given:
  a: integer(2, 30)
  b: integer(2, 30)
solve:
  total: a + b
  double: 2*total
text: Take $<< a >>$ and $<< b >>$.
parts:
  - ask: Add them.
    answers:
      total:
        valid: total > 0
        mistakes:
          - value: a - b
            say: Add, do not subtract.
    solution: It is << total >>.
  - ask: Double that.
    answers:
      double:
        label: twice
    solution: It is << double >>.
examples:
  - given: {a: 2, b: 3}
    expect: {total: 5}
minutes: 3
"""


def edited(*changes):
    text = SOUND
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def checked(folder, *changes, variants=10):
    return check_file(write(folder / "sums.yaml", edited(*changes)), variants)


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
