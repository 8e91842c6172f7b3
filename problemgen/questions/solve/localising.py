"""A finished variant in the current language: its numbers, its model answers and its usual hints.

Keys and givens stay as they are, so that nothing a mark rests on depends on the language.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from problemgen.answers.local.numerals import has_numbers
from problemgen.maths.printing.decimal_commas import local_prose, local_typed
from problemgen.questions.solve.hints import usual_hint
from problemgen.questions.variant import Answer, Variant
from problemgen.support.translation import ENGLISH, current_language, gettext

# The fields of a variant's records that hold prose, or hold records that do.
_PRINTED = frozenset({
    "text", "parts", "ask", "answers", "solution", "label", "shown", "hint", "options", "rubric", "figures",
    "solution_figures", "description", "caption", "x", "y", "ticks", "traces", "labels", "legend",
})  # fmt: skip


def localised(variant: Variant) -> Variant:
    if current_language() is ENGLISH:
        return variant
    parts = (replace(part, answers=tuple(map(_answer, part.answers))) for part in variant.parts)
    return with_local_numbers(replace(variant, parts=tuple(parts)))


def with_local_numbers(variant: Variant) -> Variant:
    rewritten: Variant = _printed(variant) if current_language().has_decimal_comma else variant
    return rewritten


def _printed(held: Any) -> Any:
    if isinstance(held, str):
        return local_prose(held)
    if isinstance(held, tuple):
        return tuple(map(_printed, held))
    if not is_dataclass(type(held)):
        return held
    names = (field.name for field in fields(held) if field.name in _PRINTED)
    return replace(held, **{name: _printed(getattr(held, name)) for name in names})


def _answer(answer: Answer) -> Answer:
    key, model, shown = answer.key, answer.model, answer.shown
    if answer.by_hand:
        model = local_prose(model)
    elif has_numbers(key):
        model = local_typed(model)
        shown = shown.replace(r"\text{undefined}", rf"\text{{{gettext('undefined')}}}")
        shown = shown.replace("$, $", f"${current_language().list_separator} $")
    mistakes = tuple(replace(mistake, say=local_prose(mistake.say)) for mistake in key.mistakes)
    hint = answer.hint if answer.shape.own_hint else usual_hint(key, answer.shape)
    return replace(answer, key=replace(key, mistakes=mistakes), model=model, shown=shown, hint=hint)
