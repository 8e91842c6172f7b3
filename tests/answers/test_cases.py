"""The model-labelled cases, each of which stands for a kind of input."""

import json
from pathlib import Path

import mathra
import pytest

from problemgen.answers.marker import judge

FILES = [
    Path(__file__).with_name(name) for name in ("cases.jsonl", "more_cases.jsonl", "language_cases.jsonl")
]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['group']}:{case['answer'][:30]!a}")
def test_case_gets_its_verdict_with_a_reason_and_a_reading(case):
    result = judge(**{name: value for name, value in case.items() if name not in ("verdict", "or", "group")})
    assert result.verdict in (case["verdict"], case.get("or")), result
    assert result.reason.endswith((".", "?"))
    if result.verdict == "unreadable":
        assert result.credit is None
        assert 0 <= result.position < len(case["answer"])
    elif result.verdict != "blank" and case["kind"] != "words":
        assert result.read_as
        mathra.render(result.read_as, strict=True)
