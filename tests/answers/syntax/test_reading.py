"""One value, typed in the many ways that students type it."""

import pytest

from problemgen.answers.marker import judge, mark, read
from problemgen.answers.records import Key, Reading, Variable


def table(text):
    return [
        [cell.strip().replace("⏎", "\n") for cell in line.split("¦")] for line in text.strip().splitlines()
    ]


def pairs(text):
    return [(key, answer) for key, *answers in table(text) for answer in answers]


RIGHT = r"""
1/4 ¦ 1/4 = 0.25 ¦ 0.25 = 25% ¦ p = 1 - 3/4 = 1/4 ¦ 1/4. ¦ 0.25. ¦ "1/4" ¦ Answer: 1/4 ¦ 1:4 ¦ 25 percent ¦ ¼
1/4 ¦ P(Y=1|x=2) = 1/4 ¦ p-value = .25 ¦ 1 - p = 1/4 ¦ \(\frac{1}{4}\) ¦ \[0.25\] ¦ 1/4⏎= 0.25 ¦ +1/4 ¦ ١/٤
1/4 ¦ π = 1/4 ¦ σ² = 1/4 ¦ \hat\beta_1 = 1/4 ¦ 25\% ¦ \frac 1 4 ¦ \frac1{4} ¦ 0,5*0,5 ¦ 2**-2 ¦ ≈ 0.25 ¦ 𝟏/𝟒
3 ¦ 3:1 ¦ 3 to 1 ¦ odds ratio = 3 ¦ OR = e^b = 3 ¦ log OR = 3 ¦ 3. ¦ |-3| ¦ log2(8) ¦ log_2 8 ¦ log₂(8) ¦ ∛27
3 ¦ -(-27)^(1/3) ¦ cbrt(27) ¦ max(1, 3) ¦ 3C2 ¦ C(3,2) ¦ choose(3, 1) ¦ {3 \choose 2} ¦ Γ(4)/2 ¦ 3!/2!
3 ¦ -2 ln L = 3
3/4 ¦ 0.75 (75%) ¦ 3/4 (0.75) ¦ 0.75 (3/4) ¦ 3/4; ¦ 1.5 (0.5) ¦ 1.5 (1 - 0.5)
3.92 ¦ 2 (1.96)
1/4 ¦ 0.5 (0.5) ¦ 0.5 (1 - 0.5) ¦ (1/2) (0.5)
ln(3) ¦ ln(3) (1.099) ¦ ln(3) = 1.0986... ¦ loge(3) ¦ b1 = ln(OR) = ln 3
3/2 ¦ 1½ ¦ 1 ½ ¦ 3·½ ¦ 1,5 ¦ 1,50 ¦ 15e-1
ln(3) ¦ ln 3 ≈ 1.10 ¦ ln3 = 1.0986 ¦ 1.10 ≈ ln 3 ¦ Ln(3) ¦ \ln{3} ¦ ln|−3| ¦ 2 artanh(1/2) ¦ ln[3]
ln(3) ¦ ln 9 * 0.5
exp(-1) ¦ e^-1 ¦ exp{-1} ¦ e**(-1) ¦ e⁻¹ ¦ 1/e ¦ \exp\left(-1\right) ¦ cosh 1 - sinh 1
sqrt(2) ¦ sqrt2 ¦ sqrt 2 ¦ \sqrt2 ¦ 2 sin(pi/4) ¦ 2^(1/2) ¦ sqrt8/2 ¦ 2/√2 ¦ sqrt(3+2sqrt(2)) - 1
pi ¦ =PI() ¦ 4 arctan 1 ¦ 2 sin^-1(1) ¦ Gamma(1/2)^2 ¦ acos(-1) ¦ 2 asin(sqrt(2)^2/2)
0 ¦ sin(pi) ¦ ln 6 - ln 2 - ln 3 ¦ sqrt(ln 6 - ln 2 - ln 3) ¦ -0 ¦ Phi^-1(1/2) ¦ C(3, 5)
Phi(1) ¦ 1 - Φ(-1) ¦ pnorm(1) ¦ (1 + erf(1/√2))/2
1/3 ¦ (100/3)% ¦ 33⅓% ¦ 10%/30%
e ¦ e ≈ 2.72
1234567 ¦ 1,234,567 ¦ 1,234,567.0
oo ¦ infinity ¦ ∞ ¦ +inf ¦ \infty ¦ Inf
-oo ¦ -∞ ¦ minus infinity ¦ -Infinity
undefined ¦ DNE ¦ does not exist ¦ \text{undefined} ¦ NaN ¦ 0/0 ¦ 0/0 = undefined
exp(-800) ¦ 1/e^800 ¦ (e^(-400) + 1)^2 - 1 - 2e^(-400)
"""
WRONG = r"""
0 ¦ e^(-800) ¦ 1 - tanh(900) ¦ 1 - Phi(30) ¦ 1 - cos(10^(-200)) ¦ sqrt(10^400 + 1) - 10^200 ¦ 1 - expit(2000)
0 ¦ 1 - erf(30) ¦ sin(10^(-90)) - 10^(-90) ¦ oo ¦ ln(0) ¦ tan(pi/2) ¦ sqrt(-1)
oo ¦ -oo ¦ 1/0 ¦ 10^999 ¦ undefined
121 ¦ 120
1/4 ¦ 0.3 ¦ 1/3 = 0.33
"""
UNREADABLE = r"""
1/4 ¦ 1/4 = 1/2 ¦ x = 1/2 or x = 1/4 ¦ x = 1/2, x = 1/4 ¦ 1/2 maybe x = 1/4 ¦ 1/2⏎1/4 ¦ ±1/4 ¦ x ≠ 1/4
1/4 ¦ x != 1/4
1/4 ¦ ln(3) or x = 1/4 ¦ e or x = 1/4 ¦ (1/2), x = 1/4 ¦ 100/4% ¦ e^-4/2
1/4 ¦ x = ¦ = ¦ $$ ¦ . ¦ - ¦ (0,25) ¦ < 1/4 ¦ 1/4? ¦ 1/oo ¦ 0.24999... ¦ 1/4 = ¦ 1/4 = = 0.25 ¦ 1/4 1/4
1/4 ¦ 4-Jan ¦ Jan-04 ¦ 1/4/2027 ¦ 04.01.2027 ¦ 01/04/27 ¦ 1:04 ¦ 01:04:00 ¦ 1:04:00 AM
3 ¦ e^2ln3 ¦ 3/2 ln 3 ¦ 1/2(3) ¦ 9^1/2 ¦ e^-1/2 ¦ ln 2*3 ¦ ln 2(3) ¦ log(8,2) ¦ 1\frac{1}{2} ¦ 6!/3!2! ¦ 3!!
3 ¦ E ¦ 1/√2π
3 ¦ 10^1001 ¦ 10^-1002 ¦ 1000! ¦ C(10^9, 10^8) ¦ Phi(10^9) ¦ 1e-99999 ¦ \frac123 ¦ sin^x 3 ¦ 1 x 3
"""


