"""The columns of a table that say who each row is."""

import re
from dataclasses import dataclass

from problemgen.lms.exchange import IdKind
from problemgen.lms.tables.headings import Role, role_of
from problemgen.support.tables.cells import Cell
from problemgen.support.tables.table import Row, Table
from problemgen.support.tables.tidying import fold, tidy
from problemgen.support.tables.workbooks import KEPT_DIGITS

# In order of preference as a student's id.
ID_KINDS: tuple[IdKind, ...] = ("number", "username", "email", "canvas", "participant")

_PARTICIPANT = re.compile(r"Participant (\d+)", re.IGNORECASE)
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
# Ids such as `may.20`, `2019/1/23` and `01/02/27` only look like dates. These shapes are a spreadsheet's own.
_REWRITTEN = re.compile(
    r"\d\d?[-./ ] ?(?!june|july)[^\W\d]{3,4}\.?(?:[-./ ] ?\d{2,4})?"
    r"|(?:\d\d?[-./]\d\d?[-./]\d{4}|\d{4}[-/]\d\d[-/]\d\d)(?:[ T]\d\d?:\d\d(?::\d\d)?)?"
    r"|\d\d?:.*|#.*",
    re.IGNORECASE,
)
_FORMATTED_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[, ]\d{3})+)(?:\.0+)?")
_NAME_SUFFIX = re.compile(
    r"[js]n?r|ii|iii|iv|esq|dr|prof|phd|dphil|mphil|msc|bsc|dsc|mba|mph|mres|llb|llm|psyd|dds|dvm|cpa|cfa|frs"
)
# These are given names or initials too: `Wang, Meng`, `Rahman, Md`, `LI, MA`.
_NAMELIKE_SUFFIX = re.compile(r"[BM](?:A|S|Eng|Ed)|MD|JD|EdD|RN|PE|[CO]BE|MBE|V|VI")
_SUMMARIES = {"total", "totals", "sum", "average", "mean", "median", "overallaverage", "pointspossible"}


def identifier(cell: Cell) -> str:
    """Without Brightspace's `#`, or the separators and `.0` that a number gains on export."""
    text = tidy(cell.text).lstrip("#'")
    if number := _FORMATTED_NUMBER.fullmatch(text):
        return re.sub("[, ]", "", number[1])
    return text


def is_ruined(cell: Cell) -> bool:
    """Whether a spreadsheet has lost some of an id."""
    if cell.kind in ("number", "calculated"):
        return len(cell.text.lstrip("0")) > KEPT_DIGITS
    if cell.kind == "verbatim":
        return False
    text = cell.text.strip()
    if _ROUNDED.fullmatch(text):
        return True
    return bool(cell.damage and (cell.kind != "text" or _REWRITTEN.fullmatch(text)))


def _given_name_first(whole: str) -> str:
    """`Lee, Ann, PhD` becomes `Ann Lee, PhD`, which itself stays as it is."""
    family, *rest = (part.strip() for part in whole.split(","))
    is_whole_name = (" " in family or len(rest) > 1) and not family.isupper()
    suffixes = [part for part in rest if _is_suffix(part, is_whole_name)]
    given = [part for part in rest if part and part not in suffixes]
    return ", ".join([f"{given[0]} {family}", *suffixes]) if len(given) == 1 else whole


def _is_suffix(part: str, after_whole_name: bool) -> bool:
    words = part.replace("Ph. D", "PhD").replace(".", "").split()
    return bool(words) and all(
        _NAME_SUFFIX.fullmatch(word.lower()) or (after_whole_name and _NAMELIKE_SUFFIX.fullmatch(word))
        for word in words
    )


@dataclass(frozen=True, slots=True)
class People:
    """The role of each column of a table."""

    roles: list[Role | None]

    @classmethod
    def of(cls, table: Table) -> "People":
        folded = {fold(heading) for heading in table.header}
        from_canvas = bool(folded & {"sisuserid", "sisloginid"}) or {"student", "id", "section"} <= folded
        roles = [role_of(heading) for heading in table.header]
        for column, role in enumerate(roles):
            values = (tidy(row.cells[column].text) for row in table.rows if not row.cells[column].blank)
            values = (value for value in values if fold(value) not in _SUMMARIES)
            if role == "id" and from_canvas:
                roles[column] = "canvas"
            elif role == "participant" and not all(map(_PARTICIPANT.fullmatch, values)):
                roles[column] = "id"
        student = table.column("student")
        # Beside a column of names, `student` holds ids.
        if student is not None and not from_canvas and roles.count("name") + roles.count("last") > 1:
            roles[student] = "id"
        return cls(roles)

    def columns(self, *roles: Role) -> list[int]:
        return [column for role in roles for column, own in enumerate(self.roles) if own == role]

    def text(self, row: Row, role: Role) -> str:
        return next(filter(None, (tidy(row.cells[column].text) for column in self.columns(role))), "")

    def name(self, row: Row) -> str:
        first, last, whole = (self.text(row, role) for role in ("first", "last", "name"))
        if first and not last and first not in whole:
            # Beside `Vorname` or `Prénom`, the heading `Name` or `Nom` means the surname.
            last = whole
        if last and (first or not whole):
            return f"{first} {last}".strip()
        return _given_name_first(whole) or first

    def identifiers(self, row: Row) -> dict[IdKind, str]:
        found: dict[IdKind, str] = {}
        for kind in ID_KINDS:
            for column in self.columns(kind):
                if (value := identifier(row.cells[column])) and not is_ruined(row.cells[column]):
                    found.setdefault(kind, value.rpartition(" ")[2] if kind == "participant" else value)
        return found

    def is_summary(self, row: Row) -> bool:
        """Whether a row holds totals or Canvas's maximum points in place of a person."""
        first = next(cell for cell in row.cells if not cell.blank)
        if fold(first.text) not in _SUMMARIES:
            return False
        others = (row.cells[column] for column in self.columns("id", *ID_KINDS, "name", "first", "last"))
        # A total may add up a column of numeric ids as well.
        return all(cell is first or cell.blank or cell.number is not None for cell in others)
