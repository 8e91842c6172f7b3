"""Hierarchical log-linear models. A variable is a letter, a term is a text and a model is a list of terms."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, TypeAlias

from problemgen.maths.functions.display import listing, table
from problemgen.maths.library import Items, Text, function
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Latex, UndefinedError, Value, describe, entries, sort_key, whole

# Terms and separating sets are found among all the subsets of the variables.
_MAX_VARIABLES = 10
_INDICES = "ijklmpqrst"


def _term(letters: Iterable[str]) -> str:
    return "".join(sorted(set(letters)))


def _letters(value: Value) -> str:
    """A term, or a list or set of variables, as one term."""
    if not all(isinstance(entry, str) and entry.isalnum() for entry in entries(value)):
        raise MathsError('a term is a text with one letter for each variable, such as "XZ"')
    return _term("".join(entries(value)))


def _model(value: Value) -> frozenset[str]:
    if isinstance(value, str):
        raise MathsError('a model is a list of terms, such as ["XY", "Z"]')
    model = frozenset(map(_letters, entries(value))) - {""}
    if len(set("".join(model))) > _MAX_VARIABLES:
        raise MathsError(f"a model may have at most {_MAX_VARIABLES} variables")
    return model


def _record(value: Value) -> Mapping[str, Value]:
    if not isinstance(value, dict):
        raise MathsError(f"expected a record with a field for each variable, found {describe(value)}")
    return value


Term: TypeAlias = Annotated[str, _letters]
Model: TypeAlias = Annotated[frozenset[str], _model]
ByVariable: TypeAlias = Annotated[Mapping[str, Value], _record]


def _subsets(letters: str) -> Iterator[str]:
    """Smallest first, starting with the empty one."""
    for size in range(len(letters) + 1):
        yield from map("".join, itertools.combinations(letters, size))


def _check_among(letters: str, variables: Iterable[str]) -> None:
    if unknown := _term(set(letters).difference(variables)):
        raise MathsError(f"{unknown[0]} is not one of the variables ({', '.join(variables)})")


@function()
def model_variables(model: Model) -> str:
    """The variables of a model, as one text in alphabetical order."""
    return _term("".join(model))


@function()
def model_terms(model: Model) -> frozenset[str]:
    """All the terms that hierarchy demands, without the constant: `model_terms(["XY"])` is X, Y and XY."""
    terms: set[str] = set()
    for generator in sorted(model, key=len, reverse=True):
        if generator not in terms:
            terms.update(_subsets(generator))
    return frozenset(terms - {""})


@function()
def model_generators(model: Model) -> frozenset[str]:
    """The terms that lie inside no other."""
    return model - {term.replace(letter, "") for term in model_terms(model) for letter in term}


@function()
def relabel(model: Model, old: Text, new: Items) -> frozenset[str]:
    """The model with each letter of `old` replaced by the matching letter of `new`."""
    _check_among(model_variables(model), old)
    if len(_letters(new)) != len(old):
        raise MathsError("give one new letter, all different, for each old one")
    renamed = dict(zip(old, new, strict=True))
    return frozenset(_term(renamed[letter] for letter in term) for term in model)


@function()
def model_axes(model: Model) -> list[list[int]]:
    """The margins that a model keeps, for `expected`. The table's axes are the variables, alphabetically."""
    variables = model_variables(model)
    return [[variables.index(letter) for letter in term] for term in sorted(model_generators(model))]


@function()
def graph_components(model: Model, without: Term = "") -> list[str]:
    """The connected pieces of the graph that joins variables sharing a term, once `without` is removed."""
    _check_among(without, model_variables(model))
    pieces: list[set[str]] = []
    for term in model:
        if kept := set(term).difference(without):
            touched = [piece for piece in pieces if piece & kept]
            pieces = [*(piece for piece in pieces if not piece & kept), kept.union(*touched)]
    return sorted(map(_term, pieces), key=sort_key)


