"""Words, labels and separators: what changes the meaning is never dropped, and the rest is read."""

from dataclasses import replace
from random import Random

import mathra
import pytest

from problemgen.answers.marker import judge, mark, read
from problemgen.answers.records import Key, Variable
from problemgen.answers.wording.word_lists import WORD_LISTS, items
from tests.answers.syntax.test_reading import table


def box(label, value="5"):
    return Key("exact", value, labels=((label,),), in_question=True)


# A box's label, then the labels that it accepts, then those that go to a person.
LABELS = r"""
OR ¦ or; Odds Ratio; odds-ratio; θ; \hat\theta; OR_hat; OR_MH; OR1; ψ; x; answer; e^b; exp(b1);
  ad/bc; e^b = OR
  ¦ RR; logOR; lnOR; log_OR; log OR; log(OR); log-odds ratio; risk ratio; HR; odds; SE(OR); 1/RR;
  RR = x; p; sqrt(OR)
\theta ¦ OR; odds ratio for smokers; theta; θ̂; ratio ¦ RR; relative risk; ln θ; log odds ratio; 1/θ; SE
RR ¦ relative risk; risk ratio; p1/p2; estimate ¦ OR; odds ratio; log RR; risk difference; risk; θ
variance ¦ var; Var(X); V; σ²; s^2; SD^2; sample variance; np(1-p); E(X^2) - E(X)^2; variance of X
  ¦ SD; sd(X); s; σ; SE; std dev; standard deviation; mean; E(X); sqrt(var); precision; Cov(X, Y);
  wibble; SD = s
SE ¦ standard error; s.e.; SE(log OR); SE of the log odds ratio; s/sqrt(n); ASE ¦ variance; SD;
  SE^2; log OR; z
\hat p_1 ¦ p; p1; phat1; probability; fitted probability; P(Y = 1 | x = 1) ¦ p0; p_2; odds; logit;
  1 - p1; logit(p)
\hat\beta_1 ¦ b1; slope; β; log OR; coefficient ¦ b0; intercept; OR; exp(b1); e^b1; SE(b1)
X^2 ¦ chi-squared; χ²; X2; Pearson chi-square; test statistic ¦ G^2; deviance; df; p-value; z; critical value
statistic ¦ z; G2; χ²; deviance; LRT ¦ p; df; critical value
odds against ¦ odds against; answer ¦ odds; probability
E(Z^4) ¦ E[Z^4]; mean; expected value ¦ E(Z^2); Var(Z)
day 3 ¦ p; day 3; wet; ans ¦ day 4; variance
""".replace("\n  ", " ")


@pytest.mark.parametrize(("own", "harmless", "others"), table(LABELS))
def test_a_label_earns_the_marks_only_if_it_may_name_what_was_asked(own, harmless, others):
    for labels, credit in ((harmless, 1), (others, None)):
        for sign in (" = ", ": "):
            credits = {label: mark(box(own), f"{label}{sign}5").credit for label in labels.split("; ")}
            assert credits == dict.fromkeys(credits, credit)


@pytest.mark.parametrize("form", ["the {} is 5", "{} 5", "{} of 5", "5 ({})", "5 is the {}"])
def test_a_name_in_a_sentence_is_checked_like_a_label(form):
    assert mark(box("variance"), form.format("variance")).credit == 1
    assert mark(box("variance"), form.format("standard deviation")).credit is None


FORMS = ["{} 5", "5 {}", "the answer is {} 5", "{} of 5", "5 patients {}", "the {} is 5", "OR {} 5", "5 ({})"]
# "5 times" is how a ratio is spoken.
CHANGERS = [word for word in items(WORD_LISTS["changers"]) if word != "times"]


@pytest.mark.parametrize("word", [*CHANGERS, "at most", "dozen", "factorial of", "lower than", "tenths", "k"])
def test_a_word_that_changes_the_meaning_is_never_dropped(word):
    forms = [form for form in FORMS if (form, word) != ("the {} is 5", "k")]
    assert [form for form in forms if judge("5", form.format(word)).credit] == []


@pytest.mark.parametrize("word", CHANGERS)
def test_nor_is_it_taken_for_a_label(word):
    assert judge("5", f"{word}: 5").credit is None


