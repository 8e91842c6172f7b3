"""What a sheet's file is known by: a name that no id can steer, and a code that nobody can guess."""

import hashlib
import re
import secrets

from problemgen.course.store.assignment import Store

IDENTITY_PREFIX = "assignment1:"
PRACTICE_PREFIX = "practice1:"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_STEM_BYTES = 80


def new_identity(store: Store) -> str:
    return f"{IDENTITY_PREFIX}{store.assignment().id}:{secrets.token_hex(12)}"


def file_stem(id: str, attempt: int, taken: set[str]) -> str:
    """The id itself where every file system allows it. `taken` holds the stems in use, in lower case."""
    stem = re.sub(r"[^\w.@+-]|^[.-]|\.$|(?<=\.)\.", "_", id).encode()[:_STEM_BYTES].decode(errors="ignore")
    if _DEVICES.fullmatch(stem):
        stem = f"_{stem}"
    ending = f"-attempt{attempt}" if attempt > 1 else ""
    altered = stem != id
    while altered or (stem + ending).lower() in taken:
        stem, altered = f"{stem}-{hashlib.sha256(id.encode()).hexdigest()[:6]}", False
    taken.add((stem + ending).lower())
    return stem + ending
