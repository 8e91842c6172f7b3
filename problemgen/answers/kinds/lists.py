"""`list`: entries in order, each earning its share. A curve's points are compared as the path they trace."""

from dataclasses import replace
from string import ascii_uppercase

from problemgen.answers.context import Marking, review
from problemgen.answers.records import Key, Result, Shape, Verdict
from problemgen.answers.scoring.entries import judge_entry, tally
from problemgen.answers.syntax.labels import in_order_asked
from problemgen.answers.syntax.letters import letters_in
from problemgen.answers.syntax.numbering import BEFORE_LETTERS, BEFORE_VALUES, without_numbering
from problemgen.answers.syntax.separators import read_entries
from problemgen.maths.numeric.tree import MAX_ENTRIES, Node, Unreadable, bare, difference, is_formula, product
from problemgen.support.messages import message
from problemgen.support.translation import gettext


def _matching(typed: str, marking: Marking, expected: int) -> Node:
    letters = letters_in(typed, marking, None)
    has_own_letters = len(letters) == 2 * expected and ascii_uppercase.startswith(letters[::2])
    if has_own_letters or ("-" in typed and len(letters) != expected):
        raise Unreadable("letter-count", expected)
    return Node("list", tuple(Node("term", (Node("name", text=letter),)) for letter in letters))


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    if marking.key.options:
        typed = without_numbering(typed, BEFORE_LETTERS)
        if like and not {"=", ":"} & set(typed):
            return _matching(typed, marking, len(like.args))
    elif like:
        typed = without_numbering(typed, BEFORE_VALUES, marking.known.variables)
    entries = read_entries(typed, marking, like, is_set=False)
    if marking.key.options and any(len(bare(entry).args) > 1 for entry in entries):
        raise Unreadable("letters-run-together")
    return Node("list", tuple(in_order_asked(entries, marking)))


def _in_order(given: tuple[Node, ...], wanted: tuple[Node, ...], marking: Marking) -> Result:
    results = [judge_entry(entry, right, marking) for entry, right in zip(given, wanted, strict=False)]
    # Each entry too many costs a right one, so that nothing is gained by listing more.
    return tally(results, len(wanted), marking, penalty=max(0, len(given) - len(wanted)))


def _is_curve(points: tuple[Node, ...]) -> bool:
    return all(
        point.op == "point" and len(point.args) == 2 and all(is_formula(bare(c)) for c in point.args)
        for point in map(bare, points)
    )


def _lies_between(before: Node, point: Node, after: Node, marking: Marking) -> bool:
    ax, ay = (difference(bare(p), bare(q)) for p, q in zip(point.args, before.args, strict=True))
    bx, by = (difference(bare(p), bare(q)) for p, q in zip(after.args, point.args, strict=True))
    if marking.compare.value(difference(product(ax, by), product(ay, bx))) != 0:
        return False
    onwards = marking.compare.value(Node("sum", (product(ax, bx), product(ay, by))))
    return onwards is not None and onwards >= 0


def _corners(points: tuple[Node, ...], marking: Marking) -> tuple[Node, ...]:
    corners: list[Node] = []
    for point in map(bare, points):
        if len(corners) >= 2 and _lies_between(corners[-2], corners[-1], point, marking):
            corners.pop()
        corners.append(point)
    return tuple(corners)


def _is_rearranged(given: tuple[Node, ...], wanted: tuple[Node, ...], marking: Marking) -> bool:
    if all(judge_entry(entry, right, marking).credit for entry, right in zip(given, wanted, strict=False)):
        return False
    left = list(wanted)
    for entry in given:
        match = next((right for right in left if judge_entry(entry, right, marking).credit), None)
        if match is None:
            return False
        left.remove(match)
    return not left


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    result = _in_order(answer.args, wanted.args, marking)
    if result.verdict in (Verdict.CORRECT, Verdict.INEXACT):
        return result
    if marking.key.path and _is_curve(answer.args) and _is_curve(wanted.args):
        given, right = _corners(answer.args, marking), _corners(wanted.args, marking)
        as_paths = _in_order(given, right, marking), _in_order(given[::-1], right, marking)
        return max(result, *as_paths, key=lambda result: result.credit or 0)
    are_points = [{bare(entry).op == "point" for entry in side.args} for side in (answer, wanted)]
    if marking.key.in_question and are_points == [{True}, {False}]:
        return review("pairs-for-values")
    if not _is_rearranged(answer.args, wanted.args, marking):
        return result
    if marking.key.in_question and are_points[1] == {True}:
        return review("points-reordered")
    labels = {entry.text for entry in answer.args if entry.op == "labelled"}
    if not marking.key.labels and len(labels) == len(answer.args) > 1:
        return review("labels-reordered")
    return result if result.credit is None else replace(result, why=message("entries-misplaced"))


def hint(key: Key, shape: Shape) -> str:
    if key.path:
        return gettext("points in order")
    if key.options:
        return gettext("{count} letters in order", count=shape.entries)
    if shape.points:
        return gettext("{count} points in order", count=shape.entries)
    return gettext("{count} values in order", count=shape.entries)


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    """It has the key's length only where the sheet gives that away."""
    is_told = key.options or key.labels or shape.entries == len(wanted.args)
    entry = "A" if key.options else "(0, 0)" if key.path or shape.points else "0"
    return replace(key, value=", ".join([entry] * (len(wanted.args) if is_told else MAX_ENTRIES // 4)))
