"""Files from copiers, phones and tablets to upright grey pages, one at a time."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import cv2
import numpy as np
import pypdfium2
from PIL import Image, ImageFile, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile
from pillow_heif import HeifImageFile

from problemgen.errors import UserError
from problemgen.scans.pixels import PAGE_PIXELS, Pixels, scaled, turned
from problemgen.support.messages import Message, message
from problemgen.support.pdfium_lock import PDFIUM_LOCK

# An A3 page at 600 dpi has 70 million pixels, A4 at 1,200 dpi 139 million, and the largest phones 200.
MAX_PIXELS = 210_000_000
MAX_PAGES = 5_000
# A photo also shows the table round the page, so it keeps more pixels than a scan needs.
_PHOTO_PIXELS = 2800
_PAGES_HELD = 12
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, struct.error)


class ScanRefused(UserError):
    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class ScanFile:
    """The pages of one file. A page that cannot be had is a message, so that it does not stop the pile."""

    def __init__(self, source: Path | bytes) -> None:
        with ExitStack() as opened:
            file: BinaryIO = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
            opened.enter_context(file)
            self._pages = opened.enter_context(closing(_open(file)))
            if self._pages.count > MAX_PAGES:
                raise ScanRefused(message("scan-too-many-pages", MAX_PAGES))
            self._opened = opened.pop_all()

    def __enter__(self) -> "ScanFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def __len__(self) -> int:
        return self._pages.count

    def __iter__(self) -> Iterator[Pixels | Message]:
        return map(self.page, range(len(self)))

    def page(self, index: int) -> Pixels | Message:
        try:
            return self._pages.grey(index)
        except ScanRefused as refusal:
            return refusal.reason
        except (*_DAMAGE, Image.DecompressionBombError):
            return message("page-damaged")


class _PdfPages:
    """Pages are rendered, since taking out their images would lose ink drawn on a tablet."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        with PDFIUM_LOCK:
            self._load()
            self.count = len(self._pdf)

    def grey(self, index: int) -> Pixels:
        with PDFIUM_LOCK:
            # PDFium holds on to the data of every page that it has met, until the document is closed.
            if self._met == _PAGES_HELD:
                self._pdf.close()
                self._load()
            self._met += 1
            with closing(self._pdf[index]) as page:
                for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                    _check_size(*image.get_px_size())
                if picture := _only_picture(page):
                    return turned(_decoded(picture), -page.get_rotation() // 90)
                # Scanning apps state any page size at all, so the scale comes from the pixels wanted.
                scale = PAGE_PIXELS / max(page.get_size())
                # PDFium draws in colour twice as fast as in grey.
                with closing(page.render(scale)) as bitmap:
                    return np.asarray(cv2.cvtColor(bitmap.to_numpy(), cv2.COLOR_BGR2GRAY))

    def _load(self) -> None:
        self._pdf = pypdfium2.PdfDocument(self._file)
        self._pdf.init_forms()
        self._met = 0

    def close(self) -> None:
        with PDFIUM_LOCK:
            self._pdf.close()


class _ImagePages:
    def __init__(self, image: ImageFile.ImageFile) -> None:
        self._image = image
        # The further frames of a phone's photo are previews and depth maps.
        self.count = image.n_frames if isinstance(image, TiffImageFile) else 1

    def grey(self, index: int) -> Pixels:
        image = self._image
        if self.count > 1:
            image.seek(index)
        _check_size(*image.size)
        shrink = max(1, max(image.size) // PAGE_PIXELS)
        image.draft("L", (max(1, image.width // shrink), max(1, image.height // shrink)))
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            ImageOps.exif_transpose(image, in_place=True)
        grey = np.asarray(_on_white(image))
        return scaled(grey, min(1, _PHOTO_PIXELS / max(grey.shape)))

    def close(self) -> None:
        self._image.close()


def _open(file: BinaryIO) -> _PdfPages | _ImagePages:
    start = file.read(1024)
    # Importing WeasyPrint turns this on for the whole process, and half a photo would then pass for a page.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    # `Image.open` is passed over, since its limit on pixels is the whole process's, and is below ours.
    formats: list[tuple[bool, Any]] = [
        (start.startswith(b"\xff\xd8"), JpegImageFile),
        (start.startswith(b"\x89PNG"), PngImageFile),
        (start.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")), TiffImageFile),
        (start[4:8] == b"ftyp", HeifImageFile),
    ]
    file.seek(0)
    try:
        for matches, image_file in formats:
            if matches:
                return _ImagePages(image_file(file))
        if b"%PDF-" in start:
            return _PdfPages(file)
    except _DAMAGE as error:
        locked = getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD
        raise ScanRefused(message("scan-locked" if locked else "scan-damaged")) from error
    raise ScanRefused(message("scan-unknown-format"))


def _only_picture(page: pypdfium2.PdfPage) -> pypdfium2.PdfImage | None:
    """A copier's JPEG that fills a page, with nothing over it. Drawing that would only be slower."""
    objects = list(islice(page.get_objects(), 2))
    if len(objects) != 1 or pypdfium2.raw.FPDFPage_GetAnnotCount(page):
        return None
    (picture,) = objects
    if not isinstance(picture, pypdfium2.PdfImage) or picture.get_filters()[-1:] != ["DCTDecode"]:
        return None
    (width, height), (across, down) = page.get_size(), picture.get_px_size()
    if page.get_rotation() % 180:
        width, height = height, width
    wanted = (width, 0, 0, height, 0, 0, width * down / max(1, across))
    found = (*picture.get_matrix().get(), height)
    return picture if np.allclose(found, wanted, rtol=0, atol=0.005 * height) else None


def _decoded(picture: pypdfium2.PdfImage) -> Pixels:
    pixels = picture.get_bitmap().to_numpy()
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    return scaled(grey, PAGE_PIXELS / max(grey.shape))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ScanRefused(message("page-too-many-pixels", width, height, MAX_PIXELS // 10**6))


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        # Pillow would clip these values, and so turn all but the blackest ink white.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
