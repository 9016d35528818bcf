"""What moves, and how it searches."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from . import _native
from ._arguments import MOST_32_BITS, count
from ._costs import cost
from ._errors import InputError

Moves = Mapping[str, Any] | list[Any]

_UNNAMED = "piece"


@dataclass(frozen=True)
class Piece:
    """A kind of unit. Where a piece needs only its name, that will do in place of this.

    name: a built-in piece such as "knight", Betza notation such as "BN", or a piece of `library`;
        or its moves as a config has them: a rule or a long form as a dict, or a list of those.
    library: a TOML file of pieces, or a bundled one such as "pieces/fairy.toml".
    size: the side, or the rows and columns, that it covers from its cell at the top left. By
        default it has its library's, or else one cell.
    side: white's forward is up, and black's is down.
    terrain: its own cost for each cost of the world's. On either side, infinity is a wall, and all
        walls are one kind. It overrides any `terrain` that the piece was defined with.
    """

    name: str | Moves = field(compare=False)
    _: KW_ONLY
    library: str | os.PathLike[str] | None = None
    size: int | tuple[int, int] | None = field(default=None, compare=False)
    side: Literal["white", "black"] = "white"
    terrain: Mapping[float, float] = field(default_factory=dict, compare=False)
    _name: str = field(init=False, repr=False)
    _definition: str | None = field(init=False, repr=False)
    _size: tuple[int, int] | None = field(init=False, repr=False)
    _terrain: tuple[tuple[float, float], ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        is_named = isinstance(self.name, str)
        if not isinstance(self.name, str | Mapping | list) or not self.name:
            raise InputError(
                f"{self.name!r:.60} is no piece: expected a name, a dict of a rule, or a `Piece`"
            )
        if self.side not in ("white", "black"):
            raise InputError(f"`side` is {self.side!r:.60}: expected 'white' or 'black'")
        own_costs = {cost(old): cost(own) for old, own in self.terrain.items()}
        if len(own_costs) < len(self.terrain):
            raise InputError("`terrain` has two keys for one cost: all walls are one kind")
        library = None if self.library is None else os.fspath(self.library)
        defining = {"include": library and [library], "pieces": {_UNNAMED: self.name}}
        plain = {
            "library": library,
            "_name": self.name if is_named else _UNNAMED,
            "_definition": None if is_named else _native.toml_text(defining),
            "_size": None if self.size is None else _sides(self.size),
            "_terrain": tuple(own_costs.items()),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)


PieceLike = Piece | str | Moves


def _sides(size: object) -> tuple[int, ...]:
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    return tuple(count("size", side, 1, MOST_32_BITS) for side in sides)


class Options(NamedTuple):
    """The keys of a query that a mover is made with."""

    strategy: str = "auto"
    near: int = 0
    closest: bool = False
    limit: int | None = None
    # A mover of their own does floods, so that those do not undo what paths have prepared.
    floods: bool = False
