"""The ways to take the commas, points and semicolons of an answer, where the decimal mark is a comma."""

import re
from collections.abc import Iterator

from problemgen.answers.records import Key
from problemgen.answers.syntax.normalising import Rewritten, rewrite, rules

# Where a number starts and ends, unless it is one of a run such as `1,2,3` or `0.5,1`.
_START, _END = r"(?<![\d._])(?<!\d,)(?<!_\{)", r"(?![,.]?\d)"
_LEADING_GROUP = rf"{_START}([1-9]\d{{0,2}})"
# The comma of `1/2,3/4` parts two fractions.
_DECIMAL_COMMA = re.compile(rf"{_START}(?!(?<=/)\d+,\d+/)(\d+),(\d+){_END}")
_COMMA_BEFORE_THREE = re.compile(rf"{_LEADING_GROUP},(\d{{3}}){_END}")
_POINT_BEFORE_THREE = re.compile(rf"{_LEADING_GROUP}\.(\d{{3}})(?![eE]){_END}")


def _with_point(number: re.Match[str]) -> str:
    return f"{number[1]}.{number[2]}"


def _ungrouped(number: re.Match[str]) -> str:
    return number[0].replace(".", "").replace(",", ".")


def _comma_in_brackets(semicolon: re.Match[str]) -> str:
    before = semicolon.string[: semicolon.start()]
    return ", " if sum(map(before.count, "([{")) > sum(map(before.count, ")]}")) else ";"


_CERTAIN = rules(
    (r"(?<=\d)\{,\}(?=\d)", "."), (rf"{_LEADING_GROUP}(?:\.\d{{3}}){{2,}}(?:,\d+)?{_END}", _ungrouped)
)
_GROUPED_DECIMAL = rules((rf"{_LEADING_GROUP}\.\d{{3}},\d+{_END}", _ungrouped))
_ROUND_THOUSANDS = rules((rf"{_LEADING_GROUP}\.000{_END}", _ungrouped))
_THOUSANDS = ((_POINT_BEFORE_THREE, _ungrouped),)
_DECIMALS = ((_DECIMAL_COMMA, _with_point),)
_THREE_PLACES = ((_COMMA_BEFORE_THREE, _with_point),)
_SEMICOLONS = rules((r"(?<!\\);", _comma_in_brackets))
# German schools write a point as (1|2).
_BARRED_POINTS = rules((r"(?<![\w)])\(([^()|]+)\|([^()|]+)\)", lambda point: f"({point[1]}, {point[2]})"))


def has_numbers(key: Key) -> bool:
    """Among names and letters, a comma is never a decimal mark."""
    kind = key.traits
    return not (key.names or key.options or kind.letters or kind.by_hand or kind.written_as == "term")


def _with_usual_points(typed: Rewritten, key: Key) -> Rewritten:
    """A point is a calculator's decimal mark, except beside decimal commas and in a whole `1.000`."""
    if _DECIMAL_COMMA.search(typed[0]):
        return rewrite(_THOUSANDS, *typed)
    return rewrite(_ROUND_THOUSANDS, *typed) if key.dp == 0 or not key.is_approximate else typed


def spellings_in_points(typed: Rewritten, key: Key, has_rows: bool) -> Iterator[Rewritten]:
    """The text with decimal points: first with every comma that could be one, and last with none."""
    separators = () if has_rows else _SEMICOLONS
    if not has_numbers(key):
        yield rewrite(separators, *typed)
        return
    if key.traits.is_collection or key.condition:
        separators += _BARRED_POINTS
    as_decimals = _CERTAIN + _GROUPED_DECIMAL + _DECIMALS + separators
    yield rewrite(as_decimals, *_with_usual_points(typed, key))
    yield rewrite(_CERTAIN + _THREE_PLACES, *typed)
    yield rewrite(_CERTAIN, *typed)


def with_points(typed: str) -> str:
    return _DECIMAL_COMMA.sub(_with_point, typed)


def with_points_taken_otherwise(typed: str) -> list[str]:
    """`1.500` as fifteen hundred, and as one and a half. Both come back as they would be typed."""
    others = (_POINT_BEFORE_THREE.sub(meaning, typed) for meaning in (r"\1\2", r"\1,\2"))
    return [other for other in others if other != typed]


def with_commas_taken_otherwise(typed: str) -> list[str]:
    """`1,500` as fifteen hundred, and `1,5` as two entries."""
    others = [_COMMA_BEFORE_THREE.sub(r"\1\2", typed)]
    # Whoever separates with semicolons means every comma as a decimal mark.
    if ";" not in typed:
        others.append(re.sub(r"(?<=\d),(?=\d)", ", ", typed))
    return [other for other in others if other != typed]
