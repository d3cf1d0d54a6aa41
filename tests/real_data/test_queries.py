"""Known counts of Baltimore and the ACS, from the command line and in Python."""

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


def asked_both_ways(cli, data, arguments, question):
    """The run at epsilon 10, once the command and Python are seen to agree on it."""
    flags = [part for name, value in question.items() for part in (f"--{name}", value)]
    run = cli("query", *arguments, *flags, "--json").json["runs"][-1]
    assert run == data.query(**question).run().to_dict()
    return run


@pytest.fixture
def ask(cli, files, data):
    return lambda **question: asked_both_ways(cli, data, [*files[:2], "--codebook", files[2]], question)


def test_the_accuracy_of_one_type_and_of_sizes(ask):
    run = ask(types=43)
    known = {"mae": 7.8022, "rmse": 9.7562, "mape": 51.0267, "malpe": 48.2837, "over_5": 115, "over_10": 84}
    assert run["accuracy"] == pytest.approx({"regions": 278, **known}, abs=5e-5)
    assert run["left_out"]["true_zeros"] == 4
    groups = ask(by="size=0,1000,10000")["accuracy_by"]
    assert [group["regions"] for group in groups] == [46, 193, 39]
    assert [group["mape"] for group in groups] == pytest.approx([716.3656, 65.0856, 9.0671], abs=5e-5)


@pytest.mark.parametrize(
    ("question", "known"), [({"cutoff": 5000}, (95, 0, 38)), ({"types": 43, "per": "all", "cutoff": 0.1}, (82, 34, 0))]
)
def test_cutoffs(ask, question, known):
    cutoff = ask(**question)["cutoff"]
    assert (cutoff["true"], len(cutoff["lost"]), len(cutoff["gained"])) == known


def test_a_million_shared_among_neighborhoods(ask):
    shared = ask(allocate=1_000_000)["allocation"]
    assert (round(shared["moved"], 2), shared["losers"]) == (108_406.82, 98)
    assert shared["largest_losses"][0] == {"region": "62", "loss": pytest.approx(6703.21, abs=0.005)}


def test_a_million_shared_by_the_black_population(cli, real):
    files = real / "acs/national2019.csv", real / "acs/deidentified/aim_e_10_all.csv"
    data = sw.open(*files, region="PUMA", type="RAC1P")
    run = asked_both_ways(cli, data, [*files, "--region", "PUMA", "--type", "RAC1P"], {"types": 2, "allocate": 1e6})
    assert [round(run["accuracy"][name], 4) for name in ("mae", "mape", "over_10")] == [18.45, 47.0302, 9]
    assert (round(run["allocation"]["moved"], 2), run["allocation"]["losers"]) == (21_433.72, 10)
