"""A classroom on one server: players against Hard, with a review always running. Loopback only.

python -m benchmarks.shared_load --players 50 --seconds 60
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from benchmarks.crowd import strain
from tests.hosts.server.servers import Client, ProcessServer, browser, wait_until

SECONDS_A_MOVE = 2.0


@contextmanager
def shared_server() -> Iterator[ProcessServer]:
    """Start a server that tells players apart, but is out of the network's reach."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        with ProcessServer("--public-url", "http://localhost/") as server, browser(server.url) as c:
            wait_until(lambda: time.sleep(0.2) or c.read("status")["engine"] == "ready", 120)
            yield server


def summary(waits: list[float]) -> str:
    """Return how many times were taken, and how they are spread."""
    p95 = sorted(waits)[math.ceil(0.95 * len(waits)) - 1]
    return (
        f"{len(waits)}, median {statistics.median(waits):.3f} s, "
        f"95% within {p95:.3f} s, slowest {max(waits):.3f} s"
    )


def _play(url: str, seed: int, seconds: float) -> list[float]:
    """Return the time from each move sent to the computer's reply received."""
    random, waits = Random(seed), []
    client = Client(url)
    client.get(url)  # The page gives the cookie.
    game = client.begin(level="hard", seed=seed)
    due = time.monotonic() + random.uniform(0, SECONDS_A_MOVE)
    for turn in range(int(seconds / SECONDS_A_MOVE)):
        time.sleep(max(0, due + turn * SECONDS_A_MOVE - time.monotonic()))
        if game["result"]:
            game = client.begin(level="hard", seed=seed)
        began = time.monotonic()
        game = client.act(game, "move", move=random.choice(list(game["position"]["moves"])))
        while game["computer_to_move"]:
            game = client.act(game, "reply")
        waits.append(time.monotonic() - began)
        if turn % 2:
            client.read("status")  # As the page does.
    return waits


def main() -> None:
    """Run the test. Any error from the server ends it with a traceback."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with shared_server() as server, ThreadPoolExecutor(options.players + 1) as pool:
        crowd = pool.submit(strain, server.url, ["review"], options.seconds)
        seeds = range(options.players)
        players = [pool.submit(_play, server.url, n, options.seconds) for n in seeds]
        print("replies:", summary([wait for player in players for wait in player.result()]))
        print("reviews:", summary(crowd.result()["review"]))


if __name__ == "__main__":
    main()
