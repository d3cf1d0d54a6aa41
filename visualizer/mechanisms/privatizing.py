"""Making a submission from a ground truth."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from visualizer import defaults, limits
from visualizer.errors import InputError
from visualizer.mechanisms.budget import Budget, checked_epsilons, generator
from visualizer.mechanisms.contributions import cut_down, records_held
from visualizer.mechanisms.cube import Cube
from visualizer.mechanisms.maps import MECHANISMS, laplace
from visualizer.mechanisms.measurements import Measurements, in_sequence
from visualizer.mechanisms.plugins import Choice, Plugin, resolve_choices
from visualizer.mechanisms.series import draw_starts
from visualizer.model.arrays import Array, chunks
from visualizer.model.counts import GroundTruth, Run, Submission, compact
from visualizer.model.periods import year_of
from visualizer.model.reading import FileReading
from visualizer.settings import checked_max_records
from visualizer.wording import counted

SIMULATED = "This simulates privacy, with NumPy's generator. To publish, use slicewise release, which uses OpenDP."
UNCHECKED = "Slicewise does not check that a plug-in is private."


def laplace_baseline(counts: Array, scale: float, rng: np.random.Generator) -> Array:
    """The laplace mechanism at a noise scale, on rows of counts of any length."""
    parts = (laplace(Cube(counts[rows], 1, np.array([0])), Budget(1 / scale, rng)) for rows in chunks(counts))
    return np.concatenate([compact(part) for part in parts])


@dataclass(frozen=True, eq=False)
class Privatizer:
    """A ground truth with what mechanisms may know beside it. `public` has counts by region and type."""

    truth: GroundTruth
    max_records: int = defaults.MAX_RECORDS
    public: Array | None = None
    reading_notices: Sequence[str] = ()
    public_reading: FileReading | None = None

    def __post_init__(self) -> None:
        checked_max_records(self.max_records)

    def lacks(self, name: str) -> str | None:
        """Why a mechanism cannot run on these inputs, if it cannot."""
        if name == "capped" and self.truth.people is None:
            return "capped needs to know whose each record is. Give records, with `--person COL`."
        if name == "public-prior" and self.public is None:
            return "public-prior needs public data, such as an earlier year. Give `--public-data FILE`."
        if name != "laplace" and self.truth.grid.size * len(self.truth.types) > limits.MODELLED_CELLS:
            return (
                f"{name} takes at most {limits.MODELLED_CELLS:,} cells. Choose laplace, a longer `--period` or fewer "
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
    def _surplus(self) -> Array:
        """For each person with more than `max_records` records, how many more."""
        held = records_held(self.truth.people) if self.truth.people else np.zeros(0, int)
        return np.asarray(held[held > self.max_records] - self.max_records)

    @property
    def cuts_people_down(self) -> bool:
        return bool(len(self._surplus))

    @property
    def assumption(self) -> str:
        """What the stated epsilon rests on. It tells nothing about the data."""
        most = counted(self.max_records, "record")
        if self.truth.people:
            return f"Each person counts for at most {most}."
        return (
            f"The stated epsilon holds only for people with at most {most}, and that was not checked. "
            "To enforce it, give records, with `--person COL`."
        )

    @property
    def notices(self) -> list[str]:
        """Facts about the ground truth, which must not be published."""
        notices = [*self.truth.notices, *self.reading_notices]
        if len(surplus := self._surplus):
            notices.append(
                f"Cut {len(surplus):,} of the people down to {counted(self.max_records, 'record')}, chosen at random. "
                f"That leaves out {surplus.sum():,} of the {self.truth.totals.sum():,.0f} records. "
                "A higher `--max-records` keeps more, and adds more noise."
            )
        if self.public is not None and np.array_equal(self.public, self.truth.by_region_and_type()):
            notices.append("The public data has the ground truth's own counts, so what uses it is not private.")
        return notices

    def for_mechanism(self, name: str) -> "Privatizer":
        """Without the people, unless they are needed. They are the largest part by far to send to a worker."""
        if name == "capped" or self.cuts_people_down:
            return self
        return replace(self, truth=replace(self.truth, people=None))

    def tied_to_data(self, seed: int | None) -> int | None:
        """A seed of this data's own. Two versions of the data with the same noise would give away their difference."""
        if seed is None:
            return None
        truth = self.truth
        digest = hashlib.sha256(
            repr((int(seed), truth.regions.labels, truth.periods.labels, truth.types.labels)).encode()
        )
        parts: Iterable[Array] = (truth.grid, truth.counts)
        if people := truth.people:
            cells = (people.cell[part].astype(np.int64) for part in chunks(people.cell[:, None]))
            parts = chain(parts, [people.person], cells)
        for values in parts:
            digest.update(np.ascontiguousarray(values).data)
        return int.from_bytes(digest.digest())

    def cube(self, truth: GroundTruth) -> Cube:
        counts = np.zeros((*truth.grid.shape, len(truth.types)), truth.counts.dtype)
        counts[truth.region_of, truth.period_of] = truth.counts
        years = np.flatnonzero(np.diff([year_of(label) for label in truth.periods.labels], prepend=-1))
        # Records fill the whole grid, so their cells are the cube's too.
        assert truth.people is None or truth.counts.size == counts.size
        return Cube(counts, self.max_records, years, truth.people, self.public)

    def draws(self, every: str | None, rng: np.random.Generator, *, with_people: bool = True) -> list[Cube]:
        """What a release measures: all the periods or, in a series, each month, quarter or year by itself.

        `with_people_by_draw` prepares the people for that. `rng` chooses the records that a person with too many keeps.
        """
        whole = self.cube(cut_down(self.truth, self.max_records, rng))
        whole = whole if with_people else replace(whole, people=None)
        edges = [*draw_starts(self.truth.periods, every).tolist(), len(self.truth.periods)]
        return [whole.periods_from(first, stop) for first, stop in pairwise(edges)]

    def measured(
        self, name: str, every: str | None, new_budget: Callable[[], Budget], rng: np.random.Generator
    ) -> tuple[Array, tuple[Measurements, ...]]:
        """A built-in mechanism's estimates, and all that it measured. Each draw has a new budget."""
        draws = [replace(draw, log=[]) for draw in self.draws(every, rng, with_people=name == "capped")]
        estimates = np.concatenate([MECHANISMS[name](draw, new_budget()) for draw in draws], axis=1)
        return estimates, in_sequence([draw.log or () for draw in draws])

    def run(self, name: str, plugin: Plugin | None, epsilon: float, rng: np.random.Generator) -> Array:
        """Privatized counts, in the shape of the truth's."""
        truth = cut_down(self.truth, self.max_records, rng)
        if name == "laplace":
            return laplace_baseline(truth.counts, self.max_records / epsilon, rng)
        cube = self.cube(truth)
        if plugin:
            counts = np.maximum(plugin(cube.counts, epsilon, rng=rng, max_records=self.max_records), 0)
        else:
            # Estimates stay fractions: rounding to whole records would wipe out every rare type.
            counts = MECHANISMS[name](cube, Budget(epsilon, rng)).round(2)
        return compact(counts[truth.region_of, truth.period_of])

    def _check_size(self, runs: int, *, fractional: bool) -> None:
        """All runs are held at once, and a submission past the limits could not be read back."""
        truth, cells = self.truth, limits.FRACTIONAL_CELLS if fractional else limits.CELLS
        fitting = min(cells // (truth.grid.size * len(truth.types)), limits.SEGMENTS // truth.grid.size)
        if runs > fitting > 0:
            raise InputError(
                f"{truth.name}: {counted(runs, 'run')} of {truth.grid.size:,} segments × {len(truth.types):,} types "
                f"are past the limit of {cells:,} cells in {limits.SEGMENTS:,} segments. At most "
                f"{counted(fitting, 'run')} would fit: give `--epsilon` with fewer values."
            )
        limits.check_cells(truth.name, (runs, *truth.grid.shape, len(truth.types)), fractional=fractional)

    def submission(
        self,
        mechanism: Choice = defaults.MECHANISM,
        epsilons: Sequence[float] = defaults.EPSILONS,
        seed: int | None = None,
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
