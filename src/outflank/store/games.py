"""A player's saved games."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS_BY_NAME
from outflank.play.rating import RatedGame
from outflank.play.record import Record, Tally
from outflank.play.state import GameState, Winner
from outflank.rules.color import Color
from outflank.store.database import Database, Statement, StoreError
from outflank.store.game_rows import Row, check_game, from_row, to_row

T = TypeVar("T")

# A replay, or a game in which the player has done nothing, is not listed and is soon deleted.
WORTH_KEEPING = (
    "(kind IN ('imported', 'friend') OR kind IN ('played', 'casual') AND (result IS NOT NULL OR "
    "length(moves) / 2 > given + (kind = 'played' AND color IS 'white')))"
)
_SOUND = "kind NOT LIKE 'damaged%'"
_TIDY = f"""
    DELETE FROM games WHERE player = :player AND updated < :now - 24 * 3600 AND {_SOUND}
        AND NOT {WORTH_KEEPING} AND id NOT IN (SELECT game FROM open_games WHERE player = :player)
"""


class DamagedGameError(StoreError):
    """A stored game does not read."""


class PastGame(NamedTuple):
    """A listed game. Its result and counts are as stored, so that a list replays nothing."""

    state: GameState
    result: Winner | None
    counts: tuple[int, int]


class Games:
    """One player's games. The page and the terminal are places, each with one game open."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player

    def get(self, game_id: str) -> GameState | None:
        """Return a game by its id."""
        return self._first("id = ?", game_id)

    def open_in(self, place: str) -> GameState | None:
        """Return the game that is open in a place."""
        return self._first(
            "id = (SELECT game FROM open_games WHERE player = ? AND place = ?)", self._player, place
        )

    def last_unfinished(self, other_than: str = "") -> GameState | None:
        """Return the unfinished game that was played most recently, in any place."""
        unfinished = f"result IS NULL AND kind IN ('played', 'casual') AND {WORTH_KEEPING}"
        return self._first(f"{unfinished} AND id != ? ORDER BY updated DESC", other_than)

    def with_moves(self, start: str, moves: str) -> GameState | None:
        """Return the latest game that went like this, preferring one that was played here."""
        same = "start = ? AND substr(moves, 1, 2 * played) = ?"
        return self._first(f"{same} ORDER BY kind = 'played' DESC, updated DESC", start, moves)

    def add(self, state: GameState, place: str) -> None:
        """Store a new game, and open it."""
        self._database.write(self.adding(state), *self._opening(state, place))

    def adding(self, state: GameState) -> Statement:
        """Return the statement that stores a new game."""
        row = to_row(state) | {"player": self._player}
        return f"INSERT OR IGNORE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row

    def open(self, state: GameState, place: str) -> None:
        """Make a game the one that is open in a place."""
        self._database.write(*self._opening(state, place))

    def update(self, changed: GameState) -> GameState | None:
        """Store a change and return the new revision, or None if another change came first."""
        state = replace(changed, revision=changed.revision + 1)
        row = to_row(state)
        columns = ", ".join(f"{name} = :{name}" for name in row if name != "helped")
        sql = f"""
            UPDATE games SET {columns}, helped = max(helped, :helped)
            WHERE player = :player AND id = :id AND revision = :revision - 1
        """
        (rows,) = self._database.write((sql, row | {"player": self._player}))
        return state if rows else None

    def mark_helped(self, game_id: str) -> None:
        """Note that the player had help. The revision stays, as the board has not changed."""
        sql = "UPDATE games SET helped = 1 WHERE player = ? AND id = ? AND result IS NULL"
        self._database.write((sql, (self._player, game_id)))

    def delete(self, game_id: str) -> None:
        """Delete a game, and its review unless another game has the same moves."""
        this = "SELECT start, substr(moves, 1, 2 * played) FROM games WHERE player = :player AND id"
        review = f"""
            DELETE FROM reviews WHERE player = :player
                AND (start, moves) IN ({this} = :id EXCEPT {this} != :id AND {WORTH_KEEPING})
        """
        key = {"player": self._player, "id": game_id}
        game = "DELETE FROM games WHERE player = :player AND id = :id"
        self._database.write((review, key), (game, key))

    def past(
        self, limit: int, offset: int = 0, before: tuple[float, str] | None = None
    ) -> list[PastGame]:
        """Return a page of the games worth keeping, latest first, or those before a time and id."""
        sql = (
            f"SELECT * FROM games WHERE player = ? AND {WORTH_KEEPING} AND (updated, id) < (?, ?) "
            "ORDER BY updated DESC, id DESC LIMIT ? OFFSET ?"
        )
        while True:
            arguments = (self._player, *(before or (float("inf"), "")), limit, offset)
            rows = self._database.query(sql, arguments)
            games = [game for row in rows if (game := self._read(row, _past_game))]
            if len(games) == len(rows):
                return games

    def count(self) -> int:
        """Return how many games are worth keeping."""
        sql = f"SELECT count(*) AS n FROM games WHERE player = ? AND {WORTH_KEEPING}"
        return int(self._database.query(sql, (self._player,))[0]["n"])

    def record(self, size: int, rules: str) -> Record:
        """Return the results against the levels in one kind of game."""
        return Record.of(size, rules, self.tallies(size, rules))

    def tallies(self, size: int, rules: str) -> dict[str, Tally]:
        """Return the results against each opponent that has been played in one kind of game."""
        sql = """
            SELECT level, sum(result = color) AS wins,
                sum(result NOT IN (color, 'draw')) AS losses, sum(result = 'draw') AS draws,
                sum(result = color AND helped) AS helped_wins
            FROM games WHERE player = ? AND size = ? AND rules = ?
                AND kind = 'played' AND level IS NOT NULL AND result IS NOT NULL
            GROUP BY level
        """
        rows = self._database.query(sql, (self._player, size, rules))
        return {row["level"]: Tally(**row) for row in rows}

    def rated(self) -> dict[str, RatedGame]:
        """Return by id, oldest first, the games on the ladder that were finished without help."""
        sql = """
            SELECT id, level, (result = color) + 0.5 * (result = 'draw') AS score, updated,
                CASE WHEN ending IS NULL THEN abs(black_discs - white_discs)
                    + 64 - black_discs - white_discs END AS margin
            FROM games WHERE player = ? AND size = 8 AND rules = 'othello' AND kind = 'played'
                AND result NOTNULL AND color NOTNULL AND NOT helped
                AND typeof(updated) = 'real' ORDER BY updated, id
        """
        return {
            row["id"]: RatedGame(
                row["level"],
                row["score"],
                row["margin"] and round(row["margin"] * (2 * row["score"] - 1)),
                row["updated"],
            )
            for row in self._database.query(sql, (self._player,))
            if row["level"] in OPPONENTS_BY_NAME
        }

    def _first(self, condition: str, *arguments: str) -> GameState | None:
        sql = f"SELECT * FROM games WHERE player = ? AND {_SOUND} AND {condition} LIMIT 1"
        for row in self._database.query(sql, (self._player, *arguments)):
            if state := self._read(row, check_game):
                return state
            raise DamagedGameError(Message("data.damaged_game"))
        return None

    def _read(self, row: Row, decode: Callable[[Row, str], T]) -> T | None:
        """Decode a row. A damaged one stays in the file, marked so that nothing reads it again."""
        try:
            return decode(row, self._player)
        except (ValueError, TypeError, AttributeError, RecursionError):
            sql = "UPDATE games SET kind = 'damaged ' || kind WHERE player = ? AND id = ?"
            if not any(self._database.write((sql, (self._player, row["id"])))):
                raise DamagedGameError(Message("data.damaged_game")) from None
            self._database.note_damaged_row(self._player, ("games", row["id"]))
            return None

    def _opening(self, state: GameState, place: str) -> list[Statement]:
        # A game that is not worth keeping has a day's grace, as another window may still show it.
        return [
            ("INSERT OR REPLACE INTO open_games VALUES (?, ?, ?)", (self._player, place, state.id)),
            (_TIDY, {"player": self._player, "now": state.updated}),
        ]


def _past_game(row: Row, player: str) -> PastGame:
    result = row["result"] if row["result"] in (None, "draw") else Color(row["result"])
    return PastGame(from_row(row, player), result, (row["black_discs"], row["white_discs"]))