def test_an_unknown_word_always_goes_to_a_person():
    random = Random(12)
    for _ in range(200):
        word = "".join(random.choices("bdgjquvwz", k=random.randint(4, 8)))
        typed = random.choice(FORMS).format(word)
        assert judge("5", typed).credit is judge("6", typed).credit is None, typed


CASES = r"""
exact ¦ 21 ¦ correct ¦ twenty-one ¦ Twenty one cases ¦ so, 21 ¦ it is about 21
exact ¦ 21 ¦ correct ¦ 21 km/h ¦ 21 cm² ¦ 21 min ¦ 21°C
exact ¦ 21 ¦ incorrect ¦ twenty ¦ minus twenty-one ¦ mean -21 ¦ 21 hundred ¦ 1 1/2 ¦ 2. 5
exact ¦ 21 ¦ unreadable ¦ twenty or twenty-one ¦ mean - 21 ¦ 21 hours 30 minutes
exact ¦ 21 ¦ unreadable ¦ 21 a ¦ a (21) ¦ 21x ¦ 21 per 1000
exact ¦ 21 ¦ unreadable ¦ 3 x 7 ¦ 20 is 21 ¦ or 21 ¦ 21 or
exact ¦ 21 ¦ unreadable ¦ logit of 21 ¦ 21 patients, 3 ¦ 21 lower ¦ 1. 21 ¦ two one
exact ¦ 21 ¦ review ¦ 21 out of 50 ¦ 21 thousand
exact ¦ -7/2 ¦ correct ¦ minus three and a half ¦ negative 3.5 ¦ minus three point five ¦ minus 7 over 2
exact ¦ 1/2 ¦ correct ¦ half ¦ a half ¦ one-half ¦ fifty per cent ¦ one in two ¦ 50pct ¦ 1 minus 0.5
exact ¦ 1/2 ¦ unreadable ¦ 1 1/2 ¦ half of 1/2
exact ¦ 2500000 ¦ correct ¦ 2.5 million ¦ two million five hundred thousand
exact ¦ 2500000 ¦ correct ¦ 2 500 000 ¦ 2{,}500{,}000 ¦ 2.5X10^6
exact ¦ 2500000 ¦ correct ¦ 2.5 e6 ¦ 2.5 E+06 ¦ 2\,500\,000
exact ¦ 2500000 ¦ review ¦ 2.5m
exact ¦ 1/400 ¦ correct ¦ 2.5 e-3 ¦ 2.5E -3 ¦ 2.5x10^(-3) ¦ 2.5 x 10⁻³ ¦ ## [1] 0.0025 ¦ 0.0025***
exact ¦ 2*e-3 ¦ correct ¦ 2 e - 3 ¦ 2e - 3
exact ¦ 2*e-3 ¦ review ¦ 2 e-3
exact ¦ 1234 ¦ review ¦ 1.234 ¦ n = 1.234 people
exact ¦ 1.234 ¦ unreadable ¦ 1,234
exact ¦ ln(3) ¦ unreadable ¦ 1,099
exact ¦ 9/4 ¦ unreadable ¦ 9/4/27 ¦ 4/9/27 ¦ 9-4-27 ¦ 27-04-09 ¦ 09.04.27 ¦ > 9/4 ¦ > 1⏎[1] 1⏎> 9/4⏎[1] 2.25
exact ¦ ln(3) ¦ correct ¦ ln 3 = 2.197/2 ¦ 2.197/2 = ln 3 = 1.10
exact ¦ ln(3) ¦ unreadable ¦ ln 3 = 2.5/2 ¦ ln 3 = 1/0.0
exact ¦ 90 ¦ review ¦ 1.5 hours ¦ 0.09 kg ¦ t = 0.9m
exact ¦ 90 ¦ incorrect ¦ 1.6 hours ¦ 9 patients
exact ¦ pi/3 ¦ review ¦ 60° ¦ 60 degrees
exact ¦ 1/2 ¦ unreadable ¦ sin(30°) ¦ cos 60 degrees ¦ 1/2 *
list ¦ pi, 2 ¦ correct ¦ pi⏎2
exact ¦ 1/12 ¦ correct ¦ 9/4/27
list ¦ 3, 4 ¦ correct ¦ 3 cm, 4 cm ¦ (3 kg, 4 kg) ¦ three and four
list ¦ 3, 4 ¦ correct ¦ 3 and 4 patients ¦ > x⏎[1] 3 4 ¦ array([3., 4.])
list ¦ 3, 4 ¦ unreadable ¦ 3 cm, 4 m ¦ 3 women, 4 men
list ¦ 34600, 1200 ¦ correct ¦ 34,600, 1,200 ¦ 34 600; 1 200
set ¦ {1, 2} ¦ incorrect ¦ 0,5, 0,7 ¦ 5 -7
set ¦ {0.5, 0.7} ¦ unreadable ¦ 0,5, 0,7
interval ¦ (1, 3) ¦ unreadable ¦ CI not (1, 3) ¦ CI (0, 2) (1, 3)
interval ¦ (1, 3) ¦ unreadable ¦ CI for not (1, 3) ¦ it is not between 1 and 3
"""


