"""Matrices, written as lists of rows. `@` multiplies them; a flat list is a vector."""

import sympy

from problemgen.maths.library import Items, Matrix, Numbers, Whole, function
from problemgen.maths.values import Expr, UndefinedError, Value, check_size, entries, real, sort_key


@function()
def transpose(rows: Items) -> Value:
    """Rows become columns."""
    return zip(*map(entries, rows), strict=True)


@function()
def identity(size: Whole) -> Value:
    """The identity matrix."""
    check_size(size * size)
    return sympy.eye(size)


@function()
def diag(diagonal: Numbers) -> Value:
    """The square matrix with these entries on its diagonal and 0 elsewhere."""
    check_size(len(diagonal) ** 2)
    return sympy.diag(*diagonal)


@function()
def outer(first: Matrix, second: Matrix) -> Value:
    """The table of every entry of the first list times every entry of the second."""
    check_size(len(first) * len(second))
    return first * second.T


@function()
def det(matrix: Matrix) -> Expr:
    """The determinant."""
    return matrix.det()


@function()
def trace(matrix: Matrix) -> Expr:
    """The sum of the diagonal."""
    return matrix.trace()


@function()
def rank(matrix: Matrix) -> Value:
    """The number of independent rows."""
    return matrix.rank()


@function()
def inverse(matrix: Matrix) -> Value:
    """The inverse."""
    if matrix.det() == 0:
        raise UndefinedError("the matrix is singular")
    return matrix.inv()


@function()
def eigenvalues(matrix: Matrix) -> list[Expr]:
    """The eigenvalues, smallest first and with repeats. They must be real."""
    return sorted(map(real, matrix.eigenvals(multiple=True)), key=sort_key)


@function()
def null_space(matrix: Matrix) -> list[Value]:
    """A list of vectors that is a basis of the null space."""
    return [list(vector) for vector in matrix.nullspace()]
