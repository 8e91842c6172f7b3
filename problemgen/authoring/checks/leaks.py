"""Finding an answer that the question itself prints.

Digits are never searched for, since small numbers coincide all the time. An inserted value gives an
answer away when it is that answer by name, or keeps in step with it from one variant to the next.
"""

import ast
import math
import re
from collections.abc import Iterator, Sequence

import sympy

from problemgen.authoring.checks.findings import Finding
from problemgen.authoring.checks.survey import Survey
from problemgen.maths.functions import display
from problemgen.maths.language import evaluate, evaluate_tree
from problemgen.maths.library import library
from problemgen.maths.printing.plain import source
from problemgen.maths.statistics.r_output import printed_entries
from problemgen.maths.syntax import MathsError, parse
from problemgen.maths.values import Value, approximate, equal
from problemgen.questions.files.figure_schema import FigureSpec
from problemgen.questions.files.program import option_templates
from problemgen.questions.files.prose_templates import expressions
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.yaml_file import FileError, Place
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import spellings_of
from problemgen.questions.variant import Variant, wording_of

# Agreeing on fewer values than this could be chance.
_LEAST_VALUES = 3
# What rounding the working to four places may change an answer by, as a share of it.
_CLOSE = 0.002
_ARRANGING = ("zip", "transpose", "sorted", "with_totals")


def leaks(question: Question, variants: Sequence[Variant]) -> Iterator[Finding]:
    """Only what the variants set is read, with the open wording if they have it. With none, all is."""
    asked = {answer.name for answer in variants[0].answers} if variants else {s.name for s in question.slots}
    graphs = [Graph.of(question, variant.givens) for variant in variants]
    given = {*question.spec.given, "story"}
    slots = [s for s in question.slots if _has_one_value(s) and s.name in asked - given]
    for place, expression, bound in _insertions(question, asked, all(v.open_form for v in variants)):
        for entry, slot in _left_in_output(graphs, parse(expression).tree, slots):
            problem = (
                f"`summary` prints the answer '{slot.name}' of part ({slot.letter}) on the sheet. "
                f'Hide it, with "{entry}": "?" among the gaps'
            )
            yield Finding.at(question.document, place, problem)
        for node in _shown(parse(expression).tree):
            term = re.sub(r"Fraction\((\d+), (\d+)\)", _literal, ast.unparse(node))
            if _root(node) in given or not bound.isdisjoint(parse(term).names) or not parse(term).names:
                continue
            for slot in slots:
                if term != slot.name and not _keeps_in_step(graphs, term, slot):
                    continue
                problem = (
                    f"`{term.replace(' ** ', '^')}` prints the answer '{slot.name}' of part ({slot.letter}) "
                    "on the sheet. Reword this or, if the student is meant to read the answer off, "
                    "put the value under `given` and print that"
                )
                yield Finding.at(question.document, place, problem)


def _left_in_output(graphs: list[Graph], tree: ast.expr, slots: list[Slot]) -> Iterator[tuple[str, Slot]]:
    """Each entry of a `summary` that is an answer."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id == "summary":
            outputs = [(graph, entries) for graph in graphs if (entries := _output_of(call, graph))]
            for slot in slots:
                if len({source(graph[slot.name]) for graph, _ in outputs}) >= _LEAST_VALUES:
                    alike = [_entries_like(graph[slot.name], entries) for graph, entries in outputs]
                    yield from ((entry, slot) for entry in sorted(set.intersection(*alike)))


def _output_of(call: ast.Call, graph: Graph) -> dict[str, Value]:
    nodes = dict(zip(("result", "gaps"), call.args, strict=False)) | {k.arg: k.value for k in call.keywords}
    try:
        gaps = evaluate_tree(nodes["gaps"], graph) if "gaps" in nodes else {}
        return printed_entries(evaluate_tree(nodes["result"], graph), gaps)
    except (MathsError, FileError):
        # The call stands in a branch that this variant does not take, or in a loop.
        return {}


def _entries_like(answer: Value, entries: dict[str, Value]) -> set[str]:
    """An answer is often worked from the output's rounded digits, and so is only close to its entry."""
    if not (isinstance(answer, sympy.Expr) and answer.is_number and answer.is_finite):
        return set()
    key = float(approximate(answer))
    finite = {name: value for name, value in entries.items() if value.is_finite}
    return {name for name, value in finite.items() if math.isclose(approximate(value), key, rel_tol=_CLOSE)}


def _has_one_value(slot: Slot) -> bool:
    return slot.spec.traits.is_solved and not slot.spec.condition and not slot.spec.options


def printed_terms(survey: Survey) -> Iterator[Finding]:
    """A term may also be an everyday word, so finding it on the sheet is only advice."""
    for slot in survey.question.slots:
        if slot.spec.traits.written_as == "term" and survey.variants:
            terms = [_printed_term(variant, slot.name) for variant in survey.variants]
            if all(terms):
                problem = f"the sheet prints '{terms[0]}', which is this answer. Reword it if that tells"
                yield Finding.at(survey.question.document, slot.place, problem)


