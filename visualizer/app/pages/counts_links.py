"""Links from Assess's warnings to the question on Counts that shows each."""

from dash import html
from dash.development.base_component import Component

from visualizer.app.components import parts
from visualizer.app.core.question_keys import question_keys
from visualizer.assessment.blind_spots import ReorderedRegions, Trends
from visualizer.assessment.warning_words import PRIVACY_CODES, BlindSpot
from visualizer.model.counts import GroundTruth


def links_to_counts(truth: GroundTruth, spot: BlindSpot) -> Component:
    links = [parts.link(subject, "/counts", keys) for subject, keys in _questions(truth, spot)]
    return html.P(["See the counts: ", *links], className="to-counts")


def _questions(truth: GroundTruth, spot: BlindSpot) -> list[tuple[str, dict[str, str | None]]]:
    if spot.types:
        return [(truth.types.names[kind], question_keys(truth, [kind])) for kind in spot.types]
    if spot.code in PRIVACY_CODES:
        return [("all records", question_keys(truth))]
    plainest = int(spot.segments[0])
    region, period = int(truth.region_of[plainest]), int(truth.period_of[plainest])
    if spot.code == ReorderedRegions.code:
        return [(truth.regions.names[region], question_keys(truth, regions=[region]))]
    # A trend runs from the period before.
    first = period - 1 if spot.code == Trends.code else period
    return [(truth.segment_name(plainest), question_keys(truth, (), (first, period), [region]))]
