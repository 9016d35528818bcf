"""The public names."""

from ._compare import Comparison, compare
from ._config import Answer, Answers, State, run, solve
from ._errors import CostOverflowError, Error, InputError, LimitError, UnfitError, WazirWarning
from ._piece import Piece
from ._results import FlowField, Path, Range, Regions
from ._world import World

__all__ = [
    "Answer",
    "Answers",
    "Comparison",
    "CostOverflowError",
    "Error",
    "FlowField",
    "InputError",
    "LimitError",
    "Path",
    "Piece",
    "Range",
    "Regions",
    "State",
    "UnfitError",
    "WazirWarning",
    "World",
    "compare",
    "run",
    "solve",
]

# Tracebacks and pickles then have the public name.
for _name in __all__:
    globals()[_name].__module__ = __package__
