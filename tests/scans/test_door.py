import io
import struct
import zlib

import numpy as np
import pikepdf
import pillow_heif
import pytest
from PIL import Image

from benchmarks.paper.spoiling import pile
from problemgen.scans import door
from problemgen.scans.door import ScanFile, ScanRefused
from problemgen.scans.pixels import darkness
from problemgen.scans.stored_form import MAX_BYTES, compact

ORIENTATION, GPS = 0x0112, 0x8825


def marked():
    """Upright, with a grey patch at the top left."""
    page = np.full((400, 300), 255, np.uint8)
    page[20:80, 20:80] = 90
    return Image.fromarray(page)


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def pages_of(source):
    with ScanFile(source) as file:
        return list(file)


def is_upright(page):
    height, width = page.shape
    return height > width and 60 < page[height // 8, width // 6] < 120 and page[height // 2].min() > 240


def saved_pdf(pdf, **options):
    file = io.BytesIO()
    pdf.save(file, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "HEIC"])
def test_a_photo_is_turned_upright_and_kept_without_its_place(kind, tmp_path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    exif[GPS] = {1: "N", 2: (51.0, 30.0, 0.0)}
    path = tmp_path / "no extension"
    path.write_bytes(saved(marked().rotate(90, expand=True).convert("RGB"), kind, exif=exif.tobytes()))
    (page,) = pages_of(path)
    assert is_upright(page)
    with Image.open(io.BytesIO(compact(darkness(page)))) as kept:
        assert not kept.getexif() and not kept.info


def test_deep_transparent_and_printers_colours_come_out_alike():
    grey = np.asarray(marked())
    clear = Image.new("RGBA", (300, 400))
    clear.putalpha(Image.fromarray(255 - grey))
    deep = Image.fromarray(grey.astype(np.uint16) * 257)
    for file in (
        saved(clear, "PNG"),
        saved(deep, "TIFF"),
        saved(deep, "PNG"),
        saved(marked().convert("CMYK"), "JPEG"),
    ):
        assert is_upright(*pages_of(file))


def test_every_page_of_a_tiff_or_a_long_pdf_comes_in_order(monkeypatch):
    monkeypatch.setattr(door, "_PAGES_HELD", 2)
    images = [Image.new("L", (60, 80), 50 * n) for n in range(5)]
    tiff = saved(images[0], "TIFF", save_all=True, append_images=images[1:])
    for file in (tiff, pile(saved(image, "JPEG") for image in images)):
        assert [round(page.mean() / 50) for page in pages_of(file)] == [0, 1, 2, 3, 4]


def test_a_tablets_ink_and_a_typed_field_are_on_the_page():
    pdf, name = pikepdf.new(), pikepdf.Name
    page = pdf.add_blank_page(page_size=(200, 200))
    ink = pikepdf.Dictionary(
        Subtype=name.Ink, Rect=[0, 100, 200, 200], InkList=[[20, 150, 180, 160]], C=[0, 0, 1]
    )
    field = pdf.make_indirect(
        pikepdf.Dictionary(
            Subtype=name.Widget, FT=name.Tx, T="a", V="42", DA="/Helv 20 Tf 0 g", Rect=[9, 9, 99, 49]
        )
    )
    page.Annots = [ink, field]
    pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[field])
    (grey,) = pages_of(saved_pdf(pdf))
    assert grey[:1000].min() < 100 and grey[1300:].min() < 100 and np.median(grey[1850:2150, 600:1100]) == 255


def test_too_many_pixels_are_refused_from_the_header_alone():
    png = bytearray(saved(marked(), "PNG"))
    png[16:24] = struct.pack(">II", 20_000, 20_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert [page.code for page in pages_of(bytes(png))] == ["page-too-many-pixels"]

    pdf = pikepdf.open(io.BytesIO(pile([saved(marked(), "JPEG")] * 2)))
    scan = pdf.pages[0].Resources.XObject.Scan
    scan.Width = scan.Height = 20_000
    first, second = pages_of(saved_pdf(pdf))
    assert first.code == "page-too-many-pixels" and is_upright(second)


def test_a_file_that_cannot_be_opened_says_why(monkeypatch):
    monkeypatch.setattr(door, "MAX_PAGES", 2)
    three = pile([saved(marked(), "JPEG")] * 3)
    locked = saved_pdf(pikepdf.open(io.BytesIO(three)), encryption=pikepdf.Encryption(user="x", owner="x"))
    cases = {
        b"": "scan-unknown-format",
        b"MMR,score\n": "scan-unknown-format",
        three[:200]: "scan-damaged",
        saved(marked(), "HEIC")[:40]: "scan-damaged",
        locked: "scan-locked",
        three: "scan-too-many-pages",
    }
    for file, code in cases.items():
        with pytest.raises(ScanRefused) as refusal:
            ScanFile(file)
        assert refusal.value.reason.code == code and str(refusal.value).endswith(".")


def test_half_a_photo_is_a_damaged_page(monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", True)
    assert [page.code for page in pages_of(saved(marked(), "JPEG")[:-400])] == ["page-damaged"]


def test_even_noise_is_stored_small():
    assert len(compact(np.random.default_rng(0).integers(0, 256, (2400, 1700), np.uint8))) < MAX_BYTES


@pytest.mark.parametrize("change", ["none", "colour", "negative", "mirrored", 90, 180, 270, "cropped"])
def test_a_copiers_picture_comes_out_as_a_viewer_shows_it(change, monkeypatch):
    with pikepdf.open(io.BytesIO(pile([saved(marked(), "JPEG")]))) as pdf:
        page = pdf.pages[0]
        picture = page.Resources.XObject.Scan
        if change == "colour":
            picture.write(saved(marked().convert("RGB"), "JPEG"), filter=pikepdf.Name.DCTDecode)
            picture.ColorSpace = pikepdf.Name.DeviceRGB
        elif change == "negative":
            picture.Decode = [1, 0]
        elif change == "mirrored":
            page.Contents = pdf.make_stream(b"631.5 0 0 -842 0 842 cm /Scan Do")
        elif isinstance(change, int):
            page.Rotate = change
        elif change == "cropped":
            page.CropBox = [50, 300, 400, 842]
        file = saved_pdf(pdf)
    (decoded,) = pages_of(file)
    monkeypatch.setattr(door, "_only_picture", lambda page: None)
    (drawn,) = pages_of(file)
    assert np.allclose(decoded.shape, drawn.shape, atol=1)
    assert np.abs(decoded[:1000, :1000].astype(int) - drawn[:1000, :1000]).mean() < 2
