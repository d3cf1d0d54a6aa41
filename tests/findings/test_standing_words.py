"""Each way in which a score is set beside its yardsticks."""

from types import SimpleNamespace

import pytest

from visualizer.assessment.verdicts import EMPTY, FAITHFUL
from visualizer.assessment.words import headline, size_text, standing, standing_at_other_size


@pytest.mark.parametrize(("mean", "side"), [(0.7, "above"), (0.3, "below"), (0.505, "level with")])
def test_the_side_of_the_benchmark(mean, side):
    assert standing(mean, 0.5, None, 20, 0.4).endswith(f"The score is {side} the 0.500 of the sampling benchmark.")


@pytest.mark.parametrize(
    ("sample", "said"), [(0.4, "as good as a random sample of 40%"), (0.001, "worse than a random sample of 1%")]
)
def test_the_equivalent_sample(sample, said):
    assert said in standing(0.5, None, None, 20, sample)


@pytest.mark.parametrize(("ratio", "said"), [(0.4, "40% as many"), (2.5, "2.5 times as many")])
def test_another_size(ratio, said):
    assert size_text(ratio).startswith(said)


@pytest.mark.parametrize(("sample", "end"), [(None, "0.800."), (0.4, "40% of the records.")])
def test_a_rescaled_file_is_likened_to_a_sample_only_when_there_is_one(sample, end):
    size = SimpleNamespace(ratio=0.4, rescaled=SimpleNamespace(mean=0.8))
    assert standing_at_other_size(0.5, size, sample).endswith(end)


@pytest.mark.parametrize(
    ("faithful", "period", "said"),
    [
        (0, None, "0% of segments are faithful in mine: 0 of 4"),
        (2, "June", "50% of segments are faithful in mine for June: 2 of 4, holding 90% of the records"),
    ],
)
def test_the_headline(faithful, period, said):
    tally = SimpleNamespace(
        judged=4, segments={FAITHFUL: faithful, EMPTY: 0}, share=lambda _: faithful / 4, share_of_records=lambda _: 0.9
    )
    assert headline(tally, "mine", period) == said
