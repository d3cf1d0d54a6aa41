"""What the page says when watched files change."""

import itertools
import json
import os
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.support import SUBMISSION, TRUTH, cards_of
from visualizer.app.server import create_app
from visualizer.measures.pie_chart.parameters import Parameters
from visualizer.reading import tallying
from visualizer.reading.options import DataOptions
from visualizer.workspace.browser_workspaces import BrowserWorkspaces
from visualizer.workspace.loading import open_dataset
from visualizer.workspace.origin import Origin
from visualizer.workspace.watching import WARY_SECONDS, Watcher

HEADER, _, AT_1 = SUBMISSION.partition("\n")
AT_10 = AT_1.replace("1.0,", "10.0,")
BOTH = f"{HEADER}\n{AT_1}{AT_10}"
BETTER_AT_1 = BOTH.replace("40,60", "60,40", 1)


class Watched:
    def __init__(self, workspaces):
        self.workspaces, self.watcher, self.clock = workspaces, Watcher(workspaces), itertools.count()
        self.client = create_app(workspaces).test_client()

    @property
    def dataset(self):
        return self.workspaces.shared.dataset

    def save(self, name, text):
        """Saves a file, or deletes it, lets time pass, and gives the news."""
        if text is None:
            Path(name).unlink()
        else:
            Path(name).write_text(text)
            os.utime(name, (0, next(self.clock)))
        for _ in range(int(WARY_SECONDS) + 3):
            self.watcher.look(next(self.clock))
        return unquote(json.dumps(self.client.get("/panel/news").json["content"], ensure_ascii=False))


@pytest.fixture
def watched(write):
    files = [write("s.csv", BOTH), write("other.csv", BOTH)]
    dataset = open_dataset(write("t.csv", TRUTH), files, DataOptions(clip_negatives=True), Parameters())
    with closing(BrowserWorkspaces(dataset)) as workspaces:
        yield Watched(workspaces)


@pytest.mark.parametrize("again", [BETTER_AT_1, BETTER_AT_1.replace("60,40", "60.0,40")], ids=["bytes", "counts"])
def test_saving_the_same_again_changes_nothing(watched, again):
    assert "saved again" not in watched.save("s.csv", BOTH)
    news, before = watched.save("s.csv", BETTER_AT_1), watched.dataset
    assert watched.save("s.csv", again) == news
    assert watched.dataset.submissions == before.submissions
    assert (watched.dataset is before) == (again == BETTER_AT_1)
    assert watched.dataset.origins["s"] == Origin.of("s.csv")
    assert "went from" in watched.save("s.csv", BOTH) and watched.dataset.submissions != before.submissions


def test_the_same_counts_can_bring_a_new_notice(watched):
    assert "saved again" not in watched.save("s.csv", BOTH.replace("40,60,0", "40,60,-3"))
    assert any("negative" in notice for notice in watched.dataset.notices)


def test_a_warning_stays_until_its_own_file_is_mended(watched):
    watched.save("s.csv", BOTH[:-40])
    news = watched.save("other.csv", BETTER_AT_1)
    assert "s changed but cannot be read" in news and "other was saved again" in news
    news = watched.save("other.csv", None)
    assert news.count("cannot be read, so") == 2 and "saved again" not in news
    news = watched.save("s.csv", BOTH)
    assert "s changed but" not in news and "other changed but" in news
    assert watched.dataset.without_submission("other").unreadable == {}


def test_the_run_that_changed_is_named_and_opened(watched):
    news = watched.save("s.csv", BETTER_AT_1)
    before, now = (cards_of(watched.dataset)[at].run(1).mean for at in (2, 0))
    assert now > before and f"At ε 1, its mean score went from {before:.3f} to {now:.3f}." in news
    assert "ε 10" not in news and "@10" not in news and news.count("@1") >= 2
    assert "gained" not in news and "lost" not in news


def test_the_link_opens_the_run_that_moved_most(watched):
    news = watched.save("s.csv", f"{HEADER}\n{AT_1.replace('1900', '1901')}{AT_10.replace('40,60', '60,40')}")
    assert "At ε 1, its counts changed, and its mean score is still" in news
    assert "At ε 10, its mean score went" in news and news.count("@10") == news.count("@1") >= 2


def test_runs_that_come_and_go_are_named(watched):
    news = watched.save("s.csv", BOTH.replace("\n1.0,", "\n2.0,"))
    assert "It gained a run at ε 2. It lost a run at ε 1." in news and "mean score" not in news
    assert "s@2" in news and "@10" not in news


def test_a_file_without_epsilons(watched):
    assert "It gained a run with no epsilon" in watched.save("s.csv", TRUTH)
    assert "again. Its mean score went from 1.000" in watched.save("s.csv", TRUTH.replace("60,40", "10,90"))


def test_a_replaced_ground_truth_gets_a_notice(watched):
    notice = "The ground truth, t.csv, has changed"
    assert notice not in watched.save("t.csv", TRUTH) and watched.dataset.replaced_truth is None
    assert notice in watched.save("t.csv", TRUTH.replace("1200", "1300"))
    assert notice in watched.save("s.csv", BETTER_AT_1) and watched.dataset.truth.counts.max() == 1200
    assert notice not in watched.save("t.csv", TRUTH)
    assert notice in watched.save("t.csv", None)


def test_a_file_saved_while_it_is_read_is_read_again_with_no_warning(watched, monkeypatch):
    count_table, warnings = tallying.count_table, []

    def saving_meanwhile(table, rules):
        warnings.append(watched.dataset.unreadable)
        tally = count_table(table, rules)
        if len(warnings) == 1:
            Path("s.csv").write_text(BETTER_AT_1)
        return tally

    monkeypatch.setattr(tallying, "count_table", saving_meanwhile)
    assert "went from" in watched.save("s.csv", BOTH)
    assert warnings == [{}, {}] and watched.dataset.origins["s"] == Origin.of("s.csv")
