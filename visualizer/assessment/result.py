"""Is a submission good enough? Its assessed runs together."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from visualizer.assessment import privacy_cost
from visualizer.assessment.assessed_run import AssessedRun, computing_ahead, warning_lines
from visualizer.assessment.computing_once import Compute, remembering
from visualizer.assessment.verdicts import AssessmentSettings
from visualizer.errors import with_flags
from visualizer.measures.pie_chart.scorecard import Scorecard, readings_of, stack_columns
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.notebook import frame, result_html
from visualizer.wording import counted

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Assessment:
    """Whether a submission is good enough, run by run.

    Attributes:
        runs: An `AssessedRun` for each epsilon, the smallest first. `run()` picks one.
        card: The submission's `Scorecard`.
        settings: `trust`, `total_tolerance`, `max_records` and `seed`.
        notices: What was assumed, mended or left out while reading the files.
    """

    card: Scorecard
    settings: AssessmentSettings
    runs: tuple[AssessedRun, ...]

    def __repr__(self) -> str:
        name, runs = self.card.submission.name, counted(len(self.runs), "run")
        return f"<Assessment {name!r}: {runs}, mean score {self.card.mean:.3f}>"

    def _repr_html_(self) -> str:
        rows = []
        for assessed in self.runs:
            rows.append(
                {"Epsilon": assessed.run.epsilon_label, "Mean": f"{assessed.run.mean:.3f}"}
                | {count.verdict.title: count.segments for count in assessed.counts}
                | {"Warnings": len(assessed.warnings)}
            )
        return result_html(self.run().headline, rows, [self.run().standing, *warning_lines(self.run()), *self.notices])

    @property
    def notices(self) -> tuple[str, ...]:
        return self.card.notices

    def run(self, epsilon: float | None = None) -> AssessedRun:
        """The run at `epsilon`; by default the one with the largest."""
        return self.runs[self.card.runs.index(self.card.run(epsilon))]

    def to_dict(self) -> dict[str, Any]:
        with computing_ahead(self.runs):
            runs = [run.to_dict() for run in self.runs]
        return {
            **{name: getattr(self.settings, name) for name in ("trust", "total_tolerance", "max_records", "seed")},
            "parameters": self.card.parameters.to_dict(),
            "read": [reading.to_dict() for reading in readings_of([self.card])],
            "notices": [*map(with_flags, self.notices)],
            "total_epsilon": privacy_cost.total_epsilon(self.card),
            "runs": runs,
        }

    def columns(self) -> dict[str, Array]:
        return stack_columns([run.columns() for run in self.runs])

    def unfit_columns(self) -> dict[str, Array]:
        return stack_columns([run.unfit_columns() for run in self.runs])

    def to_frame(self) -> "pd.DataFrame":
        """One row for each run and segment, with its benchmark and verdict."""
        return frame(self.columns())


def assess_card(
    card: Scorecard, atlas: Atlas, settings: AssessmentSettings, compute: Compute | None = None
) -> Assessment:
    compute = compute or remembering()
    runs = tuple(AssessedRun(run, card.runs, atlas, settings, compute) for run in card.runs)
    return Assessment(card, settings, runs)
