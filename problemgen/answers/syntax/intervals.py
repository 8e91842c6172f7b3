"""Reads an interval in brackets, inequalities or words, or a union of them."""

from functools import cmp_to_key
from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.scoring.accuracy import rounding_explains
from problemgen.answers.scoring.plus_or_minus import both_signs
from problemgen.answers.syntax.one_value import (
    MAX_RESTATEMENTS,
    is_label,
    read_formula,
    read_unlabelled,
    with_decimal_commas,
    without_label,
)
from problemgen.answers.syntax.separators import pieces, restated_entrywise
from problemgen.answers.syntax.tokens import (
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
from problemgen.maths.numeric.tree import (
    INFINITY,
    Node,
    Unreadable,
    bare,
    decimal_of,
    difference,
    infinite,
    is_formula,
    last_place,
    negative,
    rational,
)

_INEQUALITIES = frozenset("<≤>≥")
_MINUS_INFINITY = negative(INFINITY)
_MAX_PIECES = 20
UNSOLVED = "unsolved"


def _interval(low: Node, high: Node, brackets: str) -> Node:
    opening = "(" if infinite(bare(low)) else brackets[0]
    return Node("interval", (low, high), opening + (")" if infinite(bare(high)) else brackets[1]))


def _end(tokens: Tokens, marking: Marking, near: Tokens) -> Node:
    if not tokens:
        raise Unreadable("end-missing", at=near[0].position)
    end = read_unlabelled(without_label(tokens, marking)[1], marking)
    if not (is_formula(end) or infinite(end)):
        raise Unreadable("end-not-number", at=tokens[0].position)
    return end


def _subject(sides: list[Tokens], marking: Marking) -> int | None:
    """Which side of an inequality is the unknown. It may be left out, as in `> 0`."""
    for name in marking.known.variables:
        for index, side in enumerate(sides):
            if [(token.kind, token.text) for token in side] == [("variable", name)]:
                return index
    if not sides[0]:
        return 0
    if marking.known.variables:
        return None
    named = [index for index, side in enumerate(sides) if _is_a_name(side)]
    # π may name a probability, as in `0 < π < 1`, but beside any other name it is the constant.
    return min(named, key=lambda index: written(sides[index]) == "pi", default=None)


def _is_a_name(tokens: Tokens) -> bool:
    """With no variable declared, any name may stand for the unknown."""
    if not tokens or tokens[0].kind == "number" or tokens[0].text in ("oo", "e"):
        return False
    return is_label(tokens) and not any(token.kind in "+-*/^" for token in tokens)


def _unbracketed(tokens: Tokens) -> Tokens:
    return tokens[1:-1] if is_bracketed(tokens) and find(tokens[1:-1], _INEQUALITIES) else tokens


def _inequality(tokens: Tokens, marking: Marking) -> Node:
    marks = find(tokens, _INEQUALITIES)
    sides, signs = cut(tokens, marks), [tokens[index].kind for index in marks]
    subject = _subject(sides, marking)
    if subject is None or not 2 <= len(sides) <= 3 or (len(sides) == 3 and subject != 1):
        letter = marking.known.variables[0] if marking.known.variables else "x"
        raise Unreadable("not-solved", letter, at=tokens[0].position)
    if len({sign in "<≤" for sign in signs}) > 1:
        raise Unreadable("opposite-inequalities", at=tokens[marks[1]].position)
    if signs[0] in ">≥":
        sides, signs, subject = sides[::-1], signs[::-1], len(sides) - 1 - subject
    low = _end(sides[0], marking, tokens) if subject > 0 else _MINUS_INFINITY
    high = _end(sides[-1], marking, tokens) if subject < len(signs) else INFINITY
    return _interval(low, high, ("(" if signs[0] in "<>" else "[") + (")" if signs[-1] in "<>" else "]"))


def _both(tokens: Tokens, marking: Marking) -> Node:
    """Reads two inequalities that hold together, such as `x >= 4 and x <= 24`."""
    tokens = with_decimal_commas(tokens)
    parts = [_unbracketed(part) for part in split(tokens, ("and", ",", ";", "∩", "&", "\n"))]
    if len(parts) == 1 or not all(find(part, _INEQUALITIES) for part in parts):
        return _inequality(tokens, marking)
    halves = sorted(
        (_inequality(part, marking) for part in parts[:3]), key=lambda half: not infinite(half.args[1])
    )
    above, below = halves[0], halves[-1]
    low, high = above.args[0], below.args[1]
    is_pair = len(parts) == 2 and infinite(above.args[1]) and infinite(below.args[0])
    if not is_pair or marking.compare.below(bare(high), bare(low)):
        raise Unreadable("not-one-interval", at=parts[1][0].position)
    return _interval(low, high, above.text[0] + below.text[1])


def _pair(tokens: Tokens, marking: Marking) -> list[Node] | None:
    # R prints the ends with only a space between, but `3 -1` may as well be a difference.
    kinds = [token.kind for token in tokens if token.kind != "\n"]
    is_spaced = kinds in (["number"] * 2, ["-", "number", "number"]) or (
        kinds == ["-", "number"] * 2 and tokens[-2].spaced and not tokens[-1].spaced
    )
    if not (is_spaced or find(tokens, (",", ";"))):
        return None
    ends = pieces(tokens, 2)
    if len(ends) == 2 and is_word(ends[0][0], "upper") and is_word(ends[1][0], "lower"):
        ends.reverse()
    return [_end(end, marking, tokens) for end in ends] if len(ends) == 2 else None


def _in_words(tokens: Tokens, marking: Marking) -> Node:
    """`4 to 24`, `between 4 and 24`, `4, 24` and `14 ± 10`, none of which says whether the ends belong."""
    inclusive, exclusive = is_word(tokens[-1], "inclusive"), is_word(tokens[-1], "exclusive")
    start = int(is_word(tokens[0], "between", "from"))
    inside = trimmed(tokens[start : len(tokens) - (inclusive or exclusive)], (",",))
    marks = [
        i for i, token in outermost(inside) if is_word(token, "to") or token.kind in ("and", "..", "...", "→")
    ]
    if [token.kind for token in inside] == ["number", "-", "number"] and "." in inside[0].text:
        # `0.50–1.69`, as journals print a confidence interval.
        marks = [1] if float(inside[0].text) < float(inside[2].text) else []
    if len(marks) == 1:
        ends = [_end(side, marking, tokens) for side in cut(inside, marks)]
    elif any(token.kind == "±" for token in inside):
        ends = both_signs(read_formula(inside, marking, either_sign=True))
        if marking.compare.below(ends[-1], ends[0]):
            ends.reverse()
    else:
        ends = _pair(inside, marking) or []
    if len(ends) != 2:
        raise Unreadable("not-interval", at=tokens[0].position)
    return _interval(ends[0], ends[1], "[]" if inclusive else "()" if exclusive else "??")


def _piece(tokens: Tokens, marking: Marking) -> list[Node]:
    member = next((i for i, token in enumerate(tokens) if token.kind == "∈" or is_word(token, "in")), None)
    if member and member < len(tokens) - 1 and is_label(tokens[:member]):
        tokens = tokens[member + 1 :]
    if len(tokens) > 1 and is_word(tokens[0], "for", "when", "on"):
        tokens = tokens[1:]
    first, last = tokens[0], tokens[-1]
    if len(tokens) == 1 and (first.kind == "ℝ" or is_word(first, "r", "reals", "all")):
        return [_interval(_MINUS_INFINITY, INFINITY, "()")]
    kinds = [token.kind for token in tokens]
    if kinds in (["∅"], ["{", "}"]) or (len(tokens) == 1 and is_word(first, "none")):
        return []
    if any(token.kind in _INEQUALITIES for token in tokens):
        return [_both(_unbracketed(tokens), marking)]
    if len(sides := split(tokens, ("≠",))) == 2 and (subject := _subject(sides, marking)) is not None:
        gap = _end(sides[1 - subject], marking, tokens)
        return [_interval(_MINUS_INFINITY, gap, "()"), _interval(gap, INFINITY, "()")]
    if is_bracketed(tokens) and first.kind == "{":
        only = _end(tokens[1:-1], marking, tokens)
        return [_interval(only, only, "[]")]
    if first.kind in "([]" and last.kind in ")][" and (ends := _pair(tokens[1:-1], marking)):
        brackets = ("[" if first.kind == "[" else "(") + ("]" if last.kind == "]" else ")")
        return [_interval(ends[0], ends[1], brackets)]
    return [_in_words(tokens, marking)]


def _merged(intervals: list[Node], marking: Marking) -> list[Node]:
    """The same set as intervals that are apart, from left to right."""

    def order(one: Node, other: Node) -> int:
        return marking.compare.below(bare(other), bare(one)) - marking.compare.below(bare(one), bare(other))

    def by_lower_end(one: Node, other: Node) -> int:
        return order(one.args[0], other.args[0]) or (other.text[0] == "[") - (one.text[0] == "[")

    intervals = sorted(intervals, key=cmp_to_key(by_lower_end))
    if any(interval.varies or order(*interval.args) > 0 for interval in intervals):
        return intervals
    merged = intervals[:1]
    for interval in intervals[1:]:
        last = merged[-1]
        gap = order(interval.args[0], last.args[1])
        if gap > 0 or (gap == 0 and last.text[1] != "]" and interval.text[0] != "["):
            merged.append(interval)
            continue
        further = order(interval.args[1], last.args[1])
        if further > 0 or (further == 0 and interval.text[1] == "]"):
            merged[-1] = _interval(last.args[0], interval.args[1], last.text[0] + interval.text[1])
    return merged


def _with_odds_ratio_named(tokens: Tokens) -> Tokens:
    """The OR of `1 < OR < 2` is a name, not a conjunction."""
    relations = {index for index, token in enumerate(tokens) if token.kind in (*_INEQUALITIES, "∈")}
    return [
        token._replace(kind="word") if token.text == "OR" and {index - 1, index + 1} & relations else token
        for index, token in enumerate(tokens)
    ]


def _with_not_equal(tokens: Tokens) -> Tokens:
    """In an interval, the `4!=t` that elsewhere starts with a factorial can only mean 4 ≠ t."""
    for index, (bang, sign) in enumerate(pairwise(tokens)):
        if (bang.kind, sign.kind) == ("!", "=") and not sign.spaced:
            return [*tokens[:index], bang._replace(kind="≠", text="≠"), *tokens[index + 2 :]]
    return tokens


def _inside_bars(tokens: Tokens) -> Tokens:
    if len(tokens) > 2 and tokens[0].kind == tokens[-1].kind == "|":
        return tokens[1:-1]
    return tokens[2:-1] if len(tokens) > 3 and tokens[0].text == "abs" and is_bracketed(tokens[1:]) else ()


def _by_distance(tokens: Tokens, marking: Marking) -> Node | None:
    """`|t| < 5` or `|t - 1| >= 5`. The second is marked unsolved, since it may be the question typed back."""
    marks = find(tokens, _INEQUALITIES)
    if len(marks) != 1:
        return None
    sides, sign = cut(tokens, marks), tokens[marks[0]].kind
    is_reversed = not _inside_bars(sides[0])
    inside = _inside_bars(sides[is_reversed])
    if not inside or _subject([inside[:1]], marking) != 0 or (inside[1:] and inside[1].kind not in "+-"):
        return None
    radius = _end(sides[not is_reversed], marking, tokens)
    if not is_formula(radius) or not marking.compare.below(rational(0), bare(radius)):
        return None
    low, high = negative(bare(radius)), bare(radius)
    if inside[1:]:
        shift = read_formula(inside[1:], marking)
        low, high = difference(low, shift), difference(high, shift)
    brackets = "()" if sign in "<>" else "[]"
    parts = [_interval(low, high, brackets)]
    if (sign in "<≤") == is_reversed:
        parts = [_interval(_MINUS_INFINITY, low, brackets), _interval(high, INFINITY, brackets)]
    return Node("union", tuple(parts), UNSOLVED if inside[1:] else "")


def _worked_out(tokens: Tokens, marking: Marking) -> Node | None:
    """`0.47 ± 1.96 × 0.479 = (-0.47, 1.41)` is its last interval, provided that the working leads there."""
    signs = find(tokens, ("=", "≈"))
    sides = [trimmed(side, ("\n",)) for side in cut(tokens, signs)]
    if not 0 < len(signs) < MAX_RESTATEMENTS or not all(sides):
        return None
    if not any(token.kind == "±" for token in tokens) or any(find(side, _INEQUALITIES) for side in sides):
        return None
    forms = [_piece(side, marking) for side in sides]
    for sign, (before, after) in zip(signs, pairwise(forms), strict=True):
        ends = zip(before[0].args, after[0].args, strict=True) if len(before) == len(after) == 1 else None
        if ends is None or not all(_leads_to(bare(one), bare(other), marking) for one, other in ends):
            raise Unreadable("sides-differ", at=tokens[sign].position)
    return forms[-1][0]


def _leads_to(working: Node, result: Node, marking: Marking) -> bool:
    if not (is_formula(working) and is_formula(result)):
        return False
    if marking.compare.may_be_equal(working, result):
        return True
    digits = decimal_of(result)
    if digits is not None and marking.compare.rounds_or_cuts(result, working, last_place(digits)):
        return True
    # Either side may show fewer digits than were used to work out the other.
    return rounding_explains(difference(working, result), rational(0), marking)


def read_intervals(typed: str, marking: Marking) -> Node:
    tokens = _with_not_equal(_with_odds_ratio_named(marking.tokens(typed)))
    labelled = find(tokens, ("=", "≈", ":"))
    is_overall = labelled and not is_word(tokens[0], "upper")
    if is_overall and not any(token.kind in _INEQUALITIES for token in tokens[: labelled[0]]):
        tokens = restated_entrywise(without_label(tokens, marking)[1])
    if worked := _worked_out(tokens, marking):
        return Node("union", (worked,))
    if is_bracketed(tokens) and tokens[0].kind == "{" and (bars := find(tokens[1:-1], ("|", ":"))):
        tokens = tokens[bars[0] + 2 : -1] or tokens
    if union := _by_distance(tokens, marking):
        return union
    # An interval's brackets need not match, so the unions are found without regard to them.
    joins = [i for i, token in enumerate(tokens) if token.kind in ("∪", "or") or is_word(token, "u", "union")]
    parts = cut(tokens, joins)
    if not all(parts) or len(parts) > _MAX_PIECES:
        raise Unreadable("union-size", _MAX_PIECES, at=tokens[joins[-1]].position)
    intervals = [interval for part in parts for interval in _piece(part, marking)]
    merged = _merged(intervals, marking)
    if len(merged) < len(intervals) and any(tokens[index].kind == "or" for index in joins):
        raise Unreadable("ranges-overlap", at=tokens[joins[0]].position)
    return Node("union", tuple(merged))
