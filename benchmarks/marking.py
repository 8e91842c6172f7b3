"""Marks the labelled cases with problemgen and with Math-Verify, in one run.

Both are given their keys already parsed and one pass to warm up; every answer is read afresh. Math-Verify
gets each key as LaTeX, its own language. The oversized cases are left out, because they would only run into
its time-outs.
"""

import json
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from problemgen.answers.marker import judge

CASES = Path(__file__).parents[1] / "tests" / "answers" / "cases.jsonl"

Case = dict[str, Any]


@dataclass(frozen=True)
class Score:
    answers_per_second: float
    wrong_accepted: int
    right_refused: int


@dataclass(frozen=True)
class Figures:
    right: int
    wrong: int
    problemgen: Score
    math_verify: Score

    @property
    def speedup(self) -> float:
        return self.problemgen.answers_per_second / self.math_verify.answers_per_second


def _judge(case: Case, answer: str) -> Any:
    return judge(
        case["key"], answer, case["kind"], case.get("vars", ()), case.get("positive", ()), case.get("dp")
    )


def _is_right(case: Case) -> bool:
    return case["verdict"] == "correct" and "or" not in case


def _is_wrong(case: Case) -> bool:
    return case["verdict"] == "incorrect"


def _score(accepts: Callable[[Case], bool], cases: list[Case]) -> Score:
    for case in cases:
        accepts(case)
    start = time.process_time()
    accepted = [accepts(case) for case in cases]
    seconds = time.process_time() - start
    outcomes = list(zip(cases, accepted, strict=True))
    return Score(
        len(cases) / seconds,
        sum(_is_wrong(case) and passed for case, passed in outcomes),
        sum(_is_right(case) and not passed for case, passed in outcomes),
    )


def _math_verify(cases: list[Case]) -> Callable[[Case], bool]:
    from math_verify import parse, verify

    logging.getLogger("math_verify").setLevel(logging.CRITICAL)
    keys = {case["key"]: parse(f"${_judge(case, case['key']).read_as}$") for case in cases}

    def accepts(case: Case) -> bool:
        answer = case["answer"] if "$" in case["answer"] else f"${case['answer']}$"
        return bool(verify(keys[case["key"]], parse(answer), float_rounding=case.get("dp", 6)))

    return accepts


def measure() -> Figures:
    """Speeds are in CPU time."""
    cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    cases = [case for case in cases if case["group"] != "oversized"]
    return Figures(
        right=sum(map(_is_right, cases)),
        wrong=sum(map(_is_wrong, cases)),
        problemgen=_score(lambda case: _judge(case, case["answer"]).verdict == "correct", cases),
        math_verify=_score(_math_verify(cases), cases),
    )
