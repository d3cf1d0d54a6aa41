"""Submissions that were made in the app, apart from their ground truth, so that they outlast its being read again."""

import hashlib
import json
from dataclasses import dataclass, field

import numpy as np

from visualizer.errors import InputError
from visualizer.model.arrays import chunks
from visualizer.model.counts import GroundTruth, RepairOf, Run, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.levels import own_level
from visualizer.model.regrouping import Regrouper


@dataclass(frozen=True, eq=False)
class MadeRuns:
    """They belong to the ground truth that has this `fingerprint` once it is added up to `level`.

    `extra_types` are the label and the name of each type that only the submission has.
    """

    name: str
    level: Grouping | None
    fingerprint: str
    extra_types: tuple[tuple[str, str], ...]
    runs: tuple[Run, ...] = field(repr=False)
    own_types: frozenset[str] = field(repr=False)
    repair_of: RepairOf | None

    @classmethod
    def of(cls, submission: Submission, truth: GroundTruth) -> "MadeRuns":
        level = own_level(submission, truth)
        base, types = _at(level, truth), submission.truth.types
        extra = tuple(zip(types.labels, types.names, strict=True))[len(base.types) :]
        runs = tuple(Run(run.epsilon, run.counts) for run in submission.runs)
        return cls(submission.name, level, _fingerprint(base), extra, runs, submission.own_types, submission.repair_of)

    def laid_on(self, truth: GroundTruth) -> Submission | None:
        """None if these are not the counts that it was made from."""
        try:
            base = _at(self.level, truth)
        except InputError:
            return None
        shape = (len(base.counts), len(base.types) + len(self.extra_types))
        if _fingerprint(base) != self.fingerprint or any(run.counts.shape != shape for run in self.runs):
            return None
        if self.extra_types:
            base = base.with_types(*zip(*self.extra_types, strict=True))
        return Submission(self.name, base, self.runs, own_types=self.own_types, repair_of=self.repair_of)


def _at(level: Grouping | None, truth: GroundTruth) -> GroundTruth:
    return Regrouper(truth, level).truth if level else truth


def _fingerprint(truth: GroundTruth) -> str:
    """Saved work has this, so it must be the same on every machine and in every version."""
    digest = hashlib.sha256(json.dumps([truth.regions.labels, truth.periods.labels, truth.types.labels]).encode())
    for numbers in (truth.region_of, truth.period_of, *(truth.counts[part] for part in chunks(truth.counts))):
        digest.update(np.asarray(numbers, "<f8").tobytes())
    return digest.hexdigest()
