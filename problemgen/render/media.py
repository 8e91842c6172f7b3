"""How formulas and figures enter HTML: drawn, for a screen, or as sized gaps, for paper."""

import re
from abc import ABC, abstractmethod
from html import escape

from markupsafe import Markup

from problemgen.questions.variant import Answer, Figure
from problemgen.render import prose
from problemgen.render.pictures.breaking import pieces
from problemgen.render.pictures.formula import FormulaError, typeset
from problemgen.render.pictures.picture import EM, Picture
from problemgen.render.pictures.plotting import draw
from problemgen.render.pictures.svg import data_address, inline_svg
from problemgen.render.prose import Formula
from problemgen.render.wording import filled_html
from problemgen.support.messages import Detail, Message
from problemgen.support.translation import ENGLISH, current_language

# A formula within this height and depth fits between lines. A taller one pushes them apart, with clearance.
_LINE_HEIGHT, _LINE_DEPTH, _LINE_CLEARANCE = 920, 400, 40


class Medium(ABC):
    def paragraphs(self, text: str, lead: str = "") -> list[Markup]:
        """Each paragraph, list and table. `lead` is put at the start of the first line."""
        blocks = prose.paragraphs(text, self.set_formula)
        if lead and blocks and blocks[0].startswith("<p>"):
            blocks[0] = Markup("<p>") + lead + blocks[0].removeprefix("<p>")
        elif lead:
            blocks.insert(0, Markup("<p>{}</p>").format(lead))
        return blocks

    def prose(self, text: str) -> Markup:
        return Markup("\n").join(self.paragraphs(text))

    def phrase(self, text: str) -> Markup:
        return prose.paragraphs(text, self.set_formula, inline=True)[0]

    def reason(self, why: Detail, answer: Answer | None = None) -> Markup:
        """A reason may quote the student, so only the author's own message in it is read as prose.

        Users' templates may pass the answer too, which is not needed.
        """
        if not isinstance(why, Message):
            return Markup.escape(why)
        if why.code == "listed-mistake":
            return self.phrase(str(why.details[0]))
        details = (self.reason(each) if isinstance(each, Message) else each for each in why.details)
        return filled_html(why.wording, *details)

    def formula(self, tex: str, display: bool = False) -> Markup:
        """Shows the source if it cannot be typeset, since a student's answer must not stop a page."""
        try:
            return Markup(self.set_formula(Formula(tex, display), "", ""))
        except FormulaError:
            return Markup("<code>{}</code>").format(tex)

    @abstractmethod
    def set_formula(self, formula: Formula, before: str, after: str) -> str: ...

    @abstractmethod
    def figure(self, figure: Figure) -> Markup: ...


class Screen(Medium):
    def set_formula(self, formula: Formula, before: str, after: str) -> str:
        cut = pieces(*formula)
        # A formula is put into English words, which the voice of another language would garble.
        lang = "" if current_language() is ENGLISH else ' lang="en"'
        drawn = [inline_svg(piece, len(cut) == 1, lang) for piece in cut]
        if len(cut) > 1:
            # Said once, as a whole, and before the pieces.
            drawn[0] = f'<span class="spoken"{lang}>{escape(typeset(*formula).speech)}</span>{drawn[0]}'
        if formula.display:
            return f'{before}<span class="display">{"".join(drawn)}</span>{after}'
        drawn[0] = before + drawn[0]
        drawn[-1] += after
        # A browser would end a line between a picture and its comma.
        if before or after:
            for end in {0, len(cut) - 1}:
                drawn[end] = f'<span class="unbroken">{drawn[end]}</span>'
        return "<wbr>".join(drawn)

    def figure(self, figure: Figure) -> Markup:
        picture = draw(figure)
        if not figure.bare_image:
            return Markup(inline_svg(picture))
        # `data-served` says that it names no file of the templates.
        return Markup('<img data-served class="picture" src="{}" alt="{}" style="{}">').format(
            data_address(figure.bare_image),
            figure.description,
            f"width:{picture.width / EM:.2f}em;max-width:100%;background:#fff",
        )


class ForgivingScreen(Screen):
    """Shows the source of a formula that cannot be typeset, so that the rest of a live page still works."""

    def set_formula(self, formula: Formula, before: str, after: str) -> str:
        try:
            return super().set_formula(formula, before, after)
        except FormulaError:
            return f"{before}<code>{escape(formula.tex)}</code>{after}"


class Print(Medium):
    """Leaves an empty box of each picture's size, which is painted after layout."""

    def __init__(self) -> None:
        self._pictures: list[Picture] = []
        self._gaps: dict[Picture, str] = {}
        # Labels, hints, options and much of the wording recur in most variants.
        self._phrases: dict[str, Markup] = {}
        self._paragraphs: dict[tuple[str, str, type], list[Markup]] = {}

    @property
    def size(self) -> int:
        return len(self._pictures) + len(self._phrases) + len(self._paragraphs)

    def forget(self) -> None:
        """HTML made before this must already have had its pictures lifted."""
        self._pictures, self._gaps, self._phrases, self._paragraphs = [], {}, {}, {}

    def phrase(self, text: str) -> Markup:
        if text not in self._phrases:
            self._phrases[text] = super().phrase(text)
        return self._phrases[text]

    def paragraphs(self, text: str, lead: str = "") -> list[Markup]:
        # Markup equals the same text unescaped, but leads differently.
        key = (text, lead, type(lead))
        if key not in self._paragraphs:
            self._paragraphs[key] = super().paragraphs(text, lead)
        return list(self._paragraphs[key])

    def set_formula(self, formula: Formula, before: str, after: str) -> str:
        gaps = "".join(map(self._gap, pieces(*formula)))
        if formula.display:
            return f'{before}<span class="display">{gaps}</span>{after}'
        joiner = "\N{WORD JOINER}" if after[:1].isalpha() else ""
        return before + gaps + joiner + after

    def figure(self, figure: Figure) -> Markup:
        return Markup(self._gap(draw(figure)))

    def lift_pictures(self, html: str) -> tuple[str, tuple[Picture, ...]]:
        """The HTML with its gaps numbered from 0, and their pictures.

        Paragraphs that differ only in their digits then have the same HTML, and share one layout.
        """
        lifted: list[Picture] = []

        def renumber(gap: re.Match[str]) -> str:
            lifted.append(self._pictures[int(gap[1])])
            return f'<x-picture n="{len(lifted) - 1}"'

        return re.sub(r'<x-picture n="(\d+)"', renumber, html), tuple(lifted)

    def _gap(self, picture: Picture) -> str:
        if picture not in self._gaps:
            style = f"width:{max(picture.width, 0) / EM:.2f}em"
            if picture.height > _LINE_HEIGHT or picture.depth > _LINE_DEPTH:
                height = (picture.height + _LINE_CLEARANCE) / EM
                depth = (picture.depth + _LINE_CLEARANCE) / EM
                # The baseline is where the content ends and the padding begins.
                style += f";height:{height:.2f}em;padding-bottom:{depth:.2f}em;vertical-align:{-depth:.2f}em"
            self._gaps[picture] = f'<x-picture n="{len(self._pictures)}" style="{style}"></x-picture>'
            self._pictures.append(picture)
        return self._gaps[picture]
