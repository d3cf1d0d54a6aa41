"""Charts of the published experiments, the open questions and the ranking under other parameters."""

import plotly.graph_objects as go

from visualizer.figures import theme
from visualizer.figures.arguments import check_choice, expect
from visualizer.figures.scores import COLOURINGS
from visualizer.tuning.experiments import NOISE_SCALES, NoiseExperiments
from visualizer.tuning.open_questions import AnsweredQuestion
from visualizer.tuning.result import Tuning
from visualizer.tuning.robustness import Robustness

_SCALES = [f"{scale:g}" for scale in NOISE_SCALES]
_SCALE_AXIS = {"type": "category", "title": {"text": "Noise scale (records a person ÷ epsilon)"}}


def _noise_of(value: NoiseExperiments | Tuning) -> NoiseExperiments:
    noise = value.noise if isinstance(value, Tuning) else value
    return expect(noise, NoiseExperiments, "the result of tune(), or its noise")


def score_composition(noise: NoiseExperiments | Tuning) -> go.Figure:
    """Each component's share of a segment's penalty, by noise scale. Whiskers span 90% of the segments.

    Args:
        noise: The result of `tune`, or its `noise`.

    Returns:
        A Plotly box plot.

    Raises:
        InputError: `noise` is of another kind.
    """
    noise = _noise_of(noise)
    traces = [
        {
            "type": "box",
            "name": COLOURINGS[name],
            "x": _SCALES,
            "marker": {"color": theme.COMPONENT_COLOURS[name]},
            **dict(
                zip(("lowerfence", "q1", "median", "q3", "upperfence"), zip(*percentiles, strict=True), strict=True)
            ),
        }
        for name, percentiles in noise.composition.items()
    ]
    shares = {"title": {"text": "Share of the penalty"}, "tickformat": ".0%", "range": [-0.03, 1.03]}
    return theme.figure(traces, boxmode="group", xaxis=_SCALE_AXIS, yaxis=shares)


def threshold_grid(noise: NoiseExperiments | Tuning, log_base: str = "2") -> go.Figure:
    """The baseline's mean score for each frequency threshold and noise scale.

    Args:
        noise: The result of `tune`, or its `noise`.
        log_base: "2" or "e".

    Returns:
        A Plotly heat map, with the score in each cell.

    Raises:
        InputError: `noise` is of another kind, or there is no such log base.
    """
    noise = _noise_of(noise)
    check_choice("log_base", str(log_base), noise.means)
    means = noise.means[str(log_base)]
    trace = {
        "type": "heatmap",
        "x": _SCALES,
        "y": [f"FT {threshold:g}" for threshold in means],
        "z": list(means.values()),
        "zmin": 0,
        "zmax": 1,
        "colorscale": theme.SCORE_SCALE,
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
    # Plotly's own choice of text colour is hard to read on the middle of the scale.
    labels = [
        {
            "x": column,
            "y": row,
            "text": f"{mean:.3f}",
            "showarrow": False,
            "font": {"size": 14, "color": theme.ink_on(theme.score_colour(mean))},
        }
        for row, by_scale in enumerate(means.values())
        for column, mean in enumerate(by_scale)
    ]
    return theme.figure(
        [trace],
        annotations=labels,
        xaxis=_SCALE_AXIS | {"showline": False},
        yaxis={"autorange": "reversed", "showgrid": False},
    )


def answer_chart(answer: AnsweredQuestion) -> go.Figure:
    """The chart behind the answer to one of the open questions.

    Args:
        answer: One of the `answers` in the result of `tune`.

    Returns:
        A Plotly line chart.

    Raises:
        InputError: `answer` is of another kind.
    """
    expect(answer, AnsweredQuestion, "one of the answers of tune(), such as tuning.answers[0]")
    spread = bool(answer.x) and min(answer.x) > 0 and max(answer.x) > 20 * min(answer.x)
    traces = theme.lines(answer.x, answer.lines, ".3f")
    if answer.level:
        value, name = answer.level
        traces.append(
            theme.lines(answer.x, {name: [value] * len(answer.x)}, ".3f")[0] | {"mode": "lines", "line": theme.DASHED}
        )
    return theme.figure(
        traces,
        showlegend=True,
        hovermode="x unified",
        xaxis={"title": {"text": answer.x_title}, **(theme.log_axis(answer.x) if spread else {})},
        yaxis={"title": {"text": answer.y_title}, "range": [-0.03, 1.03]},
    )


def ranking_by_parameters(robustness: Robustness | Tuning) -> go.Figure:
    """Each run's mean score with one parameter changed at a time. Lines that cross change the ranking.

    Args:
        robustness: The result of `tune`, or its `robustness`.

    Returns:
        A Plotly chart with a line for each run.

    Raises:
        InputError: `robustness` is of another kind.
    """
    given = robustness.robustness if isinstance(robustness, Tuning) else robustness
    robustness = expect(given, Robustness, "the result of tune(), or its robustness")
    return theme.figure(
        theme.lines(
            [name.replace(" ", "<br>") for name in robustness.variations],
            dict(zip(robustness.runs, robustness.means, strict=True)),
            ".3f",
        ),
        showlegend=True,
        xaxis={"type": "category", "dtick": 1, "tickangle": 0, "tickfont": {"size": 10}},
        yaxis={"title": {"text": "Mean score"}, "range": [-0.03, 1.03]},
    )
