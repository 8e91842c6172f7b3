"""No words reach a student but through gettext. These tests read the source, so they see every branch."""

import ast
import re
from html import unescape
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import problemgen
from problemgen.bundled import TEMPLATES
from problemgen.render.templating import DIALECT

WEB = TEMPLATES / "web"
GETTEXT = {"_", "gettext", "ngettext", "pgettext"}
STRING = r'(?:"[^"\n]*"|`[^`\n]*`)'
SENTENCE = re.compile(r"[A-Z][a-z]+\b|[a-z]+ [a-z]+ [a-z]+")


def is_for_staff(path):
    return path.name.startswith(("desk", "staff")) or 'extends "staff.html"' in path.read_text("utf-8")


PAGES = [path for path in (*TEMPLATES.glob("*.html"), *WEB.glob("*.*")) if not is_for_staff(path)]
SCRIPTS = [path for path in WEB.glob("static/*.js") if not is_for_staff(path)]


def unmarked_in_template(source):
    tree = Environment(**DIALECT).parse(re.sub("<% block width %>.*", "", source))
    html = "\0".join(node.data for node in tree.find_all(nodes.TemplateData))
    spoken = re.findall(r'(?:aria-label|alt|placeholder|title|data-label)="([^"]*)"', html)
    text = re.sub(r"<style>.*?</style>|<[^>]*>|\S+=\"[^\"]*\"", " ", html, flags=re.S)
    calls = (call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in GETTEXT)
    marked = {id(argument) for call in calls for argument in call.args}
    strings = [each.value for each in tree.find_all(nodes.Const) if id(each) not in marked]
    words = re.findall("[A-Za-z]{2,}", unescape(" ".join([text, *spoken])))
    return words + [each for each in strings if isinstance(each, str) and SENTENCE.match(each)]


def unmarked_in_script(source):
    source = re.sub(rf"gettext\(\s*{STRING}(,\s*{STRING})?|//.*|/\*[\s\S]*?\*/", "", source)
    strings = (re.sub(r"\$\{.*?\}", "", each[1:-1]).strip() for each in re.findall(STRING, source))
    return [each for each in strings if SENTENCE.match(each) and re.search(r"[ .…]|\A[A-Z][a-z]+\Z", each)]


def test_the_checks_find_what_is_unmarked():
    template = '<p title="Hint"><< _("Yes") >> no << "Maybe" if x >></p>'
    assert unmarked_in_template(template) == ["no", "Hint", "Maybe"]
    assert unmarked_in_script('say(gettext("Yes"), 1, `Saved ${n}.`)') == ["Saved ."]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_templates(path):
    assert set(unmarked_in_template(path.read_text("utf-8"))) <= {"problemgen"}


def test_scripts():
    key_names = {"Enter"}
    assert {words for path in SCRIPTS for words in unmarked_in_script(path.read_text("utf-8"))} <= key_names


def test_refusals():
    web = Path(problemgen.__file__).parent / "web"
    paths = [path for path in web.rglob("*.py") if path.parent.name != "staff" and path.name != "server.py"]
    raised = [
        node.exc
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call) and node.exc.args
    ]
    assert len(raised) > 20
    assert [
        ast.unparse(call) for call in raised if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ] == []
