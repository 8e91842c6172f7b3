"""Every printing of a sheet: its code, where its boxes are, and a clean copy."""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from problemgen.course.store.database import Database, dump, load
from problemgen.scans.geometry import PrintedPage
from problemgen.scans.page_codes import PageCode
from problemgen.support.pdfium_lock import PDFIUM_LOCK

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument


@dataclass(frozen=True, slots=True)
class Printing:
    sheet: int
    # The two parts of its pages' codes that they share.
    assignment: str
    code: str
    # Printings with the same fingerprint look the same.
    fingerprint: str
    # Without the blank back that follows an odd number.
    pages: tuple[PrintedPage, ...]
    # The clean copy's name, and how many of its pages come before these.
    file: str
    start: int


@dataclass(frozen=True, slots=True)
class PrintedSide:
    code: PageCode
    sheet: int
    page: PrintedPage
    # How many sides this printing has, not counting a blank back.
    pages: int
    file: Path
    index: int

    @property
    def is_back(self) -> bool:
        return self.code.page > self.pages

    def clean(self, dpi: float) -> "Image | None":
        """The side in grey, before anyone wrote on it. None if the clean copy has been lost."""
        with closing(CleanCopies()) as copies:
            return copies.of(self, dpi)


class CleanCopies:
    """Keeps the last file open, since finding a page in a large class's takes far longer than drawing it."""

    def __init__(self) -> None:
        self._opened: dict[Path, PdfDocument] = {}

    def of(self, side: PrintedSide, dpi: float) -> "Image | None":
        import pypdfium2

        if side.file not in self._opened:
            self.close()
        try:
            with PDFIUM_LOCK:
                if not self._opened:
                    self._opened[side.file] = pypdfium2.PdfDocument(side.file)
                with closing(self._opened[side.file][side.index]) as page:
                    image: Image = page.render(dpi / 72, grayscale=True).to_pil().copy()
                    return image
        except (OSError, pypdfium2.PdfiumError):
            return None

    def close(self) -> None:
        with PDFIUM_LOCK:
            while self._opened:
                self._opened.popitem()[1].close()


class Printings:
    def __init__(self, db: Database, folder: Path) -> None:
        self._db = db
        self.folder = folder

    def assignment_code(self) -> str | None:
        code: str | None = self._db.value("SELECT assignment FROM printings LIMIT 1")
        return code

    def codes(self) -> defaultdict[int, dict[str, str]]:
        """For each sheet, its printings' codes by their fingerprints."""
        codes = defaultdict[int, dict[str, str]](dict)
        for sheet, fingerprint, code in self._db.rows("SELECT sheet, fingerprint, code FROM printings"):
            codes[sheet][fingerprint] = code
        return codes

    def add(self, printing: Printing) -> None:
        """A printing that is known already keeps its boxes, and takes the newer clean copy."""
        self._db.run(
            "INSERT INTO printings (assignment, code, sheet, fingerprint, body) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (sheet, assignment, code) DO UPDATE SET body = excluded.body",
            *(printing.assignment, printing.code, printing.sheet, printing.fingerprint, dump(printing)),
        )

    def files(self) -> set[str]:
        query = "SELECT DISTINCT json_extract(body, '$.file') FROM printings"
        return {name for (name,) in self._db.rows(query)}

    def side(self, code: PageCode) -> PrintedSide | None:
        """None for a code that this assignment never printed."""
        query = "SELECT body FROM printings WHERE assignment = ? AND code = ?"
        if not (body := self._db.value(query, code.assignment, code.sheet)):
            return None
        return next((side for side in self._sides(body) if side.code == code), None)

    def of_sheet(self, sheet: int) -> list[list[PrintedSide]]:
        """The sides of each of its printings, oldest first. A sheet that 0.1.0 printed has none."""
        bodies = self._db.rows("SELECT body FROM printings WHERE sheet = ? ORDER BY rowid", sheet)
        return [self._sides(body) for (body,) in bodies]

    def _sides(self, body: str) -> list[PrintedSide]:
        printing = load(Printing, body)
        pages = list(printing.pages)
        if len(pages) % 2:
            pages.append(PrintedPage(pages[0].width, pages[0].height, ()))
        return [
            PrintedSide(
                PageCode(printing.assignment, printing.code, index + 1),
                printing.sheet,
                page,
                len(printing.pages),
                self.folder / printing.file,
                printing.start + index,
            )
            for index, page in enumerate(pages)
        ]
