"""What Compare shows first, and what stands beside its headline."""

from contextlib import closing
from dataclasses import replace

from tests.app.test_odd_data import drawn
from tests.support import SUBMISSION, TRUTH, scored
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import compare
from visualizer.comparison.leaderboard_words import regions_headline
from visualizer.comparison.pair import Pair
from visualizer.comparison.result import ComparisonWarning
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.watching import previous_name


def dataset_of(write, true, **submissions):
    """Each file has the same counts in two regions."""

    def file(name, counts):
        header, row = ",".join(f"t{at}" for at in range(len(counts))), ",".join(map(str, counts))
        return write(f"{name}.csv", f"region,{header}\nA,{row}\nB,{row}\n")

    files = [file(name, counts) for name, counts in submissions.items()]
    return open_dataset(file("truth", true), files, DataOptions(), Parameters())


def shown(dataset, panel=compare.pair_headline, **query):
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        return str(drawn(panel, workspaces.shared, query))


def test_it_opens_on_the_best_against_the_next_with_its_warning(write):
    dataset = dataset_of(write, [60, 40], poor=[10, 90], fair=[50, 50], copy=[60, 40])
    headline, ranking = shown(dataset), shown(dataset, compare.ranking)
    assert "H1('copy beats fair" in headline and "Too good to be private" in headline and "more warning" not in headline
    assert "Too good to be private" in ranking and "2.00" in ranking and "over all of a submission" not in ranking
    assert '"words":2' in ranking and '"text":"2. fair","set":{"a":"copy","b":"fair"}' in ranking
    assert "The lines are" in shown(dataset, compare.ranking_chart)
    others = shown(dataset, a="poor", b="fair")
    assert "H1('fair beats poor" in others and "Too good" not in others and "95% interval −" in others


def test_a_file_that_was_saved_again_opens_against_its_previous_version(write):
    dataset = dataset_of(write, [60, 40], mine=[50, 50], best=[61, 40], **{previous_name("mine"): [10, 90]})
    assert "H1('mine beats mine (previous)" in shown(replace(dataset, resaved="mine"))


def test_many_warnings_are_cut_short():
    warnings = [ComparisonWarning("shared_noise", "Shared noise", f"pair {at}", "a", "b") for at in range(5)]
    text = str(compare._cautions(warnings))
    assert "pair 2" in text and "pair 3" not in text and "2 more warnings" in text


def test_blank_true_pies_take_the_headline(write):
    headline = shown(dataset_of(write, [5] * 30, one=[6] * 30, other=[7] * 30))
    assert "H1('The score means little here" in headline and "one and other tie" in headline


def test_one_run_has_nothing_to_compare_with(write):
    with closing(BrowserWorkspaces(dataset_of(write, [60, 40], only=[50, 50]))) as workspaces:
        assert "nothing to compare it with" in str(compare.layout(ViewState(workspaces.shared, {})))


def test_the_map_names_the_period_that_was_picked(write):
    files = [write("noisy.csv", SUBMISSION), write("truth.csv", TRUTH)]
    dataset = open_dataset("truth.csv", files, DataOptions(), Parameters())
    assert "February 2019. Click" in shown(dataset, compare.difference_map, period="2019-02")


def test_ties_are_called_ties_on_every_card(write):
    dataset = dataset_of(write, [60, 40], one=[50, 50], twin=[50, 50], poor=[10, 90])
    assert "one and twin tie at" in shown(dataset) and "score the same in every segment" in shown(dataset)
    assert "tie for first" in shown(dataset, compare.ranking)
    assert "There is no gap in mean Pie Chart score, nor" in shown(dataset, compare.gap_components)
    assert "add up to the gap" in shown(dataset, compare.gap_components, b="poor")


def test_a_run_that_wins_a_few_regions_does_not_lead_two_that_share_the_rest():
    titles = ["one", "twin", "poor"]
    assert regions_headline(titles, [0, 0, 5], 278, "tract") == (
        "First place is shared in 273 of 278 tracts. poor is first in 5"
    )
    assert regions_headline(titles, [270, 0, 5], 278, "tract").endswith("poor in 5, and first place is shared in 3")
    assert "shared" not in regions_headline(titles, [273, 0, 5], 278, "tract")


def test_a_clear_but_tiny_lead_is_not_called_the_same_score():
    close, closer = (scored([[6000, 4000]] * 12, [[6000 + off, 4000 - off]] * 12) for off in (10, 5))
    said = Pair(close, closer, None).explanation
    assert "almost the same in every segment" in said and "The lead of" in said
