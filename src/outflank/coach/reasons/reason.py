"""A reason: what the coach says, and what it shows on the board."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from outflank.coach.facts import Squares, runs
from outflank.coach.motifs import Habit, Motif
from outflank.messages import Message, catalogue, fields
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position

_CLEAR = 50


class Arrow(NamedTuple):
    """A line of play: from one of a side's discs, over those that it flips, to its move."""

    start: Move
    end: Move
    side: Color


def arrows_of(position: Position, move: Move, over: Squares = ()) -> tuple[Arrow, ...]:
    """Return an arrow for a move's longest line, preferring one that crosses any of `over`."""
    lines = runs(position, move)
    if not lines:
        return ()
    line = max(lines, key=lambda line: (not set(line[:-1]).isdisjoint(over), len(line)))
    return (Arrow(line[-1], move, position.turn),)


@dataclass(frozen=True)
class Reason:
    """One idea, spoken to the side that moves.

    Attributes:
        motif: The idea; None for a move that is too hard to explain.
        text: At most two sentences, which name at most three squares.
        squares: The squares to light.
        arrows: The moves that carry the idea out.
        plies: How far into the line the idea has come true. If 0, the reason tells what the
            better move achieves, and belongs on the board before the move; otherwise it tells
            what is wrong with the move played, and belongs on the board after it.
        strength: From 0 to 100: how much of the loss it accounts for, and how plain it is.
    """

    motif: Motif | None
    text: Message
    squares: Squares = ()
    arrows: tuple[Arrow, ...] = ()
    plies: int = 1
    strength: int = 0

    @property
    def habit(self) -> Habit | None:
        """The family of the motif."""
        return self.motif.habit if self.motif else None

    @property
    def is_merit(self) -> bool:
        """Whether it speaks of the better move, and not of the move played."""
        return self.plies == 0

    @property
    def is_clear(self) -> bool:
        """Whether it is strong enough to teach by."""
        return self.strength >= _CLEAR

    @property
    def named(self) -> set[Move]:
        """The squares that its words name."""
        return {value for value in self.text.arguments.values() if isinstance(value, Move)}

    def mentions(self, square: Move) -> bool:
        """Return whether it names, lights or points at a square."""
        ends = (arrow.end for arrow in self.arrows)
        return square in (*self.named, *self.squares, *ends)

    def to_text(self) -> str:
        """Return the reason as one word, for storing."""
        named = (f"{k}={v}" for k, v in self.text.arguments.items() if k != "opponent")
        arrows = (f"{start}{end}{side[0]}" for start, end, side in self.arrows)
        form = self.text.id.removeprefix("reason.")
        parts = form, ",".join(named), "".join(self.squares), ",".join(arrows)
        return ";".join([*parts, str(self.plies), str(self.strength)])

    @classmethod
    def from_text(cls, text: str, mover: Color) -> "Reason":
        """Read what `to_text` wrote. Raise `ValueError` if it is not a reason that we can word."""
        form, named, squares, arrows, plies, strength = text.split(";")
        pairs = (pair.split("=") for pair in named.split(",") if pair)
        arguments = {name: int(value) if value.isdigit() else Move(value) for name, value in pairs}
        message = reason_message(form, mover, arguments)
        if not _fields().get(message.id, {"unknown"}) <= message.arguments.keys():
            raise ValueError(f"there is no such reason as {form}")
        sides = {side[0]: side for side in Color}
        return cls(
            None if form.startswith("hard") else Motif(form.partition(".")[0]),
            message,
            tuple(Move(squares[at : at + 2]) for at in range(0, len(squares), 2)),
            tuple(
                Arrow(Move(each[:2]), Move(each[2:4]), Color(sides.get(each[4:], "")))
                for each in arrows.split(",")
                if each
            ),
            int(plies),
            int(strength),
        )


def reason_message(form: str, mover: Color, arguments: Mapping[str, Move | int]) -> Message:
    """Return a form of `reason.toml` as a message. Every form may name the opponent."""
    opponent = Message(f"common.{mover.opponent}")
    return Message(f"reason.{form}", **{**arguments, "opponent": opponent})


@cache
def _fields() -> dict[str, set[str]]:
    return {id: fields(text) for id, text in catalogue().items() if id.startswith("reason.")}
