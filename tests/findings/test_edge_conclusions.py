"""Conclusions that only uncommon data reaches: a gap in the grid, a large file, a narrow question, a tie."""

from dataclasses import replace

import numpy as np
import pytest

import visualizer as sw
from tests.made_up import run_of, truth_of
from tests.planning.test_search import search, town
from tests.queries.test_query_sentences import answer
from tests.support import TRUTH
from visualizer.comparison.leaderboard_words import regions_headline, views_headline
from visualizer.comparison.ranking import BY_PIE
from visualizer.comparison.standings import Board, Placing, board_of_regions, regions_won
from visualizer.measures.measure import PIE
from visualizer.model.grouping import Grouping
from visualizer.planning import words
from visualizer.planning.drafting import draft_plan
from visualizer.publishing.statement import statement
from visualizer.queries import words as query
from visualizer.queries.question import Query, QueryAnswer
from visualizer.reading.options import DataOptions
from visualizer.repairs import methods as repairs
from visualizer.repairs.diagnosis import diagnose, zero_share
from visualizer.repairs.gains import try_repairs
from visualizer.repairs.repaired_runs import repaired_submission
from visualizer.repairs.words import estimated_sentence, points_text
from visualizer.workspace.loading import open_dataset


def test_repairs_are_tried_where_a_segment_is_missing(write):
    header = "region,period,a,b\n"
    truth = write("t.csv", f"{header}A,2019,50,50\nA,2020,50,50\nB,2019,9,9\n")
    card = sw.score(truth, write("s.csv", f"{header}A,2019,100,0\nA,2020,0,100\nB,2019,9,9\n"))
    run = card.run()
    assert repaired_submission(card.submission, "average", 1).runs[0].counts.tolist() == run.truth.counts.tolist()
    trials = try_repairs(run, 1)
    assert (trials.best.name, trials.best.mean) == ("average", pytest.approx(1))
    assert repaired_submission(card.submission, "denoise", 1).runs == card.submission.runs


def test_gains_are_called_estimates_only_when_a_part_was_tried(monkeypatch):
    truth = truth_of(np.full((4, 2, 2), 9))
    run = run_of(truth, truth.counts + 1)
    assert estimated_sentence(try_repairs(run, 1)) == ""
    monkeypatch.setattr(repairs, "_PART_CELLS", 8)
    assert "estimates" in estimated_sentence(try_repairs(run, 1))


@pytest.mark.parametrize(("published", "said"), [(0.0123, "0.012"), (123, "123")])
def test_what_a_true_zero_becomes(published, said):
    assert f"A true 0 is published as {said} on average." in query.by_size(answer([0, 50], [published, 50]))


@pytest.mark.parametrize(
    ("question", "wider"),
    [
        (Query(), []),
        (Query(regions=(0,)), ["regions", "regions"]),
        (Query(periods=(0, 0)), ["months"]),
        (Query(types=(0,)), ["types"]),
    ],
)
def test_a_finding_says_when_it_looks_beyond_the_question(question, wider):
    counts = np.arange(1, 49).reshape(8, 3, 2) * 20
    found = query.findings(QueryAnswer(run_of(truth_of(counts), counts[::-1] * 2), question))
    assert [text.partition(":")[0].split()[-1] for text in found if text.startswith("Over all")] == wider


def board(*columns):
    """Each column gives the places of the runs A, B, C and so on."""
    names = [(name, None) for name in "ABCDE"]
    standings = ({run: Placing(0, place) for run, place in zip(names, column, strict=False)} for column in columns)
    return Board(PIE, {run: run[0] for run in names}, dict(zip("vwxyz", standings, strict=False)))


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ([[1]], "No view has two runs to rank"),
        ([[1, 2], [2, 1]], "The winner depends on the view: A is first in v; B is first in w"),
        (
            [[1, 2], [2, 1], [2, 2, 1], [2, 2, 2, 1]],
            "The winner depends on the view: A is first in v; B is first in w; C is first in x; 1 other run in others",
        ),
    ],
)
def test_who_leads_in_the_views(columns, said):
    assert views_headline(board(*columns)) == said


@pytest.mark.parametrize(
    ("scores", "said"),
    [
        ([[0.9, 0.9], [0.5, 0.5]], "A is first in all 2 areas"),
        ([[0.5], [0.9]], "B is first in 1 of 1 area"),
        ([[0.7], [0.7001]], "No run is alone in first place in any area"),
    ],
)
def test_who_leads_in_the_regions(scores, said):
    won, regions = regions_won(np.array(scores), PIE)
    assert regions_headline("AB", won.tolist(), regions, "area") == said


def test_a_run_that_ties_with_the_last_one_named_is_counted():
    assert regions_headline("ABCDE", [4, 4, 4, 4, 1], 17, "area").endswith("B in 4, C in 4, as is 1 more")
    assert regions_headline("ABCD", [4, 4, 4, 1], 13, "area").endswith("B in 4, C in 4")


