"""Finds the entries of a list, a set or a matrix row, whatever separates them."""

from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.syntax.one_value import (
    EQUALS,
    is_label,
    is_tight_comma,
    label_signs,
    read_term,
    read_unlabelled,
    without_label,
)
from problemgen.answers.syntax.parser import STARTS_ATOM
from problemgen.answers.syntax.tokens import (
    CLOSER_OF,
    CLOSERS,
    Tokens,
    cut,
    find,
    is_bracketed,
    is_word,
    outermost,
    split,
    trimmed,
    written,
)
from problemgen.maths.numeric.tree import MAX_ENTRIES, Node, Unreadable, bare

SEPARATORS = frozenset({",", ";", "\n", "&", "→", "and"})
_ENDS_ENTRY = frozenset({"number", "variable", "constant", "name", "%", "!", *CLOSERS})


def _cut_before(tokens: Tokens, starts: list[int]) -> list[Tokens]:
    edges = [0, *sorted(starts), len(tokens)]
    return [tokens[start:end] for start, end in pairwise(edges)]


def _at_spaces(tokens: Tokens, expected: int | None, groups: bool) -> list[Tokens]:
    """With no separator typed, spaces do. `2 3` is surely two entries; `2 -3` and `2 ln 3` may be one."""
    sure, signs, possible = [], [], []
    for index, token in outermost(tokens):
        if index == 0 or tokens[index - 1].kind not in _ENDS_ENTRY or tokens[index - 2].kind == "_":
            continue
        if groups and token.kind in CLOSER_OF and tokens[index - 1].kind in CLOSERS:
            sure.append(index)
        elif not token.spaced:
            continue
        elif token.kind in ("number", "name", "word") or token.text in ("undefined", "oo"):
            sure.append(index)
        elif token.kind in ("+", "-", "±") and index + 1 < len(tokens) and not tokens[index + 1].spaced:
            signs.append(index)
        elif token.kind in STARTS_ATOM:
            possible.append(index)
    for starts in (sure, sure + signs, sure + signs + possible):
        if len(starts) + 1 == expected:
            return _cut_before(tokens, starts)
    doubtful = possible if sure else signs
    if expected and len(sure) >= expected:
        # Too many entries may be a mixed number, `1 1/2`, or grouped thousands, `12 000`.
        fractions = {index - 1 for index in find(tokens, ("/",))}
        doubtful = doubtful or [
            i for i in sure if i in fractions or (len(tokens[i].text) == 3 and tokens[i].text.isdigit())
        ]
    if doubtful:
        raise Unreadable("ambiguous-space", at=tokens[doubtful[0]].position)
    return _cut_before(tokens, sure + signs)


def _at_marks(tokens: Tokens, marks: list[int]) -> list[Tokens]:
    for one, other in pairwise(marks):
        if other == one + 1 and tokens[one].kind == tokens[other].kind != "\n":
            raise Unreadable("entry-missing", at=tokens[other].position)
    return [piece for piece in cut(tokens, marks) if piece]


def pieces(
    tokens: Tokens, expected: int | None, separators: frozenset[str] = SEPARATORS, groups: bool = False
) -> list[Tokens]:
    """`expected` is the number of entries asked for; `groups` says that entries may be bracketed."""
    tokens = trimmed(tokens, separators)
    marks = find(tokens, separators)
    if len(marks) >= 2 * MAX_ENTRIES:
        raise Unreadable("too-many-entries", MAX_ENTRIES, at=tokens[marks[-1]].position)
    if not marks:
        return _at_spaces(tokens, expected, groups) if tokens else []
    every = _at_marks(tokens, marks)
    tight = {index for index in marks if is_tight_comma(tokens, index)}
    if not tight or any(index + 2 in tight for index in tight):
        return every
    # Commas between digits may be decimal marks, if something else separates the entries.
    others = [index for index in marks if index not in tight]
    spaced = not others and any(
        token.spaced and token.kind in ("number", "-") and tokens[index - 1].kind == "number"
        for index, token in enumerate(tokens[1:], 1)
    )
    if not (others or spaced or expected == 1):
        return every
    decimals = _at_marks(tokens, others) if others else _at_spaces(tokens, expected, groups)
    if len(decimals) == expected or spaced:
        return decimals
    if len(every) == expected:
        return every
    if any(tokens[index].kind == ";" for index in others):
        return decimals
    if expected is None and not groups:
        raise Unreadable("comma-or-separator", at=tokens[min(tight)].position)
    return every


def _is_point(tokens: Tokens) -> bool:
    return is_bracketed(tokens) and bool(find(tokens[1:-1], (",", ";")))


def read_entry(tokens: Tokens, marking: Marking, like: Node | None = None, either_sign: bool = False) -> Node:
    """A value or a point, with the label it was given."""
    label, tokens = without_label(tokens, marking)
    size = len(like.args) if like and like.op == "point" else None
    is_term = marking.key.names and size is None and read_term(tokens, marking)
    if not is_term and (_is_point(tokens) or (size and is_bracketed(tokens))):
        coordinates = [without_label(piece, marking) for piece in pieces(tokens[1:-1], size)]
        names = [written(name) for name, _ in coordinates if name]
        if names != sorted(names) and names[0] != "x":
            raise Unreadable("coordinate-labels-in-doubt", at=tokens[0].position)
        entry = Node("point", tuple(read_unlabelled(piece, marking, either_sign) for _, piece in coordinates))
    else:
        entry = read_unlabelled(tokens, marking, either_sign)
    return Node("labelled", (entry,), written(label)) if label else entry


