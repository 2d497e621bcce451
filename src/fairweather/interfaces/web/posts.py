"""What the page's forms and buttons ask for. Each becomes calls to the usual actions."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

from fairweather.core.actions import Nothing
from fairweather.core.calls import Call
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import Reply, Span, line
from fairweather.interfaces.web import samples
from fairweather.interfaces.web.conversation import Exchange
from fairweather.interfaces.web.views.settings import offered_setting
from fairweather.interfaces.web.visit import Visit
from fairweather.notices import delivery
from fairweather.tasks.finding.selection import by_name

CLEARS = {"when": "due"} | {name: name for name in ("project", "notes", "weather", "duration")}


class Said(TypedDict):
    text: str


class PostedAnswer(Said):
    exchange: int
    label: NotRequired[str]


class CallData(TypedDict):
    action: str
    args: dict[str, Any]


class Calls(TypedDict):
    calls: list[CallData]


class Undo(TypedDict):
    request: int


class Edit(TypedDict):
    """Only the fields that the user changed, so that other changes made meanwhile stand."""

    id: str
    title: NotRequired[str]
    when: NotRequired[str]
    project: NotRequired[str]
    tags: NotRequired[str]
    priority: NotRequired[Literal["1", "2", "3", "4"]]
    weather: NotRequired[str]
    duration: NotRequired[str]
    notes: NotRequired[str]


class NewValue(TypedDict):
    name: str
    value: str


def ask(visit: Visit, fields: Said) -> Exchange:
    return visit.conversation.ask(fields["text"])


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


def edit(visit: Visit, fields: Edit) -> Exchange:
    typed = {name: str(text).strip() for name, text in fields.items() if name != "id"}
    if typed.get("title") == "":
        raise FairweatherError("A task needs a title.")
    args: dict[str, Any] = {name: text for name, text in typed.items() if text}
    if emptied := [field for name, field in CLEARS.items() if typed.get(name) == ""]:
        args["clear"] = emptied
    if "priority" in typed:
        args["priority"] = int(typed["priority"])
    if "tags" in typed:
        args["tags"] = [tag for each in typed["tags"].split(",") if (tag := each.strip(" @"))]
        args["clear"] = [*emptied, "tags"]
    if not args:
        task = by_name(visit.ctx, fields["id"])
        return _told(visit, f"Nothing was changed in '{task.title}'.")
    return visit.conversation.press([Call("tasks.edit", args | {"ids": [fields["id"]]})])


def change_setting(visit: Visit, fields: NewValue) -> Exchange:
    ctx, text = visit.ctx, fields["value"].strip()
    setting, label = offered_setting(ctx, fields["name"])
    if setting.secret and fields["value"] and not text:  # spaces look like a value there
        raise FairweatherError(f"That is only spaces, so {label} is left as it was.")
    if setting.personal:
        return visit.conversation.press([Call("settings.set", dict(fields))])
    ctx.settings.set(setting, text or None)  # keys stay out of the journal
    outcome = "saved" if text else "removed" if setting.secret else "back to default"
    return _told(visit, f"{label}: {outcome}.")


def send_test(visit: Visit, fields: Nothing) -> Exchange:
    if visit.ctx.demo:
        raise FairweatherError("The demo sends no notifications.")
    attempts = delivery.send_test(visit.ctx)
    if not attempts:
        raise FairweatherError(
            "There is nowhere to send it. Turn on desktop notices, or add an address."
        )
    lines = [
        line(Span(f"{channel}: ", "strong"), Span(error or "sent", "bad" if error else "good"))
        for channel, error in attempts
    ]
    return visit.conversation.tell(Reply(0, None, {}, lines))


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
    "edit": (Edit, edit),
    "setting": (NewValue, change_setting),
    "samples": (Nothing, add_samples),
    "test": (Nothing, send_test),
}
