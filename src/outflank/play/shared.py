"""A game between people on different devices. Each transition returns a new game."""

from dataclasses import dataclass, replace
from typing import Literal

from outflank.play import transitions
from outflank.play.state import Ending, GameState, Seat, seats_of
from outflank.rules.color import Color

Proposal = Literal["draw", "takeback", "rematch"]


@dataclass(frozen=True)
class Person:
    """The browser that holds a seat, and the record that its games go to."""

    browser: str
    player: str


@dataclass(frozen=True)
class Offer:
    """A proposal that waits for the other side's answer."""

    kind: Proposal
    by: Color


@dataclass(frozen=True)
class SharedGame:
    """A game that the server referees.

    Attributes:
        id: The secret in its link.
        state: The game itself, with the players' names as tags. It has an id of its own, for the
            players' records, and a revision that rises only when the board or the result changes.
        people: Black and White. A seat with nobody is open, unless the computer has it.
        rematch: The id of the game that followed.
        room: The id of the room that it is played in.
        revision: Rises with each stored change.
    """

    id: str
    state: GameState
    people: tuple[Person | None, Person | None] = (None, None)
    offer: Offer | None = None
    rematch: str | None = None
    room: str | None = None
    revision: int = 0

    def person(self, color: Color) -> Person | None:
        """Return who holds a seat."""
        return self.people[color is Color.WHITE]

    def color_of(self, browser: str | None) -> Color | None:
        """Return the seat that a browser holds."""
        return next((c for c in Color if (p := self.person(c)) and p.browser == browser), None)

    @property
    def open_seat(self) -> Color | None:
        """The seat that an invitation still offers."""
        free = (c for c in Color if not self.person(c) and not self.state.seat(c).opponent)
        return next(free, None)

    def seen_from(self, color: Color | None) -> GameState:
        """Return the game as one side's own, or with no colour as somebody else's."""
        if color and (person := self.person(color)):
            return replace(self.state, seats=seats_of(person.player, color, self.state.level))
        black, white = (Seat(opponent=seat.opponent) for seat in self.state.seats)
        return replace(self.state, seats=(black, white))


def named(state: GameState, color: Color, name: str) -> GameState:
    """Give a side a name; with "", take it away."""
    tags = state.tags | {str(color): name}
    return replace(state, tags={tag: text for tag, text in tags.items() if text})


def sit(game: SharedGame, color: Color, person: Person, name: str) -> SharedGame:
    """Put somebody in a seat."""
    black, white = game.people
    people = (black, person) if color is Color.WHITE else (person, white)
    return replace(game, people=people, state=named(game.state, color, name))


def advance(game: SharedGame, state: GameState, now: float) -> SharedGame:
    """Change the board or the result. Only the mover's own offer of a draw outlasts that."""
    if state is game.state:
        return game
    stands = game.offer == Offer("draw", game.state.position.turn) and not state.result
    state = replace(state, revision=state.revision + 1, updated=now)
    return replace(game, state=state, offer=game.offer if stands else None)


def proposals(game: SharedGame, color: Color) -> list[Proposal]:
    """Return what a side may propose now. The computer accepts nothing."""
    if not all(game.people):
        return []
    if game.state.result:
        return [] if game.rematch or game.room else ["rematch"]
    return ["draw", "takeback"] if color in game.state.movers[game.state.given :] else ["draw"]


def agree(game: SharedGame, offer: Offer, now: float) -> SharedGame:
    """Carry out a draw, or take back the asker's last move with any reply to it."""
    state = game.state
    if offer.kind == "draw":
        return advance(game, transitions.end(state, Ending("agreed", None)), now)
    kept = max(number for number, mover in enumerate(state.movers) if mover is offer.by)
    state = replace(state, moves=state.moves[: 2 * kept], times=state.times[:kept], played=kept)
    return advance(game, state, now)
