"""Whatever a watch's forecast showed is told in time, once, and again only when it has changed.

For a seeded year, spells of frost and rain are moved, hardened, withdrawn and brought back, the
clock is wrong for a pass now and then, and the user moves house and travels. A calendar changes
too, and sometimes fails, while jobs are planned around it. The judge knows the
scripted spells and reads the notices as a person would. It uses none of the product's reasoning.

FAIRWEATHER_TEST_SEEDS="2 3 4" runs other years.
"""

import os
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from fairweather.runner.passes import Runner
from tests.planner.changing_calendar import ChangingCalendar
from tests.support.calendars import serving_a_feed
from tests.support.living import MILD
from tests.support.weather_standin import World

HOUR, DAY = 3600, 86400
START = int(datetime(2027, 1, 13, 9, tzinfo=UTC).timestamp())
END = START + 365 * DAY
IN_TIME = 30 * HOUR
HOMES = {"London": (52, "Europe/London"), "Leeds": (54, "Europe/London")}
AWAY = {"Paris": (49, "Europe/Paris"), "Tokyo": (36, "Asia/Tokyo")}
PLACES = HOMES | AWAY  # each by its rounded latitude
WRONG_BY = [5 * HOUR, -5 * HOUR, 5 * DAY, -3 * DAY, 365 * DAY, -365 * DAY]
A_DAY = r"today|tomorrow|yesterday|on \w{3} \d+ \w{3}"
A_RUN = re.compile(rf"(?:({A_DAY}) from (\d\d):00 to|from now until) (midnight|\d\d)")


@dataclass
class Spell:
    planned: int
    start: int
    length: int
    nights: int
    force: int  # degrees of frost, or mm an hour
    shown: bool

    @property
    def hours(self):
        runs = range(self.nights * self.shown)
        return [self.start + n * DAY + h * HOUR for n in runs for h in range(self.length)]


@dataclass
class Heard:
    at: float
    hours: list
    figure: float
    off: bool = False
    came_back: bool = False
    forgotten: bool = False  # the clock went back by days since, which allows one repeat


def near(some, others):
    """Less than three hours lie between them."""
    return any(abs(a - b) - HOUR < 3 * HOUR for a in some for b in others)


class Sky(World):
    """The services keep true time, whatever the user's clock says."""

    now = START

    def __init__(self, rng):
        super().__init__({})
        self.spells = defaultdict(list)
        for place in PLACES:
            for kind in ("Frost", "Rain"):
                at = START + rng.randrange(40, 100) * HOUR
                while at < END:
                    nights = rng.choice([1, 1, 2]) if kind == "Frost" else 1
                    shape = rng.randint(2, 7), nights, rng.randint(1, 4), rng.random() < 0.8
                    self.spells[place, kind].append(Spell(at, at, *shape))
                    at += rng.randrange(6 * 24, 10 * 24) * HOUR
        self.draw()

    def revise(self, rng):
        for spell in (each for spells in self.spells.values() for each in spells):
            if not self.now < spell.start < self.now + 2 * DAY or rng.random() < 0.3:
                continue
            change = rng.choice(["nudge", "shift", "force", "force", "withdraw"])
            if change == "withdraw" or (not spell.shown and rng.random() < 0.4):
                spell.shown = not spell.shown
            elif change == "force":
                spell.force = max(1, spell.force + rng.choice([-2, -1, 1, 2, 5]))
            else:
                reach = 5 if change == "nudge" else 30
                start = spell.start + rng.randint(-reach, reach) * HOUR
                if start > self.now and abs(start - spell.planned) <= 30 * HOUR:
                    spell.start = start
        self.draw()

    def draw(self):
        self.weather = defaultdict(dict)
        for (place, kind), spells in self.spells.items():
            for spell in (each for each in spells if abs(each.start - self.now) < 18 * DAY):
                for hour in spell.hours:
                    reading = {"temperature": -spell.force} if kind == "Frost" else {}
                    self.weather[PLACES[place][0], hour] |= reading or {"rain": spell.force}

    def hour(self, lat, lon, t):
        return MILD | {"day": True} | self.weather.get((round(lat), t), {})


