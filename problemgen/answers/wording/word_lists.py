"""Loads `english.toml`, the one place for the words that answers may have."""

import re
import tomllib
from pathlib import Path

WORD_LISTS = tomllib.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))


def items(listed: str) -> list[str]:
    return [" ".join(item.lower().split()) for item in listed.split(",") if item.strip()]


def phrases(listed: str) -> frozenset[str]:
    """The items with their words run together, as tokens are when they are looked up."""
    return frozenset(re.sub(r" |(?<=[a-z])-(?=[a-z])", "", item) for item in items(listed))
