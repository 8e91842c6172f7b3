"""The export is read back by an independent parser, and marked as Moodle marks: by the first match."""

import math
import re
from base64 import b64decode
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from moodle_xml_parser.parser import parse_bytes

from problemgen.answers.marker import mark
from problemgen.answers.model_answers import model_text
from problemgen.answers.records import Key
from problemgen.course.export_questions import export_quiz
from problemgen.lms.systems.moodle.gaps import gaps_for
from problemgen.lms.systems.moodle.number_gaps import NeedsPersonError
from problemgen.lms.systems.moodle.quiz import Pool, moodle_xml
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sources import load_sheet
from problemgen.support.languages.catalogues import find_language
from problemgen.support.translation import speaking

GAP = re.compile(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}")


@pytest.fixture(scope="module")
def variants():
    (item,) = load_sheet([str(Path(__file__).with_name("mixed.yaml"))]).items
    return draw_pool(item.question, "1", 3)


@pytest.fixture(scope="module")
def export(variants):
    return moodle_xml("Week 1", [Pool(variants)])


def questions(export, kind):
    return ElementTree.fromstring(export.data).findall(f"question[@type='{kind}']")


def gaps(question):
    return GAP.findall(question.findtext("questiontext/text"))


def alternatives(body):
    for alternative in body.split("~"):
        right, percent, text = re.match(r"(=)?(?:%(-?\d+)%)?([^#]+)", alternative).groups()
        yield text, 1 if right else int(percent or 0) / 100


def numerical_credit(body, typed):
    for text, credit in alternatives(body):
        pieces = (re.escape(piece.replace(r"\*", "*")) for piece in re.split(r"(?<!\\)\*", text))
        if re.fullmatch(".*".join(pieces), str(typed).strip(), re.IGNORECASE):
            return credit
    return 0


def gap_for(variants, key):
    """The body of the gap that this key would get as a question's first answer."""
    part = variants[0].parts[0]
    answer = replace(part.answers[0], key=key)
    (own,) = gaps_for([(replace(part, answers=(answer,)), answer)], [()])
    return GAP.fullmatch(own.rows[0][0].cloze(1))[3]


def test_a_decimal_comma_is_read_and_arithmetic_is_not_dropped(variants):
    body = gap_for(variants, Key("number", "0.2463", dp=3))
    for typed in ("0.246", "0,246", ".246", "0.2460", "0,24631", "0.24599"):
        assert numerical_credit(body, typed) == 1, typed
    for typed in (
        "246",
        "0.246/7",
        "0.2463*2",
        "0.246e3",
        "0.246-1",
        "0.246 or 0.3",
        "0.246%",
        "-0.246",
        "10.246",
    ):
        assert numerical_credit(body, typed) == 0, typed
    whole = gap_for(variants, Key("exact", "34600"))
    assert [numerical_credit(whole, t) for t in ("34,600", "34600.0", "34600/7", "346000")] == [1, 1, 0, 0]


def test_a_unit_may_be_typed_but_not_another(variants):
    body = gap_for(variants, Key("number", "523.24", dp=1, unit="g"))
    credits = {"523.2": 1, "523.2g": 1, "523.24 g": 1, "523.2 kg": 0, "523.2kg": 0, "523.2/7 g": 0}
    assert {typed: numerical_credit(body, typed) for typed in credits} == credits


@pytest.mark.parametrize(
    ("value", "settings", "places"),
    [
        ("Phi(9/7)", {"dp": 4}, 5),
        ("Phi(9/7)", {"dp": 4, "tolerance": "0.002"}, 5),
        ("-1/8", {"dp": 2}, 3),
        ("1/3000", {"dp": 2}, 3),
        ("-1/3000", {"dp": 2, "tolerance": "0.02"}, 3),
        ("9.996", {"dp": 2}, 3),
        ("40/3", {"dp": 0}, 1),
        ("52.3", {"tolerance": "1%"}, 2),
        ("1/3", {"tolerance": "0.00001"}, 6),
        ("7", {"tolerance": "2"}, 1),
        ("100", {"sf": 2}, 0),
        ("0.0996", {"sf": 2}, 3),
        ("1250", {"sf": 2}, -1),
        ("101", {"sf": 2, "tolerance": "5%"}, 0),
    ],
)
def test_full_marks_go_to_the_same_decimals_as_here(variants, value, settings, places):
    key = Key("number", value, **settings)
    body = gap_for(variants, key)
    assert mark(key, next(alternatives(body))[0]).credit == 1
    centre = int(Decimal(model_text(key)).scaleb(places))
    for step in range(-260, 261):
        typed = f"{Decimal(centre + step).scaleb(-places):f}"
        assert (numerical_credit(body, typed) == 1) == (mark(key, typed).credit == 1), typed


