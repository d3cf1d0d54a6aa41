"""Questions as users write them, on the command line and in Python, and their results."""

import json
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.made_up import truth_of
from visualizer.library.asking import read_question
from visualizer.model.axes import Axis
from visualizer.model.facts import NO_FACTS

TRUE = pd.DataFrame(
    {
        "region": ["Old Town"] * 3 + ["<b>Bay"] * 3,
        "year": 2019,
        "month": [3, 4, 5] * 2,
        "Theft": [1, 2, 4, 8, 16, 32],
        "Noise, loud": 100,
        "Car theft": 0,
    }
)
NOISY = pd.concat([TRUE.assign(epsilon=1, Theft=TRUE.Theft * 3), TRUE.assign(epsilon=5, Theft=TRUE.Theft + 0.5)])


@pytest.fixture(scope="module")
def data():
    return sw.open(TRUE, {"noisy": NOISY})


@pytest.mark.parametrize(
    ("question", "true"),
    [
        ({}, 663),
        ({"types": "Noise, loud"}, 600),
        ({"types": 'Theft,"Noise, loud"', "regions": ["Old Town", "Old Town"]}, 307),
        ({"types": pd.Series(["Theft"]), "since": "2019-Q2"}, 54),
        ({"types": "Theft", "since": "April 2019", "until": date(2019, 4, 30)}, 18),
        ({"types": "Theft", "since": 2018, "until": "2019-03"}, 9),
    ],
)
def test_ways_to_ask(data, question, true):
    assert data.query(**question).true == true


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"types": "thef"}, "`types`: there is no type 'thef'. The nearest are 'Theft' and 'Car theft'"),
        ({"regions": "Olde Town"}, "The nearest is 'Old Town'"),
        ({"regions": 7}, "no region '7'. There are .*'Old Town'"),
        ({"types": []}, "names no type"),
        ({"regions": " "}, "names no region"),
        ({"since": "2019-05", "until": "2019-03"}, "No month lies between"),
        ({"since": 2020}, "keeps no month. The data runs from 2019-03 to 2019-05"),
        ({"until": "2019-04-15"}, "only a part of April"),
        ({"since": "soon"}, "is not a period"),
    ],
)
def test_a_question_that_cannot_be_answered(data, question, message):
    with pytest.raises(sw.InputError, match=message):
        data.query(**question)


def test_data_without_time_has_no_periods_to_choose(data):
    whole = data.regroup(period="all")
    assert whole.query().question == "All records in all 2 regions"
    with pytest.raises(sw.InputError, match="has no periods"):
        whole.query(since=2019)


def test_labels_win_and_every_guess_is_told():
    truth = replace(
        truth_of(np.ones((4, 1, 1))), regions=Axis("county", ("0", "1", "2", "3"), ("1", "Ada", "Lee", "Lee"))
    )

    def read(wanted):
        question, _, notices = read_question(truth, NO_FACTS, regions=wanted)
        return question.regions, " ".join(notices)

    assert read(["Ada", 3, 2.0]) == ((1, 2, 3), "")
    assert read("ADA") == ((1,), "Spelling differs, so read 'ADA' as 'Ada'.")
    assert read(1) == (
        (1,),
        "'1' was read as the label of 'Ada'. For the county that is named '1', give its label, '0'.",
    )
    with pytest.raises(sw.InputError, match=r"2 counties are named 'Lee'\. Give a label: '2' and '3'"):
        read("lee")


def test_the_result_as_frames_and_in_a_notebook(data):
    result = data.query(types="Theft", regions="<b>Bay", until="2019-04")
    assert result.to_frame().to_numpy().tolist() == [[1, 24, 72, 48], [5, 24, 25, 1]]
    assert (result.run().published, result.run(1).published) == (25, 72)
    assert result.run(1).to_frame("period")[["period", "true", "published", "chosen"]].to_numpy().tolist() == [
        ["2019-03", 8, 24, True],
        ["2019-04", 16, 48, True],
        ["2019-05", 32, 96, False],
    ]
    for by in ("region", "type"):
        assert result.to_frame(by).query("chosen").published.tolist() == [72, 25]
    assert result.run().to_frame("size").mean_error.tolist() == [0.5, 0.5]
    for page in (result._repr_html_(), result.run()._repr_html_()):
        assert "&lt;b&gt;Bay" in page
        assert "<b>" not in page
    with pytest.raises(sw.InputError, match="by='month' is not a choice"):
        result.to_frame("month")


def test_the_command_gives_what_python_gives(cli, write):
    files = write("truth.csv", TRUE.to_csv(index=False)), write("noisy.csv", NOISY.to_csv(index=False))
    asked = ("query", *files, "--types", "theft", "--types", "Car theft", "--regions", "Old Town", "--since", "2019-04")
    _, printed, notices = cli(*asked, "--json")
    expected = sw.query(*files, types=["theft", "Car theft"], regions="Old Town", since="2019-04").to_dict()
    assert json.loads(printed) == expected
    assert (expected["true"], [run["published"] for run in expected["runs"]]) == (6, [18, 7])
    assert "read 'theft' as 'Theft'" in notices
    _, printed, _ = cli(*asked)
    assert printed.startswith("Theft and Car theft in Old Town, April to May 2019")
    assert "1 6 18 3 times too many 5 6 7 17% too many" in " ".join(printed.split())
    code, printed, error = cli("query", *files, "--regions", "Olde Town")
    assert (code, printed) == (2, "")
    assert "--regions: there is no region 'Olde Town'. The nearest is 'Old Town'." in error
