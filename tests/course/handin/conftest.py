import shutil

import pytest

from problemgen.course.issue.batch import issue
from problemgen.course.store.assignment import Store
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, people


@pytest.fixture(scope="package")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed") / "week1"
    issue(load_sheet([str(QUESTIONS)]), people(4), folder)
    return folder


@pytest.fixture
def issued(printed, tmp_path):
    """The class of four, with its PDFs."""
    with Store.open(shutil.copytree(printed, tmp_path / "week1")) as opened:
        yield opened
