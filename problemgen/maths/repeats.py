"""Mapping over a long column, whose entries mostly repeat."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_Entry = TypeVar("_Entry")
_Result = TypeVar("_Result")


def per_value(rule: Callable[[_Entry], _Result], entries: Sequence[_Entry]) -> list[_Result]:
    results = {entry: rule(entry) for entry in dict.fromkeys(entries)}
    return [results[entry] for entry in entries]


def per_object(rule: Callable[[_Entry], _Result], entries: Sequence[_Entry]) -> list[_Result]:
    """For entries that are slow to hash, as fractions are. Equal results are then one object too."""
    identities = list(map(id, entries))
    results = {key: rule(entry) for key, entry in dict(zip(identities, entries, strict=True)).items()}
    return [results[key] for key in identities]
