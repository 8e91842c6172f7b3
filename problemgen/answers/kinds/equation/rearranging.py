"""Shows that two equations have the same solutions, using only steps that neither gain nor lose any."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from problemgen.answers.kinds.equation.atoms import Atom, Atoms, Condition
from problemgen.answers.kinds.equation.quotients import (
    RING,
    Polynomial,
    Quotient,
    TooElaborate,
    atoms_in,
    factors,
    over,
    slope_and_rest,
    substituted,
    whole,
)
from problemgen.maths.numeric.balls import TooMuchWork
from problemgen.maths.numeric.comparison import Comparer
from problemgen.maths.numeric.points import Range, real_points
from problemgen.maths.numeric.tree import Node, product, rational, rewritten

# How many functions may be undone one inside another, as in ln(-ln(1 - p)) = x.
_MOST_UNDONE = 2
_MOST_FORMS = 8


@dataclass(frozen=True, slots=True)
class _Form:
    """An equation's solutions are where one of the factors is zero and all the conditions hold."""

    factors: list[Polynomial]
    needs: list[Condition]


def is_rearrangement(given: Node, right: Node, variables: tuple[Range, ...]) -> bool:
    """Each equation is given as its left side less its right."""
    atoms = Atoms(Comparer(variables))
    with suppress(TooElaborate, TooMuchWork):
        own, keys = (_forms_of(gap, atoms) for gap in (given, right))
        for one in own:
            for other in keys:
                if _same(one.factors, other.factors) and _same_domain(one, other, atoms):
                    return True
        # Sampling sees identities that the atoms hide, such as sin 2x = 2 sin x cos x.
        return _is_multiple(given, right, atoms.compare) and _same_domain(own[0], keys[0], atoms)
    return False


def _same(these: list[Polynomial], those: list[Polynomial]) -> bool:
    return len(these) == len(those) and all(factor in those for factor in these)


def _forms_of(gap: Node, atoms: Atoms) -> list[_Form]:
    needs: list[Condition] = []
    forms = newest = [_form(atoms.read(gap, needs), needs, atoms)]
    for _ in range(_MOST_UNDONE):
        newest = [undone for form in newest for undone in _undone(form, atoms)][:_MOST_FORMS]
        forms = forms + newest
    return forms


def _form(gap: Quotient, needs: list[Condition], atoms: Atoms) -> _Form:
    parts = [gap.top] if gap.top.is_zero() else factors(gap.top)
    return _Form([factor for factor in parts if not atoms.sign(whole(factor))], needs)


def _solved(factor: Polynomial, atoms: Atoms) -> Iterator[tuple[int, Quotient]]:
    """Each atom that can be made the subject without dividing by what may be zero, and its value."""
    for place in atoms_in(factor):
        if (line := slope_and_rest(factor, place)) and atoms.sign(whole(line[0])):
            yield place, over(-line[1], line[0])


def _undone(form: _Form, atoms: Atoms) -> Iterator[_Form]:
    """The equation with a logarithm, root or probit made the subject and then undone."""
    if len(form.factors) != 1:
        return
    for place, value in _solved(form.factors[0], atoms):
        atom = atoms.found[place]
        # In ln x = sqrt(ln x) the other side still needs the function, so its condition could not be dropped.
        if place in atoms.within(value):
            continue
        with suppress(TooElaborate):
            if (inside := _inverse(atom, value, atoms)) is not None:
                yield _form(atom.arguments[0] - inside, _needs_after(form, place, value, atoms), atoms)


def _inverse(atom: Atom, value: Quotient, atoms: Atoms) -> Quotient | None:
    match atom.function:
        case "ln":
            return atoms.exp(value)
        case "root":
            return value**atom.index
        case "probit":
            return atoms.atom("Phi", value)
    return None


def _needs_after(form: _Form, place: int, value: Quotient, atoms: Atoms) -> list[Condition]:
    """The undone equation itself keeps the function's argument in its domain."""
    atom = atoms.found[place]
    if atom.function == "probit":
        return [need for need in form.needs if need != Condition(whole(RING.gen(place)), "exists")]
    if atom.function == "root" and atom.index % 2:
        return form.needs
    met = Condition(atom.arguments[0], "positive" if atom.function == "ln" else "not negative")
    needs = [need for need in form.needs if need != met]
    return [*needs, Condition(value, "not negative")] if atom.function == "root" else needs


def _same_domain(one: _Form, other: _Form, atoms: Atoms) -> bool:
    """For two forms with the same zeros: a condition that only one has must rule out none of them."""
    return all(
        need in second.needs or all(_holds(need, factor, atoms) for factor in first.factors)
        for first, second in ((one, other), (other, one))
        for need in first.needs
    )


def _holds(need: Condition, factor: Polynomial, atoms: Atoms) -> bool:
    """Whether a condition is met wherever the factor is zero."""
    if _is_met(need.of, need, atoms):
        return True
    for place, value in _solved(factor, atoms):
        with suppress(TooElaborate):
            if _is_met(_with(need.of, place, value), need, atoms):
                return True
    return need.must_be == "not zero" and all(
        atoms.sign(whole(part))
        or any(atoms.sign(_with(whole(factor), place, value)) for place, value in _solved(part, atoms))
        for part in factors(need.of.top)
    )


def _with(formula: Quotient, place: int, value: Quotient) -> Quotient:
    def value_of(atom: int) -> Quotient:
        return value if atom == place else whole(RING.gen(atom))

    return substituted(formula.top, value_of) / substituted(formula.bottom, value_of)


def _is_met(value: Quotient, need: Condition, atoms: Atoms) -> bool:
    match need.must_be:
        case "not zero":
            return atoms.sign(value) is not None
        case "positive":
            return atoms.sign(value) == 1
        case "not negative":
            return atoms.is_never_negative(value)
    return False


def _is_multiple(given: Node, right: Node, compare: Comparer) -> bool:
    points = real_points(right, compare.variables)
    point = next((point for point in points if compare.sign(right, point)), None)
    if point is None or not compare.sign(given, point):
        return False

    def there(formula: Node) -> Node:
        return rewritten(formula, lambda node: rational(point[node.text]) if node.op == "variable" else node)

    return compare.equal(product(given, there(right)), product(right, there(given)), right)
