"""Scoring arrays that come from a caller, and so need checking."""

from dataclasses import fields
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from visualizer.errors import InputError
from visualizer.measures.pie_chart.kernel import Components, score_segments
from visualizer.measures.pie_chart.parameters import MetricKeywords, Parameters
from visualizer.model.arrays import Array

# Past this a row's total could overflow.
_LARGEST = 1e290


def score_counts(
    truth: ArrayLike, private: ArrayLike, parameters: Parameters | None = None, **keywords: Unpack[MetricKeywords]
) -> Components:
    """Score arrays whose last axis is the record type.

    Args:
        truth: The true counts.
        private: The published counts. The other axes broadcast, so one truth can meet a stack of runs.
        parameters: The metric's parameters. The challenge's, by default.
        **keywords: Single fields of `Parameters`.

    Returns:
        `score`, `jsd`, `mpp` and `bp` in the shape of the other axes: plain numbers for a single segment.

    Raises:
        InputError: The shapes do not fit, or a count is negative or not finite.

    >>> print(sw.score_counts([0, 2, 28, 20], [26, 0, 2, 22]).score.round(4))
    0.0495
    """
    parameters = (parameters or Parameters()).changed_by(keywords)
    true, noisy = checked_counts("truth", truth), checked_counts("private", private)
    try:
        shape = np.broadcast_shapes(true.shape, noisy.shape)
    except ValueError:
        shape = None
    if shape is None or true.shape[-1] != noisy.shape[-1]:
        raise InputError(
            f"truth has shape {true.shape} and private has shape {noisy.shape}. "
            "Give both the same segments, with the same record types on the last axis."
        )
    true, noisy = (np.broadcast_to(counts, shape).reshape(-1, shape[-1]) for counts in (true, noisy))
    flat = score_segments(true, noisy, parameters)
    return Components(*(getattr(flat, item.name).reshape(shape[:-1])[()] for item in fields(flat)))


def checked_counts(name: str, values: ArrayLike) -> Array:
    try:
        counts = np.asarray(values)
        if counts.dtype.kind in "Ob":
            counts = counts.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a rectangular array of numbers ({error}).") from error
    if counts.dtype.kind not in "iuf" or np.ma.is_masked(values):
        raise InputError(f"{name} must hold plain numbers, none of them masked; it holds {counts.dtype}.")
    if counts.ndim == 0 or counts.shape[-1] == 0:
        raise InputError(f"{name} needs a last axis with one count for each record type.")
    if counts.size and not (counts.min() >= 0 and float(counts.max()) <= _LARGEST):
        wide = counts.astype(np.float64)
        place = np.argwhere(~((wide >= 0) & (wide <= _LARGEST)))[0].tolist()
        raise InputError(f"{name}{place} is {counts[tuple(place)]}. Counts must be finite and not negative.")
    return counts
