"""The planner against searches that try everything."""

import random
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest

from fairweather.places.gazetteer import search
from fairweather.planner.scheduling.board import Job
from fairweather.planner.scheduling.search import assign
from fairweather.weather.sun import sun_on
from tests.planner.skies import MILD

HOUR, QUARTER = timedelta(hours=1), timedelta(minutes=15)


def apart(one, other):
    return one[1] <= other[0] or other[1] <= one[0]


def can_all_fit(options, taken=()):
    """`options` holds each task's possible slots."""
    return not options or any(
        can_all_fit(options[1:], (*taken, slot))
        for slot in options[0]
        if all(apart(slot, other) for other in taken)
    )


def most_that_fit(options):
    sizes = range(len(options), -1, -1)
    return next(n for n in sizes if any(map(can_all_fit, combinations(options.values(), n))))


def test_the_search_serves_as_many_jobs_as_brute_force_can():
    rng = random.Random(4)
    crowded = 0
    for _ in range(60):
        starts = [
            sorted(rng.sample(range(14), rng.randint(0, 5))) for _ in range(rng.randint(1, 7))
        ]
        jobs = [Job(rng.randint(1, 4), at, held=rng.choice([None, *at])) for at in starts]
        options = {n: [(at, at + job.length) for at in job.starts] for n, job in enumerate(jobs)}
        slots = {n: (start, start + jobs[n].length) for n, start in assign(jobs).items()}
        assert len(slots) == most_that_fit(options)
        assert all(slot in options[name] for name, slot in slots.items())
        assert all(apart(*pair) for pair in combinations(slots.values(), 2))
        crowded += len(slots) < sum(map(bool, starts))
    assert crowded > 10


def test_order_holds_and_a_second_look_moves_jobs_only_for_a_gain():
    rng = random.Random(5)
    for _ in range(15):
        jobs = []
        for n in range(12):
            after = [(rng.randrange(n), rng.randint(0, 5))] if n and rng.random() < 0.4 else []
            starts = sorted(rng.sample(range(40), 15))
            jobs.append(Job(rng.randint(1, 5), starts, closes=rng.randint(10, 45), after=after))
        starts = assign(jobs, [(20, 23)])
        slots = {n: (at, at + jobs[n].length) for n, at in starts.items()}
        assert all(apart(*pair) for pair in combinations([*slots.values(), (20, 23)], 2))
        for n, (start, end) in slots.items():
            assert start in jobs[n].starts and end <= jobs[n].closes
            assert all(slots[other][1] + gap <= start for other, gap in jobs[n].after)
        held = [job._replace(held=starts.get(n)) for n, job in enumerate(jobs)]
        again = assign(held, [(20, 23)])
        assert again == starts or (len(again), -sum(again)) > (len(starts), -sum(starts))


def test_of_two_that_cannot_both_fit_the_more_urgent_stays_and_a_higher_tier_beats_numbers():
    assert assign([Job(2, [0]), Job(2, [0], held=0)]) == {0: 0}
    assert assign([Job(1, [0]), Job(1, [1]), Job(2, [0], tier=1)]) == {2: 0}


def test_jobs_that_wait_for_each_other_are_left_out():
    jobs = [Job(1, [0, 5], after=[(1, 0)]), Job(1, [0, 5], after=[(0, 0)]), Job(1, [0])]
    assert assign(jobs) == {2: 0}


def test_a_crowd_that_cannot_fit_still_fills_the_time():
    assert len(assign([Job(4, range(77))] * 60)) == 20


# Each condition's test of an hour, and the dry hours that it wants afterwards.
CONDITIONS = {
    "when it's dry": (lambda w: w["rain"] == 0, 0),
    "when it's windy": (lambda w: w["wind"] >= 20, 0),
    "when it's dry and above 10": (lambda w: w["rain"] == 0 and w["temperature"] > 10, 0),
    "when it stays dry for 2 hours after": (lambda w: w["rain"] == 0, 2),
}


class World:
    """Five days over a clock change, with random weather, free hours, a trip and an appointment."""

    def __init__(self, rng, user):
        self.zone, self.london = user.clock.zone, search("London")[0]
        user.clock.set("2027-03-26T06:00")
        self.now = user.clock.instant
        self.weather = {
            self.now + n * HOUR: {
                "rain": rng.choice([0, 0, 0, 0, 1, None]),
                "wind": rng.choice([5, 30]),
                "temperature": rng.choice([6, 14, 14]),
            }
            for n in range(125)
        }
        first = rng.randint(6, 16)
        self.free = (first, first + rng.randint(2, 4))
        self.away = rng.choice([26, 27, 28, 29, 30])
        visit = self.at(rng.randint(26, 29), first + 1)
        self.visit = (visit, visit + HOUR)
        user.do("planner.hours", words="every day {:02}:00-{:02}:00".format(*self.free))
        user.do("planner.trip", place="Lisbon", when=f"2027-03-{self.away}")
        user.do("tasks.add", title="visit", when=visit.isoformat())

    def at(self, day, hour):
        return datetime(2027, 3, day, hour, tzinfo=self.zone).astimezone(UTC)

    def rules(self):
        spans = ((at.isoformat(), (at + HOUR).isoformat(), w) for at, w in self.weather.items())
        return [MILD, *({"from": a, "to": b, **weather} for a, b, weather in spans)]

    def hours(self, start, end):
        return [w for at, w in self.weather.items() if not apart((at, at + HOUR), (start, end))]

    def slots(self, condition, length, last_day):
        suits, dry_after = CONDITIONS[condition]
        for day in set(range(26, last_day + 1)) - {self.away}:
            sun = sun_on(self.london, self.at(day, 12).date())
            for quarter in range(17):
                start = self.at(day, self.free[0]) + quarter * QUARTER
                end = start + length
                after = self.hours(end, end + dry_after * HOUR) if dry_after else []
                if (
                    max(self.now, sun.sunrise) <= start
                    and end <= min(sun.sunset, self.at(day, self.free[1]))
                    and apart((start, end), self.visit)
                    and all(map(suits, self.hours(start, end)))
                    and all(hour["rain"] == 0 for hour in after)
                ):
                    yield start, end


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 30))]
)
def test_tasks_get_slots_whenever_brute_force_finds_them(user, standin, seed):
    rng = random.Random(seed)
    world = World(rng, user)
    standin.scenario(weather=world.rules())
    options = {}
    for number, last_day in enumerate(sorted(rng.sample(range(26, 31), 4)), 2):
        condition, minutes = rng.choice([*CONDITIONS]), rng.choice([30, 60, 90, 120])
        details = {"duration": f"{minutes} minutes", "when": f"by {last_day} March"}
        user.do("tasks.add", title="job", weather=condition, **details)
        options[f"t{number}"] = sorted(world.slots(condition, minutes * HOUR / 60, last_day))
        slots = {
            task["id"]: tuple(map(datetime.fromisoformat, task["planned"].values()))
            for task in user.do("tasks.list").data["tasks"]
            if task["planned"]
        }
        assert len(slots) == most_that_fit(options)
        assert all(slot in options[name] for name, slot in slots.items())
        assert all(apart(*pair) for pair in combinations(slots.values(), 2))
        if number == 2:
            assert list(slots.values()) == options["t2"][:1]
