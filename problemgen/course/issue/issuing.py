"""Giving students their variants: a new store, a late joiner or a resit. Nothing here prints."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from problemgen.course.deadlines import describe, extend
from problemgen.course.issue.dealing import Dealer
from problemgen.course.issue.file_names import file_stem
from problemgen.course.issue.pools import draw_pools
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import NO_DEADLINE, Assignment, Deadline, IssuedSheet, Release
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.files.question import parse_question
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.variant import Variant
from problemgen.render.documents import USUAL_LAYOUT, Layout
from problemgen.support.progress import Progress, quietly

DEFAULT_VARIANTS = 30
IDENTITY_PREFIX = "assignment1:"


def create_store(
    folder: Path,
    sheet: Sheet,
    students: Sequence[Student],
    variants: int | None = None,
    layout: Layout = USUAL_LAYOUT,
    deadline: Deadline = NO_DEADLINE,
    seed: str | None = None,
    who: str = "instructor",
    progress: Progress = quietly,
) -> Store:
    """Make a store and deal its sheets. A seed gives away every key, so set one only for practice."""
    if not students:
        raise UserError("The roster has no students.")
    if len({student.id.casefold() for student in students}) < len(students):
        raise UserError("Two students have the same id. Give each their own.")
    seed = seed or secrets.token_hex(16)
    pools = _first_pools(sheet, seed, variants, len(students), progress)
    layout = replace(layout, templates=layout.templates and layout.templates.resolve())
    store = Store(folder)
    folder.mkdir(parents=True, exist_ok=True)
    store.private.mkdir(mode=0o700)
    try:
        store.create_tables()
        with store.writing():
            store.add_assignment(
                Assignment(secrets.token_hex(6), sheet.heading, layout, deadline, Release()), seed
            )
            for number, (item, pool) in enumerate(zip(sheet.items, pools, strict=True), 1):
                path = str(Path(item.question.path).resolve())
                store.add_question(number, item.question.id, path, item.question.source, item.marks)
                store.add_variants(number, pool)
            _deal(store, students, added=False)
            store.log(who, None, f"Issued to {len(students)} students. {describe(deadline)}")
    except BaseException:
        store.close()
        raise
    return store


def issue_more(
    store: Store, students: Sequence[Student], who: str, due: datetime | None = None
) -> list[IssuedSheet]:
    """A first sheet for a new student and a resit for a known one, on fresh variants where any remain."""
    if not students:
        return []
    questions = store.questions()
    items = [Item(parse_question(q.source, q.id, q.path), q.marks) for q in questions]
    issued = [[variant.givens for variant in store.pool(q.number).values()] for q in questions]
    pools = draw_pools(items, _seed(store), len(students), issued)
    with store.writing():
        if store.questions() != questions:
            raise UserError("The questions were regraded just now. Run this command again.")
        for question, pool in zip(questions, pools, strict=True):
            store.add_variants(question.number, pool)
        sheets = _deal(store, students, added=True)
        for sheet in sheets:
            event = "Added to the class." if sheet.attempt == 1 else f"Issued attempt {sheet.attempt}."
            store.log(who, sheet.student.id, event)
            if due:
                extend(store, sheet, due, who)
    return [store.sheet(sheet.id) for sheet in sheets]


def learn_identifiers(store: Store, known: Student, listed: Student, who: str) -> bool:
    """Keep the kinds of identifier that another roster has for this student. Whether there were any."""
    new = {kind: value for kind, value in listed.identifiers.items() if kind not in known.identifiers}
    if new:
        with store.writing():
            store.set_identifiers(known.id, known.identifiers | new)
            listing = ", ".join(f"{kind} {value}" for kind, value in new.items())
            store.log(who, known.id, f"Also known by {listing}.")
    return bool(new)


def _first_pools(
    sheet: Sheet, seed: str, variants: int | None, students: int, progress: Progress
) -> list[list[Variant]]:
    """Unless their size is stated, pools grow until everyone can have a different sheet."""
    size = min(variants or DEFAULT_VARIANTS, students)
    pools = draw_pools(sheet.items, seed, size, progress=progress)
    while not variants and (combinations := math.prod(map(len, pools))) < students:
        growing = sum(len(pool) == size for pool in pools)
        if not growing:
            break
        size = min(math.ceil(size * (students / combinations) ** (1 / growing)), students)
        pools = draw_pools(sheet.items, seed, size, progress=progress)
    return pools


def _seed(store: Store) -> str:
    """A different seed for each round of sheets, so that a later round draws new numbers."""
    return f"{store.seed()}/{len(store.all_sheets())}"


def _deal(store: Store, students: Sequence[Student], added: bool) -> list[IssuedSheet]:
    existing = store.all_sheets()
    pools = [store.variant_ids(question.number) for question in store.questions()]
    dealer = Dealer(pools, _seed(store), (sheet.variants for sheet in existing))
    stems = {sheet.stem.lower() for sheet in existing}
    prefix, issued = f"{IDENTITY_PREFIX}{store.assignment().id}:", now()
    sheets = []
    for student in students:
        earlier = store.attempts(student.id)
        attempt = len(earlier) + 1
        hand = dealer.deal(sheet.variants for sheet in earlier)
        identity, stem = prefix + secrets.token_hex(12), file_stem(student.id, attempt, stems)
        sheets.append(store.add_sheet(student, attempt, identity, stem, hand, issued, added))
    return sheets
