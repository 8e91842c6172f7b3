"""A student's own words are read, and are the ones that come back to them."""

import pytest

from problemgen import judge


@pytest.mark.parametrize(
    ("typed", "words"),
    [("mindestens 21", "mindestens"), ("weniger als 21", "weniger als"), ("21 außer", "außer")],
)
def test_a_reason_quotes_what_was_typed(typed, words):
    result = judge("21", typed, language="de")
    assert result.credit is None
    assert result.reason == f"'{words}' hat hier keine Bedeutung: Geben Sie nur den Wert an, ohne Wörter."


@pytest.mark.parametrize(("language", "word"), [("de", "bis"), ("es", "a"), ("fr", "à")])
def test_a_range_is_shown_with_the_languages_word(language, word):
    result = judge("[1, 2]", f"1 {word} 2", kind="interval", ends_count=False, language=language)
    assert result.credit == 1
    assert f" {word} " in result.read_as


@pytest.mark.parametrize("typed", ["2 Min.", "120 Sek.", "120 Sek"])
def test_german_abbreviations_of_time(typed):
    assert judge("2", typed, unit="min", language="de").credit == 1


def test_the_french_abbreviation_of_minutes():
    assert judge("25", "25 mn", unit="min", language="fr").credit == 1
