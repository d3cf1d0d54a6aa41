"""The budget of a real release: the same accounting, with noise from OpenDP's exact sampler and no seed."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

import numpy as np

from visualizer.mechanisms.budget import GRID, Budget
from visualizer.model.arrays import Array
from visualizer.progress import steps

_AT_ONCE = 5_000
# Clamping cannot add to a person's influence, and keeps the steps of the grid within 64 bits.
_LARGEST = 2.0**62


class OpenDPBudget(Budget):
    """Answers are counted in steps of the grid, as integers, and get discrete Laplace noise.

    Floating-point noise can betray an answer by its last bits. Whole and fractional answers take this one path, since
    a choice between two would itself depend on the data. The grid is fine enough for the noise to be, in effect, the
    Laplace noise that plans simulate.
    """

    def __init__(self, epsilon: float) -> None:
        super().__init__(epsilon, np.random.default_rng())

    def _measurement(self, sensitivity: int, epsilon: float) -> Any:
        """Noise that costs at most `epsilon` by OpenDP's own reckoning, which rounds against us."""
        import opendp.prelude as dp  # Slow to load, and only a release needs it.

        dp.enable_features("contrib")
        space, scale = (dp.vector_domain(dp.atom_domain(T="i64")), dp.l1_distance(T="i64")), sensitivity / epsilon
        make_laplace: Any = dp.m.make_laplace
        while (measurement := make_laplace(*space, scale=scale)).map(sensitivity) > epsilon:
            scale = math.nextafter(scale, math.inf)
        return measurement

    def _with_noise(self, answers: Array, sensitivity: float, epsilon: float) -> Array:
        """Each answer's noise is independent of all the rest, so drawing in parts costs what one call would."""
        measurement, flat = self._measurement(math.ceil(sensitivity * GRID), epsilon), answers.ravel()
        noisy = np.empty(flat.size)

        def draw(part: slice) -> None:
            exact = np.clip(flat[part].astype(np.float64) * GRID, -_LARGEST, _LARGEST)
            if (exact != np.rint(exact)).any():
                raise RuntimeError("An answer is off the grid, and rounding it could add to its sensitivity.")
            noisy[part] = measurement(exact.astype(np.int64))

        # OpenDP is called through ctypes, which lets other threads run meanwhile.
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            parts = [pool.submit(draw, slice(at, at + _AT_ONCE)) for at in range(0, flat.size, _AT_ONCE)]
            for part in steps(parts, "Drawing noise"):
                part.result()
        finally:
            pool.shutdown(cancel_futures=True)
        return noisy.reshape(answers.shape) / GRID

    def choose(self, *_: object, **__: object) -> NoReturn:
        raise NotImplementedError("A release has Laplace noise only. No map mechanism needs another kind.")

    choose_partition = choose