class Year:
    def __init__(self, life, standin, feed, seed):
        self.diary = ChangingCalendar(life.user, feed, random.Random(seed))
        self.life, self.user, self.rng = life, life.user, random.Random(seed)
        standin.server.world = self.sky = Sky(self.rng)
        self.home, self.trip = "London", None
        self.heard = defaultdict(list)
        self.seen, self.faults = Counter(), []

    def live(self):
        rng, sky, wrong = self.rng, self.sky, 0
        while sky.now < END:
            sky.now += 60 * rng.choice([80, 150, 240, 400, 500, 700, 900, 1380])
            if 0 <= sky.now - wrong < 70 * 60:  # a forecast is kept for up to an hour
                continue
            self.user.clock.set(datetime.fromtimestamp(sky.now, UTC).isoformat())
            sky.revise(rng)
            self.diary.live(sky.now)  # before a new trip has the feed fetched
            self.life.news()
            self.move_about()
            self.take_a_pass(sky.now)
            if sky.now > START + 10 * DAY and rng.random() < 0.08:
                self.take_a_pass(wrong := sky.now + rng.choice(WRONG_BY))

    def move_about(self):
        rng, now = self.rng, self.sky.now
        if now // (45 * DAY) % 2 == (self.home == "London"):
            (self.home,) = HOMES.keys() - {self.home}
            self.user.environ["FAIRWEATHER_PLACE"] = self.home
            self.seen["moves"] += 1
        if (not self.trip or self.trip[2] < now - 5 * DAY) and rng.random() < 0.1:
            place = rng.choice(list(AWAY))
            first = self.user.clock.today() + timedelta(days=rng.randint(1, 4))
            last = first + timedelta(days=rng.randint(2, 9))
            self.user.do("planner.trip", place=place, when=f"{first} to {last}")
            zone, days = ZoneInfo(AWAY[place][1]), (first, last + timedelta(days=1))
            self.trip = place, *(datetime.combine(day, time(), zone).timestamp() for day in days)

    def take_a_pass(self, clock):
        self.user.clock.set(datetime.fromtimestamp(clock, UTC).isoformat())
        assert Runner(self.user.wiring._replace(chores=())).run_once() == []
        rows = [row for text in self.life.news() for row in text.split("\n")]
        self.seen["wrong clocks"] += clock != self.sky.now
        if abs(clock - self.sky.now) > DAY:  # nobody could rely on what is said then
            for heard in (each for told in self.heard.values() for each in told):
                heard.forgotten |= heard.at > clock + DAY > self.sky.now - 30 * DAY
            return
        said = [m.groups() for row in rows if (m := re.match(r"(\w+) in (\w+) \(w\d\): (.*)", row))]
        for kind, place, words in sorted(said, key=lambda each: "called off" not in each[2]):
            self.hear(place, kind, words, clock)
        if clock == self.sky.now:
            self.check_that_nothing_is_untold()

    def fault(self, kind, *details):
        self.faults.append((kind, f"{self.user.clock.now():%d %b %H:%M}", *details))

    def spells(self, place, kind):
        """Each spell that the user will be there for, or that their home will have."""
        there, start, end = self.trip if place != self.home and self.trip else (self.home, 0, 1e12)
        for spell in self.sky.spells[place, kind] if there == place else ():
            if abs(spell.start - self.sky.now) < 5 * DAY:
                yield spell, [hour for hour in spell.hours if start <= hour < end]

    def hear(self, place, kind, words, now):
        told, hours = self.heard[place, kind], read_hours(words, place, now)
        if "called off" in words:
            heard = [each for each in told if each.hours[-1] == hours[-1] and not each.off]
            if not heard or heard[0].came_back:
                self.fault("called off twice, or never told", place, words)
            if any(near(hours, coming) for _, coming in self.spells(place, kind)):
                self.fault("called off but coming", place, words)
            for each in heard:
                each.off = True
            self.seen["called off"] += 1
            return
        figure = int(re.search(r"-(\d+)" if kind == "Frost" else r"(\d+)(?:\.0)? mm", words)[1])
        true = [(s, whole) for s, whole in self.spells(place, kind) if set(hours) <= set(whole)]
        if not true or figure != true[0][0].force * (1 if kind == "Frost" else len(hours)):
            self.fault("not in the forecast for the user's places", place, words)
            return
        same = [each for each in told if near(each.hours, true[0][1])]
        why = self.news_in(place, kind, *true[0], now)
        if not why and not any(each.forgotten for each in same):
            self.fault("told again for no reason", place, words)
        self.seen[why or "repeats after the clock went back"] += 1
        self.seen["on trips"] += place in AWAY
        came_back = any((each.off or each.came_back) and not each.forgotten for each in same)
        told[:] = [each for each in told if each not in same]
        told.append(Heard(now, hours, figure, came_back=came_back))

    def news_in(self, place, kind, spell, hours, now, within=1e9):
        """Why the user should hear of this spell, given what they have heard."""
        same = [each for each in self.heard[place, kind] if near(each.hours, hours)]
        if not same:
            return "another"
        if any(each.off for each in same) and hours[0] + HOUR > now:
            return "back"
        if now < hours[0] + HOUR and hours[0] <= min(each.hours[0] for each in same) - 3 * HOUR:
            return "earlier"
        figure = max(each.figure for each in same)
        if kind == "Frost":
            return "worse" if spell.force >= figure + 3 else None
        amount = spell.force * sum(now < hour + HOUR and hour <= now + within for hour in hours)
        return "worse" if amount >= max(figure + 5, figure * 2) else None

    def check_that_nothing_is_untold(self):
        """After every pass, and so for the last forecast before each spell."""
        now = self.sky.now
        for place, kind in self.sky.spells:
            spells = list(self.spells(place, kind))
            for spell, hours in spells:
                if any(now < hour + HOUR and hour <= now + IN_TIME for hour in hours):
                    self.seen["spells in sight"] += 1
                    if why := self.news_in(place, kind, spell, hours, now, IN_TIME):
                        self.fault(f"untold: {why}", place, kind, spell)
            for heard in self.heard[place, kind] if spells else ():
                awaited = now < heard.hours[0] < now + IN_TIME
                settled = heard.off or heard.came_back or heard.forgotten
                if awaited and not settled and not any(near(heard.hours, h) for _, h in spells):
                    self.fault("not called off", place, kind, heard)


