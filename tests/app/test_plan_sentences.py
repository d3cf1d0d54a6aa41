"""What the Plan page and `plan` call an option, when the goal is reached and when it is not."""

import json
from contextlib import closing
from functools import partial
from urllib.parse import quote_plus

import pytest

from tests.app.test_odd_data import drawn
from tests.support import squares
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan, plan_option, plan_questions, plan_release
from visualizer.cli import plan as plan_command
from visualizer.errors import InputError
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.planning import search
from visualizer.planning.page_words import public_help
from visualizer.planning.space import Space
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture(params=[True, False], ids=["reached", "missed"])
def reached(request, write, monkeypatch):
    """Writes t.csv, with counts that dwarf the noise or drown in it. The trials run in this process."""
    monkeypatch.setattr(search, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])
    count = 90_000 if request.param else 1
    write("t.csv", f"region,a,b,c\nA,{count},{count},0\nB,{count},0,{count}\n")
    return request.param


def test_the_page(reached):
    with closing(BrowserWorkspaces(open_dataset("t.csv", [], DataOptions(), Parameters(), for_views=True))) as spaces:
        workspace = spaces.shared
        assert drawn(plan.plan_results, workspace, {}) == []
        plan.start_plan(ViewState(workspace, {"public": "all"}), None)
        options = workspace.planner.job.future.result().search.options
        usual, stale = (
            str(drawn(plan.plan_results, workspace, {"public": "all"} | query)) for query in ({}, {"records": "3"})
        )
        others = [str(drawn(plan.plan_results, workspace, {"option": option.key})) for option in options[-2:]]
    assert ("The recommended option" in usual) == ("★ is recommended" in usual) == reached
    assert ("The nearest option" in usual) != reached
    assert usual.count("'★ ") == reached
    assert ("className='reaches" in usual) == reached
    assert usual.count(" chosen'") == 1 and "'<" not in usual
    assert "other answers or settings" in stale and "other answers or settings" not in usual
    assert "Your choice" not in usual and "Back to the" not in usual
    back = "Back to the recommended one" if reached else "Back to the nearest one"
    assert any("H2('Your choice')" in text and back in text for text in others)


def test_the_command(reached, cli):
    command = "plan", "t.csv", "--public", "--mechanisms", "laplace", "--epsilon", "1", "--trials", "2"
    assert "To keep the plan" in cli(*command).err
    _, shown, said = cli(*command, "-o", "plan.toml")
    assert "Faithful segments" in shown
    assert ("of the recommended option" in said) == reached
    assert ("misses the goal" in said) != reached


def uneven(count):
    """Six small regions, which get merged, and two large ones."""
    sizes = dict.fromkeys("ABCDEF", count) | dict.fromkeys("GH", 9 * count)
    rows = (f"{name},2020-0{month},{size},{size}\n" for name, size in sizes.items() for month in (1, 2))
    return "region,month,a,b\n" + "".join(rows)


def test_the_option_shows_a_map_only_of_areas_that_it_merges(write, monkeypatch):
    monkeypatch.setattr(search, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])
    monkeypatch.setattr(plan_questions, "Space", partial(Space, grains=("month",), mechanisms=("laplace",)))
    options = DataOptions(boundaries=write("map.geojson", json.dumps(squares(*"ABCDEFG"))))
    dataset = open_dataset(write("t.csv", uneven(30)), [], options, Parameters(), for_views=True)
    with closing(BrowserWorkspaces(dataset)) as spaces:
        state = ViewState(spaces.shared, {"public": "2020-01"})
        plan.start_plan(state, None)
        found = spaces.shared.planner.job.future.result().search.options
        merges = {bool(option.level.areas): option for option in found}
        merged, whole = (
            str(drawn(plan.plan_results, spaces.shared, {"public": "2020-01", "option": merges[kind].key}))
            for kind in (True, False)
        )
        with pytest.raises(InputError, match="from an earlier search"):
            plan_option.simulate_option(state, "no such option")
        assert f"simulated={quote_plus(found[0].key)}" in plan_option.simulate_option(state, found[0].key)
        steps = str(drawn(plan_release.plan_release, spaces.shared, {"option": merges[True].key}))
        picked = ViewState(spaces.shared, {"public": "2020-01", "option": found[0].key})
        assert plan.start_plan(picked, None) == "/plan?public=2020-01"
        spaces.shared.planner.job.future.result()
    assert f"spends ε {merges[True].epsilon:g}." in steps
    for words in ("Map of the merged areas", "Not on the map: H.", "Made of"):
        assert words in merged and words not in whole
    assert "Save the plan in one folder" not in steps and "sample-counts.csv" not in steps


@pytest.mark.parametrize(
    ("person", "most", "offer"), [("who", "5", "Use 3"), ("who", "3", None), (None, "5", "Person")]
)
def test_the_page_offers_the_bound_that_the_data_suggests(write, person, most, offer):
    table = "region,type,who\n" + "".join(f"A,x,p{at % 20}\n" for at in range(60))
    dataset = open_dataset(
        write("t.csv", table), [], DataOptions(region="region", person=person), Parameters(), for_views=True
    )
    with closing(BrowserWorkspaces(dataset)) as spaces:
        said = str(drawn(plan_questions.plan_records_help, spaces.shared, {"records": most}))
    assert ("'Use 3'" in said) == (offer == "Use 3")
    assert ("set it as Person" in said) == (offer == "Person")


@pytest.mark.parametrize("simulated", [True, False])
def test_any_answer_will_do_only_of_the_sample(write, simulated):
    periods = open_dataset(write("t.csv", uneven(30)), [], DataOptions(), Parameters()).truth.periods
    assert ("any answer will do" in public_help(periods, "2020-01", public=False, simulated=simulated)) == simulated


@pytest.mark.parametrize(("count", "shown"), [(3, 0), (3, 5), (90_000, 0)])
def test_the_command_lists_merged_areas_and_says_when_the_list_is_cut(write, cli, monkeypatch, count, shown):
    monkeypatch.setattr(search, "run_tasks", lambda tasks, *_: [task.setting | task.work() for task in tasks])
    monkeypatch.setattr(plan_command, "_AREAS_SHOWN", shown)
    write("map.geojson", json.dumps(squares(*"ABCDEFGH")))
    flags = "--boundaries map.geojson --mechanisms laplace --epsilon 1 --max-records 1 --trials 2 --grains month"
    said = cli("plan", write("t.csv", uneven(count)), *flags.split()).out
    assert ("A, B" in said) == bool(shown)
    assert ("more: the plan lists them all" in said) == ((count, shown) == (3, 0))
