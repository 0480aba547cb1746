from functools import partial
from random import Random

import pytest

from outflank import Color, Limit, OutflankError, Position
from outflank.engine.perfect import (
    SHIPPED,
    ProvenReplies,
    known_outcome,
    shipped_replies,
    start_value,
)
from outflank.engine.perfect_play import perfect_move
from outflank.lab import proven_replies
from tests.engine.minimax import margin, minimax, random_position


def test_the_values_are_the_published_ones(engine):
    assert (start_value(4), start_value(6), start_value(8)) == (-10, -4, None)
    assert start_value(4, "reversi") == engine.solve(Position.start(4, "reversi")).score
    assert known_outcome(Position.start(6)) == "loss"
    assert known_outcome(Position.start(6).play("e4")) == "win"
    assert known_outcome(Position.start()) is None
    assert SHIPPED.stat().st_size < 2_000_000


@pytest.mark.parametrize("rules", ["othello", "reversi"])
@pytest.mark.slow
def test_perfect_loses_nothing_on_4x4(engine, rules):
    for seed in range(40):
        position = random_position(seed, 3 + seed % 8, 4, rules)
        if not position.is_over:
            assert -minimax(position.play(engine.choose(position, "perfect"))) == minimax(position)


@pytest.mark.parametrize(("color", "due"), [(Color.BLACK, -4), (Color.WHITE, 4)])
@pytest.mark.parametrize("opponent", ["easy", "expert"])
def test_perfect_keeps_its_value_on_6x6_with_no_time_to_spare(engine, color, due, opponent):
    position = Position.start(6)
    while moves := position.legal_moves:
        if position.turn is color and len(moves) > 1:
            move = perfect_move(
                position, partial(engine._task, position, stop=None), Random(0), 0.001
            )
        else:
            move = engine.choose(position, opponent, seed=0)
        position = position.play(move)
    assert (margin(position) if position.turn is color else -margin(position)) >= due


def test_perfect_takes_the_best_margin_once_it_can_prove_it(engine):
    for seed in range(4):
        position = random_position(seed, 18, 6)
        with_time = perfect_move(
            position, partial(engine._task, position, stop=None), Random(0), 600
        )
        assert -engine.solve(position.play(with_time)).score == engine.solve(position).score


def test_the_check_finds_a_false_claim(engine):
    prover = proven_replies.Prover(threads=1)
    position = random_position(1, 16, 6).canonical()
    best, *_, worst = engine.analyse_moves(position, Limit())
    assert best.score > worst.score
    sign = 1 if position.turn is Color.BLACK else -1
    values = {(6, "othello"): sign * best.score}
    proven_replies.check_position(ProvenReplies(values, {}), prover, position)
    proven_replies.check_position(
        ProvenReplies(values, {position: (best.move, best.score)}), prover, position
    )
    for proven in (
        ProvenReplies(values, {position: (worst.move, best.score)}),
        ProvenReplies({(6, "othello"): sign * (best.score + 2)}, {}),
    ):
        with pytest.raises(OutflankError):
            proven_replies.check_position(proven, prover, position)


def test_the_table_survives_a_round_trip_and_names_a_bad_file(tmp_path):
    path = tmp_path / "proven.json"
    path.write_text(shipped_replies().text())
    assert ProvenReplies.load(path) == shipped_replies()
    path.write_text("[1]")
    with pytest.raises(OutflankError, match=r"proven\.json"):
        ProvenReplies.load(path)
