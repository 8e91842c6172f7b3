"""A YAML file as text-only data that remembers its lines, so that every error has a place."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from problemgen.errors import UserError, did_you_mean

MAX_BYTES = 1_000_000
MAX_DEPTH = 40

Place = tuple[str | int, ...]
_Model = TypeVar("_Model", bound=pydantic.BaseModel)


class FileError(UserError):
    """A fault at a place in a question or sheet file."""

    def __init__(self, file: str, line: int, problem: str, givens: Mapping[str, str] | None = None) -> None:
        """`givens` are those of the variant that showed the fault."""
        super().__init__(file, line, problem, givens)
        self.file, self.line, self.problem = file, line, problem
        self.givens = "; ".join(f"{name} = {value}" for name, value in (givens or {}).items())

    def __str__(self) -> str:
        return located(self.file, self.line, self.problem, self.givens)


def as_sentence(problem: str) -> str:
    return problem if problem.endswith((".", "?")) else f"{problem}."


def located(file: str, line: int, problem: str, givens: str) -> str:
    return f"{file}, line {line}: {problem}" + (f" The givens were: {givens}." if givens else "")


class FlowList(list[Any]):
    """Written in brackets. Where an expression is due, `[f(a, b), c]` is read from its own text."""

    source: str


class FlowMap(dict[str, Any]):
    source: str


@dataclass(frozen=True, slots=True)
class YamlFile:
    file: str
    data: Any
    lines: dict[Place, int]
    # Each unquoted value that runs straight into a comment, with that comment.
    close_comments: dict[Place, tuple[str, str]] = field(default_factory=dict)

    def line(self, place: Place) -> int:
        found: Place = ()
        for step in place:
            if (*found, step) in self.lines:
                found = (*found, step)
            # A lone figure or mistake is the first of a list that the file does not write out.
            elif step != 0:
                break
        return self.lines[found]

    def error(self, place: Place, problem: str, givens: Mapping[str, str] | None = None) -> FileError:
        key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in place)
        sentence = as_sentence(problem)
        return FileError(self.file, self.line(place), f"{key[1:]}: {sentence}" if key else sentence, givens)

    def validate(self, model: type[_Model]) -> _Model:
        try:
            return model.model_validate(self.data)
        except pydantic.ValidationError:
            raise self.faults(model)[0] from None

    def faults(self, model: type[pydantic.BaseModel]) -> list[FileError]:
        try:
            model.model_validate(self.data)
        except pydantic.ValidationError as invalid:
            # A misspelt key is also a missing one; the misspelling is the cause.
            details = sorted(invalid.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
            return [self._explain(detail, model) for detail in details]
        return []

    def _explain(self, detail: Any, model: type[pydantic.BaseModel]) -> FileError:
        place, given = tuple(step for step in detail["loc"] if step != "[key]"), detail["input"]
        match detail["type"]:
            case "extra_forbidden":
                near = did_you_mean(str(place[-1]), _keys_at(model, place[:-1]))
                comma = (
                    " Inside { } a comma ends a value, so put that value in quotes." if given == "" else ""
                )
                return self.error(place, f"this key is unknown.{near or comma}")
            case "missing":
                return self.error(place[:-1], f"add `{place[-1]}`, which is required")
            case "model_type" | "dict_type":
                return self.error(place, "expected `key: value` lines here")
            case "string_type":
                return self.error(place, "expected text; if it holds a colon, put it in quotes or after `|`")
            case "string_pattern_mismatch":
                return self.error(place, "a name starts with a letter and has only letters, digits and _")
        message = detail["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
        return self.error(place, message)


def _keys_at(model: type[pydantic.BaseModel], place: Place) -> list[str]:
    schema = model.model_json_schema()
    node = schema
    for step in (*place, None):
        while "$ref" in node or "anyOf" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node["anyOf"][0]
        if step is not None:
            patterns = list(node.get("patternProperties", {}).values())
            inner = [node.get("properties", {}).get(step), node.get("items"), *patterns]
            node = next(filter(None, [*inner, node.get("additionalProperties")]), {})
    return list(node.get("properties", ()))


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path}: a question or sheet file may have at most {MAX_BYTES:,} bytes.")
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(str(path), line, "this is not Unicode text. Save the file as UTF-8.") from None


def parse_document(source: str, file: str) -> YamlFile:
    reader = _Reader(source, file)
    try:
        return YamlFile(file, reader.document(), reader.lines, reader.close_comments)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if error.context_mark and ("quoted" in str(error.context) or "flow" in str(error.context)):
            line = error.context_mark.line + 1
        remedy = (
            "Indent with spaces, not tabs."
            if "\t" in "".join(reader.rows[line - 1 : line])
            else "Check the indentation; put a value after `|` or in single quotes if it holds `: `, "
            "or starts with a bracket, a quote or a sign. Inside { }, also quote one that holds a brace."
        )
        raise FileError(file, line, f"this is not valid YAML ({error.problem}). {remedy}") from None
    except yaml.reader.ReaderError as error:
        line = source.encode()[: error.position].count(b"\n") + 1
        raise FileError(file, line, "this line holds a control character. Delete it.") from None


class _Reader:
    """Builds the data from the parser's events, which keeps scalars as text and bounds the nesting."""

    def __init__(self, source: str, file: str) -> None:
        self.file = file
        self.rows = source.splitlines()
        self.events = yaml.parse(source, Loader=yaml.CBaseLoader)
        self.lines: dict[Place, int] = {(): 1}
        self.close_comments: dict[Place, tuple[str, str]] = {}

    def document(self) -> Any:
        documents = [
            self._node(next(self.events), ()) for e in self.events if isinstance(e, yaml.DocumentStartEvent)
        ]
        documents = [data for data in documents if data]
        if len(documents) != 1:
            problem = (
                "split the file at `---`: it may hold one document." if documents else "the file is empty."
            )
            raise FileError(self.file, 1, problem)
        return documents[0]

    def _node(self, event: Any, place: Place) -> Any:
        line = event.start_mark.line + 1
        self.lines.setdefault(place, line)
        if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
            problem = "YAML aliases and tags are not read. Put a value that starts with *, & or ! in quotes."
            raise FileError(self.file, line, problem)
        if isinstance(event, yaml.ScalarEvent):
            if not event.style and (comment := self._close_comment(event)):
                self.close_comments[place] = event.value, comment
            return event.value
        if len(place) > MAX_DEPTH:
            raise FileError(self.file, line, f"a file may nest at most {MAX_DEPTH} deep.")
        is_list = isinstance(event, yaml.SequenceStartEvent)
        data: Any = (FlowList if is_list else FlowMap)() if event.flow_style else ([] if is_list else {})
        while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
            if is_list:
                data.append(self._node(inner, (*place, len(data))))
            else:
                self._entry(inner, data, place)
        if event.flow_style:
            data.source = self._between(event.start_mark, inner.end_mark)
        return data

    def _entry(self, event: Any, data: dict[str, Any], place: Place) -> None:
        key = self._node(event, (*place, ""))
        key = getattr(key, "source", str(key))
        line = event.start_mark.line + 1
        # An expression in braces splits at its commas into keys with no value, which may repeat.
        value = self._node(next(self.events), (*place, key))
        if key in data and (value != "" or not isinstance(data, FlowMap)):
            raise FileError(self.file, line, f"`{key}` appears twice. Rename or remove one.")
        self.lines[(*place, key)] = line
        data[key] = value

    def _close_comment(self, scalar: Any) -> str:
        """One that is a single space away, or is indented below as if the value went on there."""
        end = scalar.end_mark
        row, below, *_ = *self.rows[end.line : end.line + 2], "", ""
        if rest := row[end.column :].rstrip():
            return rest[1:] if rest.startswith(" #") else ""
        if not re.match(r" +#[^\s#]", below):
            return ""
        before = self.rows[scalar.start_mark.line][: scalar.start_mark.column]
        key = before.lstrip(" -")
        # A value goes on deeper than its key or, if it starts a line of its own, at the same depth.
        least_depth = len(before) - len(key) + (1 if key else 0)
        return below.strip() if below.index("#") >= least_depth else ""

    def _between(self, start: Any, end: Any) -> str:
        rows = self.rows[start.line : end.line + 1]
        rows[-1] = rows[-1][: end.column]
        return " ".join(rows)[start.column :]
