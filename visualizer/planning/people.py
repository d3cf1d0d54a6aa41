"""How many records people have, to help choose the most that one may have."""

from bisect import bisect_left
from dataclasses import dataclass, field

import numpy as np

from visualizer.mechanisms.contributions import records_held
from visualizer.mechanisms.series import with_people_by_draw
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth

# The suggested bound keeps this share of the records. Keeping the very last would buy much noise for little.
RECORDS_KEPT = 0.95


@dataclass(frozen=True, eq=False)
class RecordsSpread:
    """`holders[i]` people have `sizes[i]` records each. The sizes ascend. In a series, a person counts once a step."""

    sizes: Array = field(repr=False)
    holders: Array = field(repr=False)

    @property
    def people(self) -> int:
        return int(self.holders.sum())

    @property
    def most(self) -> int:
        return int(self.sizes[-1])

    def people_over(self, max_records: int) -> int:
        return int(self.holders[self.sizes > max_records].sum())

    def share_kept(self, max_records: int) -> float:
        """The share of the records that is left when everyone is cut down to `max_records`."""
        return float(self.holders @ np.minimum(self.sizes, max_records) / (self.holders @ self.sizes))

    @property
    def suggested(self) -> int:
        """The least bound that keeps `RECORDS_KEPT` of the records."""
        return bisect_left(range(1, self.most + 1), RECORDS_KEPT, key=self.share_kept) + 1


def records_spread(truth: GroundTruth, every: str | None = None) -> RecordsSpread | None:
    """None unless the records say whose they are."""
    truth = with_people_by_draw(truth, every)
    if truth.people is None or not len(truth.people.person):
        return None
    held = records_held(truth.people)
    return RecordsSpread(*np.unique(held[held > 0], return_counts=True))
