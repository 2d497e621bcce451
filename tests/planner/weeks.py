"""Seeded weeks of weather, events and tasks, and a judge of plans that uses no planner code."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import combinations

from fairweather.tasks.store import TaskStore
from tests.planner.skies import MILD
from tests.support.calendars import calendar, event
from tests.support.clock import TurnedClock
from tests.support.users import User, environment

HOUR = 3600
MONDAY = datetime(2027, 6, 6, 23, tzinfo=UTC).timestamp()  # midnight in London
# Each condition's test of an hour, and the dry hours that it wants afterwards.
WISHES = {
    None: (lambda w: True, 0),
    "when it's dry": (lambda w: w["rain"] == 0, 0),
    "when it's windy": (lambda w: w["wind"] >= 20 and w["rain"] < 4, 0),
    "when it's dry and above 15": (lambda w: w["rain"] == 0 and w["temperature"] > 15, 0),
    "when it stays dry for 4 hours after": (lambda w: w["rain"] == 0, 4),
}
MINUTES = (15, 30, 30, 45, 60, 60, 60, 90, 120, 120, 180, 240)


def user_in(folder, services):
    user = User(environment(folder, services) | {"FAIRWEATHER_PLACE": "London"}, TurnedClock())
    user.clock.set("2027-06-07T07:00")
    return user


def utc(timestamp):
    return datetime.fromtimestamp(timestamp, UTC)


def _task(rng, number, last_day):
    words = rng.choice([*WISHES, "when it's dry"])
    return {
        "title": f"job {number}",
        "uid": f"job-{number}",
        "duration": rng.choice(MINUTES),
        "due": None if last_day is None else date(2027, 6, 7) + timedelta(last_day),
        "weather": words and {"words": words},
        "slot_wishes": None if words else {"wanted": True},
    }


def fill_with_tasks(user, count):
    """Half have a deadline within two months, and one in ten follows another."""
    rng = random.Random(count)
    with user.context("import") as ctx, ctx.journal.writing():
        for n in range(count):
            task = _task(rng, n, rng.choice([None, rng.randrange(60)]))
            after = {f"job-{rng.randrange(n)}": 0} if n and rng.random() < 0.1 else None
            TaskStore(ctx).insert(task | {"blockers": after})


class Week:
    """From Monday 7 June 2027, in the usual free hours. Every task is due within it."""

    def __init__(self, seed, user, standin, tasks=None):
        rng = random.Random(seed)
        standin.follow(user.clock)
        user.clock.set("2027-06-07T07:00")
        self.weather, rules = [], []
        while len(self.weather) < 8 * 24:
            now = {"rain": rng.choice([0, 0, 0, 0, 1, 5]), "wind": rng.choice([5, 25])}
            now["temperature"] = rng.choice([12, 20, 20])
            first = utc(MONDAY + len(self.weather) * HOUR)
            self.weather += [now] * rng.randint(2, 9)
            last = utc(MONDAY + len(self.weather) * HOUR)
            rules.append({"from": first.isoformat(), "to": last.isoformat(), **now})
        standin.scenario(weather=[MILD, *rules])
        self.events = []
        for _ in range(rng.randint(2, 8)):
            start = MONDAY + (rng.choice([*range(7), 5, 6]) * 24 + rng.randint(16, 38) / 2) * HOUR
            self.events.append((start, start + rng.choice([0.5, 1, 2, 3]) * HOUR))
        stamps = ([f"{utc(edge):%Y%m%dT%H%M%SZ}" for edge in span] for span in self.events)
        file = user.wiring.folders.settings_file.with_name("week.ics")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(calendar(*(event(f"event {n}", *e) for n, e in enumerate(stamps))))
        user.environ["FAIRWEATHER_CALENDARS"] = str(file)
        self.tasks = {}
        with user.context("import") as ctx, ctx.journal.writing():
            for n in range(1, (rng.randint(10, 40) if tasks is None else tasks) + 1):
                task = _task(rng, n, rng.choice([*range(7), 5, 6, 6, 6]))
                if n > 1 and rng.random() < 0.2:
                    task["blockers"] = {f"job-{rng.randrange(1, n)}": rng.choice([0, 0, 120, 1440])}
                self.tasks[TaskStore(ctx).insert(task)] = task

    def breaches(self, plan):
        """`plan` holds the periods of each task that was placed, by its id."""
        found = [(key, flaw) for key in plan for flaw in self._flaws(key, plan)]
        every = [span for spans in plan.values() for span in spans]
        return found + [pair for pair in combinations(every, 2) if _overlap(*pair)]

    def _flaws(self, key, plan):
        task, spans = self.tasks[key], plan[key]
        suits, dry_after = WISHES[task["weather"] and task["weather"]["words"]]
        if sum(end - start for start, end in spans) != task["duration"] * 60:
            yield "length"
        for uid, gap in task.get("blockers", {}).items():
            before = plan.get(int(uid.removeprefix("job-")))
            if not before or before[-1][1] + gap * 60 > spans[0][0]:
                yield "order"
        for start, end in spans:
            day, hour = divmod((start - MONDAY) / HOUR, 24)
            if hour < (17.5 if day < 5 else 8) or hour + (end - start) / HOUR > 20:
                yield "free hours"
            if day > task["due"].day - 7:
                yield "deadline"
            if any(_overlap((start, end), each) for each in self.events):
                yield "calendar"
            after = self._hours(end, end + dry_after * HOUR) if dry_after else []
            if not all(map(suits, self._hours(start, end))) or any(w["rain"] for w in after):
                yield "weather"

    def _hours(self, start, end):
        return self.weather[int((start - MONDAY) // HOUR) : -int((MONDAY - end) // HOUR)]


def _overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]
