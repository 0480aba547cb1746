"""Random games a second from a plain Python loop: `Position` beside OpenSpiel and rust-reversi.

pip install open_spiel rust-reversi
python -m benchmarks.random_games
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import pyspiel
import rust_reversi

from outflank import Game, Position

OTHELLO = pyspiel.load_game("othello")


def with_position() -> None:
    """Play one game on immutable positions."""
    position = Position.start()
    while moves := position.legal_moves:
        position = position.play(random.choice(moves))


def with_game() -> None:
    """Play one game, keeping its history."""
    game = Game()
    while moves := game.position.legal_moves:
        game.play(random.choice(moves))


def with_open_spiel() -> None:
    """Play one game on OpenSpiel's state."""
    state = OTHELLO.new_initial_state()
    while actions := state.legal_actions():
        state.apply_action(random.choice(actions))


def with_rust_reversi() -> None:
    """Play one game on rust-reversi's board, choosing in Python like the others."""
    board = rust_reversi.Board()
    while not board.is_game_over():
        if moves := board.get_legal_moves_vec():
            board.do_move(random.choice(moves))
        else:
            board.do_pass()


PLAYERS = {
    "Outflank, Position": with_position,
    "Outflank, Game": with_game,
    "OpenSpiel": with_open_spiel,
    "rust-reversi": with_rust_reversi,
}


def rate(play: Callable[[], None], games: int) -> float:
    """Return games for each second of processor time."""
    started = time.process_time()
    for _ in range(games):
        play()
    return games / (time.process_time() - started)


def main() -> None:
    """Take turns, so that a busy moment slows all alike, and print the medians."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500, help="in each round")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    random.seed(0)
    rounds = [
        {name: rate(play, options.games) for name, play in PLAYERS.items()}
        for _ in range(options.rounds)
    ]
    for name in PLAYERS:
        speed = statistics.median(rates[name] for rates in rounds)
        ratio = statistics.median(rates[name] / rates["OpenSpiel"] for rates in rounds)
        print(f"{name:20} {speed:8,.0f} games/s {ratio:6.2f} x OpenSpiel")


if __name__ == "__main__":
    main()
