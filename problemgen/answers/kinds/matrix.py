"""`matrix`: a table of the right shape, each entry earning its share."""

from dataclasses import replace
from itertools import pairwise

from problemgen.answers.context import Marking, incorrect
from problemgen.answers.records import Key, Result, Shape, Verdict
from problemgen.answers.scoring.entries import are_right_in_some_order, judge_entry, tally
from problemgen.answers.syntax.one_value import read_formula, read_unlabelled
from problemgen.answers.syntax.separators import SEPARATORS, pieces, without_overall_label
from problemgen.answers.syntax.tokens import (
    CLOSER_OF,
    CLOSERS,
    Tokens,
    find,
    is_bracketed,
    outermost,
    split,
    trimmed,
)
from problemgen.maths.numeric.tree import MAX_ENTRIES, Node, Unreadable, map_entries, product
from problemgen.support.messages import message
from problemgen.support.translation import current_language, gettext


def _without_factor(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Parts the `1/4` of `1/4 [1, 2; 3, 4]` from the table."""
    start = max(find(tokens, ("[",)), default=0)
    factor, table = trimmed(tokens[:start], ("*",)), tokens[start:]
    if factor and is_bracketed(table) and not find(factor, SEPARATORS | {"["}):
        return factor, table
    return (), tokens


def _bracketed_rows(tokens: Tokens) -> list[Tokens]:
    """The rows, if each has its own brackets and there is nothing else."""
    outside = [(index, token) for index, token in outermost(tokens) if token.kind not in SEPARATORS]
    openers, closers = outside[::2], outside[1::2]
    if len(openers) != len(closers) or not all(
        opener.kind in CLOSER_OF and closer.kind in CLOSERS
        for (_, opener), (_, closer) in zip(openers, closers, strict=True)
    ):
        return []
    rows = [tokens[start + 1 : end] for (start, _), (end, _) in zip(openers, closers, strict=True)]
    # `(1+x) (1-x)` is two entries.
    is_entries = all(t.kind == "(" for _, t in openers) and not any(map(_has_several, rows))
    return [] if is_entries else rows


def _has_several(tokens: Tokens) -> bool:
    side_by_side = any(a.kind == b.kind == "number" for a, b in pairwise(tokens))
    return side_by_side or bool(find(tokens, SEPARATORS))


def _plain_rows(tokens: Tokens) -> list[Tokens]:
    lines = split(tokens, ("\n",))
    rows = lines if len(lines) > 1 else split(tokens, (";",))
    return [row for row in rows if trimmed(row, SEPARATORS)]


def _is_run_together(cells: list[list[Tokens]], like: Node) -> bool:
    """Whether all the entries are in one row or, where lists take semicolons, in one column."""
    rows, columns = len(like.args), len(like.args[0].args)
    if len(cells) * len(cells[0]) != rows * columns:
        return False
    is_one_column = len(cells[0]) == 1 < columns and current_language().has_decimal_comma
    return is_one_column or len(cells) == 1 < rows


def read(typed: str, marking: Marking, like: Node | None) -> Node:
    factor, tokens = _without_factor(without_overall_label(marking.tokens(typed), marking))
    start = tokens[0].position
    tokens = trimmed(tokens[1:-1] if is_bracketed(tokens) else tokens, SEPARATORS)
    bracketed = _bracketed_rows(tokens)
    rows = bracketed or _plain_rows(tokens)
    columns = len(like.args[0].args) if like else None
    cells = [pieces(row, columns) for row in rows]
    if not cells or not all(cells) or sum(map(len, cells)) > MAX_ENTRIES:
        raise Unreadable("matrix-size", MAX_ENTRIES, at=start)
    for row in cells:
        if len(row) != len(cells[0]):
            raise Unreadable("ragged-rows", at=row[0][0].position)
    if like and not bracketed and _is_run_together(cells, like):
        raise Unreadable("rows-run-together", at=start)
    read_rows = (Node("list", tuple(read_unlabelled(cell, marking) for cell in row)) for row in cells)
    table = Node("matrix", tuple(read_rows))
    if not factor:
        return table
    scale = read_formula(factor, marking)
    return map_entries(table, lambda entry: product(scale, entry))


def _entrywise(rows: list[tuple[Node, ...]], wanted: Node, marking: Marking) -> Result:
    if [len(row) for row in rows] != [len(row.args) for row in wanted.args]:
        return incorrect("wrong-dimensions")
    results = [
        judge_entry(entry, right, marking)
        for row, right_row in zip(rows, wanted.args, strict=True)
        for entry, right in zip(row, right_row.args, strict=True)
    ]
    return tally(results, len(results), marking)


def judge(answer: Node, wanted: Node, marking: Marking) -> Result:
    rows = [row.args for row in answer.args]
    result = _entrywise(rows, wanted, marking)
    if result.credit == 1 or result.credit is None:
        return result
    if _entrywise(list(zip(*rows, strict=True)), wanted, marking).verdict is Verdict.CORRECT:
        return Result(result.verdict, result.credit, message("transposed"))
    given, right = ([entry for row in table.args for entry in row.args] for table in (answer, wanted))
    if result.code in ("all-wrong", "some-wrong") and are_right_in_some_order(given, right, marking):
        return Result(result.verdict, result.credit, message("entries-misplaced"))
    return result


def stand_in(key: Key, shape: Shape, wanted: Node) -> Key:
    return replace(key, value=f"[{', '.join(['0'] * MAX_ENTRIES)}]")


def hint(key: Key, shape: Shape) -> str:
    return gettext("row by row, with ; between rows")
