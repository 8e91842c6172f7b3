import pytest

from problemgen.scans.handwriting.recogniser import Recogniser


@pytest.fixture(scope="session")
def recogniser(model_folder):
    return Recogniser(model_folder)
