import pytest

from problemgen.answers.marker import mark
from problemgen.answers.records import Verdict
from problemgen.course.grading.first_banks import first_edition
from problemgen.questions.marking import issued_keys
from problemgen.questions.sampling import draw_pool
from problemgen.questions.sources import load_sheet
from tests.course.classroom import QUESTIONS


@pytest.mark.parametrize(
    "id", ["logistic/intercept-only-mle", "logistic/roc-auc", "logistic/odds-ratio-vs-risk"]
)
def test_it_finds_what_marking_against_every_key_would(id):
    pool = draw_pool(first_edition(id), "test", 8)
    index = issued_keys.IssuedKeys(pool)
    for answers in zip(*(variant.answers for variant in pool), strict=True):
        if answers[0].key.traits.valued:
            for text in {answer.model for answer in answers} | {"0.5", "50%", "x +"}:
                fits = {
                    i for i, each in enumerate(answers) if mark(each.key, text).verdict == Verdict.CORRECT
                }
                assert index.whose(answers[0].name, text) == fits


def test_few_of_a_large_pools_keys_are_marked_against(monkeypatch):
    pool = draw_pool(load_sheet([str(QUESTIONS / "halves.yaml")]).items[0].question, "test", 150)
    tried = []
    monkeypatch.setattr(issued_keys, "mark", lambda key, text: tried.append(key) or mark(key, text))
    assert issued_keys.IssuedKeys(pool).whose("half", next(pool[7].answers).model) == {7}
    assert len(tried) < 12
