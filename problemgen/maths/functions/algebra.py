"""Algebra and calculus, on formulas in the names declared under `symbols`."""

import math
from functools import lru_cache

import sympy

from problemgen.maths.arithmetic import bounded, check_logs, substitute
from problemgen.maths.library import Anything, Numbers, Scalar, Symbol, Text, Whole, function
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Expr, UndefinedError, Value, entries, scalar, sort_key

_MAX_ORDER = 20
_MAX_DEGREE = 100
_STAND_IN = sympy.Dummy()

# These search, so an unforeseen formula can take them minutes.
SEARCHING = frozenset(
    {"integrate", "limit", "taylor", "roots", "solve", "where", "simplify", "factor", "expand"}
)


def _order(order: int) -> int:
    if not 0 <= order <= _MAX_ORDER:
        raise MathsError(f"the order must be from 0 to {_MAX_ORDER}")
    return order


def _searchable(formula: Expr, most: int = _MAX_DEGREE) -> Expr:
    """sympy treats x^4000 + x, or e^(0.9999*x) + e^x, as a polynomial of huge degree and never finishes."""
    check_logs(formula)
    exponents = [p.exp for p in formula.atoms(sympy.Pow, sympy.exp) if not p.is_number]
    of_powers = [sympy.S.One, *(exponent for exponent in exponents if exponent.is_Rational)]
    terms = (
        term for exponent in exponents if not exponent.is_number for term in sympy.Add.make_args(exponent)
    )
    of_exponentials = [term.as_coeff_Mul()[0] for term in terms if not term.is_number]
    for sizes in (of_powers, of_exponentials):
        common = math.lcm(*(size.q for size in sizes))
        if any(abs(size) * common > most for size in sizes):
            raise MathsError(f"the powers make this a problem of too high a degree; it may be at most {most}")
    return formula


def _closed(result: Expr) -> Expr:
    if result.has(sympy.Integral, sympy.Limit, sympy.Piecewise, sympy.ConditionSet, sympy.ImageSet):
        raise MathsError("sympy found no closed form; simplify the formula, or use nintegrate or uniroot")
    return result


@function(entrywise=True)
def at(formula: Anything, variable: Anything, value: Anything) -> Expr:
    """The formula or equation with `value` put for `variable`. Two lists replace several at once."""
    if not isinstance(variable, tuple):
        variable, value = (variable,), (value,)
    replacements = zip(map(scalar, variable), map(scalar, entries(value)), strict=True)
    values = dict(replacements)
    if isinstance(formula, sympy.Eq):
        return equation(*(bounded(substitute(side, values)) for side in formula.args))
    return substitute(scalar(formula), values)


@function()
def equation(left: Scalar, right: Scalar) -> Value:
    """An equation, as the value of an answer. Outside any brackets, `left = right` says the same."""
    return sympy.Eq(left, right, evaluate=False)


@function(entrywise=True)
@lru_cache(maxsize=256)
def diff(formula: Scalar, variable: Symbol, order: Whole = 1) -> Expr:
    """The derivative."""
    return _derivative(formula, variable) if order == 1 else sympy.diff(formula, variable, _order(order))


@lru_cache(maxsize=1_024)
def _derivative(formula: Expr, variable: Expr) -> Expr:
    """By the sum and product rules, since variants mostly differ in their coefficients and sympy is slow."""
    parts = formula.args
    if formula.is_Add:
        return sympy.Add(*(_derivative(term, variable) for term in parts))
    if not formula.is_Mul:
        return sympy.diff(formula, variable)
    varying = (index for index, factor in enumerate(parts) if variable in factor.free_symbols)
    return sympy.Add(
        *(sympy.Mul(*parts[:i], _derivative(parts[i], variable), *parts[i + 1 :]) for i in varying)
    )


@function(entrywise=True)
def integrate(
    formula: Scalar, variable: Symbol, low: Scalar | None = None, high: Scalar | None = None
) -> Expr:
    """An antiderivative or, given both limits, the definite integral."""
    return _closed(sympy.integrate(_searchable(formula), variable if low is None else (variable, low, high)))


@function(entrywise=True)
@lru_cache(maxsize=256)
def limit(formula: Scalar, variable: Symbol, point: Scalar, side: Text = "+") -> Expr:
    """The limit at `point`, which may be `oo`, from above ("+") or below ("-")."""
    # With no power of the kind 1^oo or oo^0, an indeterminate form shows up as nan.
    plain = all(isinstance(call, sympy.exp | sympy.log) for call in formula.atoms(sympy.Function))
    if plain and point.is_infinite and all(power.exp.is_number for power in formula.atoms(sympy.Pow)):
        substituted = formula.xreplace({variable: point})
        if substituted.is_Rational:
            return substituted
    return _closed(sympy.limit(_searchable(formula), variable, point, side))


