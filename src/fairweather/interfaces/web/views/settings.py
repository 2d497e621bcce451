"""The settings that the page offers. A secret's value never reaches a template."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import capital, counted
from fairweather.core.settings import PLACE, Setting, yes_or_no
from fairweather.interfaces.web import hours_grid
from fairweather.interfaces.web.visit import Shown, Visit
from fairweather.interfaces.web.wording import LABELS
from fairweather.notices import delivery
from fairweather.notices.channels import channels
from fairweather.places.place import Place
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.manifest import CALENDARS
from fairweather.weather.manifest import OPENWEATHERMAP_API_KEY, PROVIDER
from fairweather.weather.providers.catalog import OPENWEATHERMAP, services

NO_KEY = "OpenWeatherMap needs a key, so another service answers until you add one."


class Field(NamedTuple):
    name: str
    label: str
    value: str
    is_set: bool
    variable: str | None  # the one that overrides it
    fault: str | None
    understood: str


class Health(NamedTuple):
    name: str
    state: str
    tone: str = ""
    detail: str = ""


def page(visit: Visit) -> Shown:
    ctx = visit.ctx
    return {
        "fields": {name: _field(ctx, name) for name in LABELS},
        "grid": hours_grid.cells(ctx),
        "channels": _unless_unreadable(_channels(ctx)),
        "calendars": _unless_unreadable(_calendars(ctx)),
        "services": _unless_unreadable(_services(ctx)),
    }


def offered_setting(ctx: Context, name: str) -> tuple[Setting[Any], str]:
    if name not in LABELS:
        raise FairweatherError("That setting can only be changed in a terminal.")
    return ctx.registry.setting(name), LABELS[name]


def lacks_key(ctx: Context) -> bool:
    is_chosen = ctx.settings.get(PROVIDER) == OPENWEATHERMAP.key
    return is_chosen and not ctx.settings.get(OPENWEATHERMAP_API_KEY)


def _field(ctx: Context, name: str) -> Field:
    setting, label = offered_setting(ctx, name)
    text, fault, understood = ctx.settings.text(setting) or "", None, ""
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
        elif setting.describe and not setting.secret:
            understood = setting.describe(read)
    variable = ctx.settings.overriding_variable(setting)
    return Field(name, label, value, bool(text), variable, fault, understood)


def _unless_unreadable(found: Iterator[Health]) -> list[Health]:
    try:
        return list(found)
    except FairweatherError as error:
        return [Health("A setting", "Can't be read", "bad", str(error))]


def _channels(ctx: Context) -> Iterator[Health]:
    for channel in channels(ctx):
        name, record = capital(channel.name), delivery.record_of(ctx, channel)
        if record and record.failures:
            tries = counted(record.failures, "try", "tries")
            yield Health(name, "Failing", "bad", f"{record.error} ({tries})")
        elif record and record.tried_at:
            yield Health(name, "Working", "good")
        else:
            yield Health(name, "Not tried yet")


def _calendars(ctx: Context) -> Iterator[Health]:
    if count := len(ctx.settings.get(CALENDARS)):
        diary, name = read_diary(ctx, offline=True), counted(count, "calendar")
        if diary.troubles:
            yield Health(name, "Needs attention", "warn", " ".join(diary.troubles))
        else:
            events = counted(len(diary.events), "event")
            yield Health(name, "Read", "good", f"{events} in the coming month")


def _services(ctx: Context) -> Iterator[Health]:
    failing = {each.service: each for each in ctx.http.all_failing()}
    if lacks_key(ctx):
        yield Health(OPENWEATHERMAP.name, "No key", "warn", NO_KEY)
    for name in dict.fromkeys([*(service.name for _, service in services(ctx)), *failing]):
        if fault := failing.get(name):
            times = counted(fault.failures, "time")
            yield Health(name, "Failing", "bad", f"It {fault.reason} ({times} in a row).")
        else:
            yield Health(name, "No faults", "good")
