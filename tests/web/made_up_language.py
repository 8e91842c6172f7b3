"""A made-up language, in which any English that is left stands out."""

import re
from html import unescape

from problemgen.support.languages.catalogues import FOLDER
from problemgen.support.languages.po_files import DATE_FORM, DECIMAL_MARK, catalogue_in, forms_of
from problemgen.support.languages.starting import po_bytes

# The translation of everything, around its placeholders. As markup it would vanish from a page.
MADE_UP = "<q>'ø"


def made_up_file(path):
    catalogue = catalogue_in((FOLDER / "de.po").read_text("utf-8"), "de.po")
    for entry in catalogue:
        if entry.id and (entry.context, entry.id) not in (DATE_FORM, DECIMAL_MARK):
            forms = [" ".join([MADE_UP, *re.findall(r"\{\w[^}]*\}", form)]) for form in forms_of(entry.id)]
            entry.string = tuple(forms) if entry.pluralizable else forms[0]
    catalogue.delete(*reversed(DATE_FORM))
    path.write_bytes(po_bytes(catalogue, "#").replace(b"Language: de", b"Language: xx"))


def english_in(text, known):
    known += " Student One Two UTC sqrt frac ln inf problemgen"
    return set(re.findall(r"[^\W\d_]{3,}", text)) - set(re.findall(r"\w+", known))


def text_of(html):
    assert "<q>" not in html
    html = re.sub(r"<(script|style).*?</\1>", " ", html, flags=re.S)
    # A formula is spoken in English, and has to say so.
    html = re.sub(r'<(svg|span) class="\w+" lang="en".*?</\1>', " ", html, flags=re.S)
    spoken = re.findall(r'(?:aria-label|alt|placeholder|data-title)="([^"]*)"', html)
    return unescape(" ".join([re.sub("<[^>]*>", " ", html), *spoken]))
