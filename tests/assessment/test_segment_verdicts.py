"""The reason that Explore gives for one segment's verdict."""

import numpy as np
import pytest

import visualizer as sw
from visualizer.assessment.segment_verdict_words import verdict_reason
from visualizer.assessment.verdicts import AssessmentSettings, judge

STABLE = " The true pie is stable, so a better algorithm could save it."


@pytest.mark.parametrize(
    ("true", "private", "benchmark", "reason"),
    [
        ([50, 50], [55, 55], 1, "The score reaches 0.65. The total is within 25%."),
        ([94, 6], [96, 4], 1, "The score reaches 0.65, though 1 slice vanishes. The total is within 25%."),
        ([5000, 5000], [5400, 5400], 1, "The score reaches 0.65. The total is within 25%, yet costs points."),
        ([50, 50], [80, 80], 1, "The score reaches 0.65. The total is off by more than 25%."),
        ([90, 10], [10, 90], 1, f"The score is under 0.65.{STABLE}"),
        ([90, 10], [0, 0], 1, f"The published pie is blank.{STABLE}"),
        ([96, 4], [95, 5], 0, "1 slice is invented. Chance alone would change this pie too."),
        ([0, 0], [7, 3], 1, "The ground truth has no records here, so all that was published is noise."),
    ],
)
def test_the_reason_is_the_rule_that_decided(true, private, benchmark, reason):
    segments, settings = sw.score_counts([true], [private]), AssessmentSettings()
    assert verdict_reason(judge(segments, np.array([benchmark]), settings)[0], segments, 0, settings) == reason
