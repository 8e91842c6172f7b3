"""The Jinja environment: sandboxed, with a user's folder in front of the bundled one."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from problemgen.bundled import TEMPLATES
from problemgen.errors import UserError, did_you_mean
from problemgen.questions.paper import Field
from problemgen.render import arrangement, problem_sheet
from problemgen.render.documents import Layout
from problemgen.render.media import Medium, Print
from problemgen.render.prose import fill_boxes
from problemgen.render.tally import marks_lost
from problemgen.render.wording import WORDING, local_count, local_marks
from problemgen.support.counts import counted, marks_text
from problemgen.support.translation import speaking

# About how many ems a line of a question holds, in normal and in large print.
LINE = {False: 39.8, True: 29.0}

DIALECT: dict[str, Any] = {
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "block_start_string": "<%",
    "block_end_string": "%>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}

_HELPERS = (
    arrangement.all_field_names,
    arrangement.answer_groups,
    arrangement.box_height,
    arrangement.box_rows,
    arrangement.by_name,
    arrangement.cell_width,
    arrangement.connective,
    arrangement.figure_rows,
    arrangement.field_names,
    arrangement.has_boxes,
    arrangement.has_ticks,
    arrangement.is_multiline,
    arrangement.is_ticked,
    arrangement.key_rows,
    arrangement.lines_for,
    arrangement.opened,
    arrangement.options_fit_one_line,
    arrangement.repeats_rubric,
    arrangement.sketch_axes,
    arrangement.spoken,
    arrangement.without_cells,
    arrangement.working_lines,
    problem_sheet.is_argument,
    problem_sheet.option_rows,
    problem_sheet.problem_of,
    problem_sheet.result,
    problem_sheet.stretches,
    problem_sheet.with_axes_gathered,
    fill_boxes,
    marks_lost,
)


class Templates:
    def __init__(self, layout: Layout, medium: Medium) -> None:
        self.folders = folders(layout)
        self.language = layout.language
        self._modules: dict[str, Any] = {}
        # The sandbox is for a user's templates. It would check every call in our own, at twice their cost.
        self._environment = (ImmutableSandboxedEnvironment if layout.templates else Environment)(
            loader=FileSystemLoader(self.folders, encoding="utf-8-sig"),
            autoescape=lambda name: not (name or "").endswith(".css"),
            **DIALECT,
        )
        self._environment.globals |= {helper.__name__: helper for helper in _HELPERS} | {
            "layout": layout,
            "line": LINE[layout.large_print],
            "printed": isinstance(medium, Print),
            "field_of": Field,
            "paragraphs": medium.paragraphs,
            "prose": medium.prose,
            "phrase": medium.phrase,
            "formula": medium.formula,
            "drawing": medium.figure,
            "reason": medium.reason,
        }
        self._environment.globals |= WORDING
        self._environment.filters |= FILTERS | {
            "number": local_marks,
            "counted": local_count,
            "figure_width": arrangement.figure_width,
        }
        self._environment.tests["written"] = arrangement.is_multiline

    def render(self, file: str, **values: object) -> str:
        with speaking(self.language), self._errors_located():
            return self._environment.get_template(file).render(values)

    def call(self, file: str, macro: str, *arguments: object) -> Markup:
        with speaking(self.language), self._errors_located():
            if file not in self._modules:
                self._modules[file] = self._environment.get_template(file).module
            if not hasattr(self._modules[file], macro):
                raise UserError(
                    f"{self.find(file)}: there is no macro '{macro}'. Start from {TEMPLATES / file}."
                )
            return Markup(getattr(self._modules[file], macro)(*arguments))

    def find(self, file: str) -> Path | None:
        """A font or an image. Nothing outside the template folders is ever found."""
        for folder in self.folders:
            path = (folder / file).resolve()
            if path.is_relative_to(folder) and path.is_file():
                return path
        return None

    @contextmanager
    def _errors_located(self) -> Iterator[None]:
        try:
            yield
        except TemplateSyntaxError as error:
            raise UserError(f"{error.filename}, line {error.lineno}: {error.message}") from error
        except UnicodeDecodeError as error:
            raise UserError(f"A template in {self.folders[0]} is not UTF-8. Save it as UTF-8.") from error
        except (TemplateError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
            if len(self.folders) == 1:
                raise
            frames = traceback.extract_tb(error.__traceback__)
            places = [
                f"{f.filename}, line {f.lineno}" for f in frames if f.filename.endswith((".html", ".css"))
            ]
            raise UserError(f"{places[-1] if places else self.folders[0]}: {error}.") from error


def folders(layout: Layout) -> list[Path]:
    if layout.templates is None:
        return [TEMPLATES.resolve()]
    if not layout.templates.is_dir():
        raise UserError(f"{layout.templates}: there is no such template folder.")
    known = sorted(path.name for path in TEMPLATES.iterdir() if path.suffix or path.name == "fonts")
    found = sorted(path.name for path in layout.templates.iterdir())
    if not set(found) & set(known):
        hint = "".join([did_you_mean(name, known) for name in found][:1])
        raise UserError(
            f"{layout.templates}: no file here replaces a template.{hint} The names are {', '.join(known)}."
        )
    return [layout.templates.resolve(), TEMPLATES.resolve()]


def _letter(index: int) -> str:
    return chr(ord("A") + index)


FILTERS: dict[str, Any] = {"number": marks_text, "marks": local_marks, "counted": counted, "letter": _letter}