@function()
def separated(model: Model, groups: Items, given: Term = "") -> bool:
    """Whether the model makes groups of variables mutually independent: `separated(m, ["X", "YZ"], "W")`."""
    sides = [_letters(group) for group in groups]
    named = "".join(sides) + given
    _check_among(named, model_variables(model))
    if len(set(named)) < len(named):
        raise MathsError("a variable may be in only one group, and not also be given")
    pieces = map(set, graph_components(model, given))
    return all(sum(not piece.isdisjoint(side) for side in sides) < 2 for piece in pieces)


@function()
def minimal_separators(model: Model, groups: Items) -> list[str]:
    """Each set of variables that separates the groups and has none to spare, smallest first."""
    others = _term(set(model_variables(model)).difference(_letters(groups)))
    found: list[str] = []
    for given in _subsets(others):
        if not any(set(smaller) <= set(given) for smaller in found) and separated(model, groups, given):
            found.append(given)
    return found


@function()
def independence(model: Model) -> tuple[list[str], str]:
    """Groups that the model makes independent, then what is given, which is as little as possible."""
    for given in _subsets(model_variables(model)):
        if len(groups := graph_components(model, given)) > 1:
            return groups, given
    raise UndefinedError("every two variables share a term, so the model implies no independence")


@function()
def independence_text(groups: Items, given: Term = "", names: ByVariable | None = None) -> str:
    """Prose such as "X is independent of (Y, Z), given W". `names` has words to use for the letters."""

    def spell(term: str) -> str:
        inside = ", ".join(names[letter] if names else letter for letter in term)
        bracketed = f"({inside})" if len(term) > 1 else inside
        return bracketed if names else f"${bracketed}$"

    sides = tuple(spell(_letters(group)) for group in groups)
    if len(sides) < 2:
        raise MathsError("an independence needs at least two groups")
    claim = f"{listing(sides)} are mutually independent" if sides[2:] else " is independent of ".join(sides)
    return f"{claim}, given {listing(tuple(map(spell, given)))}" if given else claim


def _level_counts(term: str, levels: Mapping[str, Value]) -> list[int]:
    _check_among(term, levels)
    counts = [whole(levels[letter]) for letter in term]
    if any(count < 1 for count in counts):
        raise UndefinedError("a variable needs at least one level")
    return counts


@function()
def term_parameters(term: Term, levels: ByVariable) -> int:
    """The free parameters of one term: `term_parameters("XY", {"X": 3, "Y": 4})` is 2 × 3."""
    return math.prod(count - 1 for count in _level_counts(term, levels))


@function()
def parameter_count(model: Model, levels: ByVariable) -> int:
    """The free parameters of a hierarchical model under Poisson sampling, the constant included."""
    return 1 + sum(term_parameters(term, levels) for term in model_terms(model))


@function()
def residual_df(model: Model, levels: ByVariable) -> int:
    """The cells of the table of all the variables in `levels`, minus the model's free parameters."""
    return math.prod(_level_counts("".join(levels), levels)) - parameter_count(model, levels)


@function()
def model_name(model: Model) -> Latex:
    """A model printed by its generators, as in [XY, Z]."""
    return Latex(f"[{', '.join(sorted(model_generators(model)))}]")


@function()
def model_formula(model: Model) -> Latex:
    """The equation for ln E, with the indices i, j, k, … given to the variables alphabetically."""
    index = dict(zip(model_variables(model), _INDICES, strict=False))
    terms = (
        rf" + \lambda^{{{term}}}_{{{''.join(index[letter] for letter in term)}}}"
        for term in entries(model_terms(model))
    )
    return Latex(rf"\ln E_{{{''.join(index.values())}}} = \lambda{''.join(terms)}")


@function()
def layered_table(header: Items, *tables: Items) -> str:
    """Tables `n[i][j][k]` printed side by side. A row holds k and i, counted from 1, then each j's entry."""
    first = tables[0]
    rows = tuple(
        (str(k + 1), str(i + 1), *(entries(line)[k] for counts in tables for line in entries(counts[i])))
        for k in range(len(entries(entries(first[0])[0])))
        for i in range(len(first))
    )
    return table(rows, header)
