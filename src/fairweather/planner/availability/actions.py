"""When and where the user is: free hours and trips."""

from datetime import date, timedelta

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.questions import NeedsAnswer, Question
from fairweather.core.replies import Result, Span, line
from fairweather.core.storage.journal import SETTINGS
from fairweather.language.time.durations import read_duration
from fairweather.language.time.wording import WEEKDAY_NAMES
from fairweather.places.place import Place
from fairweather.places.resolve import home_or_none
from fairweather.places.spelling import fold
from fairweather.places.trips import Trip, trip_on, trips
from fairweather.planner.availability.free_hours import change_week, describe_period, describe_week
from fairweather.planner.manifest import FREE_HOURS, Destination, HoursWords, Outing
from fairweather.planner.replies import remarks
from fairweather.planner.scheduling.fit import free_week
from fairweather.tasks import moments
from fairweather.tasks.dates import read_when
from fairweather.weather.wording import short_day

RESETS = {"reset", "default", "defaults", "forget", "clear"}


def hours(ctx: Context, args: HoursWords) -> Result:
    if words := args.get("words", "").strip():
        _save(ctx, _hours_text(ctx, words))
        remarks.first_time(ctx, "free hours")
    week = free_week(ctx)
    lines = [line(f"Your free hours are {'now ' * bool(words)}{describe_week(week)}.")]
    if not week.after_dark:
        note = 'Slots keep to daylight unless you say "I\'m free even after dark".'
        lines.append(line(Span(note, "faint")))
    if words:
        lines += ctx.settings.override_warning(FREE_HOURS)
    days = zip(WEEKDAY_NAMES, week.days, strict=True)
    data = {name.lower(): list(map(describe_period, periods)) for name, periods in days}
    return Result({"free_hours": data}, lines)


def trip(ctx: Context, args: Outing) -> Result:
    if not args:
        listing = [line(f"{_describe(ctx, each)}.") for each in _coming(ctx)]
        return Result(_data(ctx), listing or [line("You have no trips coming.")])
    place = Place.from_ref(args.get("place", ""))
    if not place:
        raise NeedsAnswer(Question("Where will you be?", blank="place"))
    if place == home_or_none(ctx):
        raise FairweatherError(f'{place.name} is home. To end a trip, say "I\'m back home".')
    if not args.get("when"):
        raise NeedsAnswer(Question(f"Which days are you in {place.short_name}?", blank="when"))
    first, last = _days(ctx, args["when"])
    for old in _coming(ctx):  # saying it again corrects the days
        if old.place == place and old.first_day <= last and first <= old.last_day:
            ctx.journal.remove("trips", old.id)
    row = {"place": place.ref, "first_day": str(first), "last_day": str(last)}
    added = Trip(ctx.journal.insert("trips", row), place, first, last)
    effect = "On those days the weather and the brief are for there, and I plan nothing at home."
    return Result(
        _data(ctx), [line(f"Trip noted: {_describe(ctx, added)}."), line(Span(effect, "faint"))]
    )


def end_trip(ctx: Context, args: Destination) -> Result:
    today, words = ctx.clock.today(), args.get("place", "")
    named = Place.from_ref(words)
    wanted = fold(named.name if named else words)
    matching = [each for each in _coming(ctx) if wanted in fold(each.place.full_name)]
    if args.get("back") and not trip_on(ctx, today):
        return Result(
            _data(ctx), [line("Welcome back. No trip was under way, so nothing changes.")]
        )
    if not matching:
        raise FairweatherError(f"You have no trip{f' to {words}' * bool(words)} now or coming.")
    ended = present if (present := trip_on(ctx, today)) and present in matching else matching[0]
    if ended.first_day < today:
        ctx.journal.update("trips", ended.id, {"last_day": str(today - timedelta(days=1))})
        return Result(_data(ctx), [line(f"Your trip to {ended.place.short_name} is over.")])
    ctx.journal.remove("trips", ended.id)
    return Result(_data(ctx), [line(f"Trip cancelled: {_describe(ctx, ended)}.")])


def _hours_text(ctx: Context, words: str) -> str | None:
    if RESETS.intersection(words.lower().split()):
        return None
    try:
        week = change_week(free_week(ctx), words)
    except ValueError as error:
        raise NotUnderstood(f"I can't read '{words}'. Free hours {error}.") from error
    if not any(week.days):
        raise FairweatherError("That would leave no free hours at all, so I changed nothing.")
    return describe_week(week)


def _save(ctx: Context, text: str | None) -> None:
    if (old := ctx.settings.stored(FREE_HOURS.name)) != text:
        ctx.journal.record(SETTINGS, FREE_HOURS.name, "value", old, text)
        ctx.settings.set(FREE_HOURS, text)


def _days(ctx: Context, words: str) -> tuple[date, date]:
    today, zone = ctx.clock.today(), ctx.clock.zone
    if length := read_duration(words):
        return today, today + timedelta(days=max(length.days - 1, 0))
    said = read_when(ctx, words, "weather")
    if said.repeat:
        raise FairweatherError("A trip has one stretch of days, such as 'Tuesday to Friday'.")
    last = moments.local_day(said.end or said.start or today, zone)
    from_today = said.deadline or words.lower().startswith(("until ", "till ", "through "))
    first = today if from_today else moments.local_day(said.start or today, zone)
    if last < today:
        raise FairweatherError(f"Those days ended {short_day(last, today)}.")
    return first, last


def _coming(ctx: Context) -> list[Trip]:
    return [each for each in trips(ctx) if each.last_day >= ctx.clock.today()]


def _describe(ctx: Context, trip: Trip) -> str:
    ends = (short_day(day, ctx.clock.today()) for day in (trip.first_day, trip.last_day))
    return f"{trip.place.full_name}, {' to '.join(dict.fromkeys(ends))}"


def _data(ctx: Context) -> dict[str, object]:
    rows = [
        {"place": t.place.to_data(), "first_day": str(t.first_day), "last_day": str(t.last_day)}
        for t in _coming(ctx)
    ]
    return {"trips": rows}
