"""Play random games on `Boards` and on OpenSpiel, and compare them after every move.

pip install open_spiel
python -m benchmarks.cross_check
"""

import argparse

import numpy as np
import pyspiel
from numpy.testing import assert_array_equal

from outflank import Boards


def main() -> None:
    """Raise at the first difference."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    game, boards = pyspiel.load_game("othello"), Boards(options.games, seed=options.seed)
    states = [game.new_initial_state() for _ in range(options.games)]
    rewards, moves, passes = np.zeros((options.games, 2)), 0, 0
    while (live := np.flatnonzero(~boards.finished)).size:
        theirs = [states[index] for index in live]
        assert_array_equal(boards.turn[live], [state.current_player() for state in theirs])
        assert_array_equal(boards.legal_mask()[live], [s.legal_actions_mask() for s in theirs])
        # OpenSpiel's first plane holds the empty squares.
        planes = np.array([state.observation_tensor() for state in theirs]).reshape(-1, 3, 8, 8)
        assert_array_equal(boards.observe()[live], planes[:, 1:])
        actions = boards.random_actions()
        rewards += boards.step(actions)
        for state, action in zip(theirs, actions[live].tolist(), strict=True):
            state.apply_action(action)
        assert_array_equal(boards.finished, [state.is_terminal() for state in states])
        moves, passes = moves + live.size, passes + np.count_nonzero(actions[live] == 64)
    assert_array_equal(rewards, [state.returns() for state in states])
    draws = np.count_nonzero(rewards[:, 0] == 0)
    print(f"All agree: {options.games} games, {moves} moves, {passes} passes, {draws} draws.")


if __name__ == "__main__":
    main()
