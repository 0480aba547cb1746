"""Random games a second on one core: `Boards` beside rust-reversi and OpenSpiel.

pip install rust-reversi open_spiel
python -m benchmarks.arrays
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pyspiel
import rust_reversi

from outflank import Boards

PEER_GAMES = 200
BASELINE = "rust-reversi, its own random move"


def rust_reversi_games(choose: Callable[[rust_reversi.Board], int]) -> int:
    """Step rust-reversi's board from a Python loop."""
    for _ in range(PEER_GAMES):
        board = rust_reversi.Board()
        while not board.is_game_over():
            if board.is_pass():
                board.do_pass()
            else:
                board.do_move(choose(board))
    return PEER_GAMES


def open_spiel_games() -> int:
    """Step OpenSpiel's state from a Python loop."""
    game = pyspiel.load_game("othello")
    for _ in range(PEER_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
    return PEER_GAMES


def stepped_games(count: int, choose: Callable[[Boards], np.ndarray]) -> int:
    """Step a batch from a Python loop until its longest game ends."""
    boards = Boards(count)
    while not boards.finished.all():
        boards.step(choose(boards))
    return count


def choose_after_looking(boards: Boards) -> np.ndarray:
    """Also fetch all that a network would be given."""
    boards.legal_mask()
    boards.observe()
    return boards.random_actions()


def playouts(count: int) -> int:
    """Play whole games in one call."""
    Boards(count).playout()
    return count


def games_a_second(play: Callable[[], int], seconds: float) -> float:
    """Repeat `play` for about this long."""
    games, started = 0, time.perf_counter()
    while (spent := time.perf_counter() - started) < seconds:
        games += play()
    return games / spent


def main() -> None:
    """Print the median of several rounds, in which the contenders take turns."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    contenders = {
        "OpenSpiel": open_spiel_games,
        "rust-reversi, random.choice": partial(
            rust_reversi_games, lambda board: random.choice(board.get_legal_moves_vec())
        ),
        BASELINE: partial(rust_reversi_games, rust_reversi.Board.get_random_move),
        "Boards.step": partial(stepped_games, options.boards, Boards.random_actions),
        "Boards.step, with masks and planes": partial(
            stepped_games, options.boards, choose_after_looking
        ),
        "Boards.playout": partial(playouts, options.boards),
    }
    for play in contenders.values():
        play()  # Loads the kernels.
    rounds = [
        {name: games_a_second(play, 0.5) for name, play in contenders.items()}
        for _ in range(options.rounds)
    ]
    rates = {name: statistics.median(each[name] for each in rounds) for name in contenders}
    for name, rate in rates.items():
        print(f"{name:36}{rate:12,.0f} games/s {rate / rates[BASELINE]:7.1f} x")


if __name__ == "__main__":
    main()
