import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from outflank import Color, Game, OutflankError, Position, Result, Symmetry, read_games
from outflank.book.tally import MoveTally
from outflank.store.archive import Archive, Filter
from outflank.store.position_index import trace

ALL = Filter()
FIXTURES = Path(__file__).parent / "fixtures"


def game(moves, winner=None, size=8, **details):
    played = Game.from_transcript(moves, size)
    vars(played).update(details, recorded_result=winner and Result(Color(winner)))
    return played


def after(moves):
    return Game.from_transcript(moves).position


GAMES = [
    game("f5d6c3d3c4f4", "black", black="Zoë Ames", white="Bob", event="Paris", date="2001"),
    game("f5d6c4d3c3f4", "white", black="Bob", white="Cy", event="Tokyo", date="2003-05-06"),
    game("c4e3f6e6f5g6", "white", black="Cy", white="Zoë Ames", event="Paris", date="2002"),
    game("f5d6c3d3c4"),
]
TIGER = after("f5d6c3d3c4")


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path / "folder" / "outflank.sqlite")
    assert archive.add(map(trace, GAMES)) == (4, 0)
    return archive


def test_games_are_found_through_transpositions_and_symmetries(archive):
    found = archive.explore(TIGER, ALL, range(10))
    assert (found.games, found.moves) == (
        4,
        [
            MoveTally("f4", 2, wins=1, draws=0, losses=1),
            MoveTally("b3", 1, wins=1, draws=0, losses=0),
        ],
    )
    assert found.listed == list(
        zip([GAMES[n] for n in (1, 2, 0, 3)], ["f4", "b3", "f4", None], strict=True)
    )
    turned = archive.explore(TIGER.transform(Symmetry.ROTATE_180), ALL)
    assert [move.move for move in turned.moves] == ["c5", "g6"]
    assert archive.explore(TIGER, ALL, range(1, 2)).listed == found.listed[1:2]


def test_first_moves_that_are_alike_count_once(archive):
    assert archive.explore(Position.start(), ALL).moves == [
        MoveTally("f5", 4, wins=1, draws=0, losses=2)
    ]


@pytest.mark.parametrize(
    ("only", "count"),
    [
        (Filter(player="ames, ZOE"), 2),
        (Filter(player="bob", event="par"), 1),
        (Filter(since=2002), 2),
        (Filter(until=2001), 1),
        (Filter(player="%"), 0),
        (Filter(event="' OR 1=1 --"), 0),
    ],
)
def test_filters(archive, only, count):
    found = archive.explore(TIGER, only, range(10))
    assert found.games == len(found.listed) == count


def test_passes_and_small_boards_are_indexed(archive):
    passing, small = game("d3c3b3b2f5a3a1c1e3"), game("b1a1", size=4)
    archive.add(map(trace, [passing, small]))
    for played, ply in ((passing, 8), (passing, 9), (small, 1)):
        (tally,) = archive.explore(played.positions[ply], ALL).moves
        assert tally.move == played.moves[ply]
    assert archive.explore(small.position, ALL, range(1)).listed[0].game == small


def test_adding_a_file_again_changes_nothing_but_a_repeat_within_a_file_counts(archive):
    before = archive.path.read_bytes()
    assert archive.add(map(trace, GAMES)) == (0, 4)
    assert archive.path.read_bytes()[100:] == before[100:]  # The header counts commits.
    assert archive.add(map(trace, [GAMES[0], GAMES[0]])) == (1, 1)
    assert archive.add(map(trace, [game("f5d6c3d3c4f4", "black", black="Dee", date="2001")])) == (
        1,
        0,
    )


def test_a_file_that_comes_again_with_its_names_supplies_them(archive):
    assert archive.add(map(trace, [game("f5d6c3d3c4", black="Dee")])) == (0, 1)
    assert archive.explore(TIGER, Filter(player="dee")).games == 1


def test_an_interrupted_import_leaves_the_archive_as_it_was(archive, monkeypatch):
    monkeypatch.setattr("outflank.store.archive_import._GAMES_AT_ONCE", 1)

    def interrupted():
        yield from (game("f5f6"), game("f5f4"))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        archive.add(map(trace, interrupted()))
    assert archive.count() == 4
    assert archive.explore(Position.start(), ALL).games == 4


