"""A term, read from its assignments."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from problemgen.course.export_grades import unpenalised_lines
from problemgen.course.export_results import StudentResult, student_results, unowned_files
from problemgen.course.grading.grades import grades
from problemgen.course.grading.outstanding import later_problem_lines
from problemgen.course.handin.rehearsal import refuse_rehearsal
from problemgen.course.issue.copies import written_by_nobody
from problemgen.course.store.assignment import Store
from problemgen.course.term.enrolments import Enrolment, Pair, TermStudent, match_students, spelt
from problemgen.course.term.term_totals import TermEntry, TermTotal, Weighting, exactly
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.lms.reading.accounts import lasting
from problemgen.lms.reading.rosters import read_roster
from problemgen.support.name_lists import listed


@dataclass(frozen=True, slots=True)
class TermRules:
    # Assignments are named by their folders, and students as `hw1:ID`.
    weights: Sequence[tuple[str, float]] = ()
    best: int | None = None
    always: Sequence[str] = ()
    zero_missing: bool = False
    ignore_unowned: bool = False
    unissued: Literal["excuse", "zero"] | None = None
    # A class list whose rows join identifiers of different kinds.
    roster: Path | None = None
    encoding: str | None = None
    same: Sequence[tuple[str, str]] = ()
    different: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class TermRow:
    student: Student
    entries: dict[str, TermEntry]
    total: TermTotal


@dataclass(frozen=True, slots=True)
class Term:
    maxima: dict[str, float]
    weighting: Weighting
    rows: list[TermRow]
    notes: list[str]


def gather_term(opened: Sequence[Store], rules: TermRules) -> Term:
    stores = _by_name(opened)
    weighting = _weighting(stores, rules)
    rosters: dict[str, Sequence[Student]] = {}
    entries: dict[Enrolment, TermEntry] = {}
    notes = []
    for name, store in stores.items():
        try:
            found, remarks = _read(store, rules)
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
        rosters[name] = [student for student, _ in found]
        entries |= {(name, student.id): entry for student, entry in found}
        notes += [f"{name}: {remark}" for remark in remarks]
    if rules.roster:
        rosters[str(rules.roster)] = read_roster(rules.roster, encoding=rules.encoding).students
    people, doubts = match_students(rosters, _pairs(rules.same, rosters), _pairs(rules.different, rosters))
    people = [person for person in people if person.records.keys() & stores.keys()]
    _refuse_strangers(people, list(stores))
    rows = []
    for person in people:
        own = {
            name: entries[name, person.records[name].id] if name in person.records else _absent(person, rules)
            for name in stores
        }
        rows.append(TermRow(_as_one(person, list(rosters)), own, weighting.total(own)))
    notes += [
        f"Are these one student? Add --same or --different, then: {shlex.join(map(spelt, pair))}"
        for pair in doubts
    ]
    return Term({name: store.maximum() for name, store in stores.items()}, weighting, rows, notes)


def _by_name(stores: Sequence[Store]) -> dict[str, Store]:
    first: dict[str, Store] = {}
    for store in stores:
        if (earlier := first.setdefault(store.assignment().id, store)) is not store:
            raise UserError(f"{earlier.folder} and {store.folder} are the same assignment. Give it once.")
    short = {store.folder.resolve().name: store for store in stores}
    return short if len(short) == len(stores) else {str(store.folder): store for store in stores}


def _name_of(typed: str, stores: Mapping[str, Store]) -> str:
    for name, store in stores.items():
        if typed == name or Path(typed).resolve() == store.folder.resolve():
            return name
    raise UserError(f"'{typed}' is not one of the assignments, which are {listed(stores)}.")


def _weighting(stores: Mapping[str, Store], rules: TermRules) -> Weighting:
    stated = {_name_of(typed, stores): exactly(weight) for typed, weight in rules.weights}
    if len(stated) < len(rules.weights):
        raise UserError("Give each assignment only one --weight.")
    weights = dict.fromkeys(stores, Fraction(1)) | stated
    if rules.best is None:
        if rules.always:
            raise UserError("--always goes with --best. Without that, every assignment counts.")
        return Weighting(weights)
    always = {_name_of(typed, stores) for typed in rules.always}
    rivals = tuple(name for name in stores if name not in always)
    if rules.best > len(rivals):
        raise UserError(f"--best {rules.best} needs that many to choose from, and has {len(rivals)}.")
    if len({weights[name] for name in rivals}) > 1:
        raise UserError(
            f"--best chooses among {listed(rivals)}, so they need equal weights. "
            "Name any that must count with --always."
        )
    return Weighting(weights, rivals, rules.best)


def _read(store: Store, rules: TermRules) -> tuple[list[tuple[Student, TermEntry]], list[str]]:
    """Each student's entry, and notes."""
    refuse_rehearsal(store, "added up")
    if not (maximum := store.maximum()):
        raise UserError("Every question is dropped, so it has no marks. Leave it out.")
    if unnamed := [sheet.copy for sheet in written_by_nobody(store)]:
        raise UserError(f"Say whose these copies are with `problemgen assign`: {listed(unnamed)}.")
    everyone = grades(store)
    strays = [] if rules.ignore_unowned else unowned_files(store)
    found = [
        (result.student, _entry(result, exactly(maximum), rules, has_strays=bool(strays)))
        for result in student_results(store, everyone)
    ]
    notes = [*unpenalised_lines(store, everyone), *later_problem_lines(store, everyone)]
    if any(entry.state == "unowned" for _, entry in found):
        notes.append(
            f"These could be anybody's: {listed(strays)}. "
            "Correct them, or add --ignore-unowned if none is a missing student's work."
        )
    return found, notes


