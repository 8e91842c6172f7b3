"""Reads one value as students write it: with a label, decimal commas, or worked out in a step or two."""

import re
from itertools import pairwise

from problemgen.answers.context import Marking
from problemgen.answers.scoring.accuracy import is_approximation, rounded_numbers
from problemgen.answers.syntax.parser import SEVERAL_ARGUMENTS, parse
from problemgen.answers.syntax.tokens import (
    CLOSER_OF,
    CLOSERS,
    Token,
    Tokens,
    cut,
    find,
    is_bracketed,
    is_word,
    outermost,
    split,
    tokenise,
    trimmed,
    written,
)
from problemgen.answers.wording.glossary import glossary
from problemgen.answers.wording.quantities import refuse_other_quantity
from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import Node, Unreadable, decimal_of, is_formula, last_place

MAX_RESTATEMENTS = 12
EQUALS = frozenset({"=", "≈"})
_NAMES = frozenset({"word", "variable", "constant", "function", "notation", "name", "or"})
_JOINERS = frozenset({",", ";", "and", "or", "\n"})
# `e ≈ 2.72` is the constant and its value, whereas in `π = 0.3` the letter is a label.
_OWN_DIGITS = {"e": "2.7", "pi": "3.1"}
_GLOSS = re.compile(r"-?(?:\d*\.\d+%?|\d+%|\d+/\d+)")
# Most answers are such a number, which has no label, word or limit to look for.
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15}|/[1-9][0-9]{0,14})?")
_DECIMAL = re.compile(r"[.%]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")


def _holds_an_answer(tokens: Tokens) -> bool:
    """In `1/2 or x = 1/4` the first answer must not pass for part of a label."""
    for index, token in outermost(tokens):
        if index and token.kind in _JOINERS and (token.text != "OR" or index < len(tokens) - 1):
            return any(other.kind not in ("word", "variable", ",", "and") for other in tokens)
        if index and token.spaced and token.kind in ("word", "or") and tokens[index - 1].kind == "number":
            return True
    return False


def is_label(tokens: Tokens) -> bool:
    """Whether the text before an equals sign names the answer, rather than being an answer itself."""
    if _holds_an_answer(tokens) or any(is_word(token, *glossary().denials) for token in tokens):
        return False
    kinds = [token.kind for token in tokens]
    if "word" in kinds or "'" in kinds or any(token.text == "OR" for token in tokens):
        return True
    if any(a.kind in ("variable", "constant") and b.kind == "number" for a, b in pairwise(tokens)):
        return True
    if kinds[0] == "function" and kinds[1:] in (["^", "number"], ["^", "{", "number", "}"]):
        return True
    arguments = tokens[1:] if kinds[0] in _NAMES else tokens
    return not arguments or (
        is_bracketed(arguments) and all(t.kind in ("variable", ",") for t in arguments[1:-1])
    )


def label_signs(marking: Marking) -> frozenset[str]:
    """The signs that may follow a label. Where the key has names, a colon joins them instead."""
    return EQUALS if marking.key.names and not marking.key.options else EQUALS | {":"}


def without_label(tokens: Tokens, marking: Marking) -> tuple[Tokens, Tokens]:
    """The last of any leading labels, and what follows them."""
    label: Tokens = ()
    start = 0
    for index in find(tokens, label_signs(marking)):
        before = trimmed(tokens[start:index], ("\n",))
        if before and (not is_label(before) or (label and before[0].kind == "number")):
            break
        if len(before) == 1 and tokens[-1].text[:3] == _OWN_DIGITS.get(before[0].text):
            break
        label, start = before or label, index + 1
    rest = trimmed(tokens[start:], ("\n",))
    if not rest:
        raise Unreadable("nothing-after-equals", at=tokens[-1].position)
    return label, rest


def is_tight_comma(tokens: Tokens, index: int) -> bool:
    """Whether this token is a comma that could be a decimal mark."""
    if tokens[index].kind != "," or not 0 < index < len(tokens) - 1:
        return False
    before, comma, after = tokens[index - 1 : index + 2]
    return (
        before.text.isdigit() and before.kind == after.kind == "number" and not (comma.spaced or after.spaced)
    )


