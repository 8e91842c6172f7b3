"""How an answer is read, shown while it is typed. A secret key is replaced by a stand-in."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from problemgen.answers.marker import read
from problemgen.answers.parsed_keys import parse_key
from problemgen.answers.records import Key
from problemgen.maths.numeric.tree import MAX_ENTRIES
from problemgen.questions.variant import Answer
from problemgen.render.html import formula_html

_CONTEXT = 20


def reading(answer: Answer, typed: str, secret: bool = True) -> dict[str, str | bool]:
    found = read(_stand_in(answer.key, answer.hint) if secret else answer.key, typed)
    if found.problem:
        shown = Markup("<b>Cannot be read.</b> {} {}").format(found.problem, _pointed(typed, found.position))
    elif found.read_as:
        shown = Markup('<span class="quiet">Read as</span> {}').format(formula_html(found.read_as))
    else:
        shown = Markup()
    return {"html": shown, "unreadable": bool(found.problem)}


@lru_cache(maxsize=8_192)
def _stand_in(key: Key, hint: str) -> Key:
    """The marker settles doubtful spaces and brackets by the key's shape, which probing would reveal."""
    key = replace(key, mistakes=(), after=(), milestones=())
    match key.kind:
        case "exact" | "number" | "expression":
            return replace(key, value="0")
        case "interval":
            return replace(key, value="[0, 1]")
        case "choice" | "order":
            return replace(key, value="A")
        case "set":
            return replace(key, value="{}")
        case "matrix":
            return replace(key, value=f"[{', '.join(['0'] * MAX_ENTRIES)}]")
        case "list":
            count = len(parse_key(key).wanted.args)
            is_told = key.options or key.labels or hint.startswith(f"{count} ")
            entry = "A" if key.options else "(0, 0)" if key.path or "points" in hint else "0"
            return replace(key, value=", ".join([entry] * (count if is_told else MAX_ENTRIES // 4)))
        case "steps":
            # Typing "rhs" would otherwise print where the chain has to end.
            ends = (("LHS", "0"), ("RHS", "0"))
            return replace(key, value="0 = 0", start="LHS", end="RHS", definitions=key.definitions + ends)
        case "witness" | "text":
            # A witness must have its example's shape, so the question has to state that.
            return key


def _pointed(typed: str, position: int | None) -> Markup:
    """The text around the character at fault."""
    if position is None:
        return Markup()
    start, end = max(0, position - _CONTEXT), position + 1 + _CONTEXT
    before = "…" * (start > 0) + typed[start:position]
    after = typed[position + 1 : end] + "…" * (end < len(typed))
    return Markup("<code>{}<mark>{}</mark>{}</code>").format(before, typed[position : position + 1], after)
