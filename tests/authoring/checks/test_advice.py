import pytest

from problemgen.authoring.checks.advice.blemishes import slips_in
from problemgen.authoring.checks.advice.timing import minutes_needed
from problemgen.authoring.checks.checking import check_file
from problemgen.questions.files.question import parse_question
from problemgen.questions.sampling import draw
from tests.authoring.files import checked, edited, write


def advice(folder, *changes):
    report = checked(folder, *changes)
    assert report.problems == ()
    return " ".join(finding.message for finding in report.advice)


def variant_with(*answers):
    source = f"title: T\nsymbols: {{x: real}}\nparts:\n- solution: Done.\n  answers: {{{', '.join(answers)}}}"
    return draw(parse_question(source, "q", "q.yaml"), "1")


def test_minutes_follow_the_stated_rule():
    proof, formula = "a: {chain: 1*x + 0*x = x + 0 = x}", "b: {value: x^2}"
    assert minutes_needed(variant_with(proof, formula, "c: {value: [1, 2, 3, 4, 5]}")) == 3 + 2 + 2
    assert minutes_needed(variant_with("a: {value: 1}", "b: {value: 2}")) == 3


def test_a_factor_of_one_is_shown_in_a_model_chain_only_if_the_author_wrote_it():
    inserted, written = variant_with(
        'a: {chain: "<< 1 >>*x*(x + 1) = << 1 >>*x^2 + 11*x - 10*x = x^2 + x"}',
        "b: {chain: 1*x + 0*x = x + 0 = x}",
    ).answers
    assert inserted.shown == r"$x\,\left(x + 1\right) = {x}^{2} + 11\,x -10\,x = {x}^{2} + x$"
    assert inserted.model.startswith("1*x")
    assert written.shown.startswith(r"$1\,x")


@pytest.mark.parametrize(
    "printed",
    [r"$= 1\,p(1-p)$", "$1(1 - p)$", "where $u = z$", r"$3\ln 4 + (-\ln 4)x$",
     r"$\frac{5}{6} = \dfrac{5}{6}$", "$x = -0$", "$(-0.00, 1)$"],
)  # fmt: skip
def test_careless_printing(printed):
    assert slips_in(printed)


@pytest.mark.parametrize(
    "printed", ["$-0.05$", "$5 - 0$", "so $u = z$", "$x_1(t) + 11p + p^{-1}(x)$", "$3 + (-2)$", r"$1\le x$"]
)
def test_careful_printing(printed):
    assert slips_in(printed) == ()


def test_padding_is_told_from_rounding(tmp_path):
    assert "padded with zeros" in advice(tmp_path, ("<< double >>", "<< dec(double, 3) >>"))
    assert advice(tmp_path, ("<< double >>", "<< dec(double/97, 3) >>")) == ""


@pytest.mark.parametrize(("last", "advised"), [("Hence it is even.", True), ("Some two divide it.", False)])
def test_a_block_may_not_say_where_it_goes(tmp_path, last, advised):
    blocks = f"blocks: {{one: It is doubled., two: {{text: {last}, after: one}}}}"
    assert ("opens with 'Hence'" in advice(tmp_path, ("label: twice", blocks))) == advised


@pytest.mark.parametrize(("condition", "advised"), [("a > 15", True), ("true", False)])
def test_undefined_is_mentioned_in_every_variant_or_none(tmp_path, condition, advised):
    ask = ("Double that.", f"Double that.<% if {condition} %> It may be undefined.<% endif %>")
    assert (
        "mentions 'undefined'" in advice(tmp_path, ask, ("2*total", "undefined if a > 15 else total"))
    ) == advised


@pytest.mark.parametrize(
    ("opened", "message"),
    [
        ("Double << total >>.", "open.ask: `total` prints the answer"),
        (r"{solution: $\nosuch$}", "open.solution"),
        ("{then: '<< [a][b] >>'}", "has no entry"),
    ],
)
def test_the_open_wording_is_checked(tmp_path, opened, message):
    (problem,) = checked(tmp_path, ("Double that.", f"Double that.\n    open: {opened}")).problems
    assert (problem.line, message in problem.message) == (19, True)


def test_a_question_that_prints_anothers_answer_is_named(tmp_path):
    asking = [
        ("2*total", "x^2 + 1"),
        ("label: twice", "label: $V$"),
        ("given:\n", "symbols: {x: real}\ngiven:\n"),
    ]
    write(tmp_path / "asks.yaml", edited(*asking))
    write(tmp_path / "tells.yaml", edited(("Add them.", "Add them, where $V = 1 + x^2$.")))
    together = write(tmp_path / "week.yaml", "questions: [asks, tells]")
    for path in (together, write(tmp_path / "bank.yaml", "title: Mine")):
        (found,) = check_file(path).advice
        assert "tells prints the answer 'double' of" in found.message
    apart = check_file(write(together, "questions: [{one_of: [asks, tells]}]"))
    assert (apart.problems, apart.advice) == ((), ())
