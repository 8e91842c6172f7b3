"""Gradescope: an autograder zip that carries problemgen's own marking code."""

from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path

from pydantic import TypeAdapter

from problemgen.lms.exchange import Export
from problemgen.lms.systems.gradescope.autograder import COMPANIONS_FOLDER, SCHEME_FILE, MarkScheme
from problemgen.lms.tables.writing import zip_bytes
from problemgen.support.counts import counted, marks_text

_PACKAGE = Path(__file__).parents[3]
_STAGES = ("support", "maths", "answers", "questions", "lms")

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
python=python3
if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    # Ubuntu 22.04's own Python is too old, and every release packages venv separately.
    apt-get update
    if apt-cache show python3.11-venv >/dev/null 2>&1; then python=python3.11; fi
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv"
fi
"$python" -m venv venv
venv/bin/python -m pip install --requirement requirements.txt
"""

_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
export PATH="$PWD/source/venv/bin:$PATH" PYTHONPATH="$PWD/source"
exec python3 -m problemgen.lms.systems.gradescope.autograder
"""


def autograder_zip(scheme: MarkScheme) -> Export:
    dependencies = [line for line in requires("problemgen") or () if "extra ==" not in line]
    companions: dict[str, bytes] = {}
    files = {
        "setup.sh": _SETUP.encode("ascii"),
        "run_autograder": _RUN.encode("ascii"),
        "requirements.txt": "".join(f"{line}\n" for line in dependencies).encode("utf-8"),
        SCHEME_FILE: TypeAdapter(MarkScheme).dump_json(scheme, context=companions),
    }
    files |= {f"{COMPANIONS_FOLDER}/{digest}": packed for digest, packed in companions.items()}
    by_hand = max(
        sum(a.marks for a in scheme.answers(sheet) if a.by_hand) for sheet in scheme.sheets.values()
    )
    notes = [
        f"Set the autograder's points to {marks_text(scheme.maximum)}.",
        "The zip holds every answer. Export it again after adding a student or correcting a key.",
    ]
    if by_hand:
        worth = marks_text(by_hand)
        notes.append(f"Answers worth {worth} of those points need a person, and will show as pending.")
    summary = f"An autograder for {counted(len(scheme.sheets), 'sheet')}"
    return Export(zip_bytes([*files.items(), *_code()]), summary, notes=tuple(notes))


def _code() -> Iterator[tuple[str, bytes]]:
    for path in [
        *_PACKAGE.glob("*.py"),
        *(path for stage in _STAGES for path in (_PACKAGE / stage).rglob("*")),
    ]:
        if path.is_file() and "__pycache__" not in path.parts:
            yield path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()
