"""A map that is ready to draw, as plain data."""

from dataclasses import dataclass, field
from typing import Any

UNUSED = "unused"


@dataclass(frozen=True, eq=False)
class Atlas:
    """A map of a truth's regions.

    In `geojson` a feature's id is its region's position, and shapes with no data are the one feature
    `UNUSED`. With no `drawn` regions there is no map, and pages show tiles. `neighbours` are pairs of regions
    that touch.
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
