import numpy as np
import pytest

import visualizer as sw
from visualizer.measures.measure import loss
from visualizer.measures.pie_chart.measure import PieChart


def test_the_pie_chart_is_a_measure():
    truth, published = np.array([[0, 2, 28, 20], [5, 5, 5, 9]]), np.array([[26, 0, 2, 22], [5, 5, 5, 9]])
    measure = PieChart(sw.Parameters(presence_penalty=0.1))
    values = measure.by_segment(truth, published)
    assert values == pytest.approx([0.149523, 1], abs=1e-6)
    assert loss(measure, measure.overall(values)) == pytest.approx((1 - 0.149523) / 2, abs=1e-6)
