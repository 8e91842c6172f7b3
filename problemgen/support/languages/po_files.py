"""Reads a .po file, and refuses one that would fail later, in front of a student."""

import re
from datetime import UTC, datetime
from gettext import c2py
from io import StringIO
from string import Formatter

from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from problemgen.errors import UserError
from problemgen.support.translation import ENGLISH, LANGUAGE_CODE, Language

# These two entries are settings, by their context and their English.
DECIMAL_MARK = ("decimal mark", ENGLISH.decimal_mark)
DATE_FORM = ("date and time", ENGLISH.date_form)

_KEYWORD = r"(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(\[\d+\])?)"
_LINE = re.compile(rf'(#.*|({_KEYWORD}\s+)?"([^"\\]|\\.)*")?')
_BROKEN = (
    "this entry is broken. It needs a msgid and then a msgstr, "
    "or one msgstr[n] for each form that the header's Plural-Forms counts."
)
_COUNTS_TRIED = range(200)


def language_in(text: str, place: str, is_own: bool) -> Language:
    catalogue = catalogue_in(text, place)
    code = (catalogue.locale_identifier or "").replace("_", "-")
    if not re.fullmatch(LANGUAGE_CODE, code):
        raise UserError(f'{place}: its header needs a line such as "Language: nl\\n".')
    _check_plural_rule(catalogue, place)
    translations = {}
    for entry in catalogue:
        forms = forms_of(entry.string)
        if entry.id and all(form.strip() for form in forms) and not entry.fuzzy:
            _check_placeholders(entry, f"{place}, line {entry.lineno}")
            translations[entry.context or "", forms_of(entry.id)[0]] = forms
    language = Language(
        code,
        decimal_mark=translations.get(DECIMAL_MARK, DECIMAL_MARK[1:])[0].strip(),
        date_form=translations.get(DATE_FORM, DATE_FORM[1:])[0],
        own_file=text if is_own else "",
        plural_rule=catalogue.plural_expr,
        translations=translations,
    )
    _check_settings(language, place)
    return language


def catalogue_in(text: str, place: str) -> Catalog:
    _check_lines(text, place)
    try:
        return read_po(StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise UserError(f"{place}, line {error.lineno + 1}: {_BROKEN}") from None
    except (ValueError, LookupError) as error:
        raise UserError(f"{place}: its header or an entry cannot be read: {error}.") from None


def _check_lines(text: str, place: str) -> None:
    """Babel takes a lost quotation mark or a lost msgid in silence, and garbles the entry."""
    before = ""
    for number, line in enumerate(text.split("\n"), 1):
        if not (match := _LINE.fullmatch(line.strip())):
            raise UserError(
                f'{place}, line {number}: this is not a line of a .po file. Write it as msgstr "…", '
                'with \\" for a quotation mark inside.'
            )
        if match["keyword"] == "msgstr" and before != "msgid":
            raise UserError(f"{place}, line {number}: {_BROKEN}")
        before = match["keyword"] or before


def forms_of(wording: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(wording) if isinstance(wording, tuple | list) else (wording or "",)


def placeholders(wording: str) -> set[str]:
    """Each as it is written between its braces."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(wording)
        if name is not None
    }


def _check_placeholders(entry: Entry, place: str) -> None:
    english = forms_of(entry.id)
    try:
        offered = set().union(*map(placeholders, english))
        used = [placeholders(form) for form in forms_of(entry.string)]
    except ValueError:
        raise UserError(f"{place}: a brace has no partner. Write {{{{ or }}}} for a brace itself.") from None
    # A form may spell its count out, as in "one mark".
    needed = offered - {"count", "0"} if entry.pluralizable else offered
    for own in used:
        if unknown := own - offered:
            fault = f"has {{{min(unknown)}}}, which the English does not"
        elif missing := needed - own:
            fault = f"lacks {{{min(missing)}}}"
        else:
            continue
        raise UserError(f"{place}: the translation of '{english[0]}' {fault}. Copy placeholders unchanged.")


def _check_plural_rule(catalogue: Catalog, place: str) -> None:
    try:
        chosen = set(map(c2py(catalogue.plural_expr), _COUNTS_TRIED))
    except (ValueError, ArithmeticError):
        chosen = {-1}
    if not chosen <= set(range(catalogue.num_plurals)):
        raise UserError(
            f"{place}: the header's Plural-Forms must give a form from 0 to nplurals - 1 for every n, "
            "as in: nplurals=2; plural=(n != 1);"
        )


def _check_settings(language: Language, place: str) -> None:
    if language.decimal_mark not in (".", ","):
        raise UserError(f"{place}: the entry 'decimal mark' must be a point or a comma.")
    try:
        language.time(datetime.now(UTC))
    except (ValueError, LookupError, NotImplementedError):
        raise UserError(
            f"{place}: the entry 'date and time' must be a pattern such as dd.MM.y HH:mm, "
            "with any other letters between apostrophes."
        ) from None
