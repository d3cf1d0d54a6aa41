"""The only source of noise. Everything that an algorithm learns about the data passes through here."""

import hashlib
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import Array
from visualizer.settings import checked_number

# Answers are multiples of 1 / GRID. Sums of those are exact in floating point, so no rounding adds to a sensitivity.
GRID = 2**20


class Overspent(RuntimeError):
    """An algorithm asked for more epsilon than it has: a bug in that algorithm."""


def generator(seed: int | None, *setting: object) -> np.random.Generator:
    """Randomness that belongs to one setting: the same seed gives other settings independent noise."""
    if seed is None:
        return np.random.default_rng()
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr((int(seed), *setting)).encode()).digest()))


def checked_epsilons(epsilons: Sequence[float]) -> list[float]:
    if not len(epsilons):
        raise InputError("`--epsilon` needs at least one value.")
    return sorted({checked_number("epsilon", epsilon, 1e-6, 1e9) for epsilon in epsilons})


class Budget:
    """Each method spends its `epsilon`. A `sensitivity` bounds what adding or removing one person changes."""

    def __init__(self, epsilon: float, rng: np.random.Generator) -> None:
        self.epsilon, self.spent, self._rng = epsilon, 0.0, rng

    @property
    def left(self) -> float:
        return self.epsilon - self.spent

    def _charge(self, epsilon: float) -> None:
        if not 0 < epsilon <= self.left + 1e-12 * self.epsilon:
            raise Overspent(f"epsilon {epsilon:g} was asked for, and {self.left:g} is left")
        self.spent += epsilon

    def laplace(self, answers: Array, sensitivity: float, epsilon: float) -> Array:
        """The Laplace mechanism. `sensitivity` bounds the summed change of all the answers."""
        self._charge(epsilon)
        return self._with_noise(answers, sensitivity, epsilon)

    def _with_noise(self, answers: Array, sensitivity: float, epsilon: float) -> Array:
        noisy = self._rng.laplace(0, sensitivity / epsilon, answers.shape)
        noisy += answers
        return noisy

    def choose(self, costs: Array, sensitivity: float, epsilon: float) -> Array:
        """The exponential mechanism: a cheap position on the last axis, for each row.

        A person changes one row only, and each of its costs by at most `sensitivity`. Infinite costs are never chosen.
        """
        self._charge(epsilon)
        return np.asarray(np.argmax(self._rng.gumbel(size=costs.shape) - costs * epsilon / (2 * sensitivity), axis=-1))

    def choose_partition(self, starts: Array, stops: Array, costs: Array, sensitivity: float, epsilon: float) -> Array:
        """The exponential mechanism over every way to tile a line with the intervals, which are sorted by stop.

        A tiling costs the sum of its intervals' costs. A person changes only intervals that hold one cell, each by
        at most `sensitivity`, and a tiling has exactly one of those. Returns the chosen intervals' starts.
        """
        self._charge(epsilon)
        weights = (-costs * epsilon / (2 * sensitivity)).tolist()
        first, begins = np.searchsorted(stops, np.arange(1, stops[-1] + 2)).tolist(), starts.tolist()
        # The log of the summed weight of all tilings up to each position; the choice then walks back from the end.
        reach = [0.0]
        for low, high in pairwise(first):
            ways = [reach[begins[at]] + weights[at] for at in range(low, high)]
            most = max(ways)
            reach.append(most + math.log(sum([math.exp(way - most) for way in ways])))
        luck = np.array(reach)[starts] + weights + self._rng.gumbel(size=len(starts))
        chosen = [len(reach) - 1]
        while chosen[-1]:
            low, high = first[chosen[-1] - 1], first[chosen[-1]]
            chosen.append(begins[low + int(luck[low:high].argmax())])
        return np.array(chosen[:0:-1])
