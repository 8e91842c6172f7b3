"""`unmark`: taking back what was marked by mistake."""

import re
from collections.abc import Iterable
from pathlib import Path

from problemgen.course.handin.rehearsal import end_rehearsal
from problemgen.course.handin.submissions import apply_rules, log_choice
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Received
from problemgen.errors import UserError


def unmark(store: Store, names: Iterable[str], who: str, undo: bool = False) -> int:
    """Stop counting submissions that were loaded by mistake, or count them again. Returns how many."""
    with store.writing():
        found = {each.id: each for name in names for each in _named(store, name)}.values()
        if undo:
            chosen = [each for each in found if each.choice == "unmarked"]
        else:
            chosen = [each for each in found if each.choice in (None, "approved")]
        for each in chosen:
            store.hand_ins.choose(each.id, None if undo else "unmarked")
            log_choice(store, who, "Restored" if undo else "Unmarked", each)
        if any(each.route == "model" for each in chosen):
            end_rehearsal(store)
        for sheet in {each.sheet for each in chosen}:
            apply_rules(store, sheet)
    return len(chosen)


def _named(store: Store, name: str) -> list[Received]:
    """The submission with this number, or all that came from the file, folder or zip of this name."""
    if number := re.fullmatch(r"#?(\d{1,18})", name):
        found = [one] if (one := store.hand_ins.numbered(int(number[1]))) else []
    else:
        within = re.compile(rf"(?:^|[/\\]|: ){re.escape(str(Path(name)))}(?:$|[/\\]|[,:] )")
        found = [each for each in store.hand_ins.everything() if within.search(each.source)]
    if not found:
        raise UserError(
            f"No submission came from '{name}'. Give the file's name alone, or a number from `show`."
        )
    return found