def _joined_number(digits: list[Token], places: int | None) -> Token:
    """`1,234` groups thousands unless three places were asked for. `second_readings` tries the other."""
    text, first = ",".join(token.text for token in digits), digits[0]
    may_be_decimal = len(digits) == 2 and "." not in text
    if _THOUSANDS.fullmatch(text) and not (may_be_decimal and places == 3):
        return first._replace(text=text.replace(",", ""))
    if not may_be_decimal:
        raise Unreadable("several-answers", at=digits[1].position - 1)
    return first._replace(text=text.replace(",", "."))


def _with_thousands_joined(tokens: Tokens) -> Tokens:
    """Closes the gap in `34 600`."""
    joined = [tokens[0]]
    head = tokens[0].text
    for token in tokens[1:]:
        if token.kind == joined[-1].kind == "number" and _THOUSANDS.fullmatch(f"{head},{token.text}"):
            head = f"{head},{token.text}"
            joined[-1] = joined[-1]._replace(text=joined[-1].text + token.text)
        else:
            head = token.text
            joined.append(token)
    return joined


def with_decimal_commas(tokens: Tokens, places: int | None = None) -> Tokens:
    """`places` is the number of decimal places asked for."""
    joined: list[Token] = []
    # For each open bracket, whether commas in it may separate a function's arguments.
    separating = [False]
    index = 0
    while index < len(tokens):
        token, end = tokens[index], index + 1
        if token.kind in CLOSER_OF:
            before = joined[-1] if joined else token
            separating.append(before.kind == "notation" or before.text in (*SEVERAL_ARGUMENTS, "log"))
        elif token.kind in CLOSERS and len(separating) > 1:
            separating.pop()
        while not separating[-1] and end < len(tokens) and is_tight_comma(tokens, end):
            end += 2
        joined.append(token if end == index + 1 else _joined_number(list(tokens[index:end:2]), places))
        index = end
    return joined


def _check(formula: Node, marking: Marking, either_sign: bool) -> None:
    if not is_formula(formula):
        return
    for node in formula.walk():
        if node.op == "either-sign" and not either_sign:
            raise Unreadable("two-signs")
        if node.op == "constant" and node.text in ("oo", "undefined"):
            if not (either_sign and formula.op == "either-sign" and formula.args[0] is node):
                raise Unreadable("infinity-in-formula")
        elif node.varies:
            # Calculating each constant part finds any that is over the limit.
            for argument in node.args:
                if argument.args:
                    marking.compare.value(argument)
    marking.compare.value(formula)


def read_formula(tokens: Tokens, marking: Marking, either_sign: bool = False) -> Node:
    """One formula or ratio, checked against the limits. There is at least one token."""
    if "," in [token.kind for token in tokens]:
        if is_bracketed(tokens) and (commas := find(tokens[1:-1], (",",))):
            raise Unreadable("several-in-brackets", at=tokens[commas[0] + 1].position)
        tokens = with_decimal_commas(tokens, marking.key.dp)
    tokens = _with_thousands_joined(tokens)
    try:
        colons = find(tokens, (":",))
        if len(tokens) == 3 and is_word(tokens[1], "to") and all(t.text.isdigit() for t in tokens[::2]):
            colons = [1]
        # The colon of `x = 0: 1/3` is punctuation; a ratio's is spaced evenly.
        inside = len(colons) == 1 and 0 < colons[0] < len(tokens) - 1
        if inside and tokens[colons[0]].spaced == tokens[colons[0] + 1].spaced:
            formula = tree.quotient(*(parse(side, marking.known) for side in cut(tokens, colons)))
        else:
            formula = parse(tokens, marking.known)
        _check(formula, marking, either_sign)
    except Unreadable as problem:
        problem.position = problem.position or tokens[0].position
        raise
    return formula


