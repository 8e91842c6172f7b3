"""A figure's picture file: which one, how large, and a copy of it that is fit to hand to students."""

from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from problemgen.errors import UserError, did_you_mean
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import Value, whole
from problemgen.questions.companion import Companion
from problemgen.questions.files.figure_schema import FigureSpec
from problemgen.questions.files.question import Question
from problemgen.questions.files.yaml_file import Place
from problemgen.questions.illustrations.axes import Scale
from problemgen.questions.illustrations.charts import Chart
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Point, Trace

_PIXELS_PER_CM = 96 / 2.54
# In centimetres: the room that a picture has if no size is given, and the most that it ever has.
_USUAL_ROOM, _LONGEST = (10.0, 7.0), 15.0
# A picture among panels also has the centimetres that a chart's ticks and labels would take.
_AXIS_ROOM = 1.2


class _Fitted(NamedTuple):
    image: Companion
    width: float
    height: float


def picture_chart(graph: Graph, place: Place, spec: FigureSpec, panel_room: Point | None) -> Chart:
    """Its axes run from 0 to 1, for drawing on it."""
    index = 0
    if spec.choose:
        with graph.blaming((*place, "choose")):
            index = _chosen(spec.image, graph.value((*place, "choose"), spec.choose))
    is_sized = bool(spec.width or spec.height)
    room = _USUAL_ROOM
    if is_sized:
        room = spec.width or _LONGEST, spec.height or _LONGEST
    elif panel_room:
        room = panel_room[0] + _AXIS_ROOM, panel_room[1] + _AXIS_ROOM
    fitted = _fitted_file(graph.question, (*place, "image", index), spec.image[index], room, is_sized)
    trace = Trace("image", (), image=fitted.image)
    return Chart((trace,), Scale("unit"), Scale("unit"), fitted.width, fitted.height)


def clean_copy(question: Question, place: Place, name: str) -> Companion:
    return _fitted_file(question, place, name, _USUAL_ROOM, may_grow=False).image


def _chosen(names: list[str], choice: Value) -> int:
    if not isinstance(choice, str):
        if not 0 <= whole(choice) < len(names):
            raise MathsError(f"the pictures are numbered from 0 to {len(names) - 1}, but this is {choice}")
        return whole(choice)
    for index, path in enumerate(map(PurePosixPath, names)):
        if choice in (str(path), path.name, path.stem):
            return index
    raise MathsError(f"no file under `image` is called '{choice}'.{did_you_mean(choice, names)}")


def _fitted_file(question: Question, place: Place, name: str, room: Point, may_grow: bool) -> _Fitted:
    file = question.companion(place, name)
    try:
        return _fitted(file, room, may_grow)
    except UserError as error:
        raise question.document.error(place, f"{name} {error}") from None


@lru_cache(maxsize=128)
def _fitted(file: Companion, room: Point, may_grow: bool) -> _Fitted:
    """The copy's name tells only its kind, since the author's might give an answer away."""
    from problemgen.questions.illustrations.rasters import printable_raster, upright_size
    from problemgen.questions.illustrations.svg_files import clean_svg

    def size(across: float, up: float) -> Point:
        scale = min(room[0] / across, room[1] / up)
        scale = scale if may_grow else min(scale, 1 / _PIXELS_PER_CM)
        return max(round(across * scale, 3), 0.01), max(round(up * scale, 3), 0.01)

    content = file.content
    if file.name.lower().endswith(".svg"):
        drawing = clean_svg(content)
        return _Fitted(Companion.of("picture.svg", drawing.content), *size(drawing.width, drawing.height))
    width, height = size(*upright_size(content))
    ending, content = printable_raster(content, max(width, height))
    return _Fitted(Companion.of(f"picture.{ending}", content), width, height)
