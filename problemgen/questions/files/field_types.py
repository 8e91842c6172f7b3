"""The types that the fields of question, sheet and bank files share."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StringConstraints,
)

from problemgen.answers.kinds.registry import KINDS
from problemgen.questions.files.beside import file_name

_Entry = TypeVar("_Entry")
_AnyScalar = str | float | bool | list[Any] | dict[str, Any]


def as_written(data: Any) -> Any:
    return getattr(data, "source", data)


def _as_expression(data: Any) -> Any:
    if type(data) is list and all(isinstance(_as_expression(entry), str) for entry in data):
        return f"[{', '.join(map(_as_expression, data))}]"
    return as_written(data)


def _as_list(data: Any) -> Any:
    if data == "":
        return []
    return data if isinstance(data, list) else [data]


def _all_real(data: Any) -> Any:
    """A list of letters stands for real ones."""
    is_listed = isinstance(data, list) and all(isinstance(entry, str) for entry in data)
    return dict.fromkeys(data, "real") if is_listed else data


def _folded(data: Any) -> Any:
    return data.strip().lower() if isinstance(data, str) else data


def under(key: str) -> BeforeValidator:
    """Lets a bare value stand for a record with only that key."""
    return BeforeValidator(lambda data: data if isinstance(data, dict) else {key: data})


Prose = Annotated[str, BeforeValidator(as_written, json_schema_input_type=_AnyScalar)]
Expression = Annotated[str, BeforeValidator(_as_expression, json_schema_input_type=_AnyScalar)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Signature = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*(\([A-Za-z0-9_, ]*\))?$")]
CsvName = Annotated[str, file_name(".csv")]
Marks = Annotated[float, Field(gt=0, le=1000)]
OneOrMore = Annotated[list[_Entry], BeforeValidator(_as_list)]
Symbols = Annotated[
    dict[Name, Prose], BeforeValidator(_all_real, json_schema_input_type=dict[Name, Prose] | list[Name])
]
Folded = BeforeValidator(_folded)
Registered = GetPydanticSchema(lambda _, schema_of: schema_of(Literal[*KINDS]))


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def about(description: str, default: Any = ..., **limits: Any) -> Any:
    return Field(default, description=description, **limits)
