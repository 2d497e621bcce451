"""The settings that the page offers. A secret's value never reaches a template."""

from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.settings import PLACE, Setting, yes_or_no
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.places.place import Place

LABELS = {
    "place": "Home",
    "units": "Units",
    "free_hours": "Free hours",
    "desktop": "Desktop notices",
    "notify": "Notification addresses",
    "morning": "Morning reminders",
    "quiet_hours": "Quiet hours",
    "provider": "First choice",
    "openweathermap_api_key": "OpenWeatherMap key",
}


class Field(NamedTuple):
    name: str
    label: str
    value: str
    is_set: bool
    variable: str | None  # the one that overrides it
    fault: str | None


def page(visit: Visit) -> Shown:
    return {"fields": {name: _field(visit.ctx, name) for name in LABELS}}


def offered_setting(ctx: Context, name: str) -> tuple[Setting[Any], str]:
    if name not in LABELS:
        raise FairweatherError("Change that setting with `fairweather config`.")
    return ctx.registry.setting(name), LABELS[name]


def _field(ctx: Context, name: str) -> Field:
    setting, label = offered_setting(ctx, name)
    text, fault = ctx.settings.text(setting) or "", None
    value = "" if setting.secret else text
    try:
        read = ctx.settings.get(setting)
    except FairweatherError as error:
        fault = str(error)
    else:
        if setting.parse is yes_or_no:
            value = "on" if read else "off"
        elif setting is PLACE and (home := Place.from_ref(text)):
            value = home.full_name
    return Field(name, label, value, bool(text), ctx.settings.overriding_variable(setting), fault)
