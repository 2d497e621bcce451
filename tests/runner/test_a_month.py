"""Thirty seeded days with a changing forecast, outages, restarts and the clocks going forward."""

import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from fairweather.core import notices
from fairweather.runner.passes import Runner
from tests.support.living import MILD
from tests.support.weather_standin import World, daylight

HOUR, BLOCK, DAY = 3600, 6 * 3600, 86400
START = datetime(2027, 3, 10, 9, tzinfo=UTC)
FROSTS = [datetime(2027, 3, day, 2, tzinfo=UTC).timestamp() for day in (14, 21, 28)]
# A job's words, its hours, and the dry hours that must follow it.
JOBS = [
    ("when it's dry", 1, 0),
    ("when it's dry", 2, 0),
    ("when it stays dry for 6 hours after", 3, 6),
]
OUTAGES = [{"open-meteo": "500"}, {"open-meteo": "html", "met": "429"}]


class Sky(World):
    """Rain falls in six-hour blocks, which every provider can express, and they come and go."""

    def __init__(self, rng):
        super().__init__({})
        first = int(START.timestamp()) // BLOCK
        self.wet = {block for block in range(first, first + 200) if rng.random() < 0.3}

    def hour(self, lat, lon, t):
        rise, fall = daylight(lat, lon, t)
        frosty = any(start <= t < start + 5 * HOUR for start in FROSTS)
        rain = 2.0 * (t // BLOCK in self.wet and not frosty)
        return MILD | {"temperature": -4 if frosty else 10, "rain": rain, "day": rise <= t < fall}

    def rains(self, start, end):
        hours = range(int(start) // HOUR * HOUR, int(end), HOUR)
        return any(self.hour(51.5, 0, t)["rain"] for t in hours)


class Month:
    def __init__(self, life, standin, phone, seed):
        self.life, self.user, self.clock, self.phone = life, life.user, life.clock, phone
        self.rng = random.Random(seed)
        standin.server.world = self.sky = Sky(self.rng)
        self.clock.set(START.isoformat())
        self.runner = Runner(self.user.wiring)
        self.told = []  # (when, text)
        self.passes = []
        self.dues, self.jobs, self.slots = {}, {}, {}
        self.seen = Counter()

    @property
    def now(self):
        return self.clock.timestamp()

    def live(self):
        rng = self.rng
        while self.now < START.timestamp() + 30 * DAY:
            self.change_the_world()
            self.move_on()
            if rng.random() < 0.3:
                self.runner = Runner(self.user.wiring)
            self.take_a_pass()
            self.check_slots()
            self.act()
        self.phone.refuses = lambda message: False
        self.clock.set("2027-04-10T07:10")
        self.take_a_pass()

    def change_the_world(self):
        rng = self.rng
        if rng.random() < 0.4:
            self.sky.wet ^= {int(self.now) // BLOCK + rng.randrange(1, 10)}
        if rng.random() < 0.2:
            self.sky.scenario["faults"] = (
                {} if self.sky.scenario.get("faults") else rng.choice(OUTAGES)
            )
        down = rng.random() < 0.2
        self.phone.refuses = lambda message: down

    def move_on(self):
        """By more than the hour for which a forecast or a failure is remembered."""
        step = 60 * self.rng.choice([70, 100, 180, 300, 300, 420, 1100])
        soon = [start - 600 - self.now for start, _ in self.slots.values()]
        self.clock.advance(seconds=min([step, *(wait for wait in soon if wait > 3900)]))

    def take_a_pass(self):
        assert self.runner.run_once() == []
        self.passes.append(self.now)
        news = self.life.news()
        self.told += [(self.now, text) for text in news]
        if self.rng.random() < 0.15:
            assert self.life.at() == [], "a second runner must find nothing to add"
        before, self.slots = self.slots, self.read_slots()
        for name, (start, end) in self.slots.items():
            title = f"'{self.jobs[name][0]}'"
            moved = sum(text.startswith(f"{title} moved to") for text in news)
            assert moved == (name in before and before[name] != (start, end))
            self.seen["moves"] += moved

    def read_slots(self):
        tasks = self.user.do("tasks.list", project="garden").data["tasks"]
        return {
            task["id"]: tuple(
                datetime.fromisoformat(t).timestamp() for t in task["planned"].values()
            )
            for task in tasks
            if task["planned"]
        }

    def check_slots(self):
        for (_, end), (start, _) in pairwise(sorted(self.slots.values())):
            assert end <= start
        if "met" in self.sky.scenario.get("faults", {}):
            self.seen["blackouts"] += 1
            return
        for name, (start, end) in self.slots.items():
            _, hours, dry_after = self.jobs[name]
            assert end - start == hours * HOUR
            if start > self.now:
                assert not self.sky.rains(start, end + dry_after * HOUR)
                self.seen["slots"] += 1

    def act(self):
        rng = self.rng
        for name, (start, _) in self.slots.items():
            if start - 1800 <= self.now:
                soon = f"Time for '{self.jobs[name][0]}'"
                assert sum(soon in text for at, text in self.told if at >= start - 1800) == 1
                if rng.random() < 0.7:
                    self.user.do("tasks.complete", ids=[name])
        if len(self.slots) < 2 and rng.random() < 0.5:
            (words, hours, dry_after), title = rng.choice(JOBS), f"job {len(self.jobs)}"
            details = {"weather": words, "duration": f"{hours} hours", "project": "garden"}
            (task,) = self.user.do("tasks.add", title=title, **details).data["tasks"]
            self.jobs[task["id"]] = title, hours, dry_after
        if rng.random() < 0.4:
            self.set_a_reminder()
        self.slots = self.read_slots()

    def set_a_reminder(self):
        due = (self.clock.instant + timedelta(minutes=self.rng.randrange(5, 2000))).astimezone(
            self.clock.zone
        )
        words = due.replace(tzinfo=None).isoformat()
        waiting = [name for name, at in self.dues.items() if at > self.now]
        if waiting and self.rng.random() < 0.3:
            self.user.do("tasks.edit", ids=[name := self.rng.choice(waiting)], when=words)
            if self.rng.random() < 0.5:
                self.user.do("history.undo")
                return
        else:
            name = self.life.add("errand", words)
        self.dues[name] = due.timestamp()

    def times_of(self, words):
        return [at for at, text in self.told for row in text.split("\n") if words in row]

    def first_pass_from(self, moment):
        return next((at for at in self.passes if at >= moment), None)


@pytest.mark.slow
def test_a_month_loses_nothing_doubles_nothing_and_keeps_slots_good(life, standin, phone):
    life.user.environ["FAIRWEATHER_NOTIFY"] = phone.url
    month = Month(life, standin, phone, seed=1)
    life.watch(args={"view": "undated", "tag": "none"}, when="every day at 7:30")
    life.watch("weather.get", condition="frost")
    month.live()

    for name, due in month.dues.items():
        rows = [
            (at, row) for at, text in month.told for row in text.split("\n") if f"({name})" in row
        ]
        reminded = [at for at, row in rows if not row.startswith("Overdue")]
        assert reminded == list(filter(None, [month.first_pass_from(due)])), name
        assert sum("verdue" in row for _, row in rows) <= 1

    first = datetime(2027, 3, 11, 7, 30, tzinfo=life.clock.zone)
    mornings = [(first + timedelta(days=day)).timestamp() for day in range(30)]
    assert month.times_of("Watch w1") == [month.first_pass_from(each) for each in mornings]

    warnings = month.times_of("Frost in London")
    assert len(warnings) == len(FROSTS)
    assert all(
        frost - 2 * DAY < at < frost - 6 * HOUR for at, frost in zip(warnings, FROSTS, strict=True)
    )
    health = ["failing" in text for _, text in month.told if text.startswith("Watch w2")]
    assert health == [number % 2 == 0 for number in range(len(health))]

    parts = (part for text in phone.texts for part in text.split("\n\n"))
    sent = Counter(re.sub(r"^\(Written .*?\) ", "", part) for part in parts)
    told = Counter(text for _, text in month.told)
    superseded = Counter(each.text for each in notices.where(life.reader, "superseded"))
    assert told - superseded <= sent <= told
    assert min(month.seen[each] for each in ("moves", "blackouts", "slots")) > 3
    assert len(month.dues) > 20
