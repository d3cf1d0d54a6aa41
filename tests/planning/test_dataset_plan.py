"""`Dataset.plan` gives what `sw.plan` gives for the same files."""

import json

import pytest

import visualizer as sw
from tests.planning.test_plan_command import SIZES, TRUTH
from tests.support import squares
from visualizer.reading.plans.file import read_plan

SMALL = {"epsilon": 0.5, "mechanisms": "laplace", "trials": 2, "workers": 1, "max_records": 3}


@pytest.fixture(autouse=True)
def files(write):
    write("truth.csv", TRUTH)
    write("map.geojson", json.dumps(squares(*SIZES)))
    write("groups.csv", "region,group\nD,South\nE,South\n")


def test_a_dataset_that_was_opened_with_groups_plans_on_its_regions_as_they_were_read():
    options = {"boundaries": "map.geojson", "group_regions": "groups.csv", "frequency_threshold": 0.2}
    planning = sw.open("truth.csv", **options).plan(**SMALL, output="plan.toml", presence_penalty=1)
    alone = sw.plan("truth.csv", **options, **SMALL, presence_penalty=1)
    assert planning.to_dict() == alone.to_dict()
    assert planning.simulate().parameters == sw.Parameters(0.2, 1)
    plan = read_plan("plan.toml")
    assert isinstance(plan, sw.Plan) and plan == alone.plan() and plan.max_records == 3
    assert plan.regions.members.labels == tuple(SIZES) and plan.regions.pairs == (("D", "South"), ("E", "South"))
    assert len(planning.atlas().drawn) == 4


def test_what_a_dataset_cannot_plan_is_refused():
    data = sw.open("truth.csv")
    with pytest.raises(sw.InputError, match="a regrouped dataset cannot"):
        data.regroup(period="quarter").plan(**SMALL)
    with pytest.raises(sw.InputError, match="also an input"):
        data.plan(**SMALL, output="truth.csv")
    with pytest.raises(sw.InputError, match="also an input"):
        data.plan(**SMALL, public_data="groups.csv", output="groups.csv")
    with pytest.raises(sw.InputError, match=r"'goals' is not an option.* goal,"):
        data.plan(goals=0.5)


@pytest.mark.parametrize(("mechanism", "named"), [("public-prior", True), ("laplace", False)])
def test_a_plan_names_public_data_only_if_its_mechanism_reads_it(write, mechanism, named):
    planning = sw.plan("truth.csv", **SMALL | {"mechanisms": mechanism}, public_data=write("public.csv", TRUTH))
    assert (planning.plan().public_data is not None) == named
