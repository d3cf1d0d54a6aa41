"""`slicewise plan` and `sw.plan` from files, on real workers."""

import json
from pathlib import Path

import numpy as np
import pytest

import visualizer as sw
from tests.support import squares
from visualizer.assessment.verdicts import FAITHFUL, AssessmentSettings, VerdictTally, judge
from visualizer.planning.words import release_template
from visualizer.progress import reporting_to
from visualizer.reading.plans.file import read_plan

SIZES = {"A": 900, "B": 800, "C": 700, "D": 3, "E": 3}
TRUTH = "region,year,month,Theft,Noise,Fire\n" + "".join(
    f"{region},2019,{month},{size},{size * 2},{size * 4}\n" for region, size in SIZES.items() for month in (1, 2, 3)
)
SMALL = ("--epsilon", "0.5", "--mechanisms", "laplace", "--trials", 2, "--workers", 1)


@pytest.fixture
def files(write):
    return write("truth.csv", TRUTH), "--boundaries", write("map.geojson", json.dumps(squares(*SIZES)))


def test_the_command_and_the_function_agree(cli, files):
    printed = cli("plan", *files, *SMALL, "--json", "-o", "my plan.toml", "--title", "Calls")
    planning = sw.plan("truth.csv", boundaries="map.geojson", epsilon=0.5, mechanisms="laplace", trials=2, workers=2)
    assert printed.json == planning.to_dict()
    wanted = {"period": "month", "regions": 3, "types": 3, "segments": 9, "mechanism": "laplace", "epsilon": 0.5}
    assert printed.json["recommended"].items() >= (wanted | {"share_faithful": 1}).items()
    plan = read_plan("my plan.toml")
    assert plan == planning.plan(title="Calls") and plan.planned_on == ("2019-01", "2019-03")
    assert plan.regions.pairs == tuple((region, "C and 2 more") for region in "CDE")
    assert "slicewise release DATA --plan 'my plan.toml' --since FIRST --until LAST -o release" in printed.err
    assert len(planning.atlas().drawn) == 3 and len(planning.atlas(planning.options[0]).drawn) == 5
    assert sw.figures.score_map(planning.simulate(), planning.atlas()).data


def test_a_plan_that_misses_the_goal_says_so(cli, files):
    printed = cli("plan", *files, *SMALL, "--merge", "none", "--time", "year,month", "-o", "plan.toml")
    assert printed.code == 0 and printed.out.startswith("No option reaches the goal of 80%")
    assert "nearest option, which misses the goal" in printed.err and "merged" not in printed.out


def test_a_release_without_dates_needs_no_bounds(write):
    planning = sw.plan(
        write("t.csv", "region,type\nA,x\nB,y\n"), epsilon=1, mechanisms="laplace", workers=1, public=True
    )
    assert release_template(planning.plan()) == "slicewise release DATA --plan plan.toml -o release"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--goal", 80], "--goal"), (["--trials", 10_000], "too large"), (["-o", "truth.csv"], "also an input")],
)
def test_bad_input_writes_nothing(cli, files, arguments, message):
    printed = cli("plan", *files, "-o", "plan.toml", *arguments)
    assert printed.code == 2 and message in printed.err
    assert not Path("plan.toml").exists() and Path("truth.csv").read_text() == TRUTH


def test_a_listener_can_cancel_the_search(files):
    def cancel(what, done, total):
        if what == "Trying the options" and 0 < done < total:
            raise InterruptedError

    with reporting_to(cancel), pytest.raises(InterruptedError):
        sw.plan("truth.csv", epsilon=1, workers=1, output="plan.toml")
    assert not Path("plan.toml").exists()


@pytest.mark.filterwarnings("ignore::visualizer.PrivacyWarning")
def test_the_forecast_for_vancouver_holds_in_the_next_half_year(real, tmp_path):
    data, plan = real / "vancouver" / "vancouver_crimes_2020.zip", tmp_path / "plan.toml"
    reading = {"region": "NEIGHBOURHOOD", "time": "YEAR,MONTH", "type": "TYPE"}
    shapes, later = real / "vancouver" / "vancouver_neighbourhoods.geojson", {"since": "2020-07", "until": "2020-12"}
    planning = sw.plan(data, boundaries=shapes, until="2020-06", max_records=3, public=True, output=plan, **reading)
    shares = []
    for draw in range(5):
        release = sw.release(data, plan, output=tmp_path / f"release-{draw}", again=True, **later)
        assert not release.overlaps_planning
        segments = sw.score(data, tmp_path / f"release-{draw}" / "counts.csv", plan=plan, **later).run().segments
        assert len(segments.score) == planning.recommended.level.segments
        shares.append(
            VerdictTally.of(judge(segments, None, AssessmentSettings()), segments.truth_total).share(FAITHFUL)
        )
    assert abs(np.mean(shares) - planning.recommended.share_faithful) <= 0.10
