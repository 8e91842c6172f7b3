"""A count with its noun, for messages."""


def counted(number: int, one: str, many: str = "") -> str:
    """`many` is needed only where the plural does not just add an s."""
    return f"{number} {one if number == 1 else many or one + 's'}"
