"""The verdicts in a grid, the yardsticks, and the publishing rule."""

import numpy as np
import plotly.graph_objects as go

from visualizer.assessment.verdict_words import VERDICTS
from visualizer.figures import theme
from visualizer.figures.arguments import Assessed, assessed_run, sampling_of
from visualizer.findings.yardsticks import Sampling
from visualizer.model.periods import short_names
from visualizer.tuning.result import Tuning
from visualizer.wording import counted

GRID_REGIONS, GRID_PERIODS = 300, 36
_COLOURS = [theme.VERDICT_COLOURS[verdict.key] for verdict in VERDICTS]


def verdict_grid(assessed: Assessed) -> go.Figure:
    """A cell for each segment, with the regions from most records to fewest. Very large data is thinned.

    Args:
        assessed: An assessment or one run of it. A whole assessment gives its run with the largest epsilon.

    Returns:
        A Plotly heat map, coloured by verdict.

    Raises:
        InputError: `assessed` is of another kind.
    """
    assessed = assessed_run(assessed)
    truth = assessed.run.truth
    order = np.argsort(-np.bincount(truth.region_of, truth.totals), kind="stable")
    regions = order[np.linspace(0, len(order) - 1, min(len(order), GRID_REGIONS)).round().astype(int)].tolist()
    periods = list(range(len(truth.periods)))[-GRID_PERIODS:]
    cells = truth.grid[np.ix_(regions, periods)].T.tolist()
    verdicts = assessed.verdicts
    trace = {
        "type": "heatmap",
        "z": [[None if at < 0 else int(verdicts[at]) for at in row] for row in cells],
        "y": theme.texts(short_names(truth.periods.labels)[-GRID_PERIODS:]),
        "customdata": [
            [[truth.regions.labels[region], truth.periods.labels[period]] for region in regions] for period in periods
        ],
        "hovertext": [
            [
                "" if at < 0 else f"<b>{theme.text(truth.segment_name(at))}</b><br>{VERDICTS[verdicts[at]].title}"
                for at in row
            ]
            for row in cells
        ],
        "hoverinfo": "text",
        "hoverongaps": False,
        "meta": {"selects": ["region", "period"], "path": "/"},
        "zmin": 0,
        "zmax": len(VERDICTS) - 1,
        "colorscale": [[at / (len(_COLOURS) - 1), colour] for at, colour in enumerate(_COLOURS)],
        "showscale": False,
        "xgap": 2 if len(regions) <= 60 else 0,
        "ygap": 2,
    }
    title = theme.text(f"{truth.regions.nouns.capitalize()}, from most records to fewest")
    return theme.figure(
        [trace],
        xaxis={"title": {"text": title}, "showticklabels": False, "showline": False},
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False},
    )


def yardsticks(assessed: Assessed) -> go.Figure:
    """The run's mean score beside the sampling benchmark, the baseline and samples of known size.

    Args:
        assessed: An assessment or one run of it. A whole assessment gives its run with the largest epsilon.

    Returns:
        A Plotly chart with a bar for the run and for each yardstick that applies.

    Raises:
        InputError: `assessed` is of another kind.
    """
    assessed = assessed_run(assessed)
    bars = {"This submission": assessed.run.mean}
    if assessed.baseline is not None:
        bars[f"Laplace baseline,<br>{counted(assessed.settings.max_records, 'record')} a person"] = assessed.baseline
    if assessed.sampling and (curve := assessed.sample_curve):
        bars["Sampling benchmark"] = assessed.sampling.mean
        samples = dict(zip(curve.fractions, curve.means, strict=True))
        bars |= {f"A {fraction:.0%} sample": samples[fraction] for fraction in (0.1, 0.25, 0.5, 0.9)}
    names = sorted(bars, key=lambda name: bars[name])
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": names,
        "x": [bars[name] for name in names],
        "texttemplate": "%{x:.3f}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {
            "color": [
                theme.ACCENT if name == "This submission" else "#d3d9e0" if name.startswith("A ") else theme.GREY
                for name in names
            ]
        },
    }
    return theme.figure(
        [trace],
        xaxis={"range": [0, 1], "title": {"text": "Mean score"}},
        margin={"r": 40},
        bargap=0.35,
    )


def sampling_histogram(sampling: Sampling | Tuning | Assessed) -> go.Figure:
    """The mean score of each draw of the 50% sampling benchmark.

    Args:
        sampling: The result of `tune` or `assess`, one assessed run, or the `sampling` of one.

    Returns:
        A Plotly histogram, with the mean marked.

    Raises:
        InputError: `sampling` is of another kind, or the ground truth has no sampling benchmark.
    """
    sampling = sampling_of(sampling)
    trace = {
        "type": "histogram",
        "x": sampling.by_draw.round(5).tolist(),
        "marker": {"color": theme.GREY},
        "hovertemplate": "%{y} draws<extra></extra>",
    }
    chart = theme.figure(
        [trace],
        bargap=0.08,
        xaxis={"title": {"text": "Mean score of one half against another"}},
        yaxis={"title": {"text": "Draws"}},
        margin={"t": 22},
    )
    label = f"mean {sampling.mean:.3f}"
    return chart.add_vline(sampling.mean, line=theme.DASHED, annotation_text=label, annotation_position="top")


def publishing_rule(assessed: Assessed) -> go.Figure:
    """What each cutoff on the published total would keep.

    Args:
        assessed: An assessment or one run of it. A whole assessment gives its run with the largest epsilon.

    Returns:
        A Plotly line chart of the shares kept, and of the share that is faithful.

    Raises:
        InputError: `assessed` is of another kind.
    """
    assessed = assessed_run(assessed)
    curve = assessed.publishing_curve
    cutoffs = [cutoff.least for cutoff in curve]
    # A logarithmic axis has no 0, and the smallest published total keeps the same segments.
    cutoffs[0] = max(float(assessed.run.segments.submission_total.min()), 0.8)
    lines = {
        "Faithful, of those kept": [cutoff.share_faithful for cutoff in curve],
        "Records kept": [cutoff.share_of_records for cutoff in curve],
        "Segments kept": [cutoff.share_of_segments for cutoff in curve],
    }
    return theme.figure(
        theme.lines(cutoffs, lines, ".0%"),
        hovermode="x unified",
        xaxis={"title": {"text": "Publish only totals of at least"}, "hoverformat": ",.0f", **theme.log_axis(cutoffs)},
        yaxis={"tickformat": ".0%", "range": [-0.03, 1.03]},
    )
