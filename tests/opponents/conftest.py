import pytest

import outflank


@pytest.fixture(scope="session")
def engine():
    with outflank.Engine(table_mb=4) as engine:
        yield engine
