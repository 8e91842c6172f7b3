"""Every code in the source has exactly one sentence."""

import ast
import tomllib
from pathlib import Path

import problemgen
from problemgen.support.messages import message, sentences

PACKAGE = Path(problemgen.__file__).parent
NODES = [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
TAKE_CODES = {"message", "Message", "Unreadable", "correct", "incorrect", "review"}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) else set()


def test_every_code_has_a_sentence():
    calls = [
        n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") in TAKE_CODES and n.args
    ]
    codes = set().union(*(literals(call.args[0]) for call in calls))
    assert len(codes) > 100
    assert not codes - sentences().keys()


def test_no_code_has_two_sentences():
    files = (PACKAGE / "support" / "sentences").glob("*.toml")
    assert sum(len(tomllib.loads(file.read_text("utf-8"))) for file in files) == len(sentences())


def test_a_sentence_agrees_with_its_count_and_keeps_a_detail_as_text():
    assert str(message("wrong-form", message("to-places", 1))).endswith("to 1 decimal place.")
    assert str(message("wrong-form", message("to-places", 2))).endswith("to 2 decimal places.")
    assert str(message("listed-mistake", r"$\frac{1}{0}$")) == r"$\frac{1}{0}$"