def restated_entrywise(tokens: Tokens) -> Tokens:
    """Turns `(1/3, 2/3) ≈ (0.33, 0.67)` into `(1/3 ≈ 0.33, 2/3 ≈ 0.67)`."""
    equals = find(tokens, EQUALS)
    sides = cut(tokens, equals)
    if len(sides) != 2 or not all(side and side[0].kind in CLOSER_OF for side in sides):
        return tokens
    brackets = {(side[0].kind, side[-1].kind) for side in sides}
    exact, rounded = (split(side[1:-1], (",",)) for side in sides)
    is_pair = len(brackets) == 1 and all(len(list(outermost(side))) == 2 for side in sides)
    if not is_pair or len(exact) != len(rounded):
        return tokens
    sign = tokens[equals[0]]
    comma = sign._replace(kind=",", text=",", spaced=True)
    inside = [token for a, b in zip(exact, rounded, strict=True) for token in (comma, *a, sign, *b)]
    return [tokens[0], *inside[1:], tokens[-1]]


def without_overall_label(tokens: Tokens, marking: Marking) -> Tokens:
    """Drops the `b =` of `b = (-5, 2)`, but leaves the labels of `TP = 2, FP = 1` to their entries."""
    tokens = trimmed(tokens, ("\n",))
    equals = find(tokens, label_signs(marking))
    is_overall = len(equals) == 1 or equals[:1] == [0] or not find(tokens, SEPARATORS | {"number"})
    return restated_entrywise(without_label(tokens, marking)[1] if is_overall else tokens)


def _unwrapped(tokens: Tokens, of_points: bool) -> Tokens:
    if [token.kind for token in tokens[-2:]] == ["^", "word"] and tokens[-1].text == "T":
        tokens = tokens[:-2]
    if tokens and tokens[0].text == "c" and is_bracketed(tokens[1:]) and tokens[0].kind == "word":
        tokens = tokens[1:]
    if not is_bracketed(tokens):
        return tokens
    inside = trimmed(tokens[1:-1], SEPARATORS)
    is_one_point = (
        of_points and inside and not any(_is_point(p) for p in cut(inside, find(inside, SEPARATORS)))
    )
    return tokens if is_one_point and tokens[0].kind == "(" else inside


def _sharing_values(tokens: Tokens, expected: int, marking: Marking) -> list[Node] | None:
    """`s = t = 0, u = 1` is three entries, if three were asked for."""
    parts = [split(piece, ("=",)) for piece in split(tokens, SEPARATORS) if piece]
    names = [name for *names, _ in parts for name in names]
    if not len(parts) < len(names) == expected or not all(len(sides) > 1 and all(sides) for sides in parts):
        return None
    if len(set(map(written, names))) < expected or not all(is_label(name) for name in names):
        return None
    values = [read_unlabelled(sides[-1], marking) for sides in parts]
    if len(parts) == 1:
        return values * expected
    shared = zip(parts, values, strict=True)
    return [Node("labelled", (value,), written(name)) for sides, value in shared for name in sides[:-1]]


def _with_heading(entries: list[Node], tokens: Tokens, marking: Marking) -> list[Node]:
    """Hands out the names of `(TP, FP) = (3, 4)`. The name in `TP = 3, 4` may be the first entry's."""
    signs = find(tokens, label_signs(marking))
    heading = tokens[: signs[0]] if len(signs) == 1 else ()
    names = split(heading[1:-1] if is_bracketed(heading) else heading, (",",))
    if not heading or len(entries) < 2 or any(entry.op == "labelled" for entry in entries):
        return entries
    if len(names) == 1 and not is_bracketed(tokens[signs[0] + 1 :]):
        return [Node("labelled", (entries[0],), written(heading)), *entries[1:]]
    if len(names) != len(entries):
        return entries
    return [Node("labelled", (entry,), written(name)) for entry, name in zip(entries, names, strict=True)]


def read_entries(typed: str, marking: Marking, like: Node | None, is_set: bool) -> list[Node]:
    """`like` is the key, of which only the shape is used. The size of a set is part of the secret."""
    first = bare(like.args[0]) if like and like.args else None
    of_points = first is not None and first.op == "point"
    expected = len(like.args) if like and not is_set else None
    whole = marking.tokens(typed)
    if expected and not of_points and (shared := _sharing_values(whole, expected, marking)):
        return shared
    tokens = _unwrapped(without_overall_label(whole, marking), of_points)
    if len(tokens) == 1 and (tokens[0].kind == "∅" or is_word(tokens[0], "none", "nothing")):
        return []
    separators = SEPARATORS | {"or"} if is_set else SEPARATORS
    if marking.key.names and "+" not in marking.key.names and not marking.key.variables:
        separators |= {"+"}
    marks = find(trimmed(tokens, separators), separators)
    if like is None or (marks and marking.key.names):
        # Neither an author's key nor a list of names has decimal commas.
        expected = len(marks) + 1
    found = pieces(tokens, expected, separators, groups=of_points or bool(marking.key.names))
    if len(found) > MAX_ENTRIES:
        raise Unreadable("too-many-entries", MAX_ENTRIES, at=found[MAX_ENTRIES][0].position)
    return _with_heading([read_entry(piece, marking, first, is_set) for piece in found], whole, marking)
