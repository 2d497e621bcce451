"""A report: the watch's action, run afresh, and whether its answer is news."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.layout import by_permanent_id
from fairweather.core.replies import Line
from fairweather.watches.store import Watch
from fairweather.watches.subjects import TRAVEL, WEATHER

THINGS_TO_DO = 5
NOTICEABLE = 2  # °C
# These differ from run to run while the answer stays the same.
INCIDENTAL = {"fetched_at", "stale", "source", "sources", "current", "hours"}


class Finding(NamedTuple):
    """What one run found. `lines` are kept as the last result, and sent if they are `news`."""

    lines: Sequence[Line]
    news: bool
    told: Any
    stale: bool = False
    topic: str | None = None  # it supersedes earlier findings on this
    urgent: bool = False  # it passes quiet hours


class Report(NamedTuple):
    lines: Sequence[Line]
    gist: Any
    stale: bool


def call_for(watch: Watch) -> Call:
    call = watch.call.with_args({"rivals": None}) if watch.call.action == WEATHER else watch.call
    if call.action not in (TRAVEL, "travel.sights"):
        return call
    if call.action == TRAVEL and watch.schedule.is_frequent and "when" not in call.args:
        call = call.with_args({"when": "right now"})
    if watch.only_on_change:
        return call
    offset = watch.run.runs * call.args.get("count", THINGS_TO_DO)
    return call.with_args({"offset": offset, "cycle": True})


def answer(ctx: Context, call: Call) -> Report:
    ctx.read_only = True
    result = perform(ctx, call)
    return Report(
        by_permanent_id(result.lines), _gist(call, result.data), result.data.get("stale") is True
    )


def report(watch: Watch, found: Report) -> Finding:
    if not watch.only_on_change:
        return Finding(found.lines, True, None, found.stale)
    news = watch.told is None or _differs(watch.told, found.gist)
    return Finding(found.lines, news, found.gist if news else watch.told, found.stale)


def _gist(call: Call, data: Mapping[str, Any]) -> dict[str, Any]:
    """What a person would call the answer: the winner, the yes or no, the sky and the warmth."""
    if call.action == TRAVEL:
        return {"best": [each["place"] for each in (*data["ranking"][:1], *data["regions"])]}
    if call.action != WEATHER:
        return dict(_without_incidentals(data))
    if "answer" in data:
        return {"answer": data["answer"]}
    if "air" in data and call.args.get("topic") == "air":
        return {"air": data["air"]["level"]}
    periods = [data["current"]] if "current" in data else data["days"]
    return {
        "skies": [period["condition"] for period in periods],
        "degrees": [each.get(name) for each in periods for name in ("temperature", "low", "high")],
    }


def _without_incidentals(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {k: _without_incidentals(v) for k, v in data.items() if k not in INCIDENTAL}
    return list(map(_without_incidentals, data)) if isinstance(data, list | tuple) else data


def _differs(told: dict[str, Any], gist: dict[str, Any]) -> bool:
    """Against what was last told, so that a slow drift is news in the end."""
    if told.keys() != gist.keys() or told.keys() != {"skies", "degrees"}:
        return told != gist
    return told["skies"] != gist["skies"] or any(
        abs(old - new) >= NOTICEABLE
        for old, new in zip(told["degrees"], gist["degrees"], strict=True)
        if old is not None and new is not None
    )
