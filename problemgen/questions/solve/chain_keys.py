"""An author's model chain, made into the key of a `steps` answer."""

import re
from typing import Literal

from problemgen.answers.records import Key
from problemgen.questions.files.question import Slot
from problemgen.questions.solve.graph import Graph

_RELATION = re.compile(r"<=|>=|<|>|=")


def steps_key(graph: Graph, slot: Slot) -> Key:
    spec, place = slot.spec, slot.place
    chain = " ".join(graph.prose((*place, "chain"), spec.chain, as_typed=True).split())
    steps, relations = _split(chain)
    if len(steps) < 3 or not all(steps):
        raise graph.question.document.error((*place, "chain"), "a chain needs a start, a step and an end")
    milestones: tuple[tuple[str, ...], ...] = tuple((step,) for step in steps[1:-1])
    if spec.milestones is not None:
        milestones = tuple(
            tuple(graph.prose((*place, "milestones", index), text, as_typed=True) for text in spellings)
            for index, spellings in enumerate(spec.milestones)
        )
    strongest_first: tuple[Literal["<", ">", "<=", ">=", "="], ...] = ("<", ">", "<=", ">=", "=")
    definitions = tuple(
        (
            graph.prose(("notation", name), name, as_typed=True),
            graph.prose(("notation", name), meaning, as_typed=True),
        )
        for name, meaning in graph.question.spec.notation.items()
    )
    return Key(
        "steps",
        chain,
        variables=tuple(v for name, v in graph.program.variables.items() if name in (spec.vars or [name])),
        in_question=True,
        start=steps[0],
        end=steps[-1],
        relation=next(relation for relation in strongest_first if relation in relations),
        milestones=milestones,
        definitions=definitions,
    )


def _split(chain: str) -> tuple[list[str], list[str]]:
    """The steps and the relations between them. One inside brackets, as in P(W = 1), is part of a step."""
    steps, relations, start = [], [], 0
    for relation in _RELATION.finditer(chain):
        step = chain[start : relation.start()]
        if sum(map(step.count, "([{")) == sum(map(step.count, ")]}")):
            steps.append(step.strip())
            relations.append(relation[0])
            start = relation.end()
    return [*steps, chain[start:].strip()], relations
