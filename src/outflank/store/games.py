"""Saved games: a player's, and the live ones that the server referees. Reading never writes."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS_BY_NAME
from outflank.play.rating import RatedGame
from outflank.play.state import GameState
from outflank.rules.tally import Tally
from outflank.store.database import Database, Statement, StoreError
from outflank.store.deletions import deleting
from outflank.store.game_merge import identity, path_of, path_to_delete
from outflank.store.game_rows import REFEREE, Row, check_game, to_row

# A replay, or a game in which the player has done nothing, is not listed and is soon deleted.
WORTH_KEEPING = (
    "(origin IN ('file', 'live', 'link') OR origin = 'here' AND (result IS NOT NULL OR "
    "length(moves) / 2 > given + (rated AND color IS 'white')))"
)
_SEATED = "result IS NULL AND ? IN (black_browser, white_browser)"
_TIDY = f"""
    DELETE FROM games WHERE player = :player AND updated < :now - 24 * 3600
        AND origin IN ('here', 'replay') AND NOT {WORTH_KEEPING}
        AND id NOT IN (SELECT game FROM open_games WHERE player = :player)
"""


class DamagedGameError(StoreError):
    """A stored game does not read."""


@dataclass(frozen=True)
class LevelTally(Tally):
    """The results against one level. `helped_wins` are the wins that used some help."""

    level: str
    helped_wins: int = 0


class Fixture(NamedTuple):
    """What a room needs of a game: the browsers that play, and Black's share of any result."""

    id: str
    black: str | None
    white: str | None
    black_discs: int | None


class Shelf:
    """The games of one holder: a player, or the referee."""

    def __init__(self, database: Database, holder: str) -> None:
        self._database, self.holder = database, holder

    def get(self, game_id: str) -> GameState | None:
        """Return a game by its id."""
        for row in self._rows("id = ?", game_id):
            if state := self._read(row):
                return state
            raise DamagedGameError(Message("data.damaged_game"))
        return None

    def adding(self, state: GameState) -> Statement:
        """Return the statement that stores a new game."""
        row = to_row(state) | {"player": self.holder}
        return f"INSERT OR IGNORE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row

    def changing(self, state: GameState, seen: int) -> Statement:
        """Return a statement for `write_in_turn` that stores a change to the revision `seen`."""
        row = to_row(state)
        columns = (f"{name} = :{name}" for name in row if name not in ("helped", "revision"))
        # After another change the revision becomes NULL, which the column refuses.
        sql = f"""
            UPDATE games SET {", ".join(columns)}, helped = max(helped, :helped),
                revision = CASE revision WHEN :seen THEN :revision END
            WHERE player = :player AND id = :id
        """
        return sql, row | {"player": self.holder, "seen": seen}

    def deleting(self, state: GameState) -> Statement:
        """Return the statement that deletes a game."""
        return "DELETE FROM games WHERE player = ? AND id = ?", (self.holder, state.id)

    def _rows(self, condition: str, *arguments: object) -> list[Row]:
        """Return rows. A `+` before a column keeps SQLite from choosing that column's index."""
        sql = f"SELECT * FROM games WHERE player = ? AND {condition}"
        return self._database.query(sql, (self.holder, *arguments))

    def _where(self, condition: str, *arguments: object) -> list[GameState]:
        return list(filter(None, map(self._read, self._rows(condition, *arguments))))

    def _latest(self, condition: str, *arguments: object, page: int = 1) -> Iterator[GameState]:
        """Yield games, latest first, reading a page of rows at a time."""
        ordered = f"{condition} AND (updated, id) < (?, ?) ORDER BY updated DESC, id DESC LIMIT ?"
        before = (float("inf"), "")
        while rows := self._rows(ordered, *arguments, *before, page):
            yield from filter(None, map(self._read, rows))
            before = rows[-1]["updated"], rows[-1]["id"]

    def _read(self, row: Row) -> GameState | None:
        """Decode a row. A damaged one is passed over with a warning, and left as it is."""
        try:
            return self._check(row)
        except ValueError:
            self._database.note_damaged_row(self.holder, ("games", row["id"]))
            return None

    def _check(self, row: Row) -> GameState:
        return check_game(row)


