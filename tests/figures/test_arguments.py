"""What the public figures take, refuse and document."""

import inspect
from dataclasses import replace

import pytest

from visualizer import InputError, figures


@pytest.mark.parametrize("name", figures.__all__)
def test_a_figure_documents_its_arguments_result_and_errors(name):
    function = getattr(figures, name)
    wanted = ["Args:", "Returns:", "Raises:", *(f"    {key}: " for key in inspect.signature(function).parameters)]
    assert [part for part in wanted if part not in inspect.getdoc(function)] == []


@pytest.mark.parametrize("name", figures.__all__)
def test_a_wrong_argument_gets_a_clear_error(name):
    with pytest.raises(InputError, match="This figure needs"):
        getattr(figures, name)("scores.csv", *(["Old Town"] if name in ("pies", "breakdown") else []))


def test_a_whole_result_stands_for_its_default_part(results):
    card, assessment, comparison, tuning = results.card, results.assessment, results.comparison, results.tuning
    alike = {
        "score_against_records losses_by_period": (card.run(10), card, assessment, assessment.run()),
        "score_map": (card.run(10), card),
        "losses_by_epsilon": (card, assessment),
        "verdict_map verdict_grid yardsticks publishing_rule": (assessment.run(10), assessment),
        "difference_map gap_by_component": (comparison.pair(), comparison),
        "score_composition threshold_grid": (tuning.noise, tuning),
        "ranking_by_parameters": (tuning.robustness, tuning),
        "sampling_histogram": (tuning.sampling, tuning, assessment, assessment.run()),
    }
    for names, arguments in alike.items():
        for name in names.split():
            assert len({getattr(figures, name)(argument).to_json() for argument in arguments}) == 1, name
    assert figures.score_map(card) != figures.score_map(card.run(1))
    assert figures.score_map(assessment) == figures.score_map(card, results.atlas)
    assert figures.losses_by_epsilon(card.run(1)).data[0].x == ("1",)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda given: figures.verdict_map(given.card), r"result of assess\(\).*type Scorecard"),
        (lambda given: figures.score_map(given.card, "map.geojson"), r"load_map\(\) as its atlas"),
        (lambda given: figures.score_map(given.card, replace(given.atlas, drawn=(0, 1, 2))), "made for other data"),
        (lambda given: figures.score_map(given.card, colour="red"), "colour='red' is not a choice.*'totals'"),
        (lambda given: figures.score_map(given.card, period="1999"), "There is no .* '1999'"),
        (lambda given: figures.threshold_grid(given.tuning, "10"), "'2' and 'e'"),
        (lambda given: figures.sampling_histogram(replace(given.tuning, compute=lambda *_: None)), "sampl"),
        (lambda given: figures.mechanism_scores(given.ranges), r"needs the result of bench_maps\(\)"),
        (lambda given: figures.error_curves(given.ranges, measure="mean"), "'mean_error'"),
    ],
)
def test_an_error_says_what_would_do(results, draw, message):
    with pytest.raises(InputError, match=message):
        draw(results)
