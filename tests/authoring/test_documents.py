"""The manual's pages for authors, and the example questions, are true."""

import re
import shlex
from pathlib import Path

import pytest

from problemgen.authoring.checks.checking import check_file
from problemgen.authoring.reference import COMMAND, reference
from problemgen.maths.library import library
from problemgen.questions.marking.whole_variant import QuestionMarker
from problemgen.questions.solve.examples import example
from problemgen.questions.sources import load_sheet
from tests.authoring.files import run, write

ROOT = Path(__file__).parents[2]


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def test_the_reference_is_up_to_date():
    is_current = (ROOT / "docs" / "expressions.md").read_text(encoding="utf-8") == reference()
    assert is_current, f"docs/expressions.md is stale. Run: {COMMAND}"


def test_the_reference_explains_every_function():
    explained = re.findall(r"^\| `(\w+)\(.*?` †? ?\| \S.* \|$", reference(), re.MULTILINE)
    assert sorted(explained) == sorted(library())


def patched(text, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
    assert text.count(old) == 1
    return text.replace(old, new)


def test_the_tutorial_goes_as_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, block in blocks("tutorial.md"):
        if language == "console":
            for command, shown in re.findall(r"^\$ problemgen (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                result = run(*shlex.split(command))
                pattern = ".*".join(map(re.escape, shown.strip().split("…")))
                assert re.fullmatch(pattern, result.output.strip(), re.DOTALL), result.output
                assert result.exit_code == shown.startswith("FAIL")
        else:
            file = Path("counters.yaml")
            write(file, block if language == "yaml" else patched(file.read_text(encoding="utf-8"), block))
    assert "Two counters from a bag" in Path("counters.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["questions.md", "statistics.md"])
def test_a_pages_first_question_passes(tmp_path, page):
    report = check_file(write(tmp_path / "first.yaml", blocks(page)[0][1]), 12)
    assert (report.problems, report.advice) == ((), ())


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.yaml")), ids=lambda path: path.stem)
def test_the_examples_pass(path):
    report = check_file(path, 12)
    assert (report.problems, report.advice, report.variants) == ((), (), 12)


@pytest.mark.parametrize(
    ("name", "typed", "verdicts"),
    [
        ("turning-points", {"slope": "3(x-1)(x+1)", "stationary": "1, -1"}, ["correct", "correct"]),
        ("turning-points", {"slope": "3x^2 - 12", "stationary": "2, -2"}, ["incorrect", "follow-through"]),
        ("eigenvectors", {"vector": "(-3, -3)", "A_inverse": "0.3, -0.1; -0.2, 0.4"}, ["correct", "correct"]),
        ("anova", {"ms_error": "9", "se": "1900 g"}, ["incorrect", "follow-through"]),
        ("motion", {"acceleration": "6", "tangent": "v - 17 = 6(t - 2)"}, ["incorrect", "follow-through"]),
        ("eigenvectors", {"vector": "(0, 0)", "spectrum": "5, 2"}, ["incorrect", "correct"]),
    ],
)
def test_the_examples_mark_what_a_student_would_type(name, typed, verdicts):
    question = load_sheet([str(ROOT / "examples" / name)]).items[0].question
    results = QuestionMarker(lambda: question).mark(example(question), typed)
    assert [results[answer].verdict for answer in typed] == verdicts


def test_the_exercise_for_authors_from_r_passes(tmp_path):
    (source,) = (block for language, block in blocks("from-r-exams.md") if language == "yaml")
    report = check_file(write(tmp_path / "jars.yaml", source), 12)
    assert (report.problems, report.advice) == ((), ())
