"""A segment's verdict, its sentence and its legend agree, in every segment of Baltimore."""

import re

import pytest

import visualizer as sw
from visualizer.assessment import verdicts
from visualizer.assessment.segment_verdict_words import verdict_reason
from visualizer.figures.segment_view import SegmentViews
from visualizer.findings.yardsticks import half_against_half


def slices_said(text, one, many):
    several = re.search(rf"(\d+) slices {many}", text)
    return int(several[1]) if several else int(one in text)


@pytest.mark.parametrize("epsilon", [1, 10])
def test_the_verdict_the_sentence_and_the_legend_agree(real, epsilon):
    run = sw.score(real / "baltimore/ground_truth.csv", real / "baltimore/submissions/lap.csv").run(epsilon)
    settings, views = verdicts.AssessmentSettings(), SegmentViews(run)
    benchmark = half_against_half(run.truth.counts, run.parameters, 0, 4).by_segment
    judged = verdicts.judge(run.segments, benchmark, settings).tolist()
    admitted = 0
    for at, verdict in enumerate(judged):
        view, reason = views.segment(at), verdict_reason(verdict, run.segments, at, settings)
        sentence, marks = view["sentence"], [row["mark"] for row in view["legend"]]
        assert (verdict == verdicts.PHANTOM) == ("no true records" in sentence) == ("no records here" in reason)
        if verdict in (verdicts.FAITHFUL, verdicts.TOTAL_OFF):
            vanished = [slices_said(text, "vanishes", "vanish") for text in (reason, sentence)]
            assert vanished == [marks.count("vanished")] * 2 and "invented" not in marks
            assert ("total is off" in reason) == ("total is off" in sentence) or "costs points" in reason
            admitted += vanished[0] > 0
        elif "invented" in reason:
            invented = [slices_said(text, "is invented", "are invented") for text in (reason, sentence)]
            assert invented == [marks.count("invented")] * 2
        for share, side in re.findall(r"\((\S+) of the (true|privatized) pie\)", sentence):
            assert share in [row["cells"][side != "true"][0] for row in view["legend"] if row["mark"]]
    assert verdicts.PHANTOM in judged and (admitted > 200 or epsilon == 1)
