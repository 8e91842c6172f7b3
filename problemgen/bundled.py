"""Where the banks and templates that ship with problemgen are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "banks").is_dir() else _PACKAGE.parent

BANKS = _ROOT / "banks"
TEMPLATES = _ROOT / "templates"
