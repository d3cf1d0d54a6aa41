"""The likely true counts behind noisy ones, for Laplace noise on negative binomial counts."""

from dataclasses import dataclass

import numpy as np

from visualizer.model.arrays import Array

# Most posteriors lie within this many steps, of half a noise scale, on each side of the noisy count.
_STEPS = 10
# The others are searched for on this many counts at a time, for this many cells at a time.
_POINTS, _CELLS_AT_ONCE = 64, 2**14
# A posterior ends where its logarithm has fallen this far from the peak.
_NEGLIGIBLE = 10


@dataclass(frozen=True, eq=False)
class Posteriors:
    """For each cell: the noisy count, and the prior's mean and shape. `scale` is that of the noise."""

    observed: Array
    mean: Array
    shape: Array
    scale: float

    def means(self) -> Array:
        means, doubtful = self._near_the_observation()
        cells = np.flatnonzero(doubtful)
        for start in range(0, len(cells), _CELLS_AT_ONCE):
            part = cells[start : start + _CELLS_AT_ONCE]
            means[part] = Posteriors(self.observed[part], self.mean[part], self.shape[part], self.scale)._searched()
        return means

    def _log_weight(self, count: Array) -> Array:
        from scipy.special import gammaln  # Slow to load, and `assess` does without it.

        prior = gammaln(count + self.shape) - gammaln(count + 1) - count * np.log1p(self.shape / self.mean)
        return np.asarray(prior - np.abs(self.observed - count) / self.scale)

    def _near_the_observation(self) -> tuple[Array, Array]:
        """Quick means from a few counts, and where those counts miss the posterior or are too far apart for it."""
        step = max(round(self.scale / 2), 1)
        lowest = np.maximum(np.rint(self.observed) - _STEPS * step, 0)
        most, mass, moment = np.full(len(lowest), -np.inf), np.zeros(len(lowest)), np.zeros(len(lowest))
        for count in (lowest + place * step for place in range(2 * _STEPS + 1)):
            log_weight = self._log_weight(count)
            higher = np.maximum(most, log_weight)
            kept, weight, most = np.exp(most - higher), np.exp(log_weight - higher), higher
            mass, moment = mass * kept + weight, moment * kept + weight * count
        # Nothing lies below 0, so single steps from there miss nothing.
        first = np.exp(self._log_weight(lowest) - most) * ((lowest > 0) | (step > 1))
        too_narrow = (step > 1) & (mass < 2)
        return moment / mass, (np.maximum(first, weight) > 0.005 * mass) | too_narrow

    def _searched(self) -> Array:
        """Means from a grid that starts wide and closes in on the posterior."""
        low = np.zeros(len(self.mean))
        high = np.maximum(self.observed, self.mean) + 2 * _NEGLIGIBLE * (self.scale + 1)
        places = np.linspace(0, 1, _POINTS)[:, None]
        for _ in range(3):
            # Steps grow with the count, since a prior can change steeply near 0.
            counts = low + np.maximum(np.rint((high - low) * places**1.5), np.arange(_POINTS)[:, None])
            log_weights = self._log_weight(counts)
            log_weights -= log_weights.max(axis=0)
            inside, cells = log_weights > -_NEGLIGIBLE, np.arange(len(low))
            low = counts[np.maximum(inside.argmax(axis=0) - 1, 0), cells]
            high = counts[np.minimum(_POINTS - inside[::-1].argmax(axis=0), _POINTS - 1), cells]
        weights = np.exp(log_weights) * np.gradient(counts, axis=0)
        return np.asarray((weights * counts).sum(axis=0) / weights.sum(axis=0))
