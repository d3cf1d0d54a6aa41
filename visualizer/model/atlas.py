"""A map that is ready to draw, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from visualizer.model.outlines import Outlines
from visualizer.notebook import frame, result_html
from visualizer.wording import counted

if TYPE_CHECKING:
    import pandas as pd

UNUSED = "unused"


class Drawing(NamedTuple):
    """The part of a map that is slow to make."""

    outlines: Outlines = Outlines()
    neighbours: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Atlas:
    """A map of a truth's regions.

    Attributes:
        outlines: The shapes of the regions that are drawn, then any shapes with no data as one. See `geojson`.
        drawn: The positions of the regions that have a shape. With none there is no map, and figures show tiles.
        bounds: West, south, east and north, in degrees.
        neighbours: Pairs of regions that touch.
        drawing: Gives `outlines` and `neighbours`. It may wait, since they are made while other work goes on.
        key: The field of the boundary file that the regions were matched by.
        without_shape: The regions that have no shape.
        without_data: The shapes that have no region.
        suggestions: Pairs of a region with no shape and the shape that it may mean.
        notices: What was assumed, mended or left out while reading the boundaries.
        approximate: Whether the shapes only approximate the regions.
        past_limit: The limit that kept the shapes from being drawn, in words, or "".
        map_names: Pairs of a region's position and the other name that the map has for it.
    """

    drawing: Callable[[], Drawing] = field(default=Drawing, repr=False)
    drawn: tuple[int, ...] = field(default=(), repr=False)
    bounds: tuple[float, float, float, float] = (0, 0, 0, 0)
    key: str | None = None
    without_shape: tuple[str, ...] = ()
    without_data: tuple[str, ...] = ()
    suggestions: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()
    approximate: bool = False
    past_limit: str = ""
    map_names: tuple[tuple[int, str], ...] = field(default=(), repr=False)

    @property
    def outlines(self) -> Outlines:
        return self.drawing().outlines

    @property
    def neighbours(self) -> tuple[tuple[int, int], ...]:
        return self.drawing().neighbours

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"drawing": partial(Drawing, *self.drawing())}

    @property
    def feature_ids(self) -> list[str]:
        """Each shape's id: its region's position, or `UNUSED` for the one that holds all shapes with no data."""
        return [*map(str, self.drawn), UNUSED][: len(self.outlines.shape_starts) - 1]

    @cached_property
    def geojson(self) -> dict[str, Any]:
        """The shapes, with `feature_ids` as their ids."""
        return {"type": "FeatureCollection", "features": self.outlines.features(self.feature_ids)} if self.drawn else {}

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
