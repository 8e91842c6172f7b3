"""The reference for the expression language, made from its functions' signatures and docstrings."""

import inspect
import sys
from itertools import groupby
from pathlib import Path

from problemgen.maths.library import Function, library
from problemgen.maths.printing.plain import source
from problemgen.maths.values import as_value

COMMAND = "python -m problemgen.authoring.reference docs/expressions.md"

_OPENING = f"""\
<!-- Generated from the functions' docstrings by: {COMMAND} -->
# Functions of the expression language

Use these to compute or print a value, as in `p: pnorm(z, lower_tail=false)` or `<< dec(p, 3) >>`.
[questions.md](questions.md#expressions) gives the syntax. Any argument may be passed by name. One shown as
`step=1` has that default, one in `[brackets]` may be left out, and `values…` stands for any number of them.
A function marked † also takes a list or a table as its first argument, and works on each entry.
"""


def reference() -> str:
    def module_of(function: Function) -> str:
        return function.body.__module__

    contents, sections = [], []
    for module, functions in groupby(sorted(library().values(), key=module_of), module_of):
        title = module.rpartition(".")[2].replace("_", " ").capitalize()
        contents.append(f"[{title}](#{title.lower().replace(' ', '-')})")
        rows = "\n".join(map(_row, functions))
        about = inspect.getdoc(sys.modules[module])
        sections.append(f"## {title}\n\n{about}\n\n| function | gives |\n|---|---|\n{rows}\n")
    return "\n".join([_OPENING, " · ".join(contents) + "\n", *sections])


def _row(function: Function) -> str:
    usage = function.usage
    for name, parameter in function.signature.parameters.items():
        if parameter.default not in (parameter.empty, None, (), ""):
            usage = usage.replace(f"[{name}]", f"{name}={source(as_value(parameter.default))}")
    cells = (
        f"`{usage}`{' †' if function.entrywise else ''}",
        " ".join((function.body.__doc__ or "").split()),
    )
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
