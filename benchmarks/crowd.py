"""Guests who strain a shared server, for `together_load --crowd`.

Each does one round of its work. A round that is worth timing returns its seconds.
"""

import itertools
import json
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from outflank.hosts.home import database_path
from tests.hosts.server.servers import Client, browser
from tests.play.games import random_game

IMPORTED_GAMES = 100_000
_seeds = itertools.count()


@cache
def _long_file() -> bytes:
    """Return 10,000 games, which is 1.2 MB."""
    return "".join(f"{random_game(seed).transcript}\n" for seed in range(100)).encode() * 100


def _post(client: Client, path: str, **request: object) -> dict:
    response = client.post(path, timeout=None, **request)
    assert response.is_success, (path, response.text)
    return response.json()


def _timed(client: Client, path: str, **request: object) -> float:
    began = time.monotonic()
    _post(client, path, **request)
    return time.monotonic() - began


def _import(client: Client) -> float:
    client.begin(random_game(0).transcript, level=None)
    heading, *rows, _ = map(json.loads, client.get("data").text.splitlines())
    game = next(row for table, row in rows if table == "games")
    games = (["games", game | {"id": secrets.token_hex(8)}] for _ in range(IMPORTED_GAMES))
    lines = itertools.chain([heading], games, [{"rows": IMPORTED_GAMES}])
    return _timed(client, "data", content="\n".join(map(json.dumps, lines)))


def _hang_up(client: Client) -> None:
    head = (
        f"POST /api/files HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(_long_file())}\r\n"
        f"Cookie: outflank={client.cookies['outflank']}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as connection:
        connection.sendall(head.encode() + _long_file())
    time.sleep(5)


def _open_long_file(client: Client) -> float:
    return _timed(client, "files", content=_long_file())


def _open_one_game(client: Client) -> float:
    time.sleep(1)
    return _timed(client, "files", content=random_game(next(_seeds)).transcript)


def _analyse(client: Client) -> None:
    board = str(random_game(next(_seeds)).positions[20])
    for turn in range(4):
        _post(client, "study/values", json={"board": board, "turn": turn})


def _review(client: Client) -> float:
    wanted, began = {"moves": random_game(1).transcript, "known": 0}, time.monotonic()
    client.delete("review", params={"moves": wanted["moves"]}).raise_for_status()
    while not (part := _post(client, "review", json=wanted))["summary"]:
        wanted["known"] += len(part["judgements"])
    return time.monotonic() - began


def _add_to_archive(_: Client) -> None:
    file: Path = database_path().with_name("games.txt")
    file.write_bytes(_long_file() * 2)
    for action in (["clear"], ["add", file]):
        command = [sys.executable, "-m", "outflank", "archive", *action]
        subprocess.run(command, check=True, capture_output=True)


def _explore(client: Client) -> float:
    time.sleep(0.2)
    return _timed(client, "explorer", json={"source": "archive", "moves": "f5d6"})


# What each kind of guest does, and how many of them there are.
GUESTS: dict[str, tuple[Callable[[Client], float | None], int]] = {
    "import": (_import, 1),
    "hang-up": (_hang_up, 8),
    "long-file": (_open_long_file, 2),
    "one-game": (_open_one_game, 1),
    "analysis": (_analyse, 12),
    "review": (_review, 1),
    "archive": (_add_to_archive, 1),
    "explorer": (_explore, 1),
}


def strain(url: str, kinds: list[str], seconds: float) -> dict[str, list[float]]:
    """Have these guests begin round after round for a time. Return the seconds of each kind's."""
    deadline, times = time.monotonic() + seconds, {kind: [] for kind in kinds}

    def visit(kind: str) -> None:
        with browser(url) as client:
            while time.monotonic() < deadline:
                if taken := GUESTS[kind][0](client):
                    times[kind].append(taken)

    guests = [kind for kind in kinds for _ in range(GUESTS[kind][1])]
    with ThreadPoolExecutor(len(guests) + 1) as pool:
        list(pool.map(visit, guests))
    return {kind: taken for kind, taken in times.items() if taken}
