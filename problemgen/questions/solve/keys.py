"""An answer's settings and a variant's values, made into the key that the marker uses."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from string import ascii_uppercase

import sympy

from problemgen.answers.kinds.registry import KINDS, Traits
from problemgen.answers.records import Key, Kind, Mistake
from problemgen.maths.functions import continuous_distributions, numerical_methods, regression
from problemgen.maths.library import library
from problemgen.maths.printing.latex import prose
from problemgen.maths.printing.plain import typed, typed_matrix
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import (
    UndefinedError,
    Value,
    approximate,
    describe,
    entries,
    leaves,
    parts_of,
    scalar,
)
from problemgen.questions.files.program import option_ids, option_templates
from problemgen.questions.files.question import Slot
from problemgen.questions.files.schema import CONCLUSIONS
from problemgen.questions.files.terms import answer_expression
from problemgen.questions.solve.chain_keys import steps_key
from problemgen.questions.solve.graph import Graph, UnsuitableError
from problemgen.questions.solve.stock_wording import conclusion

# A key that is only ever rounded is stored as a long decimal if its exact form is longer than this.
_LONGEST_EXACT = 400
_NUMERICAL = {module.__name__ for module in (continuous_distributions, numerical_methods, regression)}
# A numerical result has 12 digits or more, of which its lowest terms may cancel a few.
_LONGEST_FRACTION = 10**9
_OUTER_COMMA = re.compile(r",(?![^(){}]*[)}])")


def options_of(graph: Graph, slot: Slot) -> dict[str, str]:
    """Each option's or proof block's id and prose, in the author's order."""
    spec, place = slot.spec, slot.place
    if spec.options and isinstance(spec.options, str):
        with graph.blaming((*place, "options")):
            computed = graph.value((*place, "options"), spec.options)
            texts = computed if isinstance(computed, dict) else {entry: entry for entry in entries(computed)}
            options = {typed(id): prose(text) for id, text in texts.items()}
        if missing := [id for id in spec.last if id not in options]:
            problem = f"'{missing[0]}' is not one of the options ({', '.join(options)})"
            raise graph.question.document.error((*place, "last"), problem)
    else:
        templates = option_templates(slot)
        options = {inner[1]: graph.prose((*place, *inner), text) for inner, text in templates.items()}
        # An option whose text comes out empty is not offered in this variant.
        options = {id: text for id, text in options.items() if text}
        if spec.evidence:
            options |= {id: conclusion(id, options.get(id, "")) for id in CONCLUSIONS}
    if len(options) > len(ascii_uppercase):
        raise graph.question.document.error(place, "an answer may have at most 26 options")
    return options


def kind_of(slot: Slot, value: Value) -> Kind:
    if stated := slot.spec.stated_kind:
        return stated
    if isinstance(value, sympy.Eq):
        return "equation"
    if isinstance(value, sympy.Expr):
        if value.free_symbols or slot.spec.vars:
            return "expression"
        return "number" if slot.spec.is_approximate else "exact"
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
    if kind.written_as == "term":
        return " | ".join(spellings_of(value))
    if isinstance(value, sympy.Eq) != (kind.written_as == "equation"):
        raise MathsError("an equation's key and mistakes are each written `left = right`, and no others are")
    if kind.written_as == "antiderivative":
        return typed(scalar(value))
    if slot.spec.is_approximate and len(typed(value)) > _LONGEST_EXACT:
        value = _shortened(value)
    is_table = isinstance(value, tuple) and all(isinstance(row, tuple) for row in value)
    if kind.entries == "in rows" or (slot.spec.condition and is_table):
        return typed_matrix(value)
    if kind.entries == "in any order" and isinstance(value, tuple):
        value = frozenset(value)
    return typed(value)


def spellings_of(term: Value) -> list[str]:
    """A term is a text with | between its spellings, or a list of texts."""
    texts = list(leaves(term))
    if not all(isinstance(text, str) for text in texts):
        raise MathsError("expected words. If they are also the name of a value, write them as '\"mean\"'")
    return [" ".join(spelling.split()) for text in texts for spelling in text.split("|") if spelling.strip()]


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


def _check_has_exact_form(graph: Graph, slot: Slot, value: Value) -> None:
    """No student could match a numerical result digit for digit."""
    formulas = (leaf for leaf in leaves(value) if isinstance(leaf, sympy.Expr))
    numbers = (part for formula in formulas for part in parts_of(formula) if part.is_Rational)
    if all(min(abs(number.p), number.q) < _LONGEST_FRACTION for number in numbers):
        return
    calls = graph.program.upstream.get(slot.name, frozenset()).difference(graph.program.solve)
    for name, function in library().items():
        if f"{name}()" in calls and function.body.__module__ in _NUMERICAL:
            raise MathsError(f"{name} gives no short exact value here, so give `dp`, `sf` or a `tolerance`")


