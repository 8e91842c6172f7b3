"""The standard that every bundled bank meets."""

import pytest

from problemgen.authoring.checks.checking import check_file, files_named
from problemgen.bundled import BANKS
from problemgen.questions.sources import BANK_FILE, bundled_banks, load_sheet

FILES = files_named([str(BANKS / bank) for bank in bundled_banks()])


def test_every_bundled_file_is_checked():
    assert set(FILES) == set(BANKS.rglob("*.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(BANKS).with_suffix("").as_posix())
def test_check_finds_nothing_and_there_are_enough_variants(path):
    report = check_file(path)
    assert [str(finding) for finding in report.problems] == []
    if path.name != BANK_FILE and path.parent.name != "sheets":
        style = load_sheet([str(path)]).items[0].question.spec.style
        assert report.variants >= (30 if style == "computation" or path.parent.name == "logistic" else 8)


@pytest.mark.parametrize("bank", bundled_banks())
def test_most_marks_are_machine_marks(bank):
    items = load_sheet([str(BANKS / bank)]).items
    assert sum(item.machine_marks for item in items) >= 0.7 * sum(item.total for item in items)


@pytest.mark.parametrize("bank", bundled_banks())
def test_a_ready_sheet_takes_about_an_hour(bank):
    assert (BANKS / bank / "sheets" / "hour.yaml").is_file()
    assert 50 <= sum(item.minutes for item in load_sheet([f"{bank}/hour"]).items) <= 70
