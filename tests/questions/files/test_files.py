"""Reading question files, and what an author is told when one is wrong."""

import pytest

from problemgen.errors import UserError
from problemgen.questions.sampling import draw
from problemgen.questions.solve.examples import example, unmet_expectations
from problemgen.questions.sources import load_sheet
from tests.questions.writing import RISKS, question


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("title:", "titel:", 1, "titel: this key is unknown. Did you mean 'title'?"),
        (
            "marks: 2",
            "mark: 2",
            22,
            "parts[1].answers.odds_ratio.mark: this key is unknown. Did you mean 'marks'?",
        ),
        ("marks: 2", "marks: two", 22, "a valid number"),
        ("ln(odds_ratio)", "ln(odds_raito)", 14, "solve.slope: nothing is called 'odds_raito'. Did you mean"),
        ("rr: p1 / p2", "rr: ratio", 12, "'ratio' is private to `sample`"),
        ("rr: p1 / p2", "rr: rr + 1", 12, "depends on itself"),
        ("rr: p1 / p2", "rr: p1[0]", 12, "expected a list, found a number. The givens were: p2 = "),
        ("rr: p1 / p2", "rr: pick(1, 2)", 12, "is random"),
        ("rr: p1 / p2", "rr: 1\n  rr: 2", 13, "`rr` appears twice"),
        ("rr: p1 / p2", "rr: &a 1", 12, "aliases"),
        ("  rr: p1", "\trr: p1", 12, "not tabs"),
        ("Explain.", "Explain: why.", 32, "not valid YAML"),
        ("It is $<< slope >>$.", "It is $<< slope >>.", 34, "a $ is never closed"),
        ("It is $<< slope >>$.", "<% if true %>so", 34, "never closed"),
        ("It is $<< slope >>$.", "<% if false %><< slop >><% endif %>", 34, "Did you mean 'slope'"),
        ("slope: {}", "gradient: {}", 30, "add `value` here"),
        ("slope: {}", "slope: {dp: 2, sf: 2}", 30, "not both"),
        ("slope: {}", "slope: {milestones: [a]}", 30, "only for answers of kind steps"),
        ("slope: {}", "slope: {labels: [a, b], kind: set}", 30, "one item for each of its entries"),
        ("slope: {}", "RR: {}", 30, "another answer has this name"),
    ],
)
def test_an_error_names_its_place_and_remedy(right, wrong, line, message):
    with pytest.raises(UserError) as raised:
        draw(question(RISKS.replace(right, wrong, 1)), "1")
    assert str(raised.value).startswith(f"risks.yaml, line {line}: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [("", "empty"), ("- a", "key: value"), ("a: " + "[" * 9999, "nest"), ("a: 1\n---\nb: 2", "one document")],
)
def test_what_is_no_question_is_refused(source, message):
    with pytest.raises(UserError, match=message):
        question(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = RISKS.replace("A seed", "Zoë’s seed").replace("p1 / p2", 'p1 / p2\n  pair: ["é", max(p1, 1)]', 1)
    (tmp_path / "risks.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    (item,) = load_sheet([str(tmp_path / "risks.yaml")]).items
    assert example(item.question) == example(question(text))


def test_a_file_that_is_not_unicode_is_refused_with_its_line(tmp_path):
    (tmp_path / "q.yaml").write_bytes("title: a\ntext: Zoë".encode("cp1252"))
    with pytest.raises(UserError, match=r"line 2: .* Save the file as UTF-8"):
        load_sheet([str(tmp_path / "q.yaml")])


def test_a_pinned_example_is_checked():
    assert list(unmet_expectations(question(RISKS.replace("slope: ln(3)", "slope: 1.099")), 0)) == []
    (fault,) = unmet_expectations(question(RISKS.replace("slope: ln(3)", "slope: 1.098")), 0)
    assert "expected 1.098, but it is ln(3)" in str(fault)
