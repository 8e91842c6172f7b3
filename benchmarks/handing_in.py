"""A made-up class's roster and answers, as the files that an instructor would receive."""

import zipfile
from io import BytesIO
from pathlib import Path

import pikepdf

from benchmarks.classes import class_answers, sample_students
from problemgen.course.store.assignment import Store
from problemgen.lms.tables.writing import table_bytes


def write_roster(path: Path, count: int) -> None:
    rows = [[student.id, student.name] for student in sample_students(count)]
    path.write_bytes(table_bytes(path.suffix, ["id", "name"], rows))


def write_answers(folder: Path, path: Path, seed: int = 0) -> int:
    """A row per student. Returns how many answers are not blank."""
    with Store.open(folder) as store:
        fields, answers = list(store.boxes), class_answers(store, seed)
    rows = [[id, *map(typed.get, fields)] for id, typed in answers.items()]
    path.write_bytes(table_bytes(path.suffix, ["id", *fields], rows))
    return sum(bool(text.strip()) for typed in answers.values() for text in typed.values())


def write_filled_pdfs(folder: Path, path: Path, seed: int = 0) -> None:
    """A zip of the students' own PDFs, filled in."""
    with Store.open(folder) as store, zipfile.ZipFile(path, "w") as archive:
        for id, typed in class_answers(store, seed).items():
            with pikepdf.open(folder / "students" / f"{store.attempts(id)[-1].stem}.pdf") as pdf:
                for field in pdf.Root.AcroForm.Fields:
                    if str(field.T) in typed:
                        field.V = typed[str(field.T)]
                pdf.save(filled := BytesIO())
            archive.writestr(f"{id}.pdf", filled.getvalue())
