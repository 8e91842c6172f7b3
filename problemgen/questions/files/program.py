"""A question's names and what each depends on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter

from problemgen.answers.records import Variable
from problemgen.maths.syntax import MathsError, parse
from problemgen.questions.files.question import Question, Slot
from problemgen.questions.files.terms import answer_expression
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.variant import DATA, DATA_FILE

_DOMAINS = {
    "real": ("-oo", "oo", False),
    "positive": ("0", "oo", False),
    "negative": ("-oo", "0", False),
    "integer": ("-oo", "oo", True),
    "natural": ("0", "oo", True),
}


@dataclass(frozen=True, slots=True)
class Definition:
    """A named value, or a function, which scopes file under `name()`."""

    place: Place
    source: str
    parameters: tuple[str, ...] | None = None
    # A choice's option ids, which its value may use as bare words.
    words: tuple[str, ...] = ()

    @property
    def reads(self) -> frozenset[str]:
        parsed = parse(self.source)
        values = parsed.names.difference(self.parameters or (), self.words)
        return values | {f"{name}()" for name in parsed.calls}


@dataclass(frozen=True, slots=True)
class Program:
    variables: Mapping[str, Variable]
    sample: Mapping[str, Definition]
    given: Mapping[str, Definition]
    # `solve`, and each answer's own `value`.
    solve: Mapping[str, Definition]
    # All that each of those depends on, however indirectly.
    upstream: Mapping[str, frozenset[str]]

    @property
    def story_matters(self) -> bool:
        """Whether two variants that differ only in their story have different answers."""
        return any("story" in names for names in self.upstream.values())

    def reads_data(self, expression: str) -> bool:
        reads = Definition((), expression).reads
        return not reads.union(*(self.upstream.get(name, ()) for name in reads)).isdisjoint((DATA, DATA_FILE))


def option_templates(slot: Slot) -> dict[tuple[str, str], str]:
    """The prose of each option and proof block that the file lists, by its key and id."""
    spec = slot.spec
    options = spec.options if isinstance(spec.options, dict) else {}
    return {
        **{("options", id): text for id, text in options.items()},
        **{("blocks", id): block.text for id, block in spec.blocks.items()},
        **{("distractors", id): text for id, text in spec.distractors.items()},
    }


def option_ids(slot: Slot) -> tuple[str, ...]:
    return tuple(id for _, id in option_templates(slot))


def program_of(question: Question) -> Program:
    """The question must be free of static faults."""
    solve = solve_definitions(question)
    reads = {name: definition.reads for name, definition in solve.items()}
    upstream: dict[str, frozenset[str]] = {}
    for name in TopologicalSorter(reads).static_order():
        if name in reads:
            upstream[name] = reads[name].union(*(upstream.get(read, ()) for read in reads[name]))
    spec = question.spec
    variables = {name: variable(name, domain) for name, domain in spec.symbols.items()}
    return Program(variables, section("sample", spec.sample), section("given", spec.given), solve, upstream)


def variable(name: str, domain: str) -> Variable:
    if ends := re.fullmatch(r"\(([^,]+),([^,]+)\)", domain.strip()):
        return Variable(name, ends[1].strip(), ends[2].strip())
    if domain.lower() not in _DOMAINS:
        raise MathsError(f"expected {', '.join(_DOMAINS)} or an open range such as (0, 1)")
    return Variable(name, *_DOMAINS[domain.lower()])


def section(title: str, sources: Mapping[str, str]) -> dict[str, Definition]:
    definitions = {}
    for signature, source in sources.items():
        name, bracket, rest = signature.partition("(")
        parameters = tuple(re.findall(r"\w+", rest)) if bracket else None
        definitions[f"{name}()" if bracket else name] = Definition((title, signature), source, parameters)
    return definitions


def solve_definitions(question: Question) -> dict[str, Definition]:
    own = {
        slot.name: Definition(
            (*slot.place, "value"), answer_expression(question, slot, slot.spec.value), words=option_ids(slot)
        )
        for slot in question.slots
        if slot.spec.value
    }
    return section("solve", question.spec.solve) | own
