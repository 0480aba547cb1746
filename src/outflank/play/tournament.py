"""A room's tournament: its rounds so far, the next one, and the standings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from outflank.play import pairing
from outflank.play.pairing import Pair
from outflank.play.state import GameState

System = Literal["round_robin", "swiss"]

COMPUTER = 0  # Members are numbered from 1.
MOST_SWISS_ROUNDS = 15
_BRIGHTWELL_WEIGHT = 6  # the discs that each of an opponent's points is worth


@dataclass(frozen=True)
class Meeting:
    """One game of a round."""

    black: int
    white: int
    game: str


@dataclass(frozen=True)
class Round:
    """A round's games, and whoever has a bye."""

    meetings: tuple[Meeting, ...]
    byes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tournament:
    """`length` is a Swiss's number of rounds. `stand_in` is the opponent of an odd player out."""

    system: System
    length: int = 0
    stand_in: str | None = None
    rounds: tuple[Round, ...] = ()

    def meetings(self) -> Iterator[Meeting]:
        """Yield the games of all rounds."""
        return (meeting for each in self.rounds for meeting in each.meetings)


class Standing(NamedTuple):
    """A row of the standings. Players who cannot be parted share a place."""

    place: int
    player: int
    points: float
    tie_break: float
    discs: int
    games: int


def black_discs(state: GameState) -> int | None:
    """Return Black's share of the board in a tournament's count; None until the game is over."""
    squares = state.start.size**2
    if state.declared:
        return {"black": squares, "white": 0, "draw": squares // 2}[str(state.result)]
    return state.position.official_score[0] if state.result else None


def usual_length(players: int) -> int:
    """Return the rounds that a Swiss needs for a clear winner, and one more."""
    return min((players - 1).bit_length() + 1, players - 1 + players % 2)


def standings(
    tournament: Tournament, players: Sequence[int], results: Mapping[str, int], squares: int
) -> list[Standing]:
    """Rank `players` by points, then by Brightwell quotient, then by discs.

    `results` has `black_discs` of each finished game. The quotient is a player's discs, plus six
    times their opponents' points. A bye is a win with half the board. For a bye, the computer or
    an opponent who has left, a player's own points stand in for the opponent's.
    """
    games: dict[int, list[tuple[int | None, int]]] = {player: [] for player in players}
    for meeting in tournament.meetings():
        if (discs := results.get(meeting.game)) is not None:
            games.get(meeting.black, []).append((meeting.white, discs))
            games.get(meeting.white, []).append((meeting.black, squares - discs))
    for player in (player for each in tournament.rounds for player in each.byes):
        games.get(player, []).append((None, squares // 2))

    def point(other: int | None, discs: int) -> float:
        return 1.0 if other is None or 2 * discs > squares else 0.5 * (2 * discs == squares)

    points: dict[int | None, float] = {p: sum(point(*game) for game in games[p]) for p in players}

    def merit(player: int) -> tuple[float, float, int]:
        discs = sum(discs for _, discs in games[player])
        opposition = sum(points.get(other, points[player]) for other, _ in games[player])
        return points[player], discs + _BRIGHTWELL_WEIGHT * opposition, discs

    merits = {player: merit(player) for player in players}
    best_first = sorted(merits.values(), reverse=True)
    return sorted(
        Standing(best_first.index(merits[p]) + 1, p, *merits[p], len(games[p])) for p in players
    )


def next_round(tournament: Tournament, table: Sequence[Standing]) -> tuple[list[Pair], list[int]]:
    """Return the next round's pairs and byes; no pairs if the tournament is over."""
    players = [row.player for row in table]
    played = [(meeting.black, meeting.white) for meeting in tournament.meetings()]
    met_computer = [sum(pair) for pair in played if COMPUTER in pair]
    if tournament.system == "round_robin":
        # Once it has played, everybody meets the computer. Sitting out scores nothing.
        joins = tournament.stand_in and (met_computer or (len(players) % 2 and not played))
        return pairing.round_robin(sorted([COMPUTER, *players] if joins else players), played), []
    if len(tournament.rounds) >= tournament.length:
        return [], []
    rested = [*met_computer, *(player for each in tournament.rounds for player in each.byes)]
    pairs, odd = pairing.swiss(players, {row.player: row.points for row in table}, played, rested)
    if odd is None:
        return pairs, []
    if not tournament.stand_in:
        return pairs, [odd]
    balance = sum((odd == black) - (odd == white) for black, white in played)
    return [*pairs, (COMPUTER, odd) if balance > 0 else (odd, COMPUTER)], []
