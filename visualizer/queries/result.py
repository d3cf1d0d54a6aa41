"""A question's true answer beside each run's published one."""

from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from visualizer.errors import InputError, with_flags
from visualizer.measures.pie_chart.scorecard import Scorecard, readings_of, stack_columns
from visualizer.model.arrays import Array
from visualizer.model.atlas import Atlas
from visualizer.notebook import frame, result_html
from visualizer.queries import use_tables, use_words, words
from visualizer.queries.accuracy import Accuracy
from visualizer.queries.error_by_size import SizeClass
from visualizer.queries.hot_spots import rank_of
from visualizer.queries.question import Query, QueryAnswer, gap
from visualizer.queries.use_answer import UseAnswer
from visualizer.queries.uses import NO_USES, Uses
from visualizer.wording import WordedTable, amount, capital, examples

if TYPE_CHECKING:
    import pandas as pd

BREAKDOWNS = ("region", "period", "type", "size", "use", "group")


def columns(answer: QueryAnswer, by: str) -> dict[str, Array]:
    """A row for each class of size, or for each region, period or type with data. `chosen` marks the question's."""
    if by not in BREAKDOWNS:
        raise InputError(f"by={by!r} is not a choice. The choices are {examples(BREAKDOWNS)}.")
    if by == "size":
        sizes = answer.error_by_size
        return {item.name: np.array([getattr(size, item.name) for size in sizes]) for item in fields(SizeClass)}
    truth, query = answer.truth, answer.query
    if by == "region":
        axis, counts, chosen = truth.regions, answer.by_region, query.regions
    elif by == "type":
        axis, counts, chosen = truth.types, answer.by_type, query.types
    else:
        first, last = query.periods or (0, -1)
        axis, counts, chosen = truth.periods, answer.by_period, tuple(range(first, last + 1))
    table = {by: np.array(axis.labels, dtype=object)}
    if by != "period" and axis.names != axis.labels:
        table[f"{by}_name"] = np.array(axis.names, dtype=object)
    table |= {"true": counts.true, "published": counts.published, "difference": counts.gaps}
    table["chosen"] = np.isin(np.arange(len(axis)), chosen) | (not chosen)
    return {name: values[~np.isnan(counts.true)] for name, values in table.items()}


def hot_spot_table(answer: QueryAnswer) -> WordedTable:
    """A row for each of `answer.hot_spots.listed`."""
    regions, spots, rows = answer.truth.regions, answer.hot_spots, []
    if spots:
        for region in spots.listed:
            fate = "Kept" if region in spots.kept else "Lost" if region in spots.lost else "False"
            counts = [amount(side[region]) for side in answer.by_region]
            ranks = [f"{rank_of(side, region):,}" for side in answer.by_region]
            rows.append([regions.names[region], fate, *counts, *ranks])
    return WordedTable([capital(regions.noun), "Hot spot", "True", "Published", "True rank", "Published rank"], rows)


@dataclass(frozen=True, eq=False)
class QueriedRun:
    """One run's answer to a question.

    Attributes:
        epsilon: The run's epsilon, or None where the submission states none.
        true: The records that the ground truth has.
        published: The records that the run has.
        headline: Both numbers in a sentence.
        findings: Sentences on regions, hot spots, time, types and the size of counts.
        accuracy: The errors over the regions: `regions`, `mae`, `rmse`, `mape`, `malpe`, `over_5` and `over_10`.
        sentences: What the noise does to each use: "accuracy", and "rate", "accuracy_by", "cutoff" or "allocation".
        tables: The groups, the regions on the wrong side of the cutoff and the largest losses, under the same names.
        answer: The numbers behind the findings.
        use: The numbers behind the sentences.
        atlas: The map, for `visualizer.figures`.
    """

    answer: QueryAnswer = field(repr=False)
    atlas: Atlas = field(repr=False)
    uses: Uses = field(default=NO_USES, repr=False)

    def __repr__(self) -> str:
        return f"<QueriedRun {self.answer.run.title!r}: {amount(self.published)} published, {amount(self.true)} true>"

    def _repr_html_(self) -> str:
        return result_html(self.headline, notes=[*self.sentences.values(), *self.findings])

    @property
    def epsilon(self) -> float | None:
        return self.answer.run.epsilon

    @property
    def true(self) -> float:
        return self.answer.true

    @property
    def published(self) -> float:
        return self.answer.published

    @property
    def headline(self) -> str:
        return words.headline(self.answer)

    @property
    def findings(self) -> list[str]:
        return words.findings(self.answer)

    @cached_property
    def use(self) -> UseAnswer:
        return UseAnswer(self.answer, self.uses)

    @property
    def accuracy(self) -> Accuracy:
        return self.use.accuracy

    @property
    def sentences(self) -> dict[str, str]:
        return use_words.sentences(self.use)

    @property
    def tables(self) -> dict[str, WordedTable]:
        return use_tables.tables(self.use)

    def to_dict(self) -> dict[str, Any]:
        labels, spots = self.answer.truth.regions.labels, self.answer.hot_spots
        fates = {"kept": spots.kept, "lost": spots.lost, "false": spots.false} if spots else {}
        return {
            "epsilon": self.epsilon,
            "published": _plain(self.published),
            "headline": self.headline,
            "error_by_size": [asdict(size) for size in self.answer.error_by_size],
            "hot_spots": {fate: [labels[at] for at in regions] for fate, regions in fates.items()} or None,
            **use_tables.to_dict(self.use),
            "sentences": self.sentences,
        }

    def columns(self, by: str | None = None) -> dict[str, Array]:
        if by is None:
            totals = {"true": self.true, "published": self.published, "difference": gap(self.true, self.published)}
            table = {name: np.array([value]) for name, value in totals.items()}
        elif by == "use":
            table = use_tables.region_columns(self.use)
        elif by == "group":
            table = use_tables.group_columns(self.use)
        else:
            table = columns(self.answer, by)
        return {"epsilon": np.full(len(next(iter(table.values()))), self.epsilon), **table}

    def to_frame(self, by: str | None = None) -> "pd.DataFrame":
        """The totals in one row, or a row for each "region", "period", "type" or "size" of count.

        "use" gives each region's percent error, rate, side of the cutoff and share. "group" gives the groups of `by`.
        """
        return frame(self.columns(by))


