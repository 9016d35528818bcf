"""Checks of cells and counts, so that a mistake is named before it reaches the engine."""

import operator
from collections.abc import Iterable, Mapping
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
    if isinstance(value, Mapping):
        raise InputError("only `distances` takes a cost for each cell: pass the cells alone")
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


def numpy_index(key: Any, axes: int) -> Any:
    """The index of an array that picks what `key` picks of a world.

    To numpy, a list of pairs picks whole rows. Here it is a list of cells, as it is to `path`.
    """
    if isinstance(key, bool | np.bool_):
        raise InputError("a world is no array: to compare its costs, write `world[:] == cost`")
    if isinstance(key, set | frozenset):
        key = sorted(key)
    if isinstance(key, tuple) and key and all(isinstance(part, tuple) for part in key):
        raise InputError("a tuple of tuples may hold cells or axes: pass a list of cells")
    if not isinstance(key, list | np.ndarray):
        return key
    try:
        parts = np.asarray(key)
    except ValueError:
        parts = np.asarray(cells(key, axes))
    if parts.size == 0 and parts.dtype.kind != "b":
        return (np.zeros(0, int),) * axes
    if parts.dtype.kind == "b" or parts.ndim == 0:
        return key
    if parts.dtype.kind not in "iu" or parts.ndim != 2 or parts.shape[1] != axes:
        raise InputError(
            f"{key!r:.60} may be a cell or some rows: for a cell pass a tuple, for cells a list of "
            "them, and for rows write `world[rows, :]`"
        )
    return tuple(parts.T)
