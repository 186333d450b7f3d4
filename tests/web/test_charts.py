"""Figures land where their scales say."""

from fractions import Fraction

import pytest

from bedroll.web.charts import MOST_BARS, LineChart, histogram, trend


def test_a_histogram_runs_from_zero_to_the_maximum():
    chart = histogram({5: Fraction(1, 4), 9: Fraction(3, 4)}, now=2, maximum=9)
    assert [(bar.low, bar.x // 10, bar.height) for bar in chart.bars] == [(5, 5, 33.3), (9, 9, 100)]
    assert (chart.least, chart.most, chart.mean) == (5, 9, 8)


def test_a_large_pool_shares_bars_and_loses_no_chance():
    chart = histogram(dict.fromkeys(range(1000), Fraction(1, 1000)), now=0, maximum=999)
    assert len(chart.bars) <= MOST_BARS
    assert sum(bar.chance for bar in chart.bars) == pytest.approx(1)


def test_an_average_above_its_band_stays_inside_the_chart():
    chart = trend("Rare windfalls", [LineChart(middle=[0, 4], low=[0, 0], high=[0, 1])])
    assert (chart.top, chart.lines) == ("4", ["0.0,100.0 100.0,0.0"])
