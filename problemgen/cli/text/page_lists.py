"""Scanned pages: what became of each, and whose scripts are whole."""

from collections import Counter
from collections.abc import Iterator, Sequence

from problemgen.course.paper import scripts
from problemgen.course.paper.placing import rivals
from problemgen.course.paper.writers import suggestions
from problemgen.course.store.assignment import Store
from problemgen.course.store.paper_contents import PageState, ScannedPage
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed

_STATES: dict[PageState, str] = {
    "counted": "placed",
    "unused": "unused",
    "empty": "blank",
    "duplicate": "scanned before",
    "extra": "added to a script",
    "conflict": "conflicting",
    "held": "held for approval",
    "unknown": "unknown",
    "unusable": "unusable",
    "set-aside": "set aside",
}
_MOST_LISTED = 20


def pile_line(pages: Sequence[ScannedPage], known: int = 0) -> str:
    """Every page is counted under one state."""
    counts = Counter(page.state for page in pages)
    parts = ", ".join(f"{counts[state]:,} {words}" for state, words in _STATES.items() if counts[state])
    return f"{counted(len(pages), 'page')}: {parts}." + (f" Taken in already: {known:,}." if known else "")


def paper_lines(store: Store, in_full: bool = False) -> Iterator[str]:
    if not (pages := store.scans.pages()):
        return
    if in_full:
        yield pile_line(pages)
    yield from _script_lines(store)
    if troubled := scripts.needing_a_person(store):
        yield f"Pages to look at ({len(troubled):,}). Settle them with: problemgen pages {store.folder}"
        yield from (f"  {page_line(store, page)}" for page in troubled[: None if in_full else _MOST_LISTED])
    for each in suggestions(store):
        if each.students:
            names = " or ".join(student.label for student in each.students)
            command = f"problemgen assign {store.folder} {each.sheet.copy} {each.students[0].id}"
            yield f"Copy {each.sheet.copy} reads '{each.written_id}', so may be by {names}. If so: {command}"


def _script_lines(store: Store) -> Iterator[str]:
    tally = scripts.tally(store)
    line = f"Scripts: {len(tally.complete):,} complete, {len(tally.incomplete):,} with pages missing"
    yield f"{line}, {len(tally.unused):,} unused" + (f", {len(tally.held):,} held." if tally.held else ".")
    for sheet, missing in tally.incomplete:
        yield f"  {sheet.student.label} lacks page{'s' if missing[1:] else ''} {listed(map(str, missing))}."
    if unboxed := [sheet.student.label for sheet in tally.unboxed]:
        yield f"  Written on, but every box is blank, so look at the pages: {listed(unboxed)}."
    if tally.unused:
        yield f"  Unused, so not handed in: {listed(sheet.student.label for sheet in tally.unused)}."


def page_line(store: Store, page: ScannedPage) -> str:
    line = f"Scan {page.id} ({page.source}, page {page.number}): {_STATES[page.state]}."
    if page.sheet:
        what = f"Page {page.page}" if page.page else page.field or "A further side"
        line += f" {what} of {store.sheet(page.sheet).student.label}."
    elif page.sender:
        line += f" From {store.sheet(page.sender).student.label}."
    elif (before := scripts.page_before(store, page)) and before.sheet:
        line += f" It follows a page of {store.sheet(before.sheet).student.label}."
    if page.problem and page.state != "extra":
        line += f" {page.problem}"
    if page.image:
        line += f"\nSee {store.files.path(page.image)}"
    for other in rivals(store, page.id) if page.state == "conflict" else ():
        line += f"\nScan {other.id} has different writing: {store.files.path(other.image)}"
    return line
