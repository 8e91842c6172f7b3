"""Links as addresses: where the server is, private/links.csv, and assistants."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problemgen.course import access
from problemgen.course.handin.matching import find_sheets
from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Link, Role
from problemgen.course.store.database import dump, load
from problemgen.errors import UserError, did_you_mean
from problemgen.lms.tables.writing import table_bytes
from problemgen.support.files import write_whole

_BASE_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w.~-]+)*", re.IGNORECASE)
_PATHS = {"student": "/s/{}/", "instructor": "/d/{}/", "assistant": "/d/{}/marking/"}
_NAME_CHARACTERS = 60


@dataclass(frozen=True, slots=True)
class Addresses:
    # Where the server last listened, and where the instructor says it is reached.
    local: str = "http://127.0.0.1:8000"
    public: str = ""


@dataclass(frozen=True, slots=True)
class LinkRequest:
    base_url: str | None
    # These two name assistants, and the next two students.
    added: Sequence[str]
    removed: Sequence[str]
    revoked: Sequence[str]
    shown: Sequence[str]
    revoke_desk: bool
    mail_merge: Path | None


def change_links(store: Store, request: LinkRequest, who: str) -> Iterator[str]:
    """Reports each change as it is made, since a later one may be refused."""
    named = [sheet.student.id for sheet in find_sheets(store, (*request.revoked, *request.shown))]
    if request.base_url is not None:
        remember(store, public=read_base_url(request.base_url))
    for name in request.removed:
        yield f"Revoked the link of {remove_assistant(store, name, who)}."
    for name in request.added:
        add_assistant(store, name, who)
    for sheet in find_sheets(store, request.revoked):
        replace_link(store, "student", sheet.student.id, who)
        yield f"Revoked the old link of {sheet.student.id}."
    if request.revoke_desk:
        replace_link(store, "instructor", "", who)
    if request.mail_merge:
        yield f"For a mail merge: {write_mail_merge(store, request.mail_merge)}"
    yield from announce(store, named)


def read_base_url(text: str) -> str:
    """The address without its last slash. The word `none` gives an empty one."""
    if (url := text.strip().rstrip("/")).casefold() == "none":
        return ""
    if not _BASE_URL.fullmatch(url):
        raise UserError(f"'{text}' is not a base URL. Write it like https://maths.example.edu/homework1.")
    return url


def addresses(store: Store) -> Addresses:
    path = store.private / "address.json"
    return load(Addresses, path.read_text(encoding="utf-8")) if path.exists() else Addresses()


def remember(store: Store, **changes: str) -> None:
    write_whole(store.private / "address.json", dump(replace(addresses(store), **changes)).encode())


def base_url(store: Store) -> str:
    known = addresses(store)
    return known.public or known.local


def address_of(store: Store, link: Link) -> str:
    return _address(base_url(store), link)


def _address(base: str, link: Link) -> str:
    return base + _PATHS[link.role].format(link.token)


def student_links(store: Store) -> dict[str, str]:
    """Each student's address by id, made now if need be."""
    base = base_url(store)
    with store.writing():
        ids = [sheet.student.id for sheet in store.sheets()]
        return {id: _address(base, access.link_for(store, "student", id)) for id in ids}


def write_links(store: Store) -> Path:
    path = store.private / "links.csv"
    write_whole(path, table_bytes(".csv", ["id", "url"], student_links(store).items()), private=True)
    return path


def mail_merge(store: Store, suffix: str = ".csv") -> bytes:
    """Like links.csv, with the name and email address that a mail merge needs."""
    urls, students = student_links(store), [sheet.student for sheet in store.sheets()]
    rows = [(each.id, each.name, each.identifiers.get("email", ""), urls[each.id]) for each in students]
    return table_bytes(suffix, ["id", "name", "email", "url"], rows)


def write_mail_merge(store: Store, path: Path) -> Path:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f"{path}: name a file that ends in .csv or .xlsx.")
    store.check_not_handed_out(path)
    write_whole(path, mail_merge(store, path.suffix.lower()), private=True)
    return path


def announce(store: Store, students: Iterable[str] = ()) -> list[str]:
    """Brings links.csv up to date. The lines give it, the staff's links and these students'."""
    desk, urls = access.link_for(store, "instructor"), student_links(store)
    return [
        f"Students' links: {write_links(store)}",
        *(f"Student {id}: {urls[id]}" for id in students),
        *(f"Assistant {link.name}: {address_of(store, link)}" for link in assistants(store)),
        f"Your desk (keep this link secret): {address_of(store, desk)}",
    ]


def replace_link(store: Store, role: Role, name: str, who: str) -> Link:
    with store.writing():
        access.revoke(store, role, name, who)
        link = access.link_for(store, role, name)
    write_links(store)
    return link


def assistants(store: Store) -> list[Link]:
    return [link for link in access.links(store) if link.role == "assistant"]


def add_assistant(store: Store, name: str, who: str) -> Link:
    name = " ".join(name.split())
    if not (name and name.isprintable()) or len(name) > _NAME_CHARACTERS or name.casefold() == "instructor":
        raise UserError(f"Give the assistant's own name, in up to {_NAME_CHARACTERS} characters.")
    with store.writing():
        if known := _assistant(store, name):
            return known
        store.log(who, None, f"Made a link for assistant {name}.")
        return access.link_for(store, "assistant", name)


def remove_assistant(store: Store, name: str, who: str) -> str:
    """Returns the name as it was first given."""
    if not (link := _assistant(store, name)):
        near = did_you_mean(name, (link.name for link in assistants(store)))
        raise UserError(f"No assistant called '{name}' has a link.{near}")
    access.revoke(store, "assistant", link.name, who)
    return link.name


def _assistant(store: Store, name: str) -> Link | None:
    return next((link for link in assistants(store) if link.name.casefold() == name.casefold()), None)
