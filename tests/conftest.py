import pytest

from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE
from tests.browser import browser
from tests.firefox import firefox

__all__ = ["browser", "firefox"]


@pytest.fixture(scope="session", autouse=True)
def model_folder(tmp_path_factory):
    """With a folder named, nothing that a test runs, in any process, tries to download the model."""
    folder = make_model_folder(tmp_path_factory.mktemp("model"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(folder))
        yield folder
