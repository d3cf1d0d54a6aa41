"""A file that holds both sides is never scored as the truth against itself."""

import shutil

import numpy as np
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
    with pytest.raises(sw.InputError, match="in 'version', save each side as a file"):
        sw.score(path, path, type="type", where="version=true")


def test_one_side_or_a_copy_can_be_scored_against_itself(write, tmp_path):
    path = write("truth.csv", TRUTH)
    assert sw.score(path, path).total == 4
    assert sw.score(BOTH / "wide.csv", shutil.copy(BOTH / "wide.csv", tmp_path / "copy.csv")).total == 3


@pytest.mark.parametrize("options", [{}, {"where": "versio=tosi"}, {"type": "type,versio"}])
def test_rows_under_unknown_words_are_sides_only_if_they_track_each_other(write, options):
    rng = np.random.default_rng(0)
    true = rng.poisson(rng.lognormal(5, 1, (30, 2)))

    def scored(other):
        sides = {"tosi": true, "julkaistu": other}
        rows = [f"R{r},t{t},{side},{counts[r, t]}" for side, counts in sides.items() for r, t in np.ndindex(30, 2)]
        path = write("both.csv", "\n".join(["region,type,versio,count", *rows]))
        return sw.score(path, path, **options).mean

    with pytest.raises(sw.InputError, match="in 'versio', save each side as a file"):
        scored(np.rint(true + rng.laplace(0, 9, true.shape)).clip(0))
    assert scored(rng.poisson(true * rng.lognormal(0, 0.5, true.shape))) == 1
