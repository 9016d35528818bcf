"""Results that draw themselves."""

from abc import ABC, abstractmethod


class Drawn(ABC):
    """A result that a notebook shows as a picture."""

    @abstractmethod
    def svg(self) -> str:
        """The picture, as the text of an SVG file."""

    def _repr_svg_(self) -> str:
        return self.svg()
