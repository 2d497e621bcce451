"""The US National Weather Service's warnings."""

from typing import Any

from fairweather.core.context import Context
from fairweather.core.replies import one_line
from fairweather.places.place import Place
from fairweather.weather.alerts.alert import Alert, instant, severity_of
from fairweather.weather.manifest import NWS_URL
from fairweather.weather.providers.catalog import contact_headers, service_with_contact
from fairweather.weather.providers.limits import Budget
from fairweather.weather.providers.readings import reading

NAME = "The National Weather Service"
PAGE = "https://www.weather.gov"


def fetch(ctx: Context, place: Place, budget: Budget) -> list[Alert]:
    """To about a kilometre: it matches the point itself, and a tornado's polygon is small."""
    service = service_with_contact(ctx, NAME, ctx.settings.get(NWS_URL))
    query = {"point": f"{place.latitude:.2f},{place.longitude:.2f}", "status": "actual"}
    headers = {"Accept": "application/geo+json", **contact_headers(ctx)}
    reply = ctx.http.get(service, "/alerts/active", query, headers=headers, seconds=budget.left)
    with reading(ctx, service):
        features = ctx.http.json_of(service, reply)["features"]
        fields = [each["properties"] for each in features]
        return [_alert(each) for each in fields if each["status"] == "Actual"]


def _alert(fields: dict[str, Any]) -> Alert:
    def text(name: str) -> str:
        return one_line(fields.get(name) or "")

    message = Alert(text("id"), [each["identifier"] for each in fields.get("references") or ()])
    if text("messageType") == "Cancel" or text("urgency") == "Past":
        return message
    return message._replace(
        event=text("event"),
        severity=severity_of(text("severity")),
        start=instant(text("onset") or text("effective")),
        end=instant(text("ends") or text("expires")),  # `expires` is only the message's end
        issuer=text("senderName") or NAME,
        headline=text("headline"),
        instruction=text("instruction"),
        link=PAGE,
    )
