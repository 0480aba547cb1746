"""The course. Its boards are in `lessons.toml`, and its words in the catalogue's `lessons`."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from outflank.coach.motifs import Motif
from outflank.messages import Message
from outflank.rules.position import Position


@dataclass(frozen=True)
class Step:
    """One board of a lesson. With nothing to `play` or `pick`, it is only to be read.

    Attributes:
        id: Where its words are in the catalogue.
        board: The position, as a board string.
        lit: Squares to light while it is being asked.
        play: The moves that answer it.
        pick: The squares that answer it, if it asks for a square and not a move.
        then: Moves that follow the answer by themselves.
        lit_after: Squares to light after those.
        trap: A tempting wrong move, and the moves that show what is wrong with it.
    """

    id: str
    board: str
    lit: Sequence[str] = ()
    play: Sequence[str] = ()
    pick: Sequence[str] = ()
    then: str = ""
    lit_after: Sequence[str] = ()
    trap: str = ""

    @property
    def position(self) -> Position:
        """The position."""
        return Position.parse(self.board)

    @property
    def text(self) -> Message:
        """What to notice, and what to do."""
        return Message(f"{self.id}.text")

    @property
    def right(self) -> Message | None:
        """What is said after the answer."""
        return Message(f"{self.id}.right") if self.play or self.pick else None

    @property
    def tempted(self) -> Message | None:
        """What is said after the trap."""
        return Message(f"{self.id}.tempted") if self.trap else None

    @property
    def wrong(self) -> Message | None:
        """What is said after any other legal move or square, if there is one."""
        others = set(self.position.legal_moves) - {*self.play, self.trap[:2]}
        if not (self.pick or (self.play and others)):
            return None
        if self.play and set(self.lit) == {*self.play, self.trap[:2]} - {""}:
            return Message("lessons.try_marked", count=len(self.lit))
        return Message(f"{self.id}.wrong")


@dataclass(frozen=True)
class Lesson:
    """A few steps on one subject. `part` is the heading under which it is listed."""

    name: str
    part: Message
    steps: tuple[Step, ...]

    @property
    def motif(self) -> Motif | None:
        """The motif that it teaches, unless it is on the rules or the background."""
        return Motif(self.name) if self.name in tuple(Motif) else None

    @property
    def title(self) -> Message:
        """Its heading."""
        return self.motif.label if self.motif else Message(f"lessons.{self.name}.title")

    @property
    def about(self) -> Message | None:
        """A motif's advice, in one line."""
        return Message(f"lessons.{self.name}.about") if self.motif else None


@cache
def lessons() -> dict[str, Lesson]:
    """Return the lessons by name, in the order in which they are taught."""
    written = tomllib.loads(files("outflank.coach").joinpath("lessons.toml").read_text("utf-8"))
    return {
        name: Lesson(
            name,
            Message(f"lessons.parts.{lesson['part']}"),
            tuple(Step(f"lessons.{name}.{n}", **step) for n, step in enumerate(lesson["steps"], 1)),
        )
        for name, lesson in written.items()
    }
