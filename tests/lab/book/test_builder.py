import pytest

from outflank import Book, Color, Game, Position, Result, write_games
from outflank.engine import ENGINE_VERSION
from outflank.lab.book import builder
from outflank.lab.book.builder import Builder, Plan
from outflank.lab.book.counts import count_games, counts_in

pytestmark = pytest.mark.slow

WINNERS = {"f5d6c3d3c4f4": Color.BLACK, "c4e3f5e6f6c5": Color.WHITE, "f5f6e6f4": None}


def games():
    for moves, winner in WINNERS.items():
        game = Game.from_transcript(moves)
        game.recorded_result, game.date = Result(winner), "2001"
        yield game


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "_SEARCHED_A_ROUND", 8)
    monkeypatch.setattr(builder, "_EXTRA_DEPTH_OF_BEST_LINES", 2)
    write_games(games(), source := tmp_path / "games.pgn")
    return lambda folder, rounds: Builder(tmp_path / folder, Plan(99, rounds, 2), 1, None).build(
        [source]
    )


def test_games_are_counted_through_transpositions_and_values_backed_up(build):
    book = Book(build("run", rounds=3))
    assert book.origin == (ENGINE_VERSION, 3, [2001])
    tiger = Game.from_transcript("f5d6c3d3c4").position
    (played,) = [each for each in book.moves(tiger) if each.games]
    assert (played.move, played.wins, played.draws, played.losses) == ("f4", 1, 0, 1)
    position = Position.start()
    while moves := book.moves(position):
        for each in moves:
            if replies := book.moves(position.play(each.move)):
                assert each.score == -replies[0].score
        position = position.play(moves[0].move)
    counted = count_games(games(), 99)
    assert len(book) > len(counted["positions"])
    assert counts_in(book) == counted


def test_a_build_that_was_stopped_carries_on_to_the_same_book(build, monkeypatch):
    whole, search, searched = build("whole", rounds=2).read_bytes(), builder.search, []

    def interrupted(job):
        searched.append(job)
        if len(searched) == 15:
            raise KeyboardInterrupt
        return search(job)

    monkeypatch.setattr(builder, "search", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build("stopped", rounds=2)
    assert build("stopped", rounds=2).read_bytes() == whole
    assert len(searched) - len(set(searched)) == 1
