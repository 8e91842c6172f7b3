from dataclasses import replace

import pytest

from problemgen.authoring.checks import key_trials
from problemgen.authoring.checks.misprints import text_problems
from problemgen.authoring.checks.survey import survey
from problemgen.questions.files.question import parse_question
from problemgen.questions.marking.whole_variant import QuestionMarker
from tests.authoring.files import SOUND, checked

FEW = [("a: integer(2, 30)", "a: integer(2, 4)"), ("b: integer(2, 30)", "b: pick(3, 10)")]


def text(new):
    return ("Take $<< a >>$ and $<< b >>$.", new)


def setting(*lines):
    return ("label: twice", "\n        ".join(lines))


def requiring(condition):
    return ("examples:", f"require: {condition}\nexamples:")


def choice(*lines):
    return ("double:\n        label: twice", "\n        ".join(["pick:", *lines]))


def figure(describe="Axes.", label="x", labels="[a]"):
    lines = f"""figure:
  - describe: {describe}
    x:
      range: [0, 99]
      label: {label}
    y: {{range: [0, 1]}}
    draw:
      - points: '[(1, 1)]'
        labels: '{labels}'
"""
    return ("examples:", f"{lines}examples:")


def only(findings):
    assert len(findings) == 1, findings
    return findings[0]


def test_a_sound_question_has_nothing_said_against_it(tmp_path):
    report = checked(tmp_path)
    assert (report.problems, report.advice) == ((), ())
    assert (report.variants, report.exhaustive, report.acceptance) == (10, False, 1)


