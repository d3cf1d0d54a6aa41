"""What the user adds to make the report their memo: a title, a paragraph, questions and nouns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from visualizer.measures.pie_chart.scorecard import Scorecard
from visualizer.model.counts import GroundTruth
from visualizer.report.questions import Asked
from visualizer.workspace.dataset import OpenDataset


@dataclass(frozen=True)
class OwnWords:
    """`questions` are under each submission's name, since each may have types of its own.

    An empty noun leaves the data's own.
    """

    title: str
    note: str
    questions: Mapping[str, Sequence[Asked | None]]
    region_noun: str
    type_noun: str


def in_own_nouns(
    dataset: OpenDataset, cards: Sequence[Scorecard], own: OwnWords
) -> tuple[OpenDataset, Sequence[Scorecard]]:
    if not own.region_noun and not own.type_noun:
        return dataset, cards
    truths = {truth: _renamed(truth, own) for truth in {dataset.truth, *(card.truth for card in cards)}}
    renamed = [
        replace(
            card,
            submission=replace(card.submission, truth=truths[card.truth]),
            runs=tuple(replace(run, truth=truths[card.truth]) for run in card.runs),
        )
        for card in cards
    ]
    return replace(dataset, truth=truths[dataset.truth]), renamed


def _renamed(truth: GroundTruth, own: OwnWords) -> GroundTruth:
    regions = replace(truth.regions, noun=own.region_noun or truth.regions.noun)
    return replace(truth, regions=regions, types=replace(truth.types, noun=own.type_noun or truth.types.noun))
