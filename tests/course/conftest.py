import pytest

from tests.course.classroom import make_class


@pytest.fixture
def store(tmp_path):
    with make_class(tmp_path) as opened:
        yield opened
