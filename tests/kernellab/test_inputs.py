"""Whatever holds numbers is accepted, and whatever does not gets an error that says where."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from kernellab import inputs

DAYS = pd.date_range("2020-01-01", periods=2)


@pytest.mark.parametrize(
    "X",
    [
        [0, 1],
        range(2),
        [[0], [1]],
        [False, True],
        [Decimal(0), Decimal(1)],
        np.uint8([0, 1]),
        np.float32([[0], [1]]),
        np.array([0, 1], dtype=object),
        np.ma.array([0, 1]),
        pd.Series([0, 1], index=[7, 3], name="x"),
        pd.Series([0, 1], dtype="Int64"),
        pd.Series([0, 1], dtype="category"),
        pd.DataFrame({"x": [0, 1]}),
    ],
)
def test_two_points_on_the_line(X):
    np.testing.assert_array_equal(inputs.as_points(X), np.array([[0.0], [1.0]]), strict=True)
    np.testing.assert_array_equal(inputs.as_vector(X, "y", 2), np.array([0.0, 1.0]), strict=True)


def test_a_dataframe_of_mixed_number_types():
    table = pd.DataFrame({"a": [True, False], "b": pd.array([2, 3], "Int8"), "c": [0.5, 1.5]})
    np.testing.assert_array_equal(inputs.as_points(table), [[1, 2, 0.5], [0, 3, 1.5]])


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (["red", "blue"], "text"),
        (["1", "2"], "text"),
        (pd.Categorical(["red", "blue"]), "text"),
        ([1, np.nan], "missing value"),
        (np.array([1, None]), "missing value"),
        (pd.array([1, pd.NA], "Int64"), "missing value"),
        (pd.array([True, pd.NA], "boolean"), "missing value"),
        ([1, -np.inf], "infinite"),
        (DAYS, "dates or times"),
        (DAYS.tz_localize("UTC"), "dates or times"),
        (DAYS - DAYS[0], "dates or times"),
        ([datetime.date(2020, 1, 1)] * 2, "dates or times"),
        ([[1, 2], [3, 4]], "not a real number"),
    ],
)
def test_a_bad_column_is_named(column, cause):
    table = pd.DataFrame({"good": [1.0, 2.0], "bad": column})
    for X in table, table[["bad"]], table["bad"]:
        with pytest.raises(ValueError, match=cause) as error:
            inputs.as_points(X)
        assert "column 'bad' of X" in str(error.value)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([], "no points"),
        (np.empty((3, 0)), "empty"),
        (np.zeros((2, 2, 2)), "one row per point"),
        ([[1, 2], [3]], "different lengths"),
        ([[1, 2], [3, "four"]], "'four' in column 1 of X, row 1, is text"),
        ([[1, 2], [np.nan, 4]], r"\(NaN\) in column 0 of X, row 1"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing value"),
        (np.ma.array(["a", "b"]), "text"),
        ([1j], "not a real number"),
        ([1.5, np.timedelta64(1, "ns")], "dates or times"),
        ({1, 2}, "not a real number"),
        (sparse.eye(2), "sparse"),
    ],
)
def test_errors_name_the_cause(X, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        inputs.as_points(X)


def test_a_vector_has_one_entry_for_each_point():
    with pytest.raises(ValueError, match="3 points but y has 2"):
        inputs.as_vector([1, 2], "y", 3)
    with pytest.raises(ValueError, match="y must be one column"):
        inputs.as_vector(np.eye(2), "y")


@pytest.mark.parametrize(
    ("found", "cause"),
    [(("a",), "'b' is missing"), (("a", "b", "c"), "'c' is new"), (("b", "a"), "order")],
)
def test_columns_that_differ(found, cause):
    with pytest.raises(ValueError, match=cause):
        inputs.same_columns(found, ("a", "b"), "at fit")


def test_the_size_limit_counts_entries_and_gives_advice():
    inputs.check_size(20_000, 20_000)
    inputs.check_size(1_000_000, 400)
    for shape in (20_001, 20_001), (1_000_000, 401):
        with pytest.raises(ValueError, match=r"3\.2 GB.*subset.*Nystroem"):
            inputs.check_size(*shape)


def test_numbers_are_checked_at_their_boundaries():
    assert inputs.nonnegative(0, "c") == inputs.whole(0.0, "n", least=0) == 0
    for check, value in [(inputs.positive, 0), (inputs.nonnegative, -1e-300), (inputs.whole, 0)]:
        with pytest.raises(ValueError, match="size must"):
            check(value, "size")
    with pytest.raises(TypeError, match="must be a number"):
        inputs.finite(True, "size")


def test_huge_whole_numbers_are_not_silently_merged():
    start = 1_700_000_000 * 10**9  # a time in nanoseconds
    with pytest.raises(ValueError, match="column 't' of X are too large"):
        inputs.as_points(pd.DataFrame({"n": [1, 2], "t": [start, start + 1]}))
    assert np.ptp(inputs.as_points([start, start, start + 10**9])) == 10**9
