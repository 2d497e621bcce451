import gc
import re
from collections import Counter

import pytest
from hypothesis import settings

from tests.support import release, weather_standin
from tests.support.clock import TurnedClock
from tests.support.living import Life
from tests.support.phone import Phone
from tests.support.users import Shell, User, environment

# The model libraries make so many objects that collecting slows every test.
gc.set_threshold(50_000)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# These start servers of their own, so they are left to `pytest -m slow`.
STARTS_SERVERS = (
    "tests/agent/llm/",
    "tests/agent/test_peers.py",
    "tests/interfaces/a2a/",
    "tests/interfaces/web/",
    "tests/sync/",
    "tests/runner/test_processes.py",
)


class Standin:
    """The loopback weather services. Its module describes scenarios."""

    def __init__(self, server):
        self.server = server
        self.url = f"http://127.0.0.1:{server.server_port}"
        self.clock = None
        self.scenario()

    def scenario(self, **scenario):
        """Replace the weather and the faults, and empty the log."""
        self.server.world = weather_standin.World(scenario)
        self.keep_time()

    def follow(self, clock):
        self.clock = clock
        clock.followers.append(self.keep_time)
        self.keep_time()

    def keep_time(self):
        if self.clock:
            self.server.world.scenario["now"] = self.clock.instant.isoformat()

    @property
    def log(self):
        return self.server.world.log


@pytest.fixture(scope="session")
def standin_server():
    server = weather_standin.start()
    yield server
    server.shutdown()


@pytest.fixture
def standin(standin_server):
    return Standin(standin_server)


@pytest.fixture
def clock():
    return TurnedClock()


@pytest.fixture
def environ(tmp_path, standin):
    return environment(tmp_path / "fairweather", standin.url)


@pytest.fixture
def newcomer(environ, clock, standin):
    """Someone who has not yet said where they live, at 09:00 on Wednesday 13 January 2027."""
    standin.follow(clock)
    return User(environ, clock)


@pytest.fixture
def user(newcomer):
    """The same, living in London."""
    newcomer.environ["FAIRWEATHER_PLACE"] = "London"
    return newcomer


@pytest.fixture
def fw(environ):
    """The installed command, for someone living in London."""
    return Shell(environ | {"FAIRWEATHER_PLACE": "London"})


@pytest.fixture
def phone():
    with Phone() as server:
        yield server
        server.may_reply.set()


@pytest.fixture
def life(user):
    life = Life(user)
    yield life
    life.reader.__exit__()


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The source tree of version 0.1."""
    return release.unpack(tmp_path_factory.mktemp("released"))


def pytest_ignore_collect(collection_path, config):
    """The slow tests import packages that the default dependency group leaves out."""
    marks = config.option.markexpr
    if marks and not re.search(r"(?<!not )\b(slow|model)\b", marks):
        slow = {config.rootpath / path for path in STARTS_SERVERS}
        return collection_path in slow or None
    return None


def pytest_terminal_summary(terminalreporter):
    """One line for each reason to skip. `-rs` names the tests."""
    skipped = terminalreporter.stats.get("skipped", ())
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count} skipped: {reason}", yellow=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("live") and "live" not in config.option.markexpr:
            item.add_marker(
                pytest.mark.skip(reason="calls a real service; ask for it with -m live")
            )
        if item.nodeid.startswith(STARTS_SERVERS) and not item.get_closest_marker("model"):
            item.add_marker("slow")
