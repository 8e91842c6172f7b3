"""Passages to blocks, through the templates and the setter or WeasyPrint. Each is laid out once."""

import gc
import io
import mimetypes
import re
import shutil
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter
from weasyprint import CSS, HTML
from weasyprint.layout import inline
from weasyprint.text.fonts import FontConfiguration
from weasyprint.text.line_break import split_first_line
from weasyprint.urls import FatalURLFetchingError, URLFetcher, URLFetcherResponse

from problemgen.errors import UserError
from problemgen.render.documents import Layout
from problemgen.render.media import Print
from problemgen.render.pictures.formula import FormulaError, outline_numbered
from problemgen.render.pictures.picture import Picture
from problemgen.render.press.blocks import MATHS, PIXELS_PER_MM, Block, GlyphSet
from problemgen.render.press.fonts.glyph_masks import GlyphMask, add_masks, numbers_in
from problemgen.render.press.fonts.glyphs import maths_glyph, text_glyph
from problemgen.render.press.ink import fill_gaps, images_in
from problemgen.render.press.passages import Passage
from problemgen.render.press.setting.elements import Tag
from problemgen.render.press.setting.inking import set_block
from problemgen.render.press.setting.skeleton import parted
from problemgen.render.press.setting.unusual import UnusualError
from problemgen.render.press.weasy.cascade import Cascade
from problemgen.render.press.weasy.painting import elements, paint
from problemgen.render.press.weasy.shortcuts import take_shortcuts
from problemgen.render.press.weasy.svg_drawing import ready_for_pdf
from problemgen.render.templating import Templates

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
_ENDLESS = 10_000_000
_BASE_URL = "file:///templates/"
_FIRST_TAG = re.compile(r"\A<[\w-]+")
_BLOCK_END = "<!--block-->"
# WeasyPrint's time per block grows with the size of the document.
_BLOCKS_AT_ONCE = 100
_RECENT_PASSAGES = 4000
_MOST_REMEMBERED = 6000
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class _Fonts(FontConfiguration):  # type: ignore[misc]
    """WeasyPrint removes its copies of the fonts in `__del__`, which fails while Python is exiting."""

    def __init__(self) -> None:
        super().__init__()
        # Where `shortcuts` keeps the styles that are set in these fonts.
        self.styles: dict[Any, Any] = {}
        self._folder = Path(tempfile.mkdtemp(prefix="problemgen-fonts-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    def __del__(self) -> None:
        pass


class _TemplateFetcher(URLFetcher):  # type: ignore[misc]
    """Reads the template folders and nothing else: no other file, and no network."""

    def __init__(self, templates: Templates) -> None:
        super().__init__(allowed_protocols={"data"})
        self._templates = templates

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url, headers)
        name = unquote(url.removeprefix(_BASE_URL))
        path = self._templates.find(name) if url.startswith(_BASE_URL) else None
        if path is None:
            raise FatalURLFetchingError(name)
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        content = _unpacked(path) if path.suffix == ".woff2" else path.read_bytes()
        return URLFetcherResponse(url, content, {"Content-Type": kind})


def _unpacked(woff: Path) -> bytes:
    """WeasyPrint would import a parser for each of the font's tables, only to copy them."""
    tables, font = SFNTReader(io.BytesIO(woff.read_bytes())), io.BytesIO()
    writer = SFNTWriter(font, len(tables.tables), tables.sfntVersion)
    for tag in tables.tables:
        writer[tag] = tables[tag]
    writer.close()
    return font.getvalue()


def _split_first_line(text: str, *arguments: Any, **options: Any) -> Any:
    """When words fit but the space between them and a formula does not, WeasyPrint keeps only the first."""
    line = split_first_line(text, *arguments, **options)
    _, length, resume, *_ = line
    if resume is not None and text.endswith(" ") and b" " not in text.encode()[:length].strip():
        whole = split_first_line(text.rstrip(" "), *arguments, **options)
        if whole[2] is None:
            return whole
    return line


inline.split_first_line = _split_first_line
take_shortcuts()


@contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """Layout makes many objects that all live until its end, and searching them for garbage is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Typesetter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._medium = layout, Print()
        self._templates = Templates(layout, self._medium)
        self._fetcher = _TemplateFetcher(self._templates)
        self._fonts = _Fonts()
        self._fonts_used: dict[Any, Any] = {}
        self._blocks: dict[str, Block] = {}
        self._unprintable: dict[str, frozenset[str]] = {}
        # Variants share many passages, and a sheet that is typeset in the background asks for each twice.
        self._recent_sources = lru_cache(maxsize=_RECENT_PASSAGES)(self.sources)
        width, height = _PAPER_MM[layout.paper]
        self._height = height * PIXELS_PER_MM
        css = "\n".join(
            self._templates.render(file)
            for file in ("style.css", "boxes.css", "summary.css", "print.css", "problem.css", "custom.css")
        )
        # One endless page, on which no block is split or moved.
        css += f"@page {{ size: {width}mm {_ENDLESS}px }} h1, h2, h3, h4, h5, h6 {{ bookmark-level: none }}"
        self._style = self._fetching(CSS, string=css, font_config=self._fonts)
        self.page = self._boxes([])[0]
        endless = self.page._replace(height=_ENDLESS)
        self._cascade = Cascade(
            lambda html: self._html([html]), self._style, endless, self._fonts, self._fonts_used
        )
        # How many blocks and skeletons WeasyPrint has been given.
        self.layouts = 0
        self._skeletons: dict[str, Tag | None] = {}

    def forget(self) -> None:
        """Frees the blocks and pictures. Only a question's own variants have many in common."""
        self._blocks.clear()
        self._recent_sources.cache_clear()
        if self._layout.templates:
            # A user's template may have set a formula once, at its top, whose gap would name another picture.
            self._medium = Print()
            self._templates = Templates(self._layout, self._medium)
        else:
            self._medium.forget()

    def lay_out(self, passages: Sequence[Passage]) -> tuple[list[list[Block]], GlyphSet, list[str]]:
        """Each passage's blocks, the fonts that they use, and any characters that no font has."""
        if len(self._blocks) + self._medium.size > _MOST_REMEMBERED:
            self.forget()
        sources = [self._recent_sources(passage) for passage in passages]
        new = []
        for html in dict.fromkeys(html for html, _ in chain(*sources) if html not in self._blocks):
            if block := self.set_plainly(html):
                self._blocks[html] = block
            else:
                new.append(html)
        for start in range(0, len(new), _BLOCKS_AT_ONCE):
            with _collecting_afterwards():
                self._paint(new[start : start + _BLOCKS_AT_ONCE])
        filled = {
            source: fill_gaps(self._blocks[source[0]], source[1]) for source in dict.fromkeys(chain(*sources))
        }
        unprintable = {character for html, _ in filled for character in self._unprintable.get(html, ())}
        blocks = [[filled[source] for source in passage] for passage in sources]
        glyph_set = self.glyph_set(filled.values())
        images = images_in(picture for _, pictures in filled for picture in pictures)
        glyph_set.images = {name: ready_for_pdf(image) for name, image in images.items()}
        return blocks, glyph_set, sorted(unprintable)

    def sources(self, passage: Passage) -> list[tuple[str, tuple[Picture, ...]]]:
        """Each block's HTML, and the pictures that go in its gaps."""
        try:
            html = str(self._templates.call(passage.file, passage.macro, *passage.arguments))
        except FormulaError as error:
            raise UserError(f"{passage.question or 'Instructions'}: {error}") from error
        html = _CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", html)
        sources = [source for piece in html.split(_BLOCK_END) if (source := piece.strip())]
        if passage.language not in ("", self._templates.language.code):
            sources = [_FIRST_TAG.sub(rf'\g<0> lang="{passage.language}"', source) for source in sources]
        return list(map(self._medium.lift_pictures, sources))

    def set_plainly(self, html: str) -> Block | None:
        """None if WeasyPrint must lay the block out. That depends on the block alone, and never on others."""
        skeleton, texts = parted(html)
        try:
            if skeleton not in self._skeletons:
                self.layouts += 1
                self._skeletons[skeleton] = None
                self._skeletons[skeleton] = self._cascade.styled(skeleton)
            root = self._skeletons[skeleton]
            return root and set_block(root, texts, self.page)
        except UnusualError:
            return None

    def _paint(self, sources: list[str]) -> None:
        for source, block in zip(sources, self.painted(sources), strict=True):
            if missing := self._missing(block):
                # The code says which character it was; an empty box would not.
                self._unprintable[source] = missing
                (block,) = self.painted([source.translate({ord(c): f"[U+{ord(c):04X}]" for c in missing})])
            self._blocks[source] = block

    def painted(self, sources: list[str]) -> list[Block]:
        self.layouts += len(sources)
        page, found = self._boxes(sources)
        if len(found) != len(sources):
            raise UserError(
                f"{self._templates.folders[0]}: a template has a tag that is not closed in its block."
            )
        return [paint(box, page, self._fonts_used) for box in found]

    def _html(self, sources: list[str]) -> Any:
        body = "".join(f'<div class="block">{source}</div>' for source in sources)
        code = self._templates.language.code
        return self._fetching(HTML, string=f'<!doctype html><html lang="{code}"><body class="sheet">{body}')

    def _boxes(self, sources: list[str]) -> Any:
        html = self._html(sources)
        page, found = elements(
            self._fetching(html.render, stylesheets=[self._style], font_config=self._fonts)
        )
        return page._replace(height=self._height), found

    def _fetching(self, function: Any, **arguments: Any) -> Any:
        """Calls WeasyPrint, which may read only the template folders."""
        if "string" in arguments:
            arguments |= {"base_url": _BASE_URL, "url_fetcher": self._fetcher}
        try:
            return function(**arguments)
        except FatalURLFetchingError as error:
            folder = self._templates.folders[0]
            raise UserError(f"A template asks for '{error}', which is not in {folder}.") from error

    def _missing(self, block: Block) -> frozenset[str]:
        """The characters that have no glyph, or only a coloured or bitmap one."""
        missing: list[str] = []
        for font in self._fonts_used.values():
            used = numbers_in(block.glyphs.get(font.hash, 0))
            missing += [chr(code) for code, number in font.missing.items() if number in used]
            if font.png or font.svg or font.colr or font.bitmap:
                missing += [c for number in used for c in font.to_unicode.get(number, "") if not c.isascii()]
        return frozenset(missing)

    def glyph_set(self, blocks: Iterable[Block]) -> GlyphSet:
        masks: dict[str, GlyphMask] = {}
        for block in blocks:
            add_masks(masks, block.glyphs)
        used = defaultdict(set[int], {font: set(numbers_in(mask)) for font, mask in masks.items()})
        maths = {number: maths_glyph(outline_numbered(number)) for number in used[MATHS]}
        glyph_set = GlyphSet({MATHS: "STIXTwoMath"}, {MATHS: maths})
        for font in self._fonts_used.values():
            glyph_set.names[font.hash] = re.sub(r"[^A-Za-z0-9-]", "", font.name.decode().partition("+")[2])
            glyph_set.glyphs.setdefault(font.hash, {}).update(
                (number, text_glyph(font.file_content, font.index, number, font.widths[number], text))
                for number, text in font.to_unicode.items()
                if number in used[font.hash]
            )
        return glyph_set
