"""Answers as students leave them: none is marked wrongly, and few wait for a person."""

import json
from pathlib import Path

import pytest

from problemgen.answers.marker import judge


def cases():
    for line in Path(__file__).with_name("untidy.txt").read_text("utf-8").splitlines():
        if line.startswith("{"):
            settings = json.loads(line)
        elif not line.startswith("#"):
            yield pytest.param(settings, line[0], line[2:].replace("⏎", "\n"), id=f"{line[:40]!a}")


CREDITS = {"+": (1,), "-": (0,), "?": (None, 0), "~": (1, None)}


@pytest.mark.parametrize(("settings", "label", "answer"), list(cases()))
def test_an_untidy_answer_gets_the_credit_that_its_label_allows(settings, label, answer):
    result = judge(answer=answer, **settings)
    assert result.credit in CREDITS[label], result
