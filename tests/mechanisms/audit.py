"""An exact privacy audit.

An algorithm runs on some data, and again on a neighbour while being told the first run's noisy answers. Each pair of
questions then gives that step's true privacy loss. If the outputs agree too, nothing else touched the data.
"""

import numpy as np
from scipy.special import log_softmax

from visualizer.mechanisms.budget import Budget


class Recording(Budget):
    def __init__(self, epsilon, seed, earlier=None):
        super().__init__(epsilon, np.random.default_rng(seed))
        self.calls, self.earlier = [], earlier

    def _record(self, method, *arguments):
        answer = getattr(Budget, method)(self, *arguments)
        if self.earlier:
            answer = self.earlier.calls[len(self.calls)][-1]
        self.calls.append((method, [np.array(value, dtype=float) for value in arguments], answer))
        return answer.copy()

    def laplace(self, *arguments):
        return self._record("laplace", *arguments)

    def choose(self, *arguments):
        return self._record("choose", *arguments)

    def choose_partition(self, *arguments):
        return self._record("choose_partition", *arguments)


def step_loss(method, one, other):
    *_, sensitivity, epsilon = one
    assert one[-2:] == other[-2:] and one[-3].shape == other[-3].shape
    if method == "laplace":
        return np.abs(one[0] - other[0]).sum() * epsilon / sensitivity
    if method == "choose":
        allowed = np.isfinite(one[0])
        assert (allowed == np.isfinite(other[0])).all()
        first, second = (
            np.where(allowed, log_softmax(-costs * epsilon / (2 * sensitivity), -1), 0) for costs in (one[0], other[0])
        )
        return np.abs(first - second).max(axis=-1).sum()
    starts, stops, change = one[0], one[1], np.abs(one[2] - other[2])
    changed = change > 1e-9
    assert not changed.any() or starts[changed].max() < stops[changed].min(), "the changed intervals share no cell"
    return change.max() * epsilon / sensitivity


def audit(run, data, neighbour, epsilon, seed):
    """The whole privacy loss, once each step is seen to stay within the epsilon that it paid."""
    first = Recording(epsilon, seed)
    output = run(data, first)
    second = Recording(epsilon, seed, first)
    assert np.array_equal(output, run(neighbour, second)), "the output depends on the data outside the budget"
    assert np.isfinite(output).all() and first.spent <= epsilon * (1 + 1e-9)
    losses = []
    for (method, one, _), (_, other, _) in zip(first.calls, second.calls, strict=True):
        losses.append(step_loss(method, one, other))
        assert losses[-1] <= one[-1] * (1 + 1e-6), "the noise does not cover the sensitivity"
    return sum(losses)
