"""Which work counts, whose it is and when it came. Files and the browser go by the same five rules.

1. An empty box in a file never erases an answer. Re-sending the same answer, spaces aside, changes nothing
   and is never late.
2. When the owner, the attempt or the order is in doubt, the work is held, the grade stays, and a person is
   shown both sides.
3. Marking a corrected file, or the same file with corrected options, gives what a fresh assignment would.
4. Nothing that a student handed in is thrown away or overwritten.
5. A command that lowers grades, closes sheets or applies a penalty says so, with the numbers.

Nothing here reads or writes the store. `decide` is a function of a sheet's submissions and of what people
chose to do with them, so that no step has to be undone: it is simply asked again. `corrections.py` finds the
row that a corrected file corrects, and `grading/consequences.py` measures what rule 5 reports.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from problemgen.course.handin.key_index import KeyIndex
from problemgen.course.store.contents import Ink, IssuedSheet, Received, Standing, Work
from problemgen.lms.exchange import Submission
from problemgen.support.messages import Message, message

# These doubts are about when work came, so they do not arise if it changes nothing.
_TOO_LATE = ("after-deadline", "after-feedback")
# A space between two values may separate them, as in `1 1/2`, `1, 234` or `2 -3`. No other space matters.
_IDLE_SPACE = re.compile(r"(?<![\w.,)\]]) | (?![\w.(\[]|[-+−]\S)")
# Wrong answers are a classmate's keys by chance, but not this many at once.
_KEYS_TO_DOUBT, _KEYS_TO_DOUBT_A_CHANGE = 3, 2


@dataclass(frozen=True, slots=True)
class Ruling:
    work: Work
    # By id, with the reason, for every submission that does not simply count.
    holds: dict[int, tuple[Standing, Message]]


def decide(submissions: Iterable[Received]) -> Ruling:
    """Submissions are weighed in the order in which they were recorded, each against those that count."""
    scales = _Scales()
    for new in sorted(submissions, key=lambda each: each.id):
        if new.choice == "unmarked":
            scales.holds[new.id] = ("rejected", message("unmarked"))
        elif new.choice == "withdrawn":
            scales.holds[new.id] = ("replaced", message("withdrawn"))
        else:
            scales.weigh(new)
    return Ruling(_work(scales.layers), scales.holds)


class _Scales:
    def __init__(self) -> None:
        # The submissions that count, from the earliest written to the latest.
        self.layers: list[Received] = []
        self.holds: dict[int, tuple[Standing, Message]] = {}
        # Those that are held, by their first readings.
        self._waiting: dict[int, Received] = {}

    def weigh(self, new: Received) -> None:
        corrected: tuple[Standing, Message] = ("replaced", message("corrected", new.id))
        if outdated := self._waiting.pop(new.original, None):
            self.holds[outdated.id] = corrected
        old = next((each for each in self.layers if each.original == new.corrects), None)
        placed = _placed(self.layers, new, old)
        doubt = _doubt(self.layers, placed, new, old)
        counts = new.choice == "approved" or not (doubt or new.choice)
        # The same answers, read again with a worksheet, may prove to be a draft or somebody else's upload.
        if old and (counts or _says_the_same(old, new)):
            self.holds[old.id] = corrected
            self.layers.remove(old)
        if counts:
            self.layers = placed
            if doubt:
                self.holds[new.id] = ("counted", doubt)
            for waiting in list(self._waiting.values()):
                if _agree_somewhere(new, waiting):
                    self._reconsider(waiting)
        elif new.choice == "rejected":
            self.holds[new.id] = ("rejected", doubt or message("rejected"))
        elif doubt:
            self.holds[new.id] = ("held", doubt)
            self._waiting[new.original] = new

    def _reconsider(self, held: Received) -> None:
        """Later work may have left nothing to decide about a held submission."""
        code, work = self.holds[held.id][1].code, _work(self.layers)
        changed = differences(work, laid_over(work, held))
        is_disputed = any(_gives(layer, field) for layer in self.layers for field in changed)
        if code in _TOO_LATE and not changed:
            self.holds[held.id] = ("replaced", message("given-again"))
            del self._waiting[held.original]
        elif code == "unknown-order" and not (held.corrects or is_disputed):
            self.layers = _placed(self.layers, held, None)
            del self.holds[held.id], self._waiting[held.original]


def _agree_somewhere(one: Received, other: Received) -> bool:
    shared = one.answers.keys() & other.answers.keys()
    return any(same_answer(one.answers[field], other.answers[field]) for field in shared)


def _doubt(
    layers: list[Received], placed: list[Received], new: Received, old: Received | None
) -> Message | None:
    """Why `new` cannot count without a person. `placed` is what `layers` would be with it."""
    if not new.doubt and (new.is_live or new.route == "format-1"):
        return None
    too_late = new.doubt is not None and new.doubt.code in _TOO_LATE
    if old and _says_the_same(old, new) and (too_late or new.doubt in (None, old.doubt)):
        return None
    if new.doubt and not too_late:
        return new.doubt
    # Each page of a script has boxes of its own, so there is nothing to compare.
    if not too_late and all(_fields(new).isdisjoint(_fields(other)) for other in layers):
        return None
    before, after = _work(layers), _work(placed)
    changed = differences(before, after)
    if too_late and (changed or (before.changed and after.changed and after.changed > before.changed)):
        return new.doubt
    for other in reversed(layers):
        if other is not old and _has_other_ink(new, other) and _comes_after(new, other) is None:
            return message("other-ink", other.id, other.source)
    for field in changed:
        rival = next((each for each in reversed(layers) if _gives(each, field)), None)
        if rival and rival is not old and _gives(new, field) and _comes_after(new, rival) is None:
            return message("unknown-order", rival.id, rival.source)
    return None


def _fields(layer: Received) -> set[str]:
    return layer.answers.keys() | layer.boxes.keys()


def _says_the_same(old: Received, new: Received) -> bool:
    return same_answers(old.answers, new.answers) and (old.damaged, old.scan) == (new.damaged, new.scan)


def _has_other_ink(new: Received, other: Received) -> bool:
    """Whether they are two writings of one page, even if these are in different boxes."""
    shared = new.boxes.keys() & other.boxes.keys()
    ours, theirs = ({each.boxes[field] for field in shared if _gives(each, field)} for each in (new, other))
    return bool(ours and theirs) and ours != theirs


def _gives(layer: Received, field: str) -> bool:
    if field in layer.boxes:
        return not layer.boxes[field].blank
    return bool(layer.answers.get(field, "").strip()) or (layer.erases and field in layer.answers)


# When it came.


def _placed(layers: list[Received], new: Received, old: Received | None) -> list[Received]:
    """The layers with `new` among them, in place of the earlier reading `old` that it corrects."""
    if old:
        kept = {field: text for field, text in old.answers.items() if not _gives(new, field)}
        damage = {field: old.damaged[field] for field, text in kept.items() if text and field in old.damaged}
        new = replace(new, answers=new.answers | kept, damaged=damage | new.damaged)
        if new.time == old.time:
            new = replace(new, received=old.received, ordered=old.ordered)
            return [new if each is old else each for each in layers]
    others = [each for each in layers if each is not old]
    later = (place for place, each in enumerate(others) if _comes_after(new, each) is False)
    place = next(later, len(others))
    return [*others[:place], new, *others[place:]]


def _comes_after(new: Received, other: Received) -> bool | None:
    """Whether `new` was written after `other`, which was recorded first. None if there is no telling."""
    if new.is_live or new.route == "format-1":
        return new.ordered >= other.ordered
    # Times read in the wrong zone may lie in the future, and still say which came first.
    if new.time and other.time and new.time != other.time and not other.is_live:
        return new.time > other.time
    if (ours := new.account) and (theirs := other.account):
        if ours.upload and theirs.upload and ours.upload != theirs.upload:
            return ours.upload > theirs.upload
        if ours.zipped and theirs.zipped and ours.zipped != theirs.zipped:
            return ours.zipped > theirs.zipped
    if new.saved and other.saved and not other.is_live:
        return new.saved >= other.saved
    if new.is_dated and other.is_dated:
        return new.ordered >= other.ordered
    if new.is_dated:
        return True if new.ordered > other.received else None
    # Tables without times are the instructor's own, and count in the order in which they were marked.
    tables = not any(
        each.route == "pdf" or each.side or each.account or each.is_dated for each in (new, other)
    )
    return True if tables else None


# What it says.


def _work(layers: Sequence[Received]) -> Work:
    work = Work()
    # A sheet with no ink on it was not handed in.
    if any(not layer.side.unused if layer.side else layer.answers for layer in layers):
        for layer in layers:
            work = laid_over(work, layer)
    return work


def laid_over(work: Work, layer: Received) -> Work:
    taken = {field: text for field, text in layer.answers.items() if _replaces(work, layer, field)}
    answers = work.answers | taken
    sound = taken.keys() | {field for field in layer.answers if _gives(layer, field)}
    damaged = {field: cause for field, cause in work.damaged.items() if field not in sound} | layer.damaged
    # Feedback goes back to a sheet's latest account, which must never be a classmate's.
    account = None if layer.doubt and layer.doubt.code == "other-account" else layer.account
    after = replace(
        work,
        answers=answers,
        damaged=damaged,
        skipped=tuple(field for field in _skipped(work, layer) if field not in answers),
        boxes=_boxes(work, layer),
        attached=_attached(work, layer),
        ordered=max(layer.ordered, work.ordered or layer.ordered),
        account=account or work.account,
    )
    if not _is_new_work(work, after, layer):
        return after
    flagged = account is not None and account.late and not layer.time
    return replace(after, changed=layer.time or work.changed, flagged_late=flagged)


def _skipped(work: Work, layer: Received) -> Iterable[str]:
    """Once answers come on paper, a box that is empty on screen may be filled on a page that is missing."""
    if layer.boxes:
        return () if any(_gives(layer, field) for field in layer.boxes) else work.skipped
    on_paper = layer.is_live and any(not ink.blank for ink in work.boxes.values())
    return work.skipped if on_paper else dict.fromkeys(work.skipped + layer.skipped)


def _boxes(work: Work, layer: Received) -> dict[str, Ink]:
    """Typing takes the place of a short answer on paper, and stands beside a picture."""
    boxes = {
        field: ink
        for field, ink in work.boxes.items()
        if not _gives(layer, field) or (ink.kind == "picture" and not ink.blank)
    }
    for field, ink in layer.boxes.items():
        if not (ink.blank and (field in boxes or work.answers.get(field, "").strip())):
            boxes[field] = ink
    return boxes


def _attached(work: Work, layer: Received) -> dict[str, tuple[int, ...]]:
    if not (layer.side and (field := layer.side.attached_to)):
        return work.attached
    return work.attached | {field: tuple(dict.fromkeys((*work.attached.get(field, ()), layer.side.scan)))}


def _replaces(work: Work, layer: Received, field: str) -> bool:
    if field in work.answers and field in layer.boxes and layer.boxes[field].kind == "picture":
        return False
    if field not in work.answers or layer.route == "format-1" or (layer.route == "typed" and not layer.doubt):
        return True
    return _gives(layer, field) and not same_answer(layer.answers[field], work.answers[field])


def _is_new_work(before: Work, after: Work, layer: Received) -> bool:
    """Whether the layer's time becomes the time at which the sheet was handed in."""
    # Release 0.1.0 compared answers to the letter, and the grades that it gave stand.
    plain = str if layer.route == "format-1" else _without_spaces
    return before.damaged != after.damaged or any(
        plain(after.answers[field]) != plain(before.answers.get(field, ""))
        or after.ink(field) != before.ink(field)
        for field in layer.answers
    )


