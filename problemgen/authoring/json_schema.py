"""JSON Schemas of the files that authors write, for completion in editors."""

import json
from typing import Any, Literal

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from problemgen.questions.files.schema import QuestionSpec, mistakes_as_list
from problemgen.questions.locating import BankSpec
from problemgen.questions.sources import SheetSpec

FileKind = Literal["question", "sheet", "bank"]

_MODELS: dict[FileKind, type[BaseModel]] = {"question": QuestionSpec, "sheet": SheetSpec, "bank": BankSpec}
_SCALARS = ["string", "number", "boolean", "null"]


class _AsEditorsSee(GenerateJsonSchema):
    """We load every scalar as text, but an editor sees numbers, booleans and nulls, and no shorthand."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) if "pattern" in schema else {"type": _SCALARS}

    def bool_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no"]}]}

    def literal_schema(self, schema: Any) -> JsonSchemaValue:
        words = schema["expected"]
        return {"enum": [*words, *(int(word) for word in words if word.isdigit())]}

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        return {"additionalProperties": False} | super().dict_schema(schema)

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        if "json_schema_input_schema" in schema:
            return {"type": [*_SCALARS, "array", "object"]}
        full = super().function_before_schema(schema)
        if schema["function"]["function"] is mistakes_as_list:
            mapping = {"type": "object", "propertyNames": {"not": {"enum": ["value", "say"]}}}
            return {"anyOf": [*full["anyOf"], mapping]}
        # The validator itself says what a bare value stands for.
        match schema["function"]["function"]("bare"):
            case list():
                return {"anyOf": [full, full["items"], {"type": "null"}]}
            case dict():
                return {"anyOf": [full, {"type": _SCALARS}]}
        return full

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(kind: FileKind) -> str:
    """In draft 7, which every YAML editor reads."""
    schema = _MODELS[kind].model_json_schema(
        ref_template="#/definitions/{model}", schema_generator=_AsEditorsSee
    )
    schema["definitions"] = schema.pop("$defs", {})
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"problemgen {kind} file"}
    return json.dumps(heading | schema | heading, indent=2) + "\n"
