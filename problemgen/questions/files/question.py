"""A question file, read and validated. Listing questions needs nothing heavier than this."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase

from problemgen.bundled import is_bundled
from problemgen.questions.companion import Companion
from problemgen.questions.files.beside import read_beside
from problemgen.questions.files.schema import AnswerSpec, QuestionSpec
from problemgen.questions.files.yaml_file import Place, YamlFile, parse_document
from problemgen.support.translation import ENGLISH


@dataclass(frozen=True, slots=True)
class Slot:
    """An answer and where it stands in its question."""

    name: str
    letter: str
    place: Place
    spec: AnswerSpec


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    path: str
    source: str = field(repr=False)
    spec: QuestionSpec = field(compare=False, repr=False)
    document: YamlFile = field(compare=False, repr=False)
    # The files that it names, in order of name.
    companions: tuple[Companion, ...] = ()
    # The code of the language that it is written in. Empty means the sheet's.
    language: str = field(default="", compare=False)

    def companion(self, place: Place, name: str) -> Companion:
        """The file that the spec names at this place."""
        for companion in self.companions:
            if companion.name == name:
                return companion
        raise self.document.error(place, f"the file {name} did not come with the question")

    @property
    def slots(self) -> Iterator[Slot]:
        for index, part in enumerate(self.spec.parts):
            for name, answer in part.answers.items():
                yield Slot(name, ascii_lowercase[index], ("parts", index, "answers", name), answer)

    @property
    def stream(self) -> str:
        """Names the question's random stream. Moving it to another bank changes no numbers."""
        return self.id.rpartition("/")[2]


def mentioned_parts(prose: str) -> set[str]:
    """The letters of the parts that some wording refers to, as in "the table in (a)"."""
    words = re.sub(r"<<.*?>>|<%.*?%>|\$+[^$]*\$+", "", prose, flags=re.S)
    return set(re.findall(r"(?<!\w)\(([a-z])\)", words))


def parse_question(source: str, id: str, path: str, companions: Sequence[Companion] = ()) -> Question:
    """From what was kept of a question. It reads nothing, so `path` need not exist."""
    return replace(_validated(parse_document(source, path), source, id), companions=tuple(companions))


def question_from(document: YamlFile, source: str, id: str, kept: Sequence[Companion] = ()) -> Question:
    """From a file on disk, with the files that it names. Those in `kept` stand in for any that have gone."""
    question = _validated(document, source, id)
    return replace(question, companions=read_beside(document, question.spec, kept))


def _validated(document: YamlFile, source: str, id: str) -> Question:
    spec = document.validate(QuestionSpec)
    language = spec.language or (ENGLISH.code if is_bundled(Path(document.file)) else "")
    question = Question(id, document.file, source, spec, document, language=language)
    # Spreadsheets and their users do not keep the case of a column's heading.
    seen: set[str] = set()
    for slot in question.slots:
        if slot.name.lower() in seen:
            raise document.error(slot.place, "another answer has this name; rename one of them")
        seen.add(slot.name.lower())
        _number_mistakes(slot, document)
        _place_shorthands(slot, document)
    for index, story in enumerate(question.spec.stories):
        if odd := story.keys() ^ question.spec.stories[0].keys():
            problem = f"every story needs the same fields, but only some have `{min(odd)}`"
            raise document.error(("stories", index), problem)
    return question


def _place_shorthands(slot: Slot, document: YamlFile) -> None:
    """A fault in what a shorthand stands for is given the shorthand's line."""
    lines, shared = document.lines, (*slot.place[:2], "each")
    written = {"value": "reject_if", "options": "evidence"}
    for key in slot.spec.model_fields_set:
        if line := lines.get((*slot.place, written.get(key, key))) or lines.get((*shared, key)):
            lines.setdefault((*slot.place, key), line)


def _number_mistakes(slot: Slot, document: YamlFile) -> None:
    """Faults name a mistake by its position, which a mapping's lines do not have."""
    place = (*slot.place, "mistakes")
    for index, mistake in enumerate(slot.spec.mistakes):
        if line := document.lines.get((*place, mistake.value)):
            document.lines[(*place, index)] = line
