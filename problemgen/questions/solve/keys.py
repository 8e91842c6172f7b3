"""An answer's settings and a variant's values, made into the key that the marker uses."""

import re
from collections.abc import Mapping
from dataclasses import replace
from string import ascii_uppercase
from typing import Literal

import sympy

from problemgen.answers.kinds.registry import KINDS, Traits
from problemgen.answers.records import Key, Kind, Mistake
from problemgen.maths.printing.latex import prose
from problemgen.maths.printing.plain import typed, typed_matrix
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import UndefinedError, Value, approximate, describe, entries, leaves
from problemgen.questions.files.program import option_ids, option_templates
from problemgen.questions.files.question import Slot
from problemgen.questions.solve.graph import Graph, UnsuitableError

# A key that is only ever rounded is stored as a long decimal if its exact form is longer than this.
_LONGEST_EXACT = 400
_OUTER_COMMA = re.compile(r",(?![^(){}]*[)}])")
_RELATION = re.compile(r"(<=|>=|<|>|=)")


def options_of(graph: Graph, slot: Slot) -> dict[str, str]:
    """Each option's or proof block's id and prose, in the author's order."""
    spec, place = slot.spec, slot.place
    if spec.options and isinstance(spec.options, str):
        with graph.blaming((*place, "options")):
            computed = graph.value((*place, "options"), spec.options)
            texts = computed if isinstance(computed, dict) else {entry: entry for entry in entries(computed)}
            options = {typed(id): prose(text) for id, text in texts.items()}
    else:
        templates = option_templates(slot)
        options = {inner[1]: graph.prose((*place, *inner), text) for inner, text in templates.items()}
        # An option whose text comes out empty is not offered in this variant.
        options = {id: text for id, text in options.items() if text}
    if len(options) > len(ascii_uppercase):
        raise graph.question.document.error(place, "an answer may have at most 26 options")
    return options


def kind_of(slot: Slot, value: Value) -> Kind:
    if stated := slot.spec.stated_kind:
        return stated
    if isinstance(value, sympy.Expr):
        if value.free_symbols or slot.spec.vars:
            return "expression"
        return "exact" if slot.spec.dp is None and slot.spec.sf is None else "number"
    if isinstance(value, tuple | frozenset):
        return "list" if isinstance(value, tuple) else "set"
    if isinstance(value, sympy.Interval | sympy.Union):
        return "interval"
    raise MathsError(f"{describe(value)} needs `options` to be an answer")


def key_text(slot: Slot, kind: Traits, value: Value, order: tuple[str, ...]) -> str:
    """A value as the marker reads it. `order` is the printed order of any options."""
    if order:
        letters = [
            _letter(id, order) for id in (entries(value) if isinstance(value, tuple | frozenset) else [value])
        ]
        if not letters:
            raise UndefinedError("no option is right")
        return ", ".join(sorted(letters) if kind.letters == "ticked" else letters)
    if (slot.spec.dp is not None or slot.spec.sf) and len(typed(value)) > _LONGEST_EXACT:
        value = _shortened(value)
    is_table = isinstance(value, tuple) and all(isinstance(row, tuple) for row in value)
    if kind.entries == "in rows" or (slot.spec.condition and is_table):
        return typed_matrix(value)
    if kind.entries == "in any order" and isinstance(value, tuple):
        value = frozenset(value)
    return typed(value)


def _letter(option: Value, order: tuple[str, ...]) -> str:
    id = ("yes" if option else "no") if isinstance(option, bool) else typed(option)
    if id not in order:
        raise MathsError(f"'{id}' is not one of the options ({', '.join(order)})")
    return ascii_uppercase[order.index(id)]


def _shortened(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_shortened, value))
    if isinstance(value, sympy.Expr) and value.is_number and value.is_finite:
        return sympy.Rational(approximate(value).limit_denominator(10**15))
    return value


def build_key(graph: Graph, slot: Slot, options: Mapping[str, str]) -> Key:
    """The answer's key in this variant. `options` are as from `options_of`, but in printed order."""
    spec, order = slot.spec, tuple(options)
    if spec.chain:
        return _steps_key(graph, slot)
    if spec.stated_kind and spec.traits.by_hand:
        return Key(spec.stated_kind, "", in_question=True, on_paper=spec.on_paper)
    value = tuple(id for id in spec.blocks if id in order) if spec.blocks else graph[slot.name]
    with graph.blaming(slot.place):
        name = kind_of(slot, value)
        kind = KINDS[name]
        wrong = _mistakes(graph, slot, order)
        key = Key(
            name,
            key_text(slot, kind, value, order),
            dp=spec.dp,
            sf=spec.sf,
            percent=spec.percent,
            forms=tuple(spec.form),
            without=tuple(spec.without),
            mistakes=tuple(Mistake(key_text(slot, kind, slip, order), say, id) for slip, say, id in wrong),
            in_question=True,
            ends_count=spec.ends,
            path=spec.path,
            options=len(order),
            several=kind.letters == "ticked" and isinstance(value, tuple | frozenset),
            condition=spec.condition,
            unknowns=tuple(spec.unknowns),
            labels=_labels(graph, slot, kind, value),
            wording=tuple(options.values()) if kind.letters == "ticked" else (),
        )
        if spec.blocks:
            needs = {id: [e for e in spec.blocks[id].after if e in order] for id in value}
            after = ((_letter(id, order), tuple(_letter(e, order) for e in needs[id])) for id in value)
            return replace(key, after=tuple(after))
        if order:
            return key if kind.letters else replace(key, names=tuple(ascii_uppercase[: len(order)]))
        return _with_vocabulary(graph, slot, key, (value, *(slip for slip, _, _ in wrong)))