def build_key(graph: Graph, slot: Slot, options: Mapping[str, str]) -> Key:
    """The answer's key in this variant. `options` are as from `options_of`, but in printed order."""
    spec, order = slot.spec, tuple(options)
    if spec.chain:
        return steps_key(graph, slot)
    if spec.stated_kind and spec.traits.by_hand:
        return Key(spec.stated_kind, "", in_question=True, on_paper=spec.on_paper)
    value = tuple(id for id in spec.blocks if id in order) if spec.blocks else graph[slot.name]
    with graph.blaming(slot.place):
        name = kind_of(slot, value)
        kind = KINDS[name]
        if not (spec.is_approximate or spec.condition):
            _check_has_exact_form(graph, slot, value)
        wrong = _mistakes(graph, slot, order)
        key = Key(
            name,
            key_text(slot, kind, value, order),
            dp=spec.dp,
            sf=spec.sf,
            tolerance=spec.tolerance,
            unit=_unit(graph, slot),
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
            heading=_box_label(graph, slot) if kind.valued and kind.entries != "one" else "",
            wording=tuple(options.values()) if kind.letters == "ticked" else (),
        )
        if spec.blocks:
            needs = {id: [e for e in spec.blocks[id].after if e in order] for id in value}
            after = ((_letter(id, order), tuple(_letter(e, order) for e in needs[id])) for id in value)
            return replace(key, after=tuple(after))
        if order:
            return key if kind.letters else replace(key, names=tuple(ascii_uppercase[: len(order)]))
        return _with_vocabulary(graph, slot, key, (value, *(slip for slip, _, _ in wrong)))


def _box_label(graph: Graph, slot: Slot) -> str:
    return graph.prose((*slot.place, "label"), slot.spec.label).replace("$", "").replace("\\ ", " ")


def _unit(graph: Graph, slot: Slot) -> str:
    """A unit is plain text, in which $ is a currency, but it may come from the story."""
    unit = slot.spec.unit
    if "<<" in unit or "<%" in unit:
        unit = graph.prose((*slot.place, "unit"), unit, as_typed=True)
    return unit.replace("\\$", "$")


def _labels(graph: Graph, slot: Slot, kind: Traits, value: Value) -> tuple[tuple[str, ...], ...]:
    """What the value, or each of its entries, is called: by `labels`, and by the box's own label."""
    spec, place = slot.spec, slot.place
    listed = tuple(
        tuple(graph.prose((*place, "labels", index), text, as_typed=True) for text in spellings)
        for index, spellings in enumerate(spec.labels)
    )
    label = _box_label(graph, slot)
    if kind.entries == "one":
        spellings = tuple(filter(None, (label, *chain(*listed))))
        return (spellings,) if spellings else ()
    if listed:
        is_list = isinstance(value, tuple) and (kind.entries == "in order" or spec.condition)
        if not is_list or len(listed) != len(entries(value)):
            reason = "`labels` is for a single value, or for a list with one item for each of its entries"
            raise graph.question.document.error((*place, "labels"), reason)
        return listed
    if not label or kind.entries != "in order":
        return ()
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
            expression = answer_expression(graph.question, slot, mistake.value)
            value = graph.value((*place, "value"), expression, option_ids(slot))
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
    if key.traits.written_as == "antiderivative":
        if not slot.spec.vars and len(variables) != 1:
            raise MathsError("give `vars`, with the variable of integration first")
        first = (slot.spec.vars or [variables[0].name])[0]
        if constants := [t.name for t in sympy.Add.make_args(values[0]) if t.is_Symbol and t.name != first]:
            raise MathsError(f"leave the constant {constants[0]} out of the key; the student adds their own")
        variables = tuple(sorted(variables, key=lambda variable: variable.name != first))
    names: tuple[str, ...] = ()
    if slot.spec.names:
        names = tuple(map(typed, entries(graph.value((*slot.place, "names"), slot.spec.names))))
    elif (key.traits.valued or key.condition) and any(isinstance(leaf, str) for leaf in leaves(values)):
        raise MathsError("the answer holds text, so list the words that it may use under `names`")
    return replace(key, variables=variables, names=names)
