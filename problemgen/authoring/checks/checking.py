"""Checking question files, banks and sheet files."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from problemgen.authoring.checks.advice.tells import shared_formulas
from problemgen.authoring.checks.advice.timing import crowded
from problemgen.authoring.checks.findings import Finding, Report, once_each
from problemgen.authoring.checks.misprints import text_problems
from problemgen.authoring.checks.one_question import check_question
from problemgen.bundled import BANK_FILE, BANKS, bundled_banks
from problemgen.errors import UserError, did_you_mean
from problemgen.questions.files.cut_wording import doubtful_comments, refuse_cut_wording
from problemgen.questions.files.question import question_from
from problemgen.questions.files.schema import QuestionSpec
from problemgen.questions.files.yaml_file import FileError, YamlFile, parse_document, read_source
from problemgen.questions.locating import BankSpec, bank_files, locate, question_id, yaml_files
from problemgen.questions.solve.runaways import RunawayError
from problemgen.questions.sources import SheetSpec, is_sheet, load_sheet
from problemgen.support.cores import all_cores, core_count

DEFAULT_VARIANTS = 40
# Starting a process costs about as much as checking this many variants.
_VARIANTS_PER_PROCESS = 120


def check(sources: Sequence[str] = (), variants: int = DEFAULT_VARIANTS, seed: str = "check") -> list[Report]:
    """A report on each question that the sources name; with none, on every bundled one.

    A sheet file or a bank.yaml has a report only when something is wrong with it.
    """
    files = files_named(sources or [str(BANKS / bank) for bank in bundled_banks()])
    check_one = partial(check_file, variants=variants, seed=seed)
    processes = min(core_count(), len(files), len(files) * variants // _VARIANTS_PER_PROCESS)
    if processes > 1:
        with all_cores(processes) as pool:
            reports = list(pool.map(check_one, files))
    else:
        reports = list(map(check_one, files))
    return [report for report in reports if report.is_worth_showing]


def files_named(sources: Sequence[str]) -> list[Path]:
    files = (file for source in sources for file in _files_of(locate(source)))
    return list({file.resolve(): file for file in files}.values())


def _files_of(path: Path) -> Iterator[Path]:
    """A bank's files and its sheets, or one file; and the questions that those sheets set."""
    files = _bank_contents(path) if path.is_dir() else [path]
    yield from files
    for file in files:
        # Checking a bank of one's own need not check the bundled questions that its sheets borrow.
        roots = [file.parent.resolve(), *([] if path.is_dir() else [BANKS.resolve()])]
        for entry in _entries(file):
            with suppress(UserError):
                inner = locate(entry, file.parent)
                named = yaml_files(inner) if inner.is_dir() else [inner]
                yield from (one for one in named if any(map(one.resolve().is_relative_to, roots)))


def _bank_contents(folder: Path) -> list[Path]:
    try:
        files = bank_files(folder)
    except FileError:
        # The fault in bank.yaml is reported in its turn.
        files = yaml_files(folder)
    return [*folder.glob(BANK_FILE), *files, *yaml_files(folder / "sheets")]


def _entries(path: Path) -> list[str]:
    try:
        document = parse_document(read_source(path), str(path))
        entries = document.validate(SheetSpec).questions if is_sheet(document) else []
    except (UserError, OSError):
        return []
    return [one.question for entry in entries for one in entry.one_of or [entry]]


def check_file(path: Path, variants: int = DEFAULT_VARIANTS, seed: str = "check") -> Report:
    # A bank's sheet is called `logistic/hour`, like its questions.
    in_bank = path.parent.name == "sheets" and (path.parent.parent / BANK_FILE).is_file()
    id = question_id(path.parent.with_name(path.name) if in_bank else path)
    report = Report(id, str(path), "bank" if path.name == BANK_FILE else "question")
    try:
        source = read_source(path)
        document = parse_document(source, str(path))
        refuse_cut_wording(document)
        if report.kind == "bank":
            problems = once_each(_bank_problems(document, path.parent))
            advice = () if problems else once_each(_advice(document, path.parent))
            return replace(report, problems=problems, advice=advice)
        if is_sheet(document):
            problems = once_each(_sheet_problems(document))
            advice = () if problems else once_each(_advice(document, path))
            return replace(report, kind="sheet", problems=problems, advice=advice)
        if faults := document.faults(QuestionSpec):
            return replace(report, problems=once_each(map(Finding.of, faults)))
        return check_question(question_from(document, source, question_id(path)), variants, seed)
    except FileError as error:
        problem = Finding.of(error)
    except RunawayError as error:
        problem = Finding.of(error.fault)
    except Exception as error:
        # Even a fault in problemgen must not hide what is wrong with the other files.
        problem = Finding(str(path), 1, explained(error))
    return replace(report, problems=(problem,))


def explained(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError):
        return f"the file cannot be read: {error.strerror}."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{error!r} at {Path(frame.filename).name}:{frame.lineno}"
    return f"problemgen failed here ({cause}). Please report this."


def _bank_problems(document: YamlFile, folder: Path) -> Iterator[Finding]:
    if faults := document.faults(BankSpec):
        yield from map(Finding.of, faults)
        return
    names = [path.stem for path in yaml_files(folder)]
    for index, name in enumerate(document.validate(BankSpec).order):
        if name not in names:
            problem = f"the bank has no question called '{name}'.{did_you_mean(name, names)}"
            yield Finding.at(document, ("order", index), problem)


def _sheet_problems(document: YamlFile) -> Iterator[Finding]:
    if faults := document.faults(SheetSpec):
        yield from map(Finding.of, faults)
        return
    spec = document.validate(SheetSpec)
    for key in ("title", "course", "instructions", "cover", "formulas"):
        if isinstance(text := getattr(spec, key), str):
            yield from (Finding.at(document, (key,), problem) for problem in text_problems(text))
    for index, entry in enumerate(spec.questions):
        try:
            for one in entry.one_of or [entry]:
                locate(one.question, Path(document.file).parent)
        except UserError as error:
            yield Finding.at(document, ("questions", index), str(error))
    try:
        load_sheet([document.file])
    except FileError as error:
        # A question's own faults are in its own report.
        if Path(error.file) == Path(document.file):
            yield Finding.of(error)


def _advice(document: YamlFile, source: Path) -> Iterator[Finding]:
    """On the questions that a sheet file, or a bank's folder, sets together."""
    yield from map(Finding.of, doubtful_comments(document))
    # A question that does not load has its own report.
    with suppress(UserError):
        sheet = load_sheet([str(source)])
        if source.is_file():
            yield from crowded(document, sheet)
        if len(sheet.items) > 1:
            yield from shared_formulas(document, sheet)
