import pytest

from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.scans.handwriting.recogniser import Recogniser


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    return make_model_folder(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="session")
def recogniser(model_folder):
    return Recogniser(model_folder)
