"""Finding the file or folder that a source names, and the files of a bank."""

from pathlib import Path

from problemgen.bundled import BANK_FILE, BANKS, bundled_banks
from problemgen.errors import UserError, did_you_mean
from problemgen.questions.files.cut_wording import refuse_cut_wording
from problemgen.questions.files.field_types import Prose, Spec, about
from problemgen.questions.files.yaml_file import parse_document, read_source

_SUFFIXES = (".yaml", ".yml")


class BankSpec(Spec):
    title: Prose = ""
    order: list[str] = about("Questions' names. Any that are not listed follow, by name.", [])


def locate(source: str, folder: Path = Path()) -> Path:
    """The file or folder that a source names. The user's own comes before a bundled one."""
    bank, _, name = source.lower().partition("/")
    candidates = [folder / source, *(folder / f"{source}{suffix}" for suffix in _SUFFIXES)]
    if bank in bundled_banks() and "." not in name:
        candidates += [BANKS / bank / f"{name}.yaml", BANKS / bank / "sheets" / f"{name}.yaml"]
        candidates += [] if name else [BANKS / bank]
    for path in candidates:
        if path.is_file() or (path.is_dir() and yaml_files(path)):
            return path.parent if path.name == BANK_FILE else path
    if candidates[0].is_dir():
        raise UserError(f"The folder {source} holds no question files (*.yaml).")
    ids = [f"{bank}/{path.stem}" for bank in bundled_banks() for path in yaml_files(BANKS / bank)]
    beside = [str(Path(source).parent / path.name) for path in yaml_files(candidates[0].parent)]
    in_a_bank = [id for id in ids if id.endswith(f"/{source}")]
    near = (
        f" Did you mean '{in_a_bank[0]}'?"
        if in_a_bank
        else did_you_mean(source, bundled_banks() + ids + beside)
    )
    raise UserError(
        f"There is no bank, question or file called '{source}'.{near or ' See `problemgen list`.'}"
    )


def yaml_files(folder: Path) -> list[Path]:
    """A folder's question and sheet files, by name."""
    return sorted(
        (
            path
            for path in folder.glob("*")
            if path.suffix.lower() in _SUFFIXES and path.name != BANK_FILE and path.name[0] not in ".~"
        ),
        key=lambda path: path.name,
    )


def bank_files(folder: Path) -> list[Path]:
    """A bank's files, in its stated order."""
    files = yaml_files(folder)
    for path in files:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise UserError(f"{path} links to a file outside its bank. Copy the file in.")
    order = read_bank(folder).order
    return sorted(files, key=lambda path: order.index(path.stem) if path.stem in order else len(order))


def question_id(path: Path) -> str:
    folder = path.resolve().parent
    return f"{folder.name}/{path.stem}" if (folder / BANK_FILE).is_file() else path.stem


def read_bank(folder: Path) -> BankSpec:
    path = folder / BANK_FILE
    if not path.is_file():
        return BankSpec()
    document = parse_document(read_source(path), str(path))
    refuse_cut_wording(document)
    return document.validate(BankSpec)
