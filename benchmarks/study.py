"""Go deeper and the deep review, as ratios to plain solving in the same run.

python -m benchmarks.study WTH_2023.wtb --games 10
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count, islice

from outflank import Engine, Game, Position, read_games
from outflank.coach.judge import TABLE_MB
from outflank.coach.review import judge_game, prove_backwards, turns
from outflank.coach.summary import summarise
from outflank.jobs.local import usable_cores
from tests.hosts.server.servers import Client, ProcessServer, wait_until


def _seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def _go_deeper(client: Client, position: Position) -> None:
    """Ask as the page does, until the best move is proven."""
    for turn in count():
        asked = {"board": str(position), "turn": turn, "deep": True}
        if client.post("study/values", json=asked).raise_for_status().json()["moves"][0]["exact"]:
            return


def _time_a_game(game: Game, empties: int, client: Client, solver: Engine, coach: Engine) -> list:
    positions = [position for position, _ in turns(game) if position.empties <= empties]
    solving = []
    for position in positions:
        solver.clear()
        solving.append(_seconds(partial(solver.solve, position)))
    solver.clear()
    proofs = []
    return [
        solving[0],
        _seconds(partial(_go_deeper, client, positions[0])),
        sum(solving),
        _seconds(lambda: proofs.extend(prove_backwards(solver, game, empties))),
        _seconds(lambda: summarise(coach, judge_game(coach, game, proofs=proofs), 0)),
    ]


def main() -> None:
    """Time each game both ways, on all cores. Starting the programs is left out of both."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="finished 8x8 games")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--empties", type=int, default=24)
    options = parser.parse_args()
    whole = (game for game in read_games(options.file) if game.position.empties < 4)
    games = list(islice(whole, 0, 20 * options.games, 20))  # Neighbours often share an opening.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OUTFLANK_HOME"] = folder
        with (
            ProcessServer() as server,
            Client(server.url) as client,
            Engine(usable_cores()) as solver,
            Engine(table_mb=TABLE_MB) as coach,
        ):
            wait_until(lambda: client.read("status")["engine"] == "ready")
            _go_deeper(client, Position.start(4))
            rows = [_time_a_game(game, options.empties, client, solver, coach) for game in games]
    solve, deeper, one_by_one, proving, judging = map(sum, zip(*rows, strict=True))
    print(f"one proof: solve {solve:.1f} s, through the server {deeper / solve:.2f} times that")
    print(f"every position: one by one {one_by_one:.1f} s, backwards {proving / one_by_one:.2f}")
    print(f"the whole review, with its reasons: {(proving + judging) / one_by_one:.2f}")


if __name__ == "__main__":
    main()
