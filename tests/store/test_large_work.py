"""What does not fit on the disk fails alone, and what is long holds nobody up."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from outflank.hosts.home import database_path
from outflank.store import database as module
from outflank.store.database import Database, StoreError
from outflank.store.statements import Undoable
from tests.hosts.server.servers import wait_until


def row(number, size=1000):
    return "INSERT INTO owner_browsers (browser, guest) VALUES (?, ?)", (str(number), "x" * size)


def adding(*numbers, size=1000):
    undo = [("DELETE FROM owner_browsers WHERE browser = ?", (str(n),)) for n in numbers]
    return Undoable([row(number, size) for number in numbers], undo)


def rows_in_the_file():
    with Database(database_path()) as other:
        return len(other.query("SELECT browser FROM owner_browsers"))


def leave_room(database, size):
    """Fill the disk, as SQLite sees it."""
    database.query("VACUUM")  # Migrations leave free pages.
    pages = database.query("PRAGMA page_count")[0]["page_count"]
    database.query(f"PRAGMA max_page_count = {pages + size // 4096}")


@pytest.fixture
def database():
    with Database(database_path()) as opened:
        yield opened


def test_a_large_write_is_refused_and_one_that_shares_its_commit_is_saved(database):
    leave_room(database, 200_000)
    with ThreadPoolExecutor(2) as pool, database._lock:
        large, small = (pool.submit(database.write, row(size, size)) for size in (600_000, 10))
        wait_until(lambda: len(database._waiting) == 2)
        database.write()
    with pytest.raises(StoreError, match=r"could not be stored .*full"):
        large.result()
    assert (small.result(), database.warnings, rows_in_the_file()) == ([1], [], 1)


def test_many_writes_are_refused_whole_if_the_disk_lacks_room(database, monkeypatch):
    monkeypatch.setattr(module, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=200_000))
    with pytest.raises(StoreError, match="too little room"):
        database.write_many([adding(number) for number in range(600)])
    assert database.write_many([adding(number) for number in range(20)]) == rows_in_the_file() == 20


def test_many_writes_are_undone_if_the_disk_fills_meanwhile(database, monkeypatch):
    monkeypatch.setattr(module, "_BATCH_SECONDS", 0)
    leave_room(database, 200_000)
    with pytest.raises(StoreError, match="could not be stored"):
        database.write_many([adding(-n, n, size=30_000) for n in range(1, 11)])
    database.write(row(0))
    assert (database.warnings, rows_in_the_file()) == ([], 1)


def test_nothing_large_is_kept_in_memory_while_the_disk_is_full(database, monkeypatch):
    monkeypatch.setattr(module, "_RETRY_SECONDS", 0)
    leave_room(database, 0)
    with monkeypatch.context() as patch:
        patch.setattr(database, "_catch_up", lambda: None)
        database.write(row(0, 20_000))
        with pytest.raises(StoreError, match="could not be stored"):
            database.write(row(1, 600_000))
        with pytest.raises(StoreError, match="could not be stored"):
            database.write_many([adding(2)])
    assert (database.write_many([adding(3)]), rows_in_the_file()) == (1, 2)


def test_others_write_between_the_batches_of_many_writes(database, monkeypatch):
    monkeypatch.setattr(module, "_BATCH_SECONDS", 0)
    seen = set()
    with ThreadPoolExecutor(1) as other:

        def pause():
            seen.add(len(other.submit(database.query, "SELECT 1 FROM owner_browsers").result(60)))

        assert database.write_many([adding(1, 2), adding(3), adding(4)], pause) == 4
    assert seen == {0, 2, 3}


@pytest.mark.parametrize("room", [0, 10**6])
def test_others_write_in_the_midst_of_a_long_read(database, monkeypatch, room):
    database.write(*(row(number, 1) for number in range(2500)))
    leave_room(database, room)
    writes = ["INSERT INTO guests VALUES (hex(zeroblob(10000)), 0)"]
    with ThreadPoolExecutor(1) as other, monkeypatch.context() as patch:

        def let_another_in(_):
            if writes:
                other.submit(database.write, (writes.pop(), ())).result(60)

        patch.setattr(module, "time", SimpleNamespace(**vars(time) | {"sleep": let_another_in}))
        rows = database.query("SELECT browser FROM owner_browsers")
    assert sorted(int(each["browser"]) for each in rows) == list(range(2500))
    assert (writes, database.is_saving) == ([], room > 0)
