"""Checking a question's names and syntax before any number is drawn."""

from collections.abc import Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from problemgen.errors import did_you_mean
from problemgen.maths.language import CONSTANTS, unknown_function
from problemgen.maths.library import library
from problemgen.maths.syntax import MathsError, parse
from problemgen.questions.files.data_plan import ROWS, data_plan, listed_names
from problemgen.questions.files.figure_schema import FIGURE_EXPRESSIONS, PANEL, FigureSpec
from problemgen.questions.files.program import (
    Definition,
    Program,
    option_ids,
    option_templates,
    program_of,
    section,
    solve_definitions,
    variable,
)
from problemgen.questions.files.prose_templates import BOXED, expressions
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.terms import answer_expression
from problemgen.questions.files.yaml_file import FileError, Place, as_sentence
from problemgen.questions.variant import DATA, DATA_FILE


@lru_cache(maxsize=256)
def audited(question: Question) -> Program:
    for fault in static_faults(question):
        raise fault
    return program_of(question)


def static_faults(question: Question) -> list[FileError]:
    """Every fault that shows without drawing a variant, even in a branch that is seldom taken."""
    audit = _Audit(question)
    faults = [question.document.error(place, problem) for place, problem in audit.faults()]
    return [*faults, *audit.unreadable_data]


_Faults = Iterator[tuple[Place, str]]


def _remedy_for_name(name: str, known: set[str]) -> str:
    near = did_you_mean(name, [*known, *CONSTANTS])
    if len(name) > 1:
        return near
    return f"{near} If it is a letter in a formula, list it under `symbols`."