class Games(Shelf):
    """One player's games. The page and the terminal are places, each with one game open."""

    def open_in(self, place: str) -> GameState | None:
        """Return the game that is open in a place."""
        is_open = "id = (SELECT game FROM open_games WHERE player = ? AND place = ?)"
        return next(iter(self._where(is_open, self.holder, place)), None)

    def last_unfinished(self, other_than: str = "") -> GameState | None:
        """Return the unfinished game that was played most recently, in any place."""
        unfinished = f"result IS NULL AND origin = 'here' AND {WORTH_KEEPING} AND id != ?"
        return next(self._latest(unfinished, other_than), None)

    def on_the_clock(self) -> list[GameState]:
        """Return the unfinished games that are timed."""
        return self._where("result IS NULL AND clock NOTNULL AND origin = 'here'")

    def going_by_link(self) -> list[GameState]:
        """Return the unfinished games by link, latest first."""
        return self._where("result IS NULL AND origin = 'link' ORDER BY +updated DESC LIMIT 50")

    def with_moves(self, start: str, moves: str) -> GameState | None:
        """Return the latest game that went like this, preferring a rated one."""
        same = "start = ? AND substr(moves, 1, 2 * played) = ? ORDER BY rated DESC, updated DESC"
        return next(iter(self._where(f"{same} LIMIT 1", start, moves)), None)

    def opening(self, state: GameState, place: str) -> list[Statement]:
        """Return the statements that make a game the one that is open in a place."""
        # A game that is not worth keeping has a day's grace, as another window may still show it.
        return [
            ("INSERT OR REPLACE INTO open_games VALUES (?, ?, ?)", (self.holder, place, state.id)),
            (_TIDY, {"player": self.holder, "now": state.updated}),
        ]

    def replacing(self, state: GameState) -> Iterator[Statement]:
        """Store a game in place of any with its id, which no earlier export then brings back."""
        for old in filter(self._read, self._rows("id = ?", state.id)):
            if old["result"] != state.result:
                yield deleting(self.holder, "games", path_of(old), old["updated"])
        yield self.deleting(state)
        yield self.adding(state)

    def mark_helped(self, game_id: str) -> None:
        """Note that the player had help. The revision stays, as the board has not changed."""
        sql = "UPDATE games SET helped = 1 WHERE player = ? AND id = ? AND result IS NULL"
        self._database.write((sql, (self.holder, game_id)))

    def delete(self, game_id: str, now: float) -> None:
        """Delete a game, and its review unless another game has the same moves."""
        this = "SELECT start, substr(moves, 1, 2 * played) FROM games WHERE player = :player AND id"
        review = f"""
            DELETE FROM reviews WHERE player = :player
                AND (start, moves) IN ({this} = :id EXCEPT {this} != :id AND {WORTH_KEEPING})
        """
        key = {"player": self.holder, "id": game_id}
        game = "DELETE FROM games WHERE player = :player AND id = :id"
        self._database.write((review, key), (game, key), *self._noting_deletion(game_id, now))

    def _noting_deletion(self, game_id: str, now: float) -> Iterator[Statement]:
        for row in filter(self._read, self._rows("id = ?", game_id)):
            akin = "id != ? AND (? IN (id, original) OR moves = ?)"
            others = self._rows(akin, game_id, identity(row), row["moves"])
            if path := path_to_delete(row, others):
                yield deleting(self.holder, "games", path, max(now, row["updated"]))

    def past(self, limit: int, before: tuple[float, str] = (float("inf"), "")) -> list[GameState]:
        """Return the latest games worth keeping, or those before a time and id."""
        earlier = f"{WORTH_KEEPING} AND (updated, id) < (?, ?)"
        return list(islice(self._latest(earlier, *before, page=limit), limit))

    def count(self) -> int:
        """Return how many games are worth keeping."""
        sql = f"SELECT count(*) AS n FROM games WHERE player = ? AND {WORTH_KEEPING}"
        return int(self._database.query(sql, (self.holder,))[0]["n"])

    def is_worth_keeping(self, game_id: str) -> bool:
        """Return whether a game is among the past games."""
        return bool(self._rows(f"id = ? AND {WORTH_KEEPING}", game_id))

    def has_finished_one(self) -> bool:
        """Return whether the player has played any game to its end."""
        return bool(self._rows("result NOTNULL AND (origin != 'file' OR color NOTNULL) LIMIT 1"))

    def kinds(self) -> list[tuple[int, str]]:
        """Return the size and rules of each kind of game that the player has finished."""
        sql = """
            SELECT DISTINCT size, rules FROM games
            WHERE player = ? AND result NOTNULL AND color NOTNULL
        """
        return [(row["size"], row["rules"]) for row in self._database.query(sql, (self.holder,))]

    def tallies(self, size: int, rules: str) -> dict[str, LevelTally]:
        """Return the results against each opponent that has been played in one kind of game."""
        sql = """
            SELECT level, sum(result = color) AS wins,
                sum(result NOT IN (color, 'draw')) AS losses, sum(result = 'draw') AS draws,
                sum(result = color AND helped) AS helped_wins
            FROM games WHERE player = ? AND size = ? AND rules = ?
                AND rated AND result IS NOT NULL
            GROUP BY level
        """
        rows = self._database.query(sql, (self.holder, size, rules))
        return {row["level"]: LevelTally(**row) for row in rows}

    def rated(self) -> dict[str, RatedGame]:
        """Return by id, oldest first, the games on the ladder that were finished without help."""
        sql = """
            SELECT id, level, (result = color) + 0.5 * (result = 'draw') AS score,
                CASE WHEN ending IS NULL THEN (64 - 2 * min(black_discs, white_discs))
                    * CASE result WHEN color THEN 1 WHEN 'draw' THEN 0 ELSE -1 END
                END AS margin, updated
            FROM games WHERE player = ? AND size = 8 AND rules = 'othello' AND rated = 1
                AND result NOTNULL AND color NOTNULL AND NOT helped
                AND typeof(updated) = 'real' ORDER BY updated, id
        """
        _, rows = self._database.table(sql, (self.holder,))
        return {
            id: RatedGame(level, score, margin, time)
            for id, level, score, margin, time in rows
            if level in OPPONENTS_BY_NAME
        }


