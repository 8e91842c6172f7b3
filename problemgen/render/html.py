"""Whole HTML pages, and fragments for other people's pages. Nothing here needs Pango."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path

from markupsafe import Markup

from problemgen.errors import UserError
from problemgen.questions.companion import Companion
from problemgen.questions.paper import Field
from problemgen.questions.variant import Figure, Part, Variant
from problemgen.render.documents import USUAL_LAYOUT, Document, Layout
from problemgen.render.media import ForgivingScreen, Screen
from problemgen.render.pictures.plotting import draw
from problemgen.render.pictures.svg import share_glyphs as share_glyphs
from problemgen.render.pictures.svg import standalone_svg
from problemgen.render.problem_sheet import problem_of
from problemgen.render.prose import Formula, paragraphs
from problemgen.render.templating import Templates
from problemgen.support.messages import Message
from problemgen.support.translation import cached_by_language, current_language

_SCREEN = ForgivingScreen()
_FILE_REFERENCE = re.compile(r"""(\burl\(["']?|<img [^>]*?src=["'])([^"':()#]+)(?=["')])""")
# An image that the server sends by its address, such as a student's page, is no template's file.
_STYLES_AND_IMAGES = re.compile(r"<style>.*?</style>|<img (?!data-served )[^>]*>", re.DOTALL)


def html_page(document: Document, layout: Layout = USUAL_LAYOUT) -> str:
    """One file that needs no other, and no network."""
    if document.view not in ("sheet", "solutions", "reveal"):
        raise UserError(f"The {document.view} view is made as a PDF only.")
    templates = Templates(layout.for_paper(document.paper), Screen())
    page = templates.render("page.html", document=document)
    return share_glyphs(_with_files(page, templates))


def stylesheet(fonts_url: str | None = None, templates: Path | None = None) -> str:
    """The fragments' CSS. Its fonts are embedded, unless they are the bundled ones at `fonts_url`."""
    css = "\n".join(_templates(templates).render(file) for file in ("style.css", "screen.css", "problem.css"))
    if fonts_url is None or templates:
        return _embed_files(css, _templates(templates))
    return css.replace('url("fonts/', f'url("{fonts_url.rstrip("/")}/')


def custom_stylesheet(templates: Path | None) -> str:
    """A user's own rules, to be read after all others."""
    return _embed_files(_templates(templates).render("custom.css"), _templates(templates))


def prose_html(text: str, inline: bool = False) -> Markup:
    return _SCREEN.phrase(text) if inline else _SCREEN.prose(text)


def prose_mathjax(text: str, inline: bool = False) -> Markup:
    r"""With formulas left as `\(…\)` and `\[…\]`, for a site that typesets them itself."""

    def delimit(formula: Formula, before: str, after: str) -> str:
        tex = escape(formula.tex, quote=False)
        return before + (rf"\[{tex}\]" if formula.display else rf"\({tex}\)") + after

    return Markup("\n").join(paragraphs(text, delimit, inline))


def reason_html(why: Message | str) -> Markup:
    """A result's reason as text, but for a listed mistake's message in it, which is typeset."""
    return _SCREEN.reason(why)


def formula_html(tex: str, display: bool = False) -> Markup:
    return _SCREEN.formula(tex, display)


def figure_svg(figure: Figure) -> str:
    return standalone_svg(draw(figure))


def question_html(
    number: int,
    variant: Variant,
    answer_input: Callable[[Field], str] | None = None,
    after_part: Callable[[Part], str] | None = None,
    own_options: bool = False,
    templates: Path | None = None,
    data_address: Callable[[Companion], str] | None = None,
) -> Markup:
    """A question with nothing secret in it. The callbacks, such as Jinja macros, return Markup.

    `data_address` says where a server has the question's data file. Without it, the link holds the file.
    """
    arguments: list[object] = [number, variant, answer_input, after_part, own_options]
    if data_address and variant.givens.data:
        arguments.append(data_address(variant.givens.data))
    return _fragment(templates, "question.html", "question", *arguments)


def problem_html(
    number: int, variant: Variant, solved: bool = False, templates: Path | None = None
) -> Markup:
    """A question as the problem sheet words it, perhaps with its solutions."""
    view = "solutions" if solved else "sheet"
    return _fragment(templates, "problem.html", "problem", number, problem_of(variant), view)


def solution_html(part: Part, templates: Path | None = None) -> Markup:
    """A part's answers, worked solution and rubric."""
    return _fragment(templates, "solution.html", "solution", part)


@cached_by_language(None)
def _templates(folder: Path | None) -> Templates:
    return Templates(Layout(templates=folder, language=current_language()), _SCREEN)


def _fragment(folder: Path | None, file: str, macro: str, *arguments: object) -> Markup:
    return Markup(_with_files(str(_templates(folder).call(file, macro, *arguments)), _templates(folder)))


def _with_files(html: str, templates: Templates) -> str:
    return _STYLES_AND_IMAGES.sub(lambda found: _embed_files(found[0], templates), html)


def _embed_files(text: str, templates: Templates) -> str:
    def embed(reference: re.Match[str]) -> str:
        path = templates.find(reference[2])
        if path is None:
            raise UserError(f"A template asks for '{reference[2]}', which is not in {templates.folders[0]}.")
        kind = mimetypes.guess_type(path)[0] or f"font/{path.suffix[1:]}"
        return f"{reference[1]}data:{kind};base64,{b64encode(path.read_bytes()).decode('ascii')}"

    return _FILE_REFERENCE.sub(embed, text)
