"""The key that `judge`'s arguments describe, with no question around it."""

from collections.abc import Iterable
from dataclasses import fields, replace
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from problemgen.answers.records import Key, Mistake, Variable
from problemgen.errors import UserError, did_you_mean

_TYPES: dict[str, Any] = {field.name: field.type for field in fields(Key)}
_SETTINGS = [name for name in _TYPES if name not in ("kind", "value", "variables")]
_IN_WORDS = {str: "text", int: "a whole number", bool: "True or False", Mistake: "a Mistake"}


def bare_key(kind: str, text: str, variables: Any, positive: Any, settings: dict[str, Any]) -> Key:
    """One key is usually tried on many answers, so it is remembered if its settings can be."""
    names = [tuple(given) if isinstance(given, list) else given for given in (variables, positive)]
    try:
        hash((kind, text, *names, *settings.values()))
    except TypeError:
        return _checked_key(kind, text, *names, **settings)
    return _remembered_key(kind, text, *names, **settings)


def _checked_key(kind: str, text: str, variables: Any, positive: Any, /, **settings: Any) -> Key:
    for name in settings.keys() - _SETTINGS:
        near = did_you_mean(name, _SETTINGS) or f" The settings are {', '.join(_SETTINGS)}."
        raise UserError(f"There is no setting called '{name}'.{near}")
    tolerance = settings.get("tolerance")
    if isinstance(tolerance, Real | Decimal) and not isinstance(tolerance, bool):
        settings = {**settings, "tolerance": str(float(tolerance))}
    checked = {
        name: typed_as(_TYPES[name], value, name) for name, value in settings.items() if value is not None
    }
    key = Key(typed_as(str, kind, "kind"), typed_as(str, text, "key"), **checked)
    above_zero = _words(positive, "positive")
    names = tuple(dict.fromkeys([*_words(variables, "vars"), *above_zero]))
    letters = tuple(Variable(name, low="0" if name in above_zero else "-oo") for name in names)
    if "condition" not in key.traits.needs:
        return replace(key, variables=letters) if letters else key
    unknowns = key.unknowns or names
    key = replace(key, unknowns=unknowns, variables=tuple(v for v in letters if v.name not in unknowns))
    return _with_condition(key, [name for name in above_zero if name in unknowns])


_remembered_key = lru_cache(maxsize=4096, typed=True)(_checked_key)


def typed_as(wanted: Any, value: Any, setting: str) -> Any:
    """The value, if it has the wanted type. Any collection, or text with commas, will do for a tuple."""
    if type(value) is wanted:
        return value
    origin, inner = get_origin(wanted), get_args(wanted)
    if origin is UnionType:
        return None if value is None else typed_as(inner[0], value, setting)
    if origin is tuple and isinstance(value, Iterable):
        entries = [*filter(None, map(str.strip, value.split(",")))] if isinstance(value, str) else list(value)
        types = inner[:1] * len(entries) if inner[-1] is ... else inner
        if len(types) == len(entries):
            return tuple(typed_as(one, entry, setting) for one, entry in zip(types, entries, strict=True))
    if wanted is int and isinstance(value, Integral):
        return int(value)
    if (origin is Literal and value in inner) or (origin is None and isinstance(value, wanted)):
        return value
    expected = f"one of {', '.join(inner)}" if origin is Literal else _IN_WORDS.get(wanted, "a list")
    raise UserError(f"{setting} cannot be {value!r}: give {expected}.")


def _words(names: Any, setting: str) -> list[str]:
    if names == ():
        return []
    return " ".join(typed_as(tuple[str, ...], names, setting)).replace(",", " ").split()


def _with_condition(key: Key, positive: list[str]) -> Key:
    """The key's text is a condition on the unknowns, which is checked by trying it once."""
    from problemgen.maths.language import evaluate
    from problemgen.maths.syntax import MathsError
    from problemgen.maths.values import UndefinedError, as_value, symbol

    unknowns = key.unknowns
    letters = {variable.name: symbol(variable.name) for variable in key.variables}
    if not unknowns:
        raise UserError("A witness's condition needs its unknowns: name them in vars.")
    try:
        evaluate(key.value, letters | dict.fromkeys(unknowns, as_value(1)))
    except UndefinedError:
        pass
    except MathsError as error:
        raise UserError(f"The condition '{key.value[:200]}' cannot be read: {error}") from error
    whole = " and ".join([*(f"{name} > 0" for name in positive), f"({key.value})"])
    return replace(key, value=", ".join("1" for _ in unknowns), condition=whole, dp=None)
