"""Cards, pictures, files, the report and the config all speak of the same view."""

import html
import re
import time
import tomllib
from contextlib import closing

import pytest

from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import benchmark_fields as fields
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


def records(shift, lead=""):
    schooling = ["none", "school", "college"]
    return "".join(
        f"{lead}{'ABC'[at % 3]},2019,{1 + at % 7},{20 + at * shift % 41},{schooling[at * at % (4 + shift) % 3]}\n"
        for at in range(300)
    )


HEADER = "region,year,month,AGEP,EDU\n"
TRUE, NOISY = HEADER + records(1), f"epsilon,{HEADER}" + records(3, "1,") + records(7, "2,")


@pytest.fixture
def workspaces(write):
    files = [write("noisy.csv", NOISY), write("other.csv", HEADER + records(2))]
    options = DataOptions(type=("AGEP", "EDU"), bin=("AGEP=10",))
    dataset = open_dataset(write("people.csv", TRUE), files, options, Parameters(), for_views=True)
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield workspaces


@pytest.fixture
def client(workspaces):
    return create_app(workspaces).test_client()


def shown(client, panel, query=""):
    while (answer := client.get(f"/panel/{panel}?{query}").json)["pending"]:
        time.sleep(0.02)
    return str(answer["content"])


def caption(client, panel, item, query=""):
    return client.get(f"/download/{panel}/caption?item={item}&{query}").json


def report(client, query=""):
    return html.unescape(re.sub(r"(?s)<script.*?</script>", "", client.get(f"/download/report.html?{query}").text))


def test_a_card_and_its_files_say_which_periods_they_are_for(client):
    for panel, when in {"difference-map": "June 2019", "regions-board": "June 2019", "ranking": "All months"}.items():
        assert f"{when}." in shown(client, panel, "period=2019-06")
        said = caption(client, panel, "It", "period=2019-06")
        assert when in said["source"] and said["name"].endswith(f"-{when.lower().replace(' ', '-')}-it")
    assert "All months." in shown(client, "difference-map")
    assert "All " not in shown(client, "ranking", "grain=year")


def test_a_caption_has_what_its_picture_depends_on_and_no_more(client):
    query = "view=EDU&grain=quarter&ft=0.03&epsilon=1&rank=mae"
    assert caption(client, "tuned-losses", "Losses", query) == {
        "name": "noisy-types-by-edu-by-quarter-all-quarters-ft-0.03-losses",
        "source": "noisy, all 2 epsilons · Data: people (types by EDU, by quarter) · All quarters · FT 0.03",
    }
    assert "by the typical error in a count" in caption(client, "ranking", "Ranking", query)["source"]


def test_a_chart_of_every_epsilon_is_not_captioned_with_the_chosen_one(client):
    sources = [caption(client, "by-component", f"Points lost by {by}", "epsilon=1") for by in ("epsilon", "month")]
    assert [said["source"].partition(" · ")[0] for said in sources] == ["noisy, all 2 epsilons", "noisy at ε 1"]


def test_the_report_of_a_view_speaks_of_that_view_alone(client):
    by_edu, _, notices = report(client, "view=EDU").partition("The notices below are about the files as they were")
    assert "types that the ground truth lacks" in notices
    assert "Slicewise report on people (types by EDU)" in by_edu and "type 'EDU'" in by_edu and "AGEP" not in by_edu
    whole = report(client)
    assert "type 'AGEP' and 'EDU'" in whole and "types by" not in whole


@pytest.mark.parametrize("query", ["", "view=EDU", "view=AGEP&grain=quarter&ft=0.03"])
def test_the_config_of_a_view_gives_its_numbers(client, workspaces, write, cli, query):
    config = write("saved.toml", client.get(f"/download/slicewise.toml?{query}").text)
    state = ViewState(workspaces.shared, dict(pair.split("=") for pair in query.split("&") if pair))
    totals = {
        total["submission"]: total["score"] for total in cli("compare", "--config", config, "--json").json["totals"]
    }
    assert totals["noisy"] == pytest.approx(state.card.total)
    assert ("Both open the view that you chose" in shown(client, "open-again", query)) == bool(query)


def test_a_view_that_no_option_gives_is_owned_up_to(write):
    truth = write("t.csv", "region,period,a,b\nA,spring,1,2\nA,autumn,3,4\n")
    with closing(BrowserWorkspaces(open_dataset(truth, [], DataOptions(), Parameters()))) as workspaces:
        client = create_app(workspaces).test_client()
        assert "No option gives the view that you chose" in shown(client, "open-again", "grain=all")
        assert "period" not in tomllib.loads(client.get("/download/slicewise.toml?grain=all").text)


@pytest.mark.parametrize("query", ["", "ft=0.03"])
def test_a_total_is_the_challenges_only_with_its_parameters(client, query):
    for text in (report(client, query), shown(client, "ranking", query)):
        assert ("challenge's total" in text, "total with your parameters" in text) == (not query, bool(query))


def test_benchmark_says_which_view_it_scores_and_its_results_keep_that(client):
    assert "view-switches" in client.get("/page/benchmark?grain=year").text
    assert "privatizes people (by year)" in shown(client, "benchmark-results", "grain=year")
    assert client.post("/act/start-benchmark?grain=year&epsilons=1&trials=2", json=0).json == {"go": None}
    assert "Made from people (by year)," in shown(client, "benchmark-results", "grain=quarter")
    assert caption(client, "benchmark-results", "It", "grain=quarter")["source"].startswith(
        "Made from people (by year)"
    )


def test_benchmark_shows_and_saves_no_folder_of_uploads(page):
    page.open(TRUE, TRUE, type=["EDU"])
    assert page.client.post("/act/start-benchmark?epsilons=1&trials=2", json=0).json == {"go": None}
    for text in (shown(page.client, "benchmark-results"), page.client.get("/download/benchmark.json").text):
        assert "laplace" in text and "slicewise-uploads" not in text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,000", [1000]),
        ("2,500,000", [2_500_000]),
        ("1,000, 100,000", [1000, 100_000]),
        ("1,000; 1e5", [1000, 100_000]),
        ("1000,100000", [1000, 100_000]),
    ],
)
def test_records_are_read_as_people_write_them(workspaces, typed, meant):
    assert fields.RECORDS.several(ViewState(workspaces.shared, {"scales": typed}), "") == meant


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("epsilons=a", "“Epsilons” takes numbers"),
        ("epsilons=1,000", "“Epsilons” takes numbers"),
        ("trials=2.5", "“Trials” takes a whole number"),
        ("records=0", "“Records a person” takes a whole number"),
        ("bench=ranges&scales=1.5", "“Records” takes whole numbers"),
        ("bench=ranges&scales=1,050,10,500", "“Records” takes whole numbers"),
        ("bench=ranges&scales=1,000,100,000", "“Records”: 1,000,100,000 could be one number or several"),
    ],
)
def test_benchmarks_errors_name_their_field(client, query, start):
    assert client.post(f"/act/start-benchmark?{query}", json=0).json["error"].startswith(start)


def test_the_report_has_the_users_title_paragraph_and_saved_questions(client):
    saved = "saved=types%3D*%26use%3Dcutoff%26cutoff%3D90"
    page = report(client, f"title=Our+memo&note=For+the+council.&{saved}")
    assert "Our memo" in page and "For the council." in page and "against a cutoff of 90" in page
    assert "With 1 saved question" in shown(client, "report-fields", saved)
    assert "Add questions" in shown(client, "report-fields") and "Questions and answers" not in report(client)
