"""The search, its choice and its words. The trials run in this process, since starting workers takes longest."""

from dataclasses import replace

import numpy as np
import pytest

from tests.made_up import truth_of
from visualizer import InputError, Parameters, Planning, figures
from visualizer.assessment.verdicts import AssessmentSettings, is_faithful
from visualizer.model.atlas import Atlas, Drawing
from visualizer.model.counts import People
from visualizer.model.grouping import Grouping
from visualizer.planning import search as searching
from visualizer.planning import words
from visualizer.planning.levels import levels_to_try
from visualizer.planning.people import records_spread
from visualizer.planning.privacy_words import epsilon_sentence, records_help
from visualizer.planning.space import Space

MIX = np.array([0.5, 0.3, 0.19, 0.006, 0.004])
SIZES = np.array([400, 300, 200, 100, 20, 20, 20, 20])
IN_A_ROW = tuple((at, at + 1) for at in range(len(SIZES) - 1))


def town(months=12, mix=MIX, sizes=SIZES):
    return truth_of(np.random.default_rng(0).poisson(np.outer(sizes, mix)[:, None], (len(sizes), months, len(mix))))


def search(truth, neighbours=IN_A_ROW, max_records=5, public=None, **space):
    space = Space(**{"epsilons": (0.05, 0.5, 50), "mechanisms": ("laplace",), "trials": 2} | space)
    atlas = Atlas(lambda: Drawing(neighbours=neighbours), (0,) if neighbours else ())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searching, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])
        return searching.search(
            truth, atlas, space, AssessmentSettings(max_records=max_records), Parameters(), public=public
        )


@pytest.fixture(scope="module")
def found():
    return search(town(), mechanisms=("laplace", "shrinkage"))


def with_shares(found, shares):
    """The search, as if only these options, by key, had any faithful segment."""
    assert shares.keys() <= {option.key for option in found.options}
    return replace(found, options=tuple(replace(o, share_faithful=shares.get(o.key, 0.0)) for o in found.options))


def test_every_combination_is_tried(found):
    assert {(level.period, level.regions, level.types) for level in found.levels} == {
        (period, regions, types) for period in ("month", "quarter", "year") for regions in (8, 4) for types in (5, 4)
    }
    assert len({option.key for option in found.options}) == 12 * 2 * 3
    finest = found.levels[0]
    assert found.best(finest, 0.05).share_faithful < 0.6 < 0.9 < found.best(finest, 50).share_faithful
    assert found.best(finest, 0.05).mechanism == "shrinkage"


def test_the_smallest_epsilon_comes_first_and_then_the_most_detail(found):
    shares = {
        "year-4-4-laplace-0.05": 0.7,
        "year-8-5-laplace-0.5": 0.99,
        "quarter-8-4-laplace-0.5": 0.95,
        "quarter-8-5-laplace-0.5": 0.8,
        "quarter-8-5-shrinkage-0.5": 0.82,
        "month-8-5-laplace-50": 0.995,
    }
    made_up = with_shares(found, shares)
    assert [made_up.recommended(goal).key for goal in (0.7, 0.8, 0.9, 0.99)] == [
        "year-4-4-laplace-0.05",
        "quarter-8-5-shrinkage-0.5",
        "quarter-8-4-laplace-0.5",
        "year-8-5-laplace-0.5",
    ]
    usual, lenient, strict = (Planning(made_up, goal) for goal in (0.8, 0.7, 1))
    assert usual.sentence.startswith("Publish 8 regions by quarter with 5 record types, using shrinkage at ε 0.5")
    assert "no smaller ε" in usual.sentence and "no smaller ε" not in lenient.sentence
    assert [line[:8] for line in usual.alternatives] == ["At ε 50 "] and "8 regions by month" in usual.alternatives[0]
    assert Planning(made_up, 0.995).alternatives == []
    assert strict.recommended is None and strict.to_dict()["recommended"] is None
    assert strict.sentence.startswith("No option reaches the goal of 100%") and "by month" in strict.sentence
    assert strict.to_dict()["nearest"]["key"] == "month-8-5-laplace-50"
    assert usual.to_frame().recommended.sum() == 1 and not strict.to_frame().recommended.any()


def test_a_near_miss_is_not_rounded_up_to_the_goal(found):
    assert Planning(with_shares(found, {"year-4-4-laplace-50": 0.7985})).sentence.endswith("with about 79.8%.")


