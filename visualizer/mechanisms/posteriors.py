"""The likely true counts behind noisy ones, for Laplace noise on negative binomial counts."""

import numpy as np

from visualizer.model.arrays import Array

# Most posteriors lie within this many steps, of half a noise scale, on each side of the noisy count.
_STEPS = 10
# The others are searched for on this many counts at a time. Those that end before `_SMALL` need no search.
_POINTS, _SMALL = 64, 56
# A posterior ends where its logarithm has fallen this far from the peak.
_NEGLIGIBLE = 10
# This many weights stay in the processor's cache.
_WEIGHTS_AT_ONCE = 2**16
_MOST_TABULATED = 2048
_PLACES = np.arange(float(_POINTS))[:, None]


def _log_gamma(values: Array) -> Array:
    from scipy.special import gammaln  # Slow to load, and only `adaptive` needs it.

    return np.asarray(gammaln(values))


class Posteriors:
    """For each cell: the noisy count, the prior's mean, and its type. Each type has its prior's shape in `shapes`.

    `scale` is that of the noise.
    """

    def __init__(self, observed: Array, mean: Array, kind: Array, shapes: Array, scale: float) -> None:
        self._observed, self._mean, self._shape, self._scale = observed, mean, shapes[kind], scale
        self._decay = np.log1p(self._shape / mean)
        # The gamma function would take most of the time, so its values for small counts are made once for each type.
        self._tabulated = min(8 * len(observed) // len(shapes) + 1, _MOST_TABULATED)
        counts = np.arange(1, self._tabulated)
        self._table = np.column_stack([_log_gamma(shapes), np.log1p((shapes[:, None] - 1) / counts)]).cumsum(axis=1)
        self._row_start = kind * self._tabulated

    def means(self) -> Array:
        """Each method takes the cells that the quicker one before it was in doubt about."""
        means, cells = np.empty(len(self._observed)), np.arange(len(self._observed))
        methods = (self._near_the_observation, 2 * _STEPS + 1), (self._near_zero, _POINTS), (self._searched, _POINTS)
        for method, points in methods:
            doubtful = np.empty(len(cells), bool)
            for start in range(0, len(cells), _WEIGHTS_AT_ONCE // points):
                part = slice(start, start + _WEIGHTS_AT_ONCE // points)
                means[cells[part]], doubtful[part] = method(cells[part])
            cells = cells[doubtful]
        return means

    def _log_weights(self, cells: Array, low: Array, offsets: Array) -> Array:
        """A column for each cell, at the counts `low + offsets`. The largest in each column is 0."""
        logs = self._table.take(self._row_start[cells] + low.astype(np.intp) + offsets.astype(np.intp), mode="clip")
        if len(large := np.flatnonzero(low + offsets[-1] >= self._tabulated)):
            counts = low[large] + np.broadcast_to(offsets, logs.shape)[:, large]
            logs[:, large] = _log_gamma(counts + self._shape[cells[large]]) - _log_gamma(counts + 1)
        terms = (self._observed[cells] - low) / self._scale - offsets / self._scale
        logs -= np.abs(terms, out=terms)
        logs -= np.multiply(offsets, self._decay[cells], out=terms)
        logs -= logs.max(axis=0)
        return np.asarray(logs)

    def _near_the_observation(self, cells: Array) -> tuple[Array, Array]:
        """Quick means from a few counts, and where those counts miss the posterior or are too far apart for it."""
        step = max(round(self._scale / 2), 1)
        lowest = np.maximum(np.rint(self._observed[cells]) - _STEPS * step, 0)
        offsets = _PLACES[: 2 * _STEPS + 1] * step
        weights = np.exp(self._log_weights(cells, lowest, offsets))
        mass = weights.sum(axis=0)
        # Nothing lies below 0, so single steps from there miss nothing.
        first = weights[0] * ((lowest > 0) | (step > 1))
        too_narrow = (step > 1) & (mass < 2)
        return lowest + offsets[:, 0] @ weights / mass, (np.maximum(first, weights[-1]) > 0.005 * mass) | too_narrow

    def _near_zero(self, cells: Array) -> tuple[Array, Array]:
        """Means from each of the first counts, and where the posterior may not lie among those."""
        logs = self._log_weights(cells, np.zeros(len(cells)), _PLACES)
        # The most that the logarithm can rise in any later step.
        rise = np.log1p(np.maximum(self._shape[cells] - 1, 0) / _SMALL) - self._decay[cells]
        rise += (self._observed[cells] > _SMALL) / self._scale
        is_small = (logs[0] > -_NEGLIGIBLE) & (logs[_SMALL] < logs[0] - _NEGLIGIBLE) & (rise < 0)
        weights = np.exp(logs, out=logs)
        return _PLACES[:, 0] @ weights / weights.sum(axis=0), ~is_small

    def _searched(self, cells: Array) -> tuple[Array, bool]:
        """Means from a grid that starts wide and closes in on the posterior. They leave no doubt."""
        low, columns = np.zeros(len(cells)), np.arange(len(cells))
        high = np.maximum(self._observed[cells], self._mean[cells]) + 2 * _NEGLIGIBLE * (self._scale + 1)
        for rounds_left in (2, 1, 0):
            # Steps grow with the count, since a prior can change steeply near 0.
            offsets = np.maximum(np.rint((high - low) * (_PLACES / (_POINTS - 1)) ** 1.5), _PLACES)
            logs = self._log_weights(cells, low, offsets)
            if rounds_left:
                inside = logs > -_NEGLIGIBLE
                high = low + offsets[np.minimum(_POINTS - inside[::-1].argmax(axis=0), _POINTS - 1), columns]
                low = low + offsets[np.maximum(inside.argmax(axis=0) - 1, 0), columns]
        weights = np.exp(logs) * np.gradient(offsets, axis=0)
        return low + (weights * offsets).sum(axis=0) / weights.sum(axis=0), False
