import pytest

from problemgen.questions.files.question import parse_question
from problemgen.questions.files.yaml_file import FileError
from problemgen.questions.sampling import draw
from problemgen.questions.sheet import Item
from problemgen.questions.solve.open_wording import with_open_form

AXES = "{describe: Axes., x: {range: [0, 1]}, y: {range: [0, 1]}}"
SOURCE = f"""
title: Doubling
given: {{n: 3}}
text: Let $n = << n >>$.<% if boxed %> Type it.<% endif %>
parts:
  - ask: Double it.
    figure: {AXES}
    answers:
      twice: {{value: 2*n, ask: Give it<% if boxed %> in the box<% endif %>.}}
    solution: It is << twice >>.
  - ask: '"It is odd."'
    figure: {AXES}
    answers:
      parity: {{ask: Which?, options: {{odd: Odd, even: Even}}, value: even}}
      why: {{ask: Why?, rubric: [It has the factor 2.]}}
    solution: Even.
    open: OPEN
"""


def forms(wording, without=()):
    question = parse_question(SOURCE.replace("OPEN", wording), "doubling", "doubling.yaml")
    variant = Item.whole(question).without(without).restrict(draw(question, "1"))
    return variant, with_open_form(question, variant).open_form


def test_an_open_wording_stands_in_for_the_answers_own():
    boxed, problem = forms("Prove that << twice >> is even.")
    part = problem.parts[1]
    assert (part.is_open, part.ask, part.solution) == (True, "Prove that $6$ is even.", "Even.")
    assert [(answer.ask, answer.options) for answer in part.answers] == [("", ())] * 2
    assert (part.marks, part.figures) == (2, boxed.parts[1].figures)


def test_it_may_follow_the_ask_and_have_its_own_solution_and_figures():
    _, problem = forms(f"{{then: Name the error., solution: See., figure: [], solution_figure: {AXES}}}")
    part = problem.parts[1]
    assert (part.ask, part.solution) == ('"It is odd." Name the error.', "See.")
    assert (len(part.figures), len(part.solution_figures)) == (0, 1)


def test_boxed_words_are_left_off_the_problem_sheet():
    boxed, problem = forms("{}")
    assert (boxed.text, problem.text) == ("Let $n = 3$. Type it.", "Let $n = 3$.")
    assert [next(form.answers).ask for form in (boxed, problem)] == ["Give it in the box.", "Give it."]


def test_a_files_own_value_called_boxed_keeps_its_meaning():
    source = SOURCE.replace("OPEN", "{}").replace("{n: 3}", "{n: 3, boxed: false}")
    assert draw(parse_question(source, "own", "own.yaml"), "1").text == "Let $n = 3$."


@pytest.mark.parametrize("without", ["why", "twice"])
def test_it_is_not_used_when_what_it_asks_for_or_mentions_is_not_set(without):
    part = forms("Prove that the result of (a) is even.", [without])[1].parts[-1]
    assert not part.is_open
    assert set(part.answers[0].options) == {"Odd", "Even"}


def test_drawing_a_variant_does_not_work_out_its_open_wording():
    question = parse_question(SOURCE.replace("OPEN", "Find << [1][n] >>."), "lazy", "lazy.yaml")
    variant = draw(question, "1")
    with pytest.raises(FileError, match="line 17"):
        with_open_form(question, variant)


@pytest.mark.parametrize(
    ("wording", "problem"),
    [
        ("Find << thrice >>.", "nothing is called 'thrice'"),
        ("{ask: ''}", "give its open wording one"),
        ("Find << box('parity') >>.", "alone in a cell"),
    ],
)
def test_faults_are_named(wording, problem):
    with pytest.raises(FileError, match=problem):
        forms(wording)
