import pytest

from problemgen.maths.language import evaluate
from problemgen.maths.syntax import MathsError
from problemgen.maths.values import truth


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("steady([1.231, -4.567], 0.001, 2)", True),
        ("steady([1.231, -4.5655], 0.001, 2)", False),
        # 1000 ln 2 is 693.147, and 693.1 with the logarithm written as 0.6931.
        ("steady_log_sum([1000], [2], 0)", True),
        ("steady_log_sum([1000], [2], 2)", False),
        # 1000 ln(1/3) is -1098.6, and -1098.7 with the ratio written as 0.3333.
        ("steady_log_sum([1000], [1/3], 1)", False),
        # The standard error is 0.57735, and 0.5772 with each reciprocal written as 0.0833.
        ("steady_se([[12, 12], [12, 12]], 3)", True),
        ("steady_se([[12, 12], [12, 12]], 4)", False),
        # The upper limit is 3.1007 or 3.0997, and its logarithm 1.1316 or 1.1313.
        ("steady_wald(1, [[12, 12], [12, 12]], 1.96, 2)", True),
        ("steady_wald(1, [[12, 12], [12, 12]], 1.96, 3)", False),
        ("steady_wald([1, 10], [[12, 12], [12, 12]], 1.96, 2)", False),
        ("steady_wald(10, [[12, 12], [12, 12]], 1.96, 2, logged=true)", True),
    ],
)
def test_conditions(condition, holds):
    assert truth(evaluate(condition, {})) is holds


@pytest.mark.parametrize("call", ["steady_se([[0, 1], [2, 3]], 2)", "steady_log_sum([1, 2], [3], 2)"])
def test_senseless_arguments_are_refused(call):
    with pytest.raises(MathsError):
        evaluate(call, {})
