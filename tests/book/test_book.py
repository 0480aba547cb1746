from random import Random
from statistics import median

import pytest

from outflank import Book, Engine, Game, OutflankError, Position, Symmetry, read_games
from outflank.book.file import SHIPPED

DRAWN = Game.from_transcript("f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7")
TIGER = DRAWN.positions[5]


def test_it_is_large_and_light():
    assert len(Book()) >= 50_000
    assert SHIPPED.stat().st_size < 1_500_000


def test_the_drawn_line_is_about_even():
    for position, move in zip(DRAWN.positions, DRAWN.moves, strict=False):
        scores = {each.move: each.score for each in Book().moves(position)}
        assert abs(scores[move]) <= 2
        assert abs(max(scores.values())) <= 2


def test_a_move_is_worth_minus_the_best_reply():
    for position, move in zip(DRAWN.positions, DRAWN.moves, strict=False):
        scores = {each.move: each.score for each in Book().moves(position)}
        assert list(scores.values()) == sorted(scores.values(), reverse=True)
        assert scores[move] == -Book().moves(position.play(move))[0].score


@pytest.mark.parametrize("symmetry", Symmetry)
def test_it_answers_in_every_orientation(symmetry):
    turned = [(x.move, x.score, x.games) for x in Book().moves(TIGER.transform(symmetry))]
    assert turned == [(symmetry.move(x.move), x.score, x.games) for x in Book().moves(TIGER)]


def test_other_boards_and_late_positions_are_out_of_it():
    wipeout = Game.from_transcript("e6f4e3f6g5d6e7f5c5").position
    for position in (Position.start(6), Position.start(8, "reversi"), wipeout):
        assert Book().moves(position) == []
        assert Book().choose(position, Random(0)) is None


@pytest.mark.slow
def test_the_median_game_of_a_year_kept_out_stays_for_16_moves(shared_data):
    def stay(game):
        turns = enumerate(zip(game.positions, game.moves, strict=False))
        out = (n for n, (at, move) in turns if move not in [x.move for x in Book().moves(at)])
        return next(out, len(game.moves))

    assert 2023 not in Book().origin.years
    assert median(map(stay, read_games(shared_data / "wthor" / "WTH_2023.wtb"))) >= 16


@pytest.mark.slow
def test_master_plays_from_it_with_variety_unless_it_is_off(monkeypatch):
    with Engine() as engine:
        lines = set()
        for seed in range(20):
            game = Game.from_transcript("f5")
            for _ in range(6):
                best = Book().moves(game.position)[0].score
                scores = {each.move: each.score for each in Book().moves(game.position)}
                game.play(move := engine.choose(game.position, "master", seed=seed))
                assert scores[move] >= best - 1.5
            lines.add(game.position)
        assert len(lines) >= 4
    monkeypatch.delattr(Book, "choose")
    with Engine(book=False) as engine:
        assert engine.choose(DRAWN.positions[1], "master") in ("d6", "f6")


def test_another_file_is_refused_by_name(tmp_path):
    (path := tmp_path / "book.zip").write_bytes(SHIPPED.read_bytes()[:999])
    with pytest.raises(OutflankError, match=r"book\.zip is not a book"):
        Book(path)
