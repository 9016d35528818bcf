"""Exact, fast answers about any piece on any grid.

>>> import wazir
>>> wazir.World([[True] * 8] * 8).path((0, 0), (7, 7), piece="knight").cost
6.0
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION

if TYPE_CHECKING:
    from ._api import *  # noqa: F403

__version__ = VERSION

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Loads the API on first use, so that the `wazir` command does not wait for numpy."""
        api = import_module("._api", __name__)
        globals().update({each: getattr(api, each) for each in api.__all__}, __all__=api.__all__)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
