"""A list of names, cut short enough to read."""

from collections.abc import Iterable


def listed(names: Iterable[str], most: int = 40) -> str:
    names = list(names)
    more = f", and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def quoted_list(names: Iterable[str], most: int = 12) -> str:
    """For headings, which may be long or hold commas themselves."""
    quoted = [f"'{name[:60]}'" for name in names if name]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most} more" if len(quoted) > most else "")
