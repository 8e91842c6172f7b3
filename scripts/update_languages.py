"""Brings the supplied .po files up to date with the source, and lists what is left to translate.

Run it as `python -m scripts.update_languages`.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract

import problemgen
from problemgen.bundled import TEMPLATES
from problemgen.render.templating import DIALECT
from problemgen.support.languages.catalogues import FOLDER
from problemgen.support.languages.po_files import (
    DATE_FORM,
    DECIMAL_MARK,
    catalogue_in,
    forms_of,
    placeholders,
)
from problemgen.support.languages.starting import ADVICE, po_bytes
from problemgen.support.messages import sentences

PACKAGE = Path(problemgen.__file__).parent
COMMENT = f"# Model-translated, and not yet reviewed by a native speaker.\n{ADVICE}"
SETTINGS = {
    DECIMAL_MARK: "A point or a comma. With a comma, lists take semicolons.",
    DATE_FORM: "A Unicode date pattern: d is the day, MMM the month, y the year and EEE the weekday.",
}
JINJA = {name: value for name, value in DIALECT.items() if name.endswith("_string")} | {"silent": "false"}
SOURCES = (
    ("python", PACKAGE, "*.py"),
    ("jinja2.ext:babel_extract", TEMPLATES, "*.html"),
    ("jinja2.ext:babel_extract", TEMPLATES, "*.txt"),
    ("javascript", TEMPLATES, "*.js"),
)


def wanted() -> Catalog:
    """Everything that there is to translate."""
    catalogue = Catalog()
    for (context, english), advice in SETTINGS.items():
        catalogue.add(english, context=context, auto_comments=[advice])
    for place, (_, english, comments, context) in _marked():
        catalogue.add(english, locations=[(place, None)], auto_comments=comments, context=context)
    for code, english in sentences().items():
        forms = forms_of(english)
        if _has_words(forms[0]):
            catalogue.add(forms if len(forms) > 1 else english, auto_comments=[f"A reason: {code}"])
    return catalogue


def _marked() -> Iterator[tuple[str, tuple]]:
    for method, folder, pattern in SOURCES:
        keywords = {"gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
        if folder == TEMPLATES:
            keywords["_"] = None
        for path in sorted(folder.rglob(pattern)):
            source = path.read_bytes()
            if b"gettext(" in source or (folder == TEMPLATES and b"_(" in source):
                for found in extract(method, BytesIO(source), keywords, ["Translators:"], JINJA, True):
                    yield path.relative_to(folder).as_posix(), found


def _has_words(english: str) -> bool:
    for name in placeholders(english):
        english = english.replace(f"{{{name}}}", "")
    return any(character.isalpha() for character in english)


def updated(path: Path, template: Catalog) -> Catalog:
    old = catalogue_in(path.read_text("utf-8"), str(path))
    new = Catalog()
    new.mime_headers = old.mime_headers
    for entry in template:
        if entry.id:
            own = entry.clone()
            known = old.get(entry.id, entry.context)
            if known and forms_of(known.id) == forms_of(entry.id):
                own.string = known.string
            new[own.id] = own
    return new


def untranslated(catalogue: Catalog) -> list[str]:
    return [forms_of(entry.id)[0] for entry in catalogue if entry.id and not all(forms_of(entry.string))]


if __name__ == "__main__":
    template = wanted()
    for file in sorted(FOLDER.glob("*.po")):
        catalogue = updated(file, template)
        file.write_bytes(po_bytes(catalogue, COMMENT))
        for english in untranslated(catalogue):
            print(f"{file.name}: {english}")
