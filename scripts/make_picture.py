"""Rebuilds docs/loop.png, the README's picture: a sheet, a photo of it written on, and its feedback.

The ink and the photo are simulated. The pages, the readings and the marks are problemgen's own.
"""

import os
import sys
import tempfile
from fractions import Fraction
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import problemgen
from benchmarks.classes import sample_students
from benchmarks.paper import pen, spoiling
from benchmarks.paper.stand_in_model import make_model_folder
from problemgen.bundled import TEMPLATES
from problemgen.course.paper import confirming
from problemgen.scans.handwriting.model_files import FOLDER_VARIABLE

QUIZ = "title: Week 3 quiz\ncover: true\nquestions: [logistic/odds-ratio-vs-risk]\n"
SEED = "7"
# The camera turns the page at random, and this seed leaves it upright.
INK_SEED = 3
DPI = 300
PER_MM = DPI / 25.4
# Around and between the pieces of feedback, in pixels of the page.
MARGIN, LINE_GAP = 70, 40

PICTURE = Path(__file__).parents[1] / "docs" / "loop.png"
# In pixels of the picture, which the README shows at half size.
WIDTH, HEIGHT, LEFT_WIDTH, GAP, CAPTION = 1520, 1116, 656, 26, 54
BACKGROUND, OUTLINE, ACCENT = "#eef2f7", "#b8c2d0", "#1f4e8c"


def issue_quiz(folder: Path) -> Path:
    (folder / "quiz.yaml").write_text(QUIZ, "utf-8")
    sheet = problemgen.load_sheet([str(folder / "quiz.yaml")])
    # Large print is still legible at the README's width.
    layout = problemgen.Layout(large_print=True)
    problemgen.issue(sheet, sample_students(1), folder / "quiz", layout=layout, seed=SEED)
    return folder / "quiz"


def students_answers(store: problemgen.Store) -> dict[str, str]:
    """One right answer, a ratio upside down, and a logarithm that follows from that slip."""
    (sheet,) = store.sheets()
    keys = {field.name: field.answer.model for field in store.paper(sheet).fields}
    upside_down = 1 / Fraction(keys["1a_odds_ratio"])
    return {"1a_rr": keys["1a_rr"], "1a_odds_ratio": f"{upside_down}", "1a_slope": f"ln({upside_down})"}


def sit(store: problemgen.Store, answers: dict[str, str]) -> tuple[Image.Image, bytes]:
    """The question's first page as it was printed, and a photo of it with these answers."""
    (sheet,) = store.sheets()
    _cover, side, *_ = store.printings.of_sheet(sheet.id)[-1]
    clean = side.clean(DPI)
    page, rng = np.array(clean), np.random.default_rng(INK_SEED)
    for box in side.page.boxes:
        if box.name in answers:
            pen.write_in(page, PER_MM, box.rect, pen.handwrite(answers[box.name], rng, height_mm=7), rng)
    return clean, spoiling.photographed(page, PER_MM, rng, pixels=3200)


def give_back(store: problemgen.Store, photo: Path, answers: dict[str, str]) -> Path:
    """Marks the photo, accepts the readings that wait as a person would, and writes the feedback."""
    problemgen.mark_files(store, [photo])
    for field, written in answers.items():
        for _, box in confirming.waiting(store, field):
            if box.text != written:
                sys.exit(f"{written} was read as {box.text}, and the picture must show no typed reading.")
            confirming.confirm(store, {box.id: box.text}, "instructor")
    (feedback,) = problemgen.write_feedback(store, "instructor").paths.values()
    return feedback


def feedback_on_first_part(path: Path) -> Image.Image:
    """From the question's heading to the end of part (a), joined across the page break."""
    with pypdfium2.PdfDocument(path) as pdf:
        first, second = pdf[0], pdf[1]
        pieces = [
            between(first, "1. Odds ratio or relative risk? Computation", "Page 1"),
            between(second, "Find the coefficient", "(b)"),
        ]
    joined = Image.new("L", (pieces[0].width, sum(piece.height + LINE_GAP for piece in pieces)), 255)
    joined.paste(pieces[0])
    joined.paste(pieces[1], (0, pieces[0].height + LINE_GAP))
    return ImageOps.expand(joined.crop(ImageOps.invert(joined).getbbox()), MARGIN, 255)


def between(page: pypdfium2.PdfPage, start: str, end: str) -> Image.Image:
    """The printed rows from the line that begins with `start` up to the one that begins with `end`."""
    text, scale = page.get_textpage(), DPI / 72
    tops = (text.get_charbox(text.search(words).get_next()[0], loose=True)[3] for words in (start, end))
    top, bottom = ((page.get_height() - each) * scale for each in tops)
    image = page.render(scale, grayscale=True).to_pil()
    strip = image.crop((0, top, image.width, bottom))
    _, top, _, bottom = ImageOps.invert(strip).getbbox()
    return strip.crop((0, top, strip.width, bottom))


def brightened(photo: bytes) -> Image.Image:
    """For the eye only: it was marked as it was taken. Smoothing its grain keeps the file small."""
    image = Image.open(BytesIO(photo)).filter(ImageFilter.MedianFilter(3))
    return ImageOps.autocontrast(image, cutoff=(0.3, 15))


def compose(clean: Image.Image, photo: Image.Image, feedback: Image.Image) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    half = (HEIGHT - GAP) // 2
    right = GAP + LEFT_WIDTH + GAP
    panel(picture, 1, "Print everyone their own numbers", clean, (GAP, GAP, GAP + LEFT_WIDTH, half))
    panel(
        picture, 2, "Scan or photograph the scripts", photo, (GAP, half + GAP, GAP + LEFT_WIDTH, HEIGHT - GAP)
    )
    panel(
        picture,
        3,
        "Give back marks, reasons and solutions",
        feedback,
        (right, GAP, WIDTH - GAP, HEIGHT - GAP),
    )
    return picture


def panel(picture: Image.Image, step: int, caption: str, page: Image.Image, box: tuple[int, ...]) -> None:
    """A numbered caption, over as much of the top of the page as fits the box."""
    left, top, right, bottom = box
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype(TEMPLATES / "fonts" / "text-bold.woff2", 32)
    draw.circle((left + 20, top + 20), 20, ACCENT)
    draw.text((left + 20, top + 21), str(step), "white", font, anchor="mm")
    draw.text((left + 54, top + 21), caption, ACCENT, font, anchor="lm")
    top += CAPTION
    scaled = page.resize((right - left, page.height * (right - left) // page.width), Image.Resampling.LANCZOS)
    draw.rectangle((left - 2, top - 2, right + 1, bottom + 1), "white", OUTLINE, 2)
    picture.paste(scaled.crop((0, 0, scaled.width, min(scaled.height, bottom - top))), (left, top))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ[FOLDER_VARIABLE] = str(make_model_folder(folder / "model"))
        with problemgen.Store.open(issue_quiz(folder)) as store:
            answers = students_answers(store)
            clean, photo = sit(store, answers)
            (folder / "photo.jpg").write_bytes(photo)
            feedback = feedback_on_first_part(give_back(store, folder / "photo.jpg", answers))
    picture = compose(clean, brightened(photo), feedback)
    picture.quantize(32, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
