"""An upload, a removal or a failed reading leaves every other file as it was."""

import random

import pytest

from tests.app.data_page import FEWER, RECORDS, shapes
from tests.support import CASES, SUBMISSION, TRUTH
from visualizer.repairs.repaired_runs import repaired_submission

NOWHERE = "year,month,Theft,Noise,Fire\n2019,1,1,2,3\n"
BAD = TRUTH.replace("60", "sixty")
HEADER, *ROWS = TRUTH.splitlines(keepends=True)
HALVES = {"h1.csv": HEADER + "".join(ROWS[:2]), "h2.csv": HEADER + "".join(ROWS[2:])}
BAD_HALF = {"h2.csv": HALVES["h2.csv"].replace("19,0", "many,0")}
BOTH = shapes("Old Town", "New Bay")


def scores(page):
    return {item.name: page.score(item.name).expected for item in page.dataset.submissions}


@pytest.mark.parametrize("together", [True, False])
def test_a_bad_namesake_closes_nothing(page, together):
    page.open(RECORDS, FEWER, count="none")
    before, bad, good = scores(page), {"s.csv": "year,month,type\n2019,1,Theft\n"}, {"more.csv": RECORDS}
    for files in [bad | good] if together else [bad, good]:
        assert "s.csv" in page.drop("add-submissions", files)
        assert scores(page) == before
    assert not page.act("drop-file", ["submissions", "s"])
    assert scores(page) == before | {"more": 2}


def test_removing_a_refused_map_keeps_the_good_one(page):
    assert not page.drop("add-boundaries", {"map.geojson": BOTH})
    assert not page.act("choose", ["boundary_key", "name"]) and not page.act("open-draft")
    before = page.config
    for name in ("map.geojson", "other.geojson"):
        assert page.drop("add-boundaries", {name: "{"})
        assert not page.act("drop-file", ["boundaries", name]) and not page.act("open-draft")
        assert page.config == before and "2 of 2 matched" in page.text("/panel/open-map")
    assert not page.act("drop-file", ["boundaries", "map.geojson"]) and not page.act("open-draft")
    assert "boundaries" not in page.config


@pytest.mark.parametrize("name", ["own.csv", "other.csv"])
def test_removing_a_refused_truth_keeps_the_good_one(page, name):
    assert not page.act("choose", ["period", "year"]) and not page.act("open-draft")
    page.drop("truth", {name: BAD})
    assert page.act("open-draft") and not page.act("drop-file", ["truth", name])
    assert "These files and choices are open" in page.text("/panel/open-state")


def test_a_mended_part_joins_the_others(page):
    page.drop("truth", HALVES | BAD_HALF)
    page.drop("submissions", {"s.csv": TRUTH})
    assert "h2.csv" in page.act("open-draft")
    assert not page.drop("truth", {"h2.csv": HALVES["h2.csv"]}) and not page.act("open-draft")
    assert scores(page) == {"s": 4} and "1,735 records" in page.text("/panel/open-summary")
    page.drop("truth", BAD_HALF)
    assert page.act("open-draft") and not page.act("drop-file", ["truth", "h2.csv"])
    assert "These files and choices are open" in page.text("/panel/open-state")
    assert not page.act("drop-file", ["truth", "h2.csv"]) and not page.act("drop-file", ["submissions", "s"])
    assert not page.act("open-draft") and "1,700 records" in page.text("/panel/open-summary")


@pytest.mark.parametrize("view", [{}, {"grain": "quarter"}])
def test_a_submission_that_was_made_here_outlasts_changes(page, view):
    name = page.make_submission(**view)
    before = page.segments(name, **view)
    assert not page.act("choose", ["clip_negatives", "yes"]) and not page.act("open-draft")
    assert not page.drop("truth", {"own.csv": TRUTH}) and not page.act("open-draft")
    assert page.segments(name, **view) == before
    # Counts that were made from other records must not be scored against these.
    assert not page.act("choose", ["since", "2019-02"]) and not page.act("open-draft")
    assert list(scores(page)) == ["noisy"] and f"{name} is set aside" in page.text("/panel/open-notices")
    assert not page.act("choose", ["since", ""]) and not page.act("open-draft")
    assert page.segments(name, **view) == before and "set aside" not in page.text("/panel/open-notices")


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_a_step_changes_only_its_own_file(page, seed):
    rng = random.Random(seed)
    page.drop("truth", HALVES)
    page.drop("boundaries", {"map.geojson": BOTH})
    page.drop("submissions", {"a.csv": SUBMISSION})
    assert not page.act("open-draft")
    page.make_submission()
    expected, noisy = scores(page), page.score("a").expected
    for _ in range(12):
        name, other = rng.sample("abc", 2)
        step = rng.choice(["good", "bad", "both", "remove", "map", "part", "option"])
        if step == "good":
            content, expected[name] = rng.choice([(TRUTH, 4), (SUBMISSION, noisy)])
            assert not page.drop("add-submissions", {f"{name}.csv": content})
        elif step in ("bad", "both"):
            good = {f"{other}.csv": TRUTH} if step == "both" else {}
            page.drop("add-submissions", {f"{name}.csv": rng.choice([BAD, NOWHERE, ""]), **good})
            assert scores(page).keys() >= expected.keys()
            assert not page.act("drop-file", ["submissions", name])
            expected |= {other: 4} if good else {}
        elif step == "remove" and expected.pop(name, None):
            assert not page.act("drop-file", ["submissions", name])
        elif step == "map":
            assert page.drop("add-boundaries", {"map.geojson": "{"})
            assert not page.act("drop-file", ["boundaries", "map.geojson"])
        elif step == "part":
            page.drop("truth", BAD_HALF)
            assert page.act("open-draft") and not page.drop("truth", {"h2.csv": HALVES["h2.csv"]})
        elif step == "option":
            assert not page.act("choose", ["clip_negatives", rng.choice(["yes", ""])])
        assert not page.act("open-draft")
        assert scores(page) == expected and "2 of 2 matched" in page.text("/panel/open-map")


def test_a_file_with_one_side_is_not_opened_as_both(page):
    page.drop("truth", {"t.csv": TRUTH})
    page.act("use-one-file")
    assert "scored against itself" in page.act("open-draft") and list(scores(page)) == ["noisy"]


def test_a_file_with_both_sides_is_asked_about(page):
    page.drop("truth", {"wide.csv": (CASES / "15-both-in-one-file/wide.csv").read_bytes()})
    page.act("use-one-file")
    assert not page.act("open-draft") and "Which are the true counts" in page.text("/panel/open-state")
    assert not page.act("answer-question", dict(page.workspace.question.choices[0].options))
    assert page.score() == 2.127636


def test_a_repair_follows_its_source_through_a_new_reading(page):
    page.act("discard-changes")
    page.workspace.change(lambda now: now.with_submission(repaired_submission(now.submission(), "prune", 1)))
    (repair,) = scores(page).keys() - {"noisy"}
    assert not page.act("choose", ["since", "2019-02"]) and not page.act("open-draft")
    assert len(page.segments(repair)) == 2 and "set aside" not in page.text("/panel/open-notices")
