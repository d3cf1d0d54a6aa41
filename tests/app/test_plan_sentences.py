"""What the Plan page and `plan` call an option, when the goal is reached and when it is not."""

from contextlib import closing

import pytest

from tests.app.test_odd_data import drawn
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages import plan
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.planning import search
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.dataset import open_dataset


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
        plan.start_plan(ViewState(workspace, {}), None)
        options = workspace.planner.job.future.result().search.options
        usual, stale = (str(drawn(plan.plan_results, workspace, query)) for query in ({}, {"records": "3"}))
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
    command = "plan", "t.csv", "--mechanisms", "laplace", "--epsilon", "1", "--trials", "2"
    assert "To keep the plan" in cli(*command).err
    _, shown, said = cli(*command, "-o", "plan.toml")
    assert "Faithful segments" in shown
    assert ("of the recommended option" in said) == reached
    assert ("misses the goal" in said) != reached
