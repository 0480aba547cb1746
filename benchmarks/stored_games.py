"""How the page's screens slow down as the record grows.

Every game is a different random one, rated and reviewed, and there is a study for each ten. A
screen's time is that of all the requests that it makes, with their client's: on the first visit
after a start, and the median of later ones.

python -m benchmarks.stored_games
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

from outflank import Game
from outflank.hosts.home import database_path
from outflank.hosts.server.thinking import EngineQueue
from outflank.play.transitions import Setup
from outflank.store.database import Database, Statement
from outflank.store.game_rows import to_row
from outflank.store.players import OWNER
from outflank.store.studies import Study, row_of
from tests.app.sessions import state_of
from tests.hosts.server.servers import Client, ThreadServer
from tests.play.games import random_game

MISTAKES_A_GAME = 3
_REVIEWED = 3  # The other reviews are copies of these, under the other games' moves.
_DAY = "day=2027-01-01"


def _screens(last: Game, size: int) -> dict[str, list[tuple[str, dict | None]]]:
    """Return each screen's requests. Those with a body are POSTs."""
    id, moves = f"{size - 1:016x}", {"moves": last.transcript}
    reads = {
        "the frame": "status settings home",
        "Play": "games/current",
        # Before any other screen has worked out the rating's history.
        "Record": "ladder record games trends record/openings",
        "New game": "ladder games/current",
        "a finished game": f"games/{id} ladder",
        "Today": f"today?{_DAY}",
        "today's set": f"today/set?{_DAY} today?{_DAY}",
        "Learn": "lessons",
        "Practice": "practice drills",
        "oldest past games": "games?before_time=12000",
        "Play together": "together",
        "Tournaments": "tournaments",
        "Repertoire": "repertoire/black",
        "list of studies": "studies",
    }
    writes = {
        "Review": [("review", moves), ("openings/report", moves)],
        "Study": [("studies", {"latest": True}), ("review", moves)],
        "typing in a study": [(f"studies/{0:016x}/text", {"field": "title", "text": "Tiger"})],
        "a new study": [("studies", {"keep": True})],
        "My games, start": [("explorer", {"source": "own"})],
        "My games, move 8": [("explorer", {"source": "own", "moves": last.transcript[:16]})],
        "My games, move 40": [("explorer", {"source": "own", "moves": last.transcript[:80]})],
    }
    return {
        name: [(path, None) for path in paths.split()] for name, paths in reads.items()
    } | writes


def _store(database: Database, client: Client, size: int) -> Game:
    """Fill the record, and return its last game."""
    for seed in range(size - _REVIEWED, size):
        asked = {"moves": random_game(seed).transcript, "known": 0}
        while judged := client.post("review", json=asked).json()["judgements"]:
            asked["known"] += len(judged)
    reviews, writes = database.query("SELECT * FROM reviews"), []
    for n in range(size):
        game, own = random_game(n), {"id": f"{n:016x}", "updated": 600.0 * n}
        writes.append(_insert("games", to_row(state_of(Setup(), game.transcript)) | own))
        writes.append(_insert("reviews", reviews[n % _REVIEWED] | {"moves": game.transcript}))
        for position, move in list(zip(game.positions, game.moves, strict=False))[20:][
            :MISTAKES_A_GAME
        ]:
            card = {"position": str(position), "played": str(move), "motif": "wedge"}
            writes.append(_insert("cards", card | {"streak": 0, "due": 0.0, "updated": 0.0}))
        if n % 10 == 0:
            game.comments = dict.fromkeys(range(0, len(game.nodes), 6), "A remark on this move.")
            study = row_of(Study("", "", game)) | own | {"edits": "{}"}
            writes.append(_insert("studies", study))
    database.write(*writes)
    return game


def _insert(table: str, row: dict) -> Statement:
    row = row | {"player": OWNER}
    return f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row


def _visit(client: Client, requests: list[tuple[str, dict | None]]) -> None:
    for path, body in requests:
        client.request("GET" if body is None else "POST", path, json=body).raise_for_status()


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def _measure(size: int, transfer: bool) -> None:
    with (
        closing(EngineQueue()) as engines,
        ThreadServer(engines) as server,
        Client(server.url) as client,
    ):
        engines.start()
        screens = _screens(_store(server.database, client, size), size)
        work = {name: partial(_visit, client, requests) for name, requests in screens.items()}
        work["begin a game and move"] = partial(client.begin, "f5")
        work["open the database"] = lambda: Database(database_path()).close()
        print(
            f"{f'{size} games, {size // 10} studies':28}    first    later (ms of processor time)"
        )
        for name, each in work.items():
            first, *later = (_milliseconds(each) for _ in range(6))
            print(f"{name:28} {first:8.0f} {statistics.median(later):8.0f}")
        if transfer:
            files = []
            exporting = _milliseconds(lambda: files.append(client.get("data").content))
            client.delete("record")
            importing = _milliseconds(
                lambda: client.post("data", content=files[0], timeout=None).raise_for_status()
            )
            print(f"{len(files[0]) / 1e6:.0f} MB: export {exporting:.0f}, import {importing:.0f}")


def main() -> None:
    """Print a table for each size of record."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000])
    parser.add_argument("--transfer", action="store_true", help="also export and import")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as home:
            os.environ["OUTFLANK_HOME"] = home
            _measure(size, arguments.transfer)


if __name__ == "__main__":
    main()
