"""`each`, `evidence` and `open: true` say what the long forms say."""

import pytest

from problemgen.questions.files.audit import static_faults
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.sampling import draw
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking
from tests.questions.writing import question

START = """\
title: A test
given: {n: 'integer(2, 40)'}
solve: {s: sqrt(n + 1/2), t: s/2}
parts:
  - ask: Test it.
    solution: So.
"""
TEST = "{evidence: the mean exceeds << n >>, reject_if: t > 2, options: {proved: It is << n >>.}}"


def asking(*lines, above=""):
    return question(above + START + "".join(f"    {line}\n" for line in lines))


def test_shared_settings_reach_only_the_answers_that_they_suit():
    others = (
        "  pick: {options: {a: A, b: B}, value: a}",
        "  term: {kind: words, value: mean}",
        "  why: {rubric: [Because., And so.]}",
    )
    short = asking("each: {dp: 2, valid: true, unit: m}", "answers:", "  s: {}", "  t: {sf: 3}", *others)
    long = asking(
        "answers:", "  s: {dp: 2, valid: true, unit: m}", "  t: {sf: 3, valid: true, unit: m}", *others
    )
    assert short.spec.parts[0].answers == long.spec.parts[0].answers


def test_answers_may_share_their_options():
    shared = "options: {A: Plot A, B: Plot B}, shuffle: false"
    short = asking(f"each: {{{shared}}}", "answers: {one: {value: A}, two: {value: B}}")
    long = asking(f"answers: {{one: {{value: A, {shared}}}, two: {{value: B, {shared}}}}}")
    assert draw(short, "1") == draw(long, "1")


@pytest.mark.parametrize("seed", "1234")
def test_a_conclusion_is_the_choice_written_out(seed):
    written_out = (
        "  verdict:",
        "    options:",
        "      reject: There is evidence that the mean exceeds << n >>.",
        "      retain: There is too little evidence that the mean exceeds << n >>.",
        "      proved: It is << n >>.",
        "    value: reject if t > 2 else retain",
    )
    assert draw(asking("answers:", f"  verdict: {TEST}"), seed) == draw(
        asking("answers:", *written_out), seed
    )


def test_a_conclusion_follows_from_a_slip():
    asked = asking("answers:", "  t: {dp: 2}", f"  verdict: {TEST}")
    variant = draw(asked, "1")
    order = variant.givens.orders["verdict"]
    rejects = order["ABC".index(variant.parts[0].answers[1].model)] == "reject"
    typed = {
        "t": "0.31" if rejects else "7.31",
        "verdict": "ABC"[order.index("retain" if rejects else "reject")],
    }
    assert QuestionMarker(lambda: asked).mark(variant, typed)["verdict"].verdict == "follow-through"


@pytest.mark.parametrize(
    ("above", "opening", "direction"),
    [("", "Die Daten", "Runden Sie auf 2 Nachkommastellen."), ("language: en\n", "There is", "Round to 2")],
)
def test_our_sentences_are_in_the_questions_language(above, opening, direction):
    asked = asking("answers:", "  t: {dp: 2}", f"  verdict: {TEST}", above=f"open: true\n{above}")
    with speaking(find_language("de")):
        variant = with_open_form(asked, draw(asked, "1"))
    verdict = variant.parts[0].answers[1]
    assert sum(option.startswith(opening) for option in verdict.options) == 2
    right = verdict.options["ABC".index(verdict.model)]
    assert QuestionMarker(lambda: asked).mark(variant, {"verdict": right})["verdict"].verdict == "correct"
    assert opening in verdict.shown and direction in variant.open_form.parts[0].ask


@pytest.mark.parametrize(
    ("answers", "added"),
    [
        ("s: {}", ""),
        ("s: {dp: 1}, t: {dp: 1, tolerance: 0.1}", " Round to 1 decimal place."),
        ("s: {}, t: {label: $t$, sf: 3}", " Round to 3 significant figures ($t$)."),
        (
            "s: {label: SD, dp: 3}, t: {label: $t$, dp: 2}",
            " Round to 3 decimal places (SD) and 2 decimal places ($t$).",
        ),
        (f"t: {{dp: 2}}, v: {TEST}", " Round to 2 decimal places. State the hypotheses and your conclusion."),
        ("s: {dp: 3}, t: {dp: 2}", None),
        ("s: {dp: 2, unit: m}", None),
        ("s: {tolerance: 1%}", None),
        ("s: {ask: Why?}", None),
        ("v: {options: {a: A, b: B}, value: a}", None),
    ],
)
def test_an_ask_stands_alone_only_where_our_directions_say_the_rest(answers, added):
    asked = asking(f"answers: {{{answers}}}", above="open: true\n")
    (part,) = with_open_form(asked, draw(asked, "1")).open_form.parts
    assert (part.is_open, part.ask) == (added is not None, f"Test it.{added or ''}")


def test_a_tables_boxes_are_not_named_in_the_rounding():
    table = """<< table([["df", "SD"], [box("t"), box("s")]]) >>"""
    asked = question("open: true\n" + START.replace("Test it.", table) + "    answers: {s: {dp: 2}, t: {}}")
    (part,) = with_open_form(asked, draw(asked, "1")).open_form.parts
    assert part.ask.endswith("\n\nRound to 2 decimal places.")


@pytest.mark.parametrize(
    ("lines", "line", "problem"),
    [
        (["each: {dpp: 2}", "answers: {s: {}}"], 7, "each.dpp: this key is unknown. Did you mean 'dp'?"),
        (["each: {dp: 20}", "answers: {s: {}}"], 7, "each.dp"),
        (["each: {valid: nope}", "answers: {s: {}}"], 7, "nothing is called 'nope'"),
        (["answers:", "  v: {evidence: it is}"], 8, "both `evidence` and `reject_if`"),
        (["answers:", "  v:", "    evidence: it is", "    reject_if: nope"], 10, "nothing is called 'nope'"),
        (["answers:", "  v:", "    evidence: << nope >>", "    reject_if: t > 2"], 9, "nothing is called"),
        (["answers:", "  v: {options: [Keep it, Drop it], value: t > 2}"], 8, "as `id: text` lines"),
        (["answers: {f: {value: 2*x}}"], 7, "list it under `symbols`"),
        (["answers: {f: {value: 'lm(y ~ x, d)'}}"], 7, "put a model formula in quotes"),
        (["answers: {f: {value: 'sum(1:n)'}}"], 7, "write seq(1, n) for 1:n"),
        (["answers: {f: {value: 'pt(t, 3, lower.tail=false)'}}"], 7, "as in lower_tail"),
        (["answers: {f: {value: residuals(n)}}"], 7, "For R's residuals, write fit.residuals."),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(lines, line, problem):
    with pytest.raises(FileError) as caught:
        raise static_faults(asking(*lines))[0]
    assert caught.value.line == line and problem in caught.value.problem
