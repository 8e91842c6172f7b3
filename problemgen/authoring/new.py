"""New questions and banks, from a commented starter or as a copy."""

import os
import re
import shlex
from pathlib import Path

from problemgen.authoring.json_schema import FileKind, json_schema
from problemgen.bundled import BANK_FILE, TEMPLATES
from problemgen.errors import UserError
from problemgen.questions.files.beside import read_file_beside
from problemgen.questions.files.yaml_file import parse_document, read_source
from problemgen.questions.locating import locate, yaml_files
from problemgen.questions.sources import files_beside, is_sheet
from problemgen.support.files import write_whole

_STARTERS = TEMPLATES / "authoring" / "starters"
_STARTER_BANK = (BANK_FILE, "question.yaml", "homework.yaml")
_MODELINE = re.compile(r"\A# yaml-language-server:.*\n")


def new(name: str | None, original: str | None = None, *, bank: bool = False) -> list[Path]:
    """Writes a question or a bank and returns its files. Nothing is ever replaced."""
    source = locate(original) if original else None
    name = name or (source.resolve().name if source else None)
    if not name:
        raise UserError("Name the new file, as in `problemgen new risks.yaml`, or copy one with --from.")
    is_folder = name.endswith(("/", os.sep)) or Path(name).is_dir()
    if source is None and (bank or is_folder):
        files = {Path(name, file): read_source(_STARTERS / file) for file in _STARTER_BANK}
    elif source and source.is_dir():
        files = _copied_bank(Path(name), source)
    elif source and bank:
        raise UserError(f"'{original}' is one file, not a bank. Leave out --bank, or name a bank.")
    else:
        source = source or _STARTERS / "question.yaml"
        files = {Path(name, source.name) if is_folder else _question_path(Path(name)): read_source(source)}
    beside = _files_named_by(source, next(iter(files)).parent) if source else {}
    for path in [*files, *beside]:
        if path.exists() or path.is_symlink():
            raise UserError(f"{path} already exists, so nothing was written. Choose another name.")
    kinds = {path: _kind(path, text) for path, text in files.items()}
    for path, text in files.items():
        schema = path.with_name(f"{kinds[path]}.schema.json")
        _create(path, f"# yaml-language-server: $schema={schema.name}\n{_MODELINE.sub('', text)}")
        if not schema.exists():
            _create(schema, json_schema(kinds[path]))
    for path, content in beside.items():
        write_whole(path, content)
    return list(files)


def preview_command(files: list[Path]) -> str:
    """For what `new` wrote, ready to paste into a shell."""
    source = str(files[0].parent if len(files) > 1 else files[0])
    if source.startswith("-"):
        source = f"./{source}"
    # Windows' shells have no single quotes in common, and its file names have no double ones.
    quoted = f'"{source}"' if os.name == "nt" else shlex.quote(source)
    return f"problemgen preview {quoted}"


def _question_path(target: Path) -> Path:
    path = target if target.suffix.lower() in (".yaml", ".yml") else target.with_name(f"{target.name}.yaml")
    if path.name == BANK_FILE:
        raise UserError(f"{BANK_FILE} is the name of a bank's own file. Choose another, or use --bank.")
    return path


def _copied_bank(folder: Path, source: Path) -> dict[Path, str]:
    originals = [*source.glob(BANK_FILE), *yaml_files(source)]
    files = {folder / path.name: read_source(path) for path in originals}
    # A sheet can reach only its own folder, so it moves up beside the copies that it is to set.
    own_question = re.compile(rf"(?<![\w/-]){re.escape(source.resolve().name)}/(?=[\w-])")
    for sheet in yaml_files(source / "sheets"):
        files.setdefault(folder / sheet.name, own_question.sub("", read_source(sheet)))
    return files


def _files_named_by(source: Path, target: Path) -> dict[Path, bytes]:
    """Copies of the pictures and tables of a question or a bank, unless `target` already has the same."""
    questions = yaml_files(source) if source.is_dir() else [source]
    copies = {
        target / name: read_file_beside(question.parent, name)
        for question in questions
        for name in files_beside(question)
    }
    return {path: data for path, data in copies.items() if not path.is_file() or path.read_bytes() != data}


def _kind(path: Path, text: str) -> FileKind:
    if path.name == BANK_FILE:
        return "bank"
    return "sheet" if is_sheet(parse_document(text, path.name)) else "question"


def _create(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
