"""Picture files as cameras and drawing programs save them."""

import io
from base64 import b64decode, b64encode

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from problemgen.authoring.checks.checking import check_file
from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.illustrations.rasters import printable_raster, upright_size
from problemgen.questions.illustrations.svg_files import clean_svg
from problemgen.render.press.weasy.svg_drawing import ready_for_pdf


def card(size=(60, 40)):
    """White, with a grey top left quarter."""
    image = Image.new("RGB", size, "white")
    image.paste((100, 100, 100), (0, 0, size[0] // 2, size[1] // 2))
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "secret"
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Title", "secret")
    return saved(card().rotate(90, expand=True), kind, exif=exif, comment="secret", pnginfo=notes) + b"secret"


def see_through(mode):
    image = Image.new("RGBA", (60, 40), (0, 0, 0, 0))
    image.paste((100, 100, 100, 255), (0, 0, 30, 20))
    return saved(image.convert(mode))


RASTERS = {
    "turned JPEG": lambda: turned("JPEG"),
    "turned PNG": lambda: turned("PNG"),
    "CMYK": lambda: saved(card().convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(card(), "JPEG", progressive=True),
    "profile": lambda: saved(
        card(), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    ),
    "bad profile": lambda: saved(card(), "JPEG", icc_profile=b"secret"),
    "palette": lambda: saved(card().quantize(2)),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(card().convert("L")).astype("uint16") * 257)),
    **{mode: lambda mode=mode: see_through(mode) for mode in ("RGBA", "LA", "P")},
}


@pytest.mark.parametrize("name", RASTERS)
def test_every_raster_looks_the_same_and_keeps_only_its_pixels(name):
    original = RASTERS[name]()
    _, content = printable_raster(original, 6)
    image = Image.open(io.BytesIO(content))
    assert upright_size(original) == image.size == (60, 40) and image.mode in ("L", "RGB")
    assert np.abs(np.asarray(image.convert("L"), int) - np.asarray(card().convert("L"))).mean() < 2
    assert b"secret" not in content and not image.getexif()


def test_a_large_photograph_is_scaled_to_300_dots_an_inch_even_if_saved_as_png():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (400, 600, 3), dtype="uint8"))
    for kind in ("JPEG", "PNG"):
        ending, content = printable_raster(saved(noise, kind), 2.54)
        assert (ending, Image.open(io.BytesIO(content)).size) == ("jpg", (300, 200))


