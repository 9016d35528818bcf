"""The exceptions and the warning."""

import inspect
import warnings


class Error(Exception):
    """Anything that wazir refuses. Its text is what the command would print.

    `file`, `line` and `column` say where the fault is, from 1, or are `None`.
    """

    def __init__(
        self, text: str, file: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(text)
        self.file, self.line, self.column = file, line, column


class InputError(Error, ValueError):
    """An array, a cell, a config or a judge's input is wrong, or a file cannot be read."""


class CostOverflowError(InputError):
    """A cost, or a sum of them, is too large to be kept."""


class UnfitError(Error):
    """The strategy asked for cannot serve this search."""


class LimitError(Error):
    """A search passed its `limit`, or something is past one of the stated limits on size."""


class WazirWarning(UserWarning):
    """Something is lawful but may not be meant, such as a key with no effect."""


def warn(text: str) -> None:
    """Warns at the first line of the stack that is outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, WazirWarning, stacklevel=level)
