"""A game as a value: who sits on each side, the moves with their times, and how it ended."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from outflank.rules.color import Color
from outflank.rules.game import Game, game_from
from outflank.rules.move import PASS
from outflank.rules.position import Position

# here:   begun on this device, against the computer or a person at the same screen.
# file:   read from a file or a paste.
# live:   against a person on another device, with the server as referee.
# link:   against a person on another device, by links sent to and fro.
# replay: a closed game taken up again. It is not kept.
Origin = Literal["here", "file", "live", "link", "replay"]
# "recorded" is a file's result that the board does not bear out, with no cause given.
# "awarded" is the decision of a room's owner.
Cause = Literal["resigned", "timeout", "agreed", "forfeit", "recorded", "awarded"]
Winner = Color | Literal["draw"]
Proposal = Literal["draw", "takeback", "rematch"]


@dataclass(frozen=True)
class Person:
    """The browser that holds a seat in a live game, and the record that its games go to."""

    browser: str
    player: str


class Seat(NamedTuple):
    """One side of a game. "here" is whoever is asking, and an "open" seat awaits a friend."""

    holder: Literal["here", "elsewhere", "opponent", "open"]
    opponent: str | None = None  # the name of a computer opponent
    person: Person | None = None


HERE, ELSEWHERE, OPEN = Seat("here"), Seat("elsewhere"), Seat("open")


@dataclass(frozen=True)
class Offer:
    """A proposal to the other side. One that came to nothing is remembered until the next move."""

    kind: Proposal
    by: Color
    fate: Literal["open", "declined", "withdrawn"] = "open"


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
        id: In a game that the server referees, the secret in its link.
        rated: Whether the result goes in the player's record against the computer.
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
        revision: Rises when the board or the result changes, so that a stale move is refused.
        updated: When the game last changed, in seconds since 1970.
        room: The id of the club room that it is being played in.
        rematch: The id of the live game that followed it.
    """

    start: Position
    id: str = ""
    origin: Origin = "here"
    rated: bool = False
    seats: tuple[Seat, Seat] = (HERE, HERE)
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
    room: str | None = None
    offer: Offer | None = None
    rematch: str | None = None

    def seat(self, color: Color) -> Seat:
        """Return who plays a colour."""
        return self.seats[color is Color.WHITE]

    @property
    def level(self) -> str | None:
        """The computer opponent, if there is one."""
        return self.seats[0].opponent or self.seats[1].opponent

    @cached_property
    def color(self) -> Color | None:
        """The player's colour; None if they hold both seats, or neither."""
        held = [color for color in Color if self.seat(color).holder == "here"]
        return held[0] if len(held) == 1 else None

    @property
    def open_seat(self) -> Color | None:
        """The seat that an invitation still offers."""
        return next((color for color in Color if self.seat(color) == OPEN), None)

    @cached_property
    def people(self) -> dict[Color, Person]:
        """Who sits where, in a game that the server referees."""
        return {color: person for color in Color if (person := self.seat(color).person)}

    @property
    def is_refereed(self) -> bool:
        """Whether this is the server's own copy of a live game, and not one in a record."""
        return bool(self.people)

    @property
    def is_shared(self) -> bool:
        """Whether another device has a say in the game, so that it has no undo and no help."""
        return self.is_refereed or (self.origin == "link" and not self.result)

    @property
    def is_closed(self) -> bool:
        """Whether the game stays in the record as it is, so that play goes on in a copy."""
        return not self.is_shared and (self.origin in ("file", "live") or self.result is not None)

    @property
    def is_own(self) -> bool:
        """Whether the player had one side in earnest, so that it feeds their trends and puzzles."""
        return self.color is not None and (self.rated or self.origin in ("file", "live", "link"))

    @property
    def transcript(self) -> str:
        """The moves on the board."""
        return self.moves[: 2 * self.played]

    @cached_property
    def game(self) -> Game:
        """The game as it stands. Do not change it."""
        return _replay(self.start, self.transcript)

    @cached_property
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

    @cached_property
    def result(self) -> Winner | None:
        """The winner, or "draw", or None while the game goes on."""
        if ending := self.declared:
            return ending.loser.opponent if ending.loser else "draw"
        return (self.position.winner or "draw") if self.position.is_over else None

    @property
    def computer_to_move(self) -> bool:
        """Whether the game waits for the computer."""
        return not self.result and self.seat(self.position.turn).opponent is not None

    def with_seat(self, color: Color, seat: Seat) -> "GameState":
        """Return the game with one seat changed."""
        black, white = self.seats
        return replace(self, seats=(black, seat) if color is Color.WHITE else (seat, white))

    def named(self, color: Color, name: str) -> "GameState":
        """Return the game with a side's name given or, with "", taken away."""
        tags = self.tags | {str(color): name}
        return replace(self, tags={tag: text for tag, text in tags.items() if text})

    def seen_by(self, browser: str | None) -> "GameState":
        """Return a refereed game as a browser sees it: only the seat that it holds is "here"."""
        black, white = (
            Seat("here" if seat.person.browser == browser else "elsewhere", person=seat.person)
            if seat.person
            else seat
            for seat in self.seats
        )
        return replace(self, seats=(black, white))

    def at(self, played: int | None) -> "GameState":
        """Return the game as it stood after some of its moves; after all, for None."""
        return self if played is None or played >= self.played else replace(self, played=played)


# Each request reads its game afresh; this holds a busy server's games.
_replay = lru_cache(512)(game_from)


def seats_of(color: Color | None, level: str | None = None) -> tuple[Seat, Seat]:
    """Seat the player on one side, against a level or a person elsewhere; with None, on both."""
    if color is None:
        return HERE, HERE
    other = Seat("opponent", level) if level else ELSEWHERE
    return (other, HERE) if color is Color.WHITE else (HERE, other)