@pytest.mark.parametrize("before", [0, 4])
def test_the_explorer_is_answered_in_the_midst_of_a_large_import(archive, before):
    if not before:
        archive.clear()
    seen = []

    def games():
        # These names alone overflow SQLite's cache, which then has to write to the file.
        yield from (game("f5f6", black=f"{number} {'x' * 9000}") for number in range(200))
        seen.append(archive.explore(Position.start(), ALL).games)

    archive.add(map(trace, games()))
    assert (seen, archive.count()) == ([before], before + 200)
    with closing(sqlite3.connect(archive.path)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_limit_is_refused_clearly(archive):
    with pytest.raises(OutflankError, match="at most 5 games"):
        Archive(archive.path, most_games=5).add(map(trace, [game("f5f6"), game("f5f4")]))
    assert archive.count() == 4


def test_looking_into_no_archive_makes_no_file(archive):
    archive.clear()
    assert archive.explore(TIGER, ALL) == (0, [], [])
    assert not archive.path.exists()


def test_a_damaged_or_foreign_file_is_named_and_left_alone(archive):
    with closing(sqlite3.connect(archive.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(OutflankError, match=r"archive\.sqlite is not an archive"):
        archive.add(map(trace, GAMES))
    archive.path.write_bytes(b"not a database, by any means")
    with pytest.raises(OutflankError, match="is damaged"):
        archive.count()


@pytest.mark.slow
def test_the_counts_for_a_year_equal_those_of_a_plain_replay(shared_data, tmp_path):
    games = list(read_games(shared_data / "wthor" / "WTH_1984.wtb"))
    archive = Archive(tmp_path / "outflank.sqlite")
    archive.add(map(trace, games))
    replayed = defaultdict(list)
    for each in games:
        for position, move in zip(each.positions, each.moves, strict=False):
            replayed[position].append((move, (each.result or each.recorded_result).winner))
    for position in (position for each in games[::150] for position in each.positions[3:-1:2]):
        images = {position.transform(symmetry) for symmetry in Symmetry}
        expected = Counter(
            (image.play(move).canonical(), winner)
            for image in images
            for (move, winner), count in Counter(replayed[image]).items()
            for _ in range(count)
        )
        found = Counter()
        for move in archive.explore(position, ALL).moves:
            child, mover = position.play(move.move).canonical(), position.turn
            found += {(child, mover): move.wins, (child, None): move.draws}
            found += {(child, mover.opponent): move.losses}
        assert found == expected


def test_a_whole_name_means_that_player_alone_and_a_colour_picks_their_games(archive):
    others = [game("f5f6", black="Li Lin"), game("f5f4", black="Lin Lisa", white="Li Lin")]
    archive.add(map(trace, [*others, game("f5d6", black="Collins Elia")]))

    def replies(*arguments, **only):
        return {x.move for x in archive.explore(after("f5"), Filter(*arguments, **only)).moves}

    assert replies("li li") == {"d6", "f4", "f6"}
    assert replies("lin LI") == {"f4", "f6"}
    assert replies("Li Lin", color=Color.WHITE) == {"f4"}
    assert archive.players("li lin") == [("Li Lin", 2), ("Lin Lisa", 1), ("Collins Elia", 1)]
    assert archive.players("paris") == []


def test_a_game_from_another_source_counts_once(archive):
    again = game("f5d6c3d3c4f4", "black", black="AMES, Zoe", white="Bob", event="Open", date="2001")
    assert archive.add([trace(again)], "other.pgn") == (0, 1)


def test_a_file_is_taken_out_except_for_games_that_another_has(archive):
    archive.clear()
    archive.add(map(trace, GAMES[:3]), "first.pgn")
    archive.add(map(trace, GAMES[2:]), "second.pgn")
    assert archive.files() == {"first.pgn": 3, "second.pgn": 2}
    assert archive.remove("first.pgn") == 2
    found = archive.explore(TIGER, ALL, range(10))
    assert [each.game for each in found.listed] == GAMES[2:]
    assert (found.games, archive.count()) == (2, 2)
    assert archive.add(map(trace, GAMES), "first.pgn") == (2, 2)
    assert archive.explore(TIGER, ALL).games == 4
    with pytest.raises(OutflankError, match=r"no file that was added as third\.pgn"):
        archive.remove("third.pgn")


def test_an_archive_of_version_1_is_read_and_added_to(tmp_path):
    shutil.copy(FIXTURES / "archive-1.sqlite", tmp_path / "archive.sqlite")
    archive = Archive(tmp_path / "outflank.sqlite")
    assert (archive.explore(TIGER, Filter("zoe ames")).games, archive.files()) == (2, {"": 4})
    assert archive.add(map(trace, [GAMES[0], game("f5f6")]), "new.pgn") == (1, 1)
    assert archive.remove("new.pgn") == 1
    assert archive.explore(TIGER, ALL).games == 4
