"""Saved work opens whole. The files in work-1/ were written in version 1 of the format, and never change."""

import json
from pathlib import Path

import pytest

from tests.support import cards_of
from visualizer.library.serving import work_to_serve
from visualizer.workspace.views import View

STORED = Path(__file__).with_name("work-1")


def test_work_of_version_1_opens_whole():
    with work_to_serve(STORED / "work.zip") as (dataset, view):
        cards = cards_of(dataset.viewed(View(grain="quarter")))
    recorded = json.loads((STORED / "scores.json").read_text())
    scores = {card.submission.name: [run.total for run in card.runs] for card in cards}
    assert scores == {name: pytest.approx(totals) for name, totals in recorded.items()}
    assert view.address() == "/compare?grain=quarter&ft=0.03"
    assert dataset.loader.options.rescale and dataset.public.counts.sum() == 1735
    assert dataset.atlas.key == "name" and not dataset.atlas.without_shape
    assert dataset.submission("noisy (prune)").repair_of.source == "noisy"
