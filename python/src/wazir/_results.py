"""What a world answers. An answer does not change when its world does, but its picture shows the
world as it then is."""

from functools import cached_property
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cell, CellLike, cell
from ._costs import Floats, from_bytes
from ._drawn import Drawn

_Found = TypeVar("_Found", _native.Path, _native.Range, _native.FlowField, _native.Regions)

# So many labels stay in the cache on their way into an array.
_LABELS_AT_ONCE = 1 << 14


class _OnWorld(Drawn, Generic[_Found]):
    def __init__(self, found: _Found, world: _native.World, shape: tuple[int, ...]) -> None:
        self._found: _Found = found
        self._world, self._shape = world, shape

    def _cell(self, value: CellLike) -> Cell:
        return cell(value, len(self._shape))

    def svg(self) -> str:
        """The picture, as the text of an SVG file."""
        return self._found.svg(self._world)


class Path(_OnWorld[_native.Path]):
    """A cheapest path. It is false if it has no cells."""

    @property
    def status(self) -> str:
        """How the search ended: found, unreachable, blocked, partial or stopped."""
        return self._found.status()

    @property
    def cost(self) -> float:
        """The sum of its moves' costs, or infinity if there is no path."""
        return self._found.cost()

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that it lands on, both ends included."""
        return self._found.cells()

    def __bool__(self) -> bool:
        return self.status in ("found", "partial")

    def __repr__(self) -> str:
        return f"<Path {self.status}: cost {self.cost}, {len(self.cells)} cells>"


class Range(_OnWorld[_native.Range]):
    """The cells that a piece can reach within a cost. `cell in range` tests one."""

    @cached_property
    def cells(self) -> list[Cell]:
        """All of them, the start included, in reading order."""
        return self._found.cells()

    def distance(self, cell: CellLike) -> float:
        """The least cost of reaching a cell, or infinity if it is out of range."""
        return self._found.distance(self._cell(cell))

    def path_to(self, cell: CellLike) -> list[Cell]:
        """The cells of a cheapest path to a cell, or none if it is out of range."""
        return self._found.path_to(self._cell(cell))

    def __contains__(self, cell: CellLike) -> bool:
        return self.distance(cell) < float("inf")

    def __repr__(self) -> str:
        return f"<Range of {len(self.cells)} cells>"


class FlowField(_OnWorld[_native.FlowField]):
    """From every cell, the cost of reaching the nearest goal and the move to make."""

    @cached_property
    def distances(self) -> Floats:
        """That cost for each cell, with infinity where there is no path."""
        return from_bytes(self._found.distances(), self._shape)

    def distance(self, cell: CellLike) -> float:
        """That cost for one cell."""
        return self._found.distance(self._cell(cell))

    def next(self, cell: CellLike) -> Cell | None:
        """Where the first move from a cell ends; `None` on a goal, or if there is no path."""
        return self._found.next(self._cell(cell))

    def __repr__(self) -> str:
        return f"<FlowField of shape {self._shape}>"


class Regions(_OnWorld[_native.Regions]):
    """The groups of cells that moves join, numbered from 1 in the order of their first cells."""

    @property
    def count(self) -> int:
        """How many there are."""
        return self._found.count()

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """Each cell's number, with 0 where it is in no region."""
        labels = np.empty(self._shape, np.int32)
        flat = labels.reshape(-1)
        for first in range(0, flat.size, _LABELS_AT_ONCE):
            part = flat[first : first + _LABELS_AT_ONCE]
            part[:] = np.frombuffer(self._found.labels(first, part.size), np.int32)
        return labels

    @cached_property
    def sizes(self) -> NDArray[np.int32]:
        """How many cells each has. The first is that of region 1."""
        return np.frombuffer(self._found.sizes(), np.int32)

    def __repr__(self) -> str:
        return f"<Regions: {self.count} in shape {self._shape}>"
