"""Known games."""

from functools import cache
from random import Random

from outflank import Game, Position

BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"
WIPEOUT = "e6f4e3f6g5d6e7f5c5"
BOTH_BLOCKED = "f5f4c3e6f7g6g4e8g8g5h5"
EARLY_DRAW = "f5f4c3f6g7f7f3h7f8b2h6e7h8e3d7g3f2f1a1c5"
PERFECT_4X4 = "b1a1a2c1d4a3d1b4a4c4"
PERFECT_6X6 = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1"


def random_game(seed, size=8, rules="othello"):
    random, game = Random(seed), Game(Position.start(size, rules))
    while not game.position.is_over:
        game.play(random.choice(game.position.legal_moves))
    return game


def game_that_runs_out_of_discs(size):
    """A Reversi game in which a side passes with an empty hand."""
    games = (random_game(seed, size, "reversi") for seed in range(1000))
    return next(
        game
        for game in games
        if any(p.must_pass and p.supply[p.turn == "white"] == 0 for p in game.positions)
    )


@cache
def black_outcome(position):
    """Plain minimax: 1, 0 or -1."""
    if position.is_over:
        return {"black": 1, None: 0, "white": -1}[position.winner]
    best = max if position.turn == "black" else min
    return best(black_outcome(position.play(move)) for move in position.legal_moves)
