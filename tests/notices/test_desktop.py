"""The desktop channel, against a notification service on a private bus."""

import asyncio
import subprocess
import sys
import threading

import pytest

from fairweather.notices.delivery import send_test
from tests.support import needs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs D-Bus")

# No service folders, so nothing installed on the machine can be started through this bus.
CONFIG = """<busconfig><type>session</type><listen>unix:dir={folder}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""
NAME = "org.freedesktop.Notifications"


@pytest.fixture
def bus(user, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bus")
    (config := folder / "bus.conf").write_text(CONFIG.format(folder=folder))
    command = [needs.program("dbus-daemon"), f"--config-file={config}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address = daemon.stdout.readline().strip()
        user.environ.update(DBUS_SESSION_BUS_ADDRESS=address, FAIRWEATHER_DESKTOP="on")
        yield address
        daemon.terminate()


def serve_notifications(address):
    from dbus_fast.aio import MessageBus
    from dbus_fast.service import ServiceInterface, method

    shown, ready = [], threading.Event()

    def dbus(name, takes, gives, function):
        names = function.__code__.co_varnames[1 : function.__code__.co_argcount]
        function.__annotations__ = dict(zip(names, takes, strict=True)) | {"return": gives}
        return method(name)(function)

    class Notifications(ServiceInterface):
        def _notify(self, app, replaces, icon, title, body, actions, hints, timeout):
            shown.append((title, body))
            return len(shown)

        notify = dbus("Notify", ["s", "u", "s", "s", "s", "as", "a{sv}", "i"], "u", _notify)
        able = dbus("GetCapabilities", [], "as", lambda self: ["body", "body-markup"])
        about = dbus("GetServerInformation", [], "ssss", lambda self: ["a", "b", "1", "1.2"])

    async def serve():
        connection = await MessageBus(address).connect()
        connection.export("/org/freedesktop/Notifications", Notifications(NAME))
        await connection.request_name(NAME)
        ready.set()
        await asyncio.gather(connection.wait_for_disconnect(), return_exceptions=True)

    threading.Thread(target=lambda: asyncio.run(serve()), daemon=True).start()
    assert ready.wait(30)
    return shown


def test_a_failure_is_noticed_and_the_retry_shows_text_as_text(life, bus):
    life.add("<i>R&D</i>", "today 10:00")
    with life.user.context() as ctx:
        assert send_test(ctx) == [("the desktop", "No notification service answered.")]
    shown = serve_notifications(bus)
    life.at("10:00")
    assert shown == [
        ("Reminder", "Reminder: '&lt;i&gt;R&amp;D&lt;/i&gt;' (t1) is due today 10:00.")
    ]


def test_with_no_desktop_there_is_no_such_channel(user):
    user.environ["FAIRWEATHER_DESKTOP"] = "on"
    with user.context() as ctx:
        assert send_test(ctx) == []
