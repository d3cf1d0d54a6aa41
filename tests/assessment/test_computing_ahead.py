import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import cloudpickle
import pytest

import visualizer as sw
from tests.support import SUBMISSION, TRUTH, squares
from visualizer import progress
from visualizer.assessment.computing_once import remembering


def test_two_threads_compute_a_part_once():
    compute, calls, started, asked = remembering(), [], threading.Event(), threading.Event()

    def slow(number):
        calls.append(number)
        started.set()
        asked.wait(10)
        return number + 1

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(compute, slow, 1)
        started.wait(10)
        second = threads.submit(compute, slow, 1)
        with pytest.raises(TimeoutError):
            second.result(0.05)
        asked.set()
    assert (first.result(), second.result(), calls) == (2, 2, [1])


def test_an_error_in_work_done_ahead_reaches_whoever_needs_the_result():
    compute, failed = remembering(), threading.Event()

    def failing():
        failed.set()
        raise MemoryError

    with pytest.raises(MemoryError), progress.meanwhile(lambda: compute(failing)):
        failed.wait(10)
        compute(failing)


def test_work_done_ahead_reports_its_progress_and_stops_with_the_block():
    heard, finished = threading.Event(), []

    def nearly_endless():
        for step in range(5_000_000):
            progress.report("Counting", step, 0)
        finished.append(True)

    with pytest.raises(KeyError), progress.reporting_to(lambda *_: heard.set()), progress.meanwhile(nearly_endless):
        heard.wait(10)
        raise KeyError
    assert heard.is_set() and not finished


def test_an_assessment_and_its_map_can_be_sent_to_another_process(tmp_path):
    borders = json.dumps(squares("Old Town", "New Bay"))
    for name, text in {"truth.csv": TRUTH, "noisy.csv": SUBMISSION, "map.geojson": borders}.items():
        (tmp_path / name).write_text(text)
    data = sw.open(tmp_path / "truth.csv", tmp_path / "noisy.csv", boundaries=tmp_path / "map.geojson")
    assert pickle.loads(pickle.dumps(data.atlas)).neighbours == ((0, 1),)
    assessment = data.assess()
    content = assessment.to_dict()
    assert pickle.loads(cloudpickle.dumps(assessment)).to_dict() == content
