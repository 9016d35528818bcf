"""Whatever a user has for a map, as costs."""

import math
from collections.abc import Iterator
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

Floats = NDArray[np.float64]

_BLOCK = 1 << 13
_EXPECTED = "booleans, where true is open, or costs, where infinite, NaN or negative is a wall"


def cost(value: object) -> float:
    """One cost, which is infinite for a wall."""
    if isinstance(value, bool | np.bool_):
        return 1.0 if value else math.inf
    if isinstance(value, np.timedelta64) or not isinstance(value, Real | Decimal):
        raise InputError(f"{value!r:.60} is no cost: expected {_EXPECTED}")
    try:
        number = float(value)
    except (OverflowError, ValueError) as error:
        raise InputError(f"this cost is no float: {error}") from None
    return number if number >= 0 else math.inf


def as_array(values: ArrayLike) -> NDArray[Any]:
    """An array of booleans or of real numbers, with no copy if it is one already."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), math.inf, floats(as_array(values.data)))
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("ragged rows: every row must be as long as the first") from None
    # Among numbers, numpy takes False for a cost of 0.
    if isinstance(values, list | tuple) and array.dtype.kind in "iuf" and not array.all():
        array = np.asarray(values, dtype=object)
    if array.dtype.kind == "O":
        return np.array([cost(each) for each in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        hint = ". For characters, try `np.array([list(row) for row in rows]) != '#'`"
        hint = hint if array.dtype.kind in "SUT" else ""
        raise InputError(f"this array holds {array.dtype}: expected {_EXPECTED}{hint}")
    return array


def floats(array: NDArray[Any]) -> Floats:
    """The costs that such an array stands for. A wall may still be NaN or negative."""
    if array.dtype.kind == "b":
        return np.where(array, 1.0, math.inf)
    return array.astype(np.float64, copy=False)


def holds_booleans(values: ArrayLike, array: NDArray[Any]) -> bool:
    """Whether `values`, of which `array` was made, are booleans, though some may be masked."""
    return (values if isinstance(values, np.ma.MaskedArray) else array).dtype.kind == "b"


def check_zeros(array: NDArray[Any]) -> None:
    """Refuses costs that have a 0 and no wall. In a maze of 0 and 1, one of the two is a wall."""
    if array.dtype.kind != "b" and array.min() == 0 and array.max() < math.inf:
        raise InputError(
            "this array has a 0 and no wall, so 0 may be free ground or a wall: pass "
            '`zero="free"` or `zero="wall"` to `World`; or for a maze in which 0 is open, '
            "`maze == 0`"
        )


def with_zeros_walled(costs: Floats) -> Floats:
    return np.where(costs == 0, math.inf, costs)


def blocks(array: NDArray[Any], *, zero_is_wall: bool) -> Iterator[bytes]:
    """Its booleans or else its costs, in reading order, in blocks that stay in the cache."""
    flags: Any = ["external_loop", "buffered"]
    is_mask = array.dtype.kind == "b"
    for block in np.nditer(array, flags, order="C", buffersize=_BLOCK * (8 if is_mask else 1)):
        if is_mask:
            yield np.asarray(block).tobytes()
        else:
            costs = floats(np.asarray(block))
            yield (with_zeros_walled(costs) if zero_is_wall else costs).tobytes()


def from_bytes(data: bytearray, shape: tuple[int, ...]) -> Floats:
    """The array that the engine has filled, without a copy."""
    return np.frombuffer(data, np.float64).reshape(shape)
