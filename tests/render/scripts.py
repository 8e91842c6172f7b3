"""Running code in a fresh process."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_script(folder, source):
    script = folder / "script.py"
    script.write_text(f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{source}", encoding="utf-8")
    (scratch := folder / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(scratch)}
    command = [sys.executable, script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert list(scratch.iterdir()) == []
    return done.stdout
