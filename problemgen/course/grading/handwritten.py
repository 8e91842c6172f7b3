"""A reading may give marks unaided. Only a person's confirmation may take them away."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from problemgen.answers.records import Result, Verdict
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.questions.marking.outcomes import MAY_FOLLOW
from problemgen.support.messages import Message, message

UNCONFIRMED = "unconfirmed"
MAY_BE_ELSEWHERE = "may-be-elsewhere"


class Unseen(NamedTuple):
    """Ink that no person has read."""

    # Why it waits, if it does not earn full marks.
    code: str
    may_earn: bool
    # None if the ink is not in the answer's box.
    box: int | None
    attached: tuple[int, ...]


def unseen_in(box: WrittenBox | None, attached: tuple[int, ...], text: str) -> Unseen | None:
    has_text = bool(text.strip())
    if not box or box.is_settled:
        return Unseen("in-picture", has_text, None, attached) if attached else None
    if box.kind == "picture" or box.confirmation:
        return Unseen("in-picture", has_text, box.id, attached)
    return Unseen(UNCONFIRMED, has_text and not box.doubt, box.id, attached)


def unseen_elsewhere(box: WrittenBox) -> Unseen:
    """An empty box, whose answer may be among the writing that its script has outside the boxes."""
    return Unseen(MAY_BE_ELSEWHERE if box.kind == "picture" else UNCONFIRMED, False, None, ())


def mark_with_care(
    mark: Callable[[Mapping[str, Message]], dict[str, Result]],
    rests_on: Callable[[str], Collection[str]],
    lost: Mapping[str, Message],
    unseen: Mapping[str, Unseen],
    missing: Collection[str],
    marked_by_hand: Collection[str],
) -> dict[str, Result]:
    """Results by answer name. `mark` is given the answers to leave out, and `missing` are on absent pages."""
    waiting = {name: message(ink.code) for name, ink in unseen.items() if not ink.may_earn} | dict(lost)
    results = mark(waiting)
    # Leaving one reading out may take away what another followed from.
    while short := [name for name in unseen if name not in waiting and results[name].credit != 1]:
        waiting |= {name: message(unseen[name].code) for name in short}
        results = mark(waiting)
    unknown = {*(name for name in unseen if name in waiting), *missing}
    # What a marker judges will never be confirmed, so a person has to follow it through.
    judged = {*marked_by_hand, *(name for name, ink in unseen.items() if ink.code != UNCONFIRMED)}
    for name, result in results.items() if unknown else ():
        is_open = name not in waiting and result.credit != 1 and result.verdict != Verdict.BLANK
        if is_open and (earlier := unknown.intersection(rests_on(name))):
            why = message("after-unconfirmed" if earlier - judged else MAY_FOLLOW)
            results[name] = Result(Verdict.REVIEW, None, why, result.read_as)
    return results
