"""The uses of the counts in Counts' URL, and the questions that are saved for the report."""

import json
from contextlib import closing

import pytest

from tests.support import SUBMISSION, TRUTH
from visualizer.app.core.question_keys import saved_questions
from visualizer.app.core.view_state import ViewState
from visualizer.app.pages.counts import questions_saved, save_question
from visualizer.app.pages.counts_use import error_against_size, read_use, use_map, use_picker, use_sentence, use_table
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset


@pytest.fixture
def view(write):
    options = DataOptions(facts=write("facts.csv", "neighborhood,people,kind\nOld Town,900,urban\nNew Bay,40,rural\n"))
    dataset = open_dataset(write("t.csv", TRUTH), [write("s.csv", SUBMISSION)], options, Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield lambda keys: ViewState(workspaces.shared, keys)


def saving(state):
    (button,) = save_question.draw(state)
    return json.loads(getattr(button, "data-set"))


@pytest.mark.parametrize(
    ("keys", "keywords"),
    [
        ({"cutoff": "7"}, {}),
        ({"use": "rate", "types": "Fire"}, {"types": ["Fire"], "per": "all"}),
        ({"use": "rate", "per": "Theft,Noise"}, {"per": ["Theft", "Noise"]}),
        ({"use": "cutoff", "cutoff": "0", "per": "people"}, {"cutoff": 0, "per": "people"}),
        ({"use": "allocate", "allocate": "1,000.50", "per": "all"}, {"allocate": 1000.5}),
        ({"use": "by", "edges": "0,100"}, {"by": "size=0,100"}),
        ({"use": "by", "by": "kind", "regions": "New Bay"}, {"by": "kind", "regions": ["New Bay"]}),
        ({"use": "by", "by": "type", "from": "2019-02"}, {"by": "type", "since": "2019-02", "until": "2019-02"}),
    ],
)
def test_each_use_is_drawn_and_saved_with_its_own_keys_alone(view, keys, keywords):
    for panel in (use_picker, use_map, use_table, error_against_size):
        assert panel.content(view(keys))
    saved = saving(view(keys))
    assert saved_questions(view(saved)) == [keywords]
    assert save_question.draw(view(keys | saved))[0].children == "Saved for the report"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"use": "allocate", "allocate": "-5"}, "“Amount” takes an amount above 0, such as 1000000, not '-5'"),
        ({"use": "allocate", "allocate": "1,5"}, "'1,5' is not a number"),
        ({"use": "cutoff", "cutoff": "nan"}, "0 or more"),
        ({"use": "by", "edges": "9,3"}, "such as 0,500,1000, not '9,3'"),
        ({"use": "by", "by": "income"}, "no fact 'income'"),
    ],
)
def test_a_bad_value_is_told_at_its_field_and_cannot_be_saved(view, keys, said):
    assert said in read_use(view(keys)).problem == use_picker.draw(view(keys))[-1].children
    assert use_sentence.draw(view(keys)) == save_question.draw(view(keys)) == []


def test_a_rate_of_everything_asks_for_a_type(view):
    assert "always 1" in use_sentence.draw(view({"use": "rate"}))[0].children
    assert "rate is off by" in use_sentence.draw(view({"use": "rate", "types": "Fire"}))[0].children


def test_a_saved_question_that_does_not_fit_says_so(view):
    state = view({"saved": "types=Fire|types=Piracy|types=Fire&grain=year"})
    names = [item.children[0].children for item in questions_saved.draw(state)[1].children]
    assert names[0].startswith("Fire in all 2") and "cannot answer" in names[1] and "another view" in names[2]
    assert saved_questions(state) == [{"types": ["Fire"]}, {"types": ["Piracy"]}]