def svg(body, size='viewBox="0 0 100 50"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:i="i"'
    return f'<?xml version="1.0"?><svg {spaces} {size}>{body}</svg>'.encode()


def in_print(content):
    pdf = ready_for_pdf(Companion.of("picture.svg", clean_svg(content).content))
    return pypdfium2.PdfDocument(pdf.content)


def test_an_svg_keeps_only_what_it_visibly_draws():
    content = svg("""<!-- secret --><title>secret</title>
        <metadata><i:secret/></metadata><script>secret()</script>
        <style>@import "secret.css"; .secret { fill: url(#secret_ink) } .off { display: none }</style>
        <defs><text id="unused">secret</text><rect id="secret_box" width="50" height="50"/></defs>
        <g i:label="secret" style="display:none"><text>secret</text>
          <linearGradient id="secret_ink"><stop stop-color="red"/>
          <stop offset="1" stop-color="red"/></linearGradient></g>
        <text class="off">secret</text><text opacity="0">secret</text>
        <g visibility="hidden"><text>secret</text></g>
        <a href="secret.html"><use xlink:href="#secret_box" class="secret" onclick="secret()">
          <set attributeName="href" to="secret"/></use></a>
        <rect x="50" width="50" height="50" style="fill: blue; mask: image-set('secret.png' 1x)"/>""")
    assert b"secret" not in clean_svg(content).content
    with in_print(content) as pdf:
        page = pdf[0].render(0.1).to_pil().convert("RGB")
    assert [page.getpixel((x, 18)) for x in (18, 56)] == [(255, 0, 0), (0, 0, 255)]


@pytest.mark.parametrize("dashes", ['stroke-dasharray="50"', 'style="stroke-dasharray: 50"'])
def test_a_dashed_line_in_an_svg_is_printed_dashed(dashes):
    with in_print(svg(f'<path d="M0 25H100" stroke="red" stroke-width="50" {dashes}/>')) as pdf:
        page = pdf[0].render(0.1).to_pil().convert("RGB")
    assert [page.getpixel((x, 18)) for x in (18, 56)] == [(255, 0, 0), (255, 255, 255)]


def test_an_svg_keeps_its_small_capitals():
    assert b"small-caps" in clean_svg(svg('<text font-variant="small-caps">x</text>')).content


def test_a_photograph_inside_an_svg_loses_its_metadata():
    address = f"data:image/jpeg;base64,{b64encode(turned('JPEG')).decode()}"
    cleaned = clean_svg(svg(f'<image width="60" height="40" href="{address}"/>')).content
    inner = b64decode(cleaned.partition(b"base64,")[2].partition(b'"')[0])
    assert b"secret" not in inner and Image.open(io.BytesIO(inner)).size == (60, 40)


def test_all_of_an_svgs_text_is_printed_with_its_superscripts():
    line = (
        '<tspan x="5" y="30">Area <tspan>r</tspan><tspan style="baseline-shift:super">r</tspan> here</tspan>'
    )
    with in_print(svg(f'<text style="font: italic 700 9px sans-serif">{line}</text>')) as pdf:
        text = pdf[0].get_textpage()
        letters = text.get_text_range()
        bottoms = [text.get_charbox(index)[1] for index, letter in enumerate(letters) if letter == "r"]
    assert len(bottoms) == 4 and bottoms[2] > bottoms[1] + 20
    assert bottoms[3] == pytest.approx(bottoms[1], abs=1)


def test_an_svg_that_cannot_be_drawn_is_not_printed_blank():
    with pytest.raises(UserError, match="cannot be drawn in a PDF"):
        in_print(svg('<text rotate="sideways">x</text>'))


def test_an_svgs_size_is_read_in_any_unit():
    shape = '<rect width="9" height="9"/>'
    assert clean_svg(svg(shape, 'width="72pt" height="2.54cm"'))[1:] == pytest.approx((96, 96))
    assert clean_svg(svg(shape, 'width="100%" viewBox="0,0,30,20"'))[1:] == (30, 20)


COPIES = "".join(f'<g id="a{n}"><use href="#a{n + 1}"/><use href="#a{n + 1}"/></g>' for n in range(30))
FAULTY = {
    "gone.png": (None, "there is no file gone.png"),
    "../up.png": (None, "outside its folder"),
    "<< n >>.png": (None, "under `choose`"),
    "words.png": (b"words", "words.png is not a PNG or JPEG"),
    "web.jpg": (saved(card(), "WEBP"), "web.jpg is not a PNG or JPEG"),
    "short.jpg": (saved(card((300, 200)), "JPEG")[:900], "damaged or cut short"),
    "vast.png": (saved(Image.new("1", (8000, 7000))), "50 million pixels"),
    "short.svg": (svg("<g>"), "not an SVG that can be read"),
    "page.svg": (b"<html/>", "not an SVG picture"),
    "empty.svg": (svg("<g/>"), "draws nothing"),
    "sizeless.svg": (svg("<path/>", ""), "how large"),
    "linked.svg": (svg('<image href="photo.png"/>'), "needs another file (photo.png)"),
    "painted.svg": (svg('<path style="fill:url(inks.svg#a)"/>'), "needs another file"),
    "blurred.svg": (svg('<path filter="url(#blur)"/>'), "uses a filter"),
    "flowed.svg": (svg("<flowRoot>Words</flowRoot>"), "convert its text to paths"),
    "odd.svg": (svg('<text rotate="sideways">x</text>'), "odd.svg cannot be drawn in a PDF"),
    "copies.svg": (svg(COPIES), "50,000 shapes"),
    "loop.svg": (svg('<g id="a"><use href="#a"/></g>'), "50,000 shapes"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_check_names_a_bad_file_even_if_it_is_never_chosen(tmp_path, name):
    content, problem = FAULTY[name]
    if content:
        (tmp_path / name).write_bytes(content)
    card().save(tmp_path / "good.png")
    path = tmp_path / "look.yaml"
    figure = f"figure:\n  describe: A card.\n  choose: 0\n  image:\n    - good.png\n    - {name}\n"
    path.write_text(f"title: Look\n{figure}parts: [{{answers: {{n: {{value: 1}}}}, solution: So.}}]", "utf-8")
    (found,) = check_file(path).problems
    assert found.line == 7 and problem in str(found)
