"""Kill the server at random moments in a club's tournaments. No move or pairing may go wrong.

python -m benchmarks.kill_club --kills 200
"""

import argparse
import os
import tempfile
import threading
from collections import Counter
from random import Random

import httpx

from outflank.hosts.home import database_path
from outflank.native.warmup import warm_up
from outflank.store.database import Database
from outflank.store.events import Events
from outflank.store.games import LiveGames
from outflank.store.players import OWNER
from outflank.store.rooms import read_rooms
from tests.hosts.server.servers import Client, ProcessServer

PLAYERS = 5


class Club:
    """Five browsers that play Swiss tournaments on the 4x4 board as fast as they can."""

    def __init__(self, url: str, random: Random) -> None:
        self._random = random
        self._members = [Client(url) for _ in range(PLAYERS)]
        self._owner = self._members[0]
        self._owner.get(url)  # The page gives the cookie.
        self._room = "rooms/" + self._post(self._owner, "rooms", name="Club", size=4)["id"]
        for number, member in enumerate(self._members):
            member.get(url)
            self._post(member, f"{self._room}/join", name=f"Player {number}")
        self.confirmed: dict[str, str] = {}
        self.rounds = 0

    def load_pairing(self) -> None:
        """Pair another event. A server's first pairing loads a library, and would outlast it."""
        plan = {"name": "Other", "day": "2026-03-14", "players": "A\nB"}
        path = "tournaments/" + self._post(self._owner, "tournaments", **plan)["id"]
        self._post(self._owner, f"{path}/round", number=1)
        self._owner.delete(path).raise_for_status()

    def step(self) -> None:
        """Do whatever the room waits for, as its people would after a reload."""
        room = self._owner.read(self._room)
        if (event := room["event"]) is None:
            self._post(
                self._owner, "tournaments", name="Club", day="2026-03-14", room_id=room["id"]
            )
        elif event["over"]:
            self._owner.delete(f"{self._room}/tournament").raise_for_status()
        elif not any(member["game"] for member in room["members"]):
            number = len(event["rounds"]) + 1
            self._post(self._owner, f"tournaments/{event['id']}/round", number=number)
            self.rounds += number > 1
        for member, seen in zip(self._members, room["members"], strict=True):
            if seen["game"]:
                self._move(member, member.read(f"games/{seen['game']}"))

    def _move(self, member: Client, game: dict) -> None:
        path = f"games/{game['id']}"
        if moves := list(game["position"]["moves"]) if game["can_move"] else []:
            # Short games make for many pairings.
            action = "resign" if len(game["transcript"]) >= 4 else "move"
            move = {"revision": game["revision"], "move": self._random.choice(moves)}
            self.confirmed[game["id"]] = self._post(member, f"{path}/{action}", **move)[
                "transcript"
            ]

    def _post(self, client: Client, path: str, **arguments: object) -> dict:
        return client.post(path, json=arguments).raise_for_status().json()


def kill_repeatedly(kills: int, seed: int) -> Club:
    """Play in `OUTFLANK_HOME`. Raises `AssertionError` at the first fault."""
    warm_up()  # Or each killed server would leave a compiler running behind it.
    random = Random(seed)
    with ProcessServer() as server:
        club = Club(server.url, random)
        for _ in range(kills):
            club.load_pairing()
            killer = threading.Timer(random.uniform(0, 0.4), server.process.kill)
            killer.start()
            try:
                while True:
                    club.step()
            except httpx.TransportError:
                killer.join()
            server.kill()
            _check(club.confirmed)
            server.start()
    return club


def _check(confirmed: dict[str, str]) -> None:
    with Database(database_path()) as database:
        assert not database.warnings, database.warnings
        (room,) = read_rooms(database)
        events = Events(database, OWNER).read(room.event or "")
        games = {game.id: game for game in LiveGames(database).in_room(room.id)}
        filed = {row["id"] for row in database.query("SELECT id FROM games WHERE room IS NULL")}
    for game_id, moves in confirmed.items():
        assert games[game_id].moves.startswith(moves)
    assert filed == {game.id[:16] for game in games.values() if game.result}
    meetings = [each for event in events for each in event.games.values()]
    assert len({frozenset((each.black, each.white)) for each in meetings}) == len(meetings)
    in_play = {game.id for game in games.values() if not game.result}
    assert in_play <= {each.game for each in meetings} <= games.keys()
    assert set(Counter(p for game in in_play for p in games[game].people.values()).values()) <= {1}


def main() -> None:
    """Run from the command line, in a folder of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        club = kill_repeatedly(kills, seed=0)
    moves = sum(len(moves) // 2 for moves in club.confirmed.values())
    print(
        f"{kills} kills, {moves} moves in {len(club.confirmed)} games, {club.rounds} later rounds."
    )
    print("No confirmed move was lost, and nobody was paired twice.")


if __name__ == "__main__":
    main()
