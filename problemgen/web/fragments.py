"""What the pages' templates may call."""

from functools import partial

from problemgen.bundled import TEMPLATES
from problemgen.course.deadlines import local_time, show_time
from problemgen.render import arrangement, html
from problemgen.render.documents import Layout
from problemgen.render.wording import WORDING
from problemgen.support.messages import Message, message, without_referral
from problemgen.support.translation import Language
from problemgen.web import limits

_SCRIPTS = TEMPLATES / "web" / "static"


def helpers(layout: Layout) -> dict[str, object]:
    return {
        **WORDING,
        "question_html": partial(html.question_html, templates=layout.templates),
        "solution_html": partial(html.solution_html, templates=layout.templates),
        "has_own_templates": layout.templates is not None,
        "reason_html": html.reason_html,
        "prose_html": html.prose_html,
        "formula_html": html.formula_html,
        "connective": arrangement.connective,
        "is_multiline": arrangement.is_multiline,
        "lines_for": arrangement.lines_for,
        "spoken": arrangement.spoken,
        "to_judge_alone": _to_judge_alone,
        "script_wording": _script_wording(layout.language),
        "local_time": local_time,
        "show_time": show_time,
        "limits": limits,
    }


def _to_judge_alone(why: Message) -> Message:
    return message("compare-yourself", without_referral(why))


def _script_wording(language: Language) -> dict[str, object] | None:
    """The translations that the pages' scripts use, and the plural form of each count below 200."""
    if not language.translations:
        return None
    from babel.messages.extract import extract_from_file

    calls = (call for script in _SCRIPTS.glob("*.js") for call in extract_from_file("javascript", script))
    wanted = {words if isinstance(words, str) else words[0] for _, words, _, _ in calls}
    return {
        "translations": {
            english: forms
            for (context, english), forms in language.translations.items()
            if english in wanted and not context
        },
        "forms": "".join(str(language.plural_form(count)) for count in range(200)),
    }
