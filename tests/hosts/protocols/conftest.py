import pytest

import outflank
from outflank.hosts.protocols import inbox


@pytest.fixture(scope="package")
def engine():
    with outflank.Engine(table_mb=8) as engine:
        yield engine


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr(inbox, "GRACE_SECONDS", 0.05)
