"""How an answer is read, shown while it is typed. A secret key is replaced by a stand-in."""

from dataclasses import replace

from markupsafe import Markup, escape

from problemgen.answers.marker import mark, read
from problemgen.answers.parsed_keys import parse_key, scheme_of
from problemgen.answers.records import Key, Reading, Shape
from problemgen.questions.variant import Answer
from problemgen.render.html import formula_html
from problemgen.support.translation import cached_by_language, gettext

_CONTEXT = 20


def reading(answer: Answer, typed: str, secret: bool = True) -> dict[str, str | bool]:
    key = _stand_in(answer.key, answer.shape) if secret else answer.key
    found = read(key, typed) if key else Reading("")
    if found.problem:
        shown = Markup("<b>{}</b> {} {}").format(
            gettext("Cannot be read."), found.problem, _pointed(typed, found.position)
        )
    elif key and key.unit and (result := mark(key, typed)).code == "other-dimension":
        # The unit is printed beside the box, so this gives nothing away.
        shown = escape(result.reason)
    elif found.read_as:
        shown = Markup('<span class="quiet">{}</span> {}').format(
            gettext("Read as"), formula_html(found.read_as)
        )
        if answer.key.unit:
            shown += f" {answer.unit}"
    else:
        shown = Markup()
    return {"html": shown, "unreadable": bool(found.problem)}


@cached_by_language(8_192)
def _stand_in(key: Key, shape: Shape) -> Key | None:
    """The marker settles doubtful spaces and brackets by the key's shape, which probing would reveal."""
    key = replace(key, mistakes=(), after=(), milestones=())
    if key.traits.stand_in is not None:
        return replace(key, value=key.traits.stand_in)
    # A kind with no stand-in gets no preview, which is safer than one made from its key.
    stand_in = getattr(scheme_of(key), "stand_in", None)
    return stand_in(key, shape, parse_key(key).wanted) if stand_in else None


def _pointed(typed: str, position: int | None) -> Markup:
    """The text around the character at fault."""
    if position is None:
        return Markup()
    start, end = max(0, position - _CONTEXT), position + 1 + _CONTEXT
    before = ("…" if start else "") + typed[start:position]
    after = typed[position + 1 : end] + ("…" if end < len(typed) else "")
    return Markup("<code>{}<mark>{}</mark>{}</code>").format(before, typed[position : position + 1], after)
