import socket
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.processes import stand_in


@pytest.fixture(scope="session")
def shared_process():
    with stand_in("pico-ws2812-16") as process:
        yield process


@pytest.fixture
def url(shared_process):
    return shared_process.url


@pytest.fixture
def serve():
    """`serve(talk)` is the URL of a port where `talk(connection)` answers one caller."""

    @contextmanager
    def listening(talk):
        def accept():
            with suppress(OSError), server.accept()[0] as connection:
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                talk(connection)

        with socket.create_server(("127.0.0.1", 0)) as server:
            threading.Thread(target=accept, daemon=True).start()
            yield f"socket://127.0.0.1:{server.getsockname()[1]}"

    return listening
