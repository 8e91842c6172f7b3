"""Giving students their variants: a new store, a late joiner or a resit. Nothing here prints."""

import math
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import combinations, product, starmap
from pathlib import Path

from problemgen.course.deadlines import describe, extend
from problemgen.course.issue.copies import stand_ins
from problemgen.course.issue.dealing import ClashError, Dealer, Hand
from problemgen.course.issue.file_names import file_stem, new_identity
from problemgen.course.issue.pools import draw_further, draw_pools
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.contents import NO_DEADLINE, NOT_SET, Assignment, Deadline, IssuedSheet, Release
from problemgen.course.store.database import now
from problemgen.errors import UserError
from problemgen.lms.exchange import Student
from problemgen.questions.files.question import parse_question
from problemgen.questions.giveaways import clash, exposure, inseparable
from problemgen.questions.sheet import Item, Sheet
from problemgen.questions.variant import Givens, Variant
from problemgen.render.documents import USUAL_LAYOUT, Layout
from problemgen.support.progress import Progress, quietly
from problemgen.support.translation import speaking

# Unless told otherwise, a question has a variant for each student, up to this many.
MOST_VARIANTS = 300
# Pools this small may all give one another away by bad luck, and are then drawn again.
_SMALL_POOL, _REDRAWS = 5, 25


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
    copies: int = 0,
    avoid: Sequence[Path] = (),
) -> Store:
    """Make a store and deal its sheets. A seed gives away every key, so set one only for practice.

    With `copies`, so many are dealt without names, and the students get none. No variant is one of
    those in the assignments to `avoid`.
    """
    if not students and not copies:
        raise UserError("The roster has no students.")
    if len({student.id.casefold() for student in students}) < len(students):
        raise UserError("Two students have the same id. Give each their own.")
    seed = seed or secrets.token_hex(16)
    holders = stand_ins(copies, students) or students
    used = _used_before(sheet, avoid)
    with speaking(sheet.language):
        pools = _first_pools(sheet, seed, variants, len(holders), used, progress)
        for redraw in range(_REDRAWS):
            if not _clash_by_chance(pools):
                break
            pools = _first_pools(sheet, f"{seed}/again/{redraw}", variants, len(holders), used, progress)
    layout = replace(
        layout, templates=layout.templates and layout.templates.resolve(), language=sheet.language
    )
    store = Store(folder)
    folder.mkdir(parents=True, exist_ok=True)
    store.private.mkdir(mode=0o700)
    try:
        store.create_tables()
        with speaking(sheet.language), store.writing():
            store.add_assignment(
                Assignment(secrets.token_hex(6), sheet.heading, layout, deadline, Release()), seed, sheet.exam
            )
            for number, (item, pool) in enumerate(zip(sheet.items, pools, strict=True), 1):
                path = str(Path(item.question.path).resolve())
                question = item.question
                store.add_question(
                    number, question.id, path, question.source, item.marks, question.companions
                )
                store.add_variants(number, pool)
                store.add_avoided(number, used[number - 1])
            for student in students:
                store.enrol(student)
            _deal(store, holders, added=False, unnamed=bool(copies))
            issued = f"{copies} unnamed copies" if copies else f"to {len(students)} students"
            store.log(who, None, f"Issued {issued}. {describe(deadline)}")
    except BaseException:
        store.close()
        raise
    return store


@in_its_language
def issue_more(
    store: Store,
    students: Sequence[Student],
    who: str,
    due: datetime | None = None,
    warn: Callable[[str], None] = lambda note: None,
) -> list[IssuedSheet]:
    """A first sheet for a new student and a resit for a known one, on fresh variants where any remain.

    `warn` is told of each printed answer or misprint that the assignment already has.
    """
    if not students:
        return []
    questions = store.questions()
    items = [Item(parse_question(q.source, q.id, q.path, q.companions), q.marks) for q in questions]
    issued = [list(store.pool(q.number).values()) for q in questions]
    avoided = [store.avoided(q.number) for q in questions]
    further = draw_further(items, _seed(store), len(students), issued, avoided)
    with store.writing():
        if store.questions() != questions:
            raise UserError("The questions were regraded just now. Run this command again.")
        for question, drawn in zip(questions, further, strict=True):
            store.add_variants(question.number, drawn.variants)
            for fault in drawn.faults:
                warn(f"Sheets already issued have this fault; correct it, then regrade and reprint. {fault}")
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


