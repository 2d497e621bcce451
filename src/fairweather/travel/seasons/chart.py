"""A typical year as a chart: each month's high as a bar, over its figures."""

from calendar import month_abbr
from collections.abc import Sequence

from fairweather.core.layout import Bar, Chart
from fairweather.core.replies import Line, Span
from fairweather.travel.ranking.table import score_style
from fairweather.travel.ranking.wording import month_of_rain
from fairweather.travel.seasons.answers import Judged
from fairweather.weather.replies.chart import FLATTEST, chart_lines
from fairweather.weather.units import Units
from fairweather.weather.wording import temperature_style

LOWEST_BAR = 0.15


def year_chart(year: Sequence[Judged], units: Units) -> list[Line]:
    coolest = min(month.high for month in year)
    spread = max(max(month.high for month in year) - coolest, FLATTEST)
    bars = [
        [
            Bar(
                0,
                LOWEST_BAR + (1 - LOWEST_BAR) * (m.high - coolest) / spread,
                temperature_style(m.high),
            )
        ]
        for m in year
    ]
    rains = [Span(month_of_rain(month.usual.rain, units, bare=True), "rain") for month in year]
    rows = [
        ("high", [Span(units.temperature(month.high, bare=True)) for month in year]),
        ("low", [Span(units.temperature(month.low, bare=True)) for month in year]),
        (units.amount_unit, rains),
        ("/100", [Span(f"{m.score.value:.0f}", score_style(m.score.value)) for m in year]),
    ]
    return chart_lines(Chart([month_abbr[month.number] for month in year], bars, rows))
