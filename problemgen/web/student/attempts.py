"""Which of a student's sheets a request is about."""

from flask import request
from werkzeug.exceptions import NotFound

from problemgen.course.store.contents import IssuedSheet
from problemgen.support.translation import gettext
from problemgen.web.site import link, site


def own_sheet(attempt: int | None = None) -> IssuedSheet:
    """The attempt that is named here or in the address, or else the student's latest."""
    if attempt is None:
        attempt = request.args.get("attempt", type=int)
    sheets = [sheet for sheet in site().store.attempts(link().name) if attempt in (None, sheet.attempt)]
    if not sheets:
        raise NotFound(gettext("There is no such sheet."))
    return sheets[-1]
