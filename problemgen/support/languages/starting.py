"""A new .po file for a user to fill in: what `problemgen new nl.po` writes."""

import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from problemgen.errors import UserError
from problemgen.support.files import write_whole
from problemgen.support.languages.catalogues import FOLDER, SUFFIX, find_language, supplied_codes
from problemgen.support.languages.po_files import DATE_FORM, DECIMAL_MARK, catalogue_in, forms_of
from problemgen.support.translation import ENGLISH, LANGUAGE_CODE, Language, locale_of

# A test keeps every supplied file complete, so any of them lists all that there is to translate.
_COMPLETE = FOLDER / f"de{SUFFIX}"
# The context of the entry that has a line for each word that students may type.
_TYPED_WORDS = "typed words"
ADVICE = """\
# problemgen's wording. Write each translation after msgstr; an empty one stays in English.
# Copy {placeholders} unchanged, in any order. **Stars** make bold or italic type.
# With a decimal comma, lists take semicolons: say so wherever the English says commas."""


def start_language(path: Path, original: str | None = None) -> None:
    """Its name gives its code. It starts from `original`, or from the supplied language of that code."""
    code = path.stem.replace("_", "-")
    if not re.fullmatch(LANGUAGE_CODE, code):
        raise UserError(f"{path}: name it after its language's code, such as nl.po or pt-BR.po.")
    if path.exists():
        raise UserError(f"{path} already exists, so nothing was written. Choose another name.")
    family = code.partition("-")[0]
    known = find_language(original or (family if family in supplied_codes() else ENGLISH.code))
    catalogue = Catalog(locale=code.replace("-", "_"))
    if known.code.partition("-")[0] == family and known.translations:
        count = max(map(len, known.translations.values()))
        catalogue.mime_headers = [("Plural-Forms", f"nplurals={count}; plural={known.plural_rule};")]
    settings = _settings(code, known)
    for entry in catalogue_in(_COMPLETE.read_text("utf-8"), str(_COMPLETE)):
        if not entry.id:
            continue
        key = (entry.context or "", forms_of(entry.id)[0])
        forms = settings.get(key) or known.translations.get(key, ())
        if entry.context == _TYPED_WORDS and not forms:
            forms = (re.sub("=.*", "= ", forms_of(entry.string)[0]),)
        forms = (*forms, *[""] * catalogue.num_plurals)[: catalogue.num_plurals]
        entry.string = forms if entry.pluralizable else forms[0]
        catalogue[entry.id] = entry
    write_whole(path, po_bytes(catalogue, ADVICE))


def _settings(code: str, known: Language) -> dict[tuple[str, str], tuple[str, ...]]:
    """Unicode's decimal mark and date form for the language, unless a file for it has its own."""
    locale = locale_of(code)
    if locale is None or known.code == code:
        return {}
    has_comma = locale.number_symbols["latn"]["decimal"] == ","
    return {
        DECIMAL_MARK: ("," if has_comma else ".",),
        DATE_FORM: (f"{locale.date_formats['medium']} HH:mm",),
    }


def po_bytes(catalogue: Catalog, comment: str) -> bytes:
    """With a header that has no date, so that the file changes only when its wording does."""
    for entry in catalogue:
        # Babel takes "10% of" for a placeholder.
        entry.flags.clear()
    entries = BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    header = [
        f"Language: {catalogue.locale_identifier}",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=utf-8",
        "Content-Transfer-Encoding: 8bit",
        f"Plural-Forms: {catalogue.plural_forms}",
    ]
    lines = [comment, 'msgid ""', 'msgstr ""', *(f'"{line}\\n"' for line in header), "", ""]
    return "\n".join(lines).encode() + entries.getvalue()
