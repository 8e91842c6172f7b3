"""An author's PNG or JPEG, made again from its pixels alone: upright, in sRGB, and with no metadata."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

from problemgen.errors import UserError

MOST_MEGAPIXELS = 50
# Sharp edges need twice the dots that a photograph does.
_PHOTO_DOTS_PER_CM, _DRAWING_DOTS_PER_CM = 300 / 2.54, 600 / 2.54
# A PNG that is larger than this is in truth a photograph, and every student's file would carry it.
_MOST_PNG_BYTES = 400_000
_JPEG_QUALITY = 88
_SIDEWAYS = (5, 6, 7, 8)
# What Pillow raises for a damaged file.
_DAMAGE = (OSError, SyntaxError, ValueError)


def upright_size(content: bytes) -> tuple[int, int]:
    with _opened(content) as image:
        is_sideways = image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS
        return (image.height, image.width) if is_sideways else image.size


def printable_raster(content: bytes, longest_cm: float) -> tuple[str, bytes]:
    """Its file ending and bytes, on a white ground, with no more pixels than print can show."""
    with _opened(content) as image:
        if image.format == "PNG":
            drawing = _encoded(_on_white(_plain(image, longest_cm * _DRAWING_DOTS_PER_CM)), "PNG")
            if len(drawing) <= _MOST_PNG_BYTES:
                return "png", drawing
        return "jpg", _encoded(_on_white(_plain(image, longest_cm * _PHOTO_DOTS_PER_CM)), "JPEG")


def inner_raster(content: bytes, longest_cm: float) -> tuple[str, bytes]:
    """The media type and bytes of one inside an SVG, where what lies behind it may show through."""
    with _opened(content) as image:
        kind = "PNG" if image.format == "PNG" else "JPEG"
        return f"image/{kind.lower()}", _encoded(_plain(image, longest_cm * _PHOTO_DOTS_PER_CM), kind)


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    too_large = UserError(f"has more than {MOST_MEGAPIXELS} million pixels; save a smaller copy")
    # Importing WeasyPrint turns this on, and half a picture would then be printed without a word.
    was_lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        # Pillow warns of damaged metadata, which is dropped, and of sizes that are refused here.
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(content), formats=("PNG", "JPEG")) as image,
        ):
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise UserError("is not a PNG or JPEG picture, whatever its name; export it as one") from None
    except _DAMAGE:
        raise UserError("is damaged or cut short; export it again") from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = was_lenient


def _plain(image: Image.Image, longest: float) -> Image.Image:
    """Grey or RGB, perhaps with alpha, in 8 bits."""
    side = round(longest)
    # A JPEG can be decoded at a fraction of its size.
    image.draft(None, (2 * side, 2 * side))
    plain = _in_eight_bits(ImageOps.exif_transpose(image))
    plain.thumbnail((side, side), Image.Resampling.LANCZOS)
    if (profile := image.info.get("icc_profile")) and plain.mode in ("RGB", "RGBA", "CMYK"):
        # Viewers too ignore a profile that they cannot read.
        with suppress(ImageCms.PyCMSError):
            mode, usual = plain.mode.replace("CMYK", "RGB"), ImageCms.createProfile("sRGB")
            plain = ImageCms.profileToProfile(plain, BytesIO(profile), usual, outputMode=mode) or plain
    if plain.mode == "CMYK":
        plain = plain.convert("RGB")
    plain.info = {}
    return plain


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion would turn all but the darkest greys white.
        clear = image.info.pop("transparency", None)
        greys = [255 if level == clear else round(level / 257) for level in range(2**16)]
        return image.convert("I").point(greys, "L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image.convert({"1": "L", "P": "RGB"}.get(image.mode, image.mode))


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _encoded(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    image.save(file, kind, quality=_JPEG_QUALITY)
    return file.getvalue()
