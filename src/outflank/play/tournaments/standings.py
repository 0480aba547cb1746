"""A tournament's games, and the standings that follow from them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

COMPUTER = " computer"  # A stand-in's name in a game. Names are trimmed, so no player has it.
_BRIGHTWELL_WEIGHT = 6  # the discs that each of an opponent's points is worth


@dataclass
class Meeting:
    """One table of a round, or a bye if `white` is None.

    Attributes:
        discs: Black's, once the game has a result.
        forfeit: Whether that result came from a withdrawal or an absence, and not from play.
        game: The id of its game on screens, if it has one.
        moves: Its transcript, if that is known.
        entered: When its result last changed, if the host notes that.
    """

    black: str
    white: str | None
    discs: int | None = None
    forfeit: bool = False
    game: str | None = None
    moves: str | None = None
    entered: float = 0.0

    @property
    def players(self) -> tuple[str, ...]:
        """Black and White, or the one who has the bye."""
        return (self.black,) if self.white is None else (self.black, self.white)

    @property
    def is_pending(self) -> bool:
        """Whether it awaits a result."""
        return self.white is not None and self.discs is None

    @property
    def is_played(self) -> bool:
        """Whether it has any moves, or a result that is not a forfeit."""
        return bool(self.moves) or (self.discs is not None and not self.forfeit)


class Outcome(NamedTuple):
    """A finished game from one player's side. A bye has no opponent."""

    opponent: str | None
    points: float
    discs: int


class Standing(NamedTuple):
    """A row of the standings. Players who cannot be parted share a place."""

    place: int
    name: str
    points: float
    tiebreak: float
    discs: int
    games: int
    withdrawn: bool


def outcome_for(name: str, meeting: Meeting, squares: int) -> Outcome:
    """Return how a finished game went for one of its players. A bye wins, with half the board."""
    if meeting.discs is None:
        return Outcome(None, 1.0, squares // 2)
    is_black = name == meeting.black
    discs = meeting.discs if is_black else squares - meeting.discs
    points = 0.5 if 2 * discs == squares else float(2 * discs > squares)
    return Outcome(meeting.white if is_black else meeting.black, points, discs)


def rank(
    players: Sequence[str], finished: Iterable[Meeting], withdrawn: Collection[str], squares: int
) -> list[Standing]:
    """Rank players by points, then by Brightwell quotient, then by discs.

    The quotient is a player's discs, plus six times their opponents' points. A bye, or a game
    against somebody who later withdrew, counts as half the board and the player's own points.
    A game against the computer counts as its discs and the player's own points.
    """
    outcomes: dict[str, list[Outcome]] = {name: [] for name in players}
    for meeting in finished:
        for name in filter(outcomes.__contains__, meeting.players):
            outcomes[name].append(outcome_for(name, meeting, squares))
    points = {name: sum((game.points for game in outcomes[name]), 0.0) for name in players}

    def merit(name: str) -> tuple[float, float, int]:
        quotient = 0.0
        for opponent, _, discs in outcomes[name]:
            if opponent is None or opponent in withdrawn:
                quotient += squares // 2 + _BRIGHTWELL_WEIGHT * points[name]
            else:
                quotient += discs + _BRIGHTWELL_WEIGHT * points.get(opponent, points[name])
        return points[name], quotient, sum(game.discs for game in outcomes[name])

    merits = {name: merit(name) for name in players}
    best_first = sorted(merits.values(), reverse=True)
    rows = (
        Standing(best_first.index(merit) + 1, name, *merit, len(outcomes[name]), name in withdrawn)
        for name, merit in merits.items()
    )
    return sorted(rows, key=lambda row: row.place)
