import pytest

from problemgen.lms.exchange import Account, Student
from problemgen.lms.reading.accounts import account_of, has_name

CLASS = [Student("1", "Ann Lee"), Student("2", "Bo de_Wit")]


@pytest.mark.parametrize(
    ("file", "account"),
    [
        ("leeann_LATE_7_12_a.pdf", Account("canvas", "7", "leeann", {}, 12, True)),
        ("team_1_LATE_55_900_a.pdf", Account("canvas", "55", "team_1", {}, 900, True)),
        ("de_witbo_LATE_50101_text.html", Account("canvas", "50101", "de_witbo", {}, None, True)),
        ("leeann_7_12_a.pdf", Account("canvas", "7", "leeann", {}, 12)),
        ("de_witbo_50101_12_a.pdf", Account("canvas", "50101", "de_witbo", {}, 12)),
        ("leeann_501_12_x_LATE_1_2_a.pdf", Account("canvas", "501", "leeann", {}, 12)),
        ("hw_1_2_final.pdf", None),
        ("my_hw_2027_12_final.pdf", None),
    ],
)
def test_canvas_names_with_small_ids_or_underscores(file, account):
    assert account_of([file], CLASS) == account


@pytest.mark.parametrize("name", ["leealjr", "leejral", "Al Lee, Jr."])
def test_a_suffix_may_follow_either_part_of_a_name(name):
    assert has_name(Student("1", "Al Lee, Jr."), name)
