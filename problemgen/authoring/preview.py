"""The preview's pages: a few variants of each question with their solutions, and what `check` finds."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from problemgen.answers.model_answers import mistake_text
from problemgen.answers.records import Key
from problemgen.authoring.checks.checking import check_file, explained, files_named
from problemgen.authoring.checks.findings import Report
from problemgen.authoring.checks.summary import figures
from problemgen.bundled import TEMPLATES
from problemgen.errors import UserError
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sheet import Item
from problemgen.questions.solve.examples import example
from problemgen.questions.solve.open_wording import with_open_form
from problemgen.questions.sources import files_beside, load_sheet
from problemgen.questions.variant import Variant
from problemgen.render.html import problem_html, prose_html, question_html, solution_html
from problemgen.render.pictures.svg import share_glyphs
from problemgen.render.templating import DIALECT
from problemgen.support.translation import speaking


def _listed_mistakes(key: Key) -> dict[str, list[str]]:
    """Each message, with the answers that earn it."""
    typed = defaultdict(list)
    for mistake in key.mistakes:
        typed[mistake.say].append(mistake_text(key, mistake))
    return typed


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES / "authoring", encoding="utf-8"), autoescape=True, **DIALECT
)
_ENVIRONMENT.globals |= {
    "question": question_html,
    "problem": problem_html,
    "solution": solution_html,
    "prose": prose_html,
    "figures": figures,
    "listed_mistakes": _listed_mistakes,
}
# Numerical precision is set for the whole process, so one request at a time does mathematics.
_WORKING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Shown:
    number: int
    caption: str
    variant: Variant


@dataclass(frozen=True, slots=True)
class Preview:
    sources: Sequence[str]
    variants: int
    language: str | None = None

    def stamp(self) -> str:
        """Changes whenever a file is saved, added or removed."""
        with suppress(UserError, OSError):
            return _digest(files_named(self.sources))
        return "missing"

    def page(self, round: int) -> str:
        """Each round shows other variants. The first starts with the pinned example."""
        template = _ENVIRONMENT.get_template("preview.html")
        render = partial(template.render, title=" ".join(self.sources), stamp=self.stamp(), round=round)
        shown: list[Shown] = []
        errors: list[str] = []
        # Whatever goes wrong, the page must go on watching the files.
        try:
            sheet = load_sheet(self.sources, language=self.language)
            for number, item in enumerate(sheet.items, 1):
                try:
                    with _WORKING, speaking(sheet.language):
                        shown += self._variants(number, item, round, errors)
                except UserError as error:
                    errors.append(str(error))
            with speaking(sheet.language):
                return share_glyphs(render(shown=shown, errors=list(dict.fromkeys(errors))))
        except Exception as error:
            return render(shown=[], errors=[*errors, explained(error)])

    def _variants(self, number: int, item: Item, round: int, errors: list[str]) -> list[Shown]:
        question, pinned = item.question, []
        if question.spec.examples and round == 1:
            try:
                pinned.append(example(question))
            except UserError as error:
                # The fault may be the example's alone, and then the other variants are worth seeing.
                errors.append(str(error))
        drawn = draw_pool(
            question, f"preview {round}", self.variants - len(pinned), [v.givens for v in pinned]
        )
        captions = ["pinned example"] * len(pinned) + [f"variant {n}" for n in range(1, len(drawn) + 1)]
        return [
            Shown(number, f"{question.id}, {caption}", with_open_form(question, item.restrict(variant)))
            for caption, variant in zip(captions, pinned + drawn, strict=True)
        ]

    def findings(self) -> Markup:
        reports = []
        with suppress(UserError, OSError):
            # The page itself says when a file is missing.
            for path in files_named(self.sources):
                with _WORKING:
                    report = _checked(path, _digest([path]))
                    # What is wrong with a sheet or a bank also depends on the other files.
                    reports.append(report if report.kind == "question" else check_file(path))
        worth_showing = [report for report in reports if report.is_worth_showing]
        return Markup(_ENVIRONMENT.get_template("findings.html").render(reports=worth_showing))


def _digest(files: Sequence[Path]) -> str:
    """It covers the pictures and data that the files name, which may be missing."""
    states = [_state(path) for path in files]
    named = [state[0].parent / name for state in states for name in _named_by(*state)]
    states += [_state(path) for path in named if path.is_file()]
    return hashlib.sha256(ascii(states).encode("ascii")).hexdigest()


def _state(path: Path) -> tuple[Path, int, int]:
    return path, path.stat().st_mtime_ns, path.stat().st_size


@lru_cache(maxsize=512)
def _named_by(path: Path, changed: int, size: int) -> list[str]:
    """The page asks for its stamp all the time, so a file is read only when it has changed."""
    return files_beside(path)


@lru_cache(maxsize=512)
def _checked(path: Path, stamp: str) -> Report:
    """`stamp` keeps a bank's other questions from being checked again on every save."""
    return check_file(path)
