import pytest

from problemgen import judge
from problemgen.answers.marker import mark
from problemgen.answers.model_answers import model_text
from problemgen.answers.records import Key, Mistake
from problemgen.errors import UserError

KEY = Key("words", "logit | log odds", mistakes=(Mistake("odds | odds ratio", "Take the logarithm."),))


@pytest.mark.parametrize(
    "typed", ["Logit", "log-odds", " LOG  ODDS. ", "the logit", "a logit", "“logit”", "logodds"]
)
def test_a_listed_spelling_is_right(typed):
    assert mark(KEY, typed).verdict == "correct"


@pytest.mark.parametrize("typed", ["probit", "not logit", "logit?", "logit | probit", "-logit", "logi", "."])
def test_anything_else_goes_to_a_person(typed):
    assert mark(KEY, typed).verdict == "review"


def test_a_listed_mistake_is_wrong():
    result = mark(KEY, "Odds-ratio")
    assert (result.credit, result.reason) == (0, "Take the logarithm.")


@pytest.mark.parametrize(
    ("key", "typed"),
    [("type 1", "type -1"), ("A-optimal", "optimal"), ("1 2", "12"), ("asymmetric", "a symmetric")],
)
def test_signs_letters_and_digits_are_kept(key, typed):
    assert judge(key, typed, "words").verdict == "review"


def test_the_first_spelling_is_the_model_and_none_may_be_empty():
    assert model_text(KEY) == "logit"
    with pytest.raises(UserError, match="empty"):
        judge("logit |", "logit", "words")
