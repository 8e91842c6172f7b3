"""LaTeX to a Picture. The only module that knows mathra."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

import mathra
from PIL import ImageColor

from problemgen.errors import UserError
from problemgen.render.pictures.picture import Contour, Glyph, Outline, Picture, polyline, rectangle

MAX_LENGTH = 10_000

_NUMBER = re.compile(r"-?[\d.]+")
_GLYPH = re.compile(
    r'<use href="[^"]*-g(\d+)" '
    r'(?:x="([^"]*)" y="([^"]*)"|transform="translate\((\S+) (\S+)\) scale\((\S+)\)")([^>]*)/>'
)
_ELEMENT = re.compile(r"<(rect|line) ([^>]*)/>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_OUTLINE = re.compile(r'-g(\d+)" d="([^"]*)"')
_FRAME = re.compile(r'viewBox="\S+ (\S+) (\S+) ([^"]+)".*?<title[^>]*>([^<]*)<', re.DOTALL)
_TEXT = re.compile(r"<text [^>]*>([^<]*)<")
_WARNING = re.compile(r"<mathra:warning[^>]*>([^<]*)<")
_RULED_ARRAY = re.compile(r"\\begin\{array\}\s*\{[^}]*\|")
_ARGUMENT = r"\s*(?:\d|[a-z]|" + r"\{(?:[^{}\\]|\\.|" * 4 + r"\{[^{}]*\}" + r")*+\}" * 4 + ")"
_FRACTION = re.compile(rf"\\[dt]?frac(?![a-z])({_ARGUMENT}{_ARGUMENT})")
_INNERMOST_BRACKETS = re.compile(
    r"\\left([(\[]|\\\{)((?:(?!\\(?:left|right|middle)\b).)*)\\right([)\]]|\\\})", re.DOTALL
)
_ROWS = re.compile(r"\\begin|\\\\|\\over|\\under|\\stack|\\boxed|\\cancel")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
# mathra sets these Greek letters upright, unlike the rest. Each has its italic and its plain character.
_SLANTED = {
    "epsilon": ("\U0001d716", "\u03f5"),
    "vartheta": ("\U0001d717", "\u03d1"),
    "varkappa": ("\U0001d718", "\u03f0"),
    "phi": ("\U0001d719", "\u03d5"),
    "varrho": ("\U0001d71a", "\u03f1"),
    "varpi": ("\U0001d71b", "\u03d6"),
}
_SPOKEN = {ord(italic): name.removeprefix("var") for name, (italic, _) in _SLANTED.items()}
_COPIED = {ord(italic): plain for italic, plain in _SLANTED.values()}

# The font's maths axis, fraction bar and array rule.
_AXIS, _BAR, _ARRAY_RULE = 258, 68, 40
# How far the font raises a small numerator and lowers its denominator.
_FONT_SHIFT = 585
# Where TeX puts the two halves of a small fraction, and the least it leaves between them and the bar.
_NUMERATOR, _DENOMINATOR, _CLEARANCE = 410, -360, 85
# The commands for each size of bracket, and the height and depth that it goes round.
_BRACKET_SIZES = (("", "", 860, 300), (r"\bigl", r"\bigr", 1100, 560))

_outlines: dict[int, Outline] = {}


class FormulaError(UserError):
    """LaTeX that cannot be typeset."""


@dataclass(slots=True)
class _Rule:
    x: float
    y: float
    width: float
    height: float
    colour: str


@lru_cache(maxsize=4096)
def typeset(tex: str, display: bool = False) -> Picture:
    svg = _svg(tex, display)
    frame = _FRAME.search(svg)
    assert frame
    top, width, span = map(float, frame.groups()[:3])
    height, depth = -top, span + top
    for number, path in _OUTLINE.findall(svg):
        if int(number) not in _outlines:
            _outlines[int(number)] = _outline(int(number), path)
    glyphs, rules, lines = _read_elements(svg)
    if _RULED_ARRAY.search(tex):
        rules = _join_column_rules(rules)
    if _ROWS.search(tex):
        _tighten_plain_fractions(glyphs, rules)
    elif _tighten_fractions(glyphs, rules):
        height = max(*(g.y + g.outline.top * g.scale for g in glyphs), *(r.y + r.height for r in rules))
        depth = -min(0, *(g.y + g.outline.bottom * g.scale for g in glyphs), *(r.y for r in rules))
    shapes = [Contour(rectangle(r.x, r.y, r.width, r.height), colour=r.colour) for r in rules] + lines
    text = html.unescape("".join(_TEXT.findall(svg))).translate(_COPIED)
    speech = html.unescape(frame[4]).translate(_SPOKEN)
    return Picture(width, height, depth, speech, text, tuple(shapes), tuple(glyphs))


def outline_numbered(number: int) -> Outline:
    """A glyph of some formula that this process has typeset."""
    return _outlines[number]


def _svg(tex: str, display: bool) -> str:
    try:
        if len(tex) > MAX_LENGTH:
            raise ValueError(f"it is longer than {MAX_LENGTH:,} characters")
        try:
            adjusted = _slant_greek(_group_fractions(tex if display else _fit_brackets(tex)))
            svg = mathra.tex_to_svg(adjusted, display=display, strict=True)
        except (ValueError, FormulaError):
            # So that the message counts columns in what the author wrote.
            svg = mathra.tex_to_svg(tex, display=display, strict=True)
        if warning := _WARNING.search(svg):
            raise ValueError(html.unescape(warning[1]))
    except ValueError as error:
        raise FormulaError(f"The formula ${tex[:200]}$ cannot be typeset: {error}.") from error
    return svg


def _slant_greek(tex: str) -> str:
    return _COMMAND.sub(lambda found: _SLANTED[found[1]][0] if found[1] in _SLANTED else found[0], tex)


def _group_fractions(tex: str) -> str:
    """LaTeX puts a fraction in a group, which spares it the spaces that mathra leaves on each side."""
    return _FRACTION.sub(
        lambda found: f"{{{found[0].removesuffix(found[1])}{_group_fractions(found[1])}}}", tex
    )


def _fit_brackets(tex: str) -> str:
    """mathra would size brackets for a fraction as it is before `_tighten_fractions`."""

    def fitted(pair: re.Match[str]) -> str:
        inner = typeset(pair[2])
        for left, right, height, depth in _BRACKET_SIZES:
            if inner.height <= height and inner.depth <= depth:
                return f"{left}{pair[1]}{pair[2]}{right}{pair[3]}"
        return pair[0]

    while (changed := _INNERMOST_BRACKETS.sub(fitted, tex)) != tex:
        tex = changed
    return tex


def _outline(number: int, path: str) -> Outline:
    numbers = [float(n) for n in _NUMBER.findall(path)] or [0.0, 0.0]
    xs, ys = numbers[::2], numbers[1::2]
    return Outline(number, path, min(xs), min(ys), max(xs), max(ys))


def _read_elements(svg: str) -> tuple[list[Glyph], list[_Rule], list[Contour]]:
    glyphs, rules, lines = [], [], []
    for number, x, y, moved_x, moved_y, scale, others in _GLYPH.findall(svg):
        place = float(x or moved_x), float(y or moved_y), float(scale or 1)
        glyphs.append(
            Glyph(_outlines[int(number)], *place, others and _colour(dict(_ATTRIBUTE.findall(others))))
        )
    assert len(glyphs) == svg.count("<use ")
    for tag, attributes in _ELEMENT.findall(svg):
        at = dict(_ATTRIBUTE.findall(attributes))
        colour = _colour(at)
        if tag == "rect":
            left, bottom, width, height = (float(at[name]) for name in ("x", "y", "width", "height"))
            rules.append(_Rule(left, bottom, width, height, colour))
        else:
            ends = [(float(at[f"x{end}"]), float(at[f"y{end}"])) for end in "12"]
            lines.append(Contour(polyline(ends), float(at["stroke-width"]), colour))
    return glyphs, rules, lines


def _colour(attributes: dict[str, str]) -> str:
    name = attributes.get("fill") or attributes.get("stroke") or "currentColor"
    try:
        return "" if name == "currentColor" else "#" + bytes(ImageColor.getrgb(name)[:3]).hex()
    except ValueError as error:
        raise FormulaError(f"A formula asks for the colour '{name}'. Use a CSS name or #rrggbb.") from error


def _join_column_rules(rules: list[_Rule]) -> list[_Rule]:
    """mathra scatters an array's vertical rule, a piece for each row, below the array."""
    columns: dict[float, float] = {}
    others = []
    for rule in rules:
        if rule.width == _ARRAY_RULE and rule.y + rule.height <= 0:
            columns[rule.x] = columns.get(rule.x, 0) + rule.height
        else:
            others.append(rule)
    return others + [_Rule(x, _AXIS - height / 2, _ARRAY_RULE, height, "") for x, height in columns.items()]


