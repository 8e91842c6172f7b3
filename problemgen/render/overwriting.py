"""Whether printing over a PDF would lose someone's work."""

from pathlib import Path
from typing import Any

from problemgen.questions.paper import IDENTITY_FIELD

_NOTES = ("/FreeText", "/Ink", "/Stamp", "/Text")
# The values of an empty text field and of a box that is not ticked.
_EMPTY = ("", "/Off")


def holds_work(path: Path) -> bool:
    """Looks at every object, since some viewers cut filled-in fields off from the form."""
    if not path.exists():
        return False
    import pikepdf

    try:
        with pikepdf.open(path) as pdf:
            arrays = (page.obj.get("/Annots") for page in pdf.pages)
            notes = [note for each in arrays if isinstance(each, pikepdf.Array) for note in each.as_list()]
            entries = (*pdf.objects, *notes)
            return any(_is_work(entry) for entry in entries if isinstance(entry, pikepdf.Dictionary))
    except pikepdf.PasswordError:
        return True
    except pikepdf.PdfError:
        return False


def _is_work(entry: Any) -> bool:
    is_answer_box = entry.get("/T") != IDENTITY_FIELD and ("/T" in entry or "/Parent" in entry)
    return entry.get("/Subtype") in _NOTES or (is_answer_box and entry.get("/V", "") not in _EMPTY)