@dataclass(frozen=True, eq=False)
class QueryResult:
    """How many records of some types, periods and regions there are, and how many each run publishes.

    Attributes:
        true: The records that the ground truth has.
        runs: A `QueriedRun` for each epsilon, the smallest first. `run()` picks one.
        question: What was asked, in words.
        query: The same, as positions on the ground truth's axes.
        card: The submission's scores.
        notices: What was assumed while reading the files and the question.
    """

    card: Scorecard = field(repr=False)
    query: Query = field(repr=False)
    runs: tuple[QueriedRun, ...] = field(repr=False)
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        published = ", ".join(amount(run.published) for run in self.runs)
        return f"<QueryResult {self.question!r}: {amount(self.true)} true; {published} published>"

    def _repr_html_(self) -> str:
        header, rows = self.table()
        run = self.run()
        said = [f"{run.answer.run.title}: {' '.join(run.sentences.values())}", *self.notices]
        return result_html(self.question, [dict(zip(header, row, strict=True)) for row in rows], said)

    @property
    def true(self) -> float:
        return self.runs[0].true

    @property
    def question(self) -> str:
        return words.scope(self.card.truth, self.query)

    def run(self, epsilon: float | None = None) -> QueriedRun:
        """The run at `epsilon`; by default the one with the largest."""
        return self.runs[self.card.runs.index(self.card.run(epsilon))]

    def table(self) -> WordedTable:
        rows = [
            [
                answer.run.epsilon_label,
                amount(answer.true),
                amount(answer.published),
                words.how_far_off(answer),
            ]
            for answer in (run.answer for run in self.runs)
        ]
        return WordedTable(["Epsilon", "True", "Published", "That is"], rows)

    def to_dict(self) -> dict[str, Any]:
        truth, query = self.card.truth, self.query
        first, last = query.periods or (0, -1)
        return {
            "true": _plain(self.true),
            "runs": [run.to_dict() for run in self.runs],
            "types": [truth.types.labels[at] for at in query.types] or None,
            "regions": [truth.regions.labels[at] for at in query.regions] or None,
            "since": truth.periods.labels[first],
            "until": truth.periods.labels[last],
            "read": [reading.to_dict() for reading in readings_of([self.card])],
            "notices": [*map(with_flags, self.notices)],
        }

    def to_frame(self, by: str | None = None) -> "pd.DataFrame":
        """A row for each run, or for each run and "region", "period", "type", "size" of count, "use" or "group"."""
        return frame(stack_columns([run.columns(by) for run in self.runs]))


def _plain(count: float) -> float:
    """A whole count, which JSON then writes as 45 and not 45.0."""
    return int(count) if count.is_integer() else count


def query_card(
    card: Scorecard, query: Query, atlas: Atlas, notices: tuple[str, ...] = (), uses: Uses = NO_USES
) -> QueryResult:
    runs = tuple(QueriedRun(QueryAnswer(run, query), atlas, uses) for run in card.runs)
    return QueryResult(card, query, runs, card.notices + notices)
