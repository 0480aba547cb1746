"""How the page's requests slow down as the record grows. Every game is rated and reviewed.

python -m benchmarks.stored_games
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count, islice

from outflank.hosts.home import database_path
from outflank.hosts.server.thinking import EngineQueue
from outflank.play.rating import _run
from outflank.play.transitions import Setup
from outflank.store.database import Database, Statement
from outflank.store.game_rows import to_row
from outflank.store.players import OWNER
from tests.app.sessions import state_of
from tests.hosts.server.servers import Client, ThreadServer
from tests.play.games import random_game

SCREENS = (
    *("home", "today", "today/set", "games/current", "ladder", "record", "record/openings"),
    *("trends", "practice", "lessons", "together"),
)
MISTAKES_A_GAME = 3
_REVIEWED = 10  # The other games and reviews are copies of these, under other keys.


def _store(database: Database, client: Client, size: int) -> None:
    games = [random_game(seed) for seed in range(_REVIEWED)]
    for game in games:
        asked = {"moves": game.transcript, "known": 0}
        while judged := client.post("review", json=asked).json()["judgements"]:
            asked["known"] += len(judged)
    rows = [to_row(state_of(Setup(), game.transcript)) | {"player": OWNER} for game in games]
    reviews = database.query("SELECT * FROM reviews")
    writes = [_insert("cards", row) for row in islice(_mistakes(), MISTAKES_A_GAME * size)]
    for n in range(size):
        game = rows[n % _REVIEWED] | {"id": f"{n:016x}", "updated": 600.0 * n}
        review = reviews[n % _REVIEWED] | {"start": f"{n:066}"}
        writes += [_insert("games", game), _insert("reviews", review)]
    database.write(*writes)


def _mistakes() -> Iterator[dict]:
    card = {"player": OWNER, "motif": "wedge", "streak": 0, "due": 0.0, "updated": 0.0}
    for game in map(random_game, count()):
        for position, move in list(zip(game.positions, game.moves, strict=False))[10:]:
            if len(position.legal_moves) > 1:
                yield card | {"position": str(position), "played": str(move)}


def _insert(table: str, row: dict) -> Statement:
    return f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row


def _milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def _measure(size: int) -> dict[str, float]:
    with (
        closing(EngineQueue()) as engines,
        ThreadServer(engines) as server,
        Client(server.url) as client,
    ):
        engines.start()
        _store(server.database, client, size)
        last = random_game((size - 1) % _REVIEWED).transcript
        work = {
            "the first rating": lambda: (_run.cache_clear(), client.read("ladder")),
            "open the database": lambda: Database(database_path()).close(),
            "begin a game and move": partial(client.begin, "f5"),
            "a finished game": partial(client.read, f"games/{size - 1:016x}"),
            "its review": lambda: client.post("review", json={"moves": last}).raise_for_status(),
            **{screen: partial(client.read, screen, day="2027-01-01") for screen in SCREENS},
            "oldest page of past games": partial(client.read, "games", before_time=600.0 * 20),
        }
        times = {name: _milliseconds(each) for name, each in work.items()}
        exports = []
        times["export"] = _milliseconds(lambda: exports.append(client.get("data").content), 1)
        client.delete("record")
        times["import"] = _milliseconds(
            lambda: client.post("data", content=exports[0], timeout=None).raise_for_status(), 1
        )
        print(f"{size} games: the export is {len(exports[0]) / 1e6:.1f} MB")
        return times


def main() -> None:
    """Print a table of processor time, in milliseconds."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[1_000, 10_000])
    columns = []
    for size in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as home:
            os.environ["OUTFLANK_HOME"] = home
            columns.append(_measure(size))
    for name in columns[0]:
        print(f"{name:28}", *(f"{column[name]:9.0f} ms" for column in columns))


if __name__ == "__main__":
    main()
