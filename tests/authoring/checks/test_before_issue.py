import pytest

from problemgen.authoring.checks.before_issue import faults
from problemgen.questions.files.question import parse_question
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sheet import Item
from problemgen.questions.solve.examples import example
from tests.authoring.files import edited


def found(*changes, without=()):
    question = parse_question(edited(*changes), "sums", "sums.yaml")
    item = Item.whole(question).without(without)
    return faults(question, [item.restrict(variant) for variant in draw_pool(question, "1", 60)])


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ("Double << total >>.", "prints the answer 'total'"),
        ("Double << b + a >>.", "prints the answer 'total'"),
        (r"Double that. \newpage", "LaTeX outside"),
        ('Double <img src="that.png">.', "HTML is printed as it stands"),
        (r"Double $\nosuch$.", "nosuch"),
        ("Double <% if a == 30 %>3 + << -a >><% endif %>.", "two signs meet"),
    ],
)
def test_a_fault_stops_an_issue_only_if_its_part_is_set(ask, message):
    (fault,) = found(("Double that.", ask))
    assert fault.startswith("sums.yaml, line 18")
    assert message in fault
    assert found(("Double that.", ask), without=["double"]) == []


def test_an_answer_that_is_not_set_may_be_printed():
    assert found(("Double that.", "Double << total >>."), without=["total"]) == []


def test_inequalities_are_not_html():
    assert found(("Double that.", "Double that if a<b and c>d, or if $0<p>q$.")) == []


def test_equal_options_stop_an_issue():
    options = "pick: {value: p, options: {p: << 2*a >>, q: << a + 2 >>, r: 4}}"
    question = parse_question(edited(("double:\n        label: twice", options)), "sums", "sums.yaml")
    assert "two options are the same" in faults(question, [example(question)])[0]
