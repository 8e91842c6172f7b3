"""Fraction bars, root signs and raised ink. The model sees none of these: it reads 2⁴ as 24, and is sure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from problemgen.scans.handwriting.blots import Blot, blots_of, cut_at_bar, joined
from problemgen.scans.handwriting.character_runs import CROSSED_OUT, LAYOUT, UNCLEAR, glyphs_of, read_runs
from problemgen.scans.handwriting.punctuation import without_dust
from problemgen.scans.handwriting.raised_ink import first_exponent, is_uneven
from problemgen.scans.handwriting.recogniser import Recogniser
from problemgen.scans.handwriting.strikes import is_bar_struck, is_struck
from problemgen.scans.page_contents import Handwritten
from problemgen.scans.pixels import PER_MM, Pixels
from problemgen.support.translation import current_language

# More pieces than this are working or a scribble, and no short answer.
_MOST_BLOTS = 60
_TWO_DIGITS_HIGH = 8 * PER_MM


def read_handwriting(dark: Pixels, strokes: Pixels, recogniser: Recogniser, numeric: bool) -> Handwritten:
    blots = without_dust(dark, blots_of(strokes))
    if not blots or len(blots) > _MOST_BLOTS:
        return Handwritten("", UNCLEAR)
    arranger = _Arranger(dark, recogniser, numeric)
    reading = arranger.read(blots, alone=True)
    # A fraction that touches its bar can look like one character, or like a doubtful power.
    is_plain = reading.sure and len(reading.text.lstrip("-")) > 1
    if "/" not in reading.text and not is_plain and (parted := cut_at_bar(blots)):
        fraction = arranger.read(parted)
        if re.fullmatch(r"-?[\w()]+/[\w()]+", fraction.text) and (fraction.sure or not reading.sure):
            is_disputed = reading.sure and joined(blots).height < _TWO_DIGITS_HIGH
            reading = Handwritten(fraction.text, LAYOUT) if is_disputed else fraction
    if reading.sure and not _is_well_formed(reading.text, numeric):
        return Handwritten(reading.text, UNCLEAR)
    return reading


def _is_well_formed(text: str, numeric: bool) -> bool:
    if not text or re.search(r"\.\d*\.|\.(?!\d)|[-+/^,][+/^,)]|--|[-+/^,(]$|^[/^,)]|\(\)", text):
        return False
    # A point taken for a comma would turn 1.234 into a thousand and more, unless decimals have commas.
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text) and not current_language().has_decimal_comma:
        return False
    # A 0 in front of a digit has lost its point.
    if numeric and re.search(r"(?<![\d.,])0\d", text):
        return False
    # Nobody leaves a subtraction undone, so a dash between digits may be a decimal point.
    return not numeric or not re.search(
        r"[A-Za-z]|^-?\d+-\d+$", re.sub(r"sqrt|ln|log|exp|inf|(?<!\d)e", "", text)
    )


@dataclass(frozen=True)
class _Arranger:
    dark: Pixels
    recogniser: Recogniser
    numeric: bool
    in_fraction: bool = False

    def read(self, blots: Sequence[Blot], alone: bool = False) -> Handwritten:
        """`alone` says that the box holds nothing else."""
        return self._read_each([blots], alone)[0]

    def _read_each(self, parts: list[Sequence[Blot]], alone: bool = False) -> list[Handwritten]:
        built = [self._built_up(blots) for blots in parts]
        lines = [glyphs_of(blots) for blots, reading in zip(parts, built, strict=True) if not reading]
        runs = read_runs(self.dark, lines, self.recogniser, self.numeric, alone)
        level = map(self._held_level, lines, runs)
        return [reading or next(level) for reading in built]

    def _held_level(self, glyphs: list[Blot], run: Handwritten) -> Handwritten:
        if run.sure and is_uneven(glyphs, run.text, self.numeric, self.in_fraction):
            return Handwritten(run.text, LAYOUT)
        return run

    def _built_up(self, blots: Sequence[Blot]) -> Handwritten | None:
        """None if the blots are one level run."""
        if not blots:
            return Handwritten("")
        # The widest bar or root sign is the outermost.
        for blot in sorted(blots, key=lambda each: -each.width):
            others = [other for other in blots if other is not blot]
            if reading := self._fraction(blot, others) or self._root(blot, others):
                return reading
        glyphs = glyphs_of(blots)
        exponent = first_exponent(glyphs)
        return self._power(glyphs, *exponent) if exponent else None

    def _fraction(self, bar: Blot, others: list[Blot]) -> Handwritten | None:
        if not bar.is_dash:
            return None
        spanned = [blot for blot in others if _is_spanned(blot, bar)]
        above = [blot for blot in spanned if blot.y < bar.level_at(blot.x)]
        below = [blot for blot in spanned if blot not in above]
        if not any(map(_is_tall, above)) or not any(map(_is_tall, below)):
            return None
        within = replace(self, in_fraction=True)
        top, bottom = within._read_each([above, below])
        text = f"{_bracketed(top.text)}/{_bracketed(bottom.text)}"
        beside = [blot for blot in others if blot not in spanned]
        # What stands beside a fraction is level with its bar.
        astray = any(
            _is_tall(blot) and not blot.top - PER_MM < bar.y < blot.bottom + PER_MM for blot in beside
        )
        doubt = LAYOUT if astray else top.doubt or bottom.doubt
        # A bar that sticks far out on the left may have run into a minus sign.
        digits = joined(spanned)
        if digits.left - bar.left > max(0, bar.right - digits.right) + 0.3 * digits.height:
            doubt = doubt or LAYOUT
        if is_bar_struck(self.dark, bar, spanned):
            doubt = CROSSED_OUT
        return self._between(Handwritten(text, doubt), bar, beside)

    def _root(self, sign: Blot, others: list[Blot]) -> Handwritten | None:
        covered = [blot for blot in others if _is_under_root(blot, sign)]
        if sign.holes > 1 or not any(_is_tall(blot) and blot.height > 0.3 * sign.height for blot in covered):
            return None
        inner = self.read(covered)
        beside = [blot for blot in others if blot not in covered]
        # The sign may stop short of its last digit, and a small digit before it makes another root.
        unclear = any(
            _is_tall(blot) and (blot.x > sign.x or blot.bottom < sign.y + 0.2 * sign.height)
            for blot in beside
        )
        # A digit that touches the sign would be lost with it.
        inner_left = min(blot.left for blot in covered)
        hidden = (
            sign.holes or np.mean(sign.strokes_across > 2) > 0.2 or inner_left - sign.left > 1.1 * sign.height
        )
        doubt = LAYOUT if unclear or hidden else inner.doubt
        if is_struck(sign, "√", alone=True):
            doubt = CROSSED_OUT
        return self._between(Handwritten(f"sqrt({inner.text})", doubt), sign, beside)

    def _between(self, middle: Handwritten, sign: Blot, beside: list[Blot]) -> Handwritten:
        before = self.read([blot for blot in beside if blot.x < sign.x])
        after = self.read([blot for blot in beside if blot.x >= sign.x])
        doubt = middle.doubt or before.doubt or after.doubt
        if middle.text.startswith("sqrt") and "/" not in middle.text:
            return Handwritten(before.text + middle.text + after.text, doubt)
        if before.text[-1:].isdigit():
            # This is a mixed number or a product.
            return Handwritten(f"{before.text} {middle.text}{after.text}", LAYOUT)
        multiplied = before.text[-1:].isalpha() or re.match(r"[\w(^]", after.text)
        return Handwritten(
            before.text + (f"({middle.text})" if multiplied else middle.text) + after.text, doubt
        )

    def _power(self, glyphs: list[Blot], base: Blot, start: int, end: int) -> Handwritten:
        lower, exponent, rest = map(self.read, (glyphs[:start], glyphs[start:end], glyphs[end:]))
        doubt = lower.doubt or exponent.doubt or rest.doubt
        raised = joined(glyphs[start:end])
        # Ink straight above its base is a numerator whose bar was missed.
        is_above = raised.x < base.x + 0.35 * base.width
        if is_above or raised.height > 1.3 * base.height or rest.text[:1].isdigit():
            doubt = LAYOUT
        power = exponent.text if exponent.text.isdigit() or len(exponent.text) == 1 else f"({exponent.text})"
        space = " " if rest.text[:1].isalnum() else ""
        return Handwritten(f"{lower.text}^{power}{space}{rest.text}", doubt)


def _is_tall(blot: Blot) -> bool:
    return blot.height > 1.2 * PER_MM and not blot.is_dash


def _is_spanned(blot: Blot, bar: Blot) -> bool:
    level = bar.level_at(blot.x)
    # A bar is often drawn a little short of the digits above and below it.
    clear = _is_tall(blot) and not blot.top + 2 < level < blot.bottom - 2
    return bar.left <= blot.x <= bar.right or (clear and blot.shared_width(bar) > -0.5 * PER_MM)


def _is_under_root(blot: Blot, sign: Blot) -> bool:
    """Whether the sign has a roof over the blot, a wall to its left, and no floor."""
    if not (
        sign.left < blot.left
        and blot.shared_width(sign) > 0.5 * blot.width
        and sign.top < blot.y < sign.bottom
    ):
        return False
    columns = (sign.xs >= blot.left + 0.3 * blot.width) & (sign.xs < blot.right - 0.2 * blot.width)
    wall = (np.abs(sign.ys - blot.y) < 2) & (sign.xs < blot.x)
    wall &= sign.top < blot.top
    return bool(columns.any() and wall.any() and sign.ys[columns].max() < blot.y)


def _bracketed(text: str) -> str:
    return text if re.fullmatch(r"-?[\d.]+|\w|sqrt\([\d.]+\)", text) else f"({text})"