class _Audit:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.spec = spec = question.spec
        self.sample = section("sample", spec.sample)
        self.solve = solve_definitions(question)
        self.base = {*spec.symbols, *(["story"] if spec.stories else [])}
        self.of_data = {DATA, DATA_FILE} if spec.data else set()
        self.known = {*self.base, *spec.given, *self.of_data, *self.solve}
        self.columns = spec.data.columns if spec.data else {}
        self.unreadable_data: list[FileError] = []
        self.in_prose = self.known | {BOXED}

    def faults(self) -> _Faults:
        yield from self._drawing()
        unreadable = [fault for d in self.solve.values() for fault in self._definition(d, self.known)]
        yield from unreadable or self._cycles()
        for name, definition in section("solve", self.spec.solve).items():
            if name in self.spec.given or name in self.base:
                yield definition.place, "this name is already a given or a symbol"
        yield from self._prose((), self.spec, "text")
        for name, template in self.spec.notation.items():
            yield from self._template(("notation", name), name)
            yield from self._template(("notation", name), template)
        yield from self._figures((), self.spec, "figure")
        for index, part in enumerate(self.spec.parts):
            yield from self._prose(("parts", index), part, "ask", "solution")
            yield from self._figures(("parts", index), part, "figure", "solution_figure")
            if part.open:
                yield from self._prose(("parts", index, "open"), part.open, "ask", "then", "solution")
                yield from self._figures(("parts", index, "open"), part.open, "figure", "solution_figure")
        for slot in self.question.slots:
            yield from self._answer(slot)

    def _drawing(self) -> _Faults:
        for name, domain in self.spec.symbols.items():
            try:
                variable(name, domain)
            except MathsError as error:
                yield ("symbols", name), str(error)
        above = set(self.base)
        for name, definition in (*self.sample.items(), *section("given", self.spec.given).items()):
            yield from self._definition(definition, above)
            if name in self.base:
                yield definition.place, "this name is already a symbol"
            above.add(name)
        yield from self._data(above)
        for index, condition in enumerate(self.spec.require):
            yield from self._expression(("require", index), condition, self.known | above)

    def _data(self, drawn: set[str]) -> _Faults:
        if not (data := self.spec.data):
            return
        for name in sorted(self.of_data & {*drawn, *self.solve}):
            yield (DATA,), f"the name '{name}' now stands for this table, so rename your own"
        if data.rows:
            yield from self._expression((DATA, "rows"), data.rows, drawn)
        try:
            above, faults = {*drawn, ROWS, *listed_names(self.question, data)}, list[tuple[Place, str]]()
            for name, formula in data.columns.items():
                faults += self._expression((DATA, "columns", name), formula, above)
                above.add(name)
            yield from faults
            if not faults:
                data_plan(self.question)
        except FileError as error:
            self.unreadable_data.append(error)

    def _cycles(self) -> _Faults:
        try:
            TopologicalSorter({name: d.reads for name, d in self.solve.items()}).prepare()
        except CycleError as error:
            cycle = error.args[1]
            yield self.solve[cycle[0]].place, f"this depends on itself: {' → '.join(reversed(cycle))}"

    def _answer(self, slot: Slot) -> _Faults:
        spec, place = slot.spec, slot.place
        elsewhere = slot.name in self.spec.solve or slot.name in self.spec.given or slot.name in self.base
        if spec.value and elsewhere:
            yield (*place, "value"), f"'{slot.name}' already has a value; remove one, or rename the answer"
        if spec.traits.is_solved and slot.name not in self.known - self.base:
            near = did_you_mean(slot.name, self.spec.solve)
            yield place, f"add `value` here, or '{slot.name}' under `solve`.{near}"
        yield from self._prose(place, spec, "label", "ask", "hint", "unit", "chain", "model")
        yield from self._expressions(place, spec, "valid", "names")
        if spec.condition:
            yield from self._expression((*place, "condition"), spec.condition, self.known | {*spec.unknowns})
        if isinstance(spec.options, str):
            for here, problem in self._expressions(place, spec, "options"):
                yield here, f"{as_sentence(problem)} Write options in words as `id: text` lines"
        templates: dict[Place, str] = {
            **{("rubric", index): point.point for index, point in enumerate(spec.rubric)},
            **{("milestones", index): " ".join(m) for index, m in enumerate(spec.milestones or ())},
        }
        for inner, template in (*option_templates(slot).items(), *templates.items()):
            yield from self._template((*place, *inner), template)
        for index, mistake in enumerate(spec.mistakes):
            here = (*place, "mistakes", index)
            value = answer_expression(self.question, slot, mistake.value)
            yield from self._expression((*here, "value"), value, self.known | {*option_ids(slot)})
            yield from self._expressions(here, mistake, "when")
            yield from self._prose(here, mistake, "say")
        for name in spec.vars:
            if name not in self.spec.symbols:
                near = did_you_mean(name, self.spec.symbols)
                yield (*place, "vars"), f"add '{name}' under `symbols`.{near}"
        for id in spec.last:
            if isinstance(spec.options, dict) and id not in spec.options:
                yield (*place, "last"), f"no option has the id '{id}'.{did_you_mean(id, spec.options)}"
        for id, figure in spec.figures.items():
            yield from self._figure((*place, "figures", id), figure)
        yield from self._blocks(slot)

    def _blocks(self, slot: Slot) -> _Faults:
        above: set[str] = set()
        for id, block in slot.spec.blocks.items():
            for earlier in sorted(set(block.after) - above):
                near = did_you_mean(earlier, above)
                yield (*slot.place, "blocks", id), f"no block above is called '{earlier}'.{near}"
            above.add(id)
        for id in sorted(above.intersection(slot.spec.distractors)):
            yield (*slot.place, "distractors", id), "a block already has this id"

    def _figures(self, place: Place, owner: Any, *keys: str) -> _Faults:
        for key in keys:
            figures: list[FigureSpec] = getattr(owner, key) or []
            for index, figure in enumerate(figures):
                here = (*place, key, index)
                yield from self._expressions(here, figure, "panels")
                outside = self.known, self.in_prose
                if figure.panels:
                    self.known, self.in_prose = self.known | {PANEL}, self.in_prose | {PANEL}
                yield from self._figure(here, figure)
                self.known, self.in_prose = outside

    def _figure(self, place: Place, figure: FigureSpec) -> _Faults:
        yield from self._prose(place, figure, "describe", "caption")
        yield from self._expressions(place, figure, *FIGURE_EXPRESSIONS)
        for name, axis in (("x", figure.x), ("y", figure.y)):
            yield from self._prose((*place, name), axis, "label")
            yield from self._expressions((*place, name), axis, "range", "ticks", "labels")
        for number, trace in enumerate(figure.draw):
            inner = (*place, "draw", number)
            yield from self._expressions(inner, trace, *trace.shapes, "labels", "sizes", "when")
            yield from self._prose(inner, trace, "legend")

    def _prose(self, place: Place, owner: Any, *keys: str) -> _Faults:
        for key in keys:
            yield from self._template((*place, key), getattr(owner, key) or "")

    def _template(self, place: Place, template: str) -> _Faults:
        try:
            for source, bound in expressions(template):
                yield from self._expression(place, source, self.in_prose | bound if bound else self.in_prose)
        except MathsError as error:
            yield place, str(error)

    def _expressions(self, place: Place, owner: Any, *keys: str) -> _Faults:
        for key in keys:
            if source := getattr(owner, key):
                yield from self._expression((*place, key), source, self.known)

    def _definition(self, definition: Definition, known: set[str]) -> _Faults:
        local = {*(definition.parameters or ()), *definition.words}
        return self._expression(definition.place, definition.source, known | local)

    def _expression(self, place: Place, source: str, known: set[str]) -> _Faults:
        try:
            parsed = parse(source)
        except MathsError as error:
            yield place, str(error)
            return
        for name in sorted(parsed.names - known - CONSTANTS.keys()):
            if place[0] in ("sample", "given") and (name in self.known or name in self.sample):
                yield place, f"'{name}' must be defined above this line"
            elif place[0] == DATA and (name in self.known or name in self.columns):
                yield place, f"'{name}' must be under `sample` or `given`, or be a column above this one"
            elif name in self.columns and name not in self.sample:
                yield place, f"'{name}' is a column; write data.{name}"
            elif name in self.sample:
                remedy = f"add `{name}: {name}` under `given` to use it here"
                yield place, f"'{name}' is private to `sample`; {remedy}"
            else:
                yield place, f"nothing is called '{name}'.{_remedy_for_name(name, known)}"
        for name in sorted(parsed.calls):
            if f"{name}()" not in known and name not in library():
                yield place, unknown_function(name, known)