@pytest.mark.parametrize(
    ("kind", "key", "verdict", "answer"),
    [(kind, key, verdict, answer) for kind, key, verdict, *answers in table(CASES) for answer in answers],
)
def test_cases(kind, key, verdict, answer):
    result = judge(key, answer, kind)
    assert result.verdict == verdict, result


def test_a_declared_letter_is_never_dropped_or_taken_for_a_sign():
    key = Key("expression", "a*x*m", tuple(map(Variable, "axm")))
    assert mark(key, "the answer is a x m").credit == 1
    assert mark(replace(key, value="x"), "the answer is a x m").credit == 0
    assert mark(replace(key, value="2000"), "2 x 10^3").credit is None
    assert judge("[[a, b], [1, 2]]", "a b\n1 2", "matrix", "a b").credit == 1
    assert judge("2*x", "2x s", "expression", ["x"]).credit is None


def test_a_doubtful_comma_is_pointed_at_unless_three_places_were_asked_for():
    result = judge("1.234", "1,234")
    assert (result.position, "1234 or 1.234" in result.reason) == (1, True)
    assert judge("1.2341", "1,234", "number", dp=3).verdict == "correct"
    assert judge("1234", "1,234", "number", dp=3).verdict == "unreadable"


@pytest.mark.parametrize("typed", ["1,234", "1.234", "9/4/27", "1 1/2", "8 out of 28", "RR = 3", "2 e-3"])
def test_a_reading_does_not_depend_on_the_key(typed):
    values = ("1234", "1.234", "9/4", "1/12", "3/2", "8", "3", "2*e-3")
    assert len({read(box("OR", value), typed) for value in values}) == 1


def test_right_values_in_the_wrong_places_are_called_that():
    assert judge("3, 4", "4, 3", "list").code == "entries-misplaced"


def test_several_options_may_be_given_in_words():
    wording = ("Nominal (no order)", "Ordinal", "Count", "No. It is continuous.")
    key = Key("choice", "A, C", options=4, several=True, wording=wording, in_question=True)
    credits = [
        mark(key, typed).credit for typed in ("nominal and count", "Count", "no", "count, not nominal")
    ]
    assert credits == [1, 0.5, 0, None]


@pytest.mark.parametrize(
    ("wording", "typed"),
    [(("1, 2, 3", "2, 4"), "1"), (("Accept H0", "Reject H0", "Nothing follows"), "do not reject")],
)
def test_words_that_only_resemble_an_option_go_to_a_person(wording, typed):
    assert mark(Key("choice", "A", options=len(wording), wording=wording), typed).credit is None


def test_a_decision_that_two_options_share_goes_to_a_person():
    key = Key("choice", "A", options=3, wording=("Reject $M_0$.", "Reject $M_1$.", "Retain both."))
    assert [mark(key, typed).credit for typed in ("reject", "reject H0", "we reject M0")] == [None, None, 1]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\lfloor 3.7 \rfloor", r"\left\lfloor 3.7\right\rfloor"),
        (r"\left\lceil 2.2 \right\rceil", r"\left\lceil 2.2\right\rceil"),
        (r"3\operatorname{sgn}(2)", r"3\,\operatorname{sign}\left(2\right)"),
        ("log(125, 5)", r"\log_{5}\left(125\right)"),
    ],
)
def test_functions_are_shown_as_they_are_printed(typed, shown):
    result = judge("3", typed)
    assert (result.verdict, result.read_as) == ("correct", shown)
    mathra.render(shown, strict=True)
