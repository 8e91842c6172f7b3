"""How a long job tells its caller where it has got to."""

from collections.abc import Callable

# What is being done, and the share of it that is finished.
Progress = Callable[[str, float], None]


def quietly(stage: str, share: float) -> None:
    """The progress report of a caller who wants none."""
