"""The built-in sample: simulated counts with the real totals of Baltimore's neighborhoods and call types."""

import numpy as np

from visualizer.mechanisms.privatizing import Privatizer
from visualizer.model.axes import Axis
from visualizer.model.counts import GroundTruth, Submission, compact
from visualizer.model.periods import period_label, period_name
from visualizer.reading import baltimore

_SEED = 2019
# Spreads of the log rate, set so that the baseline scores about as it does on the real counts.
_BY_PLACE, _BY_MONTH, _BY_SEGMENT = 0.55, 0.12, 0.12
# The commonest types are patrol work, which police concentrate in some places and months.
_PATROL_TYPES, _PATROL_BY_PLACE, _PATROL_BY_SEGMENT = 3, 1.3, 0.55


def sample_truth() -> GroundTruth:
    rng = np.random.default_rng(_SEED)
    region_totals, type_totals = (
        np.array([int(row["incidents_2019"]) for row in baltimore.figures(kind)]) for kind in ("neighborhood", "type")
    )
    regions, months, types = len(region_totals), 12, len(type_totals)
    patrol = type_totals >= np.sort(type_totals)[-_PATROL_TYPES]
    summer = -np.cos(2 * np.pi * np.arange(months) / months)[:, None] * rng.normal(0.1, 0.1, types)
    rate = np.exp(
        rng.normal(size=(regions, 1, types)) * np.where(patrol, _PATROL_BY_PLACE, _BY_PLACE)
        + rng.normal(size=(regions, months, types)) * np.where(patrol, _PATROL_BY_SEGMENT, _BY_SEGMENT)
        + rng.normal(size=(months, types)) * _BY_MONTH
        + summer
    )
    yearly = rate.sum(axis=1)
    fitted = yearly.copy()
    for _ in range(30):
        fitted *= type_totals / np.maximum(fitted.sum(axis=0), 1e-12)
        fitted *= (region_totals / np.maximum(fitted.sum(axis=1), 1e-12))[:, None]
    rate = (rate * (fitted / yearly)[:, None]).reshape(regions, -1) + 1e-300
    counts = rng.multinomial(region_totals, rate / rate.sum(axis=1, keepdims=True))
    periods = tuple(period_label("month", 2019, month + 1) for month in range(months))
    region_of, period_of = np.divmod(np.arange(regions * months, dtype=np.int32), months)
    return GroundTruth(
        "Baltimore sample",
        baltimore.axis("neighborhood"),
        Axis("month", periods, tuple(map(period_name, periods))),
        baltimore.axis("type"),
        region_of,
        period_of,
        compact(counts.reshape(-1, types)),
    )


def sample_submissions(truth: GroundTruth) -> list[Submission]:
    return [Privatizer(truth).submission(mechanism, seed=_SEED) for mechanism in ("laplace", "adaptive")]
