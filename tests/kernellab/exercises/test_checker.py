"""The one checker behind every code exercise."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from kernellab.exercises import Exercise

SHIFTED = Exercise(lambda x: x + 1, [(np.array([1.0, 2.0]),), (np.array([3.0, 8.0, 0.5]),)])


def forgetful(x):
    x = x + 1


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda x: None, "not attempted yet"),
        (lambda x: ..., "not attempted yet"),
        (forgetful, "is a return missing?"),
        (lambda x: x + 1 if len(x) == 2 else None, "is a return missing?"),
        (lambda x: x ^ 3, "write r**3"),
        (lambda x: [int(v) ^ 1 for v in x], "write r**3"),
        (lambda x: [str(v + 1) for v in x], "array of numbers"),
        (lambda x: [10**400] * len(x), "infinite"),
        (lambda x: "two", "not 'two'"),
        (lambda x: [[1], [2, 3]], "array of numbers"),
        (lambda x: x[:, None], "shape (2, 1); it should be (2,)"),
        (lambda x: x + 1j, "is complex"),
        (lambda x: x * np.nan, "NaN"),
        (lambda x: -x - 1, "opposite sign"),
        (lambda x: 2 * x + 2, "2 times"),
        (lambda x: x, "off by -1"),
        (lambda x: (x + 1) ** 2, "the square of"),
        (lambda x: np.sqrt(x + 1), "a square is missing"),
        (
            lambda x: np.minimum(x + 1, 5),
            "test case 2, entry [1] of your result is 5; it should be 9",
        ),
    ],
)
def test_a_wrong_answer_is_told_what_differs(answer, advice):
    verdict = SHIFTED.check(answer)
    assert verdict.passed is bool(verdict) is False
    assert advice in repr(verdict)


def test_an_answer_that_works_in_place_does_not_spoil_the_cases():
    for _ in range(2):
        assert SHIFTED.check(lambda x: np.add(x, 1, out=x)).passed
    assert SHIFTED.cases[0][0].tolist() == [1, 2]


def test_a_result_in_place_of_the_function_is_explained():
    with pytest.raises(TypeError, match="without calling it"):
        SHIFTED.check(np.ones(2))


@pytest.mark.parametrize(
    "wrap",
    [complex, Fraction, Decimal, np.float32, np.atleast_2d, lambda v: v + 1e-17j, lambda v: [v]],
)
def test_any_kind_of_right_number_passes(wrap):
    half = Exercise(lambda x: x / 2, [(1,), (5,)])
    assert half.check(lambda x: wrap(x / 2))
    assert not half.check(lambda x: wrap(x / 4))
    ends = Exercise(lambda x: (-x, x), [(1.5,)])
    assert ends.check(lambda x: (wrap(-x), wrap(x)))


def test_an_infinite_entry_does_not_excuse_the_others():
    exercise = Exercise(lambda x: [np.inf, x], [(1,)])
    assert exercise.check(lambda x: [np.inf, 1])
    assert not exercise.check(lambda x: [np.inf, 2])


@pytest.mark.parametrize("cases", [[], [1, 3]])
def test_cases_that_would_check_nothing_are_refused(cases):
    with pytest.raises(ValueError, match="tuples of arguments"):
        Exercise(abs, cases)


@pytest.mark.parametrize(
    ("results", "advice"),
    [
        ([[14.0, 21.0], [3.5]], "is a constant times the right one"),
        ([[8.0, 10.0], [5.0]], "off by a constant throughout"),
        ([[4.0, 6.0], [7.0]], "right in only some test cases"),
        ([[9.0, 6.0], [7.0]], "wrong in every test case"),
        ([[4.0], [1.0]], "wrong shape. It should be a vector"),
        (["[2, 3]", [1.0]], "Return a number or an array of numbers."),
    ],
)
def test_a_verdict_on_hidden_cases_quotes_no_number(results, advice):
    double = Exercise(lambda x: 2 * x, [(np.array([2.0, 3.0]),), (np.array([0.5]),)])
    verdict = double.judge(results, hidden=True)
    assert advice in verdict.message
    assert not any(sign.isdigit() for sign in verdict.message)
    assert any(sign.isdigit() for sign in double.judge(results).message)
