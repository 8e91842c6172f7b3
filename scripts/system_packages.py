"""Installs the programs that pip cannot, or prints the one command that does."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path


def has_pango() -> bool:
    homebrew = any(
        Path(prefix, "lib/libpango-1.0.dylib").exists() for prefix in ("/opt/homebrew", "/usr/local")
    )
    return homebrew or all(map(ctypes.util.find_library, ("pangoft2-1.0", "harfbuzz-subset")))


def has_font(name: str) -> bool:
    listed = shutil.which("fc-list") and subprocess.run(["fc-list", name], capture_output=True).stdout
    return bool(listed)


def has_test_programs() -> bool:
    # Debian keeps nginx off an ordinary user's PATH.
    has_nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    has_firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    has_fonts = all(map(has_font, ("Noto Sans CJK SC", "Noto Sans Arabic")))
    return all((has_nginx, has_firefox, has_fonts, shutil.which("chromium"), shutil.which("pdftotext")))


# For each group: whether it is present, Debian's packages, and Homebrew's.
GROUPS = {
    "pango": (has_pango, "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0", "pango"),
    "test": (
        has_test_programs,
        "chromium firefox-esr nginx poppler-utils fontconfig fonts-noto-core fonts-noto-cjk",
        "chromium firefox nginx poppler font-noto-sans-cjk",
    ),
    "bench": (
        lambda: shutil.which("pdflatex"),
        "texlive-latex-base texlive-latex-recommended lmodern",
        "texlive",
    ),
}


def main(names: list[str]) -> None:
    missing = [GROUPS[name] for name in names if not GROUPS[name][0]()]
    if not missing:
        return
    debian, homebrew = (" ".join(group[column] for group in missing) for column in (1, 2))
    if not shutil.which("apt-get"):
        command = f"brew install {homebrew}" if sys.platform == "darwin" else f"your system's {homebrew}"
        sys.exit(f"Install this, then run make again: {command}")
    if os.geteuid() != 0:
        sys.exit(f"Run this, then make again: sudo apt-get install {debian}")
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], check=True, env=quiet)
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *debian.split()]
    subprocess.run(install, check=True, env=quiet)


if __name__ == "__main__":
    main(sys.argv[1:])
