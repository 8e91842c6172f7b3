"""The questions that were set, and their variants."""

import csv
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial

from problemgen.course.store.companions import Companions
from problemgen.course.store.contents import SetQuestion
from problemgen.course.store.database import Database, dump, load
from problemgen.errors import UserError, did_you_mean
from problemgen.questions.companion import Companion
from problemgen.questions.exam import Exam
from problemgen.questions.variant import Givens, Variant

_Files = tuple[Companion, ...]


class StoredQuestions:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._companions = Companions(db)
        self._variants: dict[tuple[int, int], Variant] = {}

    @cached_property
    def exam(self) -> Exam:
        return load(Exam, self._db.value("SELECT exam FROM assignment"))

    @cached_property
    def places(self) -> list[list[int]]:
        """For each place on a sheet, the numbers of the questions that may fill it."""
        return self.exam.places([question.id for question in self.questions()])

    def questions(self) -> list[SetQuestion]:
        return [
            SetQuestion(
                *(number, id, path, source, json.loads(marks), revision),
                dropped=dropped == len(json.loads(marks)),
                companions=self._companions.load(_Files, files),
            )
            for number, id, path, source, marks, revision, files, dropped in self._db.rows(
                "SELECT number, id, path, source, marks, revision, companions, count(field) "
                "FROM questions LEFT JOIN dropped USING (number) GROUP BY number ORDER BY number"
            )
        ]

    def question(self, name: str) -> SetQuestion:
        """The question with this number or id, as a user would type it."""
        questions = self.questions()
        for question in questions:
            if name in (str(question.number), question.id, question.name):
                return question
        raise UserError(
            f"There is no question '{name}'. Give its id or a number from 1 to {len(questions)}."
            + did_you_mean(name, (question.id for question in questions))
        )

    def add_question(
        self, number: int, id: str, path: str, source: str, marks: dict[str, float], companions: _Files
    ) -> None:
        files = self._companions.dump(_Files, companions)
        sources = {"issued_source": source, "source": source, "issued_companions": files, "companions": files}
        self._db.insert("questions", number=number, id=id, path=path, **sources, marks=json.dumps(marks))

    def correct(self, question: SetQuestion, pool: Mapping[int, Variant]) -> None:
        """Make this the question's next revision. What was issued is kept beside it."""
        update = "UPDATE questions SET source = ?, path = ?, companions = ?, revision = revision + 1"
        files = self._companions.dump(_Files, question.companions)
        self._db.run(f"{update} WHERE number = ?", question.source, question.path, files, question.number)
        for id, variant in pool.items():
            body = self._companions.dump(Variant, variant)
            self._db.run("UPDATE variants SET corrected = ? WHERE id = ?", body, id)

    def variant(self, id: int) -> Variant:
        """The variant as it was issued, or as a regrade last corrected it."""
        with self._db.reading():
            revision = self._db.value(
                "SELECT revision FROM variants JOIN questions USING (number) WHERE variants.id = ?", id
            )
            if (id, revision) not in self._variants:
                query = "SELECT number, coalesce(corrected, issued) FROM variants WHERE id = ?"
                number, body = self._db.rows(query, id)[0]
                self._variants[id, revision] = replace(self._companions.load(Variant, body), listed=number)
        return self._variants[id, revision]

    def variant_ids(self, number: int) -> list[int]:
        return [id for (id,) in self._db.rows("SELECT id FROM variants WHERE number = ? ORDER BY id", number)]

    def pool(self, number: int) -> dict[int, Variant]:
        """A question's variants by id."""
        return {id: self.variant(id) for id in self.variant_ids(number)}

    def model_answers(self, number: int) -> list[tuple[int, str, str]]:
        """Each variant's id with each of its answers' name and model. No variant is loaded for this."""
        return self._db.rows(
            "SELECT variants.id, json_extract(answer.value, '$.name'), json_extract(answer.value, '$.model') "
            "FROM variants, json_each(coalesce(corrected, issued), '$.parts') AS part, "
            "json_each(part.value, '$.answers') AS answer WHERE number = ?",
            number,
        )

    def add_variants(self, number: int, variants: Iterable[Variant]) -> None:
        with self._db.writing():
            revision = self._db.value("SELECT revision FROM questions WHERE number = ?", number)
            for variant in variants:
                body = self._companions.dump(Variant, variant)
                id = self._db.insert("variants", number=number, issued=body)
                # These share most of their parts, and would each have their own if they were read back.
                self._variants[id, revision] = replace(variant, listed=number)
                # Its id would then be given to another variant, perhaps by another process.
                self._db.if_rolled_back(partial(self._variants.pop, (id, revision)))

    def _first_variants(self) -> dict[int, Variant]:
        firsts = self._db.rows("SELECT number, min(id) FROM variants GROUP BY number ORDER BY number")
        return {number: self.variant(id) for number, id in firsts}

    def titles(self) -> dict[int, str]:
        return {number: variant.title for number, variant in self._first_variants().items()}

    def data_columns(self) -> list[list[str]]:
        """The headings of each question's data file, for the questions that have one."""
        files = (variant.givens.data for variant in self._first_variants().values())
        return [next(csv.reader(file.content.decode("utf-8-sig").splitlines())) for file in files if file]

    def avoided(self, number: int) -> list[Givens]:
        rows = self._db.rows("SELECT givens FROM avoided WHERE number = ?", number)
        return [load(Givens, givens) for (givens,) in rows]

    def add_avoided(self, number: int, used: Iterable[Givens]) -> None:
        for givens in used:
            self._db.insert("avoided", number=number, givens=dump(replace(givens, data=None)))
