"""Language files, and the current language."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from fontTools.ttLib import TTFont

from problemgen.answers.marker import judge
from problemgen.bundled import TEMPLATES
from problemgen.errors import UserError
from problemgen.support.cores import all_cores
from problemgen.support.languages.catalogues import FOLDER, find_language, kept_language, kept_text
from problemgen.support.languages.starting import po_bytes, start_language
from problemgen.support.messages import message
from problemgen.support.translation import cached_by_language, current_language, gettext, ngettext, speaking
from scripts.update_languages import COMMENT, untranslated, updated, wanted

SUPPLIED = ("de", "es", "fr")
HEADER = 'msgid ""\nmsgstr ""\n"Language: nl\\n"\n"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
PAGE = 'msgid "Page {page} of {pages}"\nmsgstr "Pagina {page} van {pages} – één"\n'
MARKS = 'msgid "{count} mark"\nmsgid_plural "{count} marks"\n'


def own(folder, text, encoding="utf-8"):
    (folder / "nl.po").write_bytes(text.encode(encoding))
    return find_language("nl.po", folder)


def marks(count):
    return ngettext("{count} mark", "{count} marks", count)


def test_the_supplied_files_are_complete_and_up_to_date():
    template = wanted()
    assert len(template) > 700
    for path in (FOLDER / f"{code}.po" for code in SUPPLIED):
        catalogue = updated(path, template)
        assert untranslated(catalogue) == [], "Run `python -m scripts.update_languages`, and translate these."
        assert path.read_text("utf-8") == po_bytes(catalogue, COMMENT).decode(), "Run that script."


@pytest.mark.parametrize("font", ["text", "text-bold", "text-italic", "text-bold-italic"])
def test_the_fonts_have_every_letter_of_the_supplied_languages(font):
    forms = (
        form for code in SUPPLIED for forms in find_language(code).translations.values() for form in forms
    )
    needed = set("".join(forms) + "ÄÖÜÁÉÍÓÚÑ¿¡ÀÂÇÈÊËÎÏÔŒÙÛŸœÿ") - set("\n→")
    with TTFont(TEMPLATES / "fonts" / f"{font}.woff2") as file:
        assert needed - set(map(chr, file.getBestCmap())) == set()


@pytest.mark.parametrize(
    ("code", "counts", "time"),
    [
        ("en", "0 marks|1 mark|1.5 marks|2 marks", "2027-03-05 17:00 CET"),
        ("de", "0 Punkte|1 Punkt|1,5 Punkte|2 Punkte", "Fr., 5. März 2027, 17:00 CET"),
        ("es", "0 puntos|1 punto|1,5 puntos|2 puntos", "vie, 5 mar 2027, 17:00 CET"),
        ("fr", "0 point|1 point|1,5 point|2 points", "ven. 5 mars 2027, 17:00 CET"),
    ],
)
def test_marks_and_dates(code, counts, time):
    with speaking(find_language(code)):
        assert "|".join(map(marks, (0, 1.0, 1.5, 2))) == counts
        assert current_language().time(datetime(2027, 3, 5, 17, tzinfo=ZoneInfo("Europe/Berlin"))) == time


def test_thousands_are_not_set_off_by_the_decimal_mark():
    with speaking(find_language("de")):
        assert "2\N{NO-BREAK SPACE}000 Zeichen" in str(message("too-long", 2000))


def test_a_worker_judges_english_as_its_parent_does():
    judged = partial(judge, "A", "0,5", kind="choice", options=2, wording=["0.5", "1.5"])
    with all_cores(1) as workers:
        assert workers.submit(judged).result().verdict == judged().verdict == "unreadable"


def test_threads_workers_and_caches_keep_languages_apart():
    cached, together = cached_by_language(8)(marks), Barrier(2)

    def speak(code):
        with speaking(find_language(code)):
            together.wait()
            return cached(2), together.wait()

    with ThreadPoolExecutor(2) as threads:
        assert [words for words, _ in threads.map(speak, ("de", "fr"))] == ["2 Punkte", "2 points"]
    assert cached(2) == "2 marks"
    with speaking(find_language("es")), all_cores(1) as workers:
        assert workers.submit(gettext, "Name").result() == "Nombre"


def test_english_loads_no_library_for_languages():
    script = (
        "import problemgen.cli.main, sys; problemgen.load_sheet(['logistic/roc-auc']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "problemgen.support.translation" in loaded and "babel" not in loaded


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_own_file_falls_back_to_english_and_is_kept_whole(tmp_path, start, line_end):
    doubted = '\n#, fuzzy\nmsgid "Name"\nmsgstr "Naam"\n\n' + MARKS + 'msgstr[0] "een punt"\nmsgstr[1] ""\n'
    language = own(tmp_path, start + (HEADER + PAGE + doubted).replace("\n", line_end))
    with speaking(kept_language(kept_text(language))):
        assert gettext("Page {page} of {pages}", page=1, pages=2) == "Pagina 1 van 2 – één"
        assert (gettext("Name"), gettext("Marks"), marks(1.5)) == ("Name", "Marks", "1.5 marks")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            HEADER + PAGE.replace("van {pages}", "van {paginas}"),
            "line 6: the translation of 'Page {page} of {pages}' has {paginas}",
        ),
        (HEADER + PAGE.replace("van {pages}", "van"), "lacks {pages}"),
        (HEADER + PAGE.replace("van {pages}", "van {pages.real}"), "has {pages.real}"),
        (HEADER + PAGE.replace("van {pages}", "van {pages"), "a brace has no partner"),
        (HEADER + PAGE.replace('één"', "één"), "line 7: this is not a line of a .po file"),
        (HEADER + PAGE.replace("één", '"één"'), "line 7: this is not a line of a .po file"),
        (HEADER + MARKS + 'msgstr[0] "a"\nmsgstr[1] "b"\nmsgstr[2] "c"\n', "this entry is broken"),
        (HEADER + 'msgstr "alone"\n', "line 6: this entry is broken"),
        (HEADER.replace("n != 1", "n") + PAGE, "Plural-Forms"),
        (HEADER.replace("n != 1", "n ! 1") + PAGE, "Plural-Forms"),
        (HEADER.replace("nl", "<b>") + PAGE, "header"),
        (PAGE, "Language: nl"),
        ("", "Language: nl"),
        (HEADER + 'msgctxt "decimal mark"\nmsgid "."\nmsgstr "komma"\n', "a point or a comma"),
        (HEADER + 'msgctxt "date and time"\nmsgid "y-MM-dd HH:mm"\nmsgstr "HHH:mm"\n', "must be a pattern"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, text, said):
    with pytest.raises(UserError, match=re.escape(said)):
        own(tmp_path, text)


def test_other_mistakes_name_their_remedy(tmp_path):
    with pytest.raises(UserError, match="Save it as UTF-8"):
        own(tmp_path, HEADER + PAGE, "cp1252")
    with pytest.raises(UserError, match="Give de, en, es, fr"):
        find_language("German")


def test_a_new_file_is_ready_to_use(tmp_path):
    for name in ("pl.po", "es-MX.po"):
        start_language(tmp_path / name)
    with speaking(find_language("pl.po", tmp_path)):
        assert marks(1.5) == "1,5 marks"
    text = (tmp_path / "pl.po").read_text("utf-8")
    assert f'{MARKS}msgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n' in text and '"or = \\n"' in text
    with speaking(find_language("es-MX.po", tmp_path)):
        assert marks(1.5) == "1.5 puntos"
    with pytest.raises(UserError, match="already exists"):
        start_language(tmp_path / "pl.po")
