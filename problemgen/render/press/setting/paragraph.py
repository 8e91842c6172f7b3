"""Sets a paragraph's lines: their heights, and the place of everything on them."""

from problemgen.render.press.setting.elements import Looks, Panel, SetGap, SetWords, Tag
from problemgen.render.press.setting.line_breaks import Inline, broken
from problemgen.render.press.setting.skeleton import PictureRoom
from problemgen.render.press.setting.unusual import UnusualError
from problemgen.render.press.slicing import Keeping

_INDENTS = {"left": 0, "justify": 0, "center": 0.5, "right": 1}


def set_paragraph(inlines: list[Inline], looks: Looks, room: float) -> Panel:
    keeping = Keeping(orphans=looks.keeping.orphans, widows=looks.keeping.widows)
    paragraph = Panel(keeping, width=room)
    align = looks.lettering.align
    lines = broken(inlines, room)
    for line in lines:
        spare = max(0, room - sum(inline.width for inline in line))
        spacing = 0.0
        if align == "justify" and line is not lines[-1] and (spaces := sum(map(_spaces, line))):
            spacing = spare / spaces
        _add_line(paragraph, line, spare * _INDENTS[align], spacing)
    return paragraph


def _spaces(inline: Inline) -> int:
    words = inline.content
    return words.count(" ") + words.count("\N{NO-BREAK SPACE}") if isinstance(words, str) else 0


def _add_line(paragraph: Panel, line: list[Inline], x: float, spacing: float) -> None:
    top = paragraph.height
    baseline = top + max(inline.above for inline in line)
    bottom = baseline + max(inline.below for inline in line)
    for inline in line:
        box = inline.content
        if isinstance(box, Panel) and box.tag and box.tag.looks.vertical_align in ("top", "bottom"):
            bottom = max(bottom, top + box.margin_top + box.height + box.margin_bottom)
    opened: list[Panel] = []
    for inline in line:
        content, lettering = inline.content, inline.lettering
        if isinstance(content, str):
            if content.strip():
                paragraph.contents.append(SetWords(x, baseline, lettering, content, inline.width, spacing))
            x += spacing and spacing * _spaces(inline)
        elif isinstance(content, PictureRoom):
            paragraph.contents.append(SetGap(x, baseline, lettering, content.number))
        elif isinstance(content, Panel):
            _place_box(content, x, top, baseline, bottom)
            paragraph.contents.append(content)
        elif content.opens:
            opened.append(_highlight(content.tag, x, baseline))
            paragraph.contents.append(opened[-1])
        elif opened:
            highlight = opened.pop()
            highlight.width = x + inline.width - highlight.x
        x += inline.width
    if opened:
        raise UnusualError("a highlight on two lines")
    paragraph.line_tops.append(top)
    paragraph.baselines.append(baseline)
    paragraph.height = bottom


def _place_box(box: Panel, x: float, top: float, baseline: float, bottom: float) -> None:
    """Until now its x is its left margin, and its y is from the baseline."""
    assert box.tag
    looks = box.tag.looks
    box.x += x
    if looks.position == "absolute" or looks.vertical_align == "top":
        box.y = top + box.margin_top
    elif looks.vertical_align == "bottom":
        box.y = bottom - box.margin_bottom - box.height
    else:
        box.y += baseline


def _highlight(tag: Tag, x: float, baseline: float) -> Panel:
    """An inline element is as high as its type, in the middle of its line."""
    looks, lettering = tag.looks, tag.looks.lettering
    middle = baseline + (lettering.below - lettering.above) / 2
    height = looks.inset.top + lettering.size + looks.inset.bottom
    return Panel(looks.keeping, middle - lettering.size / 2 - looks.inset.top, height, tag=tag, x=x)