def read_hours(words, place, now):
    """The hours that "tomorrow from 23:00 to 02:00 on Fri 15 Jan" names, by the place's clock."""
    zone = ZoneInfo(PLACES[place][1])
    this_hour = int(now) // HOUR * HOUR
    local = {
        t: datetime.fromtimestamp(t, zone)
        for t in range(this_hour - DAY, this_hour + 4 * DAY, HOUR)
    }
    relative = {-1: "yesterday", 0: "today", 1: "tomorrow"}

    def day_of(t):
        ahead = (local[t].date() - local[this_hour].date()).days
        return relative.get(ahead, f"on {local[t]:%a} {local[t].day} {local[t]:%b}")

    hours = []
    for day, first, last in A_RUN.findall(words):
        starts = (t for t in local if (day_of(t), local[t].hour) == (day, int(first)))
        t = next(starts) if day else this_hour
        while local[t].hour != (0 if last == "midnight" else int(last)):
            hours.append(t)
            t += HOUR
    assert hours, words
    return hours


@pytest.fixture
def feed():
    with serving_a_feed() as server:
        yield server


@pytest.mark.slow
@pytest.mark.parametrize("seed", os.environ.get("FAIRWEATHER_TEST_SEEDS", "1").split())
def test_a_year_of_warnings(life, standin, feed, seed):
    year = Year(life, standin, feed, int(seed))
    life.watch("weather.get", condition="frost")
    life.watch("weather.get", condition="rain")
    year.live()
    print(dict(year.seen), Counter(fault[0] for fault in year.faults))
    assert year.faults[:8] == []
    assert min(year.diary.seen[kind] for kind in ("clashes", "outages", "jobs done")) >= 5
    kinds = ("another", "earlier", "worse", "back", "called off", "on trips", "wrong clocks")
    assert min(year.seen[kind] for kind in (*kinds, "moves")) >= 2
