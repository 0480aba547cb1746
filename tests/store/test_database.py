import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from outflank.app.record import player
from outflank.app.session import add
from outflank.hosts.home import database_path
from outflank.play.transitions import Setup
from outflank.store import database as module
from outflank.store import migrations
from outflank.store.database import Database, StoreError
from outflank.store.games import LevelTally
from outflank.store.migrations import VERSION
from outflank.store.settings import read_settings
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session, play_out, state_of
from tests.hosts.server.servers import wait_until
from tests.play.games import WIPEOUT

FIXTURES = Path(__file__).parent / "fixtures"


def session_on(database):
    return Session(database, "owner", "page")


def wins(database):
    return sum(each.wins for each in session_on(database).games.tallies(8, "othello").values())


@pytest.fixture
def one_win():
    with Database(database_path()) as database:
        play_out(session_on(database), Setup(), WIPEOUT)
    return database_path()


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_database_of_each_version_opens(version, tmp_path):
    path = shutil.copy(FIXTURES / f"version-{version}.sqlite", tmp_path)
    with closing(sqlite3.connect(path)) as before:
        assert migrations.version_of(before) == version
    with Database(Path(path)) as database:
        session = session_on(database)
        assert database.query("PRAGMA user_version") == [{"user_version": VERSION}]
        assert session.games.tallies(8, "othello")["easy"] == LevelTally("easy", wins=1, draws=1)
        assert read_settings(database, "owner")["show_moves"] == "off"
        assert session.play(session.current(), "c3").transcript == "f5d6c3"
        assert database.warnings == []


def test_a_migration_that_fails_changes_nothing(one_win, monkeypatch):
    steps = (*migrations.MIGRATIONS, ("DROP TABLE games", "NOT SQL"))
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "MIGRATIONS", steps)
        patch.setattr(migrations, "VERSION", len(steps))
        with pytest.raises(sqlite3.OperationalError):
            Database(database_path())
    with Database(database_path()) as database:
        assert wins(database) == 1


def test_a_newer_database_is_refused_untouched(one_win):
    with closing(sqlite3.connect(one_win)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = one_win.read_bytes()
    with pytest.raises(StoreError, match="newer Outflank"):
        Database(database_path())
    assert one_win.read_bytes() == before
    assert list(one_win.parent.iterdir()) == [one_win]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * 4096 + data[8192:],
        lambda data: data[:60] + bytes(4) + data[64:],
        lambda data: data.replace(b"white_discs", b"white_discz"),
        lambda data: data.replace(b"white_discs", b"white \xff(\xffcs"),
    ],
    ids=["other bytes", "cut short", "a page overwritten", "no version", "a column", "the schema"],
)
def test_a_damaged_database_is_kept_and_named(one_win, damage):
    damaged = damage(one_win.read_bytes())
    for number in (1, 2):
        one_win.write_bytes(damaged)
        with Database(database_path()) as database:
            kept = one_win.with_name(f"outflank-damaged-{number}.sqlite")
            assert str(kept) in str(database.warnings[0])
            play_out(session_on(database), Setup(), WIPEOUT)
            assert wins(database) == 1
    assert [path.read_bytes() for path in one_win.parent.glob("*damaged*")] == [damaged] * 2


def test_a_damaged_game_is_named_and_play_goes_on(one_win):
    one_win.write_bytes(one_win.read_bytes().replace(b"e6f4e3", b"e6f4a1"))
    with Database(database_path()) as database:
        session = session_on(database)
        assert session.listed() == []
        (row,) = database.query("SELECT id FROM games")
        with pytest.raises(StoreError, match="damaged"):
            session.load(row["id"])
        assert session.play(session.current(), "f5").transcript == "f5"


