"""A release's folder is a function of its plan and its noisy measurements, and one person moves those but little."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import visualizer as sw
from tests.publishing.town import FILES, SPAN, folder_bytes, records, using, write_plan, write_town
from visualizer.checks import CHECKS
from visualizer.mechanisms import privatizing
from visualizer.mechanisms.maps import MECHANISMS
from visualizer.mechanisms.opendp_budget import OpenDPBudget
from visualizer.model.grouping import Grouping
from visualizer.planning.drafting import draft_plan
from visualizer.protected_places import LEDGER_FILE
from visualizer.publishing import release_drawing, releasing
from visualizer.reading.loader import Loader
from visualizer.reading.options import DataOptions


@pytest.fixture(autouse=True)
def town(write):
    write_town()


def with_one_more_person():
    """They have 500 records. Some are of an unlisted type, in an unlisted region, or where nobody else has any."""
    own = records(size=500).assign(caller="newcomer")
    own.loc[:19, "kind"], own.loc[10:29, "area"] = "Duel", "Fen"
    own.loc[30:129, "area"], own.loc[100:199, "kind"] = "Moor", "=Riot"
    return pd.concat([own[:250], records(), own[250:]])


def check_for_leaks(neighbour=with_one_more_person):
    """Releases the data, and then the data with one more person under the same noisy measurements."""
    first, second, draw = [], [], OpenDPBudget._with_noise

    def recording(budget, answers, sensitivity, epsilon):
        noisy = draw(budget, answers, sensitivity, epsilon)
        first.append((answers.astype(float), sensitivity, epsilon, noisy.copy()))
        return noisy

    def replaying(budget, answers, sensitivity, epsilon):
        before, *stated, noisy = first[len(second)]
        assert (answers.shape, sensitivity, epsilon) == (before.shape, *stated), "another question was asked"
        second.append(np.abs(answers - before).sum())
        assert second[-1] <= sensitivity, "a measurement moved by more than its sensitivity"
        return noisy.copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release_drawing, "finishing_generator", lambda: np.random.default_rng(1))
        patch.setattr(OpenDPBudget, "_with_noise", recording)
        made = sw.release("calls.csv", "plan.toml", **SPAN, output="first")
        neighbour().to_csv("more calls.csv", index=False)
        patch.setattr(OpenDPBudget, "_with_noise", replaying)
        # The second is what would have been released in place of the first, so it is no later entry in the ledger.
        Path(LEDGER_FILE).unlink()
        sw.release("more calls.csv", "plan.toml", **SPAN, output="second", accept=CHECKS)
    assert sorted(folder_bytes("first")) == FILES
    differing = {name for name, _ in folder_bytes("first").items() ^ folder_bytes("second").items()}
    assert not differing, "the folders differ"
    assert len(second) == len(first)
    assert sum(epsilon for _, _, epsilon, _ in first) == pytest.approx(made.plan.epsilon)
    return second


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_one_more_person_changes_no_byte(mechanism):
    write_plan(using(mechanism))
    assert min(check_for_leaks()) > 0


def test_a_person_with_a_new_type_in_every_record_does_not_stop_the_release():
    records(size=70).to_csv("calls.csv", index=False)
    own = records(size=500).assign(caller="newcomer", kind=[f"kind {number}" for number in range(500)])
    assert check_for_leaks(lambda: pd.concat([records(size=70), own])) == [0]


def test_one_person_cannot_change_how_the_others_are_matched():
    """Mill and Quay are each other's names, which would win a vote of the whole column once Fen joins in."""
    names = [
        (f'"{label}", group = "North"', f'"{label}", name = "{name}"')
        for label, name in [("Mill", "Quay"), ("Quay", "Mill")]
    ]
    write_plan(*names, ("The Park", "Park"), ('"Moor" }', '"Moor", name = "Fen" }'))
    own = records(size=7).assign(caller="newcomer", area="Fen", date="2021-02-01")
    assert check_for_leaks(lambda: pd.concat([records(), own])) == [0]


def test_it_catches_a_person_who_is_not_cut_down(monkeypatch):
    monkeypatch.setattr(privatizing, "cut_down", lambda truth, *_: truth)
    with pytest.raises(AssertionError, match="more than its sensitivity"):
        check_for_leaks()


def test_it_catches_a_mechanism_that_uses_the_true_total(monkeypatch):
    def leaky(data, budget):
        noisy = MECHANISMS["laplace"](data, budget)
        return noisy * data.counts.sum() / noisy.sum()

    monkeypatch.setitem(MECHANISMS, "shrinkage", leaky)
    with pytest.raises(AssertionError, match="folders differ"):
        check_for_leaks()


def test_it_catches_a_notice_that_is_published(monkeypatch):
    read = releasing.read_inputs

    def leaky(*arguments):
        inputs = read(*arguments)
        plan = replace(inputs.outline.plan, title=str(sum("'Duel'" in notice for notice in inputs.notices)))
        return replace(inputs, outline=replace(inputs.outline, plan=plan))

    monkeypatch.setattr(releasing, "read_inputs", leaky)
    with pytest.raises(AssertionError, match="folders differ"):
        check_for_leaks()


def test_what_was_found_in_the_data_is_told_and_not_written():
    with pytest.warns(sw.PrivacyWarning) as caught:
        sw.release(with_one_more_person(), "plan.toml", **SPAN, output="out", accept="filler")
    told = " ".join(str(warning.message) for warning in caught)
    assert "'Duel'" in told
    assert "Cut 1 of the people down to 7 records" in told
    assert "A higher `max_records` in the plan keeps more" in told
    written = b"".join(folder_bytes("out").values())
    assert not [word for word in ("Duel", "newcomer", str(Path.cwd())) if word.encode() in written]


@pytest.mark.parametrize(
    ("condition", "newcomers"),
    [("status=open", "open"), ("status=open", "OPEN"), ("status!=shut", "shut"), ("status=Open,Shut", "Open, Shut")],
)
def test_one_record_that_fits_a_condition_better_moves_no_other(condition, newcomers):
    calls = records().assign(status=np.resize(["Open", "Open", "Shut"], len(records())))
    calls.to_csv("calls.csv", index=False)
    write_plan(('count = "none"', f'count = "none"\nwhere = ["{condition}"]'))
    own = calls[:1].assign(date="2021-02-15", caller="newcomer", status=newcomers)
    assert check_for_leaks(lambda: pd.concat([calls, own])) == [0 if "!=" in condition else 1]


def test_a_release_assumes_no_decimal_mark():
    """One count written as 1,0 would turn every 1,000 into 1."""
    counts = pd.DataFrame({"date": "2021-02-15", "area": ["Mill", "Quay"], "kind": "Theft", "n": ["1,000", "2,000"]})
    counts.to_csv("calls.csv", index=False)
    exact = ("epsilon = 2", "epsilon = 1e6"), using("laplace"), ('count = "none"', 'count = "n"')
    write_plan(*exact, ('person = "caller"', ""))
    with pytest.raises(sw.InputError, match='`decimal = "point"` in the plan'):
        sw.release("calls.csv", "plan.toml", **SPAN, output="out")
    write_plan(*exact, ('person = "caller"', 'decimal = "point"'))
    assert sw.release("calls.csv", "plan.toml", **SPAN, output="out", accept="unfilled").counts.sum() == 3000
    loader = Loader.read("calls.csv", DataOptions())
    plan = draft_plan(loader, Grouping(), mechanism="laplace", epsilon=1e6, max_records=1)
    assert sw.release("calls.csv", plan, **SPAN, output="planned", accept="unfilled", again=True).counts.sum() == 3000
