"""Printing, for use inside `<< >>`."""

import re
from fractions import Fraction

import sympy

from problemgen.maths.library import Anything, Items, Scalar, Text, Whole, function
from problemgen.maths.printing.latex import bracket, latex, prose
from problemgen.maths.printing.plain import typed
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Latex, Value, compare, entries, round_half_away
from problemgen.support.placed_boxes import box_mark

_MAX_PLACES, _MOST_LISTED = 12, 30
_MARKUP = re.compile(r"[\\`*_$<\[&]")
_SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"


@function(entrywise=True)
def dec(x: Scalar, places: Whole | None = None) -> Latex:
    """A decimal, rounded half away from zero to `places`. Without `places` the decimal must be exact."""
    if places is None:
        places = next((p for p in range(_MAX_PLACES + 1) if (x * 10**p).is_Integer), None)
        if places is None:
            raise MathsError(f"{typed(x)} has no short exact decimal; give the number of places")
    rounded = round_half_away(x, places)
    places = max(places, 0)
    units, rest = divmod(int(abs(rounded) * Fraction(10) ** places), 10**places)
    return Latex(("-" if rounded < 0 else "") + str(units) + (f".{rest:0{places}}" if places else ""))


@function(entrywise=True)
def approx(x: Scalar, places: Whole) -> Latex:
    """`= 0.25` when the decimal is exact and `≈ 0.33` when it is not, sign included."""
    if compare(x, sympy.Rational(round_half_away(x, places))) == 0:
        return Latex(f"= {dec(sympy.Rational(round_half_away(x, places)))}")
    return Latex(rf"\approx {dec(x, places)}")


@function(entrywise=True)
def percent(x: Scalar, places: Whole | None = None) -> Latex:
    """A proportion as a percentage, with its sign: `percent(1/4)` is 25%."""
    return Latex(rf"{dec(100 * x, places)}\%")


@function()
def frac(top: Anything, bottom: Anything) -> Latex:
    """A fraction left as it is, to show working: `frac(9, 12)`."""
    return Latex(rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}")


@function()
def terms(*terms: Anything) -> Latex:
    """A sum in the order given, left unadded, with signs tidied and zeros dropped: `terms(a, b*x)`."""
    items = entries(terms[0]) if len(terms) == 1 and isinstance(terms[0], tuple) else terms
    printed = [latex(term) for term in items if term != 0] or ["0"]
    return Latex(printed[0] + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in printed[1:]))


@function(entrywise=True)
def paren(x: Anything) -> Latex:
    """In brackets that fit."""
    return Latex(bracket(latex(x)))


@function()
def point(*coordinates: Anything) -> Latex:
    """A point or a row vector, from its coordinates or from one list of them."""
    single = len(coordinates) == 1 and isinstance(coordinates[0], tuple)
    return Latex(latex(coordinates[0] if single else coordinates, nested=True))


@function()
def matrix(rows: Items) -> Latex:
    """A matrix in brackets. A flat list is a column."""
    lines = [" & ".join(map(latex, row if isinstance(row, tuple) else (row,))) for row in rows]
    gap = r" \\[3pt] " if any(r"\frac" in line for line in lines) else r" \\ "
    return Latex(rf"\begin{{pmatrix}} {gap.join(lines)} \end{{pmatrix}}")


@function()
def table(rows: Items, header: Items = (), stub: Items = ()) -> str:
    """A table. `header` names the columns, with the corner first if wanted, and `stub` names the rows.

    Without `header`, the first row is the header.
    """
    body = [list(entries(row)) for row in rows]
    if stub:
        body = [[name, *row] for name, row in zip(stub, body, strict=True)]
    top = list(header) if header else body.pop(0)
    if stub and len(top) == len(body[0]) - 1:
        top.insert(0, "")
    if any(len(row) != len(top) for row in body):
        raise MathsError(f"every row needs {len(top)} cells, as the header has")
    rule = [":--" if stub else ":-:", *[":-:"] * (len(top) - 1)]
    lines = [[prose(cell).replace("|", r"\|") for cell in row] for row in (top, *body)]
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in (lines[0], rule, *lines[1:])) + "\n\n"


@function()
def head(data: Anything, rows: Whole = 6) -> str:
    """The first rows of a record of columns, as a table with numbers in decimals: `head(data)`."""
    if not isinstance(data, dict) or rows < 1:
        raise MathsError("expected a record of columns, such as `data`, and at least one row")
    columns = [_as_listed(entries(column)[:rows]) for column in data.values()]
    return table(tuple(zip(*columns, strict=True)), tuple(literally(str(name)) for name in data))


def _as_listed(column: tuple[Value, ...]) -> list[Value]:
    if all(isinstance(entry, sympy.Rational) for entry in column):
        is_enough = (p for p in range(_MOST_LISTED) if all((x * 10**p).is_Integer for x in column))
        places = next(is_enough, _MAX_PLACES)
        return [dec(entry, places) for entry in column]
    words = (str(entry).upper() if isinstance(entry, bool) else entry for entry in column)
    return [literally(entry) if isinstance(entry, str) else entry for entry in words]


def literally(text: str) -> str:
    """Prose that prints as this text, whatever signs it has."""
    return _MARKUP.sub(r"\\\g<0>", text)


@function(entrywise=True)
def box(name: Text) -> str:
    """The box of the answer with this name, as a cell of a table in its part's `ask`: `box("ms_error")`."""
    return box_mark(name)


@function(entrywise=True)
def tex(source: Text) -> Latex:
    r"""Text that is LaTeX, so that it is set as mathematics wherever it appears: `tex("\beta_1")`."""
    return Latex(source)


@function()
def text(*values: Anything) -> str:
    """The values run together as one piece of prose, with mathematics between dollars."""
    return "".join(map(prose, values))


@function()
def latex_of(*values: Anything) -> Latex:
    """The values run together as one formula. Text among them is LaTeX."""
    return Latex("".join(map(latex, values)))


@function()
def join(items: Items, separator: Text = "") -> str:
    """Texts or numbers joined into one plain text."""
    return separator.join(map(typed, items))


@function()
def listing(items: Items, conjunction: Text = "and") -> str:
    """Prose such as "a, b and c"."""
    words = [prose((item,)) for item in items]
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


@function()
def word(n: Whole) -> str:
    """A small whole number in words, and a larger one in digits."""
    names = _SMALL_NUMBERS.split()
    return names[n] if 0 <= n < len(names) else str(n)


@function()
def capital(words: Text) -> str:
    """The text with its first letter a capital."""
    return words[:1].upper() + words[1:]
