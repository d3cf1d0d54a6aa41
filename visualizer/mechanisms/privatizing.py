"""Making a submission from a ground truth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from visualizer import limits
from visualizer.errors import InputError
from visualizer.mechanisms.budget import Budget, checked_epsilons, generator
from visualizer.mechanisms.maps import MECHANISMS, Cube, laplace
from visualizer.mechanisms.plugins import Choice, Plugin, resolve_choices
from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import GroundTruth, People, Run, Submission, compact
from visualizer.model.periods import year_of
from visualizer.model.reading import FileReading
from visualizer.settings import checked_whole
from visualizer.wording import counted

EPSILONS = (1.0, 2.0, 10.0)
MAX_RECORDS = 20
SIMULATED = "This simulates privacy, with NumPy's generator. For a real release use a vetted library such as OpenDP."


def laplace_baseline(counts: Array, scale: float, rng: np.random.Generator) -> Array:
    """The laplace mechanism at a noise scale, on rows of counts of any length."""
    parts = (laplace(Cube(counts[rows], 1, np.array([0])), Budget(1 / scale, rng)) for rows in chunks(counts))
    return np.concatenate([compact(part) for part in parts])


@dataclass(frozen=True, eq=False)
class Privatizer:
    """A ground truth with what mechanisms may know beside it. `public` has counts by region and type."""

    truth: GroundTruth
    max_records: int = MAX_RECORDS
    public: Array | None = None
    reading_notices: Sequence[str] = ()
    public_reading: FileReading | None = None

    def __post_init__(self) -> None:
        checked_whole("max_records", self.max_records, 1, 10**9)

    def lacks(self, name: str) -> str | None:
        """Why a mechanism cannot run on these inputs, if it cannot."""
        if name == "capped" and self.truth.people is None:
            return "capped needs to know whose each record is. Give records, with --person COL."
        if name == "public-prior" and self.public is None:
            return "public-prior needs public data, such as an earlier year. Give --public-data FILE."
        if name != "laplace" and self.truth.grid.size * len(self.truth.types) > limits.MODELLED_CELLS:
            return (
                f"{name} takes at most {limits.MODELLED_CELLS:,} cells. Choose laplace, a longer --period or fewer "
                "types."
            )
        return None

    def choose(self, mechanisms: Sequence[Choice] | None) -> dict[str, Plugin | None]:
        """The mechanisms that were asked for; with none, all that can run."""
        chosen = resolve_choices(
            mechanisms or [name for name in MECHANISMS if not self.lacks(name)], MECHANISMS, "mechanism"
        )
        if reason := next(filter(None, map(self.lacks, chosen)), None):
            raise InputError(reason)
        return chosen

    @property
    def readings(self) -> list[FileReading]:
        return [reading for reading in (self.truth.reading, self.public_reading) if reading]

    @property
    def notices(self) -> list[str]:
        notices, people = [*self.truth.notices, *self.reading_notices], self.truth.people
        if people and (over := int((np.bincount(people.person) > self.max_records).sum())):
            notices.append(
                f"More than {counted(self.max_records, 'record')} belong to {over:,} of the people. Only capped "
                "protects them at the stated epsilon. Raise --max-records."
            )
        if self.public is not None and np.array_equal(self.public, self.truth.by_region_and_type()):
            notices.append("The public data has the ground truth's own counts, so what uses it is not private.")
        return notices

    def _cube(self) -> Cube:
        truth, types = self.truth, len(self.truth.types)
        counts = np.zeros((*truth.grid.shape, types), truth.counts.dtype)
        counts[truth.region_of, truth.period_of] = truth.counts
        years = np.flatnonzero(np.diff([year_of(label) for label in truth.periods.labels], prepend=-1))
        people = None
        if truth.people:
            segment, kind = np.divmod(truth.people.cell, types)
            people = People(
                truth.people.person,
                np.ravel_multi_index((truth.region_of[segment], truth.period_of[segment], kind), counts.shape),
            )
        return Cube(counts, self.max_records, years, people, self.public)

    def run(self, name: str, plugin: Plugin | None, epsilon: float, rng: np.random.Generator) -> Array:
        """Privatized counts, in the shape of the truth's."""
        if name == "laplace":
            return laplace_baseline(self.truth.counts, self.max_records / epsilon, rng)
        cube = self._cube()
        if plugin:
            counts = np.maximum(plugin(cube.counts, epsilon, rng=rng, max_records=self.max_records), 0)
        else:
            # Estimates stay fractions: rounding to whole records would wipe out every rare type.
            counts = MECHANISMS[name](cube, Budget(epsilon, rng)).round(2)
        return compact(counts[self.truth.region_of, self.truth.period_of])

    def _check_size(self, runs: int, *, fractional: bool) -> None:
        """All runs are held at once, and a submission past the limits could not be read back."""
        truth, cells = self.truth, limits.FRACTIONAL_CELLS if fractional else limits.CELLS
        fitting = min(cells // (truth.grid.size * len(truth.types)), limits.SEGMENTS // truth.grid.size)
        if runs > fitting > 0:
            raise InputError(
                f"{truth.name}: {counted(runs, 'run')} of {truth.grid.size:,} segments × {len(truth.types):,} types "
                f"are past the limit of {cells:,} cells in {limits.SEGMENTS:,} segments. At most "
                f"{counted(fitting, 'run')} would fit: give --epsilon with fewer values."
            )
        limits.check_cells(truth.name, (runs, *truth.grid.shape, len(truth.types)), fractional=fractional)

    def submission(
        self, mechanism: Choice = "laplace", epsilons: Sequence[float] = EPSILONS, seed: int | None = None
    ) -> Submission:
        """Every run has noise of its own, seeded or not."""
        ((name, plugin),) = self.choose([mechanism]).items()
        epsilons = checked_epsilons(epsilons)
        self._check_size(len(epsilons), fractional=name != "laplace" and not plugin)
        # The seed is tied to the noise scale too, or two runs that differ only in that would share their noise.
        runs = (
            Run(epsilon, self.run(name, plugin, epsilon, generator(seed, name, epsilon, self.max_records)))
            for epsilon in epsilons
        )
        return Submission(name, self.truth, tuple(runs), tuple(self.notices))
