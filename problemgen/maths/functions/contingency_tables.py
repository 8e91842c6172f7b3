"""Contingency tables, as nested lists: `n[i][j][k]` has axes 0, 1 and 2."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import sympy

from problemgen.maths.library import Items, Numbers, Whole, function
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, UndefinedError, Value, entries, leaves, real, whole

Cell = tuple[int, ...]


@function()
def shape(table: Numbers) -> Cell:
    """The number of levels along each axis."""
    inner = {shape(entry) if isinstance(entry, tuple) else () for entry in table}
    if len(inner) != 1:
        raise MathsError("a table's rows must all have the same length")
    return (len(table), *inner.pop())


def cells(table: Numbers) -> Iterator[tuple[Cell, Expr]]:
    return zip(itertools.product(*map(range, shape(table))), leaves(table), strict=True)


def tabulate(sizes: Sequence[int], entry: Callable[[Cell], Expr], cell: Cell = ()) -> Value:
    if len(cell) == len(sizes):
        return real(entry(cell))
    return tuple(tabulate(sizes, entry, (*cell, level)) for level in range(sizes[len(cell)]))


def _totals(counts: Mapping[Cell, Expr], axes: Sequence[int]) -> Mapping[Cell, Expr]:
    totals: dict[Cell, Expr] = defaultdict(lambda: sympy.S.Zero)
    for cell, count in counts.items():
        totals[_on(cell, axes)] += count
    return totals


def _on(cell: Cell, axes: Sequence[int]) -> Cell:
    return tuple(cell[axis] for axis in axes)


def _check_axes(table: Numbers, axes: Sequence[int]) -> None:
    count = len(shape(table))
    if not all(0 <= axis < count for axis in axes):
        raise MathsError(f"this table has axes 0 to {count - 1}")
    if len(set(axes)) < len(axes):
        raise MathsError("a margin may name each axis only once")


def _check_two_way(table: Numbers) -> None:
    if len(shape(table)) != 2:
        raise MathsError("expected a two-way table, written as a list of rows")


@function()
def total(table: Numbers) -> Expr:
    """The sum of all the cells."""
    return sympy.Add(*leaves(table))


@function()
def margin(table: Numbers, *axes: Whole) -> Value:
    """The table over these axes, in this order, summed over the others. `margin(n, 0)` is the row totals."""
    _check_axes(table, axes)
    return tabulate(_on(shape(table), axes), _totals(dict(cells(table)), axes).__getitem__)


@function()
def with_totals(table: Numbers) -> Value:
    """A two-way table with its row totals as a last column and its column totals as a last row."""
    _check_two_way(table)
    rows = [(*row, total(row)) for row in table]
    return [*rows, margin(tuple(rows), 1)]


@function()
def layers(table: Numbers, axis: Whole) -> Value:
    """The list of partial tables, one for each level of `axis`."""
    return margin(table, axis, *(other for other in range(len(shape(table))) if other != axis))


@function()
def expected(table: Numbers, margins: Items = ()) -> Value:
    """Exact fitted counts under independence, or under the model that keeps `margins`.

    `expected(n, [[0, 2], [1, 2]])` fits [XZ, YZ]. The model must have a closed form.
    """
    sizes, observed = shape(table), dict(cells(table))
    kept = [[whole(axis) for axis in entries(axes)] for axes in margins] or [[a] for a in range(len(sizes))]
    for axes in kept:
        _check_axes(table, axes)
    targets = [_totals(observed, axes) for axes in kept]
    fitted = dict.fromkeys(observed, sympy.S.One)
    # Proportional fitting is exact after two rounds when a closed form exists, on up to six axes.
    for _ in range(2):
        for axes, target in zip(kept, targets, strict=True):
            now = _totals(fitted, axes)
            fitted = {c: real(n * target[_on(c, axes)] / now[_on(c, axes)]) for c, n in fitted.items()}
        if all(_totals(fitted, axes) == target for axes, target in zip(kept, targets, strict=True)):
            return tabulate(sizes, fitted.__getitem__)
    raise MathsError("this model has no closed form")


def _paired(observed: Numbers, fitted: Numbers) -> Iterator[tuple[Expr, Expr]]:
    if shape(observed) != shape(fitted):
        raise MathsError("the two tables must have the same shape")
    return zip(leaves(observed), leaves(fitted), strict=True)


@function()
def pearson(observed: Numbers, fitted: Numbers) -> Expr:
    """Pearson's X², the sum of (observed - fitted)²/fitted, with no continuity correction."""
    return sympy.Add(*((n - e) ** 2 / e for n, e in _paired(observed, fitted)))


@function()
def g2(observed: Numbers, fitted: Numbers) -> Expr:
    """The likelihood-ratio statistic G², twice the sum of observed × ln(observed/fitted)."""
    return sympy.Add(*(2 * n * sympy.log(n / e) for n, e in _paired(observed, fitted) if n != 0))


@function()
def adjusted_residuals(table: Numbers) -> Value:
    """The residuals from independence in a two-way table, each divided by its standard error."""
    _check_two_way(table)
    rows, columns, n = margin(table, 0), margin(table, 1), total(table)

    def residual(cell: Cell) -> Expr:
        i, j = cell
        fitted = rows[i] * columns[j] / n
        return (table[i][j] - fitted) / sympy.sqrt(fitted * (1 - rows[i] / n) * (1 - columns[j] / n))

    return tabulate(shape(table), residual)


@function()
def odds_ratio(table: Numbers) -> Expr:
    """ad/(bc) for the table `[[a, b], [c, d]]`."""
    if shape(table) != (2, 2):
        raise MathsError("expected a table of 2 rows and 2 columns")
    (a, b), (c, d) = table
    return a * d / (b * c)


@function()
def log_odds_ratio_se(table: Numbers) -> Expr:
    """The standard error of the log odds ratio: the root of the sum of the cells' reciprocals."""
    if 0 in (counts := list(leaves(table))):
        raise UndefinedError("a cell is 0")
    return sympy.sqrt(sympy.Add(*(1 / count for count in counts)))


@function()
def collapse(table: Numbers, rows: Items, columns: Items) -> Value:
    """A two-way table pooled over groups of rows and of columns: `collapse(n, [[0], [1, 2]], [[0], [1]])`."""
    _check_two_way(table)
    row_groups, column_groups = ([[whole(i) for i in entries(g)] for g in side] for side in (rows, columns))
    return [[sympy.Add(*(table[i][j] for i in r for j in c)) for c in column_groups] for r in row_groups]