def test_play_goes_on_when_the_disk_is_full_and_is_saved_when_there_is_room(one_win, monkeypatch):
    connect = module.connect
    with closing(connect(one_win)) as connection:
        connection.execute("VACUUM")  # Migrations leave free pages.

    def cramped(target, uri=False):
        connection = connect(target, uri)
        if target == one_win:
            connection.execute("PRAGMA max_page_count = 1")  # SQLite's own full disk.
        return connection

    monkeypatch.setattr(module, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(module, "connect", cramped)
    with Database(database_path()) as database:
        for _ in range(30):
            add(session_on(database).visit, state_of(Setup(), WIPEOUT))
        assert "disk is full" in str(database.warnings[0])
        assert wins(database) == 31
        monkeypatch.setattr(module, "connect", connect)
        session_on(database).begin(Setup())
        assert database.warnings == []
        with Database(database_path()) as other:
            assert wins(other) == 31


@pytest.mark.skipif(os.name != "posix", reason="it sets POSIX permissions")
@pytest.mark.slow
def test_a_read_only_folder_shows_the_record_and_plays_on(one_win):
    script = """if True:
        import os
        from outflank.hosts.home import database_path
        from outflank.play.transitions import Setup
        from outflank.store.database import Database
        from outflank.messages import catalogue
        from tests.app.sessions import Session
        catalogue()
        if os.geteuid() == 0:  # Permissions do not bind root.
            os.seteuid(65534)
        session = Session(database := Database(database_path()))
        session.resign(session.begin(Setup()))
        print(len(session.listed()), *database.warnings)
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(one_win, folder))
        path.parent.chmod(0o555)
        environment = os.environ | {"OUTFLANK_HOME": folder}
        said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert said.startswith("2 Games are not being saved")
        assert path.read_bytes() == one_win.read_bytes()


def test_a_folder_that_cannot_be_made_is_named_and_so_is_the_loss(tmp_path):
    (tmp_path / "file").touch()
    database = Database(tmp_path / "file" / "outflank.sqlite")
    play_out(session_on(database), Setup(), WIPEOUT)
    assert wins(database) == 1
    assert str(tmp_path / "file") in str(database.warnings[0])
    with pytest.raises(StoreError, match="could not be saved"):
        database.close()


@pytest.mark.parametrize("tags", ["{", "[]", '{"black": 1}', None])
@pytest.mark.parametrize("listed_first", [True, False])
def test_a_game_with_damaged_tags_is_set_aside_and_the_rest_is_whole(one_win, tags, listed_first):
    with Database(one_win) as database:
        session = session_on(database)
        damaged = play_out(session, Setup(), "f5d6")
        database.write(("UPDATE games SET tags = ? WHERE id = ?", (tags or b"\xff", damaged.id)))
        if listed_first:
            assert [game.transcript for game in session.listed()] == [WIPEOUT]
        assert import_data(database, "elsewhere", export_data(database, "owner")).added == 1
        assert "set aside" in str(player.status(session.visit)["warnings"][0])
        assert session.current().transcript == ""
        assert database.query("SELECT moves FROM games WHERE id = ?", (damaged.id,))


def test_a_locked_database_gives_a_clear_error(one_win, monkeypatch):
    monkeypatch.setattr("outflank.store.statements._LOCK_SECONDS", 0.01)
    with Database(database_path()) as database, closing(sqlite3.connect(one_win)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="Close the program"):
            session_on(database).begin(Setup())
        other.rollback()
        assert session_on(database).begin(Setup()).transcript == ""


def test_several_programs_can_create_and_use_the_file_at_once():
    def play(place):
        with Database(database_path()) as database:
            play_out(Session(database, "owner", place), Setup(), WIPEOUT)

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, ["page", "terminal", "terminal"]))
    with Database(database_path()) as database:
        assert wins(database) == 3


@pytest.mark.parametrize("values", ["abc", ["a", None, "c"]])
def test_waiting_writes_share_a_commit_and_a_bad_one_fails_alone(values):
    insert = "INSERT INTO owner_browsers (browser) VALUES (?)"
    with Database(database_path()) as database, ThreadPoolExecutor(3) as pool:
        run = []
        database._connection.set_trace_callback(run.append)
        with database._lock:
            writes = [pool.submit(database.write, (insert, (value,))) for value in values]
            wait_until(lambda: len(database._waiting) == 3)
        for value, write in zip(values, writes, strict=True):
            assert write.result() == [1] if value else write.exception()
        assert len(database.query("SELECT * FROM owner_browsers")) == sum(map(bool, values))
        assert run.count("COMMIT") == (1 if all(values) else 2)


@pytest.mark.parametrize("unsynced_writes", [None])
def test_writes_are_synced_through_a_rollback_journal():
    with Database(database_path()) as database:
        assert database.query("PRAGMA journal_mode")[0]["journal_mode"] == "delete"
        assert database.query("PRAGMA synchronous")[0]["synchronous"] == 3  # EXTRA
        assert database.query("PRAGMA fullfsync")[0]["fullfsync"] == 1
