"""Many games between friends at once: how soon a move reaches the other side. Loopback only.

python -m benchmarks.together_load --games 250 --seconds 60
python -m benchmarks.together_load --games 20 --seconds 60 --crowd

With the whole crowd, 95% of moves should cross within 0.25 s, and one game open within a second.
"""

import argparse
import asyncio
import json
import secrets
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

from benchmarks.crowd import GUESTS, strain
from benchmarks.shared_load import SECONDS_A_MOVE, shared_server, summary

STATUS_SECONDS = 4.0  # An open page asks this often whether the server is still there.


class Player:
    """A browser. It speaks HTTP itself, since a library would take more time than the server."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._headers = f"Host: 127.0.0.1\r\nCookie: outflank={secrets.token_urlsafe(32)}\r\n"
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._views: asyncio.Queue[tuple[float, dict]] = asyncio.Queue()
        self._watching: asyncio.Task | None = None

    async def ask(self, method: str, path: str, **arguments: object) -> dict:
        """Call a route."""
        # The server closes a connection that has been idle for long.
        self._idle = [line for line in self._idle if not line[0].at_eof()]
        line = self._idle.pop() if self._idle else await self._connect()
        body = json.dumps(arguments)
        head = await self._send(line, f"{method} /api{path}", f"Content-Length: {len(body)}", body)
        length = int(head.split("content-length: ")[1].split()[0])
        answer = json.loads(await line[0].readexactly(length))
        self._idle.append(line)
        return answer

    def watch(self, path: str) -> None:
        """Follow a game, in place of the last."""
        if self._watching:
            self._watching.cancel()
        self._watching = asyncio.create_task(self._listen(path))

    async def sees(self, game_id: str, revision: int) -> tuple[float, dict]:
        """Return when the stream brought a revision, and what it showed."""
        while True:
            moment, view = await asyncio.wait_for(self._views.get(), 60)
            is_begun = not view["friend"]["open_seat"]
            if is_begun and (view["id"], view["revision"]) == (game_id, revision):
                return moment, view

    async def _listen(self, path: str) -> None:
        reader, writer = line = await self._connect()
        try:
            await self._send(line, f"GET /api/events?watch={path}", "Accept: */*", "")
            while text := await reader.readline():
                if text.startswith(b"data:"):
                    self._views.put_nowait((time.monotonic(), json.loads(text[5:])["body"]))
        finally:
            writer.close()

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self._port)

    async def _send(self, line: tuple, request: str, header: str, body: str) -> str:
        line[1].write(f"{request} HTTP/1.1\r\n{self._headers}{header}\r\n\r\n{body}".encode())
        head = (await line[0].readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        return head


async def _begin(black: Player, white: Player) -> dict:
    game_id = (await black.ask("POST", "/games", origin="live", clock="10+0"))["id"]
    await white.ask("POST", f"/games/{game_id}/join")
    for player in (black, white):
        player.watch(f"/games/{game_id}")
    return (await black.sees(game_id, 0))[1]


async def _play(port: int, seed: int, start: float, seconds: float) -> list[float]:
    """Return the time from each move's being sent to its reaching the other side."""
    random, waits = Random(seed), []
    players = {"black": Player(port), "white": Player(port)}
    await asyncio.sleep(random.uniform(0, (start - time.monotonic()) / 2))
    view, due = await _begin(*players.values()), start + random.uniform(0, SECONDS_A_MOVE)
    polls = [asyncio.create_task(_poll(player, random)) for player in players.values()]
    for turn in range(int(seconds / SECONDS_A_MOVE)):
        if view["result"]:
            view = await _begin(*players.values())
        await asyncio.sleep(due + turn * SECONDS_A_MOVE - time.monotonic())
        mover = players[view["color"]]
        other = next(player for player in players.values() if player is not mover)
        move = {
            "revision": view["revision"],
            "move": random.choice(list(view["position"]["moves"])),
        }
        sent = time.monotonic()
        own = await mover.ask("POST", f"/games/{view['id']}/move", **move)
        arrived, theirs = await other.sees(own["id"], own["revision"])
        waits.append(arrived - sent)
        view = own if own["can_move"] else theirs
    for poll in polls:
        poll.cancel()
    return waits


async def _poll(player: Player, random: Random) -> None:
    await asyncio.sleep(random.uniform(0, STATUS_SECONDS))
    while True:
        await player.ask("GET", "/status")
        await asyncio.sleep(STATUS_SECONDS)


async def _play_all(port: int, games: int, seconds: float) -> list[float]:
    start = time.monotonic() + 2 + games / 15
    played = await asyncio.gather(*(_play(port, seed, start, seconds) for seed in range(games)))
    return [wait for waits in played for wait in waits]


def main() -> None:
    """Run the test. Any error from the server ends it with a traceback."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--crowd", nargs="*", choices=GUESTS, help="all of them, if none is named")
    options = parser.parse_args()
    guests = [] if options.crowd is None else options.crowd or list(GUESTS)
    # The crowd has a process to itself, so that it does not delay the timing of moves.
    with shared_server() as server, ProcessPoolExecutor(1) as pool:
        crowd = pool.submit(strain, server.url, guests, options.seconds)
        waits = asyncio.run(_play_all(server.port, options.games, options.seconds))
        print(f"moves in {options.games} games at once:", summary(waits), flush=True)
        for kind, times in crowd.result().items():
            print(f"{kind}:", summary(times))


if __name__ == "__main__":
    main()
