"""A student's pen and camera."""

from io import BytesIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFilter

from benchmarks.paper import pen, spoiling
from tests.course.classroom import sheet

PER_MM = 8
PLACE = b"Lecture hall 7"


def page_with(store, field, student="001"):
    sides = store.printings.of_sheet(sheet(store, student).id)[-1]
    return next(side for side in sides if any(box.name.startswith(field) for box in side.page.boxes))


def photo(store, writing, student="001", blur=0):
    """The page that has these boxes, written on and photographed. A tick's box is named as `4a_trend:A`."""
    side, rng = page_with(store, next(iter(writing)), student), np.random.default_rng(1)
    page = np.array(side.clean(PER_MM * 25.4))
    rects = {box.name: box.rect for box in side.page.boxes}
    for name, text in writing.items():
        if ":" in name:
            pen.tick_in(page, PER_MM, rects[name], text, rng)
        elif text:
            pen.write_in(page, PER_MM, rects[name], pen.handwrite(text, rng), rng)
    taken = Image.open(BytesIO(spoiling.photographed(page, PER_MM, rng, 2400)))
    return geotagged(taken.filter(ImageFilter.GaussianBlur(blur)))


def drawing():
    paper = np.full((1200, 1600), 225, np.uint8)
    for start, end in (((200, 1000), (1400, 1000)), ((200, 1000), (200, 150)), ((200, 1000), (1200, 250))):
        cv2.line(paper, start, end, 40, 5)
    return geotagged(Image.fromarray(paper))


def geotagged(image):
    exif, file = Image.Exif(), BytesIO()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: PLACE.decode()}
    image.save(file, "JPEG", quality=92, exif=exif)
    assert PLACE in file.getvalue()
    return file.getvalue()