def _labels(graph: Graph, slot: Slot, kind: Traits, value: Value) -> tuple[tuple[str, ...], ...]:
    """The author's `labels`, or else the box's own label if that names each entry."""
    spec, place = slot.spec, slot.place
    if spec.labels:
        is_list = isinstance(value, tuple) and (kind.entries == "in order" or spec.condition)
        if not is_list or len(spec.labels) != len(entries(value)):
            reason = "`labels` is for a list, and needs one item for each of its entries"
            raise graph.question.document.error((*place, "labels"), reason)
        return tuple(
            tuple(graph.prose((*place, "labels", index), text, as_typed=True) for text in spellings)
            for index, spellings in enumerate(spec.labels)
        )
    if not spec.label or "<<" in spec.label or kind.entries not in ("one", "in order"):
        return ()
    label = spec.label.replace("$", "").replace("\\ ", " ")
    if kind.entries == "one":
        return ((label,),)
    names = _OUTER_COMMA.split(label[1:-1] if label.startswith("(") and label.endswith(")") else label)
    is_each = len(names) == len(entries(value)) > 1
    return tuple((name.strip(),) for name in names) if is_each else ()


def _mistakes(graph: Graph, slot: Slot, order: tuple[str, ...]) -> list[tuple[Value, str, str]]:
    """The value, message and id of each that can be made in this variant."""
    found = []
    for index, mistake in enumerate(slot.spec.mistakes):
        place = (*slot.place, "mistakes", index)
        try:
            if not graph.holds((*place, "when"), mistake.when):
                continue
            value = graph.value((*place, "value"), mistake.value, option_ids(slot))
        except UnsuitableError:
            # A slip that leads to no value cannot be typed.
            continue
        if not isinstance(value, str) or value in order or value not in option_ids(slot):
            found.append((value, graph.prose((*place, "say"), mistake.say), mistake_ids(slot)[index]))
    return found


def mistake_ids(slot: Slot) -> list[str]:
    """Entries with the same words are forms of one mistake, and share the first one's place."""
    says = [mistake.say for mistake in slot.spec.mistakes]
    return [f"listed-{says.index(say) + 1}" for say in says]


def _with_vocabulary(graph: Graph, slot: Slot, key: Key, values: tuple[Value, ...]) -> Key:
    """Adds the variables, notation and names that an answer may use."""
    declared = graph.program.variables
    used = {s.name for leaf in leaves(values) if isinstance(leaf, sympy.Basic) for s in leaf.free_symbols}
    wanted = {*slot.spec.vars, *used} or (declared if key.traits.any_symbol else ())
    variables = tuple(variable for name, variable in declared.items() if name in wanted)
    names: tuple[str, ...] = ()
    if slot.spec.names:
        names = tuple(map(typed, entries(graph.value((*slot.place, "names"), slot.spec.names))))
    elif (key.traits.valued or key.condition) and any(isinstance(leaf, str) for leaf in leaves(values)):
        raise MathsError("the answer holds text, so list the words that it may use under `names`")
    return replace(key, variables=variables, names=names)


def _steps_key(graph: Graph, slot: Slot) -> Key:
    spec, place = slot.spec, slot.place
    chain = " ".join(graph.prose((*place, "chain"), spec.chain, as_typed=True).split())
    pieces = [piece.strip() for piece in _RELATION.split(chain)]
    steps, relations = pieces[::2], pieces[1::2]
    if len(steps) < 3 or not all(steps):
        raise graph.question.document.error((*place, "chain"), "a chain needs a start, a step and an end")
    milestones: tuple[tuple[str, ...], ...] = tuple((step,) for step in steps[1:-1])
    if spec.milestones is not None:
        milestones = tuple(
            tuple(graph.prose((*place, "milestones", index), text, as_typed=True) for text in spellings)
            for index, spellings in enumerate(spec.milestones)
        )
    strongest_first: tuple[Literal["<", ">", "<=", ">=", "="], ...] = ("<", ">", "<=", ">=", "=")
    notation = graph.question.spec.notation
    return Key(
        "steps",
        chain,
        variables=tuple(v for name, v in graph.program.variables.items() if name in (spec.vars or [name])),
        in_question=True,
        start=steps[0],
        end=steps[-1],
        relation=next(relation for relation in strongest_first if relation in relations),
        milestones=milestones,
        definitions=tuple((n, graph.prose(("notation", n), t, as_typed=True)) for n, t in notation.items()),
    )
