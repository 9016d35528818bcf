"""A map made from an array, and the questions about it."""

import io
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from types import EllipsisType
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import (
    MOST_32_BITS,
    Cell,
    CellLike,
    Cells,
    cell,
    cells,
    count,
    numpy_index,
    wrapped_axes,
)
from ._costs import (
    Floats,
    as_array,
    blocks,
    check_zeros,
    cost,
    floats,
    from_bytes,
    holds_booleans,
    with_zeros_walled,
)
from ._errors import InputError
from ._piece import Options, Piece, PieceLike
from ._results import FlowField, Path, Range, Regions

_Found = TypeVar("_Found")

# Each may hold buffers as large as the world.
_KEPT_MOVERS = 16

Stagger = Literal[
    "odd-r", "even-r", "odd-q", "even-q", "even-rows", "odd-rows", "even-cols", "odd-cols"
]


class World:
    """A map that can be asked about and edited. It has its own copy of the array.

    array: 2-D for squares or hexes, or 3-D for cubes. It holds booleans, where true is open, or
        costs, where infinite, NaN or negative is a wall. A move pays for the cell that it lands on.
    zero: what a cost of 0 is, in the array and in edits. It is free if the array has a wall, and
        a wall if the array holds booleans; otherwise an array that has a 0 must say.
    hex: makes the cells hexagons, and says which lines are shifted: "odd-r" shifts the rows whose
        indices are 1, 3..., and "even-q" the columns 0, 2...
    wrap: joins opposite edges: all of them, or the last of the "rows" or "cols" to the first.
    """

    def __init__(
        self,
        array: ArrayLike,
        *,
        zero: Literal["free", "wall"] | None = None,
        hex: Stagger | None = None,
        wrap: bool | str | Sequence[str] = False,
    ) -> None:
        values = as_array(array)
        if values.ndim not in (2, 3) or values.size == 0 or max(values.shape) > MOST_32_BITS:
            raise InputError(
                f"an array of shape {values.shape} is no map: expected (rows, columns) or "
                "(layers, rows, columns), with at least one cell"
            )
        if zero not in (None, "free", "wall"):
            raise InputError(f"`zero` is {zero!r:.60}: expected 'free' or 'wall'")
        self._zero = zero or ("wall" if holds_booleans(array, values) else None)
        self._shape: tuple[int, ...] = values.shape
        self._dtype = values.dtype
        self._hex = None if hex is None else str(hex)
        self._wrap = wrapped_axes(wrap)
        self._world = self._native_world(values, zero_is_wall=zero == "wall")
        if zero is None:
            check_zeros(values)
        # A mover is taken out while it searches, so that no two threads share one.
        self._idle: dict[tuple[Piece | str, Options], list[_native.Mover]] = {}

    @property
    def shape(self) -> tuple[int, ...]:
        """That of its array."""
        return self._shape

    def path(
        self,
        start: Cells,
        goal: Cells,
        piece: PieceLike = "wazir",
        *,
        strategy: str = "auto",
        near: int = 0,
        closest: bool = False,
        limit: int | None = None,
    ) -> Path:
        """The cheapest path from a cell, or any of several, to a cell or any of several.

        near: the path may end within so many rows and columns of a goal.
        closest: if no goal can be reached, it ends as close to one as it can.
        limit: the most cells to look at.
        """
        starts, goals = cells(start, len(self._shape)), cells(goal, len(self._shape))
        limit = None if limit is None else count("limit", limit)
        options = Options(strategy, count("near", near), bool(closest), limit)
        found = self._ask(piece, options, lambda mover, world: mover.path(world, starts, goals))
        return Path(found, self._world, self._shape)

    def paths(
        self,
        pairs: Iterable[Iterable[CellLike]],
        piece: PieceLike = "wazir",
        *,
        strategy: str = "auto",
    ) -> list[Path]:
        """The cheapest path for each (start, goal). Tables are prepared if so many repay them."""
        ends = [self._pair(pair) for pair in pairs]
        found = self._ask(piece, Options(strategy), lambda mover, world: mover.paths(world, ends))
        return [Path(each, self._world, self._shape) for each in found]

    def distances(
        self,
        start: Cells | Mapping[Cell, float],
        piece: PieceLike = "wazir",
        *,
        strategy: str = "auto",
    ) -> Floats:
        """Each cell's cost from a cell, or the nearest of several; infinity where unreached.

        A dict of starts gives each a cost to begin with, which may be negative.
        """
        options = Options(strategy, floods=True)
        if isinstance(start, Mapping):
            return self._distances_after(start, piece, options)
        starts = cells(start, len(self._shape))
        found = self._ask(piece, options, lambda mover, world: mover.distances(world, starts))
        return from_bytes(found, self._shape)

    def _distances_after(
        self, starts: Mapping[Any, float], piece: PieceLike, options: Options
    ) -> Floats:
        for own in starts.values():
            if not isinstance(own, Real) or not own > -math.inf:
                raise InputError(f"{own!r:.60} is no cost for a start: expected a number")
        # The engine has no negative costs, so all are raised by as much, and lowered again.
        least = min([0.0, *map(float, starts.values())])
        raised = [(cell(at, len(self._shape)), own - least) for at, own in starts.items()]
        finite = [start for start in raised if start[1] < math.inf]
        found = self._ask(piece, options, lambda mover, world: mover.distances_after(world, finite))
        return from_bytes(found, self._shape) + least

    def reach(self, start: CellLike, within: float, piece: PieceLike = "wazir") -> Range:
        """The cells that can be reached at a cost of at most `within`, and the paths to them."""
        home = cell(start, len(self._shape))
        found = self._ask(piece, Options(), lambda mover, world: mover.reach(world, home, within))
        return Range(found, self._world, self._shape)

    def toward(self, goal: Cells, piece: PieceLike = "wazir") -> FlowField:
        """From every cell, the way to a cell or to the nearest of several."""
        goals = cells(goal, len(self._shape))
        found = self._ask(piece, Options(), lambda mover, world: mover.toward(world, goals))
        return FlowField(found, self._world, self._shape)

    def regions(self, piece: PieceLike = "wazir") -> Regions:
        """The groups of open cells that the piece's moves join, whichever way those go."""
        found = self._ask(piece, Options(floods=True), lambda mover, world: mover.regions(world))
        return Regions(found, self._world, self._shape)

    def __getitem__(self, key: Any) -> Any:
        """The cost of a cell, a list of cells or any numpy index. A wall's is infinity."""
        index = self._one_cell(key)
        if index:
            return self._world.cost(index)
        key = numpy_index(key, len(self._shape))
        if self._is_much(key):
            costs = np.asarray(np.asarray(self)[key])
        else:
            places = self._places(key)
            costs = from_bytes(self._world.costs_at(places.tobytes()), places.shape)
        # So that `world[row][column] = cost` fails, and does not just change this copy.
        costs.flags.writeable = False
        return costs[()]

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Sets a cell, a list of them or any numpy index, in time that follows their number."""
        index = self._one_cell(key)
        if index and np.isscalar(value) and (cost(value) or self._zero == "free"):
            self._world.set(index, cost(value))
            return
        key = numpy_index(key, len(self._shape))
        chosen = self._blank()[key].shape
        costs = floats(as_array(value))
        costs = np.broadcast_to(with_zeros_walled(costs) if self._zero == "wall" else costs, chosen)
        if self._is_much(key):
            self._remake(key, costs)
        else:
            walled = np.where(costs >= 0, costs, math.inf)
            self._world.set_all(self._places(key).tobytes(), walled.tobytes())

    def _remake(self, key: Any, costs: Floats) -> None:
        """Sets many cells, by making the world anew."""
        is_all = isinstance(key, slice | EllipsisType) and costs.shape == self._shape
        whole = np.empty(self._shape) if is_all else np.array(self)
        whole[key] = costs
        if self._zero is None and costs.size == whole.size:
            # A whole new array is as doubtful here as in a new world.
            check_zeros(np.where(whole >= 0, whole, math.inf))
        self._world.replace(self._native_world(whole, zero_is_wall=False))

    def _native_world(self, values: NDArray[Any], *, zero_is_wall: bool) -> _native.World:
        wraps = ("rows" in self._wrap, "cols" in self._wrap)
        costs = blocks(values, zero_is_wall=zero_is_wall)
        return _native.World(self._shape, costs, values.dtype.kind == "b", self._hex, wraps)

    def _blank(self) -> NDArray[np.bool_]:
        """An array of its shape that takes no memory, to try an index on."""
        return np.broadcast_to(np.False_, self._shape)

    def _is_much(self, key: Any) -> bool:
        """Whether an index picks so many cells that a pass over all of them is quicker."""
        return bool(4 * self._blank()[key].size >= math.prod(self._shape))

    def _places(self, key: Any) -> NDArray[np.int64]:
        """The places in reading order of the cells that an index picks."""
        axes = np.indices(self._shape, sparse=True)
        picked = [np.broadcast_to(axis, self._shape)[key] for axis in axes]
        return np.asarray(np.ravel_multi_index(picked, self._shape), np.int64)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a world's costs can only be copied")
        return np.asarray(from_bytes(self._world.costs(), self._shape), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {"_dtype": self._dtype, "_zero": self._zero}
        return _remade, (np.asarray(self), self._hex, self._wrap), kept

    def __repr__(self) -> str:
        return f"<World of shape {self._shape}>"

    def _one_cell(self, key: Any) -> Cell | None:
        """The cell that an index is, if it is plainly one of the board's."""
        if not isinstance(key, tuple) or len(key) != len(self._shape):
            return None
        parts = zip(key, self._shape, strict=True)
        is_plain = all(isinstance(at, int | np.integer) and 0 <= at < side for at, side in parts)
        return key if is_plain else None

    def _own(self, piece: PieceLike) -> Piece:
        """The piece, with its terrain's keys as this world would hold them."""
        if not isinstance(piece, Piece):
            return Piece(piece)
        if self._zero == "wall":
            walled = {old or math.inf: own for old, own in piece._terrain}
            if len(walled) < len(piece._terrain):
                raise InputError("`terrain` has two keys for a wall, since here 0 is one")
            piece = replace(piece, terrain=walled)
        if self._dtype.kind != "f":
            return piece
        rounded, most = self._dtype.type, float(np.finfo(self._dtype).max)
        narrow = {float(rounded(old)): own for old, own in piece._terrain if old < most}
        return replace(piece, terrain=narrow | dict(piece._terrain))

    def _board(self) -> tuple[dict[str, Any], bytes]:
        """The same map as a config's `board`, and the bytes of the file that it names."""
        costs, file = np.asarray(self), io.BytesIO()
        np.save(file, np.where(np.isinf(costs), -1, costs))
        table = {
            "file": "World",
            "legend": {f"0.0-{10**19}": {"cost": "symbol"}, "-1": "wall"},
            "lattice": "cubic" if costs.ndim == 3 else self._hex and "hex",
            "stagger": self._hex,
            "wrap": self._wrap,
            "origin": 0,
        }
        return table, file.getvalue()

    def _pair(self, pair: Iterable[CellLike]) -> tuple[Cell, Cell]:
        ends = cells(list(pair) if isinstance(pair, tuple) else pair, len(self._shape))
        if len(ends) != 2:
            raise InputError(f"{pair!r:.60} is no pair of cells: expected (start, goal)")
        return ends[0], ends[1]

    def _ask(
        self,
        piece: PieceLike,
        options: Options,
        question: Callable[[_native.Mover, _native.World], _Found],
    ) -> _Found:
        key = (piece if isinstance(piece, str | Piece) else Piece(piece), options)
        idle = self._idle.pop(key, [])
        mover = idle.pop() if idle else _native.Mover(self._own(piece), options)
        found = question(mover, self._world)
        self._idle.setdefault(key, idle).append(mover)
        for stale in list(self._idle)[:-_KEPT_MOVERS]:
            self._idle.pop(stale, None)
        return found


def _remade(costs: Floats, hex: Any, wrap: list[str]) -> World:
    return World(costs, zero="free", hex=hex, wrap=wrap)
