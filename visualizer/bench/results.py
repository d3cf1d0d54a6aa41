"""A benchmark's measurements, and the statistics that compare them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from visualizer.bench.grid import KEYS, Row
from visualizer.errors import InputError, with_flags
from visualizer.measures.measure import ERRORS, MEASURES, PIE, measure_named
from visualizer.mechanisms.histograms import BASELINES
from visualizer.notebook import DataFrame, frame, result_html
from visualizer.wording import counted

FORMAT, VERSION = "slicewise-benchmark", 2
LEVEL = 0.05
NOT_PRIVATE = (
    "Choosing an algorithm, or tuning its parameters, by its results on confidential data is not private. Choose on "
    "public data, such as an earlier year."
)


def welch_p(one: list[float], other: list[float]) -> float:
    """The two-sided p-value of Welch's t-test. Samples with no spread differ exactly when their means do."""
    from scipy import stats

    first, second = ((float(np.mean(sample)), float(np.std(sample, ddof=1)), len(sample)) for sample in (one, other))
    if not (first[1] or second[1]):
        return float(first[0] == second[0])
    return float(stats.ttest_ind_from_stats(*first, *second, equal_var=False).pvalue)


def has_measure(row: Row, measure: str) -> bool:
    """Every row has its `losses`. Those that the first release saved have no other `measures`."""
    return measure == PIE.key or "measures" in row


