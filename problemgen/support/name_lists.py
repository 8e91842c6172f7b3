"""A list of names, cut short enough to read."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 40) -> str:
    names = list(names)
    more = f", and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
