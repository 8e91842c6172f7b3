"""The register of the language's functions.

A function's annotations say what it accepts, and its arguments are checked against them here, once.
Its docstring is its entry in the reference.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

import sympy

from problemgen.maths import functions
from problemgen.maths.arithmetic import as_matrix, bounded
from problemgen.maths.chance import Chance
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Value, as_value, describe, entries, scalar, truth, whole


def _numbers(value: Value) -> tuple[Value, ...]:
    return tuple(_numbers(entry) if isinstance(entry, tuple) else scalar(entry) for entry in entries(value))


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise MathsError(f"expected text in quotes, found {describe(value)}")
    return value


def _symbol(value: Value) -> Value:
    if not isinstance(value, sympy.Symbol):
        raise MathsError(f"expected a name from `symbols`, found {describe(value)}")
    return value


Anything: TypeAlias = Annotated[Any, lambda value: value]
Scalar: TypeAlias = Annotated[Any, scalar]
Symbol: TypeAlias = Annotated[Any, _symbol]
Whole: TypeAlias = Annotated[int, whole]
Flag: TypeAlias = Annotated[bool, truth]
Text: TypeAlias = Annotated[str, _text]
Items: TypeAlias = Annotated[tuple[Any, ...], entries]
# A list of numbers, or a table of any depth.
Numbers: TypeAlias = Annotated[tuple[Any, ...], _numbers]
Matrix: TypeAlias = Annotated[Any, as_matrix]
_Check: TypeAlias = Callable[[Value], Any]

# What sympy and Python raise when arguments are of the right type but make no sense.
REFUSALS = (ArithmeticError, LookupError, NotImplementedError, TypeError, ValueError, RecursionError)


@dataclass(frozen=True, slots=True, eq=False)
class Function:
    name: str
    body: Callable[..., Any]
    # As authors see it: without the source of chance.
    signature: inspect.Signature
    entrywise: bool
    random: bool

    @property
    def usage(self) -> str:
        def spell(parameter: inspect.Parameter) -> str:
            name = parameter.name.rstrip("_")
            if parameter.kind is parameter.VAR_POSITIONAL:
                return f"{name}…"
            return name if parameter.default is parameter.empty else f"[{name}]"

        return f"{self.name}({', '.join(map(spell, self.signature.parameters.values()))})"

    def call(self, arguments: list[Value], keywords: dict[str, Value], chance: Chance | None) -> Value:
        if self.entrywise and arguments and isinstance(arguments[0], tuple):
            return tuple(self.call([entry, *arguments[1:]], keywords, chance) for entry in arguments[0])
        if self.random and chance is None:
            raise MathsError(f"{self.name} is random, so it belongs under `sample` or `given`")
        checks, named_checks = _checks(self, len(arguments), tuple(keywords))
        try:
            checked = [check(argument) for check, argument in zip(checks, arguments, strict=True)]
            named = {name: check(keywords[name]) for name, check in named_checks}
            source = (chance,) if self.random else ()
            result = as_value(self.body(*source, *checked, **named))
            return bounded(result) if isinstance(result, sympy.Expr) else result
        except MathsError as error:
            raise type(error)(f"{self.usage}: {error}") from None
        except REFUSALS as error:
            raise MathsError(f"{self.usage} cannot use these arguments: {error}") from None


@lru_cache(maxsize=2_048)
def _checks(
    called: Function, count: int, keywords: tuple[str, ...]
) -> tuple[list[_Check], list[tuple[str, _Check]]]:
    """The check for each argument of a call of this shape. Matching them to parameters is slow."""
    try:
        bound = called.signature.bind(*range(count), **dict.fromkeys(keywords))
    except TypeError as error:
        raise MathsError(f"{called.usage}: {error}") from None
    check_of = {name: called.signature.parameters[name].annotation for name in bound.arguments}
    checks = []
    for name, positions in bound.arguments.items():
        if name not in keywords:
            checks += [check_of[name]] * (len(positions) if isinstance(positions, tuple) else 1)
    return checks, [(name, check_of[name]) for name in keywords]


_FUNCTIONS: dict[str, Function] = {}
_Body = TypeVar("_Body", bound=Callable[..., Any])


def function(*, name: str = "", entrywise: bool = False) -> Callable[[_Body], _Body]:
    """Adds a function to the language. `entrywise` maps it over a list given as its first argument."""

    def register(body: _Body) -> _Body:
        parameters = list(inspect.signature(body).parameters.values())
        random = bool(parameters) and parameters[0].annotation is Chance
        checked = [p.replace(annotation=_check_of(p.annotation)) for p in parameters[random:]]
        public = name or body.__name__.rstrip("_")
        if public in _FUNCTIONS:
            raise ValueError(f"The language already has a function called {public}.")
        _FUNCTIONS[public] = Function(public, body, inspect.Signature(checked), entrywise, random)
        return body

    return register


def _check_of(annotation: Any) -> _Check:
    # `Whole | None` is an optional argument: None is only ever its default.
    annotated = annotation if get_origin(annotation) is Annotated else get_args(annotation)[0]
    check: _Check = annotated.__metadata__[0]
    return check


@cache
def library() -> Mapping[str, Function]:
    for module in pkgutil.iter_modules(functions.__path__):
        importlib.import_module(f"{functions.__name__}.{module.name}")
    return _FUNCTIONS
