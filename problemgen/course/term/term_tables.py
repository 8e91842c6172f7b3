"""A term as a table, or as a file for an LMS."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from problemgen.course.export import checked_output, grade_suffixes
from problemgen.course.export_grades import SYSTEMS, GradeOptions
from problemgen.course.store.assignment import Store
from problemgen.course.term.gathering import Term, TermRow
from problemgen.course.term.term_totals import TermEntry, WorkState
from problemgen.errors import UserError
from problemgen.lms.exchange import Export, Score
from problemgen.lms.systems.gradebooks import MissingWork, grade_file, read_gradebook
from problemgen.lms.systems.moodle.grading_worksheet import fill_worksheet, is_worksheet
from problemgen.lms.tables.writing import table_bytes
from problemgen.support.counts import counted, marks_text, rounded_marks
from problemgen.support.files import write_whole

_WORDS: dict[WorkState, str] = {
    "pending": "pending",
    "held": "held",
    "unreadable": "unreadable",
    "open": "still open",
    "unowned": "perhaps missing",
    "missing": "missing",
    "unissued": "not issued",
    "unmatched": "not matched",
}
_REMEDIES: dict[WorkState, str] = {
    "missing": "To count missing work as 0, add --zero-missing.",
    "unissued": "For work that a student was not issued, add --unissued excuse or --unissued zero.",
}


def term_table(term: Term) -> tuple[list[str], list[list[str | float | None]]]:
    """The headings and rows. A cell has a number only where that number is final."""
    header = ["id", "name", *(f"{name} /{marks_text(maximum)}" for name, maximum in term.maxima.items())]
    header += ["total %", "remark"]
    return header, [
        [row.student.id, row.student.name, *map(_cell, row.entries.values()), _total(row), _remark(row)]
        for row in term.rows
    ]


def term_lines(term: Term) -> Iterator[str]:
    """How the total is made, and what is left to do."""
    weights, rivals, best = term.weighting.weights, term.weighting.rivals, term.weighting.best
    parts = [(name, weight) for name, weight in weights.items() if name not in rivals]
    if rivals:
        parts.insert(0, (f"the best {best} of {', '.join(rivals)}", best * weights[rivals[0]]))
    whole = sum(weight for _, weight in parts)
    shares = (f"{marks_text(float(100 * weight / whole))}% from {name}" for name, weight in parts)
    yield f"The total is {'; '.join(shares)}."
    unfinished = [row for row in term.rows if not row.total.is_final]
    yield f"Final for {len(term.rows) - len(unfinished)} of {counted(len(term.rows), 'student')}."
    states = {entry.state for row in unfinished for entry in row.entries.values() if not entry.is_settled}
    yield from (remedy for state, remedy in _REMEDIES.items() if state in states)
    yield from term.notes


def write_term(
    term: Term, stores: Sequence[Store], system: str | None, output: Path | None, options: GradeOptions
) -> tuple[Path, Export]:
    """The whole table or, for a `system`, the totals that are final."""
    suffixes = grade_suffixes(system, options) if system else [".csv", ".xlsx"]
    path = checked_output(output or stores[0].private / f"{system}-term{suffixes[0]}", suffixes, options)
    for store in stores:
        store.check_not_handed_out(path)
    if system:
        export = _for_system(term, system, options, path.suffix.lower())
    else:
        data = table_bytes(path.suffix, *term_table(term), {"name": 24, "remark": 40})
        export = Export(data, f"The term for {counted(len(term.rows), 'student')}")
    write_whole(path, export.data, private=True)
    return path, export


def _for_system(term: Term, system: str, options: GradeOptions, suffix: str) -> Export:
    scores = [_score(row) for row in term.rows if row.total.is_final]
    if not scores:
        raise UserError(" ".join(["No total is final, so there is nothing to export.", *term_lines(term)]))
    gradebook = read_gradebook(options.gradebook, options.encoding) if options.gradebook else None
    if system == "moodle" and gradebook and is_worksheet(gradebook):
        export = fill_worksheet(gradebook, scores, 100, options.out_of)
    else:
        titles = [options.column or "Term"]
        export = grade_file(SYSTEMS[system], scores, titles, 100, suffix, options.out_of, gradebook)
    unfinished = (f"{row.student.label}: {_waits_for(row)}" for row in term.rows if not row.total.is_final)
    return replace(export, left_out=(*unfinished, *export.left_out))


def _score(row: TermRow) -> Score:
    has_work = any(entry.score is not None for entry in row.entries.values())
    return (Score if has_work else MissingWork)(row.student, float(row.total.least))


def _cell(entry: TermEntry) -> str | float | None:
    if entry.state == "marked":
        return entry.score
    word = "excused" if entry.is_excused else _WORDS[entry.state]
    return word if entry.score is None else f"{word} ({marks_text(entry.score)} so far)"


def _total(row: TermRow) -> str | float:
    return rounded_marks(float(row.total.least)) if row.total.is_final else "not final"


def _remark(row: TermRow) -> str:
    total = row.total
    if not total.is_final:
        return f"between {marks_text(float(total.least))} and {marks_text(float(total.most))}"
    return f"without {', '.join(total.dropped)}" if total.dropped else ""


def _waits_for(row: TermRow) -> str:
    unsettled = {name: entry for name, entry in row.entries.items() if not entry.is_settled}
    return ", ".join(f"{name} is {_WORDS[entry.state]}" for name, entry in unsettled.items())
