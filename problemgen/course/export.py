"""`export`: which file is wanted, and where it goes."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from problemgen.course.export_grades import SYSTEMS, GradeOptions, export_feedback, export_grades
from problemgen.course.store.assignment import Store, is_assignment
from problemgen.errors import UserError
from problemgen.lms.exchange import Export
from problemgen.questions.filters import Filters
from problemgen.support.files import write_whole

_EVERYTHING = Filters()

_QUIZ_VARIANTS = 30


@dataclass(frozen=True, slots=True)
class ExportOptions(GradeOptions):
    feedback: bool = False
    # For questions drawn afresh from a SOURCE.
    variants: int | None = None
    seed: str | None = None
    filters: Filters = _EVERYTHING
    language: str | None = None


def write_export(
    sources: Sequence[str], system: str, output: Path | None, options: ExportOptions, who: str = "instructor"
) -> tuple[Path, Export]:
    folder = Path(sources[0])
    if system == "moodle-xml" and not is_assignment(folder):
        _allow_only(options, "moodle-xml", "variants", "seed", "filters", "language")
        path = checked_output(output or Path(f"{folder.resolve().stem}-moodle.xml"), (".xml",), options)
        export = _quiz(sources, options)
    else:
        if len(sources) > 1:
            raise UserError("Export one assignment at a time.")
        with Store.open(folder) as store:
            path, export = _from_assignment(store, system, output, options, who)
    write_whole(path, export.data, private=True)
    return path, export


def _quiz(sources: Sequence[str], options: ExportOptions) -> Export:
    from problemgen.course.export_questions import export_quiz
    from problemgen.questions.sources import load_sheet

    sheet = load_sheet(sources, options.filters, language=options.language)
    return export_quiz(sheet, options.variants or _QUIZ_VARIANTS, options.seed or secrets.token_hex(16))


def _from_assignment(
    store: Store, system: str, output: Path | None, options: ExportOptions, who: str
) -> tuple[Path, Export]:
    def path(stem: str, *suffixes: str) -> Path:
        return checked_output(output or store.private / (stem + suffixes[0]), suffixes, options)

    if output:
        store.check_not_handed_out(output)
    if system not in SYSTEMS:
        from problemgen.course.export_questions import export_autograder, export_issued_quiz

        _allow_only(options, f"{system} from an assignment")
        if system == "gradescope":
            return path("gradescope", ".zip"), export_autograder(store)
        return path("moodle", ".xml"), export_issued_quiz(store)
    if options.feedback:
        _allow_only(options, "feedback", "feedback", "gradebook", "encoding", "provisional")
        return path(f"{system}-feedback", ".zip"), export_feedback(store, system, options, who)
    _allow_only(options, "grades", *(field.name for field in fields(GradeOptions)))
    target = path(f"{system}-grades", *grade_suffixes(system, options))
    return target, export_grades(store, system, options, target.suffix.lower())


def grade_suffixes(system: str, options: GradeOptions) -> list[str]:
    """The usual one first. Blackboard takes back the kind of file that it gave."""
    given = options.gradebook.suffix.lower() if options.gradebook else ""
    return sorted(SYSTEMS[system].suffixes, key=lambda suffix: suffix != given)


def _allow_only(options: ExportOptions, purpose: str, *allowed: str) -> None:
    for field in fields(options):
        if field.name not in allowed and getattr(options, field.name) != field.default:
            option = "Selecting questions" if field.name == "filters" else f"--{field.name.replace('_', '-')}"
            raise UserError(f"{option} does not apply when exporting {purpose}. Leave it out.")


def checked_output(path: Path, suffixes: Sequence[str], options: GradeOptions) -> Path:
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: give this export a name ending in {' or '.join(suffixes)}.")
    if options.gradebook and path.exists() and path.samefile(options.gradebook):
        raise UserError(f"{path} is the file that you downloaded. Give the export another name with -o.")
    return path
