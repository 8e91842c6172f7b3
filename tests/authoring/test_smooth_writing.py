import re
import shlex

import pytest

from problemgen.authoring.preview import Preview
from problemgen.errors import UserError
from problemgen.questions.files.question import parse_question
from problemgen.questions.sources import load_sheet
from tests.authoring.files import SOUND, checked, edited, run, write
from tests.authoring.test_json_schema import as_an_editor_sees, complaints

LISTED = "          - value: a - b\n            say: Add, do not subtract.\n"
MAPPED = "          a - b: Add, do not subtract.\n"


def previewed(folder, *changes):
    return Preview([str(write(folder / "sums.yaml", edited(*changes)))], 3).page(1)


def test_a_mapping_of_mistakes_is_the_same_as_a_list():
    longer = LISTED + "          - {value: 'max(a, b)', say: Add both., when: a > 2}\n"
    mapped = edited((LISTED, MAPPED + "          max(a, b): {say: Add both., when: a > 2}\n"))
    assert parse_question(mapped, "q", "q").spec == parse_question(edited((LISTED, longer)), "q", "q").spec
    assert complaints("question", as_an_editor_sees(mapped)) == []


@pytest.mark.parametrize(
    ("written", "line", "message"),
    [
        (MAPPED + "          a * c: Do not multiply.\n", 16, "'c'"),
        ("          {a - b: Add, do not subtract.}\n", 14, "has no message"),
        ("          value: a - b\n", 14, "add `say`"),
        ("          a - b: {say: Add., wen: a > 2}\n", 14, "when"),
    ],
)
def test_a_fault_in_a_mapping_of_mistakes_is_named(tmp_path, written, line, message):
    (problem,) = checked(tmp_path, (LISTED, written)).problems
    assert problem.line == line and message in problem.message


def test_a_new_given_blames_the_example_and_leaves_the_preview(tmp_path):
    change = ("solve:\n", "  c: integer(2, 9)\n  d: 2*c\nsolve:\n")
    (problem,) = checked(tmp_path, change).problems
    assert edited(change).splitlines()[problem.line - 1] == "  - given: {a: 2, b: 3}"
    assert "no value for `c`." in problem.message
    page = previewed(tmp_path, change)
    assert page.count("<article>") == 3 and "no value for `c`." in page


def test_the_preview_lists_a_mistake_with_two_forms_once(tmp_path):
    page = previewed(tmp_path, (LISTED, MAPPED + "          b - a: Add, do not subtract.\n"))
    assert page.count("Add, do not subtract.") == page.count("<article>") == 3
    assert "<code>-1</code> or <code>1</code>" in page


@pytest.mark.parametrize(
    "change",
    [
        ("Add them.", "What if cut #2 came first?"),
        ("Add them.", "Und wäre Schnitt\n      #2 zuerst?"),
        ("Add them.", "#2 comes first."),
        ("Add them.", "Find the # of cases"),
        ("Add them.", "What if tube #B broke?"),
        ("Sums", "Sums #2"),
        (LISTED, "          a - b: See rule #2.\n"),
    ],
)
def test_wording_that_would_lose_its_end_is_refused(tmp_path, change):
    (problem,) = checked(tmp_path, change).problems
    assert "for a comment" in problem.message
    with pytest.raises(UserError, match="single quotes"):
        load_sheet([str(tmp_path / "sums.yaml")])
    # An assignment that was issued from it still opens.
    assert len(parse_question(edited(change), "sums", "sums.yaml").spec.parts) == 2


@pytest.mark.parametrize(
    ("change", "is_doubtful"),
    [
        (("Add them.", "Add them. # the answer is 5"), False),
        (("Add them.", "Add them.\n    #2 was too hard"), False),
        (("Sums", "Sums  #2 in the book"), False),
        (("total: a + b", "total: a + b #2 terms"), False),
        (("value: a - b", "value: a - b #1 slip"), False),
        (("Add them.", "Add them. #2 in the book"), True),
        (("Sums", "Sums # too easy?"), True),
    ],
)
def test_a_real_comment_stays_one(tmp_path, change, is_doubtful):
    report = checked(tmp_path, change)
    assert not report.problems
    assert any("for a comment" in each.message for each in report.advice) == is_doubtful
    (item,) = load_sheet([str(tmp_path / "sums.yaml")]).items
    assert item.question.spec == parse_question(SOUND, "sums", "sums.yaml").spec


def test_quoted_wording_keeps_its_sign_and_a_sheets_title_is_guarded_too(tmp_path):
    write(tmp_path / "sums.yaml", edited(("Add them.", "'What if cut #2 came first?' #1 idea")))
    (item,) = load_sheet([str(tmp_path / "sums.yaml")]).items
    assert item.question.spec.parts[0].ask == "What if cut #2 came first?"
    with pytest.raises(UserError, match="line 1: title: YAML takes `#2`"):
        load_sheet([str(write(tmp_path / "hw.yaml", "title: Homework #2\nquestions: [sums.yaml]\n"))])


@pytest.mark.parametrize(
    "arguments",
    [["my question"], ["Ann's $1 (b)"], ["--", "-q"], ["my bank", "--bank"], ["--from", "logistic/roc-auc"]],
)
def test_new_prints_a_command_that_can_be_pasted(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    _, _, source = shlex.split(re.search("Next: (.*)", run("new", *arguments).output)[1])
    assert (tmp_path / source).exists() and not source.startswith("-")
    assert len(load_sheet([source]).items) == 1