def _entry(result: StudentResult, maximum: Fraction, rules: TermRules, *, has_strays: bool) -> TermEntry:
    grade, score = result.grade, result.score
    # Held work, or work that is yet to come, replaces what is there and may earn less.
    if result.is_held:
        return TermEntry("held", score)
    if result.is_unreadable:
        return TermEntry("unreadable")
    if result.has_time:
        return TermEntry("open", score)
    if grade and grade.submitted:
        share = exactly(score or 0) / maximum
        if grade.pending_answers:
            return TermEntry("pending", score, share, share + exactly(grade.pending) / exactly(grade.maximum))
        return TermEntry("marked", score, share, share)
    if has_strays:
        return TermEntry("unowned")
    return TermEntry("missing", most=Fraction(0 if rules.zero_missing else 1))


def _absent(person: TermStudent, rules: TermRules) -> TermEntry:
    if person.is_in_doubt:
        return TermEntry("unmatched")
    most = Fraction(0 if rules.unissued == "zero" else 1)
    return TermEntry("unissued", most=most, is_excused=rules.unissued == "excuse")


def _pairs(typed: Sequence[tuple[str, str]], rosters: Mapping[str, Sequence[Student]]) -> list[Pair]:
    known = {spelt(each): each for each in _enrolments(rosters)}
    for text in (text for pair in typed for text in pair):
        if text not in known:
            raise UserError(
                f"There is no student '{text}'. Write the assignment, a colon and their id in it."
            )
    return [(known[one], known[other]) for one, other in typed]


def _enrolments(rosters: Mapping[str, Sequence[Student]]) -> Iterator[Enrolment]:
    return ((name, student.id) for name, students in rosters.items() for student in students)


def _refuse_strangers(people: Sequence[TermStudent], names: Sequence[str]) -> None:
    """An assignment with nobody in common is another class's, or knows its students by other ids."""
    for name in names:
        others = set(names) - {name}
        if others and not any(name in each.records and others & each.records.keys() for each in people):
            raise UserError(
                f"No student in {name} could be matched with one in another assignment, and a name alone is "
                "not enough. Give --roster FILE, a class list with a column for each kind of id."
            )


def _as_one(person: TermStudent, order: Sequence[str]) -> Student:
    """Their first id, with the latest name and identifiers."""
    records = [person.records[name] for name in order if name in person.records]
    identifiers = {kind: value for each in records for kind, value in lasting(each.identifiers).items()}
    # A plain `id` is filed as a number even when another roster shows it to be a username.
    usernames = {each.identifiers.get("username", "").casefold() for each in records}
    for each in records:
        if (number := each.identifiers.get("number")) and number.casefold() not in usernames:
            identifiers["number"] = number
    name = next((each.name for each in reversed(records) if each.name), "")
    return replace(records[0], name=name, identifiers=identifiers)
