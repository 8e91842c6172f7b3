import json
import os
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.course.export.halves import ONE, filled, issue, run


def test_moodle_xml_from_a_source_or_an_assignment(tmp_path, monkeypatch):
    def cloze(path):
        return ElementTree.parse(path).findall("question[@type='cloze']")

    monkeypatch.chdir(tmp_path)
    issue(tmp_path, "roster-plain.csv").close()
    assert "(a) why: it is prose" in run("sheet.yaml", "--to", "moodle-xml", "--variants", 4)
    assert len(cloze("sheet-moodle.xml")) == 4
    assert "essay" not in run("sheet.yaml", "--to", "moodle-xml", "--machine-only")
    run("hw", "--to", "moodle-xml")
    assert len(cloze("hw/private/moodle.xml")) == 6


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    """The zip unpacked as on Gradescope, and One's sheet: wrong, followed through, and prose."""
    folder = tmp_path_factory.mktemp("gradescope")
    with issue(folder, "roster-moodle.csv") as store:
        sheet = filled(store, ONE, {"1a_half": "1000", "1a_quarter": "500", "1a_why": "<b>Because</b>"})
        blank = filled(store, ONE, {})
    run(folder / "hw", "--to", "gradescope")
    data = (folder / "hw/private/gradescope.zip").read_bytes()
    shutil.rmtree(folder / "hw")
    (folder / "halves.yaml").unlink()
    root = folder / "autograder"
    with ZipFile(BytesIO(data)) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "submission").mkdir()
    return root, sheet, blank


def grade(root, pdf, email, earlier=()):
    (root / "submission/my work.pdf").write_bytes(pdf)
    previous = [{"submission_time": f"2021-03-05T09:0{n}:00-07:00"} | each for n, each in enumerate(earlier)]
    metadata = {"users": [{"email": email, "name": "X"}], "previous_submissions": previous}
    (root / "submission_metadata.json").write_text(json.dumps(metadata), "utf-8")
    # Without `site`, the installed problemgen is out of reach and only its dependencies are on the path.
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    python = root / "source/venv/bin/python3"
    python.parent.mkdir(parents=True, exist_ok=True)
    python.write_text(
        f'#!/bin/sh\nPYTHONPATH="$PYTHONPATH:{os.pathsep.join(libraries)}" exec "{sys.executable}" -S "$@"\n',
        "utf-8",
    )
    python.chmod(0o755)
    subprocess.run(["bash", "run_autograder"], cwd=root, check=True)
    return json.loads(Path(root, "results/results.json").read_bytes())


needs_bash = pytest.mark.skipif(os.name != "posix", reason="Gradescope runs on Linux")


@needs_bash
def test_the_autograder_marks_a_pdf(autograder):
    root, sheet, _ = autograder
    results = grade(root, sheet, "SONE1@example.edu")
    assert results["score"] == 1
    assert [(test["name"], test.get("score")) for test in results["tests"]] == [
        ("Pending", None),
        ("1a.1", 0),
        ("1a.2", 1),
        ("1a.3 (pending)", None),
    ]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert results["tests"][-1]["output_format"] == "text"
    assert results["output"] == "Received 3 of 3 answers. Marks appear when the results are published."
    assert "problemgen" not in (root / "source/requirements.txt").read_text("utf-8")
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)


@needs_bash
def test_the_autograder_says_when_it_has_not_marked(autograder):
    root, sheet, blank = autograder
    for pdf, email, cause in [(sheet, "ztwo2@example.edu", "another student's"), (blank, "", "are empty")]:
        results = grade(root, pdf, email)
        assert results["output"].startswith("NOT MARKED")
        assert cause in results["output"]
        assert "tests" not in results
        assert "score" not in results


@needs_bash
def test_an_unreadable_upload_leaves_the_last_mark_standing(autograder):
    root, sheet, blank = autograder
    marked = grade(root, sheet, "sone1@example.edu")
    results = grade(root, blank, "sone1@example.edu", [{"score": 1.0, "results": marked}])
    assert (results["score"], results["tests"]) == (1, marked["tests"])
    assert results["output"].startswith("NOT MARKED") and "last readable upload" in results["output"]


@needs_bash
def test_the_last_mark_outlives_a_failed_run(autograder):
    root, _, blank = autograder
    failed = {"score": 0.0, "autograder_error": True, "results": {"score": 0, "output": "It failed."}}
    results = grade(root, blank, "sone1@example.edu", [{"score": 3.0}, {"score": "2.0"}, failed])
    assert results["score"] == 2
    assert "score" not in grade(root, blank, "sone1@example.edu", [{"score": None}, failed])
