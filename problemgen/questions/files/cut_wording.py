"""Wording whose end YAML takes for a comment, as in `ask: What if cut #2 came first?`."""

import re
from collections.abc import Iterator

from problemgen.questions.files.yaml_file import FileError, Place, YamlFile

_WORDING = {"title", "course", "instructions", "cover", "formulas", "text", "ask", "then", "open", "solution"}
_WORDING |= {"say", "hint", "label", "describe", "caption", "legend", "point", "model", "rubric", "evidence"}
# The author chooses the keys in these.
_LISTS_OF_WORDING = {"stories", "options", "blocks", "distractors", "mistakes"}
_NOT_WORDING = {"value", "when", "after"}
_SECTIONS_OF_FORMULAS = {"symbols", "sample", "given", "require", "solve", "notation", "examples"}
# `#2`, `# of cases`, or the rest of a sentence with no space after the sign.
_READS_ON = re.compile(r"#\d|# of |#[^\s#].*[.?]$")


def refuse_cut_wording(document: YamlFile) -> None:
    """It is not read as text instead, since a private comment must never reach a sheet."""
    for place, is_finished, comment in _close_comments(document):
        if not is_finished and _READS_ON.match(comment):
            raise _explained(document, place, comment)


def doubtful_comments(document: YamlFile) -> Iterator[FileError]:
    for place, is_finished, comment in _close_comments(document):
        if not (is_finished and comment.startswith("# ")):
            yield _explained(document, place, comment)


def _close_comments(document: YamlFile) -> Iterator[tuple[Place, bool, str]]:
    for place, (value, comment) in document.close_comments.items():
        if _is_wording(place):
            yield place, value.endswith((".", "?", "!")), comment


def _is_wording(place: Place) -> bool:
    keys = [step for step in place if isinstance(step, str)]
    if not keys or keys[0] in _SECTIONS_OF_FORMULAS:
        return False
    is_listed = len(keys) > 1 and keys[-2] in _LISTS_OF_WORDING
    return keys[-1] in _WORDING or (is_listed and keys[-1] not in _NOT_WORDING)


def _explained(document: YamlFile, place: Place, comment: str) -> FileError:
    return document.error(
        place,
        f"YAML takes `{comment}` for a comment, and leaves it out. To print it, put the whole value in "
        "single quotes. If it is a comment, put it after the value with two spaces before the #",
    )
