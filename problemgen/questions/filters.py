"""Which questions are wanted: by topic, style, time or who can mark them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Filters:
    topics: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()
    # Questions are taken in order, passing over any that no longer fit.
    minutes: int | None = None
    machine_only: bool = False
