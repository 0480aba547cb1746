import pytest

from outflank import Game, Move
from outflank.coach.judge import judge


def judged(engine, moves, move):
    return judge(engine, Game.from_transcript(moves).position, Move(move))


@pytest.mark.parametrize(
    ("moves", "move", "motif", "named"),
    [
        ("d3c5d6e3f5g5e2e1f1c2d1d7e6f3h5f6c8d8", "b1", "wedge", ["c1", "a1"]),
        ("f5f6f7c5b5g7h7a5c3g5h4h8f4h5h6h3b6e7f8b2a1e3d8a7g4e6e2", "d7", "growing", ["h8", "g8"]),
        ("d3c5e6d2c2f5d1f3e3f4g5f2c4c1", "b6", "attacked_edge", ["c1", "b1"]),
    ],
)
def test_an_edge_fight_is_named(engine, moves, move, motif, named):
    reason = judged(engine, moves, move).reason
    assert reason.motif == motif
    assert all(square in str(reason.text) for square in named)


def test_a_move_that_keeps_a_forced_wipeout_is_not_blamed(engine):
    moves = "d3c5f6f5b6f3g5c4g2f4e3e2d1g4c3g6h5h6h7f2g1f1h4e1d2h1h2c1g3c2b1b3a3a1b2h3"
    judgement = judged(engine, moves, "b4")
    assert (judgement.loss, judgement.score, judgement.exact) == (0, 64, True)