@function(entrywise=True)
def taylor(formula: Scalar, variable: Symbol, order: Whole, point: Scalar = sympy.S.Zero) -> Expr:
    """The Taylor polynomial about `point`, up to and including the power `order`."""
    return sympy.series(_searchable(formula), variable, point, _order(order) + 1).removeO()


@function()
def roots(formula: Scalar, variable: Symbol) -> list[Expr]:
    """The real values of `variable` that make the formula 0, smallest first."""
    return sorted(map(bounded, sympy.solve(_searchable(formula, _MAX_ORDER), variable)), key=sort_key)


def _simple_root(formula: Expr, variable: Expr) -> Expr | None:
    """The root when the top of the formula is linear in x or in e^x; the general solver is far slower."""
    for inner in (variable, sympy.exp(variable)):
        top, bottom = formula.xreplace({inner: _STAND_IN}).as_numer_denom()
        constant, slope = top.xreplace({_STAND_IN: sympy.S.Zero}), _derivative(top, _STAND_IN)
        if constant.is_Rational and slope.is_Rational and slope != 0:
            root = -constant / slope
            if bottom.xreplace({_STAND_IN: root}).is_positive and (inner is variable or root > 0):
                return root if inner is variable else sympy.log(root)
    return None


@lru_cache(maxsize=256)
def _only_solution(formulas: tuple[Expr, ...], unknowns: tuple[Expr, ...], system: bool) -> tuple[Expr, ...]:
    """Many variants of a question solve the same equation, and solving is slow."""
    if not system and (root := _simple_root(formulas[0], unknowns[0])) is not None:
        return (root,)
    solutions = sympy.solve(list(formulas) if system else formulas[0], list(unknowns), dict=True)
    if len(solutions) != 1 or len(solutions[0]) != len(unknowns):
        raise UndefinedError("there is not exactly one solution; `roots` lists them all")
    return tuple(bounded(solutions[0][unknown]) for unknown in unknowns)


@function()
def solve(formula: Anything, variable: Anything) -> Value:
    """The one value of `variable` that makes the formula 0. Two lists solve a system and give a list."""
    system = isinstance(variable, tuple)
    formulas = [_searchable(scalar(f), _MAX_ORDER) for f in (entries(formula) if system else (formula,))]
    unknowns = [scalar(v) for v in (variable if system else (variable,))]
    values = _only_solution(tuple(formulas), tuple(unknowns), system)
    return list(values) if system else values[0]


@function()
def where(formula: Scalar, relation: Text, bound: Scalar, variable: Symbol) -> Value:
    """The interval on which an inequality holds: `where(2*x, "<=", 1, x)`. Intersect two with `&`."""
    if relation not in ("<", "<=", ">", ">="):
        raise MathsError('the relation must be "<", "<=", ">" or ">="')
    inequality = sympy.Rel(_searchable(formula, _MAX_ORDER), bound, relation)
    return _closed(sympy.solveset(inequality, variable, sympy.S.Reals))


@function(entrywise=True)
def simplify(formula: Scalar) -> Expr:
    """A simpler form. It is slow: prefer `factor`, `expand` or `expand_logs` where one will do."""
    return sympy.simplify(_searchable(formula))


@function(entrywise=True)
def expand(formula: Scalar) -> Expr:
    """The formula with its brackets multiplied out."""
    return sympy.expand(_searchable(formula))


@function(entrywise=True)
def factor(formula: Scalar) -> Expr:
    """The formula as one fraction, with its top and bottom factorised."""
    return sympy.factor(_searchable(formula))


@function(entrywise=True)
def expand_logs(formula: Scalar) -> Expr:
    """Logarithms split as far as they go, taking letters as positive: ln(3/4) is ln 3 - 2 ln 2."""

    def over_primes(log: Expr) -> Expr:
        factors = sympy.factorrat(log.args[0], limit=10_000)
        return sympy.Add(*(times * sympy.log(prime) for prime, times in factors.items()))

    split = sympy.expand_log(formula, force=True)
    return sympy.expand_mul(
        split.replace(lambda e: isinstance(e, sympy.log) and e.args[0].is_Rational, over_primes)
    )


@function(entrywise=True)
def combine_logs(formula: Scalar) -> Expr:
    """Logarithms gathered into one, taking letters as positive: 2 ln 3 is ln 9."""
    check_logs(formula)
    return sympy.logcombine(formula, force=True)


@function()
def coefficient(formula: Scalar, variable: Symbol, power: Whole = 1) -> Expr:
    """The coefficient of a power of `variable` in a polynomial."""
    return sympy.expand(_searchable(formula)).coeff(variable, power)


@function()
def hessian(formula: Scalar, variables: Numbers) -> Value:
    """The matrix of second derivatives."""
    return sympy.hessian(formula, variables)
