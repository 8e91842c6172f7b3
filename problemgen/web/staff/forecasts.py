"""Changes that are tried first, so that the instructor is told what they will do before agreeing."""

from collections.abc import Callable

from flask import Response, jsonify, request

from problemgen.course.grading.consequences import consequences, snapshot
from problemgen.course.grading.cost_lines import FORESEEN, cost_lines
from problemgen.web.site import site
from problemgen.web.staff.common import done

# A browser's dialog has room for only a few lines.
_MOST_LISTED = 8


def forecast_or_do(question: str, change: Callable[[], str], go: str | None = None) -> Response:
    """`change` returns how things then stand. With `?forecast` in the address, it is taken back at once."""
    if "forecast" not in request.args:
        return done(change(), go)
    store = site().store
    before = snapshot(store)
    with store.trying():
        outcome = change()
        found = consequences(before, snapshot(store))
    costs = cost_lines(found, FORESEEN, _MOST_LISTED)
    return jsonify(ask="\n".join([question, "", *costs, f"If you go on: {outcome}"]))
