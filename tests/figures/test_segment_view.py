import re

import pandas as pd
import plotly.graph_objects as go
import pytest

import visualizer as sw
from tests.support import scored
from visualizer.figures import theme
from visualizer.figures.segment_view import SegmentViews
from visualizer.resources import ASSETS


def view(true, private, **settings):
    return SegmentViews(scored([true], [private], **settings)).segment(0)


def test_a_type_keeps_its_colour_and_place_in_both_pies():
    true, private = (pie["trace"] for pie in view([60, 40], [40, 60])["pies"])
    assert (true["values"], private["values"]) == ([60, 40], [40, 60])
    assert true["marker"]["colors"] == private["marker"]["colors"]


def test_true_slices_keep_their_colours_across_months():
    counts = [[50, 0, 30, 20], [0, 10, 80, 10]]
    views = SegmentViews(scored(counts, [[25] * 4] * 2))
    first, second = ({row["name"]: row["colour"] for row in views.segment(month)["legend"]} for month in (0, 1))
    assert first == second
    assert len(set(first.values())) == 4


def test_invented_slices_are_hatched_and_vanished_ones_marked():
    segment = view([88, 10, 2], [90, 4, 6])
    assert [(row["name"], row["mark"]) for row in segment["legend"]] == [
        ("A", ""),
        ("B", "vanished"),
        ("C", "invented"),
    ]
    assert segment["pies"][1]["trace"]["marker"]["pattern"]["shape"] == ["", "/"]
    assert segment["pies"][0]["under"] == ("2%", "2")
    assert segment["sentence"] == (
        "C is invented (6% of the privatized pie): it goes from 2% to 6% of all records. "
        "B vanishes (10% of the true pie): it goes from 10% to 4% of all records."
    )


@pytest.mark.parametrize(
    ("true", "private", "words"),
    [
        ([0, 0], [0, 0], "Neither file has records"),
        ([0, 0], [3, 0], "no true records"),
        ([3, 0], [0, 0], "Nothing was published"),
        ([9] + [0] * 24, [1] * 25, "spread so thin"),
        ([1] * 25, [1] * 25, "Two blank pies"),
        ([100, 42], [1428, 599], "The total is off: 142 true records, 2,027 published"),
        ([10, 10], [30, 30], "The total is off, but that costs no points."),
        ([60, 40], [40, 60], "60% of the true pie, 40% of the privatized one"),
        ([9000, 1000], [9504, 496], "to 4.9% of all records"),
    ],
)
def test_the_sentence(true, private, words):
    assert words in view(true, private)["sentence"]


def test_a_blank_pie_says_why():
    assert [pie["blank"] for pie in view([0] * 25, [1] * 25)["pies"]] == [
        "Blank: there are no records.",
        "Blank: no type reaches 5% of the 25 records.",
    ]


def test_a_capped_breakdown_adds_up_to_the_point_lost():
    breakdown = view([10, 0, 0, 0], [0, 400, 400, 400])["breakdowns"][0]
    assert sum(step["size"] for step in breakdown["steps"]) == pytest.approx(1, abs=1e-3)
    assert "1.00 + 0.60 + 0.25" in breakdown["cap"]


def test_notebook_figures_hold_the_numbers():
    run = scored([[60, 40], [5, 0]], [[40, 60], [5, 0]], ["<b>x</b>", "y"])
    pies = sw.figures.pies(run, "Here", "2019-01")
    assert isinstance(pies, go.Figure)
    assert (pies.data[1].labels, pies.data[1].values) == (("&lt;b&gt;x&lt;/b&gt;", "y"), (40, 60))
    assert sw.figures.breakdown(run, "Here").data[0].x[-1] == pytest.approx(run.segments.score[0], abs=1e-4)
    assert sw.figures.score_map(run).data[1].z == pytest.approx([run.mean], abs=1e-4)
    assert sw.figures.score_map(run, period="2019-02", colour="jsd").data[1].z == (0,)
    assert sw.figures.score_against_records(run).data[0].x == (100, 5)
    assert sw.figures.losses_by_period(run).data[0].y == pytest.approx(run.segments.jsd)


