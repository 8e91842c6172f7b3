"""What copiers and phones do to a page. Each takes a grey page of any scale and gives a file's bytes."""

import io
from collections.abc import Iterable

import cv2
import numpy as np
import pikepdf
from PIL import Image

from problemgen.scans.pixels import Pixels


def copied(page: Pixels, per_mm: float, rng: np.random.Generator, dpi: int | None = None) -> bytes:
    """Shrunk to fit, skewed, any way up and dusty, as a grey JPEG or a black-and-white TIFF."""
    dpi = dpi or int(rng.choice([200, 300]))
    factor = dpi / 25.4 / per_mm
    height, width = page.shape
    move = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1.5, 1.5), rng.uniform(0.92, 1))
    move[:, 2] += rng.uniform(-1.5, 1.5, 2) * per_mm
    size = (round(width * factor), round(height * factor))
    scan = cv2.warpAffine(cv2.GaussianBlur(page, (0, 0), 0.06 * per_mm), move * factor, size, borderValue=255)
    for x, y in rng.integers(0, size, (60, 2)).tolist():
        scan[y : y + 2, x : x + 2] = 90
    scan = np.rot90(_grainy(scan * np.float32(rng.uniform(0.9, 1)), 3, rng), rng.choice([0, 0, 2, 2, 1, 3]))
    if rng.random() < 0.3:
        return _saved(Image.fromarray(scan > 170), "TIFF", compression="group4")
    return _saved(Image.fromarray(scan), "JPEG", quality=int(rng.integers(50, 85)))


def photographed(page: Pixels, per_mm: float, rng: np.random.Generator, pixels: int | None = None) -> bytes:
    """Curled, in perspective on a table, unevenly lit, half in shadow and a little out of focus."""
    pixels = pixels or int(rng.choice([1600, 2400, 3200]))
    height, width = page.shape
    size = (pixels * 3 // 4, pixels)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    fill = rng.uniform(0.82, 0.92) * pixels / height
    seen = (
        (corners - (width / 2, height / 2)) * fill
        + np.array(size) / 2
        + rng.uniform(-0.035, 0.035, (4, 2)) * pixels
    )
    soft = cv2.GaussianBlur(_curled(page, per_mm, rng), (0, 0), 0.35 / fill)
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    photo = cv2.warpPerspective(soft, view, size, borderValue=int(rng.integers(50, 170)))
    light = cv2.resize(
        rng.uniform(0.62, 0.95, (3, 3)).astype(np.float32), size, interpolation=cv2.INTER_CUBIC
    )
    shadow = np.ones((40, 30), np.float32)
    cv2.circle(shadow, (int(rng.integers(30)), 40), int(rng.integers(5, 18)), rng.uniform(0.6, 0.9), -1)
    light *= cv2.resize(cv2.blur(shadow, (2, 2)), size)
    photo = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.4, 0.8) * pixels / 2000)
    photo = np.rot90(_grainy((20 + 0.92 * photo.astype(np.float32)) * light, 3, rng), rng.integers(4))
    return _saved(Image.fromarray(photo), "JPEG", quality=int(rng.integers(65, 90)))


def showing_through(page: Pixels, back: Pixels, strength: float = 0.06) -> Pixels:
    behind = 1 - cv2.GaussianBlur(back[:, ::-1], (0, 0), 2) / np.float32(255)
    return (page * (1 - strength * behind)).astype(np.uint8)


def pile(scans: Iterable[bytes]) -> bytes:
    """One PDF of these images, as a copier makes of a pile."""
    pdf = pikepdf.new()
    for scan in scans:
        with Image.open(io.BytesIO(scan)) as image:
            jpeg = scan if image.format == "JPEG" else _saved(image.convert("L"), "JPEG")
            pixels = image.size
        width, height = (side * 842 / max(pixels) for side in pixels)
        page = pdf.add_blank_page(page_size=(width, height))
        name = pikepdf.Name
        picture = pdf.make_stream(
            jpeg, Subtype=name.Image, Width=pixels[0], Height=pixels[1], BitsPerComponent=8
        )
        picture.ColorSpace, picture.Filter = name.DeviceGray, name.DCTDecode
        page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Scan=picture))
        page.Contents = pdf.make_stream(f"{width:.2f} 0 0 {height:.2f} 0 0 cm /Scan Do".encode())
    file = io.BytesIO()
    pdf.save(file)
    return file.getvalue()


def _curled(page: Pixels, per_mm: float, rng: np.random.Generator) -> Pixels:
    rows, columns = np.indices(page.shape, np.float32)
    bends = rng.uniform(-1, 1, (3, 3, 2)).astype(np.float32) * per_mm
    moves = cv2.resize(bends, page.shape[::-1], interpolation=cv2.INTER_CUBIC)
    return cv2.remap(page, columns + moves[..., 0], rows + moves[..., 1], cv2.INTER_LINEAR, borderValue=255)


def _grainy(image: Pixels, grain: float, rng: np.random.Generator) -> Pixels:
    return np.clip(image + grain * rng.standard_normal(image.shape, np.float32), 0, 255).astype(np.uint8)


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