def test_a_tolerance_too_wide_to_list_needs_a_person(variants):
    with pytest.raises(NeedsPersonError, match="tolerance"):
        gap_for(variants, Key("number", "5230", tolerance="1%"))


def test_a_gap_is_equally_wide_whether_or_not_its_answer_terminates(export):
    widths = {
        tuple(max(len(text) for text, _ in alternatives(body)) for _, _, body in gaps(question))
        for question in questions(export, "cloze")
    }
    assert len(widths) == 1


@pytest.mark.parametrize("kind", ["equation", "antiderivative", "words"])
def test_kinds_that_gaps_cannot_mark_need_a_person(variants, kind):
    with pytest.raises(NeedsPersonError):
        gap_for(variants, Key(kind, "x"))


def test_the_decimal_that_is_asked_for_is_right_and_its_neighbours_are_wrong(export, variants):
    for question, variant in zip(questions(export, "cloze"), variants, strict=True):
        n = int(variant.givens.values["n"])
        # Each gap's true value, and the place that it is asked for to.
        wanted = [(1 / n, 4), (2 / n, 3), (-n, 0), (1000 * n + 0.063, 3), (1000 * math.log(n), -2)]
        wanted += [(value, 3) for value in (n, math.sqrt(n), 0, 1, n, n * n, 0.5)]
        numerical = [body for _, kind, body in gaps(question) if kind == "SHORTANSWER"]
        for body, (value, places) in zip(numerical, wanted, strict=True):
            assert numerical_credit(body, round(value, places)) == 1
            assert numerical_credit(body, round(value + 10**-places, places)) == 0
            assert numerical_credit(body, round(value - 2 * 10**-places, places)) == 0
        hints = re.findall(r"<em>\((.*?as a .*?)\)</em>", question.findtext("questiontext/text"))
        assert hints[:5] == [
            "as a decimal, to 4 places",
            "as a decimal, to 3 places",
            "in per cent without the % sign, as a number",
            "as a decimal, to 3 places",
            "as a decimal, to 2 significant figures",
        ]


def test_weights_are_whole_and_in_proportion_to_the_marks(export):
    weights = [int(weight) for weight, _, _ in gaps(questions(export, "cloze")[0])]
    assert weights == [6, 9, 6, 6, 6, 2, 2, 2, 3, 3, 3, 3, 6, 6, 3, 3]


def test_every_set_of_ticks_earns_what_it_would_here(export, variants):
    for question, variant in zip(questions(export, "cloze"), variants, strict=True):
        key = next(answer.key for answer in variant.answers if answer.name == "facts")
        (body,) = (body for _, kind, body in gaps(question) if kind == "MULTIRESPONSE_H")
        credits = {letter: credit / 2 if credit > 0 else credit for letter, credit in alternatives(body)}
        for bits in range(1, 32):
            ticked = [letter for place, letter in enumerate("ABCDE") if bits >> place & 1]
            in_moodle = max(0, sum(map(credits.get, ticked)))
            assert in_moodle == pytest.approx(mark(key, ",".join(ticked)).credit, abs=0.021)


def test_an_independent_reader_finds_the_same_gaps(export, variants):
    read = parse_bytes(export.data)["cloze"]
    for question, variant in zip(read, variants, strict=True):
        models = {answer.name: answer.model for answer in variant.answers}
        menus = [gap for gap in question.gaps if gap.sub_type == "MULTICHOICE"]
        right = [option.answer for gap in menus for option in gap.options if option.score == 100]
        assert ", ".join(right) == f"{models['parity']}, {models['matched']}"
        numbers = [gap for gap in question.gaps if gap.sub_type == "SHORTANSWER"]
        assert len(numbers) == 12
        assert numbers[2].options[0].answer == f"-{variant.givens.values['n']}"


