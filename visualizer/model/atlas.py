"""A map that is ready to draw, as plain data."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from visualizer.notebook import frame, result_html
from visualizer.wording import counted

if TYPE_CHECKING:
    import pandas as pd

UNUSED = "unused"


@dataclass(frozen=True, eq=False)
class Atlas:
    """A map of a truth's regions.

    Attributes:
        geojson: The shapes. A feature's id is its region's position; shapes with no data are the one feature `UNUSED`.
        drawn: The positions of the regions that have a shape. With none there is no map, and figures show tiles.
        bounds: West, south, east and north, in degrees.
        neighbours: Pairs of regions that touch.
        key: The field of the boundary file that the regions were matched by.
        without_shape: The regions that have no shape.
        without_data: The shapes that have no region.
        suggestions: Pairs of a region with no shape and the shape that it may mean.
        notices: What was assumed, mended or left out while reading the boundaries.
        approximate: Whether the shapes only approximate the regions.
    """

    geojson: dict[str, Any] = field(default_factory=dict, repr=False)
    drawn: tuple[int, ...] = field(default=(), repr=False)
    bounds: tuple[float, float, float, float] = (0, 0, 0, 0)
    neighbours: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    key: str | None = None
    without_shape: tuple[str, ...] = ()
    without_data: tuple[str, ...] = ()
    suggestions: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()
    approximate: bool = False

    def __repr__(self) -> str:
        return f"<Atlas: {self._summary()}>"

    def _repr_html_(self) -> str:
        return result_html(f"Map: {self._summary()}", self._unmatched(), self.notices)

    def _summary(self) -> str:
        without = f", {len(self.without_shape):,} with no shape" if self.without_shape else ""
        return f"{counted(len(self.drawn), 'region')} drawn{without}"

    def _unmatched(self) -> list[dict[str, str | None]]:
        suggested = dict(self.suggestions)
        return [
            *({"name": name, "lacks": "shape", "suggestion": suggested.get(name)} for name in self.without_shape),
            *({"name": name, "lacks": "data", "suggestion": None} for name in self.without_data),
        ]

    def to_frame(self) -> "pd.DataFrame":
        """What did not match: a row for each region that `lacks` a shape, and each shape that lacks data."""
        return frame(self._unmatched()).reindex(columns=["name", "lacks", "suggestion"])
