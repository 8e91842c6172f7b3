"""What the pages' templates may call."""

import re
from functools import partial

from problemgen.course.deadlines import show_time
from problemgen.render import arrangement, html
from problemgen.render.documents import Layout
from problemgen.web import limits

_REFERRAL = re.compile(r"(^A|[,;]( so)? a) person will [^.]*\.$")


def helpers(layout: Layout) -> dict[str, object]:
    return {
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
        "without_referral": without_referral,
        "show_time": show_time,
        "limits": limits,
    }


def without_referral(reason: str) -> str:
    """Why the marker could not decide, without its promise that a person will: in practice nobody does."""
    finding, referrals = _REFERRAL.subn("", reason)
    if not referrals:
        return reason
    return f"{finding}." if finding else "This cannot be checked by machine."
