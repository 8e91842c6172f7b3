"""Finds a language by its code or its .po file."""

from functools import cache, lru_cache
from pathlib import Path

from problemgen.errors import UserError
from problemgen.support.translation import ENGLISH, Language

FOLDER = Path(__file__).parent
SUFFIX = ".po"
_LARGEST_FILE = 2_000_000


def supplied_codes() -> list[str]:
    return sorted([ENGLISH.code, *(file.stem for file in FOLDER.glob(f"*{SUFFIX}"))])


def is_language_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def find_language(name: str, folder: Path = Path()) -> Language:
    """`name` is a supplied language's code, or the path of a .po file from `folder`."""
    if is_language_file(name):
        return _own(_text_of(folder / name), str(folder / name))
    code = name.strip().lower()
    if code == ENGLISH.code:
        return ENGLISH
    if code not in supplied_codes():
        raise UserError(
            f"There is no language '{name}'. Give {', '.join(supplied_codes())}, or the name of a .po file. "
            "`problemgen new CODE.po` starts one."
        )
    return _supplied(code)


def kept_text(language: Language) -> str:
    """What to store: a user's whole file, but only the code of a supplied language, which upgrades extend."""
    return language.own_file or language.code


def kept_language(kept: str) -> Language:
    return _own(kept, "The stored language file") if "\n" in kept else find_language(kept)


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise UserError(f"{path}: there is no such language file.")
    if path.stat().st_size > _LARGEST_FILE:
        raise UserError(f"{path}: a language file may be up to {_LARGEST_FILE // 1_000_000} MB.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8. Save it as UTF-8.") from None


@cache
def _supplied(code: str) -> Language:
    from problemgen.support.languages.po_files import language_in

    path = FOLDER / f"{code}{SUFFIX}"
    return language_in(path.read_text("utf-8"), str(path), is_own=False)


@lru_cache(maxsize=16)
def _own(text: str, place: str) -> Language:
    from problemgen.support.languages.po_files import language_in

    return language_in(text, place, is_own=True)
