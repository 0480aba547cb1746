"""Kill the server at random moments during play, and check that nothing acknowledged is lost.

python -m benchmarks.kill_server --kills 200
"""

import argparse
import os
import tempfile
import threading
from dataclasses import dataclass
from random import Random

import httpx

from outflank.hosts.home import database_path
from outflank.native.warmup import warm_up
from outflank.store.database import Database
from tests.hosts.server.servers import Client, ProcessServer


@dataclass
class Totals:
    """What the server acknowledged."""

    moves: int = 0
    finished: int = 0


def kill_repeatedly(kills: int, seed: int) -> Totals:
    """Play flat out in `OUTFLANK_HOME`. Raises `AssertionError` at the first loss."""
    warm_up()  # Or each killed server would leave a compiler running behind it.
    random, totals = Random(seed), Totals()
    acknowledged: dict[str, dict] = {}
    with ProcessServer() as server:
        for done in range(1, kills + 1):
            killer = threading.Timer(random.uniform(0, 0.4), server.process.kill)
            with Client(server.url) as client:
                game = _step(client, client.read("games/current"), random)
                killer.start()
                try:
                    while True:
                        acknowledged[game["id"]] = game
                        totals.moves += bool(game["transcript"])
                        game = _step(client, game, random)
                except httpx.TransportError:
                    killer.join()
            server.kill()
            totals.finished = _check(acknowledged)
            if done < kills:
                server.start()
    return totals


def _step(client: Client, game: dict, random: Random) -> dict:
    if game["result"] or game["position"]["size"] == 8:
        return client.begin(size=random.choice((4, 6)))
    if game["computer_to_move"]:
        return client.act(game, "reply")
    return client.act(game, "move", move=random.choice(list(game["position"]["moves"])))


def _check(acknowledged: dict[str, dict]) -> int:
    with Database(database_path()) as database:
        assert not database.warnings, database.warnings
        rows = {row["id"]: row for row in database.query("SELECT * FROM games")}
    for game_id, game in acknowledged.items():
        stored = rows[game_id]
        assert stored["moves"].startswith(game["transcript"])
        # At most the one move whose answer the kill cut off.
        assert len(stored["moves"]) <= len(game["transcript"]) + 2
        assert not game["result"] or stored["result"] == game["result"]["winner"]
    finished = {game_id for game_id, row in rows.items() if row["result"]}
    assert finished <= acknowledged.keys()
    return len(finished)


def main() -> None:
    """Run from the command line, in a folder of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        totals = kill_repeatedly(kills, seed=0)
    print(f"{kills} kills, {totals.moves} moves, {totals.finished} finished games: none lost.")


if __name__ == "__main__":
    main()
