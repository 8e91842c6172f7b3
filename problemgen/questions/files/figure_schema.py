"""The shape of a figure in a question file."""

from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    model_validator,
)

from problemgen.questions.files.beside import file_name
from problemgen.questions.files.field_types import Expression, OneOrMore, Prose, Spec, about
from problemgen.questions.variant import Marker, Side, Stroke


def _as_axis(data: Any) -> Any:
    if isinstance(data, dict):
        return data
    return {"range" if isinstance(data, list) else "label": data}


class AxisSpec(Spec):
    range: Expression = about("The lowest and highest values: [0, 10]. By default, what is drawn.", "")
    label: Prose | None = None
    ticks: Expression = about("Where the ticks go. Round values are chosen by default.", "")
    labels: Expression = about("One label for each tick.", "")


class TraceSpec(Spec):
    curve: Expression = about("A formula in one symbol, drawn across the x axis.", "")
    line: Expression = about("Points to join, or a list of such lists.", "")
    area: Expression = about("The corners of a shaded region.", "")
    points: Expression = about("Points to mark.", "")
    at: Expression = about("Points at which only `labels` are printed.", "")
    horizontal: Expression = about("The height of a line right across, or a list of heights.", "")
    vertical: Expression = about("The position of an upright line, or a list of positions.", "")
    labels: Expression = about("One label for each point.", "")
    sizes: Expression = about("One marker area for each point; 1 is the usual.", "")
    stroke: Stroke = "solid"
    marker: Marker = "dot"
    side: Side = about("Where labels go.", "above")
    legend: Prose = ""
    when: Expression = about("Draw it only if this holds.", "true")

    @property
    def shapes(self) -> list[str]:
        names = ("curve", "line", "area", "points", "at", "horizontal", "vertical")
        return [name for name in names if getattr(self, name)]

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if len(self.shapes) != 1:
            raise ValueError("give exactly one of curve, line, area, points, at, horizontal and vertical")
        return self


# Each kind of figure but the plain one, with the settings that only it takes.
_FIGURE_SETTINGS = {
    "histogram": ("breaks", "right", "density"),
    "boxplot": ("by", "names", "horizontal", "whiskers", "quartiles"),
    "bars": ("names", "horizontal"),
    "residuals": (),
    "qq": (),
    "image": ("choose",),
}
FIGURE_EXPRESSIONS = (
    "histogram",
    "boxplot",
    "bars",
    "residuals",
    "qq",
    "breaks",
    "by",
    "names",
    "whiskers",
    "quartiles",
    "choose",
)
# What each entry of `panels` is called in the rest of its figure.
PANEL = "panel"
_ShortAxis = Annotated[AxisSpec, BeforeValidator(_as_axis, json_schema_input_type=AxisSpec | str | list[Any])]


def _without_tags(name: Any) -> Any:
    if isinstance(name, str) and "<<" in name:
        raise ValueError("list every file under `image`, and put what picks one under `choose`")
    return name


_PictureName = Annotated[str, BeforeValidator(_without_tags), file_name(".png", ".jpg", ".jpeg", ".svg")]


class FigureSpec(Spec):
    describe: Prose = about("What a screen reader says. In a question it must not give an answer away.")
    x: _ShortAxis = about("The axis across, or just its label.", AxisSpec.model_construct())
    y: _ShortAxis = about("The upright axis, or just its label.", AxisSpec.model_construct())
    draw: OneOrMore[TraceSpec] = about("Leave it out for blank axes.", [])
    histogram: Expression = about("A list of numbers.", "")
    boxplot: Expression = about("A list of numbers, or a record or list of such lists.", "")
    bars: Expression = about("A record or list of heights, a record of such series, or texts to count.", "")
    residuals: Expression = about("A fit, whose residuals are plotted against its fitted values.", "")
    qq: Expression = about("A fit or a list of numbers, for a normal Q-Q plot.", "")
    image: OneOrMore[_PictureName] = about("A PNG, JPEG or SVG file, or a list to `choose` from.", [])
    choose: Expression = about("Which `image`: its name, or its place in the list from 0.", "")
    breaks: Expression = about("A histogram's edges, or about how many bins it has.", "")
    right: bool = about("Whether a value on an edge counts in the bin that ends there.", True)
    density: bool | None = about("Densities in place of counts. By default, if the widths differ.", None)
    by: Expression = about("The group of each value in a box plot.", "")
    names: Expression = about("One label for each box or category.", "")
    horizontal: bool = about("Whether boxes or bars lie on their side.", False)
    whiskers: Expression = about("How many box lengths they may reach: 1.5, or 0 for no limit.", "")
    quartiles: Expression = about("A type of `quantile` for the box, in place of Tukey's hinges.", "")
    panels: Expression = about("A list. The figure is drawn for each `panel` in it, lettered A, B, C…", "")
    width: float | None = about("Of the plotting area, in centimetres.", None, ge=1, le=15)
    height: float | None = about("Of the plotting area, in centimetres.", None, ge=1, le=15)
    grid: bool = False
    axes: bool | None = about("False for a diagram. An `image` has none unless this is true.", None)
    caption: Prose = ""

    @property
    def kind(self) -> str:
        """Empty for plain axes."""
        return next((kind for kind in _FIGURE_SETTINGS if getattr(self, kind)), "")

    @model_validator(mode="after")
    def _settings_fit_the_kind(self) -> Self:
        if len(kinds := [kind for kind in _FIGURE_SETTINGS if getattr(self, kind)]) > 1:
            raise ValueError(f"give `{kinds[0]}` or `{kinds[1]}`, not both; a list of figures may hold each")
        for key in sorted(self.model_fields_set.difference(_FIGURE_SETTINGS.get(self.kind, ()))):
            if kinds := [f"`{kind}`" for kind, settings in _FIGURE_SETTINGS.items() if key in settings]:
                raise ValueError(f"`{key}` is only for a figure with {' or '.join(kinds)}")
        if len(self.image) > 1 and not self.choose:
            raise ValueError("add `choose`, to say which of these pictures is shown")
        if self.kind and not self.describe.strip():
            raise ValueError("`describe` is empty; say what is shown, for those who cannot see it")
        if not (self.kind or self.draw or (self.x.range and self.y.range)):
            raise ValueError("blank axes need a `range` under both `x` and `y`")
        return self


def figure_option(id: str) -> str:
    """Stands for the text of an option that is only a figure, until its letter is known."""
    return f"[figure:{id}]"
