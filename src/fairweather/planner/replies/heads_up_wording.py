"""What is said of a task that the weather sets off."""

from fairweather.core import notices
from fairweather.measures.table import MEASURES
from fairweather.planner.replies import remarks, wording
from fairweather.planner.scheduling.fit import Prospects
from fairweather.planner.scheduling.heads_up import LULL, HeadsUp
from fairweather.tasks.wording import MOST_NAMED, quoted
from fairweather.weather.matching import overlapping
from fairweather.weather.units import units_of


def promise(outlook: Prospects, heads_up: HeadsUp) -> str:
    if not heads_up.spell:
        seen = "None is forecast so far." if outlook.hours(heads_up.need) else "I have no forecast."
        return f"{seen} I'll remind you in time when it is coming, whatever your free hours."
    if heads_up.at <= outlook.now:
        return f"Do it now: {_coming(outlook, heads_up)}."
    at = f"{wording.day_name(outlook, heads_up.at)} {outlook.local(heads_up.at):%H:%M}"
    return f"I'll remind you {at}, as {_coming(outlook, heads_up)}. I'll keep checking."


def tell_in_time(outlook: Prospects, heads_ups: list[HeadsUp]) -> None:
    """Once for each spell of the weather, however its times shift. Call it in a transaction."""
    ctx, due = outlook.ctx, []
    for each in heads_ups:
        if each.spell and each.at <= outlook.now:
            if each.spell[0] > remarks.last(ctx, key := f"ahead:{each.task.name}") + LULL:
                due.append(each)
            remarks.note(ctx, key, each.spell[1])
    texts = [f"Time for {quoted(e.task)}: {_coming(outlook, e)}." for e in due[:MOST_NAMED]]
    if len(due) > MOST_NAMED:
        texts.append(
            f"The weather calls for {len(due) - MOST_NAMED:,} more. Say 'what's on today'."
        )
    if due:
        about = " ".join(each.task.name for each in due[:MOST_NAMED])
        title = due[0].task.title if len(due) == 1 else "Before the weather turns"
        key = f"plan:ahead:{about}:{ctx.clock.stamp()}"
        notices.post(ctx, key, "\n".join(texts), title=title, requested=True, about=about)


def _coming(outlook: Prospects, heads_up: HeadsUp) -> str:
    """Such as "frost (down to -3°C) is forecast from Wed 14 Apr 02:00"."""
    assert heads_up.spell
    need, (start, end) = heads_up.need, heads_up.spell
    c, units = need.conditions, units_of(outlook.ctx)
    hours = overlapping(outlook.hours(need), start, end) or ()
    what: str = {"gale": "a gale", "storm": "a storm", "thunderstorm": "thunder"}.get(
        c.falling or "", c.falling or "that weather"
    )
    if c.limits and not c.falling and not c.alternatives:
        measure, side, limit = c.limits[0][:3]
        readings = [each for hour in hours if (each := hour.readings.get(measure)) is not None]
        peak = units.show(measure, (max if side == "min" else min)(readings, default=limit))
        name = MEASURES[measure].label
        if measure == "temperature":
            name = "heat" if side == "min" else "frost" if limit <= 0 else "cold"
        what = f"{name} ({'up' if side == 'min' else 'down'} to {peak})"
    if start <= outlook.now:
        return f"{what} is here until {wording.day_name(outlook, end)} {outlook.local(end):%H:%M}"
    return (
        f"{what} is forecast from {wording.day_name(outlook, start)} {outlook.local(start):%H:%M}"
    )
