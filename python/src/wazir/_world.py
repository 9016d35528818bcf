"""A map made from an array, and the questions about it."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import MOST_32_BITS, Cell, CellLike, Cells, cell, cells, count, wrapped_axes
from ._costs import Floats, as_array, blocks, cost, floats, from_bytes
from ._errors import CostOverflowError, InputError, warn
from ._piece import Options, Piece
from ._results import FlowField, Path, Range

_Found = TypeVar("_Found")

# Each may hold buffers as large as the world.
_KEPT_MOVERS = 16
# The decimal places to try when sums of costs with all nine overflow.
_FEWER_PLACES = 6


class World:
    """A map that can be asked about and edited. It has its own copy of the array.

    array: 2-D for squares or hexes, or 3-D for cubes. It holds booleans, where true is open, or
        costs, where infinite, NaN or negative is a wall. A move pays for the cell that it lands on.
    hex: makes the cells hexagons, and says which lines are shifted. As in a config, "even-rows"
        are the 2nd, 4th..., whose indices are 1, 3...
    wrap: joins opposite edges: all of them, or the last of the "rows" or "cols" to the first.
    """

    def __init__(
        self,
        array: ArrayLike,
        *,
        hex: Literal["even-rows", "odd-rows", "even-cols", "odd-cols"] | None = None,
        wrap: bool | str | Sequence[str] = False,
    ) -> None:
        values = as_array(array)
        if values.ndim not in (2, 3) or values.size == 0 or max(values.shape) > MOST_32_BITS:
            raise InputError(
                f"an array of shape {values.shape} is no map: expected (rows, columns) or "
                "(layers, rows, columns), with at least one cell"
            )
        self._shape: tuple[int, ...] = values.shape
        self._dtype = values.dtype
        self._hex = None if hex is None else str(hex)
        self._wrap = wrapped_axes(wrap)
        wraps = ("rows" in self._wrap, "cols" in self._wrap)
        self._world = _native.World(self._shape, blocks(values), self._hex, wraps)
        if values.dtype.kind in "iu" and values.max() == 1 and values.min() == 0:
            warn("0 and 1 are taken for costs, so nothing is a wall: for a maze, pass `maze == 0`")
        # A mover is taken out while it searches, so that no two threads share one.
        self._idle: dict[tuple[Piece | str, Options], list[_native.Mover]] = {}
        self._rounded: World | None = None

    @property
    def shape(self) -> tuple[int, ...]:
        """That of its array."""
        return self._shape

    def path(
        self,
        start: Cells,
        goal: Cells,
        piece: Piece | str = "wazir",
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
        piece: Piece | str = "wazir",
        *,
        strategy: str = "auto",
    ) -> list[Path]:
        """The cheapest path for each (start, goal). Tables are prepared if so many repay them."""
        ends = [self._pair(pair) for pair in pairs]
        found = self._ask(piece, Options(strategy), lambda mover, world: mover.paths(world, ends))
        return [Path(each, self._world, self._shape) for each in found]

    def distances(
        self, start: Cells, piece: Piece | str = "wazir", *, strategy: str = "auto"
    ) -> Floats:
        """Each cell's cost from a cell, or the nearest of several; infinity where unreached."""
        starts, options = cells(start, len(self._shape)), Options(strategy, floods=True)
        found = self._ask(piece, options, lambda mover, world: mover.distances(world, starts))
        return from_bytes(found, self._shape)

    def reach(self, start: CellLike, within: float, piece: Piece | str = "wazir") -> Range:
        """The cells that can be reached at a cost of at most `within`, and the paths to them."""
        home = cell(start, len(self._shape))
        found = self._ask(piece, Options(), lambda mover, world: mover.reach(world, home, within))
        return Range(found, self._world, self._shape)

    def toward(self, goal: Cells, piece: Piece | str = "wazir") -> FlowField:
        """From every cell, the way to a cell or to the nearest of several."""
        goals = cells(goal, len(self._shape))
        found = self._ask(piece, Options(), lambda mover, world: mover.toward(world, goals))
        return FlowField(found, self._world, self._shape)

    def __getitem__(self, key: Any) -> Any:
        """The cost of a cell, a list of cells or any numpy index. A wall's is infinity."""
        index = self._one_cell(key)
        if index:
            return self._world.cost(index)
        costs = np.asarray(self)
        # So that `world[row][column] = cost` fails, and does not just change this copy.
        costs.flags.writeable = False
        return costs[self._numpy_index(key)]

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Sets a cell, a list of them or any numpy index, in time that follows their number."""
        index = self._one_cell(key)
        if index and np.isscalar(value):
            chosen, costs = [index], [cost(value)]
        else:
            axes, key = np.indices(self._shape, sparse=True), self._numpy_index(key)
            places = np.stack([np.broadcast_to(axis, self._shape)[key] for axis in axes], axis=-1)
            values = np.broadcast_to(floats(as_array(value)), places.shape[:-1])
            chosen, costs = places.reshape(-1, len(axes)).tolist(), list(map(cost, values.flat))
        if self._dtype.kind == "b" and 0 in costs:
            warn("a cost of 0 is free ground: for a wall, set False")
        self._world.set(chosen, costs)
        self._rounded = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a world's costs can only be copied")
        return np.asarray(from_bytes(self._world.costs(), self._shape), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return _remade, (np.asarray(self), self._hex, self._wrap)

    def __repr__(self) -> str:
        return f"<World of shape {self._shape}>"

    def _one_cell(self, key: Any) -> Cell | None:
        """The cell that an index is, if it is plainly one of the board's."""
        if not isinstance(key, tuple) or len(key) != len(self._shape):
            return None
        parts = zip(key, self._shape, strict=True)
        is_plain = all(isinstance(at, int | np.integer) and 0 <= at < side for at, side in parts)
        return key if is_plain else None

    def _numpy_index(self, key: Any) -> Any:
        if isinstance(key, bool):
            raise InputError("a world is no array: to compare its costs, write `world[:] == cost`")
        is_cells = isinstance(key, list) and key and all(isinstance(each, tuple) for each in key)
        return tuple(zip(*cells(key, len(self._shape)), strict=True)) if is_cells else key

    def _own(self, piece: Piece | str) -> Piece:
        """The piece, with its terrain's keys also as the array's floats would hold them."""
        if not isinstance(piece, Piece):
            return Piece(piece)
        if self._dtype.kind != "f":
            return piece
        rounded, most = self._dtype.type, float(np.finfo(self._dtype).max)
        narrow = {float(rounded(old)): own for old, own in piece._terrain if old < most}
        return replace(piece, terrain=narrow | dict(piece._terrain))

    def _board(self) -> dict[str, Any]:
        """The same map as a config's `board`."""
        costs = np.asarray(self)
        rows = json.dumps(np.where(np.isinf(costs), -1, costs).tolist())
        return {
            "map": rows.replace("],", "],\n"),
            "format": "lists",
            "legend": {f"0.0-{10**18}": {"cost": "symbol"}, "-1": "wall"},
            "lattice": "cubic" if costs.ndim == 3 else self._hex and "hex",
            "stagger": self._hex,
            "wrap": self._wrap,
            "origin": 0,
        }

    def _pair(self, pair: Iterable[CellLike]) -> tuple[Cell, Cell]:
        ends = cells(list(pair) if isinstance(pair, tuple) else pair, len(self._shape))
        if len(ends) != 2:
            raise InputError(f"{pair!r:.60} is no pair of cells: expected (start, goal)")
        return ends[0], ends[1]

    def _ask(
        self,
        piece: Piece | str,
        options: Options,
        question: Callable[[_native.Mover, _native.World], _Found],
    ) -> _Found:
        key = (piece if isinstance(piece, str | Piece) else Piece(piece), options)
        idle = self._idle.pop(key, [])
        mover = idle.pop() if idle else _native.Mover(self._own(piece), options)
        try:
            found = question(mover, self._world)
        except CostOverflowError:
            rounded = self._rounded or self._with_fewer_places()
            if rounded is None:
                raise
            found = rounded._ask(piece, options, question)
            warn(f"sums of these costs overflow, so each is rounded to {_FEWER_PLACES} places")
        self._idle.setdefault(key, idle).append(mover)
        for stale in list(self._idle)[:-_KEPT_MOVERS]:
            self._idle.pop(stale, None)
        return found

    def _with_fewer_places(self) -> "World | None":
        """`None` if rounding would change nothing."""
        costs = np.asarray(self)
        rounded = costs.round(_FEWER_PLACES)
        if not np.allclose(costs, rounded, rtol=0, atol=1e-10):
            self._rounded = _remade(rounded, self._hex, self._wrap)
        return self._rounded


def _remade(costs: Floats, hex: Any, wrap: list[str]) -> World:
    return World(costs, hex=hex, wrap=wrap)
