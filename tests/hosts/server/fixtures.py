"""A running server, for the tests of its routes and of the page."""

import logging

import pytest

from outflank.hosts.server.thinking import EngineQueue
from tests.hosts.server.servers import Client, ThreadServer


@pytest.fixture(scope="session")
def engines():
    queue = EngineQueue()
    queue.start()
    yield queue
    queue.close()


@pytest.fixture
def server(engines, caplog):
    with ThreadServer(engines) as running:
        yield running
    faults = [r for r in caplog.get_records("call") if r.name == "uvicorn.error"]
    assert [fault for fault in faults if fault.levelno >= logging.ERROR] == []


@pytest.fixture
def client(server):
    with Client(server.url) as opened:
        yield opened
