"""A term as an author writes it for a `words` answer."""

import re

from problemgen.maths.syntax import MathsError, parse
from problemgen.questions.files.question import Question, Slot


def answer_expression(question: Question, slot: Slot, written: str) -> str:
    """An answer's value, one of its mistakes or what an example expects of it, with bare words quoted."""
    if slot.spec.traits.written_as != "term" or _is_expression(question, written):
        return written
    listed = re.fullmatch(r"\[(.*)\]", written.strip(), re.DOTALL)
    spellings = listed[1].replace(",", " |") if listed else written
    return f'"{spellings}"'


def _is_expression(question: Question, written: str) -> bool:
    """Words stand for themselves, unless they hold quotes or tags, or use only the question's own names."""
    if '"' in written or "<<" in written or "<%" in written:
        return True
    try:
        return parse(written).names <= {"story", *question.spec.given, *question.spec.solve}
    except MathsError:
        return False