def differences(before: Work, after: Work) -> tuple[str, ...]:
    """The fields whose answer is not the same in both."""
    return tuple(
        field
        for field in after.answers | before.answers
        if not same_answer(after.answers.get(field, ""), before.answers.get(field, ""))
        or after.damaged.get(field) != before.damaged.get(field)
        or after.ink(field) != before.ink(field)
    )


def same_answer(one: str, other: str) -> bool:
    return one == other or _tidy(one) == _tidy(other)


def same_answers(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    return all(same_answer(one.get(field, ""), other.get(field, "")) for field in {*one, *other})


def _tidy(text: str) -> str:
    return _IDLE_SPACE.sub("", " ".join(text.split()))


def _without_spaces(text: str) -> str:
    return "".join(text.split())


# Whose it is. A PDF and a link say so themselves, so these are for rows, where anyone can type any id.


def attempt_for(
    row: Submission, attempts: Sequence[tuple[IssuedSheet, Work]], keys: KeyIndex
) -> tuple[IssuedSheet, Message | None]:
    """The attempt that a row answers, by its time and by whose keys and earlier answers it repeats."""
    sheets = [sheet for sheet, _ in attempts]
    current = [sheets[0], *(sheet for sheet in sheets[1:] if not row.time or sheet.issued <= row.time)][-1]
    if len(sheets) == 1:
        return current, None
    given = {field: text for field, text in row.answers.items() if text.strip()}
    fits = [
        len(keys.fitting(given, sheet) | {f for f in given if same_answer(given[f], work.answers.get(f, ""))})
        for sheet, work in attempts
    ]
    best = [sheet for sheet, fit in zip(sheets, fits, strict=True) if fit == max(fits)]
    if best == [current] or (row.time and (current in best or 2 * max(fits) <= len(given))):
        return current, None
    if len(best) == 1 and not row.time and 2 * max(fits) > len(given):
        return best[0], None
    return current, message("which-attempt", current.attempt)


def likelier_owners(
    row: Submission, sheet: IssuedSheet, work: Work, keys: KeyIndex, accounted_for: Collection[str]
) -> list[IssuedSheet]:
    """Classmates whose sheet the row answers, if it may be theirs under a mistyped id.

    Where the classmate has work of their own and nothing would be replaced, it is a copy, and is marked.
    """
    replaces = any(
        text.strip() and (earlier := work.answers.get(field, "").strip()) and not same_answer(text, earlier)
        for field, text in row.answers.items()
    )
    others = keys.better_sheets(row.answers, sheet, _KEYS_TO_DOUBT_A_CHANGE if replaces else _KEYS_TO_DOUBT)
    return [other for other in others if replaces or other.student.id not in accounted_for]


def doubt_in_file(
    row: Submission, above: Sequence[Submission], sheet: IssuedSheet, keys: KeyIndex
) -> Message | None:
    """A draft is held, and so is a row that would undo a right answer just by being lower in its table."""
    if row.draft:
        return message("draft")
    for earlier in above:
        if not (row.time or earlier.time):
            lost = keys.fitting(earlier.answers, sheet) - keys.fitting(row.answers, sheet)
            if any(row.answers.get(field, "").strip() for field in lost):
                return message("second-row", earlier.source)
    return None
