"""A user with a runner, on a clock that the test turns."""

from functools import cached_property

from fairweather.core import notices
from fairweather.runner.passes import Runner

MILD = {"temperature": 10, "rain": 0, "cloud": 90, "wind": 10, "humidity": 60}


class Life:
    def __init__(self, user):
        self.user = user
        self.clock = user.clock
        self.seen = 0

    @cached_property
    def reader(self):
        """Left open, which spares each pass the making and removing of the write-ahead log."""
        return self.user.context()

    def at(self, local=None):
        """The texts of the notices that a fresh runner records then."""
        if local:
            self.clock.set(local if "T" in local else f"{self.clock.today()}T{local}")
        assert Runner(self.user.wiring).run_once() == []
        return self.news()

    def through(self, passes, **step):
        """Each (local time, text) from that many passes, a step apart."""
        found = []
        for _ in range(passes):
            self.clock.advance(**step)
            found += [(f"{self.clock.now():%d %H:%M}", text) for text in self.at()]
        return found

    def news(self):
        new = notices.where(self.reader, "id > ? ORDER BY id", self.seen)
        self.seen = new[-1].id if new else self.seen
        return [notice.text for notice in new]

    def add(self, title, when, **more):
        return self.user.do("tasks.add", title=title, when=when, **more).data["tasks"][0]["id"]

    def watch(self, action="tasks.list", **more):
        return self.user.do("watches.add", action=action, **more).data["watches"][0]

    def watches(self):
        return self.user.do("watches.list").data["watches"]
