"""Results as a notebook shows them."""

import dataclasses
import re

import numpy as np
import pytest

import visualizer as sw
from visualizer.notebook import result_html

# Each result, the rows of its frame, and whether it shows the user's markup.
KINDS = {
    "Scorecard": (lambda results: results.card, 8, True),
    "ScoredRun": (lambda results: results.card.run(), 4, True),
    "Components": (lambda results: results.card.run().segments, 4, False),
    "Assessment": (lambda results: results.assessment, 8, True),
    "AssessedRun": (lambda results: results.assessment.run(), 4, True),
    "Comparison": (lambda results: results.comparison, 2, True),
    "Pair": (lambda results: results.comparison.pair(), 4, True),
    "Tuning": (lambda results: results.tuning, None, True),
    "Results": (lambda results: results.ranges, None, False),
    "Atlas": (lambda results: results.atlas, 1, True),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_shows_briefly_and_as_text(results, kind):
    pick, rows, has_markup = KINDS[kind]
    result = pick(results)
    assert re.fullmatch(f"<{kind}.{{5,100}}>", repr(result))
    page = result._repr_html_()
    assert "<img" not in page
    assert ("&lt;img" in page) == has_markup
    assert len(result.to_frame()) == rows if rows else len(result.to_frame()) > 1
    names = [item.name for item in dataclasses.fields(result)] if dataclasses.is_dataclass(result) else ["run"]
    assert [name for name in names if f"{name}: " not in type(result).__doc__] == []


def test_every_result_carries_the_reading_notices(results):
    assert any("new bay" in notice for notice in results.card.notices)
    for result in (results.assessment, results.comparison, results.tuning):
        assert result.notices == results.card.notices
        assert result.to_dict()["notices"] == list(results.card.notices)
        assert "new bay" in result._repr_html_()


def test_the_frames_of_a_comparison(results):
    ranking, noisy = results.comparison.to_frame(), results.card.run(1)
    assert ranking[["rank", "epsilon"]].to_numpy().tolist() == [[1, 10], [2, 1]]
    assert list(ranking["gap"]) == pytest.approx([0, noisy.mean - 1])
    assert tuple(ranking.loc[1, ["low", "high"]]) == results.comparison.interval(1)
    assert list(results.comparison.pair().to_frame()["difference"]) == pytest.approx(1 - noisy.segments.score)


@pytest.mark.parametrize(("shape", "rows"), [((3,), 1), ((4, 5, 3), 20)])
def test_components_of_any_shape(shape, rows):
    components = sw.score_counts(np.ones(shape), np.ones(shape))
    assert list(components.to_frame()["score"]) == [1] * rows
    assert ("The first 12 of 20 rows" in components._repr_html_()) == (rows == 20)


def test_every_part_of_the_html_is_escaped():
    assert result_html("<i>", [{"<i>": "<i>"}], ["<i>"]).count("&lt;i&gt;") == 4