@pytest.mark.parametrize(("key", "answer"), pairs(RIGHT))
def test_equal_values_are_correct(key, answer):
    assert judge(key, answer).verdict == "correct"


@pytest.mark.parametrize(("key", "answer"), pairs(WRONG))
def test_unequal_values_are_incorrect(key, answer):
    assert judge(key, answer).verdict == "incorrect"


@pytest.mark.parametrize(("key", "answer"), pairs(UNREADABLE))
def test_doubtful_text_goes_to_a_person(key, answer):
    result = judge(key, answer)
    assert (result.verdict, result.credit) == ("unreadable", None)


FORMULAS = r"""
beta0 + beta1*x ¦ beta0 beta1 x ¦ b_0 + b_1x ¦ β₀ + β₁x ¦ \beta_{0}+\beta_1 x ¦ b0+b1*x
beta0 + beta1*x ¦ beta0 beta1 x ¦ logit(p) = beta0 + xbeta1
b0 + b1 ¦ b0 b1 ¦ β₀ + β₁
p_hat*(1-p_hat) ¦ p_hat ¦ p̂(1−p̂) ¦ \hat{p}(1-\hat p) ¦ phat - phat^2
pi_ij/n_0 ¦ pi_ij n_0 ¦ \pi_{ij}/n_{0} ¦ πᵢⱼ/n₀ ¦ pi_{i,j}/n0 ¦ piij/n_0
lambda_XY + theta ¦ lambda_XY theta ¦ λ_XY + θ ¦ \lambda_{XY}+\vartheta
s*beta - n ¦ s beta n ¦ ℓ(β) = sβ − n ¦ \ell'(\beta) = s\beta - n ¦ dl/dβ = βs-n
p^2*(1-p) ¦ p ¦ p^2(1-p) ¦ p²(1−p) ¦ p^2 (1-p) = p^2 - p^3 ¦ f(p) = pp(1-p)
exp(-z)*z ¦ z ¦ e^-z z ¦ ze⁻ᶻ ¦ z/e^z ¦ zexp(-z)
sin(2*x) ¦ x ¦ sin 2x ¦ 2 sin x cos x ¦ 2sinxcosx ¦ \sin2x
abs(x)*abs(y) ¦ x y ¦ |x||y| ¦ ||x|y| ¦ \left|xy\right| ¦ √(x²y²)
s - n*p ¦ s n p ¦ s - np = 0 ¦ U = s - np = 0
2*dé ¦ dé ¦ dé + dé
n_i+*n_+j ¦ n_i+ n_+j ¦ n_{i+}n_{+j} ¦ nᵢ₊n₊ⱼ
sigma^2 ¦ sigma ¦ σ² ¦ sigma sigma
Phi(eta) ¦ eta ¦ 1 - Φ(-η) ¦ p = \Phi(\eta)
Gamma(k+1) ¦ k ¦ kΓ(k) ¦ k!
"""


