"""How much one visitor may send, and how fast."""

import math
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime

from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

from problemgen.support.translation import gettext

ANSWER_CHARACTERS = 10_000
JSON_BYTES = 1_000_000
# Every upload is kept, so one student could otherwise fill the disk.
FILES_PER_SHEET = 50
UPLOAD_BYTES = 10_000_000
# A phone's photo has 2 to 8 MB, and up to 50 at 200 million pixels.
PHOTO_BYTES = 64_000_000
PHOTOS_PER_SHEET = 200
HEADER_BYTES = 32_000
PRINTED_QUESTIONS = 50
# Requests to make a PDF or to read a photo that may each hold a thread, working or waiting.
PDF_PLACES = 6

# A request costs one unit, and one more for each of these that it carries.
BYTES_PER_UNIT = 2_000
PAGE_UNITS = 5
PDF_UNITS = 25
PHOTO_UNITS = 10

_VISITORS = 20_000
_PDF_QUEUE = threading.BoundedSemaphore(PDF_PLACES)
_PDF_JOBS = threading.BoundedSemaphore(2)


class RateLimit:
    """A leaky bucket for each visitor. One request may overdraw it, so that none is too dear ever to pass."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._per_second = per_second
        self._slack = at_once / per_second
        self._paid_off: dict[Hashable, float] = {}
        self._lock = threading.Lock()

    def spend(self, visitor: Hashable, units: float) -> None:
        with self._lock:
            now = time.monotonic()
            paid_off = max(self._paid_off.get(visitor, now), now)
            if (wait := math.ceil(paid_off - now - self._slack)) > 0:
                raise TooManyRequests(
                    gettext("Too many requests. Try again in {seconds} s.", seconds=wait), retry_after=wait
                )
            # The visitor moves to the end, so that the first is always the one who has been idle longest.
            self._paid_off.pop(visitor, None)
            self._paid_off[visitor] = paid_off + units / self._per_second
            if len(self._paid_off) > _VISITORS:
                del self._paid_off[next(iter(self._paid_off))]


def link_allowance() -> RateLimit:
    return RateLimit(per_second=10, at_once=300)


def address_allowance() -> RateLimit:
    """A whole classroom may share one address."""
    return RateLimit(per_second=200, at_once=2_000)


class PhotoQueue:
    """Photos are read one at a time, and share the PDFs' places, so that saves keep their threads."""

    def __init__(self) -> None:
        self._reading = threading.Lock()
        self._lock = threading.Lock()
        self._turned_away: dict[Hashable, datetime] = {}

    @contextmanager
    def turn(self, content: Hashable, arrived: datetime) -> Iterator[datetime]:
        """Gives the time at which this content first came, so that a busy server makes nobody late."""
        with self._lock:
            first = self._turned_away.pop(content, arrived)
            if not _PDF_QUEUE.acquire(blocking=False):
                self._turned_away[content] = first
                if len(self._turned_away) > _VISITORS:
                    del self._turned_away[next(iter(self._turned_away))]
                raise ServiceUnavailable(
                    gettext("Other photos are being read. Send yours again."), retry_after=3
                )
        try:
            with self._reading:
                yield first
        finally:
            _PDF_QUEUE.release()


@contextmanager
def pdf_turn() -> Iterator[None]:
    """Waits for a turn. Making a PDF is slow, and the queue must not take every thread from those saving."""
    if not _PDF_QUEUE.acquire(blocking=False):
        raise ServiceUnavailable(
            gettext("Other PDFs are being made. Yours will download when its turn comes."), retry_after=3
        )
    try:
        with _PDF_JOBS:
            yield
    finally:
        _PDF_QUEUE.release()
