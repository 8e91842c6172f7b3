"""A kind is one module and one record. Two toy kinds go through everything with nothing else changed."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from problemgen import UserError, check, judge, load_sheet, make_paper
from problemgen.answers.kinds.registry import KINDS, Traits
from problemgen.answers.records import Shape
from problemgen.authoring.json_schema import json_schema
from problemgen.course.report.answer_values import value_of
from problemgen.lms.systems.moodle.quiz import Pool, moodle_xml
from problemgen.questions.files.question import parse_question
from problemgen.questions.files.schema import AnswerSpec, PartSpec, QuestionSpec
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.solve.hints import worded_shape
from problemgen.questions.sources import bundled_sheet
from problemgen.render.arrangement import lines_for
from problemgen.render.documents import Document
from problemgen.render.html import html_page
from problemgen.web.previews import reading

TOYS = {
    "clock": Traits(
        "tests.answers.kinds.toy_clock",
        ("value", "valid", "mistakes"),
        valued=True,
        entries="one",
        stand_in="0",
    ),
    "word": Traits("tests.answers.kinds.toy_word", ("value", "mistakes"), lines=2),
}
QUESTION = """\
title: Clocks
given:
  start: integer(13, 20)
  wait: integer(2, 5)
text: It is << start >> o'clock.
parts:
  - ask: Give the time in << wait >> hours, and then an hour after that.
    answers:
      later:
        kind: clock
        value: start + wait
        valid: true
        mistakes:
          - value: start - wait
            say: Time goes forwards.
      last:
        kind: clock
        value: later + 1
      face:
        kind: word
        value: '"dial"'
        mistakes:
          - value: '"hand"'
            say: That is what moves.
    solution: Add the hours.
examples:
  - given: {start: 14, wait: 3}
"""


def rebuild_the_schema():
    for model in (AnswerSpec, PartSpec, QuestionSpec):
        model.model_rebuild(force=True)


@pytest.fixture
def path(tmp_path):
    KINDS.update(TOYS)
    rebuild_the_schema()
    (tmp_path / "clocks.yaml").write_text(QUESTION, encoding="utf-8")
    yield str(tmp_path / "clocks.yaml")
    for name in TOYS:
        del KINDS[name]
    rebuild_the_schema()


@pytest.fixture
def paper(path):
    return make_paper(load_sheet([path]), None)


def test_a_question_file_may_use_a_new_kind_with_its_own_settings(path):
    (report,) = check([path], variants=6)
    assert (report.variants, report.problems) == (6, ())
    kinds = json.loads(json_schema("question"))["definitions"]["AnswerSpec"]["properties"]["kind"]
    assert kinds["anyOf"][0]["enum"] == list(KINDS)
    with pytest.raises(UserError, match="`dp` is only for answers of kind exact, number"):
        parse_question(QUESTION.replace("valid: true", "dp: 2"), "clocks", path)


def test_a_new_kind_is_printed_as_its_record_says(paper):
    page = html_page(Document(paper))
    assert "an hour on the dial" in page
    assert "a single word" in page
    assert [lines_for(answer) for answer in paper.variants[0].answers] == [1, 1, 2]


def test_a_new_kind_is_previewed_only_if_it_has_a_stand_in(paper):
    later, _, face = paper.variants[0].answers
    assert "Read as" in reading(later, "2 + 3")["html"]
    assert reading(later, "2 +")["unreadable"]
    assert reading(face, "dial") == {"html": "", "unreadable": False}


def test_a_new_kind_is_marked_with_mistakes_and_follow_through(path, paper):
    marker = QuestionMarker(lambda: load_sheet([path]).items[0].question)

    def marked(**typed):
        return [(r.verdict, r.mistake) for r in marker.mark(paper.variants[0], typed).values()]

    assert marked(later="5", last="30", face="Dial") == [("correct", None)] * 3
    assert marked(later="11", last="24", face="hand") == [
        ("incorrect", "listed-1"),
        ("follow-through", None),
        ("incorrect", "listed-1"),
    ]
    assert [judge("3", typed, "clock").credit for typed in ("15", "16")] == [1, 0]


def test_the_report_groups_a_new_kinds_answers(paper):
    later, _, face = paper.variants[0].answers
    assert value_of(later.key, "2 + 2") == value_of(later.key, "4") != value_of(later.key, "6")
    assert value_of(face.key, "Face") == value_of(face.key, "face") != value_of(face.key, "rim")


def test_moodle_leaves_a_new_kind_to_a_person(paper):
    export = moodle_xml("Clocks", [Pool(paper.variants)])
    assert export.data.count(b'type="essay"') == 1
    assert b"SHORTANSWER" not in export.data
    assert [line.endswith("no gap for this kind of answer") for line in export.left_out] == [True] * 3


def test_a_stored_answer_of_an_unknown_kind_fails_safe(paper):
    (variant,) = paper.variants
    answer = next(variant.answers)
    answer = replace(answer, key=replace(answer.key, kind="sundial"))
    variant = replace(variant, parts=(replace(variant.parts[0], answers=(answer,)),))
    assert len(moodle_xml("Clocks", [Pool([variant])]).left_out) == 1
    assert reading(answer, "17")["html"] == ""
    assert value_of(answer.key, "17") is None
    with pytest.raises(UserError, match="no kind of answer called 'sundial'"):
        QuestionMarker(lambda: None).mark(variant, {"later": "17"})


def test_an_answer_stored_without_a_shape_gets_the_same_one_from_its_wording():
    answers = [answer for item in bundled_sheet().items for answer in example(item.question).answers]
    assert {Shape(), Shape(2), Shape(rows=True), Shape(points=True)} <= {answer.shape for answer in answers}
    for answer in answers:
        assert worded_shape(answer.key, answer.hint, answer.ask) == answer.shape, answer.name


def test_the_commands_and_the_schema_know_the_kinds_without_loading_the_marker():
    program = (
        "import sys, problemgen.cli.main, problemgen.questions.sources;"
        "print({'flint', 'sympy'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