def test_feedback_cannot_break_out_of_its_gap(export):
    assert (
        gaps(questions(export, "cloze")[0])[0][2]
        .rstrip("_")
        .endswith(r"#Not quite: \(\frac{1\}{n\} \lt  1\) &sim; see \#2.~")
    )


def test_what_moodle_cannot_mark_is_listed_and_set_as_an_essay(export):
    reasons = dict(entry.split(" (c) ")[1].split(": ") for entry in export.left_out)
    assert list(reasons) == ["share", "formula", "reduced", "worded", "limit", "roots", "why"]
    assert "as a fraction" in reasons["worded"]
    assert "11.5 of the 18.5 marks" in export.summary
    essay = questions(export, "essay")[0]
    assert (essay.findtext("defaultgrade"), gaps(essay)) == ("7", [])
    assert "Mentions the factors" in essay.findtext("graderinfo/text")
    assert "<li>Prime</li>" in essay.findtext("questiontext/text")
    assert "factors" not in essay.findtext("questiontext/text")
    assert "factors" not in questions(export, "cloze")[0].findtext("generalfeedback/text")


def test_an_answer_with_further_accepted_values_goes_to_a_person(variants):
    assert "(a) double: answers beside" in moodle_xml("T", [Pool(variants, {"double"})]).left_out[0]


def test_categories_figures_and_solutions(export):
    assert [category.findtext("category/text") for category in questions(export, "category")] == [
        "$course$/top/Week 1/1 One of each ∕ all kinds (11.5 marks)",
        "$course$/top/Week 1/1 One of each ∕ all kinds (7 marks, by hand)",
    ]
    question = questions(export, "cloze")[0]
    file, text = question.find("questiontext/file"), question.findtext("questiontext/text")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}" alt="A &quot;rising&quot; line."' in text
    assert ElementTree.fromstring(b64decode(file.text)).tag.endswith("svg")
    assert r"\(n &lt; 9\)" in text
    assert "Divide by" in question.findtext("generalfeedback/text")


def test_gaps_stand_in_the_cells_of_a_table_and_beside_their_unit():
    (item,) = load_sheet([str(Path(__file__).parents[3] / "examples" / "anova.yaml")]).items
    (variant,) = draw_pool(item.question, "1", 1)
    (question,) = questions(moodle_xml("T", [Pool([variant])]), "cloze")
    text = question.findtext("questiontext/text")
    in_table = GAP.findall(text[text.index("<table") : text.index("</table>")])
    for (_, _, body), answer in zip(in_table, variant.parts[0].cells, strict=True):
        assert numerical_credit(body, answer.model) == 1
    assert len(gaps(question)) == len(list(variant.answers)) - 1
    assert "} kg <em>(as a decimal, to within 1%)" in text
    assert "<li>None of these.</li></ol>" in text


def test_a_reader_of_printed_tables_keeps_the_mark(tmp_path):
    path = tmp_path / "normal.yaml"
    path.write_text(
        "title: Normal\ngiven: {top: 9}\nsolve: {p: Phi(top/7)}\n"
        "parts: [{answers: {p: {dp: 4}}, solution: So.}]\nexamples: [{}]\n"
    )
    (question,) = questions(export_quiz(load_sheet([str(path)]), 1, "1"), "cloze")
    ((_, _, body),) = gaps(question)
    assert [numerical_credit(body, typed) for typed in ("0.9007", "0.9015", "0.9011")] == [1, 1, 0]


def test_a_german_gap_shows_a_comma_and_never_takes_it_for_thousands(variants):
    with speaking(find_language("de")):
        decimal = gap_for(variants, Key("number", "2.135", dp=3, unit="kg"))
        whole = gap_for(variants, Key("exact", "2135"))
    assert decimal.startswith("=2,135~")
    assert [numerical_credit(decimal, t) for t in ("2.135", "2,1351 kg", "2135", "2,135-1")] == [1, 1, 0, 0]
    assert [numerical_credit(whole, t) for t in ("2135", "2.135", "2 135", "2,135")] == [1, 1, 1, 0]
