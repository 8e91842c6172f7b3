import pytest
import sympy

from problemgen.maths.language import evaluate
from problemgen.maths.values import symbol
from problemgen.questions.sampling import draw_pool
from problemgen.questions.solve import memo, solving
from problemgen.questions.solve.memo import Memo, signature
from problemgen.questions.solve.solving import solve
from tests.questions.writing import question

TANGLED = """
title: Tangled
symbols: {x: real}
stories: [{thing: bulb}, {thing: spore}]
given:
  a: integer(0, 3)
  b: integer(1, 3)
  flag: pick(true, 1)
  word: pick("w", tex("w"))
solve:
  f(t): t + b
  inverse: 1/a
  either: b if a == 0 else inverse
text: A << story.thing >> << word >> has << f(1) >><% for a in [7] %> and << a >><% endfor %>.
parts:
  - answers:
      either:
        mistakes: [{value: inverse + 10, say: Too many by ten.}]
      line: {value: f(x)}
      above: {unknowns: [n], condition: n > a, value: 9, mistakes: [{value: a, say: Not above.}]}
    figure:
      describe: Two lines.
      panels: [1, 2]
      x: {range: [0, 1]}
      y: {range: [0, 9]}
      draw: [{curve: panel*x + a}]
    solution: It is << either >>.
    solution_figure:
      describe: A line.
      x: {range: [0, b]}
      y: {range: [0, 9]}
      draw: [{curve: f(x) + a}]
"""


@pytest.mark.parametrize("most", [20_000, 7])
def test_shared_work_gives_what_each_variant_gives_alone(most, monkeypatch):
    monkeypatch.setattr(memo, "_MOST_OUTCOMES", most)
    tangled = question(TANGLED)
    pool = draw_pool(tangled, "1", 40)
    assert len(pool) == 40
    assert pool == [solve(tangled, variant.givens) for variant in pool]


def test_every_key_is_tried_on_the_marker_and_a_repeated_one_only_once(monkeypatch):
    tried, mark = [], solving.mark
    monkeypatch.setattr(solving, "mark", lambda *trial: tried.append(trial[:2]) or mark(*trial))
    pool = draw_pool(question(TANGLED), "1", 40)
    assert {(answer.key, answer.model) for variant in pool for answer in variant.answers} <= set(tried)
    assert sum(key.kind == "expression" for key, _ in tried) == 3


def test_a_witness_is_tried_again_when_its_condition_reads_other_values():
    source = TANGLED.replace("value: 9, mistakes: [{value: a, say: Not above.}]", "value: 3")
    with pytest.raises(solving.FileError, match="the key `3` is marked incorrect"):
        draw_pool(question(source), "1", 40)


def test_values_that_python_calls_equal_have_different_signatures():
    sources = [
        "1",
        "true",
        "[1]",
        "[true]",
        "{1}",
        "[[1], 2]",
        "[1, [2]]",
        "[[1, 2]]",
        '"x"',
        'tex("x")',
        "x",
    ]
    sources += ["{1: 2, 3: 4}", "{3: 4, 1: 2}", "[[1, 2], [3, 4]]"]
    signatures = {signature(evaluate(source, {"x": symbol("x")})) for source in sources * 2}
    assert len(signatures) == len(sources)


def test_a_data_set_is_not_kept():
    assert signature({"x": (sympy.S.One,) * 1_000}) is None


def test_only_names_that_the_task_would_read_are_asked_for():
    kept = Memo()
    kept.keep("task", [("a", 0), ("b", 5)], "by b")
    kept.keep("task", [("a", 1), ("c", 5)], "by c")
    assert kept.find("task", {"a": 0, "b": 5}.__getitem__).outcome == "by b"
    assert kept.find("task", {"a": 1, "c": 5}.__getitem__).outcome == "by c"
    assert kept.find("task", {"a": 2}.__getitem__) is None
