"""No copy of a picture says where it was taken, whatever state the picture came in."""

import io
import struct
import zipfile
import zlib

import pytest
from PIL import ExifTags, Image, ImageFile, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational
from pillow_heif import register_heif_opener

from problemgen.course.handin.intake import mark_files
from problemgen.course.paper import taking_in
from problemgen.support.file_types.geotags import without_geotags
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


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def salvaged(data):
    """Whatever unpacks from each member's start, as a repair tool would find it."""
    for member in data.split(b"PK\3\4")[1:]:
        body = member[26 + sum(struct.unpack_from("<HH", member, 22)) :]
        yield zlib.decompressobj(-15).decompress(body) if member[4] else body


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_a_word_file_keeps_all_but_the_place(store, tmp_path, suffix):
    text, picture = b"<w:t>+51.5007-100.1246</w:t>", f"word/media/image1.{suffix}"
    (path := tmp_path / "essay.docx").write_bytes(zipped({"word/document.xml": text, picture: photo(suffix)}))
    mark_files(store, [path])
    with zipfile.ZipFile(*store.files.folder.glob("*/essay.docx")) as kept:
        assert kept.read("word/document.xml") == text and not is_located(kept.read(picture))
        with Image.open(kept.open(picture)) as after, Image.open(io.BytesIO(photo(suffix))) as before:
            assert after.tobytes() == before.tobytes()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_that_was_cut_short_keeps_all_but_the_places(store, tmp_path, method):
    whole = zipped({"a.jpg": photo("jpg"), "notes.txt": b"x = 46", "b.jpg": photo("jpg")}, method)
    (path := tmp_path / "class.zip").write_bytes(cut := whole[:-400])
    assert list(map(is_located, salvaged(cut))) == [True, False, True]
    mark_files(store, [path])
    (kept,) = store.files.folder.glob("*/class.zip")
    members = list(salvaged(kept.read_bytes()))
    assert not any(map(is_located, members)) and members[1] == b"x = 46"
    assert list(map(len, members)) == list(map(len, salvaged(cut)))


def test_a_document_inside_a_zip():
    cleared = without_geotags("a.zip", zipped({"a.docx": zipped({"a.jpg": photo("jpg")})}))
    with zipfile.ZipFile(io.BytesIO(cleared)) as outer, zipfile.ZipFile(outer.open("a.docx")) as inner:
        assert not is_located(inner.read("a.jpg"))


def test_nothing_moves_in_an_old_word_file():
    cleared = without_geotags("a.doc", data := b"\xd0\xcf\x11\xe0 text " + photo("jpg"))
    assert len(cleared) == len(data) and not is_located(cleared)


def test_a_workbook_with_no_photo_is_kept_as_it_came():
    assert without_geotags("a.xlsx", data := zipped({"sheet1.xml": b"<c>1</c>"})) == data