def test_types_that_the_noise_drowns_are_named():
    found = search(town(months=1, mix=np.array([500, 300, 2]), sizes=[1, 1, 1]), merge="none", epsilons=(0.5, 50))
    noisy, clear = (" ".join(words.caveats(found, option)) for option in found.options)
    assert f"“{found.truth.types.names[2]}” can be far off" in noisy and "can be far off" not in clear


def test_places_in_a_region():
    truth = truth_of([[[5, 5]]])
    runs = [run_of(truth, truth.counts, name=name) for name in "ABC"]
    (column,) = board_of_regions(runs, BY_PIE, np.array([[0.5], [0.9], [0.9001]]), 1).columns.values()
    assert [standing.place for standing in column.values()] == [3, 1, 1]


def test_a_notebook_names_the_measure_and_any_disagreement(write):
    header = "region,a,b\n"
    files = [write(f"{n}.csv", f"{header}A,{row}\n") for n, row in enumerate(["50,50", "100,100", "60,40"])]
    by_pie, by_error = (sw.compare(*files, measure=measure) for measure in ("pie", "mae"))
    assert ">Mean<" in by_pie._repr_html_() and ">Mean<" not in by_error._repr_html_()
    assert by_pie.disagreement and by_pie.disagreement in by_pie._repr_html_().replace("&#x27;", "'")


def test_an_assessment_gives_the_spread_of_its_sampling_benchmark(write):
    assessed = sw.assess(write("t.csv", TRUTH), "t.csv").run()
    assert assessed.to_dict()["sampling_sd"] == pytest.approx(assessed.sampling.by_draw.std(ddof=1))
    assert assessed.columns()["benchmark"].tolist() == assessed.sampling.by_segment.tolist()


def test_points_gained_carry_their_sign():
    assert [points_text(points) for points in (2.5, -2.5, -0.01)] == ["+2.5", "−2.5", "0"]


@pytest.mark.parametrize("whole", [True, False])
def test_small_noise_is_measured_whether_or_not_it_was_rounded(whole):
    noise = np.random.default_rng(0).laplace(0, 1, (200, 50, 20)).clip(0)
    counts = noise.round() if whole else noise
    assert zero_share(1, whole=whole) == pytest.approx((counts == 0).mean(), abs=0.01)
    found = diagnose(counts, np.ones(counts.shape[:2], bool), 1)
    assert (found.kind, found.scale, found.whole) == ("clipped", 1, whole)


def test_noise_is_found_in_a_single_region():
    counts = np.random.default_rng(0).laplace(0, 5, (1, 200, 20)).clip(0)
    counts[..., :10] += 500
    assert diagnose(counts, np.ones((1, 200), bool), None).scale == pytest.approx(5, rel=0.2)


@pytest.mark.parametrize(("person", "mechanism"), [("who", "laplace"), (None, "public-prior")])
def test_the_statement_names_who_is_protected_and_any_public_data(write, person, mechanism):
    records = write("t.csv", "region,type,who\nA,x,a\nB,y,b\n")
    options = DataOptions(region="region", type=("type",), person=person)
    loader = open_dataset(records, [], options, sw.Parameters()).loader
    plan = replace(draft_plan(loader, Grouping(), mechanism="laplace", epsilon=1, max_records=2), mechanism=mechanism)
    said = " ".join(statement(plan, 1, 1, overlapping=False))
    unit = "one person, with all of their records." if person else "one person with at most 2 records."
    assert f"adding or removing {unit}" in said
    assert ("comes from other data" in said) == (mechanism == "public-prior")
    assert "--since" not in words.release_template(plan)


def test_a_search_in_words():
    found = search(town(months=1), merge="none", epsilons=(0.5, 50))
    first, last = found.options
    assert "(10% to 30% across the trials)" in words.option_sentence(replace(first, faithful_range=(0.1, 0.3)), 0.8)
    assert "across" not in words.option_sentence(replace(first, faithful_range=(0.1, 0.1)), 0.8)
    assert "about 79.8% of" in words.option_sentence(replace(first, share_faithful=0.7985), 0.8)
    for share, said in ((0.001, ": under 1% of"), (0.999, ": over 99% of")):
        assert said in words.option_sentence(replace(first, share_faithful=share), 0.8)
    assert words.method_sentence(found).startswith("2 options were")
    assert words.method_sentence(replace(found, options=(first,))).startswith("1 option was")
    (row,) = words.levels_table(found, last).rows
    assert [cell.startswith("*") for cell in row[-2:]] == [False, True]


def test_a_search_leaves_out_mechanisms_that_cannot_take_its_largest_level(monkeypatch):
    truth = town(months=1)
    monkeypatch.setattr("visualizer.limits.MODELLED_CELLS", truth.counts.size - 1)
    found = search(truth, mechanisms=None, epsilons=(1,))
    assert len(found.levels) > 1 and {option.mechanism for option in found.options} == {"laplace"}
