import pytest

from outflank.store.database import Database
from tests.app.sessions import Clock
from tests.store.homes import Home


@pytest.fixture
def homes(tmp_path):
    clock = Clock()
    with Database(tmp_path / "a.sqlite") as a, Database(tmp_path / "b.sqlite") as b:
        yield Home(a, clock=clock), Home(b, clock=clock)
