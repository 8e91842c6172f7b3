"""gettext for templates. A translation stays text, but for `**bold**`."""

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from problemgen.maths.printing.decimal_commas import local_latex, local_prose, local_typed
from problemgen.support.counts import counted, marks_text
from problemgen.support.translation import ENGLISH, current_language, filled, gettext, pgettext

_BOLD = re.compile(r"\*\*(.+?)\*\*")


def filled_html(wording: str, /, *numbered: object, **named: object) -> Markup:
    """Details are escaped, unless they are markup already."""
    html = _BOLD.sub(r"<b>\1</b>", str(escape(wording)))
    return Markup(filled(html, *map(_safe, numbered), **{name: _safe(each) for name, each in named.items()}))


def _safe(detail: object) -> object:
    return detail if isinstance(detail, int | float) else escape(detail)


def _gettext(english: str, /, **details: object) -> Markup:
    return filled_html(current_language().wording(english), **details)


def _pgettext(context: str, english: str, /, **details: object) -> Markup:
    return filled_html(current_language().wording(english, context), **details)


def _ngettext(singular: str, plural: str, count: float, /, **details: object) -> Markup:
    return filled_html(current_language().counted_wording(singular, plural, count), count=count, **details)


def local_marks(marks: float) -> str:
    return current_language().marks(marks)


def local_count(number: float, one: str, many: str = "") -> str:
    """For a user's template that gives its own noun."""
    return counted(number, one, many).replace(marks_text(number), local_marks(number), 1)


def style_name(style: str) -> str:
    names = {
        "computation": pgettext("style of question", "Computation"),
        "proof": pgettext("style of question", "Proof"),
        "critique": pgettext("style of question", "Critique"),
        "sketch": pgettext("style of question", "Sketch"),
        "concept": pgettext("style of question", "Concept"),
    }
    return names[style]


def lang_attribute(code: str) -> Markup:
    """For an author's prose in another language than the page's. An empty code means the page's."""
    return Markup(' lang="{}"').format(code) if code not in ("", current_language().code) else Markup()


def _own_lang() -> Markup:
    """For our own wording inside a question, which may be in English."""
    code = current_language().code
    return Markup() if code == ENGLISH.code else Markup(' lang="{}"').format(code)


WORDING: Mapping[str, object] = {
    "_": _gettext,
    # Unescaped, for what is then read as prose.
    "gettext": gettext,
    "pgettext": _pgettext,
    "ngettext": _ngettext,
    "language": current_language,
    "lang_attribute": lang_attribute,
    "own_lang": _own_lang,
    "style_name": style_name,
    "local_latex": local_latex,
    "local_prose": local_prose,
    "local_typed": local_typed,
}