def test_blank_pies_are_not_faithful(found):
    even = Planning(search(town(mix=np.full(40, 2.5)), epsilons=(1000,), merge="none", grains=("year",)))
    assert even.nearest.mean > 0.99 and even.nearest.share_faithful == 0 and even.nearest.share_blank == 1
    assert "No epsilon can reach it" in even.alternatives[0] and "blank pie" in " ".join(even.caveats)
    drawn = Planning(with_shares(found, {}))
    way_out = "Try a lower goal or a limit under 5 records a person (if people have fewer)."
    assert drawn.alternatives == [way_out] and "blank" not in " ".join(drawn.caveats)
    private = Planning(with_shares(search(town(), epsilons=(1,), merge="none", grains=("year",)), {}))
    assert private.alternatives[0].startswith("Try a larger epsilon, a lower goal or")
    assert "a map" in Planning(with_shares(search(town(3), ()), {})).alternatives[0]


def test_no_level_is_merged_until_it_is_useless():
    lopsided = town(mix=np.array([10, 0.01, 0.01, 0.01]), sizes=np.array([1000, 1, 1, 1, 1, 1, 1, 1]))
    levels = levels_to_try(lopsided, IN_A_ROW, Space(), Grouping())
    assert {level.regions for level in levels} == {8} and {level.types for level in levels} == {4, 3}
    city_and_islands = town(sizes=np.array([100, 100, 100, 100, 100, 1, 1, 1]))
    levels = levels_to_try(city_and_islands, IN_A_ROW[:4], Space(), Grouping())
    assert {level.regions for level in levels} == {8}


def test_what_an_option_gives_up_is_said(found):
    def said(found, key):
        return " ".join(words.caveats(found, found.option(key)))

    assert said(found, "month-8-5-laplace-50") == ""
    assert "4 segments, where the finest level tried has 96" in said(found, "year-4-4-laplace-50")
    assert "no trend" in said(found, "year-8-5-laplace-50") and "no trend" not in said(found, "quarter-8-5-laplace-50")
    tiny = search(
        town(4, np.array([1]), np.array([50])), (), mechanisms=("pooled", "public-prior"), public=np.ones((1, 1))
    )
    pooled, prior = said(tiny, "month-1-1-pooled-50"), said(tiny, "quarter-1-1-public-prior-50")
    assert "With 1 region," in pooled and "With 1 listed type," in pooled
    assert "spreads a year evenly" in pooled and "spreads a year evenly" not in prior
    assert "only part of Q2 2017" in prior and "only part" not in pooled
    assert "measures only totals" in prior and "measures only totals" not in pooled


def test_the_groups_are_named(found):
    finest, coarsest = found.levels[0], found.levels[-1]
    assert words.merging_sentence(finest) == "No regions are merged."
    assert words.grouping_sentence(finest) == "No record types are grouped."
    assert words.merging_sentence(coarsest) == "5 regions are merged into 1 area, and 3 stay as they are."
    assert list(coarsest.areas.values()) == [("R3", "R4", "R5", "R6", "R7")]
    assert words.grouping_sentence(coarsest) == "2 record types, with 1% of the records, are published as “Rare types”."
    assert words.member_lines(coarsest.type_groups) == ["Rare types: T3 and T4"]


@pytest.mark.parametrize(
    ("space", "asked", "periods", "regions", "types"),
    [
        (Space(), Grouping(), {"month", "quarter"}, {8, 4}, {5, 4}),
        (Space(grains=("year", "all"), merge="none"), Grouping(), {"year"}, {8}, {5}),
        (Space(merge="regions"), Grouping("quarter"), {"quarter"}, {8, 4}, {5}),
        (Space(merge="types"), Grouping(), {"month", "quarter"}, {8}, {5, 4}),
        (Space(), Grouping(regions=(("R0", "West"), ("R1", "West"))), {"month", "quarter"}, {7}, {5, 4}),
    ],
)
def test_the_levels_of_half_a_year(space, asked, periods, regions, types):
    levels = levels_to_try(town(6), IN_A_ROW, space, asked)
    assert [{getattr(level, name) for level in levels} for name in ("period", "regions", "types")] == [
        periods,
        regions,
        types,
    ]


