"""Checks of cells and counts, so that a mistake is named before it reaches the engine."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from ._errors import InputError

Cell = tuple[int, ...]
CellLike = Iterable[SupportsIndex]
Cells = CellLike | Iterable[CellLike]

MOST_32_BITS = 2**32 - 1
_FARTHEST = 2**63 - 1


def cell(value: Any, axes: int) -> Cell:
    """One cell of a world with so many axes. It may yet be off the board."""
    try:
        index = tuple(map(operator.index, value))
    except TypeError:
        index = ()
    if len(index) != axes or max(map(abs, index)) > _FARTHEST:
        form = "(row, column)" if axes == 2 else "(layer, row, column)"
        raise InputError(f"{value!r:.60} is no cell: expected {form}, in whole numbers from 0")
    return index


def cells(value: Any, axes: int) -> list[Cell]:
    """One cell, or any number of them."""
    if (
        isinstance(value, tuple)
        and value
        and isinstance(value[0], np.ndarray)
        and value[0].ndim == 1
    ):
        raise InputError(
            "a tuple of arrays may hold cells or axes: pass `np.argwhere(mask)`, or a list of cells"
        )
    if isinstance(value, str):
        return [cell(value, axes)]
    try:
        parts = list(value)
    except TypeError:
        return [cell(value, axes)]
    if parts and not isinstance(parts[0], Iterable):
        return [cell(tuple(parts), axes)]
    return [cell(each, axes) for each in parts]


def count(name: str, value: Any, least: int = 0, most: int = _FARTHEST) -> int:
    """The argument `name`, which must be a whole number in this range."""
    if not isinstance(value, SupportsIndex) or not least <= operator.index(value) <= most:
        raise InputError(f"`{name}` is {value!r:.60}: expected a whole number, {least} to {most}")
    return operator.index(value)


def wrapped_axes(wrap: Any) -> list[str]:
    """The axes that wrap, as a config names them."""
    if isinstance(wrap, bool | np.bool_):
        return ["rows", "cols"] if wrap else []
    names = list(wrap) if isinstance(wrap, tuple | list | set) else [wrap]
    if not all(name in ("rows", "cols") for name in names):
        raise InputError(f"`wrap` is {wrap!r:.60}: expected True, False, 'rows' or 'cols'")
    return [axis for axis in ("rows", "cols") if axis in names]
