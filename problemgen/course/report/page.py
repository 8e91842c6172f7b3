"""The report as one page that needs no scripts and no other file."""

import re
import shlex
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from problemgen.bundled import TEMPLATES
from problemgen.course.deadlines import show_time
from problemgen.course.handin.submissions import held
from problemgen.course.report import scores
from problemgen.course.report.cohort import read_cohort
from problemgen.course.report.copied_keys import resemblances
from problemgen.course.report.hard_variants import hard_variants
from problemgen.course.report.mistakes import generic_mistakes, listed_mistakes
from problemgen.course.report.unexplained import Agreement, wrong_answers
from problemgen.course.store.assignment import Store, in_its_language
from problemgen.course.store.database import now
from problemgen.render.html import prose_html
from problemgen.render.pictures.svg import share_glyphs
from problemgen.render.templating import DIALECT
from problemgen.support.counts import counted, marks_text
from problemgen.support.files import write_whole

# What may go from a student's answer into a command. No shell gives these a meaning inside quotes.
_PLAIN_MATHS = re.compile(r"[A-Za-z0-9 .,/()\[\]{}+*^-]{1,200}")


@in_its_language
def report_html(store: Store, tabs: Sequence[tuple[str, str, bool]] = ()) -> str:
    """The whole report. It holds keys and students' names, so it is for staff only.

    At the desk it has `tabs`: each one's words, its address, and whether it is the report's own.
    """
    cohort, assignment = read_cohort(store), store.assignment()

    def command(verb: str, *arguments: object) -> str:
        words = [str(word) for word in (store.folder, *arguments)]
        end_of_options = ["--"] if any(word.startswith("-") for word in words) else []
        return shlex.join(["problemgen", verb, *end_of_options, *words])

    def accepting(agreement: Agreement) -> str:
        # Given no answer, `accept` takes the one that the named student gave.
        plain = [pair for pair in agreement.spellings if _PLAIN_MATHS.fullmatch(pair[0].text)]
        reply, sheet = (plain or agreement.spellings)[0]
        return command("accept", sheet.student.id, reply.item.box.field, *([reply.text] if plain else []))

    page = _templates().get_template("report.html")
    return share_glyphs(
        page.render(
            heading=assignment.heading,
            made=show_time(assignment.deadline, now()),
            cohort=cohort,
            questions={question.number: question for question in store.questions()},
            titles=store.titles(),
            held=len(held(store)),
            spread=scores.distribution(cohort),
            tabs=tabs,
            is_rehearsal=store.hand_ins.is_rehearsal(),
            wholes=scores.question_figures(cohort),
            parts=scores.part_figures(cohort),
            listed=listed_mistakes(cohort),
            generic=generic_mistakes(cohort),
            wrong=wrong_answers(cohort),
            hard=hard_variants(cohort),
            alike=resemblances(cohort),
            command=command,
            accepting=accepting,
        )
    )


def write_report(store: Store) -> Path:
    path = store.private / "report.html"
    write_whole(path, report_html(store).encode("utf-8"))
    return path


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "report", encoding="utf-8"), autoescape=True, **DIALECT
    )
    environment.globals["FEWEST"] = scores.FEWEST_FOR_STATISTICS
    environment.filters |= {
        "counted": counted,
        "marks": marks_text,
        "percent": _percent,
        "phrase": lambda text: prose_html(text, inline=True),
        "signed": lambda value: f"{value:z.2f}".replace("-", "−"),
    }
    return environment


def _percent(share: float, step: int = 1) -> str:
    """A share that would round to 0% or 100% without being so is written as <1% or >99%."""
    rounded = int(share * 100 / step + 0.5) * step
    if rounded == 0 and share > 1e-9:
        return f"<{step}%"
    return f">{100 - step}%" if rounded == 100 and share < 1 - 1e-9 else f"{rounded}%"
