"""What moves, and how it searches."""

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple

from ._arguments import count
from ._costs import cost
from ._errors import InputError

_MOST_32_BITS = 2**32 - 1


@dataclass(frozen=True)
class Piece:
    """A kind of unit. Where a piece needs only its name, that will do in place of this.

    name: a built-in piece such as "knight", Betza notation such as "BN", or a piece of `library`.
    library: a TOML file of pieces, or a bundled one such as "pieces/fairy.toml".
    size: the rows and columns that it covers. Its cell is the top left of them.
    side: white's forward is up, and black's is down.
    terrain: its own cost for each cost of the world's. On either side, infinity is a wall.
    """

    name: str
    _: KW_ONLY
    library: str | os.PathLike[str] | None = None
    size: tuple[int, int] = (1, 1)
    side: Literal["white", "black"] = "white"
    terrain: Mapping[float, float] = field(default_factory=dict, compare=False)
    _terrain: tuple[tuple[float, float], ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise InputError(f"{self.name!r:.60} is no piece: expected a name, or a `Piece`")
        if self.side not in ("white", "black"):
            raise InputError(f"`side` is {self.side!r:.60}: expected 'white' or 'black'")
        if not isinstance(self.size, tuple | list) or len(self.size) != 2:
            raise InputError(f"`size` is {self.size!r:.60}: expected (rows, columns)")
        plain = {
            "library": None if self.library is None else os.fspath(self.library),
            "size": tuple(count("size", side, 1, _MOST_32_BITS) for side in self.size),
            "_terrain": tuple((cost(old), cost(own)) for old, own in self.terrain.items()),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)


class Options(NamedTuple):
    """The keys of a query that a mover is made with."""

    strategy: str = "auto"
    near: int = 0
    closest: bool = False
    limit: int | None = None
    # A mover of their own does floods, so that those do not undo what paths have prepared.
    floods: bool = False
