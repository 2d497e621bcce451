"""Official warnings in a reply. The issuer's words are kept, and the issuer is named."""

from datetime import datetime

from fairweather.core.replies import Line, Span, line
from fairweather.places.place import Place
from fairweather.weather.alerts.alert import Alert
from fairweather.weather.alerts.checking import Checked
from fairweather.weather.sun import local_time
from fairweather.weather.units import Units
from fairweather.weather.wording import on_day

LONGEST_ADVICE = 400  # characters


def headline(alert: Alert, place: Place, now: float, units: Units) -> Line:
    def at(stamp: float) -> str:
        moment: datetime = local_time(stamp, place.zone)
        return f"{units.clock(moment)} {on_day(moment.date(), local_time(now, place.zone).date())}"

    when = f"from {at(alert.start)}" if alert.start and alert.start > now else "in force"
    when += f" until {at(alert.end)}" if alert.end else ""
    level = f" ({alert.severity.lower()})" if alert.rank else ""
    return line(
        Span(f"{alert.event}{level}", "bad" if alert.is_severe else "warn"),
        f", {when}. Issued by {alert.issuer.rstrip('.')}.",
    )


def in_full(alert: Alert, place: Place, now: float, units: Units) -> list[Line]:
    advice = alert.instruction
    if len(advice) > LONGEST_ADVICE:
        advice = advice[:LONGEST_ADVICE].rpartition(" ")[0] + " …"
    link = alert.link if alert.link.startswith(("https://", "http://")) else ""
    details = (text for text in (alert.headline, advice, link) if text and text != alert.event)
    return [headline(alert, place, now, units), *(line(f"  {text}") for text in details)]


def shortfall(found: Checked, place: Place) -> str:
    """Why silence would not mean that there are none; empty if it would."""
    if found.status == "not covered":
        return (
            f"{place.short_name} is not covered by my source of official warnings,"
            " so ask its national weather service."
        )
    more = "more " * bool(found.alerts)
    failed = f"I could not check for {more}official warnings in {place.short_name}: {found.reason}"
    return failed if found.status == "failed" else ""