class LiveGames(Shelf):
    """The games that the server referees. They are nobody's data until they go into a record."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, REFEREE)

    def unfinished_of(self, browser: str | None) -> list[GameState]:
        """Return a browser's invitations and unfinished games, latest first."""
        return self._where(f"{_SEATED} ORDER BY +updated DESC", browser)

    def is_playing_in_a_room(self, browser: str | None) -> bool:
        """Return whether a browser has a seat in an unfinished game of a room."""
        return bool(browser and self._rows(f"{_SEATED} AND +room NOTNULL", browser))

    def in_room(self, room: str, unfinished: bool = False) -> list[GameState]:
        """Return a room's games, in the order in which they began."""
        return self._where(
            "room = ? AND (result IS NULL OR NOT ?) ORDER BY rowid", room, unfinished
        )

    def fixtures(self, room: str) -> list[Fixture]:
        """Return the outline of a room's games, which is quicker than reading them."""
        sql = """
            SELECT id, black_browser, white_browser, size, result, ending, black_discs, white_discs
            FROM games WHERE player = ? AND room = ? ORDER BY rowid
        """
        return [
            Fixture(row["id"], row["black_browser"], row["white_browser"], _blacks_share(row))
            for row in self._database.query(sql, (REFEREE, room))
        ]

    def count_unfinished(self) -> int:
        """Return how many games and invitations are open."""
        sql = "SELECT count(*) AS n FROM games WHERE player = ? AND result IS NULL"
        return int(self._database.query(sql, (REFEREE,))[0]["n"])

    def untouched_since(self, invitations: float, games: float) -> list[GameState]:
        """Return those outside rooms that have not changed since the time for their kind."""
        since = "CASE WHEN black_browser IS NULL OR white_browser IS NULL THEN ? ELSE ? END"
        return self._where(f"room IS NULL AND +updated < {since} LIMIT 200", invitations, games)

    def _check(self, row: Row) -> GameState:
        return _check_once(tuple(row.items()))


@lru_cache(512)  # After every move, a live game is read for each player and watcher.
def _check_once(columns: tuple[tuple[str, object], ...]) -> GameState:
    return check_game(dict(columns))


def write_in_turn(database: Database, *statements: Statement) -> bool:
    """Run statements, all or none. Return False if one comes after another process's change."""
    try:
        database.write(*statements)
    except sqlite3.IntegrityError:
        return False
    return True


def _blacks_share(row: Row) -> int | None:
    """Empty squares go to the winner, and so does the whole board if the end was declared."""
    if row["result"] is None:
        return None
    black, white = (0, 0) if row["ending"] else (row["black_discs"], row["white_discs"])
    rest = row["size"] ** 2 - black - white
    return int(black + {"black": rest, "draw": rest // 2}.get(row["result"], 0))
