"""The ranges of a key's variables, which it holds as text, as numbers."""

from functools import lru_cache

from flint import fmpq

from problemgen.answers.records import Variable
from problemgen.answers.syntax.parser import parse
from problemgen.answers.syntax.tokens import tokenise
from problemgen.answers.syntax.vocabulary import vocabulary
from problemgen.errors import UserError
from problemgen.maths.numeric.balls import Allowance, Calculator, NotReal, OutOfRange, midpoint
from problemgen.maths.numeric.points import Range
from problemgen.maths.numeric.tree import Unreadable, infinite


@lru_cache(maxsize=512)
def ranges_of(variables: tuple[Variable, ...]) -> tuple[Range, ...]:
    return tuple(map(_range, variables))


def _range(variable: Variable) -> Range:
    low, high = _bound(variable.low, variable), _bound(variable.high, variable)
    if low is not None and high is not None and high <= (low.floor() + 1 if variable.integer else low):
        raise UserError(f"No value of {variable.name} lies between {variable.low} and {variable.high}.")
    return Range(variable.name, low, high, variable.integer)


def _bound(text: str, variable: Variable) -> fmpq | None:
    try:
        node = parse(tokenise(text, vocabulary()), vocabulary())
        return None if infinite(node) else midpoint(Calculator({}, Allowance()).value(node))
    except (Unreadable, NotReal, OutOfRange) as error:
        raise UserError(f"The range of {variable.name} ends at '{text}', which is not a number.") from error
