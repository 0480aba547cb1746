"""How the page's requests slow down as the record grows.

python -m benchmarks.stored_games
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

from outflank.hosts.home import database_path
from outflank.hosts.server.thinking import EngineQueue
from outflank.play.transitions import Setup
from outflank.store.database import Database
from outflank.store.game_rows import to_row
from outflank.store.players import OWNER
from tests.app.sessions import state_of
from tests.hosts.server.servers import Client, ThreadServer
from tests.play.games import random_game

SIZES = (1_000, 10_000)


def _store(count: int) -> None:
    games = [random_game(seed) for seed in range(100)]
    rows = [to_row(state_of(Setup(), game.transcript)) | {"player": OWNER} for game in games]
    insert = f"INSERT INTO games ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})"
    with Database(database_path()) as database:
        database.write(*((insert, rows[n % 100] | {"id": f"{n:016x}"}) for n in range(count)))


def _milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def _measure(count: int) -> dict[str, float]:
    _store(count)
    with ThreadServer(EngineQueue()) as server, Client(server.url) as client:
        data = client.get("data").content
        times = {
            "open the database": _milliseconds(lambda: Database(database_path()).close()),
            "begin a game and move": _milliseconds(lambda: client.begin("f5")),
            "record": _milliseconds(lambda: client.read("record")),
            "oldest page of past games": _milliseconds(
                lambda: client.read("games", offset=count - 20)
            ),
            "export": _milliseconds(lambda: client.get("data")),
        }
        client.delete("record")
        times["import"] = _milliseconds(
            lambda: client.post("data", content=data).raise_for_status(), 1
        )
        print(f"{count} games: the export is {len(data) / 1e6:.1f} MB")
        return times


def main() -> None:
    """Print a table of milliseconds."""
    columns = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["OUTFLANK_HOME"] = home
            columns.append(_measure(count))
    for name in columns[0]:
        print(f"{name:28}", *(f"{column[name]:9.0f} ms" for column in columns))


if __name__ == "__main__":
    main()
