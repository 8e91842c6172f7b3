"""The code that names one printed side, and the QR symbols that carry it. This needs no `scan` extra."""

import secrets
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import xor

from problemgen.scans.geometry import Rect

# Crockford's alphabet, which leaves out the letters that people take for digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_TYPED = str.maketrans("OIL", "011")
_ASSIGNMENT_LENGTH, _SHEET_LENGTH, _LENGTH = 4, 5, 12
PRINTED_CHARACTERS = f"{_ALPHABET}-"
LAST_PAGE = len(_ALPHABET) ** 2 - 1

# In the order of their values in a QR symbol.
_QR_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"
MODULES = 21
# Smaller symbols are lost in the photos that messaging apps send.
SYMBOL_MM = 13.0
# Office printers leave up to 6 mm of the paper's edge bare.
INSET_MM = 8.0
# Nothing else may be printed this near to a symbol.
QUIET_MM = 2.5
CORNERS = range(4)


@dataclass(frozen=True, slots=True)
class PageCode:
    assignment: str
    # One printing of one sheet.
    sheet: str
    # The first page is 1.
    page: int

    def __str__(self) -> str:
        """As it is printed for a person to type, such as `7KQ2-M9XD4-01F`."""
        return f"{self.assignment}-{self.sheet}-{self.characters[-3:]}"

    @property
    def characters(self) -> str:
        high, low = divmod(self.page, len(_ALPHABET))
        body = self.assignment + self.sheet + _ALPHABET[high] + _ALPHABET[low]
        return body + _check_character(body)


def new_assignment_code() -> str:
    return _random_characters(_ASSIGNMENT_LENGTH)


def new_sheet_code() -> str:
    """One of 33 million, so the caller must draw again if its assignment already has this one."""
    return _random_characters(_SHEET_LENGTH)


def parse_page_code(typed: str) -> PageCode | None:
    """None for what is mistyped, or is no page code."""
    text = "".join(filter(str.isalnum, typed)).upper().translate(_AS_TYPED)
    if len(text) != _LENGTH or not set(text) <= set(_ALPHABET) or _check_character(text[:-1]) != text[-1]:
        return None
    page = _ALPHABET.index(text[-3]) * len(_ALPHABET) + _ALPHABET.index(text[-2])
    return PageCode(text[:_ASSIGNMENT_LENGTH], text[_ASSIGNMENT_LENGTH:-3], page)


def parse_symbol(text: str) -> tuple[PageCode, int] | None:
    """The page and the corner that a symbol names; None for someone else's QR code."""
    code = parse_page_code(text[:-1])
    return (code, int(text[-1])) if code and text[-1] in "0123" else None


def symbol_squares(width: float, height: float) -> list[Rect]:
    """Where the symbols stand on paper of this size: clockwise from the top left, all upright."""
    right, bottom = width - INSET_MM - SYMBOL_MM, height - INSET_MM - SYMBOL_MM
    origins = [(INSET_MM, INSET_MM), (right, INSET_MM), (right, bottom), (INSET_MM, bottom)]
    return [Rect(x, y, SYMBOL_MM, SYMBOL_MM) for x, y in origins]


def symbols(code: PageCode) -> list[list[bytes]]:
    """The symbols in the order of `symbol_squares`, each as rows from the top, with 1 for a dark module."""
    # With a fixed mask a QR symbol is linear in its bits, and it packs characters in pairs. So it is put
    # together from the changes that single bits make, which is far quicker than encoding each.
    text = code.characters
    page = reduce(xor, (_change(text[start : start + 2], start) for start in range(0, _LENGTH, 2)))
    flat = [(page ^ _encoded(str(corner), _LENGTH)).to_bytes(MODULES**2) for corner in CORNERS]
    return [[each[start : start + MODULES] for start in range(0, MODULES**2, MODULES)] for each in flat]


@lru_cache(maxsize=2048)
def _change(pair: str, start: int) -> int:
    """The modules that this pair of characters flips, in place of two zeros."""
    base = len(_QR_ALPHABET)
    value = base * _QR_ALPHABET.index(pair[0]) + _QR_ALPHABET.index(pair[1])
    flipped = 0
    for bit in range(value.bit_length()):
        if value >> bit & 1:
            high, low = divmod(1 << bit, base)
            flipped ^= _encoded(_QR_ALPHABET[high] + _QR_ALPHABET[low], start) ^ _encoded("", 0)
    return flipped


@cache
def _encoded(characters: str, start: int) -> int:
    """The symbol for these characters among zeros."""
    import segno

    text = ("0" * start + characters).ljust(_LENGTH + 1, "0")
    symbol = segno.make_qr(text, version=1, error="Q", mode="alphanumeric", mask=2, boost_error=False)
    return int.from_bytes(b"".join(symbol.matrix))


def _random_characters(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _check_character(body: str) -> str:
    """Horner's rule in the field of 32 elements, which catches any one wrong character and any swap."""
    total = 0
    for character in body:
        total = (total ^ _ALPHABET.index(character)) << 1
        if total & 0b100000:
            total ^= 0b100101
    return _ALPHABET[total]