@pytest.mark.parametrize(
    ("change", "line", "message"),
    [
        (("title: Sums", "title: Sums\nminuts: 3"), 2, "Did you mean 'minutes'"),
        (("Add them.", "Add: them."), 10, "not valid YAML"),
        (("2*total", "2*totl"), 7, "Did you mean 'total'"),
        (("{total: 5}", "{total: 6}"), 25, "expected 6, but it is 5"),
        (requiring("a > 99"), 23, "`a > 99` was false"),
        (("total > 0", "total < 20"), 13, "the right answer itself"),
        (text("Take $<< [a][b] >>$."), 8, "has no entry"),
        (text(r"Take $\frak{<< a >>$."), 8, "frak"),
        (text("Take $" + "x" * 200 + "$."), 8, "fit the line"),
        (text("Take 3 + << -a >>."), 8, "two signs meet"),
        (text("Take {{ a }}."), 8, "not a tag here"),
        (("Add, do not subtract.", r"Not $\nosuch$."), 16, "nosuch"),
        (("It is << double >>.", r"It is $\nosuch$."), 22, "nosuch"),
        (setting(r"hint: $\nosuch$"), 21, "nosuch"),
        (setting(r"label: $\nosuch$"), 21, "nosuch"),
        (choice("value: p", "options:", "  p: Fine.", r"  q: $\nosuch$"), 24, "nosuch"),
        (choice("ask: Why?", r"rubric: $\nosuch$"), 22, "nosuch"),
        (figure(label=r"$\nosuch$"), 24, "nosuch"),
        (
            ("2*total", "2*total if a > 15 else [a, b]"),
            20,
            "the kind differs between variants (exact and list)",
        ),
        (choice("value: q", "shuffle: false", "options: {p: One, q: Two}"), 20, "always B"),
        (("Double that.", "Double << total >>."), 18, "prints the answer 'total' of part (a)"),
        (("Add them.", "Add them to get half of << double >>."), 10, "the answer 'double' of part (b)"),
        (text("It is $<< dec(b + 1.0*a, 1) >>$."), 8, "`b + 1 * a` prints the answer 'total'"),
        (text("See << table([[a, total]], ['x', 'y']) >>"), 8, "prints the answer 'total'"),
        (text("It is <% if a == 29 %><< total >><% endif %>."), 8, "prints the answer 'total'"),
        (text("See << [dec(x) for x in [a, total]] >>."), 8, "prints the answer 'total'"),
        (text("See << [y for x, y in zip([a], [total])] >>."), 8, "prints the answer 'total'"),
        (text("See << 'about ' + text(total) if a > 9 else 'this' >>."), 8, "prints the answer 'total'"),
        (choice("value: p", "options: {p: << a % 2 >>, q: << 0 >>}"), 20, "the same, or equal in value"),
        (choice("value: q", "options: {p: One, q: Two}", "last: q"), 20, "always one that is pinned last"),
        (choice("value: q", "options: {p: One, q: Two}", "last: r"), 23, "no option has the id 'r'"),
        (setting("hint: near << double >>"), 21, "prints the answer 'double'"),
        (figure(describe="A point at << total >>."), 24, "prints the answer 'total'"),
        (figure(labels="[total]"), 31, "prints the answer 'total'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_reported_once_at_its_line(tmp_path, change, line, message):
    problems = checked(tmp_path, change).problems
    assert [(problem.line, message in problem.message) for problem in problems] == [(line, True)], problems


@pytest.mark.parametrize(
    "changes",
    [
        [text("Take $<< a >>$ and $<< 2*b >>$, or << a + 2 >> and << 5 >>.")],
        [*FEW, text("Take << a + 3 >>.")],
        [("total: a + b", "total: a"), ("a - b", "-a"), ("{total: 5}", "{total: 2}")],
        [text("See << [x for x, y in zip([a], [total]) if y > 0] >> and << [x + 1 for x in [total]] >>.")],
        [text("It is <% if total > 9 %>large<% endif %>.")],
        [text("Take <% for total in [a, b] %><< total >> <% endfor %>.")],
    ],
)
def test_coincidences_and_givens_are_not_leaks(tmp_path, changes):
    assert checked(tmp_path, *changes).problems == ()


@pytest.mark.parametrize(
    "printed", ["$2 + -3$", "$2 - -x$", "$2--3$", "$y = 1x$", "1 + $-3$", "a >> b", "$x <= 2$", "['a', 'b']",
                "Fraction(1, 2)", "$0.30000000000000004$", "$nan$"]
)  # fmt: skip
def test_printing_accidents(printed):
    assert text_problems(printed)


@pytest.mark.parametrize(
    "printed", [r"$\beta_1 x_1 x_2 + n_{1j} + n_{+-}$", r"$2 - (-3) + 0.1x + 11x + \frac1n$",
                "- $-3$ is an item", "a zoo",
                "pages 3--5", "| a |\n|:--|\n| $-1$ |", "None of these", r"$1 \text{ m}$", "`a + -3`"]
)  # fmt: skip
def test_sound_prose_is_left_alone(printed):
    assert text_problems(printed) == ()


@pytest.mark.parametrize(
    ("change", "line", "message"),
    [
        (("        valid: total > 0\n", ""), 12, "carried into 'double'"),
        ((SOUND[SOUND.index("examples:") : SOUND.index("minutes:")], ""), 1, "Pin an instance"),
        (choice("value: a > 0", "options: {yes: It is., no: It is not.}"), 20, "'yes' in all 10"),
        (("subtract.", "subtract.\n            when: a > 99"), 15, "applied to no variant"),
        (("a: integer(2, 30)", "a: integer(2, 6)"), 2, "only about 145 variants"),
        (("minutes: 3", "minutes: 1"), 26, "takes 3 minutes, not 1. Write `minutes: 3`"),
        (("Add them.", "Add them." + " Go on." * 300), 26, "takes 6 minutes, not 3"),
        (("2*total", "1"), 1, "Copying another variant's answers earns 5"),
        (("total: a + b", "total: 5"), 1, "Copying another variant's answers earns 100%"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_advice_is_not_a_problem(tmp_path, change, line, message):
    report = checked(tmp_path, change)
    assert report.problems == ()
    assert only(report.advice).line == line
    assert message in report.advice[0].message


def test_a_sampler_that_refuses_most_draws_gets_advice(tmp_path):
    report = checked(tmp_path, requiring("a + b < 8"))
    assert (report.problems, [advice.line for advice in report.advice]) == ((), [2, 23])
    assert "of draws are suitable" in report.advice[1].message


def test_a_hand_marked_answer_among_others_wants_its_own_ask(tmp_path):
    changes = [setting("label: twice\n      why: {rubric: A reason.}"), ("minutes: 3", "minutes: 5")]
    assert "its own `ask`" in only(checked(tmp_path, *changes).advice).message


def test_every_fault_in_a_file_is_listed(tmp_path):
    changes = [("Double that.", "Double << total >>."), ("{total: 5}", "{total: 6}"), text(r"$\nosuch$")]
    assert [problem.line for problem in checked(tmp_path, *changes).problems] == [8, 18, 25]
    misnamed = [("2*total", "2*totl"), ("<< double >>", "<< dbl >>")]
    assert [problem.line for problem in checked(tmp_path, *misnamed).problems] == [7, 22]


def test_a_fault_that_stops_every_variant_does_not_hide_later_ones(tmp_path):
    changes = [text("<< [a][b] >>"), ("a - b", "len(a)"), ("<< double >>", "<< a.b >>")]
    assert [problem.line for problem in checked(tmp_path, *changes).problems] == [8, 15, 22]


def test_a_lone_mistake_is_blamed_on_its_own_line(tmp_path):
    assert only(checked(tmp_path, setting("mistakes:", "  say: No.", "  value: nosuch")).problems).line == 23


def test_a_fault_in_one_variant_names_its_givens(tmp_path):
    report = checked(tmp_path, *FEW, text(r"<% if a == 4 and b == 10 %>$\nosuch$<% endif %>"))
    assert only(report.problems).givens == "a = 4; b = 10"


def test_few_variants_are_all_tried_and_counted(tmp_path):
    report = checked(
        tmp_path, ("a: integer(2, 30)", "a: integer(2, 4)"), ("b: integer(2, 30)", "b: pick(3, 4)")
    )
    assert (report.variants, report.exhaustive, report.distinct_answers) == (6, True, 4)


def test_a_mistake_that_no_variant_at_all_allows_is_a_problem(tmp_path):
    assert "applied to no variant" in only(checked(tmp_path, *FEW, ("a - b", "a/0")).problems).message


def test_every_story_is_tried_even_with_one_variant(tmp_path):
    stories = ("examples:", "stories: [" + "{word: a}, " * 7 + "{word: $\\nosuch$}]\nexamples:")
    report = checked(tmp_path, stories, text("<< story.word >>"), variants=1)
    assert "nosuch" in only(report.problems).message


def test_the_acceptance_rate_is_the_share_of_draws_kept(tmp_path):
    report = checked(tmp_path, requiring("a <= 8"), variants=60)
    assert report.acceptance == pytest.approx(7 / 29, abs=0.06)
    assert (only(report.refusals).line, report.refusals[0].share) == (
        23,
        pytest.approx(1 - report.acceptance),
    )


def test_guessing_and_copying_are_shares_of_the_machine_marks(tmp_path):
    report = checked(tmp_path, choice("marks: 3", "value: p", "options: {p: A, q: B, r: C, s: D}"))
    assert report.guessing == pytest.approx(3 / 4 * 1 / 4)
    report = checked(tmp_path, ("2*total", "1"), setting("marks: 3"))
    assert (report.guessing, report.copying) == (0.75, pytest.approx(0.75, abs=0.05))


def test_keys_and_mistakes_that_the_marker_does_not_honour_are_found():
    question = parse_question(SOUND, "sums", "sums.yaml")
    found = survey(question, 1, "seed")
    variant = found.drawn[0]
    total = variant.parts[0].answers[0]
    shadowed = replace(total.key, mistakes=(replace(total.key.mistakes[0], value=total.key.value),))
    part = replace(variant.parts[0], answers=(replace(total, model="999", key=shadowed),))
    spoiled = replace(found, drawn=(replace(variant, parts=(part, variant.parts[1])),))
    marker = QuestionMarker(lambda: question)
    assert "`999` is marked incorrect" in only(list(key_trials.key_problems(spoiled, marker))).message
    assert only(list(key_trials.mistake_problems(spoiled, marker))).line == 15


@pytest.mark.parametrize(("setting", "advised"), [("varies: true", True), ("varies: false", False)])
def test_a_verdict_may_be_computed_only_to_follow_through(tmp_path, setting, advised):
    change = choice("value: p if total > 0 else q", "options: {p: Yes, q: No}", setting)
    advice = checked(tmp_path, change).advice
    assert any("verdict is computed" in finding.message for finding in advice) == advised
