import shutil

import pytest

from problemgen.course.issue.batch import issue
from problemgen.course.store.assignment import Store
from problemgen.questions.sources import load_sheet
from problemgen.render.documents import Layout
from tests.course.classroom import people
from tests.course.issue.test_exams import sheet_file
from tests.course.paper.pens import CHOICE


def _issue(folder, **options):
    source = sheet_file(folder, "questions: [halves, squares, reasons, parity]")
    (folder / "bank" / "parity.yaml").write_text(CHOICE, "utf-8")
    issue(load_sheet([source]), people(3), folder / "exam", seed="test", **options)
    return folder / "exam"


@pytest.fixture(scope="session")
def printed_exam(tmp_path_factory):
    """Large print, so that four short questions take two pages."""
    return _issue(tmp_path_factory.mktemp("named"), layout=Layout(large_print=True))


@pytest.fixture
def store(printed_exam, tmp_path):
    with Store.open(shutil.copytree(printed_exam, tmp_path / "exam")) as opened:
        yield opened


@pytest.fixture
def unnamed(tmp_path):
    with Store.open(_issue(tmp_path, layout=Layout(), copies=2)) as opened:
        yield opened
