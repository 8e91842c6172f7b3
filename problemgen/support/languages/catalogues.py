"""Finds a language by its code or its file, and reads and checks the .po file."""

from functools import cache
from io import StringIO
from pathlib import Path

from problemgen.errors import UserError
from problemgen.support.translation import ENGLISH, Language

FOLDER = Path(__file__).parent
DECIMAL_MARK = ("decimal mark", ENGLISH.decimal_mark)
DATE_FORM = ("date and time", ENGLISH.date_form)


def supplied_codes() -> list[str]:
    return sorted([ENGLISH.code, *(file.stem for file in FOLDER.glob("*.po"))])


def find_language(name: str) -> Language:
    """A supplied language by its code."""
    if name == ENGLISH.code:
        return ENGLISH
    if name not in supplied_codes():
        raise UserError(f"There is no language '{name}'.")
    return _supplied(name)


@cache
def _supplied(code: str) -> Language:
    from babel.messages.pofile import read_po

    catalogue = read_po(StringIO((FOLDER / f"{code}.po").read_text("utf-8")), abort_invalid=True)
    translations = {
        (entry.context or "", entry.id if isinstance(entry.id, str) else entry.id[0]): (
            (entry.string,) if isinstance(entry.string, str) else tuple(entry.string)
        )
        for entry in catalogue
        if entry.id and entry.string
    }
    (decimal_mark,) = translations[DECIMAL_MARK]
    (date_form,) = translations[DATE_FORM]
    return Language(code, decimal_mark, date_form, "", catalogue.plural_expr, translations)
