"""A call that needs numbers but was given letters, as in `uniroot(pt(2, n) - 0.97, n, 2, 99)`."""

import inspect
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec

import sympy

from problemgen.maths.library import library
from problemgen.maths.values import Expr, Value, as_value

_Arguments = ParamSpec("_Arguments")


class WaitingCall(sympy.Function):  # type: ignore[misc]
    """Becomes the function's value as soon as all its arguments are numbers."""

    is_real = True
    # The parameters that its arguments stand for, and the settings that are not formulas.
    parameters: tuple[str, ...]
    settings: tuple[tuple[str, Value], ...]

    @classmethod
    def eval(cls, *arguments: Expr) -> Expr | None:
        if not all(argument.is_number for argument in arguments):
            return None
        named = dict(zip(cls.parameters, arguments, strict=True)) | dict(cls.settings)
        return library()[cls.__name__].call([], named, None)


@lru_cache(maxsize=256)
def _call_of(name: str, parameters: tuple[str, ...], settings: tuple[tuple[str, Value], ...]) -> type:
    return type(name, (WaitingCall,), {"parameters": parameters, "settings": settings})


def waits_for_numbers(body: Callable[_Arguments, Expr]) -> Callable[_Arguments, Expr]:
    @wraps(body)
    def call(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> Expr:
        if all(each.is_number for each in (*arguments, *named.values()) if isinstance(each, sympy.Expr)):
            return body(*arguments, **named)
        given = inspect.signature(body).bind(*arguments, **named).arguments
        formulas = {name: each for name, each in given.items() if isinstance(each, sympy.Expr)}
        settings = tuple((name, as_value(each)) for name, each in given.items() if name not in formulas)
        return _call_of(body.__name__, tuple(formulas), settings)(*formulas.values())

    return call
