"""The bundled questions as release 0.1.0 had them, since its practice PDFs name them and hold no keys."""

import re
import unicodedata
from importlib.resources import files
from zipfile import ZipFile

from problemgen.questions.files.question import Question, parse_question
from problemgen.questions.variant import Variant

_ARCHIVE = "banks-0.1.0.zip"
_FORMULA = re.compile(r"\$+([^$]*)\$+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def first_edition(id: str) -> Question | None:
    with files(__package__).joinpath(_ARCHIVE).open("rb") as file, ZipFile(file) as archive:
        if (name := f"{id}.yaml") not in archive.namelist():
            return None
        return parse_question(archive.read(name).decode(), id, f"{_ARCHIVE}/{name}")


def is_on_pages(variant: Variant, pages: str) -> bool:
    """Whether the pages have every word and number of its wording, however its formulas were printed."""
    pages = unicodedata.normalize("NFKC", pages)
    wording = "\n".join([variant.text, *(part.ask for part in variant.parts)])
    prose = _FORMULA.sub(lambda formula: formula[1] if _NUMBER.fullmatch(formula[1]) else " ", wording)
    # A word may be split between lines, and a number in a formula may run into its exponent.
    joined = re.sub(r"[^\w.]", "", pages)
    pieces = (*re.findall(r"[A-Za-z]{3,}", prose), *_NUMBER.findall(wording))
    return all(piece in joined for piece in pieces) and set(_NUMBER.findall(prose)) <= set(
        _NUMBER.findall(pages)
    )
