"""What is being looked at. Cards, pictures, CSV files and the report all take their words for it from here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.measures.measure import PIE, Measure
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.measures.pie_chart.scorecard import ScoredRun
from visualizer.model.counts import Submission
from visualizer.model.grouping import Grouping
from visualizer.model.periods import WHOLE
from visualizer.workspace.dataset import OpenDataset

# The short names of the metric's parameters, as the URL has them.
PARAMETER_KEYS = {
    "ft": "frequency_threshold",
    "mpp": "presence_penalty",
    "bpt": "bias_threshold",
    "bp": "bias_penalty",
    "base": "log_base",
}
# File systems allow 255 bytes, and a letter takes up to four.
_LONGEST_NAME, _LONGEST_DETAIL, _LONGEST_STEM_BYTES = 48, 64, 240


@dataclass(frozen=True)
class Subject:
    """`dataset` is the data in its view: its record type, length of period and level of geography.

    Whatever is None has no bearing on what is shown, and so is not spoken of. `run` is one epsilon of `submission`,
    `pair` has runs that go by letters, and `periods` are positions on the dataset's axis.
    `picks` names the types and regions that are counted, if only some are.
    """

    dataset: OpenDataset
    submission: Submission | None = None
    run: ScoredRun | None = None
    pair: Mapping[str, ScoredRun] = field(default_factory=dict)
    periods: range | None = None
    picks: str = ""
    measure: Measure | None = None
    parameters: Parameters | None = None
    settings: AssessmentSettings | None = None

    @property
    def when(self) -> str:
        """'June 2019', or 'All months'. Data with one period needs no such words."""
        axis, periods = self.dataset.truth.periods, self.periods
        if not periods or len(axis) == 1:
            return ""
        if len(periods) == len(axis):
            return f"All {axis.nouns}"
        return " to ".join(dict.fromkeys((axis.names[periods[0]], axis.names[periods[-1]])))

    @property
    def regrouping(self) -> list[str]:
        """How the counts were added up after they were read, if they were."""
        truth = self.dataset.truth
        grouping = truth.grouping or Grouping()
        facts = [f"types by {' × '.join(grouping.type_columns)}"] if grouping.type_columns else []
        if grouping.types:
            facts.append("types in groups")
        if grouping.period:
            facts.append("all time as one period" if grouping.period == WHOLE else f"by {grouping.period}")
        if grouping.regions:
            facts.append(f"regions merged into {truth.regions.nouns}")
        return facts

    @property
    def data_title(self) -> str:
        """'calls (types by EDU, by year)'."""
        facts = [*(["simulated counts"] if self.dataset.simulated else []), *self.regrouping]
        return self.dataset.title + (f" ({', '.join(facts)})" if facts else "")

    @property
    def changed_parameters(self) -> list[str]:
        """Those that are not the challenge's, such as 'FT 0.03'."""
        now, usual = self.parameters or Parameters(), Parameters()
        return [
            f"{key.upper()} {getattr(now, name)}"
            for key, name in PARAMETER_KEYS.items()
            if getattr(now, name) != getattr(usual, name)
        ]

    @property
    def changed_settings(self) -> list[str]:
        now, usual = self.settings or AssessmentSettings(), AssessmentSettings()
        words = {"trust": "trust level", "total_tolerance": "tolerance", "max_records": "records a person"}
        return [
            f"{title} {getattr(now, name):g}"
            for name, title in words.items()
            if getattr(now, name) != getattr(usual, name)
        ]

    @property
    def source(self) -> str:
        """Everything in one line, for the foot of a picture."""
        runs = [*(f"{letter}: {run.title}" for letter, run in self.pair.items()), self._run_title]
        return " · ".join(filter(None, [*runs, f"Data: {self.data_title}", self.picks, *self.conditions]))

    @property
    def conditions(self) -> list[str]:
        """The periods, and whatever is measured in another way than usual."""
        return list(filter(None, [self.when, *self._ranked_by, *self.changed_parameters, *self.changed_settings]))

    def file_stem(self, *details: str) -> str:
        """'lap-epsilon-1-june-2019-worst-segments'. What is about no one submission is named for the dataset."""
        facts = [*self.regrouping, self.picks, self.when, *self._ranked_by, *self.changed_parameters, *details]
        words = [self._file_subject, *(name_part(fact.lower(), _LONGEST_DETAIL) for fact in facts)]
        return "-".join(filter(None, words)).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")

    @property
    def _run_title(self) -> str:
        if self.run or not self.submission:
            return self.run.title if self.run else ""
        runs = len(self.submission.runs)
        return self.submission.name + (f", all {runs} epsilons" if runs > 1 else "")

    @property
    def _ranked_by(self) -> list[str]:
        return [f"by {self.measure.name}"] if self.measure and self.measure is not PIE else []

    @property
    def _file_subject(self) -> str:
        if self.pair:
            return "-vs-".join(name_part(run.title.replace(" at ε", " epsilon")) for run in self.pair.values())
        if not self.submission:
            return name_part(self.dataset.title)
        epsilon = f"epsilon-{self.run.epsilon_label}" if self.run and self.run.epsilon is not None else ""
        return "-".join(filter(None, [name_part(self.submission.name), epsilon]))


def name_part(text: str, longest: int = _LONGEST_NAME) -> str:
    return re.sub(r"[^\w.]+", "-", text)[:longest].strip("-.")
