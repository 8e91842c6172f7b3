"""What a student wrote for one answer, as pictures that a page or a PDF can hold."""

from base64 import b64encode

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Mark
from problemgen.course.store.paper_contents import WrittenBox
from problemgen.render.documents import Writing


def writing_of(store: Store, mark: Mark) -> tuple[Writing, ...]:
    """The answer's box, unless it is known to be empty, and then each picture that was attached to it."""
    own = _own_writing(store, mark, store.scans.box(mark.box)) if mark.box else []
    return (*own, *(_whole_page(store, scan) for scan in mark.attached))


def _own_writing(store: Store, mark: Mark, written: WrittenBox) -> list[Writing]:
    """An answer that is not in its box is shown by the sides on which it may stand."""
    is_read = written.kind != "picture"
    is_answered = bool(mark.retyped or written.text) if is_read else not mark.typed.strip()
    if written.is_bare and is_answered:
        sides = [side.id for side in store.scans.with_loose_ink(mark.sheet)]
        sides.sort(key=lambda scan: scan != written.scan)
        if sides:
            return [_whole_page(store, scan, is_read and scan == sides[0]) for scan in sides]
    return [crop_of(store, written)] if written.text or not written.blank else []


def crop_of(store: Store, written: WrittenBox) -> Writing:
    """The whole page stands in for a box that could not be found on it."""
    png, is_read = store.scans.crop(written.id), written.kind != "picture"
    return Writing(_uri(png), written.scan, is_read) if png else _whole_page(store, written.scan, is_read)


def _whole_page(store: Store, scan: int, is_read: bool = False) -> Writing:
    png = store.files.path(store.scans.page(scan).image).read_bytes()
    return Writing(_uri(png), scan, is_read, is_page=True)


def _uri(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
