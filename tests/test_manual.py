"""The manual agrees with the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import problemgen
from problemgen.cli.main import main
from scripts import sample_class

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize("name", main.commands)
def test_every_command_is_listed_and_gives_an_example(name):
    assert f"problemgen {name}" in main.commands[name].help.partition("Example")[2]
    assert f"`{name}" in page("commands.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [path.name for path in (ROOT / "docs").iterdir() if f"docs/{path.name}" not in readme] == []


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_bytes((ROOT / "examples" / "class" / "roster.csv").read_bytes())
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page("python.md"), re.S):
        if "handed-in.zip" in example:
            sample_class.main(["week1", "handed-in.zip"], standalone_mode=False)
        exec(example, names)
    assert [names[name].verdict for name in ("result", "speed", "german")] == ["correct"] * 3
    assert names["intake"].problems == []
    marked = [grade for grade in names["marked"] if grade.submitted]
    assert 0 < sum(grade.score for grade in marked) < sum(grade.maximum for grade in marked)
    assert Path("sheet.pdf").is_file() and Path("sheet.html").is_file()
    assert [name for name in dir(problemgen) if name not in page("python.md")] == []


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import problemgen.cli.main", {"sympy", "weasyprint", "pydantic", "flask", "pikepdf", "rich"}),
        ("import problemgen; problemgen.load_sheet(['logistic'])", {"sympy", "weasyprint"}),
        ("import problemgen; problemgen.judge('1/2', '0.5')", {"sympy", "weasyprint"}),
        ("import problemgen; problemgen.mark_files", {"weasyprint"}),
    ],
)
def test_heavy_imports_wait_until_needed(statement, unwanted):
    script = f"{statement}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert unwanted.isdisjoint(loaded.split())
