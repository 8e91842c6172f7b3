"""A student who works a question step by step from their own values, and types each as a person might."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

import sympy

from problemgen.answers.model_answers import model_text
from problemgen.errors import UserError
from problemgen.maths.printing.latex import latex
from problemgen.maths.values import is_finite, leaves, map_leaves
from problemgen.questions.files.program import option_ids
from problemgen.questions.solve.graph import Graph
from problemgen.questions.solve.keys import key_text, mistake_ids


def decimal(number, key, further=0):
    exact = Decimal(str(sympy.N(number, 22)))
    places = key.dp if key.dp is not None else key.sf - 1 - exact.adjusted()
    return f"{exact.quantize(Decimal(1).scaleb(-places - further), ROUND_HALF_UP):f}"


def rounded(value, key, further):
    return map_leaves(value, lambda x: sympy.Rational(decimal(x, key, further)) if is_finite(x) else x)


def is_rounded(key):
    return key.dp is not None or key.sf is not None


def listed_mistakes(question, variant):
    """Each answer's name and the index of a mistake that can be made in it."""
    slots = {slot.name: slot for slot in question.slots}
    graph = Graph.of(question, variant.givens)
    for answer in variant.answers:
        slot, offered = slots[answer.name], {mistake.id for mistake in answer.key.mistakes}
        for index, id in enumerate(mistake_ids(slot)):
            if id in offered and graph.holds(slot.place, slot.spec.mistakes[index].when):
                yield answer.name, index


def work(question, variant, chance, mistake=None):
    """What the student types. A step that their mistake makes impossible is left out."""
    graph, slots = Graph.of(question, variant.givens), {slot.name: slot for slot in question.slots}
    upstream = graph.program.upstream
    held, typed = {}, {}
    for answer in sorted(variant.answers, key=lambda answer: len(upstream.get(answer.name, ()))):
        name, key, slot = answer.name, answer.key, slots[answer.name]
        if answer.by_hand:
            continue
        if not key.traits.has_one_answer:
            is_mistaken = mistake and mistake[0] == name
            wrong = (m.value for m in key.mistakes if m.id == mistake_ids(slot)[mistake[1]])
            typed[name] = next(wrong) if is_mistaken else answer.model
            continue
        try:
            own = graph.replacing(held)
            value = own[name]
            if mistake and mistake[0] == name:
                value = own.value(slot.place, slot.spec.mistakes[mistake[1]].value, option_ids(slot))
            if any(is_finite(entry) and not sympy.N(entry).is_real for entry in leaves(value)):
                raise TypeError("The value is not real.")
            text = key_text(slot, key.traits, value, variant.givens.orders.get(name, ()))
            plain = model_text(replace(key, value=text, mistakes=()))
        except (UserError, TypeError):
            if not mistake:
                raise
            continue
        typed[name] = chance.choice([plain, *spellings(answer, value, plain)])
        further = chance.choice([0, 0, 1, 2, 3, None]) if is_rounded(key) else None
        held[name] = value if further is None else rounded(value, key, further)
    return typed


def spellings(answer, value, plain):
    key = answer.key
    if key.options:
        yield from (plain.lower(), plain.replace(", ", " "), plain.replace(", ", ","))
        if key.wording and not key.several:
            yield f"({plain})"
        return
    yield from (
        plain.replace("-", "\N{MINUS SIGN}"),
        plain.replace("^", "**").replace("ln(", "log("),
        f" {plain} ",
    )
    if key.names:
        return
    if not key.forms and not key.without and not key.sf and key.kind != "matrix" and not is_rounded(key):
        yield f"${latex(value)}$"
    if is_rounded(key):
        yield re.sub(r"(?<![\d.])0\.", ".", plain)
    if key.traits.entries == "one":
        yield from (f"= {plain}", f"{plain}.")
        if key.labels and re.fullmatch(r"[A-Za-z]+", key.labels[0][0]):
            yield f"{key.labels[0][0]} = {plain}"
        if key.dp is not None and is_finite(value):
            yield from (f"≈ {plain}", f"{plain} ({key.dp} d.p.)", decimal(value, key, 2))
    elif key.kind == "list" and not any(isinstance(entry, tuple) for entry in value):
        yield from (f"({plain})", f"[{plain}]", f"c({plain})", plain.replace(", ", "; "))
        if is_rounded(key):
            yield plain.replace(", ", " ")
    elif key.kind == "matrix":
        yield plain[2:-2].replace("], [", "; ")
    elif key.kind == "set" and len(value) > 1:
        yield plain[1:-1]
    elif isinstance(value, sympy.Interval) and is_rounded(key) and not key.ends_count:
        low, high = (decimal(end, key) for end in leaves(value))
        centre, margin = (decimal(x / 2, key, 6) for x in (value.end + value.start, value.end - value.start))
        yield from (f"{low} to {high}", f"[{low}, {high}]", f"{low} < x < {high}", f"{centre} ± {margin}")


def losses(marker, question, variant, chance):
    """For a faultless script and one with each listed mistake: what lost marks that should not have."""
    for mistake in (None, None, *listed_mistakes(question, variant)):
        typed = work(question, variant, chance, mistake)
        results = marker.mark(variant, typed)
        for name, text in typed.items():
            if results[name].credit != 1 and not (mistake and mistake[0] == name):
                yield f"after {mistake}, {name} = {text!r} is {results[name].code} in {typed}"
