"""A classroom on one server: players against Hard, with a review always running. Loopback only.

python -m benchmarks.shared_load --players 50 --seconds 60
"""

import argparse
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.hosts.server.servers import Client, ProcessServer, wait_until
from tests.play.games import random_game

SECONDS_A_MOVE = 2.0


class SharedOnLoopback(ProcessServer):
    """Tells players apart as `--host 0.0.0.0` does, but is out of the network's reach."""

    program = (
        "-c",
        "from outflank.hosts.server import server; server.is_loopback = lambda _: False; "
        "from outflank.hosts.cli.main import main; main()",
    )


def _join(url: str) -> Client:
    client = Client(url)
    client.get(url)  # The page gives the cookie.
    return client


def _play(url: str, seed: int, seconds: float) -> list[float]:
    """Return the time from each move sent to the computer's reply received."""
    random, waits = Random(seed), []
    client = _join(url)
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


def _review(url: str, seconds: float) -> int:
    """Review one new game after another, and return how many were finished."""
    client, deadline = _join(url), time.monotonic() + seconds
    finished = known = 0
    while time.monotonic() < deadline:
        wanted = {"moves": random_game(finished).transcript, "known": known}
        answer = client.post("review", json=wanted).raise_for_status().json()
        known += len(answer["judgements"])
        if answer["summary"]:
            finished, known = finished + 1, 0
    return finished


def main() -> None:
    """Run the test. Any error from the server ends it with a traceback."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        with SharedOnLoopback() as server:
            watcher = _join(server.url)
            wait_until(lambda: time.sleep(0.2) or watcher.read("status")["engine"] == "ready", 120)
            with ThreadPoolExecutor(options.players + 1) as pool:
                reviews = pool.submit(_review, server.url, options.seconds)
                seeds = range(options.players)
                players = [pool.submit(_play, server.url, n, options.seconds) for n in seeds]
                waits = [wait for player in players for wait in player.result()]
    median, p95 = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"{len(waits)} replies, {reviews.result()} reviews finished, no errors")
    print(f"median {median:.3f} s, 95% within {p95:.3f} s, slowest {max(waits):.3f} s")


if __name__ == "__main__":
    main()
