"""Close calls, what they cost, and the points lost by size of segment."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import visualizer as sw
from tests.support import scored
from visualizer.figures.segment_view import SegmentViews
from visualizer.findings.close_calls import find_close_calls
from visualizer.findings.loss_by_size import loss_by_size
from visualizer.findings.overview import default_region, worst_segments
from visualizer.findings.overview_words import close_call_cost, lost_by_size, size_classes
from visualizer.measures.pie_chart.close_calls import close_calls
from visualizer.measures.pie_chart.kernel import score_segments
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.model import arrays

# Each is a true row and a published one.
VANISHES, INVENTED = ([949, 51, 0], [951, 49, 0]), ([960, 40, 0], [950, 50, 0])
TOO_FAR, MIXED = ([961, 39, 0], [950, 50, 0]), ([749, 51, 200], [951, 49, 0])
INFLATED, SMALL = ([949, 51, 0], [1902, 98, 0]), ([5, 5, 0], [10, 0, 0])
PERFECT = [5, 5, 0], [5, 5, 0]


def run_of(*pairs):
    return scored(*map(list, zip(*pairs, strict=True)))


def is_close(true, published):
    if not sum(true) or not sum(published):
        return False
    shares = [(Fraction(a, sum(true)), Fraction(b, sum(published))) for a, b in zip(true, published, strict=True)]
    moves = [abs(a - b) for a, b in shares if (a >= Fraction(1, 20)) != (b >= Fraction(1, 20))]
    return bool(moves) and max(moves) <= Fraction(1, 100)


ROWS = st.tuples(st.sampled_from([0, 89, 90, 91]), st.sampled_from([0, 4, 5, 6]), st.sampled_from([0, 4, 5]))


@given(st.lists(st.tuples(ROWS, ROWS), min_size=1, max_size=12))
def test_close_calls_agree_with_exact_fractions(pairs):
    truth, published = (np.array(rows, dtype=np.uint8) for rows in zip(*pairs, strict=True))
    found = close_calls(truth, published, score_segments(truth, published, Parameters()), 0.05)
    assert found.tolist() == [is_close(*pair) for pair in pairs]


def test_the_cost_is_what_the_same_slices_would_gain(monkeypatch):
    monkeypatch.setattr(arrays, "_CHUNK_CELLS", 6)
    run = run_of(TOO_FAR, MIXED, PERFECT, VANISHES, INVENTED, INFLATED)
    calls, lost = find_close_calls(run), 1 - run.segments.score
    resized = scored([VANISHES[0]], [VANISHES[1]], frequency_threshold=0.01).segments.jsd[0]
    assert calls.close.tolist() == [False, False, False, True, True, True]
    assert calls.cost == pytest.approx([0, 0, 0, lost[3] - resized, lost[4], lost[5] - resized - 0.25], abs=1e-5)
    assert calls.damage == pytest.approx([*lost[:3], 0, 0, resized + 0.25], abs=1e-5)


def test_real_damage_is_shown_before_a_costlier_close_call():
    run = run_of(INVENTED, SMALL)
    assert worst_segments(run) == [1] and SegmentViews(run).segment_for(0, None) == 1
    assert worst_segments(run_of(INVENTED, SMALL, INFLATED)) == [2, 1]


def test_only_a_hair_is_called_one():
    views = SegmentViews(run_of(INVENTED, TOO_FAR, MIXED, ([700, 49, 251], [949, 51, 0])))
    close, far, mixed, partly = (views.segment(at)["sentence"] for at in range(4))
    assert close.startswith(f"A close call, which costs {1 - views.run.segments.score[0]:.3f} points. ")
    assert "by a hair (5% of the privatized pie): it goes from 4% to 5% of" in close
    assert "hair" not in far + mixed and "close call" not in far + mixed + partly
    assert "B is invented by a hair" in partly and "C vanishes (" in partly


def test_the_sentence_on_close_calls():
    assert close_call_cost(run_of(TOO_FAR, PERFECT)) == ""
    said = close_call_cost(run_of(INVENTED, PERFECT))
    assert said.startswith("1 segment is a close call") and "That costs 0.36 points" in said


def test_the_loss_is_said_to_be_in_small_or_in_large_segments_as_it_is():
    spoiled, large = ([499, 0, 0], [0, 499, 0]), ([500, 0, 0], [0, 500, 0])
    sizes = loss_by_size(run_of(PERFECT, spoiled, spoiled, large))
    assert size_classes(sizes) == ["10 to 49", "50 to 99", "100 to 499", "500 or more"]
    assert sizes.lost == pytest.approx([0, 0, 2, 1], abs=1e-5)
    assert lost_by_size(sizes) == (
        "67% of the lost points are in segments under 500 records. "
        "Those are 75% of the segments, and hold 67% of the records."
    )
    said = lost_by_size(loss_by_size(run_of(spoiled, large, large)))
    assert said.startswith("67% of the lost points are in segments of 500 records or more.")


def test_there_are_no_sizes_to_tell_apart_in_one_class_or_with_no_loss():
    assert loss_by_size(run_of(SMALL, PERFECT)) is None
    assert loss_by_size(run_of(PERFECT, ([500, 0, 0], [500, 0, 0]))) is None


def test_the_opening_region_has_no_slice_that_crossed_by_a_hair():
    hair = [300, 300, 351, 49, 0], [300, 0, 349, 51, 300]
    plain = [10, 10, 10, 0, 0], [0, 10, 10, 10, 0]
    files = (
        pd.DataFrame(rows, columns=list("ABCDE")).assign(region=["X", "Y"]) for rows in zip(hair, plain, strict=True)
    )
    run = sw.score(*files).run()
    assert worst_segments(run) == [0, 1] and default_region(run) == 1
