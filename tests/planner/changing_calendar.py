"""A calendar that gains and loses events, and sometimes fails, with jobs to plan around it."""

from collections import Counter
from datetime import datetime

from tests.planner.skies import run
from tests.planner.weeks import HOUR, utc
from tests.support.calendars import calendar, event


class ChangingCalendar:
    def __init__(self, user, feed, rng):
        self.user, self.feed, self.rng = user, feed, rng
        user.environ["FAIRWEATHER_CALENDARS"] = feed.url
        self.events, self.served, self.seen = [], [], Counter()
        self.titles = iter(range(10**6))

    def slots(self):
        tasks = self.user.do("tasks.list", all=True).data["tasks"]
        return {
            task["title"]: [datetime.fromisoformat(e).timestamp() for e in task["planned"].values()]
            for task in tasks
            if task["planned"] and not task["done"]
        }

    def live(self, now):
        """One step. No slot may lie on an event that was served, and each move is told once."""
        before = self.slots()
        self._change(now, before)
        told = run(self.user)
        after = self.slots()
        assert not any(map(self._clashes, after.values())), (utc(now), after, told)
        for title in (each for each, slot in before.items() if self._clashes(slot)):
            assert sum(text.startswith(f"'{title}'") for text in told) == 1, told
            self.seen["clashes"] += 1
        assert self.feed.url not in "".join(told)
        self._keep_two_jobs(now)

    def _keep_two_jobs(self, now):
        for title, (start, _) in self.slots().items():
            if start < now + 24 * HOUR:
                self.user.do("tasks.complete", which=title)
                self.seen["jobs done"] += 1
        tasks = self.user.do("tasks.list", all=True).data["tasks"]
        if sum(not task["done"] for task in tasks) < 2 and self.rng.random() < 0.2:
            job = {"title": f"job n{next(self.titles)}x", "duration": "3 hours"}
            self.user.do("planner.find_time", details=job)

    def _change(self, now, slots):
        rng = self.rng
        self.events = [each for each in self.events if each[1] > now and rng.random() > 0.03]
        if slots and rng.random() < 0.2:
            start, _ = rng.choice([*slots.values()])
            self.events.append((start + HOUR, start + rng.randint(2, 5) * HOUR))
        stamps = ([f"{utc(edge):%Y%m%dT%H%M%SZ}" for edge in span] for span in self.events)
        self.feed.body = calendar(*(event(f"event {n}", *e) for n, e in enumerate(stamps)))
        self.feed.status = 500 if self.feed.asked and rng.random() < 0.05 else 200
        if self.feed.status == 200:
            self.served = list(self.events)
        else:
            self.seen["outages"] += 1

    def _clashes(self, slot):
        return any(start < slot[1] and slot[0] < end for start, end in self.served)
