"""Rebuilds docs/sheet.png, the README's picture: a problem sheet beside its solutions."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import problemgen

SEED = "7"
# The top of each page, in pixels at twice the PDF's 72 points an inch.
SHOWN = (60, 70, 1130, 808)
GAP = 24


def top_of_first_page(path: Path) -> Image.Image:
    with pypdfium2.PdfDocument(path) as pdf:
        page = pdf[0].render(scale=2, grayscale=True).to_pil()
    return ImageOps.expand(page.crop(SHOWN), border=2, fill=190)


def main() -> None:
    paper = problemgen.make_paper(problemgen.load_sheet(["logistic"]), SEED)
    with tempfile.TemporaryDirectory() as folder:
        files = {view: Path(folder, f"{view}.pdf") for view in ("sheet", "solutions")}
        problemgen.write_practice(paper, SEED, files)
        left, right = map(top_of_first_page, files.values())
    picture = Image.new("L", (left.width + GAP + right.width, left.height), 255)
    picture.paste(left, (0, 0))
    picture.paste(right, (left.width + GAP, 0))
    picture.quantize(16).save(Path(__file__).parents[1] / "docs" / "sheet.png", optimize=True)


if __name__ == "__main__":
    main()
