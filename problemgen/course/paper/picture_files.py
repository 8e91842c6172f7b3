"""An answer's ink as files, for a marker who is not at the desk."""

from pathlib import Path

from problemgen.course.store.assignment import Store
from problemgen.course.store.contents import Mark
from problemgen.support.files import write_whole


def write_pictures(store: Store, mark: Mark, folder: Path) -> list[Path]:
    """Its box, with the whole page where the box may not hold everything, and its attachments.

    A box in which nothing was read comes with every side on which its answer may stand.
    """
    pictures, scans = {}, list(mark.attached)
    if mark.box:
        box, crop = store.scans.box(mark.box), store.scans.crop(mark.box)
        if crop:
            pictures[f"box-{box.id}.png"] = crop
        if not crop or box.kind == "picture" or store.scans.page(box.scan).strays:
            scans.insert(0, box.scan)
        if not box.text:
            scans += [side.id for side in store.scans.with_loose_ink(mark.sheet)]
    for scan in dict.fromkeys(scans):
        pictures[f"scan-{scan}.png"] = store.files.path(store.scans.page(scan).image).read_bytes()
    for name, data in pictures.items():
        write_whole(folder / name, data, private=True)
    return [folder / name for name in pictures]
