import subprocess
import sys
from itertools import combinations

import pytest
import segno

from problemgen.scans.page_codes import (
    LAST_PAGE,
    PageCode,
    new_assignment_code,
    new_sheet_code,
    parse_page_code,
    parse_symbol,
    symbols,
)

CODE = PageCode("7KQ0", "M9XD1", 3)


@pytest.mark.parametrize("page", [1, 31, 32, LAST_PAGE])
def test_a_printed_code_reads_back(page):
    code = PageCode(new_assignment_code(), new_sheet_code(), page)
    assert parse_page_code(str(code)) == code


def test_case_spacing_and_look_alikes_do_not_matter():
    assert parse_page_code(str(CODE).lower().replace("-", " ").replace("0", "O").replace("1", "l")) == CODE


def test_any_wrong_character_or_swap_is_caught():
    text = CODE.characters
    typos = {text[:i] + c + text[i + 1 :] for i in range(12) for c in "0123456789ABCDEFGHJKMNPQRSTVWXYZé"}
    typos |= {
        text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :] for i, j in combinations(range(12), 2)
    }
    assert {typo for typo in typos | {"", text[1:]} if parse_page_code(typo)} == {text}


def test_each_symbol_is_the_ordinary_qr_code_of_its_corner():
    for code in (CODE, PageCode("ZZZZ", "ZZZZZ", 1023), PageCode("A000", "0000Y", 33)):
        for corner, rows in enumerate(symbols(code)):
            text = f"{code.characters}{corner}"
            assert rows == list(segno.make_qr(text, error="Q", mask=2).matrix)
            assert parse_symbol(text) == (code, corner)
    assert parse_symbol("") is parse_symbol("https://example.org/1") is None


def test_printing_needs_no_heavy_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["cv2", "numpy", "onnxruntime", "zxingcpp", "pillow_heif"]))
from problemgen.scans import extra, page_contents, page_codes
print(len(page_codes.symbols(page_codes.PageCode("AAAA", "BBBBB", 1))), extra.missing_extra().code)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "4",
        "scan-extra-missing",
    ]
