import json
import re
from pathlib import Path

import pikepdf
import pytest
from click.testing import CliRunner

from problemgen.cli.main import main
from tests.render.samples import opened, text_of

QUESTION = """
title: Doubling
style: computation
minutes: 2
given:
  n: integer(1000, 9000)
solve:
  double: 2 * n
text: Take $<< n >>$.
parts:
  - ask: Double it.
    answers:
      double: {label: $2n$}
    solution: Twice it is $<< double >>$.
examples:
  - given: {n: 1234}
    expect: {double: 2468}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("twice.yaml").write_text(QUESTION, encoding="utf-8")


def run(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def key_for(options):
    (entry,) = json.loads(run(f"key twice.yaml --json {options}").stdout)
    return entry


def files():
    return sorted(path.name for path in Path().iterdir() if path.suffix != ".yaml")


def test_a_sheet_has_no_answer_and_its_footer_gives_the_seed_for_the_key():
    assert "practice" in run("sheet twice.yaml").output
    text = text_of(Path("twice.pdf"))
    answer = key_for(f"--seed {re.search(r'seed ([0-9]+)', text)[1]}")["answer"]
    assert f"Take {int(answer) // 2}." in text
    assert "Twice it is" not in text
    assert "For practice" in text


def test_the_same_seed_gives_the_same_file():
    for name, seed in ("a7", "b7", "c8"):
        run(f"sheet twice.yaml --seed {seed} -o {name}.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() != Path("c.pdf").read_bytes()


def test_the_key_of_the_example():
    expected = {"field": "1a_double", "question": "twice", "kind": "exact", "marks": 1, "answer": "2468"}
    assert key_for("--example") == expected | {"label": "1a"}
    assert run("key twice.yaml --example").output.split() == ["1a_double", "1a", "[1]", "2468"]


def test_a_key_without_a_seed_says_which_it_used():
    result = run("key twice.yaml --json")
    assert json.loads(result.stdout) == [key_for(f"--seed {re.search('[0-9]+', result.stderr)[0]}")]


@pytest.mark.parametrize(
    ("options", "written"),
    [
        ("--solutions", ["twice-solutions.pdf", "twice.pdf"]),
        ("--solutions -o out.html", ["out-sheet.html", "out.html"]),
        ("--solutions --seed 1", ["twice-solutions.pdf"]),
        ("--solutions --example", ["twice-solutions.pdf"]),
        ("--reveal", ["twice-reveal.pdf"]),
        ("-o new/SHEET.PDF", ["new"]),
    ],
)
def test_which_files_are_written(options, written):
    run(f"sheet twice.yaml {options}")
    assert files() == written


def test_solutions_without_a_seed_match_their_sheet():
    run("sheet twice.yaml --solutions")
    n = int(re.search(r"Take (\d+)", text_of(Path("twice.pdf")))[1])
    assert f"Twice it is {2 * n}." in text_of(Path("twice-solutions.pdf"))


def test_paper_size_and_large_print():
    run("sheet twice.yaml --paper Letter --large-print --space")
    with opened(Path("twice.pdf")) as pdf:
        assert pdf[0].get_size() == (612, 792)


def test_a_filled_in_sheet_is_never_overwritten():
    run("sheet twice.yaml --fillable --example")
    run("sheet twice.yaml --fillable --example")
    with pikepdf.open("twice.pdf", allow_overwriting_input=True) as pdf:
        pdf.Root.AcroForm.Fields[1].V = pikepdf.String("2468")
        pdf.save()
    filled = Path("twice.pdf").read_bytes()
    assert "has answers or notes in it" in run("sheet twice.yaml --solutions", 1).output
    assert Path("twice.pdf").read_bytes() == filled
    assert files() == ["twice.pdf"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--seed 1 --example", 2, "Choose one of --seed and --example"),
        ("--solutions --reveal", 2, "Choose one of"),
        ("--solutions --fillable --seed 1", 2, "Choose one of"),
        ("--seed=", 2, "a number or a word"),
        ("-o sheet.docx", 1, "ends in .pdf or .html"),
        ("-o .", 1, "such as sheet.pdf"),
        ("--fillable -o a.html", 1, "only a PDF can be fillable"),
        ("--templates absent", 1, "no such template folder"),
        ("-o twice.yaml/a.pdf", 1, "twice.yaml"),
    ],
)
def test_mistakes_get_one_message_and_write_nothing(options, status, message):
    assert message in run(f"sheet twice.yaml {options}", status).output
    assert files() == []
