import pytest

from outflank.hosts.home import database_path
from outflank.store.database import Database
from tests.app.sessions import Clock, Session


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def session(clock):
    with Database(database_path()) as database:
        yield Session(database, clock=clock)