def test_a_simulated_run_is_one_of_the_trials(found):
    option = found.option("quarter-4-4-shrinkage-0.05")
    run = Planning(found).simulate(option.key).run()
    assert run.counts.shape == (16, 4) and run.counts.dtype.kind == "u" and run.epsilon == 0.05
    assert run.truth.totals.sum() == found.truth.totals.sum()
    assert is_faithful(run.segments, AssessmentSettings()).mean() in option.faithful_range
    with pytest.raises(InputError, match="No option has the key"):
        Planning(found).simulate("best")


def with_people(truth, records_each):
    cells = np.repeat(np.arange(truth.counts.size), truth.counts.ravel())
    return replace(truth, people=People(np.arange(len(cells)) // records_each, cells))


def test_the_records_that_a_limit_cuts_count_against_it():
    truth, space = with_people(town(1), 10), {"epsilons": (1000,), "merge": "none", "mechanisms": None}
    cut, whole = (search(truth, max_records=most, **space) for most in (5, 10))
    assert {option.mechanism for option in whole.options} == {"laplace", "shrinkage", "adaptive"}
    assert cut.nearest.share_faithful < 0.3 and whole.nearest.share_faithful == 1
    assert "at most 10 records a person" in Planning(cut).alternatives[0]
    assert "a limit under" not in Planning(cut).alternatives[0]


def test_help_with_the_most_records_a_person():
    held = [1] * 90 + [2] * 9 + [6]
    truth = replace(town(1), people=People(np.repeat(np.arange(100), held), np.zeros(114, int)))
    spread = records_spread(truth)
    assert records_help(spread, 1) == (
        "A limit of 1 record cuts down 10 of the 100 people, and keeps 88% of the records. "
        "A limit of 2 would keep 96%, with 2 times the noise."
    )
    assert records_help(spread, 2).endswith("1 of the 100 people, and keeps 96% of the records.")
    assert records_help(spread, 20) == (
        "No one has more than 6 records, so a limit of 20 keeps them all. "
        "A limit of 2 would keep 96%, with 10% of the noise."
    )
    assert "cannot be checked" in records_help(records_spread(town(1)), 20)


@pytest.mark.parametrize(
    ("epsilon", "sure", "strength"),
    [
        (0.1, "at most 53%", "strong"),
        (1, "at most 74%", "strong"),
        (2, "at most 89%", "moderate"),
        (1e9, "all but certain", "weak"),
    ],
)
def test_what_an_epsilon_means(epsilon, sure, strength):
    assert sure in epsilon_sentence(epsilon) and f"a {strength} guarantee" in epsilon_sentence(epsilon)


@pytest.mark.parametrize(
    ("space", "message"),
    [
        ({"trials": 10_000}, "too large: 36 options × 10,000 trials"),
        ({"epsilons": tuple(range(1, 500))}, "too large: 5,988 options"),
        ({"grains": ("week",)}, "cannot be put in weeks"),
        ({"grains": ("monthly",)}, "`grains` takes"),
        ({"mechanisms": ()}, "needs at least one"),
        ({"mechanisms": ("mine:good",)}, "`mechanisms` takes"),
        ({"mechanisms": ("capped",)}, "whose each record is"),
        ({"merge": "all"}, "`merge` takes"),
    ],
)
def test_a_bad_search_is_refused_before_any_noise(space, message, monkeypatch):
    monkeypatch.delattr(searching, "Simulator")
    with pytest.raises(InputError, match=message):
        search(town(), **space)


def test_there_must_be_records():
    with pytest.raises(InputError, match="no records to plan on"):
        search(replace(town(), counts=np.zeros((96, 5), np.uint8)))


def test_the_figure_has_a_line_for_each_level(found):
    planning = Planning(found)
    *traces, ring = figures.accuracy_by_epsilon(planning).data
    lines = [trace for trace in traces if trace.customdata]
    assert len({(line.line.color, line.line.dash, line.marker.symbol) for line in lines}) == len(found.levels)
    for line in lines:
        assert list(line.y) == [found.option(point[0]).share_faithful for point in line.customdata]
    assert (ring.name, ring.x, ring.y) == ("Recommended", (planning.chosen.epsilon,), (planning.chosen.share_faithful,))
    assert figures.accuracy_by_epsilon(Planning(with_shares(found, {}))).data[-1].name == "Nearest to the goal"
