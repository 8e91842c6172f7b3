"""The files that a question names: finding them in its spec, and reading them from its folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from pydantic import AfterValidator, BaseModel

from problemgen.errors import UserError, did_you_mean
from problemgen.questions.companion import Companion
from problemgen.questions.files.yaml_file import Place, YamlFile

MOST_MEGABYTES_EACH, MOST_MEGABYTES_IN_ALL = 10, 30


class _Named(str):
    """Marks the texts in a spec that are names of files."""


def file_name(*suffixes: str) -> Any:
    """For `Annotated[str, …]` in a spec: the name of a file with one of these endings, such as `.csv`."""

    def checked(written: str) -> str:
        path = PurePosixPath(written.strip().replace("\\", "/"))
        if PureWindowsPath(path).anchor or ".." in path.parts:
            raise ValueError("a question cannot read outside its folder; copy the file in")
        if path.suffix.lower() not in suffixes:
            raise ValueError(f"expected the name of a file that ends in {' or '.join(suffixes)}")
        return _Named(path)

    return AfterValidator(checked)


def named_files(node: object, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Each file's name in a spec, with where it is written."""
    if isinstance(node, _Named):
        yield place, str(node)
    elif isinstance(node, BaseModel):
        fields = type(node).model_fields
        written = {fields[key].alias or key: getattr(node, key) for key in sorted(node.model_fields_set)}
        yield from named_files(written, place)
    elif isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            if type(inner) is not str:
                yield from named_files(inner, (*place, key))


def read_beside(document: YamlFile, spec: BaseModel, kept: Sequence[Companion]) -> tuple[Companion, ...]:
    folder = Path(document.file).parent
    stand_ins = {old.name: old for old in kept if not (folder / old.name).exists()}
    found: dict[str, Companion] = {}
    size = 0
    for place, name in named_files(spec):
        if name in stand_ins:
            found[name] = stand_ins[name]
        if name in found:
            continue
        try:
            content = read_file_beside(folder, name)
        except UserError as error:
            raise document.error(place, str(error)) from None
        size += len(content)
        if size > MOST_MEGABYTES_IN_ALL * 10**6:
            raise document.error(place, f"a question's files may have {MOST_MEGABYTES_IN_ALL} MB in all")
        found[name] = Companion.of(name, content)
    return tuple(found[name] for name in sorted(found))


def read_file_beside(folder: Path, name: str) -> bytes:
    path = folder / name
    try:
        if not path.is_file():
            near = did_you_mean(path.name, [other.name for other in path.parent.glob("*")])
            raise UserError(f"there is no file {name} in the question's folder.{near}")
        if not path.resolve().is_relative_to(folder.resolve()):
            raise UserError(f"{name} links to a file outside the question's folder; copy the file in")
        if path.stat().st_size > MOST_MEGABYTES_EACH * 10**6:
            raise UserError(f"{name} is larger than {MOST_MEGABYTES_EACH} MB")
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{name} cannot be read: {error.strerror}") from None
