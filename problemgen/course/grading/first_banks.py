"""The bundled questions as release 0.1.0 had them, since its practice PDFs name them and hold no keys."""

from importlib.resources import files
from zipfile import ZipFile

from problemgen.questions.files.question import Question, parse_question

_ARCHIVE = "banks-0.1.0.zip"


def first_edition(id: str) -> Question | None:
    with files(__package__).joinpath(_ARCHIVE).open("rb") as file, ZipFile(file) as archive:
        if (name := f"{id}.yaml") not in archive.namelist():
            return None
        return parse_question(archive.read(name).decode(), id, f"{_ARCHIVE}/{name}")
