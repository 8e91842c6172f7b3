"""One typed answer in, one verdict out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from problemgen.answers.bare_keys import bare_key, typed_as
from problemgen.answers.context import Marking
from problemgen.answers.local.reading import read_answer, read_with_english
from problemgen.answers.notation import start_marking
from problemgen.answers.parsed_keys import ParsedKey, parse_key
from problemgen.answers.records import Key, Reading, Result, Verdict
from problemgen.answers.scoring.second_readings import second_reading, wrong_on_every_reading
from problemgen.answers.scoring.slips import name_slip
from problemgen.answers.syntax.normalising import is_blank
from problemgen.answers.syntax.printer import shown
from problemgen.maths.numeric.balls import NotReal
from problemgen.maths.numeric.tree import Node, Unreadable
from problemgen.maths.printing.decimal_commas import local_typed
from problemgen.support.languages.catalogues import find_language
from problemgen.support.messages import Detail, Message, message
from problemgen.support.translation import current_language, speaking


@dataclass(frozen=True, slots=True)
class _Worded(Message):
    """A message that keeps the language it was asked for in, wherever it is printed."""

    words: str = ""

    def __str__(self) -> str:
        return self.words


def _listed_mistake(result: Result, answer: Node, parsed: ParsedKey, marking: Marking) -> Result | None:
    if not parsed.mistakes:
        return None
    key = marking.key
    lenient = replace(marking, key=replace(key, in_question=False, forms=(), without=()))
    for mistake, listed in parsed.mistakes:
        if shows := getattr(parsed.scheme, "shows", None):
            is_shown = shows(mistake, answer, parsed.wanted, marking)
        else:
            # A rounding of the mistake counts too, unless it is as much a rounding of the key.
            credit = parsed.scheme.judge(answer, mistake, lenient).credit or 0
            is_shown = credit == 1 or (credit > 0 and result.verdict is not Verdict.INEXACT)
        if not is_shown:
            continue
        if result.verdict is Verdict.INEXACT:
            result = replace(result, verdict=Verdict.INCORRECT, credit=0.0)
        return replace(result, why=message("listed-mistake", listed.say), mistake=listed.id)
    return None


def _position(problem: Unreadable, typed: str) -> int:
    return max(0, min(problem.position, len(typed) - 1))


def _in_local_numbers(why: Message) -> Message:
    """An author's own message was rewritten with its variant."""
    if not why.details or why.code == "listed-mistake" or not current_language().has_decimal_comma:
        return why

    def local(detail: Detail) -> Detail:
        if isinstance(detail, Message):
            return _in_local_numbers(detail)
        return local_typed(detail) if isinstance(detail, str) else detail

    return Message(why.code, tuple(map(local, why.details)))


def mark(key: Key, typed: str, scope: Mapping[str, Any] | None = None) -> Result:
    """Judges one answer. `scope` holds the names in a witness's condition. A bad key raises UserError."""
    parsed = parse_key(key)
    if is_blank(typed) and not key.on_paper:
        return Result(Verdict.BLANK, 0.0, message("blank"))
    marking = start_marking(key, scope)
    try:
        answer, english = read_with_english(typed, parsed, marking)
        result = parsed.scheme.judge(answer, parsed.wanted, marking)
    except Unreadable as problem:
        wrong = wrong_on_every_reading(typed, problem, parsed, marking)
        return wrong or Result(
            Verdict.UNREADABLE, None, _in_local_numbers(problem.why), position=_position(problem, typed)
        )
    if result.credit is not None and result.credit < 1:
        # The verdict stands even if the search for its cause runs into a limit.
        with suppress(Unreadable, NotReal):
            if listed := _listed_mistake(result, answer, parsed, marking):
                result = listed
            elif result.verdict is Verdict.INCORRECT and key.traits.valued:
                result = name_slip(result, answer, parsed.wanted, marking)
        result = second_reading(typed, english, result, parsed, marking) or result
    if result.verdict is Verdict.UNREADABLE:
        return result
    return Result(result.verdict, result.credit, _in_local_numbers(result.why), shown(answer), result.mistake)


def stands_apart(key: Key, typed: str, scope: Mapping[str, Any] | None = None) -> bool:
    """Whether a readable answer is plainly neither right nor a listed mistake. `mark` would also ask why."""
    parsed, marking = parse_key(key), start_marking(key, scope)
    try:
        answer = read_answer(typed, parsed, marking)
        result = parsed.scheme.judge(answer, parsed.wanted, marking)
        return result.verdict is not Verdict.CORRECT and not _listed_mistake(result, answer, parsed, marking)
    except (Unreadable, NotReal):
        return False


def read(key: Key, typed: str) -> Reading:
    """How an answer is read, with nothing on whether it is right."""
    parsed = parse_key(key)
    if is_blank(typed):
        return Reading("")
    try:
        return Reading(shown(read_answer(typed, parsed, start_marking(key))))
    except Unreadable as problem:
        return Reading("", str(_in_local_numbers(problem.why)), _position(problem, typed))


def as_key_text(key: Key, typed: str) -> str:
    """An answer written as a key is, with decimal points and English words."""
    try:
        return read_with_english(typed, parse_key(key), start_marking(key))[1]
    except Unreadable:
        return typed


def judge(
    key: str,
    answer: str,
    kind: str = "exact",
    vars: Iterable[str] = (),
    positive: Iterable[str] = (),
    dp: int | None = None,
    language: str | None = None,
    **settings: Any,
) -> Result:
    """Compares an answer with a key, all or nothing.

    `settings` are further fields of `Key`, such as `sf`, `tolerance` and `unit`. A `witness` key is a
    condition on `vars`, or on `unknowns` that are formulas in `vars`. A `steps` key is a model chain.
    `language` is that of the answer and the reason. The key always has decimal points.
    """
    bare, typed = bare_key(kind, key, vars, positive, {"dp": dp, **settings}), typed_as(str, answer, "answer")
    if language is None:
        return mark(bare, typed)
    with speaking(find_language(typed_as(str, language, "language"))):
        result = mark(bare, typed)
        return replace(result, why=_Worded(result.why.code, result.why.details, result.reason))
