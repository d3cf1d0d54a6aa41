"""Simulated releases of one level of detail. This is what runs in a worker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from visualizer.assessment.verdicts import BLANK, FAITHFUL, AssessmentSettings, VerdictTally, judge
from visualizer.bench.grid import Row
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.mechanisms.budget import Budget, generator
from visualizer.mechanisms.contributions import cut_down
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.privatizing import Privatizer
from visualizer.mechanisms.rounding import whole_counts
from visualizer.mechanisms.series import with_people_by_draw
from visualizer.model.arrays import Array
from visualizer.model.counts import GroundTruth, Run, Submission
from visualizer.model.grouping import Grouping
from visualizer.model.regrouping import Regrouper
from visualizer.planning.outlook import Outlook, outlook_of


@dataclass(frozen=True, eq=False)
class Simulator:
    """Releases are made from `bounded`, where each person is cut down, and judged against all of `truth`."""

    truth: GroundTruth
    bounded: Privatizer
    settings: AssessmentSettings
    parameters: Parameters
    every: str | None

    @classmethod
    def of(
        cls,
        truth: GroundTruth,
        public: Array | None,
        settings: AssessmentSettings,
        parameters: Parameters,
        every: str | None,
    ) -> "Simulator":
        # People are cut down once, and not in each trial: that would take longer than all the rest.
        rng = generator(settings.seed, "plan", "people")
        bounded = cut_down(with_people_by_draw(truth, every), settings.max_records, rng)
        return cls(
            replace(truth, people=None), Privatizer(bounded, settings.max_records, public), settings, parameters, every
        )

    def _regrouped(self, grouping: Grouping) -> tuple[GroundTruth, Privatizer]:
        regrouper, public = Regrouper(self.bounded.truth, grouping), self.bounded.public
        public = None if public is None else regrouper.by_region_and_type(public)
        truth = replace(regrouper.truth, counts=regrouper.counts(self.truth.counts), people=None)
        return truth, replace(self.bounded, truth=regrouper.truth, public=public)

    def _generator(self, truth: GroundTruth, *trial: object) -> np.random.Generator:
        return generator(self.settings.seed, "plan", truth.counts.shape, *trial)

    def _releases(self, privatizer: Privatizer, mechanism: str, trials: Iterable[tuple[float, int]]) -> Iterator[Array]:
        """For each epsilon and trial's number, whole counts in the shape of the truth's, as a real release has."""
        truth = privatizer.truth
        # Everyone is cut down already, so this takes no randomness.
        draws = privatizer.draws(self.every, self._generator(truth))
        for epsilon, trial in trials:
            rng = self._generator(truth, mechanism, epsilon, trial)
            estimates = np.concatenate([MECHANISMS[mechanism](draw, Budget(epsilon, rng)) for draw in draws], axis=1)
            # In a small segment the rounding decides what is a slice.
            yield whole_counts(estimates, rng)[truth.region_of, truth.period_of]

    def submission(self, grouping: Grouping, mechanism: str, epsilon: float, name: str) -> Submission:
        """The first of an option's trials."""
        truth, privatizer = self._regrouped(grouping)
        return Submission(name, truth, (Run(epsilon, next(self._releases(privatizer, mechanism, [(epsilon, 0)]))),))

    def outlook(self, grouping: Grouping, mechanism: str, epsilon: float) -> Outlook:
        """Of the first of an option's trials."""
        truth, privatizer = self._regrouped(grouping)
        rng = self._generator(truth, mechanism, epsilon, 0)
        estimates, measurements = privatizer.measured(mechanism, self.every, lambda: Budget(epsilon, rng), rng)
        return outlook_of(truth, privatizer.truth, whole_counts(estimates, rng), measurements[-1])

    def measure(self, grouping: Grouping, mechanism: str, epsilons: Sequence[float], trials: int) -> Row:
        """For each epsilon and trial: the mean score, and the shares of segments that are faithful and blank."""
        truth, privatizer = self._regrouped(grouping)
        outcomes = []
        for counts in self._releases(privatizer, mechanism, product(epsilons, range(trials))):
            segments = score_segments(truth.counts, counts, self.parameters)
            tally = VerdictTally.of(judge(segments, None, self.settings), segments.truth_total)
            outcomes.append((segments.score.mean(), tally.share(FAITHFUL), tally.share(BLANK)))
        return {"outcomes": np.reshape(outcomes, (len(epsilons), trials, -1))}
