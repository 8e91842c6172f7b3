import shutil

import pytest

from benchmarks.paper import spoiling
from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.course.handin.intake import mark_files
from problemgen.course.store.assignment import Store
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from tests.course.classroom import sheet
from tests.web.paper.written_exam import key_of, print_exam, scanned


@pytest.fixture(scope="module", autouse=True)
def model(marked_exam):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(marked_exam.parent / "model"))
        yield


@pytest.fixture(scope="session")
def marked_exam(tmp_path_factory):
    """Five students wrote 40 to 44 for the square, and the sixth got it right. The seventh was not scanned.

    The first also wrote prose, a half, a cancelled tick, and a note in the margin.
    """
    folder = tmp_path_factory.mktemp("paper")
    (folder / "model").mkdir()
    with print_exam(folder, 7) as store, pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(make_model_folder(folder / "model")))
        texts = {f"00{n + 1}": {"2a_square": str(40 + n)} for n in range(5)}
        texts["006"] = {"2a_square": key_of(store, sheet(store, "006"))["2a_square"]}
        texts["001"] |= {"1a_half": "35", "3a_why": "2+2", "margin": "12"}
        texts["001"] |= {"4a_kind:A": "tick", "4a_kind:B": "filled"}
        sides = [side for id, own in texts.items() for side in scanned(store, sheet(store, id), own)]
        (folder / "pile.pdf").write_bytes(spoiling.pile(sides))
        mark_files(store, [folder / "pile.pdf"])
        return store.folder


@pytest.fixture
def store(marked_exam, tmp_path):
    with Store.open(shutil.copytree(marked_exam, tmp_path / "exam")) as store:
        yield store
