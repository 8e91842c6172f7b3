import csv

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from problemgen.errors import UserError
from problemgen.support.tables.table import read_rows
from tests.lms.samples import write_table

AWKWARD = [
    "-ln(3)",
    "=1+1",
    "'=x",
    "@a",
    "+x",
    " =1",
    "'",
    '="7"',
    "007",
    "1/4",
    "a;b\tc|d",
    'say "x" \nthen',
]
AWKWARD += ["<r>x</r>", "_x0041_", "√2·π²≤∞", "{=1}", "http://x.test", "-0.5"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S", "Zs"])), min_size=1))
@example(AWKWARD)
def test_text_reads_back_unchanged(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.mktemp("table") / f"t{suffix}"
    write_table(path, ["id", "answer"], [["7", text] for text in texts])
    assert [row["answer"].text for _, row in read_rows(path, ["id", "answer"])] == texts


def test_csv_cells_cannot_start_a_formula(tmp_path):
    write_table(tmp_path / "t.csv", ["=h"], [["=1+1"], ["-ln(3)"], ["\t=1"], ["@a"], [-0.5], [3.0]])
    rows = csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert [cell for (cell,) in rows] == ["'=h", "'=1+1", "'-ln(3)", "'\t=1", "'@a", "-0.5", "3"]


def test_xlsx_cells_are_text_even_when_empty(tmp_path):
    write_table(tmp_path / "t.xlsx", ["a", "b", "c"], [["=1+1", None, 2.5]])
    formula, empty, number = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert (formula.data_type, formula.number_format, empty.number_format) == ("s", "@", "@")
    assert number.value == 2.5


def test_rows_are_found_however_the_file_was_saved(tmp_path):
    (tmp_path / "t.csv").write_text("Marks\n\nMARK;Id;extra\n1,5;7;x\n", "utf-8")
    ((number, row),) = read_rows(tmp_path / "t.csv", ["id", "mark"])
    assert (number, row["mark"].number, row["id"].text, row["extra"].number) == (4, 1.5, "7", None)
    with pytest.raises(UserError, match=r"t\.csv: It has no column 'note'"):
        read_rows(tmp_path / "t.csv", ["id", "note"])


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"\.csv or \.xlsx"):
        write_table(tmp_path / "t.pdf", ["id"], [])
