"""What the page's forms and buttons ask for. Each becomes calls to the usual actions."""

from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

from fairweather.core.actions import Nothing
from fairweather.core.calls import Call
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Reply, Span, capital, line
from fairweather.interfaces.web import box, editing, hours_grid, samples
from fairweather.interfaces.web.box import Said
from fairweather.interfaces.web.conversation import Exchange
from fairweather.interfaces.web.views import settings
from fairweather.interfaces.web.visit import Visit
from fairweather.notices import delivery, inbox
from fairweather.notices.manifest import NOTIFY
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.manifest import CALENDARS
from fairweather.tasks.finding.selection import by_name
from fairweather.weather.manifest import OPENWEATHERMAP_API_KEY, PROVIDER


class PostedAnswer(TypedDict):
    text: str
    exchange: int
    label: NotRequired[str]


class CallData(TypedDict):
    action: str
    args: dict[str, Any]


class Calls(TypedDict):
    calls: list[CallData]


class Undo(TypedDict):
    request: int


class NoticeRange(TypedDict):
    first: int
    last: int


class NewValue(TypedDict):
    name: str
    value: str


class Addresses(TypedDict, total=False):
    value: str  # typed and not yet saved


class Grid(TypedDict):
    free: list[str]


def ask(visit: Visit, fields: Said) -> Exchange:
    calls = box.own_calls(visit, fields)
    return visit.conversation.ask(fields["text"], box.screen_of(fields), calls)


def answer(visit: Visit, fields: PostedAnswer) -> Exchange:
    text = fields["text"]
    return visit.conversation.answer(fields["exchange"], text, fields.get("label") or text)


def clear(visit: Visit, fields: Nothing) -> None:
    visit.conversation.clear()


def call(visit: Visit, fields: Calls) -> Exchange:
    calls = [Call(**each) for each in fields["calls"]]
    if not calls:
        raise FairweatherError("That request names no action.")
    for each in calls:
        visit.ctx.registry.action(each.action)
    return visit.conversation.press(calls)


def undo(visit: Visit, fields: Undo) -> Exchange:
    """The button beside a confirmation reverses that request or none."""
    if visit.last_request() != fields["request"]:
        raise FairweatherError("That is no longer your last change, so nothing was undone.")
    return visit.conversation.press([Call("history.undo", {})])


def edit(visit: Visit, fields: editing.Edit) -> Exchange:
    task = by_name(visit.ctx, fields["id"])
    if calls := editing.calls_for(task.to_data(visit.ctx.clock), fields):
        return visit.conversation.press(calls)
    return _told(visit, f"Nothing was changed in '{task.title}'.")


def change_chosen(visit: Visit, fields: editing.Chosen) -> Exchange:
    return visit.conversation.press([editing.call_for_chosen(fields)])


def use_hour(visit: Visit, fields: editing.ChosenHour) -> Exchange:
    return visit.conversation.press([editing.call_for_hour(fields, visit.ctx.clock)])


def mark_read(visit: Visit, fields: NoticeRange) -> None:
    inbox.mark_read(visit.ctx, fields["first"], fields["last"])


def change_setting(visit: Visit, fields: NewValue) -> Exchange:
    ctx, text = visit.ctx, fields["value"].strip()
    setting, label = settings.offered_setting(ctx, fields["name"])
    if setting.secret and fields["value"] and not text:  # spaces look like a value there
        raise FairweatherError(f"That is only spaces, so {label} is left as it was.")
    if setting.personal:
        return visit.conversation.press([Call("settings.set", dict(fields))])
    ctx.settings.set(setting, text or None)  # keys stay out of the journal
    outcome = "saved" if text else "removed" if setting.secret else "back to default"
    lines = [line(f"{label}: {outcome}.")]
    if setting is CALENDARS:
        lines += read_diary(ctx).warnings()
    if setting in (PROVIDER, OPENWEATHERMAP_API_KEY) and settings.lacks_key(ctx):
        lines.append(line(Span(settings.NO_KEY, "warn")))
    return visit.conversation.tell(Reply(0, None, {}, lines))


def save_grid(visit: Visit, fields: Grid) -> Exchange:
    words = hours_grid.in_words(visit.ctx, fields["free"])
    return change_setting(visit, {"name": "free_hours", "value": words})


def send_test(visit: Visit, fields: Addresses) -> Exchange:
    if visit.ctx.demo:
        raise FairweatherError("The demo sends no notifications.")
    typed = fields.get("value", "").strip()
    attempts = delivery.send_test(visit.ctx, NOTIFY.read(typed, saving=True) if typed else None)
    if not attempts:
        raise FairweatherError(
            "There is nowhere to send it. Turn on desktop notices, or add an address."
        )
    lines = [
        line(Span(f"{capital(name)}: "), Span(error or "sent", "bad" if error else "good"))
        for name, error in attempts
    ]
    unsaved = [line(Span("What you typed is not saved yet.", "warn"))] if typed else []
    return visit.conversation.tell(Reply(0, None, {}, lines + unsaved))


def add_samples(visit: Visit, fields: Nothing) -> Exchange:
    if not visit.ctx.demo:
        raise FairweatherError("Sample tasks are for `fairweather --demo web`.")
    exchange = visit.conversation.press(samples.CALLS)
    return _told(visit, samples.ADDED) if exchange.reply.ok else exchange


def _told(visit: Visit, text: str) -> Exchange:
    return visit.conversation.tell(Reply(0, None, {}, [line(text)]))


POSTS: dict[str, tuple[type, Callable[[Visit, Any], Exchange | None]]] = {
    "ask": (Said, ask),
    "answer": (PostedAnswer, answer),
    "clear": (Nothing, clear),
    "call": (Calls, call),
    "undo": (Undo, undo),
    "edit": (editing.Edit, edit),
    "chosen": (editing.Chosen, change_chosen),
    "hour": (editing.ChosenHour, use_hour),
    "read": (NoticeRange, mark_read),
    "grid": (Grid, save_grid),
    "setting": (NewValue, change_setting),
    "samples": (Nothing, add_samples),
    "test": (Addresses, send_test),
}
