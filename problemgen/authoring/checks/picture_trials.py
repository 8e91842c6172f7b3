"""Trying every picture file that a question names, even one that is seldom chosen."""

from collections.abc import Iterator

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.files.beside import named_files
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.illustrations.illustrating import clean_copy
from problemgen.render.press.weasy.pango import load_weasyprint


def picture_faults(question: Question) -> Iterator[FileError]:
    for place, name in named_files(question.spec):
        if place[-2:-1] != ("image",):
            continue
        try:
            _try_in_print(clean_copy(question, place, name))
        except FileError as error:
            yield error
        except UserError:
            yield question.document.error(place, f"{name} cannot be drawn in a PDF; export it as a PNG")


def _try_in_print(image: Companion) -> None:
    if image.name.endswith(".svg") and _can_print():
        from problemgen.render.press.weasy.svg_drawing import ready_for_pdf

        ready_for_pdf(image)


def _can_print() -> bool:
    """`check` also works on a computer that can make only HTML."""
    try:
        load_weasyprint()
    except UserError:
        return False
    return True