def pool_sizes(sheet: Sheet, variants: int | None, sheets: int) -> list[int]:
    """How many variants to ask of each question. Alternatives share the class between them."""
    return [
        min(variants or MOST_VARIANTS, math.ceil(sheets / len(place)))
        for number in range(1, len(sheet.items) + 1)
        for place in sheet.places
        if number in place
    ]


def combinations_of(sheet: Sheet, sizes: Sequence[int]) -> int:
    return math.prod(sum(sizes[number - 1] for number in place) for place in sheet.places)


def _used_before(sheet: Sheet, folders: Sequence[Path]) -> list[list[Givens]]:
    """By question, what these assignments drew. A question may have moved to another bank since."""
    used = defaultdict[str, list[Givens]](list)
    for folder in folders:
        with Store.open(folder) as earlier:
            for question in earlier.questions():
                pool = earlier.pool(question.number).values()
                used[question.id.rpartition("/")[2]] += [variant.givens for variant in pool]
    return [used[item.question.id.rpartition("/")[2]] for item in sheet.items]


def _first_pools(
    sheet: Sheet,
    seed: str,
    variants: int | None,
    students: int,
    avoid: list[list[Givens]],
    progress: Progress,
) -> list[list[Variant]]:
    """Unless their size is stated, pools grow until everyone can have a different sheet."""
    sizes = pool_sizes(sheet, variants, students)
    pools = draw_pools(sheet.items, seed, sizes, avoid, progress)
    for item, pool in zip(sheet.items, pools, strict=True):
        if not pool:
            raise UserError(
                f"{item.question.id} has no variant that was not used before. "
                "Widen its `sample`, replace it, or leave out --avoid."
            )
    while not variants and (different := combinations_of(sheet, list(map(len, pools)))) < students:
        growing = sum(len(pool) == size for pool, size in zip(pools, sizes, strict=True))
        if not growing:
            break
        sizes = [min(math.ceil(size * (students / different) ** (1 / growing)), students) for size in sizes]
        pools = draw_pools(sheet.items, seed, sizes, avoid, progress)
    return pools


def _clash_by_chance(pools: list[list[Variant]]) -> bool:
    """Whether two questions give each other away in all that was drawn, though little was drawn."""
    small = [list(map(exposure, pool)) for pool in pools if len(pool) < _SMALL_POOL]
    return any(all(starmap(clash, product(one, other))) for one, other in combinations(small, 2))


def _seed(store: Store) -> str:
    """A different seed for each round of sheets, so that a later round draws new numbers."""
    return f"{store.seed()}/{len(store.all_sheets())}"


def _deal(store: Store, students: Sequence[Student], added: bool, unnamed: bool = False) -> list[IssuedSheet]:
    existing, seed = store.all_sheets(), _seed(store)
    pools = {question.number: store.variant_ids(question.number) for question in store.questions()}
    number_of = {id: number for number, pool in pools.items() for id in pool}

    def hand_of(sheet: IssuedSheet) -> Hand:
        return tuple(sheet.variants[n - 1] for place in store.places for n in place if n in sheet.numbers)

    by_place = [[id for number in place for id in pools[number]] for place in store.places]
    exposed = cache(lambda id: exposure(store.variant(id)))
    dealer = Dealer(by_place, seed, map(hand_of, existing), lambda a, b: clash(exposed(a), exposed(b)))
    stems = {sheet.stem.lower() for sheet in existing}
    sheets = []
    for student in students:
        earlier = store.attempts(student.id)
        # A resit keeps its questions and their order, so that a printed number means one thing per student.
        same = [pools[number_of[id]] for id in hand_of(earlier[0])] if earlier else []
        try:
            # What is already issued must go on working, even if it was issued with a giveaway.
            dealt = dealer.deal(map(hand_of, earlier), same, must_not_clash=not added)
        except ClashError as error:
            raise inseparable(*map(store.variant, error.args)) from None
        hand = {number_of[id]: id for id in dealt}
        attempt = earlier[-1].attempt + 1 if earlier else 1
        new = IssuedSheet(
            id=0,
            student=student,
            attempt=attempt,
            identity=new_identity(store),
            stem=file_stem(student.id, attempt, stems),
            variants=tuple(hand.get(number, NOT_SET) for number in pools),
            numbers=earlier[0].numbers if earlier else store.exam.ordered(list(hand), f"{seed}/{student.id}"),
            issued=now(),
            added=added,
            copy=student.id if unnamed else "",
        )
        sheets.append(store.add_sheet(new))
    return sheets
