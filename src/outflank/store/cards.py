"""A player's cards: the puzzles, mistakes and repertoire positions that come back."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from outflank.coach.schedule import Card, Deck
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import PASS
from outflank.rules.position import Position
from outflank.store.database import Database, Statement
from outflank.store.deletions import deleting, digest
from outflank.store.game_rows import LATEST_TIME, Row

_CARDS = """
    SELECT position, motif, played, streak, due FROM cards WHERE player = :player AND deck = :deck
"""
_ROW = "INTO cards VALUES (:player, :position, :played, :motif, :streak, :due, :now, :deck)"
_MOST_MISTAKES = 1000  # A long record has tens of thousands, and practice needs only the next.


class Standing(NamedTuple):
    """How many cards are due, are to come back, and have been solved; and the next one's time."""

    due: int
    waiting: int
    solved: int
    next_due: float | None


class Cards:
    """One of a player's decks."""

    def __init__(self, database: Database, player: str, deck: Deck) -> None:
        self._database, self._deck = database, {"player": player, "deck": deck}

    def get(self, position: str) -> Card | None:
        """Return a card, if the player has met it."""
        return next(iter(self._select("position = :position", position=position)), None)

    def met(self, motif: str | None = None) -> list[Card]:
        """Return the earliest due of the player's mistakes, of any motif or one; then the rest."""
        mistakes = "played NOTNULL AND (:motif IS NULL OR motif = :motif)"
        return [
            *self._select(f"{mistakes} ORDER BY due, rowid LIMIT {_MOST_MISTAKES}", motif=motif),
            *self._select("played IS NULL ORDER BY due, rowid"),
        ]

    def resting(self, now: float) -> set[str]:
        """Return the positions that the player has met, and that are not due."""
        return {card.position for card in self.met() if not card.is_due(now)}

    def standing(self, now: float) -> Standing:
        """Count the cards."""
        sql = """
            SELECT count(*) FILTER (WHERE due <= :now) AS due,
                count(*) FILTER (WHERE due > :now) AS waiting,
                count(*) FILTER (WHERE streak > 0 AND played IS NULL) AS solved,
                min(due) FILTER (WHERE due > :now) AS next_due
            FROM cards WHERE player = :player AND deck = :deck
        """
        return Standing(**self._database.query(sql, self._deck | {"now": now})[0])

    def save(self, card: Card, now: float, *also: Statement) -> None:
        """Store a card, together with any other change that the same try brings."""
        self._database.write((f"REPLACE {_ROW}", self._values(card, now)), *also)

    def add_mistake(
        self, position: Position, played: str, motif: str | None, now: float, missed: bool = False
    ) -> None:
        """Make a mistake a card that is due at once. A known one starts over only if `missed`."""
        sql = f"""
            INSERT {_ROW} ON CONFLICT (player, position)
            DO UPDATE SET streak = 0, due = :now, updated = :now WHERE :missed
        """
        card = Card(str(position), motif, str(played), due=now)
        self._database.write((sql, self._values(card, now) | {"missed": missed}))

    def refile_mistake(self, position: Position, played: str, motif: str | None) -> None:
        """Change the motif of a mistake's card, if it has one."""
        sql = "UPDATE cards SET motif = ? WHERE player = ? AND position = ? AND played = ?"
        self._database.write((sql, (motif, self._deck["player"], str(position), str(played))))

    def forget_mistakes(self, moves: Iterable[tuple[Position, str]]) -> None:
        """Delete the cards that were made from any of some moves."""
        player, statements = self._deck["player"], list[Statement]()
        this = "FROM cards WHERE player = ? AND position = ? AND played = ?"
        for board, move in moves:
            key = player, str(board), str(move)
            for row in self._database.query(f"SELECT * {this}", key):
                noting = deleting(player, "cards", path_of(row), row["updated"])
                statements += [(f"DELETE {this}", key), noting]
        self._database.write(*statements)

    def _select(self, condition: str, **arguments: str | None) -> list[Card]:
        rows = self._database.query(f"{_CARDS} AND {condition}", self._deck | arguments)
        return [Card(**row) for row in rows]

    def _values(self, card: Card, now: float) -> Row:
        return asdict(card) | self._deck | {"now": now}


def path_of(row: Row) -> str:
    """Return a card's path, for deletions."""
    return digest(row["position"], row["played"])


def check_card(row: Row) -> None:
    """Refuse an imported card that could not be posed."""
    sound = (
        (_is_drill(row) or _is_puzzle(row))
        and re.fullmatch("[a-z_]{0,32}", row["motif"] or "")
        and 0 <= row["streak"] < 10_000
        and all(0 <= time < LATEST_TIME for time in (row["due"] or 0, row["updated"]))
    )
    if not sound:
        raise OutflankError(Message("data.not_a_card"))


def _is_drill(row: Row) -> bool:
    is_key = re.fullmatch("[0-9a-f]{34}", row["position"]) is not None
    return row["deck"] == "drills" and is_key and row["played"] is None and row["due"] is not None


def _is_puzzle(row: Row) -> bool:
    if row["deck"] != "puzzles":
        return False
    position = Position.parse(row["position"])
    moves = set(position.legal_moves) - {PASS}
    return str(position) == row["position"] and bool(moves) and row["played"] in {None, *moves}