@pytest.mark.parametrize(
    ("key", "names", "answer"), [(key, names, a) for key, names, *answers in table(FORMULAS) for a in answers]
)
def test_variables_in_every_spelling(key, names, answer):
    assert judge(key, answer, "expression", names.split()).verdict == "correct"


@pytest.mark.parametrize(
    "answer",
    ["e^2x", "x^2a", "e^x(1+x)", "x/2 a", "ln x a", "ln 2x/3", "√x^2", "x2", "X", "eta", "asin(x)", "y"],
)
def test_doubtful_formulas_go_to_a_person(answer):
    assert judge("x", answer, "expression", ["x", "a", "t"]).verdict == "unreadable"


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("x+200", "|x+200|"),
        ("5000-x", "|5000-x|"),
        ("ln(x*y)", "ln x + ln y"),
        ("abs(x)+x", "2x"),
        ("x", "arcsin(sin x)"),
        ("abs(x-y)", "x-y"),
        ("x", "(x^2)^(1/2)"),
        ("x", "x + e^(-700)"),
        ("x+10^8", "|x+10^8|"),
        ("x", "x + ||x-3|-1/2| - |x-3| + 1/2"),
    ],
)
def test_formulas_that_agree_only_in_part_are_incorrect(key, answer):
    assert judge(key, answer, "expression", ["x", "y"]).verdict == "incorrect"


def test_a_range_limits_where_formulas_must_agree():
    def verdict(**bounds):
        return mark(Key("expression", "1-p", (Variable("p", **bounds),)), "|1-p|").verdict

    assert (verdict(low="0", high="1"), verdict(low="0", high="1.1"), verdict(high="ln(2)")) == (
        "correct",
        "incorrect",
        "correct",
    )


