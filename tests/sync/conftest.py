from contextlib import ExitStack

import pytest

from tests.sync.parts import Device, Phone, Radicale, Xandikos


@pytest.fixture(scope="session", params=[Radicale, Xandikos])
def running_server(request, tmp_path_factory):
    server = request.param(tmp_path_factory.mktemp("caldav"))
    yield server
    server.stop()


@pytest.fixture
def server(running_server):
    running_server.new_account()
    return running_server


@pytest.fixture
def new_device(tmp_path, server, clock, standin):
    standin.follow(clock)
    with ExitStack() as open_databases:

        def new_device(name):
            device = Device(tmp_path / name, server, clock, standin.url)
            # While one connection stays open, closing the others costs no checkpoint.
            open_databases.enter_context(device.context()).db.execute("SELECT * FROM tasks")
            return device

        yield new_device


@pytest.fixture
def laptop(new_device):
    return new_device("laptop")


@pytest.fixture
def desktop(new_device):
    return new_device("desktop")


@pytest.fixture
def phone(server, clock):
    phone = Phone(server, clock)
    yield phone
    phone.client.close()
