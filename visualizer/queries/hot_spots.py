"""The regions with the most records, and whether a reader of the published counts would find them."""

from dataclasses import dataclass

import numpy as np

from visualizer.model.arrays import Array

MOST_HOT_SPOTS = 20


@dataclass(frozen=True)
class HotSpots:
    """Of the true `top` regions, some are `kept` in the published top and some `lost`. `false` ones enter it.

    `listed` has the true top in order, then the false ones in theirs.
    """

    top: int
    kept: tuple[int, ...]
    lost: tuple[int, ...]
    false: tuple[int, ...]
    listed: tuple[int, ...]


def find_hot_spots(true: Array, published: Array) -> HotSpots | None:
    """At most a quarter of the regions are hot. None when no region stands out. NaN is a region without data."""
    known = np.flatnonzero(~np.isnan(true))
    hot = _leaders(true, known, min(MOST_HOT_SPOTS, len(known) // 4))
    if not hot:
        return None
    found = _leaders(published, known, len(hot))
    kept = tuple(region for region in hot if region in found)
    lost = tuple(region for region in hot if region not in found)
    false = tuple(region for region in found if region not in hot)
    return HotSpots(len(hot), kept, lost, false, hot + false)


def rank_of(counts: Array, region: int) -> int:
    """Regions that tie share the best of their ranks."""
    return 1 + int(np.count_nonzero(counts > counts[region]))


def _leaders(counts: Array, known: Array, most: int) -> tuple[int, ...]:
    """The largest first. Those that tie with the first one left out are left out too, so that no label decides."""
    if not most:
        return ()
    values = counts[known].round(6)
    ahead = np.flatnonzero(values > np.partition(values, -most - 1)[-most - 1])
    return tuple(known[ahead[np.argsort(-values[ahead], kind="stable")]].tolist())
