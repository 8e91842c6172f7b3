"""The standard that every bundled bank meets."""

import pytest

from problemgen.authoring.checks.checking import check_file, files_named
from problemgen.bundled import BANKS, bundled_banks
from problemgen.questions.sources import load_sheet

FILES = files_named([str(BANKS / bank) for bank in bundled_banks()])


def test_every_bundled_file_is_checked():
    assert set(FILES) == set(BANKS.rglob("*.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(BANKS).with_suffix("").as_posix())
def test_check_finds_no_problem_and_has_no_advice(path):
    report = check_file(path)
    assert [str(finding) for finding in report.problems + report.advice] == []


@pytest.mark.parametrize("bank", bundled_banks())
def test_most_marks_are_machine_marks(bank):
    items = load_sheet([str(BANKS / bank)]).items
    assert sum(item.machine_marks for item in items) >= 0.7 * sum(item.total for item in items)


@pytest.mark.parametrize("bank", bundled_banks())
def test_a_ready_sheet_takes_about_an_hour(bank):
    assert (BANKS / bank / "sheets" / "hour.yaml").is_file()
    items = load_sheet([f"{bank}/hour"]).items
    assert 50 <= sum(item.minutes for item in items) <= 70
    assert sum(len(item.marks) for item in items) <= 40
