"""A reason: what the coach says, and what it shows on the board."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from outflank.coach.facts import Squares, runs
from outflank.coach.motifs import Motif
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position

Argument = Move | int | Message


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
class Claim:
    """One sentence about one line of play.

    Attributes:
        form: Its id in reason.toml.
        said: The squares and counts that it gives.
        plies: The marks belong on the board after this many moves of the line, passes included.
        squares: The squares to light there.
        arrows: The move just made there, or the one that is threatened.
    """

    form: str
    said: Mapping[str, Argument] = field(default_factory=dict)
    plies: int = 1
    squares: Squares = ()
    arrows: tuple[Arrow, ...] = ()

    @property
    def named(self) -> Squares:
        """The squares that it names, besides the two moves. They can be lit on any board."""
        return tuple(value for value in self.said.values() if isinstance(value, Move))

    @property
    def worth(self) -> str | None:
        """The kind of good point that it gives a move, if any."""
        worth = self.said.get("worth")
        return worth.id.rpartition(".")[2] if isinstance(worth, Message) else None

    @property
    def is_of_reply(self) -> bool:
        """Whether a good point that it gives is the opponent's."""
        return self.form.startswith(("fault.", "harm."))

    def marks(self, plies: int) -> tuple[Squares, tuple[Arrow, ...]]:
        """Return the squares and arrows for the board after so many moves of the line."""
        return (self.squares, self.arrows) if plies == self.plies else (self.named, ())


@dataclass(frozen=True)
class Reason:
    """What a move lets happen (`fault`), and what a better one does instead (`remedy`).

    Attributes:
        motif: The idea; None for a move that is too hard to explain.
        corner: The corner that is won or lost, if that is the point.
        aside: Why the better move may break a rule of the course, or what else it does.
        harm: What else the move lets happen.
    """

    mover: Color
    move: Move
    better: Move
    motif: Motif | None
    fault: Claim
    remedy: Claim
    corner: Move | None = None
    aside: Claim | None = None
    harm: Claim | None = None

    @property
    def is_chance(self) -> bool:
        """Whether the move missed something on offer, rather than gave something away."""
        return self.fault.form.startswith("missed.")

    @property
    def named(self) -> Squares:
        """The squares to light on the board before either move."""
        named = dict.fromkeys((*self.fault.named, *self.remedy.named))
        return tuple(square for square in named if square not in (self.move, self.better))

    def text(self, reader: Color | None) -> Message:
        """Return the whole reason. It says "you" only if the reader made the move."""
        return self.fault_text(reader) + self.remedy_text(reader)

    def fault_text(self, reader: Color | None) -> Message:
        """Return what the move lets happen."""
        text = self._worded(self.fault, reader)
        return text + self._worded(self.harm, reader) if self.harm else text

    def remedy_text(self, reader: Color | None) -> Message:
        """Return what the better move does instead."""
        text = self._worded(self.remedy, reader)
        return text + self._worded(self.aside, reader) if self.aside else text

    def _worded(self, claim: Claim, reader: Color | None) -> Message:
        person = "you" if reader is self.mover else self.mover
        you, opponent = Message(f"reason.person.{person}"), Message(f"common.{self.mover.opponent}")
        said = dict(claim.said)
        if isinstance(worth := said.get("worth"), Message):
            facts = worth.arguments | {"other": you if claim.is_of_reply else opponent}
            said["worth"] = Message(worth.id, **facts)
            said["does"] = Message(f"reason.does.{claim.worth}", **facts)
        return Message(
            f"reason.{claim.form}",
            move=self.move,
            better=self.better,
            you=you,
            your=Message(f"reason.possessive.{person}"),
            opponent=opponent,
            **said,
        )
