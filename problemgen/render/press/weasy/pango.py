"""Loads WeasyPrint, which needs the Pango system library."""

import contextlib
import ctypes.util
import importlib
import io
import os
import platform
import sys
from collections.abc import Iterator

from problemgen.errors import UserError

_HOMEBREW = ("/opt/homebrew/lib", "/usr/local/lib")
_ON_LINUX = "libpangoft2-1.0.so.0"
_DEBIAN = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
_COMMANDS = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-ucrt-x86_64-pango (in the UCRT64 shell of MSYS2, from msys2.org)",
    "debian": _DEBIAN,
    "ubuntu": _DEBIAN,
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango harfbuzz-subset",
    "suse": "sudo zypper install pango libharfbuzz-subset0",
}


def require_pdf_support() -> None:
    """Raises a UserError with this system's install command, if Pango is missing."""
    # Loading WeasyPrint takes a third of a second, and a process that has workers never needs it.
    if not _has_linux_pango():
        load_weasyprint()


def load_weasyprint() -> None:
    if "weasyprint" in sys.modules:
        return
    if sys.platform == "darwin":
        # The loader has read this variable already, but Python's own search for libraries reads it afresh.
        known = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "/usr/lib")
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join((*_HOMEBREW, known))
    try:
        # WeasyPrint prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()), _without_searching():
            importlib.import_module("weasyprint")
    except OSError as error:
        raise UserError(
            f"PDFs need the Pango library, which was not found. Install it with:\n  {install_command()}\n"
            "HTML sheets (-o sheet.html) and marking work without it."
        ) from error


@contextlib.contextmanager
def _without_searching() -> Iterator[None]:
    """WeasyPrint tries Windows names first, and on Linux the search for each one runs a compiler."""
    search = ctypes.util.find_library
    if _has_linux_pango():
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


def _has_linux_pango() -> bool:
    try:
        ctypes.CDLL(_ON_LINUX)
    except OSError:
        return False
    return True


def install_command() -> str:
    systems = [sys.platform]
    with contextlib.suppress(OSError):
        release = platform.freedesktop_os_release()
        systems += [release["ID"], *release.get("ID_LIKE", "").split()]
    return next(
        (_COMMANDS[name] for name in systems if name in _COMMANDS), "conda install -c conda-forge pango"
    )
