"""Parts a block's HTML into its tags, which many blocks share, and its words and pictures."""

import re
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from problemgen.render.press.setting.unusual import UnusualError

# A text's number follows this character in a skeleton.
SLOT = "\ue000"

_TAG = re.compile(r"(<(?!/?x-picture)[^>]*>)")
_LABEL = re.compile(r' data-label="([^"]*)"')
# Other elements and attributes mean more than their styles say.
_KNOWN_TAG = re.compile(
    r"<(/?)(div|p|span|b|i|em|strong|code|bdi|h[1-6]|header|figure|figcaption|ul|ol|li"
    r"|table|thead|tbody|tr|th|td)"
    r'(?: +(?:class|style|dir|lang|data-[a-z-]+)(?:="[^"]*")?)* *>'
)
_GAP = re.compile(
    r'<x-picture n="(\d+)" style="width:([\d.]+)em'
    r'(?:;height:([\d.]+)em;padding-bottom:([\d.]+)em;vertical-align:-\4em)?"></x-picture>'
)


class PictureRoom(NamedTuple):
    """The room for a picture, in ems."""

    number: int
    width: float
    above: float
    below: float


def parted(html: str) -> tuple[str, list[str]]:
    """The skeleton, and the texts that its slots number. One bare picture stands for those in a text."""
    pieces = _TAG.split(html)
    texts: list[str] = []
    for i, piece in enumerate(pieces):
        if i % 2:
            if label := _LABEL.search(piece):
                pieces[i] = piece.replace(label[0], f' data-label="{len(texts)}"')
                texts.append(unescape(label[1]))
        elif piece.strip(" \n"):
            pieces[i] = f"{SLOT}{len(texts)}{'<x-picture></x-picture>' if '<' in piece else ''}"
            texts.append(piece)
    return "".join(pieces), texts


def check_tags(skeleton: str) -> None:
    """Only known tags, each closed in its turn."""
    opened: list[str] = []
    for tag in _TAG.findall(skeleton):
        if not (known := _KNOWN_TAG.fullmatch(tag)):
            raise UnusualError("tag")
        if not known[1]:
            opened.append(known[2])
        elif not opened or opened.pop() != known[2]:
            raise UnusualError("nesting")
    if opened:
        raise UnusualError("nesting")


def words_and_gaps(text: str) -> list[str | PictureRoom]:
    found: list[str | PictureRoom] = []
    start = 0
    for gap in _GAP.finditer(text):
        if gap.start() > start:
            found.append(_words(text[start : gap.start()]))
        number, width, above, below = gap.groups("0")
        found.append(PictureRoom(int(number), float(width), float(above), float(below)))
        start = gap.end()
    if start < len(text):
        found.append(_words(text[start:]))
    return found


@lru_cache(maxsize=8192)
def _words(html: str) -> str:
    if "<" in html:
        raise UnusualError("picture")
    return unescape(html)