def _tighten_fractions(glyphs: list[Glyph], rules: list[_Rule]) -> bool:
    """Close up small fractions as TeX does: the font's own spacing would push every such line apart."""
    moved = False
    for bar in [rule for rule in rules if rule.height == _BAR and rule.y == _AXIS - _BAR / 2]:
        left, right = bar.x - 1, bar.x + bar.width + 1
        within = [i for i, glyph in enumerate(glyphs) if left <= glyph.x < right]
        if any(glyphs[i].scale == 1 for i in within):
            continue
        inner = [r for r in rules if r is not bar and left <= r.x and r.x + r.width <= right]
        for above in (True, False):
            half = [i for i in within if (glyphs[i].y > _AXIS) == above]
            half_rules = [rule for rule in inner if (rule.y > _AXIS) == above]
            if half:
                shift = _shift([glyphs[i] for i in half], half_rules, above)
                for i in half:
                    glyphs[i] = glyphs[i]._replace(y=glyphs[i].y + shift)
                for rule in half_rules:
                    rule.y += shift
                moved = True
    return moved


def _tighten_plain_fractions(glyphs: list[Glyph], rules: list[_Rule]) -> None:
    """Where there are rows, closes up only fractions with no scripts: a script may be another row's."""
    for bar in (rule for rule in rules if rule.height == _BAR):
        baseline = bar.y + _BAR / 2 - _AXIS
        near = [
            i
            for i, glyph in enumerate(glyphs)
            if bar.x - 1 <= glyph.x < bar.x + bar.width and abs(glyph.y - baseline) < 1000
        ]
        if all(glyphs[i].scale < 1 and abs(abs(glyphs[i].y - baseline) - _FONT_SHIFT) < 1 for i in near):
            for above in (True, False):
                half = {i: glyphs[i] for i in near if (glyphs[i].y > baseline) == above}
                relative = [glyph._replace(y=glyph.y - baseline) for glyph in half.values()]
                for i, glyph in half.items():
                    glyphs[i] = glyph._replace(y=glyph.y + _shift(relative, [], above))


def _shift(glyphs: list[Glyph], rules: list[_Rule], above: bool) -> float:
    """How far up to move a fraction's numerator, if `above`, or else its denominator."""
    baseline = max(glyphs, key=lambda glyph: glyph.scale).y
    if above:
        lowest = min([g.y + g.outline.bottom * g.scale for g in glyphs] + [r.y for r in rules])
        return min(0, max(_NUMERATOR - baseline, _AXIS + _BAR / 2 + _CLEARANCE - lowest))
    highest = max([g.y + g.outline.top * g.scale for g in glyphs] + [r.y + r.height for r in rules])
    return max(0, min(_DENOMINATOR - baseline, _AXIS - _BAR / 2 - _CLEARANCE - highest))
