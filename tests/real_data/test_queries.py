"""Known counts of Baltimore, from the command line and in Python."""

import json

import pytest

import visualizer as sw
from visualizer.queries.question import QueryAnswer
from visualizer.queries.worst_question import worst_query


@pytest.fixture(scope="module")
def files(real):
    return [real / "baltimore" / name for name in ("ground_truth.csv", "submissions/lap.csv", "parameters.json")]


@pytest.fixture(scope="module")
def data(files):
    return sw.open(*files[:2], codebook=files[2])


def test_homicides_are_published_ten_times_over(cli, files, data):
    said = "lap at ε 10 publishes 3,380 records of CrimeReport_HOMICIDE for a true 333: 10 times too many."
    assert data.query(types="CrimeReport_HOMICIDE").run(10).headline == said
    _, printed, _ = cli("query", *files[:2], "--codebook", files[2], "--types", "CrimeReport_HOMICIDE")
    assert said in printed


def test_a_summer_of_burglaries_in_two_neighborhoods(cli, files, data):
    summer = {"types": "Burglary", "since": "2019-06", "until": "2019-08"}
    flags = [part for name, value in summer.items() for part in (f"--{name}", value)]
    _, printed, _ = cli("query", *files[:2], "--codebook", files[2], "--regions", "Remington,106", *flags, "--json")
    for answer in (
        json.loads(printed),
        data.query(regions=[213, "Hampden"], **summer).to_dict(),
        sw.query(*files[:2], codebook=files[2], regions=["Remington", "Hampden"], **summer).to_dict(),
    ):
        assert answer["true"] == 45
        assert [(run["epsilon"], run["published"]) for run in answer["runs"]] == [(1, 62), (2, 49), (10, 45)]


def test_the_worst_question_is_about_hundreds_of_records(data):
    for run in data.score().runs:
        worst = QueryAnswer(run, worst_query(run))
        assert worst.published >= 10 * worst.true >= 10 * 333
