"""Nothing is printed or issued that gives away a key, or that is misprinted."""

import pytest

from problemgen.authoring.checks import before_issue
from problemgen.course.grading.self_marking import mark_practice
from problemgen.course.issue import issuing
from problemgen.course.issue.issuing import create_store, issue_more
from problemgen.course.store.assignment import Store
from problemgen.errors import UserError
from problemgen.questions.sampling import draw, make_paper
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS, people, run
from tests.course.grading.test_self_marking import fillable

ASKING = """
title: Asking
style: computation
minutes: 1
symbols: {{x: real}}
given:
  k: {drawn}
solve:
  slope: 2*k*x
text: Let $f(x) = << k >> x^2$.
parts:
  - ask: Differentiate it.
    answers:
      slope: {{label: $g(x)$}}
    solution: It is $<< slope >>$.
examples:
  - given: {{k: 2}}
    expect: {{slope: 4*x}}
"""
PRINTING = """
title: Printing
style: computation
minutes: 1
symbols: {{x: real}}
given:
  k: {drawn}
solve:
  area: 9*k
text: Let $g(x) = << 2*k*x >>$.
parts:
  - ask: Integrate it from 0 to 3.
    answers:
      area: {{}}
    solution: It is $<< area >>$.
examples:
  - given: {{k: 2}}
    expect: {{area: 18}}
"""


def pair(folder, asking="integer(2, 4)", printing="integer(2, 4)"):
    """With the same k, the second question prints the first one's key."""
    (folder / "bank").mkdir(exist_ok=True)
    (folder / "bank" / "a.yaml").write_text(ASKING.format(drawn=asking), "utf-8")
    (folder / "bank" / "b.yaml").write_text(PRINTING.format(drawn=printing), "utf-8")
    return load_sheet([str(folder / "bank")])


def ks(variants):
    return tuple(variant.givens.values["k"] for variant in variants)


def test_a_seeds_numbers_change_only_where_they_leaked(tmp_path):
    sheet, leaked = pair(tmp_path), []
    for seed in map(str, range(20)):
        first, printed = (
            ks(draw(item.question, seed) for item in sheet.items),
            ks(make_paper(sheet, seed).variants),
        )
        assert printed[0] == first[0] and printed[1] != printed[0]
        if first[0] == first[1]:
            leaked.append(seed)
        else:
            assert printed == first
    path = fillable(tmp_path / "redrawn.pdf", tmp_path / "bank", "--seed", leaked[0])
    assert [each.result.credit for each in mark_practice(path, [str(tmp_path / "bank")])] == [1, 1]


def test_the_earlier_question_is_redrawn_if_the_later_has_no_other_variant(tmp_path):
    sheet = pair(tmp_path, "integer(2, 3)", "2")
    assert {ks(make_paper(sheet, str(seed)).variants) for seed in range(8)} == {("3", "2")}


def test_no_student_is_dealt_such_a_pair(tmp_path):
    with create_store(tmp_path / "hw", pair(tmp_path), people(30), seed="test") as store:
        issue_more(store, people(35), "me")
        hands = {ks(store.paper(sheet).variants) for sheet in store.all_sheets()}
    assert hands == {(a, b) for a in "234" for b in "234" if a != b}


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_single_variant_that_leaks_is_drawn_again(tmp_path, seed):
    sheet = pair(tmp_path, "integer(2, 3)", "2")
    with create_store(tmp_path / "hw", sheet, people(2), variants=1, seed=seed) as store:
        assert {ks(store.paper(each).variants) for each in store.all_sheets()} == {("3", "2")}


def test_a_pair_that_always_leaks_is_refused_unless_it_is_already_issued(tmp_path, monkeypatch):
    sheet = pair(tmp_path, "2", "2")
    with pytest.raises(UserError, match="b prints the answer `slope` of a"):
        make_paper(sheet, "1")
    assert "b prints the answer" in run(
        "batch", tmp_path / "bank", "--versions", 2, "-o", tmp_path / "x", code=1
    )
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(issuing, "clash", lambda one, other: False)
        store = create_store(tmp_path / "hw", sheet, people(1))
    with store:
        assert len(issue_more(store, people(2), "me")) == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Square $m$.", "Square $m$, to get $<< square >>$."),
        ("Square $m$.", r"Square $m$. \newpage"),
        ("Square $m$.", 'Square $m$. <img src="a.png">'),
        ("Square $m$.", r"Square $m$. <% if m == 77 %>\newpage<% endif %>"),
    ],
)
def test_batch_stops_on_a_leak_or_a_misprint(tmp_path, old, new):
    source = tmp_path / "squares.yaml"
    source.write_text((QUESTIONS / "squares.yaml").read_text("utf-8").replace(old, new), "utf-8")
    output = run("batch", source, "--versions", 97, "-o", tmp_path / "hw", code=1)
    assert "squares.yaml" in output and list(tmp_path.iterdir()) == [source]


def squares_with(tmp_path, wording):
    source = tmp_path / "squares.yaml"
    text = (QUESTIONS / "squares.yaml").read_text("utf-8").replace("Square $m$.", wording)
    source.write_text(text.replace("(3, 99)", "(3, 12)"), "utf-8")
    return load_sheet([str(source)])


def test_a_later_sheet_gets_no_misprinted_variant(tmp_path):
    first = draw(squares_with(tmp_path, "Square $m$.").items[0].question, "test").givens.values["m"]
    sheet = squares_with(tmp_path, rf"Square $m$. <% if abs(m - {first}) > 1 %>\newpage<% endif %>")
    with create_store(tmp_path / "hw", sheet, people(1), seed="test") as store:
        notes = []
        assert len(issue_more(store, people(6), "me", warn=notes.append)) == 6
        assert len(store.pool(1)) > 1 and not notes
        assert not any("newpage" in variant.parts[0].ask for variant in store.pool(1).values())


def test_a_fault_that_is_already_issued_is_named_and_stops_no_sheet(tmp_path, monkeypatch):
    sheet = squares_with(tmp_path, "Square $m$, to get $<< square >>$.")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(before_issue, "faults", lambda question, variants: [])
        create_store(tmp_path / "hw", sheet, people(1)).close()
    assert "prints the answer 'square'" in run("add", tmp_path / "hw", "900", "Late Joiner")
    assert "prints the answer 'square'" in run("resit", tmp_path / "hw", "900")
    with Store.open(tmp_path / "hw") as store:
        assert len({issued.variants for issued in store.all_sheets()}) == 3


def test_batch_issues_no_equal_options(tmp_path):
    options = "options: {a: $<< m >>$, b: $<< m + 0 >>$, c: $<< 1*m >>$}\n        value: a\n        marks: 3"
    source = tmp_path / "squares.yaml"
    text = (
        (QUESTIONS / "squares.yaml")
        .read_text("utf-8")
        .replace("      square:\n        marks: 3", f"      which:\n        {options}")
    )
    source.write_text(text.replace("{square: 16}", "{which: a}"), "utf-8")
    assert "option" in run("batch", source, "--versions", 3, "-o", tmp_path / "hw", code=1)
    assert not (tmp_path / "hw").exists()
