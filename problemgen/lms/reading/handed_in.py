"""Everything handed in, from any mix of files, folders and zips."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TypeVar
from zipfile import ZipInfo

from problemgen.lms.exchange import Account, Expected, Extension, Finding, Note, Problem, Scanned, Submission
from problemgen.lms.reading.accounts import account_of
from problemgen.lms.reading.answer_tables import FieldFinder, read_answers
from problemgen.lms.reading.archives import ZipAllowance, files_in, is_clutter, open_zip, path_of, unpack
from problemgen.lms.reading.json_answers import json_table
from problemgen.lms.reading.returned_data import data_sheets
from problemgen.lms.systems.moodle.grading_worksheet import Participant, is_worksheet, participants
from problemgen.support import limits
from problemgen.support.counts import counted
from problemgen.support.limits import UnreadableError
from problemgen.support.messages import message
from problemgen.support.storable_text import storable
from problemgen.support.tables.table import read_file, read_tables

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".xls", ".xlsx", ".xlsm", ".ods", ""}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".heic", ".heif", ".tif", ".tiff"}
# The folder that holds this also holds the model answers, which nobody handed in.
_STORE = "assignment.sqlite"
_NOTHING_EXPECTED = Expected()
_ONLY_DATA = message("only-data")

_Sent = TypeVar("_Sent", bound=Submission | Problem)
# Takes a file's name and contents, and returns what its copy is called.
Keeper = Callable[[str, bytes], str]


def read_submissions(
    paths: Iterable[Path], expected: Expected = _NOTHING_EXPECTED, keep: Keeper | None = None
) -> Iterator[Finding]:
    """A file that cannot be read gives a `Problem`, and the rest are still read. All are given to `keep`."""
    gatherer = _Gatherer(expected, keep)
    for path in paths:
        gatherer.add_path(path)
    return gatherer.findings()


def read_with_scans(
    paths: Iterable[Path], expected: Expected, keep: Keeper, tray: Path
) -> tuple[list[Finding], list[Scanned]]:
    """Like `read_submissions`, but files of pages are set apart. Those in zips are unpacked into `tray`."""
    gatherer = _Gatherer(expected, keep, tray)
    for path in paths:
        gatherer.add_path(path)
    return list(gatherer.findings()), list(gatherer.scans())


def read_upload(
    name: str, data: bytes, expected: Expected = _NOTHING_EXPECTED, keep: Keeper | None = None
) -> Iterator[Finding]:
    gatherer = _Gatherer(expected, keep)
    gatherer.add(_Origin(name, name, name, None), lambda: data)
    return gatherer.findings()


@dataclass(frozen=True, slots=True)
class _Origin:
    source: str
    # Like `source`, but the same from whichever folder the command is run.
    full_path: str
    name: str
    account: Account | None
    # How many zips it lies inside.
    depth: int = 0
    copy: str = ""
    # Where it lies, unless it is in a zip.
    path: Path | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


class _Gatherer:
    def __init__(self, expected: Expected, keep: Keeper | None, tray: Path | None = None) -> None:
        self._tray = tray
        self._scans: list[Scanned] = []
        self._expected = expected
        self._keeper = keep
        self._finder = FieldFinder(expected)
        self._found: list[Finding] = []
        self._returned_data: list[_Origin] = []
        self._participants: dict[str, Participant] = {}
        self._allowance = ZipAllowance()

    def findings(self) -> Iterator[Finding]:
        for finding in self._found:
            yield finding if isinstance(finding, Note) else self._as_listed(finding)
        yield from self._about_returned_data()

    def _about_returned_data(self) -> Iterator[Finding]:
        """A student who sent nothing else has sent the wrong file, which is not the same as no work."""
        sent = [
            *(each for each in self._found if not isinstance(each, Note)),
            *(s.about for s in self._scans),
        ]
        senders = {each.account.value for each in sent if each.account}
        passed_over = []
        for origin in self._returned_data:
            if origin.account and origin.account.value not in senders:
                why = message("one-then-another", _ONLY_DATA, message("ask-for-sheet"))
                yield self._as_listed(Problem(origin.source, why, account=origin.account, file=origin.copy))
            else:
                passed_over.append(origin.source)
        if passed_over:
            others = f" Passed over too: {counted(len(passed_over) - 1, 'other data file')}."
            yield Note(passed_over[0], _ONLY_DATA.in_english + (others if passed_over[1:] else ""))

    def scans(self) -> Iterator[Scanned]:
        for scan in self._scans:
            yield replace(scan, about=self._as_listed(scan.about), problem=self._as_listed(scan.problem))

    def _as_listed(self, finding: _Sent) -> _Sent:
        """With what Moodle's worksheet says about its sender."""
        account = finding.account
        listed = self._participants.get(account.value) if account and account.kind == "participant" else None
        if not (account and listed):
            return finding
        finding = replace(finding, account=replace(account, identifiers=listed.identifiers))
        if isinstance(finding, Submission):
            return replace(finding, time=listed.submitted, clock=listed.clock, draft=listed.draft)
        return finding

    def add_path(self, path: Path) -> None:
        if not path.is_dir():
            self._add_file(path)
            return
        before = self._files_seen()
        for folder, folders, files in os.walk(path, onerror=self._add_unopened_folder):
            folders[:] = sorted(name for name in folders if not is_clutter([name]))
            if _STORE in files:
                folders.clear()
                self._found.append(
                    Note(folder, "This is an assignment's private folder, so it was not read.")
                )
                continue
            for name in sorted(files):
                if not is_clutter([name]):
                    self._add_file(Path(folder, name))
        if self._files_seen() == before:
            self._found.append(Problem(str(path), message("folder-empty")))

    def _files_seen(self) -> int:
        return len(self._found) + len(self._scans) + len(self._returned_data)

    def _add_unopened_folder(self, error: OSError) -> None:
        self._found.append(Problem(str(error.filename), limits.refused_by_system(error)))

    def _add_file(self, path: Path) -> None:
        account = account_of(path.parts, self._expected.students)
        source = path.name if self._expected.are_uploads else str(path)
        origin = _Origin(source, os.path.realpath(path), path.name, account, path=path)
        # A copier's file of a whole pile is read a page at a time, so it may be larger.
        if (
            self._may_have_pages(origin)
            and os.access(path, os.R_OK)
            and path.stat().st_size > limits.FILE_BYTES
        ):
            self._set_apart(origin, b"", Problem(origin.source, ""))
            return
        # A download of a whole class's work is read a file at a time, so it may be larger.
        self.add(origin, (lambda: path) if origin.suffix == ".zip" else partial(read_file, path))

    def add(self, origin: _Origin, load: Callable[[], bytes | Path]) -> None:
        content: bytes | Path = b""
        try:
            content = load()
            if self._may_have_pages(origin) and isinstance(content, bytes) and content:
                self._add_pages(origin, content)
                return
            # What a zip holds is kept, and the zip itself only if it cannot be opened.
            if origin.suffix != ".zip":
                origin = self._copied(origin, content)
            if isinstance(content, Path):
                self._add_zip(origin, content)
            else:
                self._add_bytes(origin, content)
        except UnreadableError as error:
            self._note(self._copied(origin, content), [Problem(origin.source, error.reason)])

    def _may_have_pages(self, origin: _Origin) -> bool:
        return self._tray is not None and origin.suffix in (".pdf", *_PICTURE_SUFFIXES)

    def _add_pages(self, origin: _Origin, data: bytes) -> None:
        """A scan or a photo is kept as its pages, which are smaller and hold no location."""
        if origin.suffix != ".pdf" and not data.startswith(b"%PDF-"):
            self._set_apart(origin, data, Problem(origin.source, ""))
            return
        from problemgen.lms.reading.pdf_forms import read_pdf

        found = read_pdf(origin.source, data, self._expected)
        if isinstance(found, Problem) and found.has_only_pages:
            self._set_apart(self._copied(origin, data) if found.identity else origin, data, found)
            return
        origin = self._copied(origin, data)
        self._note(origin, [found])
        if isinstance(found, Submission) and found.drawn_on:
            self._set_apart(origin, data, Problem(origin.source, "", found.identity), found.answers)

    def _set_apart(
        self, origin: _Origin, data: bytes, problem: Problem, typed: dict[str, str] | None = None
    ) -> None:
        assert self._tray
        path = origin.path or self._tray / str(len(self._scans))
        if not origin.path:
            path.write_bytes(data)
        about = Submission(
            origin.source,
            typed or {},
            identity=problem.identity,
            account=origin.account,
            origin=origin.full_path,
        )
        stem = PurePosixPath(origin.name).stem
        problem = replace(problem, account=origin.account, identifiers=(stem,), file=origin.copy)
        self._scans.append(Scanned(path.absolute(), origin.name, about, problem))

    def _copied(self, origin: _Origin, content: bytes | Path) -> _Origin:
        if not self._keeper or origin.copy:
            return origin
        try:
            data = read_file(content) if isinstance(content, Path) else content
        except UnreadableError:
            return origin
        return replace(origin, copy=self._keeper(origin.name, data)) if data else origin

    def _note(self, origin: _Origin, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if origin.account and isinstance(finding, Submission):
                # A time inside a student's upload is only their word.
                finding = replace(finding, time=None, clock="")
            if isinstance(finding, Submission):
                finding = replace(finding, origin=origin.full_path)
            if isinstance(finding, Problem) and finding.source == origin.source:
                finding = replace(finding, identifiers=(PurePosixPath(origin.name).stem,))
            self._found.append(
                finding
                if isinstance(finding, Note)
                else replace(finding, account=origin.account, file=origin.copy)
            )

    def _add_bytes(self, origin: _Origin, data: bytes) -> None:
        limits.check_size(len(data))
        if not data:
            raise UnreadableError(message("file-empty"))
        if origin.suffix == ".zip":
            self._add_zip(origin, BytesIO(data))
        elif origin.suffix == ".pdf" or data.startswith(b"%PDF-"):
            from problemgen.lms.reading.pdf_forms import read_pdf

            self._note(origin, [read_pdf(origin.source, data, self._expected)])
        elif origin.suffix in _JSON_SUFFIXES:
            self._note(
                origin, read_answers(origin.source, json_table(data, self._expected.encoding), self._expected)
            )
        elif origin.suffix in _TABLE_SUFFIXES:
            self._add_tables(origin, data)
        else:
            what = (
                message("a-picture")
                if origin.suffix in _PICTURE_SUFFIXES
                else message("a-file", storable(origin.suffix))
            )
            raise UnreadableError(message("not-answers-or-pages" if self._tray else "not-answers", what))

    def _add_tables(self, origin: _Origin, data: bytes) -> None:
        tables = read_tables(data, self._finder.recognises, self._expected.encoding)
        if returned := data_sheets(data, self._expected, self._finder):
            self._returned_data.append(origin)
            tables = [t for t in tables if t.sheet not in returned and any(map(self._finder, t.header))]
            if not tables:
                return
        if origin.account is None and is_worksheet(tables[0]):
            listed = {person.number: person for person in participants(tables[0], self._expected)}
            self._participants |= listed
            extensions = (
                Extension(each.account, each.extension) for each in listed.values() if each.extension
            )
            remark = f"Read as Moodle's worksheet of {len(listed)} participants."
            self._found.append(Note(origin.source, remark, tuple(extensions)))
            return
        for table in tables:
            try:
                self._note(origin, read_answers(origin.source, table, self._expected))
            except UnreadableError as error:
                # Instructions or totals often have a sheet of their own.
                has_answers = table is tables[0] or any(map(self._finder, table.header))
                source = f"{origin.source}, sheet '{table.sheet}'" if table.sheet else origin.source
                self._note(
                    origin, [Problem(source, error.reason) if has_answers else Note(source, str(error))]
                )

    def _add_zip(self, origin: _Origin, file: Path | BytesIO) -> None:
        if origin.depth == limits.ZIP_DEPTH:
            raise UnreadableError(message("zip-too-deep", origin.depth))
        if origin.depth == 0:
            self._allowance = ZipAllowance()
        with open_zip(file) as archive:
            members = files_in(archive)
            self._allowance.spend(members)
            for member in members:
                self.add(self._inside(origin, member), partial(unpack, archive, member))

    def _inside(self, origin: _Origin, member: ZipInfo) -> _Origin:
        # Names inside a student's own zip are the student's choice.
        account = origin.account or account_of(path_of(member), self._expected.students)
        if account and account.kind == "participant" and not account.zipped:
            account = replace(account, zipped=member.date_time)
        return _Origin(
            f"{origin.source}: {member.filename}",
            f"{origin.full_path}: {member.filename}",
            path_of(member)[-1],
            account,
            origin.depth + 1,
        )