def test_whole_number_variables():
    letters = tuple(Variable(name, low="-1", integer=True) for name in "NMt")
    key = Key("expression", "C(M,t)*C(N-M,M-t)/C(N,M)", letters)
    assert mark(key, "C(M,M-t) C(N-M,M-t) / C(N,N-M)").verdict == "correct"
    assert mark(key, "M!/(t!(M-t)!) * C(N-M,M-t)/C(N,M)").verdict == "correct"
    assert mark(key, "C(M,t) C(N-M,t)/C(N,M)").verdict == "incorrect"
    assert mark(key, "0").verdict == "incorrect"
    assert mark(Key("expression", "(-1)^t", letters), "cos(pi t)").verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "position", "advice"),
    [
        ("1/2x", 3, "1/(2*x) or (1/2)*x"),
        ("ln 3/2", 4, "ln(3/2) or ln(3)/2"),
        ("e^2x", 3, "e^(2*x) or e^2*x"),
        ("2*(x+1", 2, "add ')'"),
        (r"\frac{1}{2} + y", 14, "use only x"),
        ("x² + sqr(x)", 5, "did you mean 'sqrt'?"),
        ("In(3)", 0, "small L"),
        ("25-Apr", 0, "format the cell as text"),
        ("1+" * 1000 + "1", 2000, "2,000 characters"),
        ("(" * 51 + "1" + ")" * 51, 50, "50 deep"),
    ],
)
def test_unreadable_text_is_pointed_at_with_a_remedy(answer, position, advice):
    result = judge("x", answer, "expression", ["x"])
    assert result.position == position
    assert advice in result.reason


def test_answers_at_the_limits_are_read():
    assert judge("1", "(" * 50 + "1" + ")" * 50).verdict == "correct"
    assert judge("1000", "1+" * 999 + "1").verdict == "correct"
    assert judge("10^1000", "100^500").verdict == "correct"
    assert judge("10^(-1000)", "1e-1000").verdict == "correct"
    assert judge("900*x", "x+" * 899 + "x", "expression", ["x"]).verdict == "correct"


@pytest.mark.parametrize(
    ("kind", "key", "answer"),
    [
        ("exact", "3*e-2", "3e-2"),
        ("exact", "3/4", "0·75"),
        ("exact", "12000", "12.000"),
        ("list", "1, 2", "- 1\n- 2"),
        ("list", "1, 2", "1 / 2"),
        ("expression", "s - n*p", "s = np"),
    ],
)
def test_an_answer_that_is_right_on_a_rarer_reading_is_not_marked_wrong(kind, key, answer):
    assert judge(key, answer, kind, "s n p").verdict == "review"


def test_a_percent_sign_is_the_unit_when_per_cent_is_asked_for():
    verdicts = [
        judge("43.57", answer, "number", dp=1, percent=True).verdict for answer in ("43.6%", "43.6", "0.436")
    ]
    assert verdicts == ["correct", "correct", "incorrect"]


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("-1/2", r"-\frac{1}{2}"),
        ("1/1+e^-x", r"\frac{1}{1} + {e}^{-x}"),
        ("2*3x", r"2 \cdot 3\,x"),
        ("1-(x-1)", r"1 -\left(x - 1\right)"),
        ("(-3)^2", r"{\left(-3\right)}^{2}"),
        ("log 3", r"\ln\left(3\right)"),
        ("0,25", "0.25"),
    ],
)
def test_the_reading_is_shown_whatever_the_key(answer, shown):
    for value in ("x", "-1/2"):
        reading = read(Key("expression", value, (Variable("x"),)), answer)
        assert reading.read_as.replace(" ", "") == shown.replace(" ", "")


def test_reading_reports_a_problem_and_nothing_for_a_blank():
    assert read(Key("exact", "1"), " ") == Reading("")
    assert read(Key("exact", "1"), "4/") == Reading(
        "", "Something is missing after '/': finish the formula.", 1
    )
