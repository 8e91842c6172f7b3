"""The language of our own wording and of numbers, and gettext in it. docs/languages.md is the manual.

The current language belongs to a thread, and a new thread starts in English. English reads no file.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache, wraps
from string import Formatter
from typing import TYPE_CHECKING, Any, ParamSpec, SupportsIndex, TypeVar

from problemgen.support.counts import marks_text, rounded_marks

if TYPE_CHECKING:
    from babel import Locale

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")

LANGUAGE_CODE = "[a-z]{2,3}(-[A-Za-z0-9]{2,8})*"
_ISO_FORM = "y-MM-dd HH:mm"


@dataclass(frozen=True, slots=True)
class Language:
    # As in HTML's `lang`, such as `de` or `pt-BR`.
    code: str = "en"
    decimal_mark: str = "."
    # A Unicode date pattern.
    date_form: str = _ISO_FORM
    # The text of a user's own .po file. It is empty for a supplied language.
    own_file: str = field(default="", repr=False)
    # The C expression that picks a translation's form for a count `n`.
    plural_rule: str = field(default="n != 1", repr=False)
    # Each translation's forms, by its context and its English.
    translations: Mapping[tuple[str, str], tuple[str, ...]] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """English is told by identity, so a worker must get its own `ENGLISH` and not a copy."""
        return "ENGLISH" if self is ENGLISH else object.__reduce_ex__(self, protocol)

    @property
    def has_decimal_comma(self) -> bool:
        return self.decimal_mark == ","

    @property
    def list_separator(self) -> str:
        return ";" if self.has_decimal_comma else ","

    def marks(self, marks: float) -> str:
        return marks_text(marks).replace(".", self.decimal_mark)

    def time(self, when: datetime) -> str:
        """With the name of its zone."""
        if self.date_form == _ISO_FORM:
            return when.strftime("%Y-%m-%d %H:%M %Z")
        from babel.dates import parse_pattern

        return f"{parse_pattern(self.date_form).apply(when, locale_of(self.code) or 'en')} {when:%Z}"

    def plural_form(self, count: int) -> int:
        return _plural_function(self.plural_rule)(abs(count))

    def wording(self, english: str, context: str = "") -> str:
        """The translation, with its placeholders unfilled."""
        return self.translations.get((context, english), (english,))[0]

    def counted_wording(self, singular: str, plural: str, count: float) -> str:
        count = rounded_marks(count)
        forms = self.translations.get(("", singular))
        if forms is None:
            return singular if count == 1 else plural
        whole = int(count) if count == int(count) else _whole_number_like(count, self.code)
        return forms[min(self.plural_form(whole), len(forms) - 1)]


ENGLISH = Language()
_CURRENT = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _CURRENT.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _CURRENT.set(language)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def speak_from_now_on(language: Language) -> None:
    """For a worker process, which does one job in one language."""
    _CURRENT.set(language)


def cached_by_language(
    maxsize: int | None,
) -> Callable[[Callable[Arguments, Outcome]], Callable[Arguments, Outcome]]:
    """`lru_cache` for a function whose result depends on the current language."""

    def decorate(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
        @lru_cache(maxsize)
        def remembered(language: Language | None, /, *arguments: Any, **named: Any) -> Outcome:
            return function(*arguments, **named)

        @wraps(function)
        def in_current_language(*arguments: Any, **named: Any) -> Outcome:
            language = _CURRENT.get()
            # Hashing a record would slow down every call in English.
            return remembered(None if language is ENGLISH else language, *arguments, **named)

        return in_current_language

    return decorate


def gettext(english: str, /, **details: object) -> str:
    return filled(current_language().wording(english), **details)


def pgettext(context: str, english: str, /, **details: object) -> str:
    """For words that are translated differently in different places."""
    return filled(current_language().wording(english, context), **details)


def ngettext(singular: str, plural: str, count: float, /, **details: object) -> str:
    """The count, which may be a mark such as 1.5, fills `{count}`."""
    return filled(current_language().counted_wording(singular, plural, count), count=count, **details)


def filled(wording: str, /, *numbered: object, **named: object) -> str:
    """A float among the details is written as a mark is."""
    return _FORMATTER.vformat(wording, numbered, named)


class _NumberFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        language = current_language()
        if isinstance(value, float) and not format_spec:
            return language.marks(value)
        text = format(value, format_spec)
        if isinstance(value, int | float) and language.has_decimal_comma:
            return text.replace(",", "\N{NO-BREAK SPACE}").replace(".", ",")
        return text


_FORMATTER = _NumberFormatter()


@cache
def _plural_function(rule: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(rule)


@cache
def locale_of(code: str) -> "Locale | None":
    """Unicode's facts about a language, if it has any."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None


def _whole_number_like(fraction: float, code: str) -> int:
    """gettext has forms only for whole numbers. 1.5 takes the form of 1 in French, and of 2 in German."""
    locale = locale_of(code)
    if locale is None:
        return 2
    category = locale.plural_form
    return next((whole for whole in range(1, 12) if category(whole) == category(fraction)), 2)