@dataclass(frozen=True, eq=False)
class Results:
    """What a benchmark measured.

    Attributes:
        kind: "maps" or "ranges".
        conditions: What was asked for, such as the epsilons, the trials and the seed.
        measured: A row for each setting and contender, with each trial's error or points lost in `losses`.
            A row of auto also has its `choices`, and the `reasons` for the commonest.
        rows: The same, ranked within each setting and marked `competitive`. `settings` has them by setting.
        regret: Each contender's loss over the best one's, the least first. Those that ever `failed` come last.
        failures: The contenders that failed, and why.
        fingerprints: Hashes of the data, by which a run knows that it may resume. Each row has its code's `revision`.
        superseded: Saved rows of algorithms that have changed since. They are kept, and not ranked.
        caveats: What the results do not promise.
        notices: What was assumed, mended or left out.
        truth_name: The name of the ground truth that was used, or None if there was none or it was not saved.
        measure: What ranks map mechanisms. `ranked_by()` gives the same trials by another of the `measures`.
    """

    kind: str
    conditions: Row
    fingerprints: dict[str, str] = field(repr=False)
    measured: list[Row] = field(repr=False)
    failures: list[Row] = field(default_factory=list)
    notices: list[str] = field(default_factory=list, repr=False)
    truth_name: str | None = None
    measure: str = PIE.key
    superseded: list[Row] = field(default_factory=list, repr=False)

    def __repr__(self) -> str:
        return f"<Results of {self._summary()}>"

    def _repr_html_(self) -> str:
        rows = [
            {
                self.contender.capitalize(): name,
                "Loss ÷ the best one's": "failed" if name in self.failed else f"{regret:,.2f}",
            }
            for name, regret in self.regret.items()
        ]
        records = self.conditions.get("max_records", "unknown") if self.kind == "maps" else 1
        return result_html(
            f"Results of {self._summary()}. Records a person: {records}", rows, [*self.caveats, *self.notices]
        )

    def _summary(self) -> str:
        failed = f", {counted(len(self.failures), 'failure')}" if self.failures else ""
        return f"{counted(len(self.regret), self.contender)} in {counted(len(self.settings), 'setting')}{failed}"

    @property
    def contender(self) -> str:
        return KEYS[self.kind][-1]

    @property
    def measures(self) -> list[str]:
        """The measures that every trial has."""
        return [key for key in MEASURES if self.kind == "maps" and all(has_measure(row, key) for row in self.measured)]

    def ranked_by(self, measure: str) -> "Results":
        """The same trials of map mechanisms, ranked by "pie", "tvd", "mae", "rmse" or "mean_error"."""
        if (key := measure_named(measure).key) not in self.measures:
            raise InputError(f"These results do not hold the measure {key}. Run a benchmark of maps to get it.")
        return self if key == self.measure else replace(self, measure=key)

    def losses(self, row: Row) -> list[float]:
        """How far from perfect each of a row's trials is, by the measure that ranks them."""
        if self.measure == PIE.key:
            return list(row["losses"])
        return [ERRORS[self.measure].loss(value) for value in row["measures"][self.measure]]

    def mean_loss(self, row: Row) -> float:
        """The floor lets an exact answer count as the best, and not as a division by 0."""
        return max(float(np.mean(self.losses(row))), 1e-30)

    def usual_and_unlucky(self, row: Row) -> tuple[float, float]:
        """A map mechanism's mean over its trials, and the value that 1 in 20 falls short of. Errors have no sign."""
        if self.measure == PIE.key:
            return row["mean_score"], row["p05_score"]
        return float(np.mean(self.losses(row))), float(np.percentile(self.losses(row), 95))

    @cached_property
    def settings(self) -> dict[tuple[Any, ...], list[Row]]:
        """The rows of each setting, the best first, with `competitive` added."""
        groups: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
        for row in self.measured:
            groups[tuple(row[key] for key in KEYS[self.kind][:-1])].append(dict(row))
        for rows in groups.values():
            rows.sort(key=self.mean_loss)
            best = self.losses(rows[0])
            for row in rows:
                row["competitive"] = welch_p(self.losses(row), best) >= LEVEL / max(len(rows) - 1, 1)
            if self.kind == "ranges":
                beaten = not any(row["competitive"] for row in rows if row["algorithm"] in BASELINES)
                for row in rows:
                    row["baselines_beaten"] = beaten
        return dict(groups)

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.settings.values() for row in rows]

    @cached_property
    def regret(self) -> dict[str, float]:
        """Each contender's loss over the best one's, as a geometric mean over settings. The least comes first."""
        logs: dict[str, list[float]] = defaultdict(list)
        for rows in self.settings.values():
            losses = np.log([self.mean_loss(row) for row in rows])
            for row, loss in zip(rows, losses, strict=True):
                logs[row[self.contender]].append(loss - losses[0])
        regrets = {name: float(np.exp(np.mean(values))) for name, values in logs.items()}
        return dict(sorted(regrets.items(), key=lambda pair: (pair[0] in self.failed, pair[1])))

    @cached_property
    def failed(self) -> frozenset[str]:
        return frozenset(row[self.contender] for row in self.failures)

    @cached_property
    def wins(self) -> Counter[str]:
        """The number of settings in which each contender is competitive."""
        return Counter(row[self.contender] for row in self.rows if row["competitive"])

    @property
    def caveats(self) -> list[str]:
        notes = [NOT_PRIVATE]
        if self.conditions.get("public_total"):
            notes.append("The true total was given free, which a real release would have to pay for.")
        if any(":" in name for name in self.regret):
            notes.append("A plug-in draws its own noise, so its privacy is not checked.")
        return notes

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "kind": self.kind,
            **({"measure": self.measure} if self.kind == "maps" else {}),
            "truth_name": self.truth_name,
            "conditions": self.conditions,
            "fingerprints": self.fingerprints,
            "results": self.rows,
            "regret": self.regret,
            "failures": self.failures,
            "superseded": self.superseded,
            "notices": [*map(with_flags, self.notices)],
            "caveats": self.caveats,
        }

    def flat_rows(self) -> list[Row]:
        """The `rows` without their single trials. A map mechanism's other measures are means over those."""
        nested = ("revision", "losses", "measures", "choices", "reasons")
        return [
            {key: value for key, value in row.items() if key not in nested}
            | {key: float(np.mean(trials)) for key, trials in row.get("measures", {}).items()}
            for row in self.rows
        ]

    def to_frame(self) -> DataFrame:
        """One row for each setting and contender."""
        return frame(self.flat_rows())
