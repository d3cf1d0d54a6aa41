"""A file that holds both sides is never scored as the truth against itself."""

import shutil

import pytest

import visualizer as sw
from tests.support import CASES, TRUTH
from visualizer.questions import Question

BOTH = CASES / "15-both-in-one-file"
SIDES = [("true", 40), ("published", 47)]


@pytest.mark.parametrize(("name", "given"), [("long", {"count": "sf"}), ("long", {"count": "dp"}), ("wide", {})])
def test_the_first_answer_scores_one_side_against_the_other(name, given):
    path = BOTH / f"{name}.csv"
    with pytest.raises(Question, match="against themselves") as asked:
        sw.score(path, path, **given)
    assert sw.score(path, path, **given | dict(asked.value.choices[0].options)).total == pytest.approx(2.127636)


def test_the_command_asks_too(cli):
    asked = cli("score", BOTH / "wide.csv", BOTH / "wide.csv")
    assert asked.code == 2 and "--suffixes _sf,_dp" in asked.err and not asked.out


def test_sides_in_rows_are_refused(write):
    rows = [f"{place},{kind},{side},{count}" for place in "AB" for kind in "PQ" for side, count in SIDES]
    path = write("both.csv", "\n".join(["region,type,version,count", *rows]))
    with pytest.raises(sw.InputError, match="'version' tells the sides apart"):
        sw.score(path, path, type="type", where="version=true")


def test_one_side_or_a_copy_can_be_scored_against_itself(write, tmp_path):
    path = write("truth.csv", TRUTH)
    assert sw.score(path, path).total == 4
    assert sw.score(BOTH / "wide.csv", shutil.copy(BOTH / "wide.csv", tmp_path / "copy.csv")).total == 3
