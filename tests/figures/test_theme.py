import re

import visualizer as sw
from tests.support import ROOT, SUBMISSION, TRUTH
from visualizer.figures import theme


def test_charts_and_pages_share_their_colours():
    styles = dict(re.findall(r"--(\w+): (#\w+);", (ROOT / "assets" / "base.css").read_text()))
    assert (
        theme.COMPONENT_COLOURS | theme.VERDICT_COLOURS | {"accent": theme.ACCENT, "ink": theme.INK}
    ).items() <= styles.items()


def test_labels_stay_text_in_every_chart(write):
    files = [
        write(name, text.replace("Old Town", "<a href=x>x</a>"))
        for name, text in (("t.csv", TRUTH), ("s&amp.csv", SUBMISSION))
    ]
    assessed, comparison, tuning = sw.assess(*files).run(), sw.compare(*files, files[0]), sw.tune(*files)
    figures = sw.figures
    for chart in (
        figures.verdict_map(assessed),
        figures.verdict_grid(assessed),
        figures.difference_map(comparison.pair()),
    ):
        assert "&lt;a href=x&gt;" in str([trace.hovertext for trace in chart.data])
    for chart in (
        figures.ranking(comparison),
        figures.ranking_by_parameters(tuning.robustness),
        figures.answer_chart(tuning.answers[1]),
    ):
        assert "s&amp;amp" in chart.to_json()
