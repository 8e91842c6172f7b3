"""Changes that are tried first, so that the instructor is told what they will do before agreeing."""

from collections.abc import Callable, Iterator

from flask import Response, jsonify, request

from problemgen.course.grading.consequences import Consequences, consequences, snapshot
from problemgen.support.counts import counted
from problemgen.support.name_lists import listed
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
    return jsonify(ask="\n".join([question, "", *_costs(found), f"If you go on: {outcome}"]))


def _costs(found: Consequences) -> Iterator[str]:
    if lowered := sum(shift.falls for shift in found.costs):
        yield f"This will lower {counted(lowered, 'grade')}."
    if penalised := sum(shift.is_penalised for shift in found.costs):
        yield f"This will apply a late penalty to the whole sheet of {counted(penalised, 'student')}."
    yield from (f"  {shift.after.student.label}: {shift}." for shift in found.costs[:_MOST_LISTED])
    if len(found.costs) > _MOST_LISTED:
        yield f"  And {len(found.costs) - _MOST_LISTED:,} more, who lose no more than these."
    if closed := [student.id for student in found.closed]:
        yield f"This will close {counted(len(closed), 'sheet')}: {listed(closed, _MOST_LISTED)}."
    if overdue := [student.id for student in found.overdue]:
        yield f"Time will be up on {counted(len(overdue), 'sheet')}: {listed(overdue, _MOST_LISTED)}."
