"""Where the banks and templates that ship with problemgen are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "banks").is_dir() else _PACKAGE.parent

BANKS = _ROOT / "banks"
TEMPLATES = _ROOT / "templates"
BANK_FILE = "bank.yaml"


def bundled_banks() -> list[str]:
    return sorted(folder.name for folder in BANKS.iterdir() if (folder / BANK_FILE).is_file())


def is_bundled(path: Path) -> bool:
    """Whether a question file came with problemgen: this installation, another, or one that has gone."""
    bank = path.resolve().parent
    banks = bank.parent
    if banks.name != BANKS.name:
        return False
    if not banks.exists():
        return bank.name in bundled_banks()
    return any((package / "bundled.py").is_file() for package in (banks.parent, banks.parent / "problemgen"))
