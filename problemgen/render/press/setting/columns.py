"""A table's column widths, and the heights in a row."""

from collections.abc import Iterator, Sequence

from problemgen.render.press.setting.elements import Looks, Panel, Tag
from problemgen.render.press.setting.unusual import UnusualError


def cells_by_row(table: Tag) -> list[list[Tag]]:
    rows = list(_rows(table))
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise UnusualError("ragged table")
    return rows


def _rows(parent: Tag) -> Iterator[list[Tag]]:
    children = [child for child in parent.children if not isinstance(child, str)]
    tags = [child for child in children if isinstance(child, Tag)]
    displays = {tag.looks.display for tag in tags}
    if len(tags) < len(children) or len(displays) != 1:
        raise UnusualError("table")
    if displays == {"cell"}:
        yield tags
    elif displays <= {"rows", "row"} and parent.looks.display in ("table", "rows"):
        for tag in tags:
            yield from _rows(tag)
    else:
        raise UnusualError("table")


def shared_widths(natural: Sequence[float], room: float, wanted: float | None) -> list[float]:
    """No cell wraps. In a table whose width is given, the columns grow in proportion."""
    total = sum(natural)
    if total > (room if wanted is None else wanted):
        raise UnusualError("wide table")
    if wanted is None:
        return list(natural)
    return [wanted * (width / total if total else 1 / len(natural)) for width in natural]


def fixed_widths(first_row: Sequence[Looks], total: float) -> list[float]:
    """The columns whose width is not given share what is left."""
    given = [cell.width and cell.width.of(total) + cell.inset.left + cell.inset.right for cell in first_row]
    spare = total - sum(width or 0 for width in given)
    if None not in given or spare < 0 or any(cell.sizes_border_box for cell in first_row):
        raise UnusualError("fixed table")
    return [spare / given.count(None) if width is None else width for width in given]


def level_row(cells: Sequence[Panel]) -> float:
    """Makes the cells equally tall, moving what they hold as each asks. Returns the height."""
    aligns = [cell.tag.looks.vertical_align if cell.tag else "" for cell in cells]
    on_baseline = [
        cell for cell, align in zip(cells, aligns, strict=True) if align not in ("top", "middle", "bottom")
    ]
    baselines = list(map(_first_baseline, on_baseline))
    for cell, baseline in zip(on_baseline, baselines, strict=True):
        _lower(cell, max(baselines) - baseline)
    height = max(cell.height for cell in cells)
    for cell, align in zip(cells, aligns, strict=True):
        _lower(cell, (height - cell.height) * {"middle": 0.5, "bottom": 1}.get(str(align), 0))
        cell.height = height
    return height


def baselines_of(panel: Panel) -> Iterator[float]:
    if panel.tag and panel.tag.looks.display == "table":
        raise UnusualError("a table's baseline")
    yield from panel.baselines
    for child in panel.children:
        assert isinstance(child, Panel)
        yield from (child.y + baseline for baseline in baselines_of(child))


def _first_baseline(cell: Panel) -> float:
    assert cell.tag
    return next(baselines_of(cell), cell.height - cell.tag.looks.inset.bottom)


def _lower(cell: Panel, distance: float) -> None:
    cell.height += distance
    for child in cell.children:
        child.y += distance
