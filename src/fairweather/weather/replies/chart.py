"""Up to a day of hours as a chart that fits 80 columns."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import groupby

from fairweather.core.layout import Bar, Chart, shaped
from fairweather.core.replies import Line, Span, Style, line
from fairweather.weather.model import FALLING, Hour
from fairweather.weather.units import MISSING, Units, percent
from fairweather.weather.wording import temperature_style

BLOCKS = " ▁▂▃▄▅▆▇█"
LABEL, CELL, HEIGHT = 5, 6, 3
FLATTEST = 6  # °C that the chart's height stands for at least, so a steady day looks steady
SHORT_WORDS = {
    "mostly clear": "fair",
    "partly cloudy": "mixed",
    "overcast": "grey",
    "thunderstorm": "storm",
    "freezing rain": "ice",
}

Cell = Sequence[Hour]
Figures = tuple[str, list[Span]]


def hourly_chart(hours: Sequence[Hour], units: Units, topic: str | None = None) -> list[Line]:
    """A column of figures for each hour, or for each two if there are more than twelve."""
    size = 1 if len(hours) <= 12 else 2
    cells = [list(hours[n : n + size]) for n in range(0, len(hours), size)]
    if cells[12:]:  # the 25th hour, when clocks go back
        cells[11:] = [list(hours[22:])]

    def row(label: str, text: Callable[[Cell], str], style: Style = "") -> Figures:
        return label, [Span(text(cell), style) for cell in cells]

    def highest(name: str, show: Callable[[float | None], str]) -> Callable[[Cell], str]:
        return lambda cell: show(max(_known(cell, name), default=None))

    rows = [
        row(units.temperature_unit, lambda c: units.temperature(c[0].temperature, bare=True)),
        row("sky", _sky),
    ]
    if any(hour.wet is not False for hour in hours):
        rows.append(row(units.amount_unit, lambda cell: _amount(cell, units), "rain"))
    if max(_known(hours, "precipitation_chance"), default=0) >= 20:
        rows.append(row("rain", highest("precipitation_chance", percent), "rain"))
    rows.append(
        row(
            units.speed_unit.replace("knots", "kn"),
            highest("wind_speed", lambda v: units.speed(v, bare=True)),
        )
    )
    if topic == "humidity":
        rows.append(row("hum.", highest("humidity", percent)))
    if topic in ("uv", "sun") and _known(hours, "uv"):
        rows.append(row("UV", highest("uv", lambda v: MISSING if v is None else str(round(v)))))
    bars, times = _temperature_bars(hours), row("", lambda c: _time(c[0].start, units), "faint")
    by_cell = [[bars[hours.index(hour)] for hour in cell] for cell in cells]
    return chart_lines(Chart([span.text for span in times[1]], by_cell, rows))


def chart_lines(chart: Chart) -> list[Line]:
    """As a terminal shows it."""
    bars = [bar for column in chart.bars for bar in column]
    names = "", [Span(text, "faint") for text in chart.columns]
    figures = (
        _row(label, (Span(text.ljust(CELL), style) for text, style in spans))
        for label, spans in (*chart.rows, names)
    )
    width = CELL // len(chart.bars[0]) if bars else CELL
    return [shaped(chart, each) for each in (*_drawn(bars, width), *figures)]


def _time(moment: datetime, units: Units) -> str:
    """ "10:30am" would not fit its column."""
    return units.clock(moment)[: -2 if units.twelve_hour and moment.minute else None]


def _row(label: str, spans: Iterable[Span]) -> Line:
    runs = groupby(spans, lambda span: span.style)
    *joined, last = [Span("".join(span.text for span in run), style) for style, run in runs]
    return line(Span(label.ljust(LABEL), "faint"), *joined, last._replace(text=last.text.rstrip()))


def _known(hours: Cell, name: str) -> list[float]:
    return [value for hour in hours if (value := hour.readings.get(name)) is not None]


def _temperature_bars(hours: Sequence[Hour]) -> list[Bar | None]:
    """Wet hours take the colour of rain."""
    values = _known(hours, "temperature") or [0]
    low, spread = min(values), max(max(values) - min(values), FLATTEST)

    def bar(hour: Hour, degrees: float) -> Bar:
        style = "rain" if hour.wet else temperature_style(degrees) or "good"
        return Bar(0, (degrees - low) / spread, style)

    return [None if hour.temperature is None else bar(hour, hour.temperature) for hour in hours]


def _drawn(bars: Sequence[Bar | None], width: int) -> list[Line]:
    def block(bar: Bar | None, level: int) -> Span:
        eighths = 1 + round(bar.end * (HEIGHT * 8 - 1)) if bar else 0
        return Span(BLOCKS[max(0, min(8, eighths - level * 8))] * width, bar.style if bar else "")

    rows = ([block(bar, level) for bar in bars] for level in reversed(range(HEIGHT)))
    return [_row("", spans) for spans in rows if any(span.text.strip() for span in spans)]


def _sky(cell: Cell) -> str:
    hour = next((hour for hour in cell if hour.kind in FALLING), cell[0])
    word = hour.kind or hour.condition or MISSING
    return "sun" if word == "clear" and hour.daylight else SHORT_WORDS.get(word, word)


def _amount(cell: Cell, units: Units) -> str:
    amounts = _known(cell, "precipitation")
    if len(amounts) < len(cell):
        return MISSING
    return units.amount(sum(amounts), bare=True) if any(hour.wet for hour in cell) else "·"