def _restated(forms: list[Node], places: list[int], marking: Marking) -> Node:
    """`1/4 = 0.25` and `ln 3 ≈ 1.10` are one answer each; `1/4 = 1/2` is two."""
    compare, last = marking.compare, forms[-1]
    if not is_formula(last) and all(not form.varies and compare.value(form) is None for form in forms):
        return last
    if len(forms) == 2 and forms[0].varies and last.value == 0:
        # A score equation, `s - np = 0`, stands for its left side.
        return forms[0]
    decimals = {form: digits for form in forms if (digits := decimal_of(form)) is not None}
    formulas = [form for form in forms if form not in decimals]
    unrounded = [form for form in formulas if not rounded_numbers(form)] or formulas
    exact = unrounded[-1] if formulas else min(decimals, key=lambda form: last_place(decimals[form]))
    same = []
    for form, place in zip(forms, places, strict=True):
        if form is exact or compare.may_be_equal(form, exact):
            same.append(form)
        elif form in decimals:
            if not compare.rounds_or_cuts(form, exact, last_place(decimals[form])):
                raise Unreadable("sides-differ", at=place)
        elif form.varies or exact.varies or not is_approximation(form, exact, marking):
            raise Unreadable("sides-differ", at=place)
    if any(form.varies for form in forms):
        return last
    return Node("restated", tuple(same), "=") if last in same else Node("restated", (*same, last), "≈")


def read_term(tokens: Tokens, marking: Marking) -> Node | None:
    """Names run together, as `XZ`, `Z:X` or `{X, Z}`; None if the tokens are something else."""
    names = marking.key.names
    if len(tokens) > 2 and is_word(tokens[0], "λ", "lambda") and tokens[1].kind == "^":
        tokens = tokens[2:]
    if is_bracketed(tokens):
        tokens = tokens[1:-1]
    if [token.kind for token in tokens] in ([], ["∅"]) or (len(tokens) == 1 and is_word(tokens[0], "none")):
        return Node("term")
    found: list[str] = []
    for token in tokens:
        if token.kind == "name" or (token.kind == "number" and token.text in names):
            found.append(token.text)
        elif token.kind == "number" and all(digit in names for digit in token.text):
            found.extend(token.text)
        elif token.kind not in (":", "*", ",", "and") or not found or token is tokens[-1]:
            return None
    if len(set(found)) < len(found):
        raise Unreadable("name-repeated", at=tokens[0].position)
    return Node("term", tuple(Node("name", text=name) for name in names if name in found))


def _with_gloss(tokens: Tokens, marking: Marking) -> Node | None:
    """`ln 3 (1.099)` and `0.75 (3/4)`, where the bracket repeats the value instead of multiplying it."""
    if not tokens or tokens[-1].kind != ")":
        return None
    start = max(find(tokens, ("(",)), default=0)
    value, gloss = tokens[:start], tokens[start + 1 : -1]
    if not value or value[0].kind == "(" or not tokens[start].spaced:
        return None
    texts = [written(value), written(gloss)]
    # `2 (1.96)` and `0.5 (0.5)` are products, however alike their factors.
    is_product = all(side.replace(".", "").isdigit() for side in texts) or texts[0] == texts[1]
    if is_product or not _GLOSS.fullmatch(texts[1]) or not _DECIMAL.search("".join(texts)):
        return None
    try:
        forms = [read_formula(side, marking) for side in (value, gloss)]
        return None if forms[0].varies else _restated(forms, [0, 0], marking)
    except Unreadable:
        return None


def read_unlabelled(tokens: Tokens, marking: Marking, either_sign: bool = False) -> Node:
    if marking.key.names and (term := read_term(tokens, marking)):
        return term
    equals = find(tokens, EQUALS)
    if not equals:
        return _with_gloss(tokens, marking) or read_formula(tokens, marking, either_sign)
    if len(equals) >= MAX_RESTATEMENTS:
        raise Unreadable("many-equals", at=tokens[equals[-1]].position)
    sides = [trimmed(side, ("\n",)) for side in cut(tokens, equals)]
    places = [tokens[index].position for index in [*equals, equals[-1]]]
    for side, place in zip(sides, places, strict=True):
        if not side:
            raise Unreadable("side-missing", at=place)
    return _restated([read_formula(side, marking) for side in sides], places, marking)


def read_value(typed: str, marking: Marking) -> Node:
    """The whole of an answer that is one value."""
    if not marking.key.names and _PLAIN_NUMBER.fullmatch(typed):
        return parse(tokenise(typed, marking.known), marking.known)
    tokens = marking.tokens(typed)
    label, value = without_label(tokens, marking)
    if label:
        before = tokens[: tokens.index(value[0])]
        refuse_other_quantity([side for side in split(before, label_signs(marking)) if side], marking.key)
    return read_unlabelled(value, marking)
