"""What to tell an author whose step does not finish."""

from problemgen.errors import UserError
from problemgen.questions.files.yaml_file import FileError
from problemgen.support.watchdog import SECONDS_VARIABLE, Overrun, step_seconds

_BY_NUMBERS = "For a number, use uniroot(formula, x, low, high)."
_REMEDIES = {
    "integrate": "For a number, use nintegrate(formula, x, low, high). For a formula, choose the "
    "antiderivative first, and get the integrand with diff.",
    "solve": _BY_NUMBERS,
    "roots": _BY_NUMBERS,
    "where": _BY_NUMBERS,
} | dict.fromkeys(
    ("limit", "taylor", "simplify", "factor", "expand"), "Give it a simpler formula, or write out the result."
)
_FOR_GROWTH = (
    "Exact values can grow with every step: round them on the way, as in round(x, 12), "
    "or use uniroot, lm or glm in place of an iteration."
)


class RunawayError(UserError):
    """It is no FileError, since code that collects those goes on to try other numbers."""

    def __init__(self, fault: FileError) -> None:
        super().__init__(fault)
        self.fault = fault


def overrun_problem(overrun: Overrun) -> str:
    step = overrun.doing if overrun.doing in _REMEDIES else "this step"
    return (
        f"{step} was stopped after {step_seconds():g} seconds. {_REMEDIES.get(step, _FOR_GROWTH)} "
        f"{SECONDS_VARIABLE} allows longer."
    )
