import pytest

from problemgen import judge
from problemgen.support.tables.cells import Cell


@pytest.mark.parametrize("text", ["2-Jan", "2 January", "02. Okt", "01/02/27", "2027/1/2", "1:02", "1:30 PM"])
def test_tables_and_the_marker_see_the_same_dates(text):
    assert "A spreadsheet turned this" in str(Cell(text).damage)
    assert judge("1/2", text).code == "became-date"


@pytest.mark.parametrize("text", ["1/2", "1/2/3", "2:15", "12.marcus", "2027"])
def test_fractions_ratios_and_usernames_are_not_dates(text):
    assert Cell(text).damage is None
    assert judge("1/2", text).code != "became-date"


def test_a_variable_may_be_named_like_a_month():
    assert judge("gen/2", "gen/2", kind="expression", vars=["gen"]).verdict == "correct"
