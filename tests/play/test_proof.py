from dataclasses import replace

import pytest

from outflank import Color, Engine, Position, Stop
from outflank.engine.perfect import SOLVED_GAMES
from outflank.play.proof import prove
from outflank.play.state import GameState
from outflank.play.transitions import Setup, resign
from tests.app.sessions import state_of
from tests.play.games import PERFECT_4X4, PERFECT_6X6, black_outcome, random_game


@pytest.fixture(scope="module")
def engine():
    with Engine(table_mb=8) as made:
        yield made


def test_white_wins_4x4_from_the_start(engine):
    saved = state_of(Setup(size=4, color=Color.WHITE), "")
    assert prove(saved, engine).text.render() == "Proven: you win with best play."


@pytest.mark.parametrize(("size", "rules"), SOLVED_GAMES)
def test_black_loses_wherever_perfect_is_offered_as_the_page_says(engine, size, rules):
    saved = GameState(Position.start(size, rules))
    assert prove(saved, engine, seconds=0).text.render() == "Proven: White wins with best play."


def test_black_lets_nothing_go_in_the_perfect_game(engine):
    proof = prove(state_of(Setup(size=4), PERFECT_4X4), engine)
    assert proof.played is None
    assert proof.text.render().startswith("You never had")


def test_resigning_a_win_is_named(engine):
    saved = resign(state_of(Setup(size=4, color=Color.WHITE), "b1"))
    assert prove(saved, engine).text.render() == "You resigned a proven win."


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.slow
def test_the_move_that_let_it_go_is_the_one_minimax_finds(engine, seed):
    game = random_game(seed, 4)
    saved = GameState(game.start, moves=game.transcript, played=len(game.transcript) // 2)
    values = [black_outcome(position) for position in game.positions]
    sides = [side for side in Color if side != game.position.winner]
    slips = [
        step
        for step, position in enumerate(game.positions[:-1])
        if position.turn in sides and values[step] != values[step + 1]
    ]
    proof = prove(saved, engine)
    placed = [len(game.moves[:step]) - game.moves[:step].count("pass") for step in slips]
    assert proof.played == (placed[-1] if slips else None)
    if slips:
        assert black_outcome(game.positions[slips[-1]].play(proof.better)) == values[slips[-1]]


def test_a_resignation_that_cannot_be_judged_claims_nothing(engine):
    resigned = resign(state_of(Setup(size=6), "c2b2b3b4a3a2a1b1c1d2"))
    assert "let nothing" not in prove(resigned, engine, seconds=0).text.render().lower()


def test_a_search_cut_short_claims_no_proof(engine):
    stop = Stop()
    stop.set()
    saved = GameState(Position.start(6, "reversi"))
    assert prove(saved, engine, stop).text.render().startswith("Not proven")
    finished = replace(saved, start=Position.start(6), moves=PERFECT_6X6, played=32)
    assert "too deep" in prove(finished, engine, seconds=0).text.render()
