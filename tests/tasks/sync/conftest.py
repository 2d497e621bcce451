from contextlib import ExitStack

import pytest

from tests.tasks.sync.parts import Device, Phone, Radicale


@pytest.fixture(scope="session")
def radicale(tmp_path_factory):
    server = Radicale(tmp_path_factory.mktemp("radicale"))
    yield server
    server.stop()


@pytest.fixture
def server(radicale):
    radicale.new_account()
    return radicale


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
