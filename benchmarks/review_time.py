"""Seconds to a review's first result and to its last, from a running server.

python -m benchmarks.review_time WTH_2023.wtb
"""

import argparse
import os
import statistics
import tempfile
import time
from itertools import islice

from outflank import Game, read_games
from tests.hosts.server.servers import Client, ProcessServer, wait_until


def _time_a_review(client: Client, game: Game) -> tuple[float, float]:
    began, known, times, answer = time.monotonic(), 0, [], {"summary": None}
    while not answer["summary"]:
        wanted = {"moves": game.transcript, "known": known}
        answer = client.post("review", json=wanted).raise_for_status().json()
        known += len(answer["judgements"])
        times.append(time.monotonic() - began)
    return times[0], times[-1]


def main() -> None:
    """Review each game as the page does, and then again from the store."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="8x8 games from the usual start")
    parser.add_argument("--games", type=int, default=10)
    options = parser.parse_args()
    games = list(islice(read_games(options.file), options.games))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OUTFLANK_HOME"] = folder
        with ProcessServer() as server, Client(server.url) as client:
            wait_until(lambda: client.read("status")["engine"] == "ready")
            first, whole = zip(*(_time_a_review(client, game) for game in games), strict=True)
            stored = [_time_a_review(client, game)[1] for game in games]
    for label, seconds in (("first result", first), ("whole game", whole), ("stored", stored)):
        print(f"{label}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
