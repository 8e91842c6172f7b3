import pytest

from problemgen.lms.exchange import Student
from problemgen.lms.systems.gradescope.autograder import _students_among

CLASS = [
    Student("A17", "Ann Lee"),
    Student("b2", "Bo de Wit", {"email": "bo@example.edu"}),
    Student("c3", ""),
]


@pytest.mark.parametrize(
    ("uploader", "ids"),
    [
        ({"sid": "a17", "name": "Annie"}, {"A17"}),
        ({"email": "BO@example.edu", "name": "Ann Lee"}, {"b2"}),
        ({"name": "de Wit, Bo"}, {"b2"}),
        ({"sid": None, "name": ""}, set()),
    ],
)
def test_an_uploader_is_recognised_as_in_any_other_lms(uploader, ids):
    assert _students_among([uploader], CLASS) == ids
