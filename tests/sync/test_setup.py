import io

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null

from fairweather.core.errors import FairweatherError
from fairweather.runner.passes import Runner
from fairweather.sync import chore
from tests.support.users import Shell
from tests.sync.parts import PASSWORD, Reply, serve


class MemoryKeyring(KeyringBackend):
    priority = -1

    def __init__(self):
        self.entries = {}

    def get_password(self, service, user):
        return self.entries.get((service, user))

    def set_password(self, service, user, password):
        self.entries[service, user] = password

    def delete_password(self, service, user):
        del self.entries[service, user]


@pytest.fixture
def log_in(laptop, monkeypatch):
    del laptop.environ["FAIRWEATHER_CALDAV_PASSWORD"]

    def log_in(backend, password=PASSWORD):
        monkeypatch.setattr(keyring.core, "_keyring_backend", backend)
        monkeypatch.setattr("sys.stdin", io.StringIO(password + "\n"))
        return laptop.sync("--login")

    return log_in


def test_with_nothing_set_up_it_says_how(fw):
    reply = fw.json("sync")
    assert not reply["ok"]
    assert "fairweather sync --login" in reply["error"]


def test_the_demo_never_syncs(laptop, server):
    assert "never syncs" in Shell(laptop.environ)("--demo", "sync").stderr
    assert server.log == []


def test_the_password_is_kept_in_the_keyring_alone_and_for_one_host(laptop, log_in, server):
    backend = MemoryKeyring()
    with pytest.raises(FairweatherError, match="refused the user name or password"):
        log_in(backend, "wrong")
    assert backend.entries == {}

    assert PASSWORD not in log_in(backend)["text"]
    laptop.sync()
    for file in laptop.wiring.folders.data.rglob("*"):
        assert file.is_dir() or PASSWORD.encode() not in file.read_bytes()

    laptop.environ["FAIRWEATHER_CALDAV_URL"] = server.url.replace("127.0.0.1", "localhost")
    with pytest.raises(FairweatherError, match="I have no password"):
        laptop.sync()
    laptop.environ["FAIRWEATHER_CALDAV_URL"] = server.url
    laptop.sync("--logout")
    assert backend.entries == {}


@pytest.mark.parametrize("backend", [fail.Keyring, null.Keyring])
def test_without_a_keyring_it_names_the_variable(laptop, log_in, backend):
    assert "set FAIRWEATHER_CALDAV_PASSWORD" in log_in(backend())["text"]
    with pytest.raises(FairweatherError, match="set FAIRWEATHER_CALDAV_PASSWORD"):
        laptop.sync()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://dav.invalid", "must start with https://, so that"),
        ("http://127.0.0.1.invalid", "must start with https://, so that"),
        ("https://ann:secret@dav.invalid", "Leave the user name and password out"),
        ("ann:secret@dav.invalid", "Leave the user name and password out"),
        ("https://dav.invalid:port", "web address"),
        ("dav.invalid", "must start with https://"),
    ],
)
def test_unsafe_addresses_are_not_saved(user, address, cause):
    with user.context() as ctx, pytest.raises(FairweatherError, match=cause) as caught:
        ctx.settings.set(ctx.registry.setting("caldav_url"), address)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("by", ["redirect", "href"])
def test_nothing_is_sent_to_another_server(laptop, server, by):
    visits = []
    other = serve(lambda environ, start_response: visits.append(environ))
    there = f"http://127.0.0.1:{other.server_port}/"

    def meddle(request, pass_on):
        if by == "redirect":
            return Reply("301 Moved", [("Location", there)])
        reply = pass_on()
        return reply._replace(body=reply.body.replace(f"/{server.user}/".encode(), there.encode()))

    server.meddle = meddle
    error = laptop.try_sync()["error"]
    other.shutdown(), other.server_close()
    assert "your password goes only to the address that you set" in error
    assert visits == []


def test_a_server_is_found_through_its_well_known_address(laptop, server):
    def meddle(request, pass_on):
        if request.path == "/.well-known/caldav":
            return Reply("301 Moved", [("Location", f"/{server.user}/")])
        return Reply("405 Method Not Allowed") if request.path == "/" else pass_on()

    server.meddle = meddle
    assert laptop.sync()["data"]["list"] == "Fairweather"


def test_a_server_that_asks_for_a_digest_gets_one(laptop, server):
    def meddle(request, pass_on):
        if not request.environ.get("HTTP_AUTHORIZATION", "").startswith("Digest "):
            return Reply("401 Unauthorized", [("WWW-Authenticate", 'Digest realm="r", nonce="n"')])
        request.environ["HTTP_AUTHORIZATION"] = server.log[0].environ["HTTP_AUTHORIZATION"]
        return pass_on()

    server.meddle = meddle
    assert laptop.sync()["data"]["list"] == "Fairweather"


def run_chore(device):
    with device.context("runner") as ctx:
        chore.sync_when_due(ctx)


def test_the_runner_syncs_on_a_timer_and_reports_conflicts(laptop, phone, server, clock):
    laptop.add("Call Mom")
    runner = Runner(laptop.wiring)
    assert runner.run_once() == []
    laptop.act("edit", "Call Mom", title="Call Mother")
    clock.advance(minutes=9)
    phone.edit("Call Mom", summary="Call Mum")
    runner.run_once()
    assert laptop.titles() == ["Call Mother"]
    clock.advance(minutes=1)
    runner.run_once()
    assert "the other title was 'Call Mother'" in laptop.task("Call Mum").notes
    assert "'Call Mum' had its title changed on both sides" in laptop.inbox()[0]

    laptop.environ["FAIRWEATHER_SYNC_MINUTES"] = "0"
    server.log.clear(), clock.advance(days=1)
    runner.run_once()
    assert server.log == []


def test_the_runner_backs_off_and_tells_of_each_outage_once(laptop, server, clock):
    run_chore(laptop)
    for outage in (1, 2):
        server.meddle = lambda *_: Reply("503 Service Unavailable")
        server.log.clear()
        for _ in range(36):
            clock.advance(minutes=10)
            run_chore(laptop)
        assert len(server.log) == 8  # after 10, 20, 40 and 80 minutes, and then hourly
        assert sum("keeps failing" in text for text in laptop.inbox()) == outage
        server.meddle = None
        clock.advance(hours=1)
        run_chore(laptop)


def test_a_long_sync_gives_way_to_reminders_and_goes_on_at_the_next_pass(
    laptop, phone, monkeypatch
):
    monkeypatch.setattr(chore, "SECONDS_AT_A_TIME", 0)
    laptop.add("a"), laptop.add("b")
    run_chore(laptop)
    assert phone.titles() == ["a"]
    run_chore(laptop)
    assert phone.titles() == ["a", "b"]
