import json
import shutil
from pathlib import Path
from random import Random

import pytest

from outflank import Game, OutflankError
from outflank.coach.schedule import Card
from outflank.play.transitions import Setup
from outflank.store.cards import Cards
from outflank.store.database import Database
from outflank.store.migrations import VERSION
from outflank.store.settings import read_settings, write_settings
from outflank.store.tables import TABLES, reset_record
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session, play_out
from tests.play.games import WIPEOUT

FIXTURES = Path(__file__).parent / "fixtures"
NAME = "Zoë'); DROP TABLE games;--\u00a0<b>"


@pytest.fixture
def old(tmp_path):
    with Database(tmp_path / "old.sqlite") as database:
        session = Session(database, "ann", "page")
        play_out(session, Setup(), WIPEOUT)
        session.take_in(Game.from_transcript("b2c3", 4, "reversi"), {"black": NAME})
        session.undo(play_out(session, Setup(), "f5d6c3d3"))
        write_settings(database, "ann", {"theme": "dark"})
        play_out(Session(database, "bob", "page"), Setup(), WIPEOUT)
        yield database


@pytest.fixture
def new(tmp_path):
    with Database(tmp_path / "new.sqlite") as database:
        yield database


def rows(database, player):
    return sorted(export_data(database, player).splitlines())


def test_a_players_data_moves_to_another_device(old, new):
    assert sum(import_data(new, "owner", export_data(old, "ann"))) == 4
    assert rows(new, "owner") == rows(old, "ann")
    assert read_settings(new, "owner")["theme"] == "dark"
    assert Session(new).listed()[1].tags == {"black": NAME}


def test_importing_twice_changes_nothing(old, new):
    data = export_data(old, "ann")
    import_data(new, "owner", data)
    assert sum(import_data(new, "owner", data)) == 0
    assert rows(new, "owner") == rows(old, "ann")


def test_a_later_state_replaces_an_earlier_and_a_result_stands(old, new):
    early = export_data(old, "ann")
    import_data(new, "owner", early)
    session = Session(old, "ann", "page")
    finished = session.resign(session.current())
    assert sum(import_data(new, "owner", export_data(old, "ann"))) == 1
    assert sum(import_data(new, "owner", early)) == 0
    assert Session(new, "owner", "page").load(finished.id).result == "white"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_imports(old, new, encoding):
    text = export_data(old, "ann").decode().replace("\n", "\r\n\r\n")
    assert sum(import_data(new, "owner", text.encode(encoding))) == 4


def test_every_table_of_player_data_is_exported(new):
    tables = {t["name"] for t in new.query("SELECT name FROM sqlite_master WHERE type = 'table'")}
    of_this_server = {"open_games", "owner_browsers", "guests", "rooms"}
    of_this_server |= {"study_versions", "findings"}  # undo, and a cache of searches
    assert tables - {table.name for table in TABLES} == of_this_server


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a file that Export made"),
        (b"f5d6", "not a file that Export made"),
        (b"[" * 10**6, "not a file that Export made"),
        (b'{"format": "outflank-data", "version": 99}', "newer Outflank"),
        (b'{"format": "outflank-data", "version": 1}\n["owner_browsers", {}]', "Line 2"),
    ],
    ids=["empty", "a game", "nested", "newer", "another table"],
)
def test_other_files_are_refused(new, data, message):
    with pytest.raises(OutflankError, match=message):
        import_data(new, "owner", data)


def test_a_file_cut_anywhere_imports_nothing(old, new):
    data = export_data(old, "ann")
    with pytest.raises(OutflankError, match="Line 5 is damaged"):
        import_data(new, "owner", data[:-20])
    for lines in range(1, 6):
        with pytest.raises(OutflankError, match="Part of this file is missing"):
            import_data(new, "owner", b"\n".join(data.splitlines()[:lines]))
    assert new.query("SELECT * FROM games") == []


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_an_export_of_each_version_holds_what_its_database_does(version, new, tmp_path):
    import_data(new, "owner", (FIXTURES / f"version-{version}.jsonl").read_bytes())
    with Database(Path(shutil.copy(FIXTURES / f"version-{version}.sqlite", tmp_path))) as same:
        assert rows(new, "owner") == rows(same, "owner")
    assert Session(new).games.tallies(8, "othello")["easy"].wins == 1


def test_endings_in_version_2_are_migrated(new):
    import_data(new, "owner", (FIXTURES / "version-2-endings.jsonl").read_bytes())
    endings = {game.origin: (game.ending, game.result) for game in Session(new).listed()}
    assert endings == {
        "here": (("resigned", "black"), "white"),
        "file": (("timeout", "white"), "black"),
    }


@pytest.mark.slow
def test_a_changed_row_is_refused_or_still_a_sound_game(old, new):
    heading, *lines, _ = export_data(old, "ann").splitlines()
    values = [
        None,
        -1,
        0,
        3,
        2**70,
        1.5,
        True,
        "",
        "x",
        "a1",
        "black",
        "[]",
        '{"a":1}',
        "\ud800",
        [],
    ]
    random, refused = Random(1), 0
    for number in range(500):
        table, row = json.loads(random.choice(lines))
        row[random.choice(list(row))] = random.choice(values)
        try:
            import_data(
                new,
                f"p{number}",
                heading + b"\n" + json.dumps([table, row]).encode() + b'\n{"rows":1}',
            )
        except OutflankError:
            refused += 1
            continue
        session = Session(new, f"p{number}", "page")
        for game in session.listed():
            assert session.redo(session.undo(session.load(game.id))).game.start.size in (4, 8)
    assert 400 < refused < 500


def test_a_reset_keeps_the_settings_the_shipped_puzzles_and_other_players(old):
    cards, (own, shipped) = Cards(old, "ann", "puzzles"), Game.from_transcript("f5").positions
    cards.add_mistake(own, "f5", None, 0)
    cards.save(Card(str(shipped), streak=1), 0)
    reset_record(old, "ann")
    assert Session(old, "ann").listed() == []
    assert [card.position for card in cards.met()] == [str(shipped)]
    assert read_settings(old, "ann")["theme"] == "dark"
    assert len(Session(old, "bob", "page").listed()) == 1


def test_drills_in_version_3_become_cards(new):
    key = "ab" * 17
    drill = ["drills", {"position": key, "streak": 2, "due": 900.0, "updated": 5.0}]
    lines = [{"format": "outflank-data", "version": 3}, drill, {"rows": 1}]
    import_data(new, "owner", "\n".join(map(json.dumps, lines)).encode())
    assert Cards(new, "owner", "drills").met() == [Card(key, streak=2, due=900)]
    assert Cards(new, "owner", "puzzles").met() == []
