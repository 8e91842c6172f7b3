import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft7Validator

from problemgen.bundled import BANKS, TEMPLATES
from problemgen.questions.files.question import parse_question
from tests.authoring.files import edited, run

FILES = [*BANKS.rglob("*.yaml"), *TEMPLATES.rglob("*.yaml"), *BANKS.parent.glob("examples/*.yaml")]


@cache
def validator(kind):
    schema = json.loads(run("schema", kind).output)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def as_an_editor_sees(text):
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))


def complaints(kind, data):
    return [f"{error.json_path}: {error.message[:200]}" for error in validator(kind).iter_errors(data)]


def test_every_bundled_file_is_valid():
    found = {}
    for path in FILES:
        data = as_an_editor_sees(path.read_text(encoding="utf-8"))
        kind = "bank" if path.name == "bank.yaml" else "sheet" if "questions" in data else "question"
        found[str(path)] = complaints(kind, data)
    assert {path: errors for path, errors in found.items() if errors} == {}
    assert len(found) > 12


@pytest.mark.parametrize(
    "change",
    [
        ("title: Sums", "title: 2024\nformat: 1\ntopics: sums\nrequire: true"),
        ("label: twice", "label: 2\n        form: integer\n        mistakes: {value: 0, say: No.}"),
        ("label: twice", "label:\n        mistakes:"),
        ("label: twice", "rubric: One point."),
        ("label: twice", "blocks: {one: First., two: {text: Second., after: one}}"),
        ("label: twice", "options: {yes: 1, no: 2}\n        shuffle: false"),
        ("2*total", "{1, 2}"),
    ],
)
def test_shorthands_that_load_are_valid(change):
    parse_question(edited(change), "sums", "sums.yaml")
    assert complaints("question", as_an_editor_sees(edited(change))) == []


@pytest.mark.parametrize(
    "change",
    [
        ("title: Sums", "titel: Sums"),
        ("title: Sums", "title: Sums\nstyle: essay"),
        ("label: twice", "lable: twice"),
        ("label: twice", "marks: many"),
        ("say: Add", "tell: Add"),
        ("  a: integer", "  2a: integer"),
    ],
)
def test_slips_are_underlined(change):
    assert complaints("question", as_an_editor_sees(edited(change)))


def test_keys_are_described():
    assert "student" in validator("question").schema["properties"]["given"]["description"]
