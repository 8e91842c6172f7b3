import pytest

from problemgen.questions.files.question import parse_question
from problemgen.questions.giveaways import exposure, gives_away
from problemgen.questions.sampling import draw
from problemgen.questions.solve.open_wording import with_open_form


def exposed(text="Go.", value="7", opened="Go."):
    source = f"""
title: T
symbols: {{theta: real}}
text: '{text}'
parts:
  - answers:
      b: {{label: $b(\\theta)$, value: '{value}'}}
    open: '{opened}'
    solution: Done.
"""
    question = parse_question(source, "q", "q.yaml")
    return exposure(with_open_form(question, draw(question, "1")))


@pytest.mark.parametrize(
    ("printed", "key", "tells"),
    [
        (r"$b(\theta) = -\log\left(-\theta\right)$", "-ln(-theta)", True),
        (r"$$b(\theta) = c = 1 + \theta^2.$$", "theta^2 + 1", True),
        (r"$b(\theta) = -1/\theta$", "-1/theta", True),
        (r"Use $\ln(1 + e^{2\theta}) + \theta^3$.", "ln(1 + exp(2*theta)) + theta^3", True),
        (r"$b(\theta) = \ln\theta$", "-ln(-theta)", False),
        (r"$v(\theta) = \theta^2$", "theta^2", False),
        (r"$b(\theta) = 12$", "12", False),
    ],
)
def test_a_printed_formula_gives_away_the_key_that_it_is(printed, key, tells):
    asking = exposed(value=key)
    assert gives_away(exposed(text=printed), asking) == tells
    assert gives_away(exposed(opened=printed), asking) == tells
    assert not gives_away(asking, exposed(text=printed))
