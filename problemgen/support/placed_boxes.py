"""How prose says that an answer's box stands in a cell of one of its tables."""

import re

# Its group is the answer's name.
PLACED = re.compile(r"⟦box:([^⟧]*)⟧")


def box_mark(name: str) -> str:
    return f"⟦box:{name}⟧"
