"""No copy of a picture says where it was taken, whatever state the picture came in."""

import io
import struct

import pytest
from PIL import ExifTags, Image, ImageFile, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational
from pillow_heif import register_heif_opener

from problemgen.course.handin.intake import mark_files
from problemgen.course.paper import taking_in
from problemgen.support.messages import message

SECONDS = 1234567
TELLTALES = (struct.pack("<I", SECONDS), struct.pack(">I", SECONDS), b"51,30.77N")
XMP = b'<x:xmpmeta><rdf:Description exif:GPSLatitude="51,30.77N"/></x:xmpmeta>'
KINDS = {"jpg": "JPEG", "png": "PNG", "tiff": "TIFF", "heic": "HEIF", "webp": "WEBP"}


def photo(suffix):
    register_heif_opener()
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (IFDRational(51), IFDRational(30), IFDRational(SECONDS, 99991))}
    notes.add_itxt("XML:com.adobe.xmp", XMP.decode())
    picture = Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 50).convert("RGB")
    picture.save(file := io.BytesIO(), KINDS[suffix], exif=exif.tobytes(), xmp=XMP, pnginfo=notes)
    return file.getvalue()


def is_located(data):
    return any(telltale in data for telltale in TELLTALES)


def kept_after_marking(store, path, data):
    assert is_located(data)
    path.write_bytes(data)
    mark_files(store, [path])
    (kept,) = store.files.folder.glob(f"*/{path.name}")
    return kept.read_bytes()


@pytest.mark.parametrize("suffix", KINDS)
def test_a_photo_with_a_damaged_start(store, tmp_path, suffix):
    assert not is_located(
        kept_after_marking(store, tmp_path / f"photo.{suffix}", b"lost" * 2 + photo(suffix))
    )


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff"])
def test_a_photo_that_was_cut_short(store, tmp_path, monkeypatch, suffix):
    # Loading the typesetter, as the fixture does, tells Pillow to accept what was cut short.
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", False)
    assert not is_located(kept_after_marking(store, tmp_path / f"photo.{suffix}", photo(suffix)[:-40]))


@pytest.mark.parametrize("suffix", KINDS)
def test_a_photo_kept_for_want_of_the_extra_is_the_same_picture(store, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(taking_in, "missing_extra", lambda: message("scan-extra-missing"))
    kept = kept_after_marking(store, tmp_path / f"photo.{suffix}", data := photo(suffix))
    assert not is_located(kept)
    with Image.open(io.BytesIO(kept)) as after, Image.open(io.BytesIO(data)) as before:
        assert after.tobytes() == before.tobytes()