@pytest.mark.parametrize("figure", [sw.figures.pies, sw.figures.breakdown])
def test_a_scorecard_stands_for_its_run_with_the_largest_epsilon(figure):
    truth = pd.DataFrame({"region": ["Here"], "A": [60], "B": [40]})
    card = sw.score(truth, pd.DataFrame({"epsilon": [10, 1], "region": "Here", "A": [58, 1], "B": [42, 99]}))
    assert figure(card, "Here") == figure(card.run(10), "Here") != figure(card.run(1), "Here")
    with pytest.raises(sw.InputError, match="no region 'There'"):
        figure(card, "There")
    with pytest.raises(sw.InputError, match="no period 'June'"):
        figure(card, "Here", "June")


def test_charts_and_styles_share_their_colours():
    styles = dict(re.findall(r"--([\w-]+): (#\w+)", (ASSETS / "base.css").read_text()))
    assert (theme.COMPONENT_COLOURS | {"accent": theme.ACCENT}).items() <= styles.items()


@pytest.mark.parametrize(
    ("true", "private", "sentence"),
    [
        ([50, 50], [55, 55], "The pies match: the same slices, at nearly the same sizes."),
        ([0, 0], [0, 0], "Neither file has records here, which counts as a perfect match."),
        ([50, 30, 20], [60, 15, 25], "B changes size most: 30% of the true pie, 15% of the privatized one."),
        (
            [90, 10, 0],
            [10, 84, 6],
            "A changes size most: 90% of the true pie, 10% of the privatized one. "
            "C is invented (6% of the privatized pie): it goes from 0% to 6% of all records.",
        ),
        (
            [100, 0, 0],
            [70, 10, 20],
            "2 slices are invented. The largest is C (20% of the privatized pie): "
            "it goes from 0% to 20% of all records.",
        ),
        ([9501, 499], [9201, 799], "B is invented (8% of the privatized pie): it goes from 4.9% to 8% of all records."),
        (
            [7000, 1000, 2000],
            [9999, 0, 1],
            "2 slices vanish. The largest is C (20% of the true pie): it goes from 20% to under 0.1% of all records.",
        ),
    ],
)
def test_the_sentence_says_no_more_than_is_so(true, private, sentence):
    assert view(true, private)["sentence"] == sentence


def test_a_slices_share_of_the_pie_is_told_from_its_share_of_the_records():
    segment = view([200, 7] + [40] * 20, [196, 52] + [47] * 16 + [0] * 4)
    assert segment["legend"][1]["cells"][1][0] == "21%"
    assert "(21% of the privatized pie): it goes from 0.7% to 5.2% of all records" in segment["sentence"]


def test_a_code_is_not_read_as_a_count():
    assert view([9, 0], [9, 1], types=["3", "4"])["sentence"].startswith("Type 4 is invented")


def test_a_pie_with_slices_is_not_blank_and_a_small_loss_is_not_capped():
    segment = view([60, 40], [40, 60])
    assert [pie["blank"] for pie in segment["pies"]] == ["", ""] and segment["breakdowns"][0]["cap"] == ""


def test_beside_a_second_run_a_tag_names_the_run():
    true = [[40, 20, 20, 20, 0, 0]]
    first, second = scored(true, [[40, 0, 0, 20, 20, 0]]), scored(true, [[40, 20, 0, 20, 20, 20]])
    assert {row["name"]: row["tag"] for row in SegmentViews(first, second).segment(0)["legend"]} == {
        "A": "",
        "B": "vanished in A",
        "C": "vanished in both",
        "D": "",
        "E": "invented in both",
        "F": "invented in B",
    }
    assert {row["tag"] for row in SegmentViews(first).segment(0)["legend"]} == {"", "vanished", "invented"}


def test_a_legend_long_enough_to_scroll_starts_with_the_slices_that_went_wrong():
    types = [f"t{kind}" for kind in range(50)]
    legend = view([9] * 49 + [0], [9] * 48 + [0, 9], types=types, frequency_threshold=0.01)["legend"]
    assert [row["mark"] for row in legend[:3]] == ["invented", "vanished", ""]


def test_with_no_period_asked_for_the_costliest_is_shown():
    views = SegmentViews(scored([[9, 0], [90, 0], [900, 0]], [[0, 9], [0, 90], [900, 0]]))
    assert (views.segment_for(0, None), views.segment_for(0, 2)) == (1, 2)
