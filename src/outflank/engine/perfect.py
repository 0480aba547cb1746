"""What has been proven of the small boards beforehand. Reading it needs no kernels."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from outflank.engine import DATA
from outflank.engine.analysis import outcome_of
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import ParseError
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

FORMAT_VERSION = 1
SHIPPED = DATA / "perfect.json"
SOLVED_GAMES = ((4, "othello"), (4, "reversi"), (6, "othello"))


@dataclass(frozen=True)
class ProvenReplies:
    """The games' values, and the 6x6 replies that are too slow to prove during a game.

    Attributes:
        values: Black's margin from the start, by size and rules.
        replies: For a canonical position, a move and a margin that it is proven to keep.
    """

    values: dict[tuple[int, str], int]
    replies: dict[Position, tuple[Move, int]]

    @classmethod
    def load(cls, path: Path) -> "ProvenReplies":
        """Read a file that `text` wrote."""
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored["version"]) == FORMAT_VERSION:
                return cls(
                    {(size, rules): value for size, rules, value in stored["values"]},
                    {
                        Position.parse(at): (Move(move), int(least))
                        for at, move, least in stored["replies"]
                    },
                )
        except (OSError, ValueError, KeyError, TypeError) as error:
            fault = Message("engine.replies_unreadable", path=str(path), reason=str(error))
            raise ParseError(fault) from None
        raise ParseError(Message("engine.replies_version", path=str(path), version=version))

    def text(self) -> str:
        """Return JSON with a reply on each line."""
        values = json.dumps([[*game, value] for game, value in self.values.items()])
        replies = ",\n".join(json.dumps([str(at), *reply]) for at, reply in self.replies.items())
        return f'{{"version": {FORMAT_VERSION}, "values": {values}, "replies": [\n{replies}\n]}}\n'

    def due(self, position: Position) -> int:
        """Return the margin that the side to move is owed from the start."""
        value = self.values[position.size, position.rules]
        return value if position.turn is Color.BLACK else -value

    def look_up(self, position: Position) -> list[tuple[Move, int]]:
        """Return the stored reply, once for each symmetry that leads to it."""
        return [
            (symmetry.inverse.move(reply[0], position.size), reply[1])
            for symmetry in Symmetry
            if (reply := self.replies.get(position.transform(symmetry)))
        ]


@cache
def shipped_replies() -> ProvenReplies:
    """Return the package's replies."""
    return ProvenReplies.load(SHIPPED)


def start_value(size: int, rules: str = "othello") -> int | None:
    """Return Black's margin under perfect play, if that game is solved here."""
    return shipped_replies().values.get((size, rules))


def known_outcome(position: Position) -> str | None:
    """Return "win" or "loss" for the side to move, if the stored proofs show it."""
    return _outcomes().get(position.canonical())


@cache
def _outcomes() -> dict[Position, str]:
    outcomes = {}
    for position, (move, least) in shipped_replies().replies.items():
        if least > 0:
            outcomes[position], outcomes[position.play(move).canonical()] = "win", "loss"
    for game, value in shipped_replies().values.items():
        outcomes[Position.start(*game).canonical()] = outcome_of(value)
    return outcomes
