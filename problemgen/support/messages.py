"""What to tell someone, as a code and its details. `sentences/` has the words for each code."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from problemgen.support.translation import ENGLISH, current_language, filled, speaking


@dataclass(frozen=True, slots=True)
class Message:
    """Messages are stored, so a released code keeps its meaning and its details."""

    code: str
    details: tuple["int | str | Message", ...] = ()

    def __str__(self) -> str:
        """The sentence in the current language."""
        return filled(self.wording, *self.details)

    @property
    def in_english(self) -> str:
        """For a command's own errors, which are never translated."""
        with speaking(ENGLISH):
            return str(self)

    @property
    def wording(self) -> str:
        """In the current language, with its placeholders unfilled."""
        language, english = current_language(), sentences()[self.code]
        if isinstance(english, str):
            return language.wording(english)
        singular, plural = english
        count = self.details[0]
        assert isinstance(count, int)
        return language.counted_wording(singular, plural, count)


Detail = int | str | Message


def message(code: str, *details: Detail) -> Message:
    return Message(code, details)


def without_referral(why: Message) -> Message:
    """Why the marker could not decide, without its promise that a person will: in practice nobody does."""
    alone = f"{why.code}-alone"
    details = (without_referral(each) if isinstance(each, Message) else each for each in why.details)
    return Message(alone if alone in sentences() else why.code, tuple(details))


@cache
def sentences() -> dict[str, str | list[str]]:
    import tomllib

    files = sorted(Path(__file__).with_name("sentences").glob("*.toml"))
    return {code: words for file in files for code, words in tomllib.loads(file.read_text("utf-8")).items()}
