"""What the problem sheet prints for a part: its open wording, or else one made from its answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from problemgen.errors import UserError
from problemgen.questions.variant import Answer, Part, Variant, continued
from problemgen.render.arrangement import answer_groups, connective, opened, width_of, without_cells
from problemgen.support.translation import gettext

# In ems: an option's letter, and the gap after the option.
_OPTION_LETTER = 3.2


class Stretch(NamedTuple):
    """Wording that runs on, up to the answer whose options or blocks end it."""

    words: str
    lettered: Answer | None = None


def problem_of(variant: Variant) -> Variant:
    """The open form. A question of one part needs no letter."""
    if variant.open_form is None:
        raise UserError(f"A problem sheet needs the variant of '{variant.question}' that `make_paper` gives.")
    problem = variant.open_form
    if [part.letter for part in problem.parts] == ["a"]:
        return replace(problem, parts=(replace(problem.parts[0], letter=""),))
    return problem


def with_axes_gathered(parts: Sequence[Part]) -> list[Part]:
    """Several parts' blank axes go side by side after the last of them, each captioned with its letter."""
    sketched = [part for part in parts if not all(figure.traces for figure in part.figures)]
    if len(sketched) < 2:
        return list(parts)
    axes = tuple(
        replace(figure, caption=f"({part.letter}) {figure.caption}".strip())
        for part in sketched
        for figure in part.figures
        if not figure.traces
    )
    gathered = []
    for part in parts:
        drawn = tuple(figure for figure in part.figures if figure.traces)
        gathered.append(replace(part, figures=drawn + axes if part is sketched[-1] else drawn))
    return gathered


def stretches(part: Part, with_options: bool = True) -> list[Stretch]:
    if part.is_open:
        return [Stretch(part.ask)]
    if with_options:
        part = opened(part)
    found: list[Stretch] = []
    words = part.ask
    for group in answer_groups(without_cells(part).answers):
        words = continued(words, group[0].ask)
        if group[0].options:
            words = continued(words, _wanted(group[:1], words))
            if with_options:
                found.append(Stretch(words, group[0]))
                words = ""
            group = group[1:]
        words = continued(words, _wanted(group, words))
    return [*found, Stretch(words)] if words or not found else found


def _wanted(answers: Sequence[Answer], words: str) -> str:
    """An aside with what the boxes' labels and hints would have said, unless the wording has said it."""
    if not answers:
        return ""
    # A lone box is what the wording asks for, so a plain name for it adds nothing.
    is_obvious = len(answers) == 1 and not re.search(r"[$\d?]", answers[0].label) and words[-1:] in (".", "?")
    is_named = is_obvious or all(_plain(answer.label) in _plain(words) for answer in answers)
    hint = answers[0].hint
    if words and is_named and all(answer.hint == hint for answer in answers):
        return _aside(_direction(hint)) if hint else ""
    runs = (
        ", ".join(map(_name, run)) + _qualifier(hint)
        for hint, run in groupby(answers, lambda answer: answer.hint)
    )
    return _aside(gettext("*Give* {answers}", answers="; ".join(runs)))


def _direction(hint: str) -> str:
    """A hint is anyone's prose, so only its first word shows which English verb reads well before it."""
    if hint.startswith(("to ", "in ", "as ", "without ")):
        return gettext("*Answer* {how}", how=hint)
    return gettext("*Give* {answers}", answers=hint)


def _qualifier(hint: str) -> str:
    if "(" in hint:
        return f": {hint}"
    return f" ({hint})" if hint else ""


def _aside(words: str) -> str:
    return rf"\[{words.removesuffix('.')}.\]"


def _name(answer: Answer) -> str:
    label = answer.label.strip().removesuffix(":")
    if not label:
        return answer.name.replace("_", " ")
    return label if connective(answer) or answer.label.strip().endswith((":", "?")) else f"{label} …"


def _plain(prose: str) -> str:
    """With a space at each end, so that one such text is found in another only as whole words."""
    return " " + "".join(f"{word} " for word in re.findall(r"\\?[^\W_]+|[-+=<>'|^/]", prose.casefold()))


def option_rows(answer: Answer, line: float) -> list[tuple[tuple[int, str], ...]]:
    """The options with their places: all on one line, in two columns, or one to a line."""
    options = tuple(enumerate(answer.options))
    widths = [width_of(option) + _OPTION_LETTER for option in answer.options]
    if answer.key.traits.letters == "ordered":
        size = 1
    elif sum(widths) <= line:
        size = len(options)
    else:
        size = 2 if max(widths) <= line / 2 else 1
    return [options[start : start + size] for start in range(0, len(options), size)]


def result(answer: Answer) -> str:
    """The right answer in words, where the boxed form's key has letters."""
    if not answer.options:
        return answer.shown
    chosen = [answer.options[ord(letter) - ord("A")] for letter in re.findall("[A-Z]", answer.model)]
    if answer.key.traits.letters == "ordered":
        return " ".join(chosen)
    names = [f"{spellings[0]}: " for spellings in answer.key.labels]
    if len(names) != len(chosen):
        names = [""] * len(chosen)
    return "; ".join(name + option.removesuffix(".") for name, option in zip(names, chosen, strict=True))


def is_argument(answer: Answer) -> bool:
    return answer.key.traits.written or answer.key.traits.letters == "ordered"
