"""Any array gives the right answer or a clear error."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import pytest

import wazir

INF = math.inf
# More cells than are read in one block.
BASE = np.random.default_rng(1).integers(1, 10, (130, 110))


def read_only(array: Any) -> Any:
    array = array.copy()
    array.flags.writeable = False
    return array


def field_of_records(array: Any) -> Any:
    records = np.zeros(array.shape, [("flag", "u1"), ("cost", "f8")])
    records["cost"] = array
    return records["cost"]


@pytest.mark.parametrize(
    "array",
    [
        BASE.T,
        BASE[::-2, 3::3],
        np.asfortranarray(BASE),
        read_only(BASE),
        field_of_records(BASE),
        np.broadcast_to(BASE[0], (5, 110)),
        BASE.reshape(13, 10, 110).transpose(2, 0, 1),
        BASE[:1, :1],
        BASE.tolist(),
        pd.DataFrame(BASE),
        *(BASE.astype(kind) for kind in ["i1", "u8", ">i4", ">f8", "f2", "f4", "g", "O"]),
    ],
)
def test_the_form_of_an_array_changes_nothing(array: Any) -> None:
    plain = np.array(array, np.float64, order="C")
    world, start = wazir.World(array), (0,) * plain.ndim
    np.testing.assert_array_equal(np.asarray(world), plain)
    np.testing.assert_array_equal(world.distances(start), wazir.World(plain).distances(start))


@pytest.mark.parametrize(
    ("array", "costs"),
    [
        ([[True, False]], [1, INF]),
        (np.array([[0, 7]], np.uint8).view(bool), [INF, 1]),
        ([[0, 1, -1]], [0, 1, INF]),
        ([[math.nan, -INF, INF, -0.0]], [INF, INF, INF, 0]),
        ([[True, False, 3]], [1, INF, 3]),
        ([[Fraction(1, 4), Decimal("0.1"), 10**15]], [0.25, 0.1, 1e15]),
        (np.ma.masked_equal([[1, 5]], 5), [1, INF]),
        (np.ma.array([[True, False, True]], mask=[[0, 0, 1]]), [1, INF, INF]),
        ([[1 / 3]], [1 / 3]),
        ([[1e-12]], [1e-12]),
    ],
)
def test_what_each_value_means(array: Any, costs: list[float]) -> None:
    assert np.asarray(wazir.World(array)).tolist() == [costs]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        ([], r"shape \(0,\)"),
        (np.ones((0, 4)), "at least one cell"),
        (np.ones((2, 0, 2), object), "at least one cell"),
        ([1, 2], r"shape \(2,\)"),
        (np.ones((1, 1, 1, 1)), "layers, rows, columns"),
        (5, r"shape \(\)"),
        (None, "None is no cost"),
        ([[1, 2], [3]], "ragged"),
        ([[1, None]], "None is no cost"),
        (["..#", "..."], "For characters"),
        ([[1j]], "complex"),
        (np.zeros((1, 1), "M8[s]"), "datetime"),
        (np.zeros((1, 1), [("a", "i4")]), "holds"),
        ([[1, 10**400]], "no float"),
        ([[1, np.finfo(float).max]], r"at \[0, 1\]"),
        (np.broadcast_to(1, (10**6, 10**6)), "past the limit"),
    ],
)
def test_what_is_no_map_is_refused(array: Any, message: str) -> None:
    with pytest.raises(wazir.Error, match=message):
        wazir.World(array)


def test_the_world_and_its_answers_own_their_memory() -> None:
    array = np.ones((2, 2))
    world = wazir.World(array)
    array[:] = 9
    world.distances((0, 0))[:] = 9
    assert world.distances((0, 0)).tolist() == [[0, 1], [1, 2]]
