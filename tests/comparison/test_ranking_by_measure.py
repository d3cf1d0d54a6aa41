"""Ranking by each measure, and saying when the measures disagree."""

import pandas as pd
import pytest

import visualizer as sw
from visualizer.comparison.tables import ranking_table
from visualizer.figures.score_maps import difference_map_spec
from visualizer.measures.measure import MEASURES
from visualizer.model.atlas import Atlas

DISAGREE = "The measures disagree about the winner."


def table(**counts):
    """Long counts, the same in each of four regions."""
    rows = [(region, kind, count) for region in "NESW" for kind, count in counts.items()]
    return pd.DataFrame(rows, columns=["region", "type", "count"])


TRUTH, DOUBLED, NEAR, FAR = table(a=60, b=40), table(a=120, b=80), table(a=55, b=43), table(a=10, b=50)


def compare(measure="pie", **submissions):
    return sw.compare(TRUTH, submissions, measure=measure)


@pytest.mark.parametrize(
    ("measure", "order", "values"),
    [
        ("pie", ["doubled", "near", "far"], None),
        ("tvd", ["doubled", "near", "far"], [0, 0.6 - 55 / 98, 0.6 - 10 / 60]),
        ("mae", ["near", "far", "doubled"], [4, 30, 50]),
        ("rmse", ["near", "far", "doubled"], [17**0.5, 1300**0.5, 2600**0.5]),
        ("mean_error", ["near", "far", "doubled"], [-1, -20, 50]),
    ],
)
def test_each_measure_ranks_in_its_own_direction(measure, order, values):
    comparison = compare(measure, far=FAR, doubled=DOUBLED, near=NEAR)
    values = values or [run.mean for run in comparison.runs]
    assert [run.name for run in comparison.runs] == order and comparison.values == pytest.approx(values)
    pair, best = comparison.pair(), MEASURES[measure].best
    lead = abs(values[1] - best) - abs(values[0] - best)
    # Every region is the same, so no resample moves anything.
    assert [pair.gap, *pair.interval] == pytest.approx([lead] * 3)
    assert comparison.interval(1) == pytest.approx([values[1]] * 2)
    assert pair.record == {"wins": 4, "losses": 0, "ties": 0}
    assert difference_map_spec(pair, Atlas())["values"] == pytest.approx([lead] * 4, abs=1e-4)


def test_the_words_name_the_measure():
    comparison = compare("mae", doubled=DOUBLED, near=NEAR)
    assert comparison.pair().headline == "near beats doubled by 46.000, judged by the typical error in a count"
    assert "comes most from" not in comparison.pair().explanation
    header, rows = ranking_table(comparison)
    assert header[1] == "Typical error in a count (MAE)"
    assert rows[1] == ["2. doubled", "50.000", "1.000", "+46.000", "+46.000 to +46.000", "0 / 4"]


def test_it_says_who_wins_by_what_when_the_measures_disagree():
    assert compare(doubled=DOUBLED, near=NEAR).disagreement == (
        f"{DISAGREE} doubled is best by the Pie Chart score and records in the wrong type. near is best by the "
        "typical error in a count, the error with big misses stressed and the overcount or undercount."
    )


def test_a_run_that_wins_or_ties_by_every_measure_is_no_disagreement():
    assert compare(far=FAR, near=NEAR).disagreement == ""
    tied = compare(doubled=DOUBLED, exact=TRUTH)
    assert sorted(tied.winners["pie"]) == ["doubled", "exact"] and tied.disagreement == ""


def test_adding_types_does_not_water_down_an_error():
    padded = table(a=53, b=43, c=1, d=1, e=1, f=1)
    assert sw.score(TRUTH, padded).run().measures["mae"] < sw.score(TRUTH, NEAR).run().measures["mae"]
    comparison = compare("mae", padded=padded, near=NEAR)
    assert comparison.runs[0].name == "near" and comparison.values == pytest.approx([8 / 6, 14 / 6])
    assert "averaged over all 6" in comparison.alerts[0]
    assert compare("rmse", padded=padded, near=NEAR).values == pytest.approx([(34 / 6) ** 0.5, (62 / 6) ** 0.5])
    assert compare("mae", far=FAR, near=NEAR).alerts == []


def test_the_command(write, cli):
    for name, counts in {"truth": TRUTH, "doubled": DOUBLED, "near": NEAR, "far": FAR}.items():
        write(f"{name}.csv", counts.to_csv(index=False))
    words = "compare", "truth.csv", "near.csv"
    found = cli(*words, "doubled.csv", "--measure", "mae", "--json").json
    assert [(row["submission"], row["value"]) for row in found["ranking"]] == [("near", 4), ("doubled", 50)]
    assert (found["measure"], found["winners"]["pie"]) == ("mae", ["doubled"])
    assert DISAGREE in cli(*words, "doubled.csv").out and DISAGREE not in cli(*words, "far.csv").out
    refused = cli(*words, "far.csv", "--measure", "mse")
    assert refused.code == 2 and "--measure must be one of pie, tvd, mae, rmse, mean_error" in refused.err
