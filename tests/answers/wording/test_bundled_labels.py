"""Labels and sentences in the boxes of the bundled questions."""

import pytest

from problemgen.answers.marker import mark
from problemgen.answers.model_answers import model_text
from problemgen.bundled import BANKS
from tests.banks.oracle import sampled

QUESTIONS = [
    f"{path.parent.name}/{path.stem}" for path in sorted(BANKS.glob("*/*.yaml")) if path.stem != "bank"
]


def keys(question):
    return {answer.name: answer.key for answer in sampled(question, 1)[0].variant.answers}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_harmless_label_earns_the_marks_and_another_quantity_does_not(question):
    for name, key in keys(question).items():
        if key.traits.entries != "one" or key.names:
            continue
        value = model_text(key)
        for typed in (f"answer = {value}", f"The answer is {value}."):
            assert mark(key, typed).credit == 1, (name, typed)
        assert not key.labels or mark(key, f"kurtosis = {value}").credit is None, name


@pytest.mark.parametrize(
    ("question", "name", "own", "other"),
    [
        ("tables/two-by-two-measures", "theta", "OR", "RR"),
        ("tables/two-by-two-measures", "rr", "risk ratio", "odds ratio"),
        ("logistic/odds-ladder", "ratio_d", "OR", "RR"),
        ("interpretation/read-software-output", "ratio_flag", "odds ratio", "log OR"),
        ("tables/odds-ratio-to-proportions", "p1", "p1", "odds"),
        ("interpretation/link-functions", "inverse_probit", "p", "odds"),
        ("tables/difference-vs-ratio", "ors", "ORs", "RR"),
        ("tables/odds-ratio-wald-ci", "limits", "95% CI for OR", "95% CI for log OR"),
    ],
)
def test_a_synonym_is_told_from_a_neighbour(question, name, own, other):
    key = keys(question)[name]
    assert [mark(key, f"{label} = {model_text(key)}").credit for label in (own, other)] == [1, None]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("tables/two-by-two-measures", "risks"),
        ("tables/difference-vs-ratio", "rrs"),
        ("stratified/simpson-reversal", "ratios"),
        ("stratified/marginal-global-odds-ratios", "rates"),
    ],
)
def test_the_rows_of_a_table_name_the_entries_in_any_order(question, name):
    key = keys(question)[name]
    named = [
        f"{names[0]}: {value}" for names, value in zip(key.labels, model_text(key).split(", "), strict=True)
    ]
    assert mark(key, ", ".join(reversed(named))).credit == 1
