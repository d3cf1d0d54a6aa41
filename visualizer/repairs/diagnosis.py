"""What was done to a published file, judged from its own counts.

The counts that should be smallest, those of rare types in small regions, are mostly 0 in truth. So whatever stands
there is the noise itself.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from visualizer.model.arrays import Array

Kind = Literal["clipped", "estimates", "little_noise", "unclear", "too_small"]

# The shares of the counts that are tried as the quiet ones. The widest that looks like noise gives the best estimate.
_QUIET_SHARES = (0.2, 0.1, 0.05)
# It takes more of them to find a scale than to confirm the stated one.
_LEAST_QUIET, _LEAST_TO_MEASURE = 40, 150
# Noise below a scale of 1 looks like true counts of 0, 1 and 2. Up to 1.5 it is believed only if epsilon agrees.
_LEAST_STATED_SCALE, _LEAST_SCALE = 0.9, 1.5
# Noise passes this many times its mean once in 160,000 draws, so such a count is real.
_REAL = 12


@dataclass(frozen=True)
class Diagnosis:
    """`scale` is the Laplace noise's: `measured` from the file, or else as stated, or None if neither is known.

    `whole` says that the counts are whole numbers.
    """

    kind: Kind
    scale: float | None
    measured: bool
    whole: bool


def zero_share(scale: float, *, whole: bool) -> float:
    """How often a true 0 is published as 0, after Laplace noise with negatives raised."""
    return 1 - math.exp(-0.5 / scale) / 2 if whole else 0.5


def positive_mean(scale: float, *, whole: bool) -> float:
    """The mean of a true 0's other published values."""
    return -1 / math.expm1(-1 / scale) if whole else scale


def diagnose(counts: Array, present: Array, stated_scale: float | None) -> Diagnosis:
    """Judge what noise counts by region, period and type have. `present` marks the segments that were published."""
    whole = counts.dtype.kind != "f" or bool((counts == np.rint(counts)).all())
    if counts.size < 3 * _LEAST_QUIET:
        return Diagnosis("too_small", stated_scale, False, whole)
    order = np.argsort(_expected(counts.sum(axis=1, dtype=float) / present.sum(axis=1)[:, None]), axis=None)
    for share in _QUIET_SHARES:
        pairs = order[: max(round(share * len(order)), math.ceil(_LEAST_QUIET / counts.shape[1]))]
        regions, types = np.divmod(pairs, counts.shape[2])
        rows, seen = counts[regions, :, types], present[regions]
        quiet = rows[seen]
        if (scale := _clipped_scale(quiet, whole=whole)) and not _zeros_persist(rows, seen):
            if stated_scale and abs(math.log(scale / stated_scale)) < 0.04 + 3 / math.sqrt(np.count_nonzero(quiet)):
                return Diagnosis("clipped", stated_scale, False, whole)
            if scale >= _LEAST_SCALE and len(quiet) >= _LEAST_TO_MEASURE:
                return Diagnosis("clipped", scale, True, whole)
    kind: Kind = "estimates" if not whole else "little_noise" if (quiet == 0).mean() > 0.7 else "unclear"
    return Diagnosis(kind, stated_scale, False, whole)


def _expected(usual: Array) -> Array:
    """How large each region's count of a type should be, judged without that count.

    Otherwise the counts that look quietest would be those whose noise happened to be low.
    """
    by_type = usual.sum(axis=0)
    if len(usual) > 1:
        by_type = np.stack([usual[1::2].mean(axis=0), usual[::2].mean(axis=0)])[np.arange(len(usual)) % 2]
    return np.asarray((usual.sum(axis=1, keepdims=True) - usual + 1) * by_type)


def _zeros_persist(rows: Array, seen: Array) -> bool:
    """Whether a 0 tends to follow a 0, as in real or pooled counts. Noise is drawn afresh for each period."""
    zero, both = rows == 0, seen[:, 1:] & seen[:, :-1]
    if not both.any():
        return False
    share = zero[seen].mean()
    return bool((zero[:, 1:] != zero[:, :-1])[both].mean() < 0.7 * 2 * share * (1 - share))


def _clipped_scale(quiet: Array, *, whole: bool) -> float | None:
    """The scale, if these look like clipped noise on zeros: about half are 0, and the rest fall off exponentially."""
    positive = quiet[quiet > 0].astype(float)
    if len(positive) < _LEAST_QUIET / 4:
        return None
    zeros = 1 - len(positive) / len(quiet)
    positive = positive[positive < _REAL * positive.mean()]
    if (mean := float(positive.mean())) < positive_mean(_LEAST_STATED_SCALE, whole=whole):
        return None
    scale = -1 / math.log1p(-1 / mean) if whole else mean
    spread = math.sqrt(mean * (mean - 1)) if whole else mean
    chance = 1 / math.sqrt(len(quiet))
    enough_zeros = abs(zeros - zero_share(scale, whole=whole)) < 0.06 + chance
    return scale if enough_zeros and abs(positive.std() / spread - 1) < 0.15 + 2 * chance else None
