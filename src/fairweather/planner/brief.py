"""The day on one screen: its weather, what is due and overdue, and the planned slots."""

from datetime import date, timedelta

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import NeedsAnswer, Question
from fairweather.core.replies import Line, Result, Span, Style, line
from fairweather.language.time.wording import WEEKDAY_NAMES
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.places.resolve import default_place
from fairweather.planner.agenda import day_weather, event_data, events_on, fixtures
from fairweather.planner.availability import busy_time
from fairweather.planner.calendars.diary import read_diary
from fairweather.planner.manifest import BriefDay, DayWeather
from fairweather.planner.replies.news import news_lines
from fairweather.planner.scheduling.replanning import replan
from fairweather.tasks import moments
from fairweather.tasks.dates import read_days
from fairweather.tasks.finding import queries
from fairweather.tasks.finding.queries import Page
from fairweather.tasks.finding.selection import show_rows
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.task import Task
from fairweather.tasks.wording import row
from fairweather.weather.alerts.brief import alert_lines
from fairweather.weather.commute import commute_lines
from fairweather.weather.hazards import hazard_lines
from fairweather.weather.memory import TEMPERATURES
from fairweather.weather.model import Forecast, days_from
from fairweather.weather.units import units_of
from fairweather.weather.wording import day_summary, short_day, source_lines

MOST = {"overdue": 5, "due": 10, "slots": 6, "waiting": 3}
HEADINGS: dict[str, tuple[str, Style]] = {
    "overdue": ("Overdue", "bad"),
    "due": ("Due", "strong"),
    "slots": ("Planned", "strong"),
    "waiting": ("Waiting for a slot", "strong"),
}
MOST_NEWS = 5


def brief(ctx: Context, args: BriefDay) -> Result:
    today = ctx.clock.today()
    first, last = read_days(ctx, args["when"]) if args.get("when") else (today, today)
    if last < today:
        raise FairweatherError("The brief is for today or a day to come.")
    day = max(first or today, today)
    place, question = _place(ctx, day)
    plan, changes, _, skipped = replan(ctx, also=[place] if place else [])
    news = [*skipped, *news_lines(plan.outlook, [*changes.values()])]
    forecast = plan.outlook.forecasts.get(place) if place else None
    sections = _sections(ctx, day, last)
    tasks = [task for page in sections.values() for task in page.tasks]
    show_rows(ctx, tasks)
    ctx.memory[TOUCHED] = [task.id for task in tasks]
    lines = [line(Span(f"{WEEKDAY_NAMES[day.weekday()]} {day.day} {day:%B}", "strong"))]
    if forecast:
        units = units_of(ctx)
        lines += day_summary(forecast, day, units)
        lines += hazard_lines(forecast, forecast.at(day), forecast.at(day, 24), units)
        lines += commute_lines(ctx, forecast, day, units)
    elif place:
        lines.append(line(Span(str(plan.trouble or f"No forecast for {place.name}."), "warn")))
    lines += alert_lines(ctx, place) if place else []
    days = days_from(day, min(last, day + timedelta(days=6)))
    diary = read_diary(ctx, (day, days[-1]), offline=True)
    for each in days:
        if on := [shown for _, shown in fixtures(ctx, diary, each)]:
            lines += [line(), line(Span(f"On {short_day(each, today)}", "strong")), *on]
    lines += plan.outlook.diary.warnings()
    lines += _task_lines(ctx, sections, day, last)
    if news:
        lines += [line(), *(line(Span(text, "warn")) for text in news[:MOST_NEWS])]
    if len(news) > MOST_NEWS:
        lines.append(line(Span("There is more in your inbox.", "faint")))
    if credit := source_lines(plan.outlook.forecasts.values()):
        lines += [line(), *credit]
    listed = {name: page.tasks for name, page in sections.items()} | {"tasks": tasks}
    data = {name: [task.to_data(ctx.clock) for task in each] for name, each in listed.items()}
    weather = _weather(ctx, forecast, day) if forecast else None
    events = [event_data(ctx, event) for event in events_on(ctx, diary, day)]
    return Result({"date": str(day), "weather": weather, "events": events, **data}, lines, question)


def _place(ctx: Context, day: date) -> tuple[Place | None, Question | None]:
    """The tasks are worth showing even if the place can't be told."""
    try:
        return default_place(ctx, day), None
    except NeedsAnswer as error:
        return None, error.question._replace(text=f"For the weather: {error.question.text}")


def _sections(ctx: Context, day: date, last: date) -> dict[str, Page]:
    """A task stands once: under its deadline if that is here, and else under its slot."""
    zone = ctx.clock.zone
    overdue = queries.open_tasks(ctx, {"state": "overdue"}, MOST["overdue"])
    found = queries.open_tasks(
        ctx, {"due": {"since": str(day), "until": str(last)}}, queries.EVERYTHING
    ).tasks
    due = [task for task in found if not task.is_overdue(ctx.clock)]
    shown = {task.id for task in (*overdue.tasks, *due[: MOST["due"]])}
    rest = [
        t for t in busy_time.followed(ctx) if not busy_time.rain_excuses(t) and t.id not in shown
    ]
    slots = [t for t in rest if t.planned and moments.local_day(t.planned.end, zone) >= day]
    slots.sort(key=lambda task: task.planned or ())
    waiting = sorted((t for t in rest if not t.planned), key=lambda task: task.sort_key(zone))
    others: dict[str, list[Task]] = {"due": due, "slots": slots, "waiting": waiting}
    pages = {name: Page(tasks[: MOST[name]], len(tasks)) for name, tasks in others.items()}
    return {"overdue": overdue, **pages}


def _task_lines(ctx: Context, sections: dict[str, Page], day: date, last: date) -> list[Line]:
    days = " to ".join(dict.fromkeys(short_day(each, ctx.clock.today()) for each in (day, last)))
    width = len(str(sum(len(page.tasks) for page in sections.values())))
    lines, number = [], 0
    for name, page in sections.items():
        heading, style = HEADINGS[name]
        if page.tasks:
            lines += [line(), line(Span(f"{heading} {days}" if name == "due" else heading, style))]
        elif name == "due":
            lines += [line(), line(f"Nothing {'else ' * bool(number)}is due {days}.")]
        for task in page.tasks:
            number += 1
            shown = task._replace(weather=None, start=None) if task.planned else task
            lines.append(row(ctx, f"{number:>{width}}", shown))
        if more := page.total - len(page.tasks):
            lines.append(line(Span(f"and {more:,} more", "faint")))
    return lines


def _weather(ctx: Context, forecast: Forecast, day: date) -> DayWeather | None:
    ctx.memory[LAST_PLACES] = [forecast.place.ref]
    if weather := day_weather(forecast, day):
        ctx.memory[TEMPERATURES] = [
            each for each in (weather["low"], weather["high"]) if each is not None
        ]
    return weather
