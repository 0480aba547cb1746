"""A game as a value: who sits on each side, the moves with their times, and how it ended."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS
from outflank.rules.position import Position

# played:   begun here. Against the computer, it counts in the record.
# imported: from a file or a paste. It never changes.
# casual:   played on from some other position. It is kept, but not counted.
# replay:   a finished game taken up again. It is neither kept nor counted.
# friend:   against a person on another device.
Kind = Literal["played", "imported", "casual", "replay", "friend"]
# "recorded" is a file's result that the board does not bear out, with no cause given.
Cause = Literal["resigned", "timeout", "agreed", "forfeit", "recorded"]
Winner = Color | Literal["draw"]


class Seat(NamedTuple):
    """One side of a game. With neither field set, it holds somebody known only by name."""

    player: str | None = None  # the id of a person's record
    opponent: str | None = None  # the name of a computer opponent


class Ending(NamedTuple):
    """An end that was declared, not reached on the board. A draw has no loser."""

    cause: Cause
    loser: Color | None


class TimeControl(NamedTuple):
    """Each side's seconds for the game, and the seconds that each move earns."""

    seconds: int
    increment: int = 0


@dataclass(frozen=True)
class GameState:
    """A game at one moment.

    Attributes:
        start: The position before the first move.
        seats: Black's and White's.
        seed: Decides the computer's random choices.
        tags: The players' names, and a file's event, date and result.
        details: All else that a file said of the game, as `play/exchange.py` encodes it.
        moves: The transcript, including moves that were undone and can be redone.
        times: The seconds that each of `moves` took; empty if they are not known.
        given: How many of the moves came with the game, as an opening, and cannot be undone.
        played: How many of the moves are on the board.
        ending: What ended the game after the last of `moves`, unless the board did.
        helped: Whether the player has used undo, a hint or the proven outcome.
        revision: Rises with each stored change, so that a change to an old copy is refused.
        updated: When the game last changed, which is when the turn began.
    """

    start: Position
    id: str = ""
    kind: Kind = "played"
    seats: tuple[Seat, Seat] = (Seat(), Seat())
    seed: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    details: str = ""
    moves: str = ""
    times: tuple[float, ...] = ()
    given: int = 0
    played: int = 0
    clock: TimeControl | None = None
    ending: Ending | None = None
    helped: bool = False
    revision: int = 0
    updated: float = 0.0

    def seat(self, color: Color) -> Seat:
        """Return who plays a colour."""
        return self.seats[color is Color.WHITE]

    @property
    def level(self) -> str | None:
        """The computer opponent, if there is one."""
        return self.seats[0].opponent or self.seats[1].opponent

    @property
    def color(self) -> Color | None:
        """The player's colour; None if they hold both seats, or neither."""
        held = [color for color in Color if self.seat(color).player]
        return held[0] if len(held) == 1 else None

    @property
    def transcript(self) -> str:
        """The moves on the board."""
        return self.moves[: 2 * self.played]

    @cached_property
    def game(self) -> Game:
        """The game as it stands. Do not change it."""
        return _replay(self.start, self.transcript)

    @property
    def position(self) -> Position:
        """The position on the board."""
        return self.game.position

    @cached_property
    def movers(self) -> list[Color]:
        """Who made each move on the board."""
        turns = zip(self.game.positions, self.game.moves, strict=False)
        return [position.turn for position, move in turns if move is not PASS]

    @property
    def can_redo(self) -> bool:
        """Whether there are undone moves to restore."""
        return 2 * self.played < len(self.moves)

    @property
    def declared(self) -> Ending | None:
        """The ending, if the board has come as far."""
        return None if self.can_redo else self.ending

    @property
    def result(self) -> Winner | None:
        """The winner, or "draw", or None while the game goes on."""
        if ending := self.declared:
            return ending.loser.opponent if ending.loser else "draw"
        return (self.position.winner or "draw") if self.position.is_over else None

    @property
    def computer_to_move(self) -> bool:
        """Whether the game waits for the computer."""
        return not self.result and self.seat(self.position.turn).opponent is not None

    @property
    def counts_in_record(self) -> bool:
        """Whether the result goes in the player's record."""
        return self.kind == "played" and self.level is not None

    def at(self, played: int | None) -> "GameState":
        """Return the game as it stood after some of its moves; after all, for None."""
        return self if played is None or played >= self.played else replace(self, played=played)


@lru_cache(512)  # Each request reads its game afresh; this holds a busy server's games.
def _replay(start: Position, transcript: str) -> Game:
    game = Game(start)
    for at in range(0, len(transcript), 2):
        game.play(transcript[at : at + 2])
    return game


def seats_of(player: str, color: Color | None, level: str | None = None) -> tuple[Seat, Seat]:
    """Seat a player on one side, against a level or somebody absent; with no colour, on both."""
    own, other = Seat(player), Seat(opponent=level) if color else Seat(player)
    return (other, own) if color is Color.WHITE else (own, other)
