"""What each map says of made-up data where the answer is plain."""

import pandas as pd
import pytest

import visualizer as sw
from visualizer import figures, limits
from visualizer.assessment.verdicts import FAITHFUL
from visualizer.comparison.pair import Pair
from visualizer.figures import score_maps
from visualizer.model.atlas import Atlas

RIGHT, WRONG, NONE = [600, 400], [0, 1000], [0, 0]


def table(regions):
    """Each region has a pair of counts for each month."""
    rows = [(name, 2019, month, *pair) for name, pairs in regions.items() for month, pair in enumerate(pairs, 1)]
    return pd.DataFrame(rows, columns=["region", "year", "month", "Theft", "Noise"])


def assessed(true, published):
    return sw.assess(table(true), table(published)).runs[0]


def by_name(figure):
    captions = [figure["captions"][at] for at in figure["caption_of"]]
    return dict(zip(figure["shapes"]["names"], zip(figure["values"], captions, strict=True), strict=True))


@pytest.fixture(scope="module")
def year():
    true = {"Five": [RIGHT] * 12, "All": [RIGHT] * 12, "Quiet": [RIGHT] * 2 + [NONE] * 10, "Park": [NONE] * 12}
    return assessed(true, true | {"Five": [RIGHT] * 5 + [WRONG] * 7})


def test_over_all_months_the_verdict_map_shows_the_share_that_is_faithful(year):
    figure = score_maps.verdict_map_spec(year)
    assert by_name(figure) == {
        "Five": (0.4167, "Faithful in 5 of 12 months\nImprovable: 7 months"),
        "All": (1, "Faithful in 12 of 12 months"),
        "Quiet": (1, "Faithful in 2 of 2 months with records\nEmpty: 10 months"),
        "Park": (None, "No records"),
    }
    assert figure["scale"]["title"] == "Share of months that are faithful, empty ones aside"
    assert (figure["scale"]["low"], figure["scale"]["high"]) == (0, 1)
    assert sorted(figures.verdict_map(year).data[2].z) == [0.4167, 1, 1]


def test_empty_months_are_mentioned_only_if_there_are_any():
    busy = {"Here": [RIGHT] * 2}
    assert score_maps.verdict_map_spec(assessed(busy, busy))["scale"]["title"] == "Share of months that are faithful"


def test_in_one_month_it_shows_verdicts_and_names_those_that_occur(year):
    january, december = (score_maps.verdict_map_spec(year, period) for period in (0, 11))
    assert (by_name(january)["Five"][1], by_name(december)["Five"][1]) == ("Faithful", "Improvable")
    assert [name for _, name in january["scale"]["ticks"]] == ["Faithful", "Empty"]
    assert [name for _, name in december["scale"]["ticks"]] == ["Faithful", "Improvable", "Empty"]
    assert figures.verdict_map(year, "2019-01").data[1].zmin == -0.5


def test_totals_where_nothing_is_true():
    true = {"Invented": [NONE], "Empty": [NONE], "Doubled": [RIGHT], "Lost": [RIGHT], "Later": [NONE, RIGHT]}
    published = true | {"Invented": [[1000, 832]], "Doubled": [[1200, 800]], "Lost": [NONE]}
    run = sw.score(table(true), table(published)).run()
    january = by_name(score_maps.score_map_spec(run, Atlas(), 0, "totals"))
    assert january["Invented"] == (3, "Inflated: 1,832 published, 0 true")
    assert january["Empty"] == january["Later"] == (0, "0 published, 0 true")
    assert january["Doubled"] == (1, "×2.00 the true records\n2,000 published, 1,000 true")
    assert january["Lost"][0] == -3
    assert by_name(score_maps.score_map_spec(run, Atlas(), None, "totals"))["Later"][1].endswith("1,000 true")


def test_scores_losses_and_differences_point_the_right_way():
    true = {"Good": [RIGHT], "Bad": [RIGHT]}
    first, second = (sw.score(table(true), table(counts)).run() for counts in (true, true | {"Bad": [WRONG]}))
    score, lost = (by_name(score_maps.score_map_spec(second, Atlas(), colour=colour)) for colour in ("score", "jsd"))
    assert (score["Good"], lost["Good"]) == ((1, "Score 1.000"), (0, "0.000 lost to JSD"))
    assert 0.5 < lost["Bad"][0] == pytest.approx(1 - score["Bad"][0])
    difference = score_maps.difference_map_spec(Pair(first, second, None), Atlas())
    assert by_name(difference)["Bad"][0] == lost["Bad"][0]
    assert difference["scale"]["ticks"] == [(-0.75, "B by 0.75"), (0, "same"), (0.75, "A by 0.75")]


def test_a_notebook_map_past_the_limit_keeps_the_proportions_and_says_so(monkeypatch):
    true = {f"Place {number}": [RIGHT] for number in range(120)}
    half = assessed(true, true | {name: [WRONG] for name in list(true)[::2]})
    whole = figures.verdict_map(half)
    assert len(whole.data[1].z) == 120 and not whole.layout.annotations
    monkeypatch.setattr(limits, "NOTEBOOK_REGIONS", 50)
    verdicts, scores = figures.verdict_map(half), figures.score_map(half)
    assert len(verdicts.data[1].z) == 50
    assert verdicts.data[1].z.count(FAITHFUL) == scores.data[1].z.count(1) == 25
    assert verdicts.layout.annotations[0].text.startswith("50 of 120 regions")


def test_a_notebook_map_names_a_region_with_no_value(year):
    assert figures.verdict_map(year).data[1].hovertext == ("<b>Park</b><br>No records",)