def _printed_term(variant: Variant, name: str) -> str | None:
    """A question that also prints a wrong term is offering a choice, and gives nothing away."""
    answer = next(answer for answer in variant.answers if answer.name == name)
    # The wording includes the field's name, which a PDF's form holds.
    sheet = _bare_words(" ".join([variant.title, *wording_of(variant), answer.hint]))

    def printed(term: str) -> list[str]:
        return [spelling for spelling in spellings_of(term) if _bare_words(spelling) in sheet]

    if any(printed(mistake.value) for mistake in answer.key.mistakes):
        return None
    return next(iter(printed(answer.key.value)), None)


def _bare_words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def _literal(fraction: re.Match[str]) -> str:
    return fraction[1] if fraction[2] == "1" else f"({fraction[1]}/{fraction[2]})"


def _shown(node: ast.expr) -> Iterator[ast.expr]:
    """The values that an expression prints, with `dec`, `table`, `zip` and the like taken off."""
    inner: list[ast.expr] = []
    match node:
        case ast.Call(func=ast.Name(name)) if _only_arranges(name):
            inner = [*node.args, *(keyword.value for keyword in node.keywords)]
        case ast.List(entries) | ast.Tuple(entries):
            inner = entries
        case ast.Starred(value):
            inner = [value]
        case ast.IfExp(_, body, orelse):
            inner = [body, orelse]
        case ast.ListComp(entry, loops) | ast.GeneratorExp(entry, loops):
            yield from _shown_by_loops(list(_shown(entry)), loops)
        case _ if any(isinstance(getattr(part, "value", None), str) for part in ast.walk(node)):
            # Texts joined with + hold their values in calls such as text(…).
            inner = [node.left, node.right] if isinstance(node, ast.BinOp) else []
        case _:
            yield node
    for child in inner:
        yield from _shown(child)


def _only_arranges(name: str) -> bool:
    return name in _ARRANGING or (name in library() and library()[name].body.__module__ == display.__name__)


def _shown_by_loops(shown: list[ast.expr], loops: list[ast.comprehension]) -> Iterator[ast.expr]:
    """A list is printed when its loop's name is."""
    printed = {node.id for node in shown if isinstance(node, ast.Name)}
    for loop in loops:
        pairs = [(loop.target, loop.iter)]
        match loop:
            case ast.comprehension(ast.Tuple(targets), ast.Call(ast.Name("zip"), lists)):
                pairs = list(zip(targets, lists, strict=False))
        for target, entries in pairs:
            if _names(target) <= printed and not loop.ifs:
                yield from _shown(entries)
    bound = {name for loop in loops for name in _names(loop.target)}
    yield from (node for node in shown if bound.isdisjoint(_names(node)))


def _names(node: ast.expr) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _root(node: ast.expr) -> str | None:
    """The name in `counts`, `counts[0][1]` or `story.unit`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _keeps_in_step(graphs: list[Graph], term: str, slot: Slot) -> bool:
    values = set()
    for graph in graphs:
        try:
            if not equal(evaluate(term, graph), graph[slot.name]):
                return False
        except (MathsError, FileError):
            # The term stands in a branch that this variant does not take.
            continue
        values.add(source(graph[slot.name]))
    return len(values) >= _LEAST_VALUES


def _insertions(
    question: Question, asked: set[str], is_open: bool
) -> Iterator[tuple[Place, str, frozenset[str]]]:
    """Every expression whose value reaches the sheet, with the names that loops around it bind."""
    spec = question.spec
    templates: dict[Place, str] = {("text",): spec.text}
    formulas: dict[Place, str] = {}
    figures: dict[Place, FigureSpec] = {("figure", n): figure for n, figure in enumerate(spec.figure)}
    for index, part in enumerate(spec.parts):
        if asked.isdisjoint(part.answers):
            continue
        templates["parts", index, "ask"] = part.ask
        if is_open and part.open:
            opened = ("parts", index, "open")
            templates |= {(*opened, "ask"): part.open.ask or "", (*opened, "then"): part.open.then}
            figures |= {(*opened, "figure", n): figure for n, figure in enumerate(part.open.figure or [])}
        figures |= {("parts", index, "figure", n): figure for n, figure in enumerate(part.figure)}
    for slot in (slot for slot in question.slots if slot.name in asked):
        answer = slot.spec
        templates |= {(*slot.place, key): getattr(answer, key) or "" for key in ("label", "ask", "hint")}
        templates |= {(*slot.place, *inner): text for inner, text in option_templates(slot).items()}
        figures |= {(*slot.place, "figures", id): figure for id, figure in answer.figures.items()}
    for place, figure in figures.items():
        templates |= {(*place, "describe"): figure.describe, (*place, "caption"): figure.caption}
        formulas[*place, "names"] = figure.names
        for name, axis in (("x", figure.x), ("y", figure.y)):
            templates[*place, name, "label"] = axis.label or ""
            formulas |= {(*place, name, "ticks"): axis.ticks, (*place, name, "labels"): axis.labels}
        for index, trace in enumerate(figure.draw):
            templates[*place, "draw", index, "legend"] = trace.legend
            formulas[*place, "draw", index, "labels"] = trace.labels
    for place, template in templates.items():
        yield from ((place, expression, bound) for expression, bound in expressions(template))
    yield from ((place, expression, frozenset()) for place, expression in formulas.items() if expression)
