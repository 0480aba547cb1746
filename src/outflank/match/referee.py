"""Playing a match's games on a worker: checking every move, and keeping the time."""

import time
from dataclasses import dataclass

from outflank.jobs.worker import kept
from outflank.match.entrant import Entrant
from outflank.match.external.process import EngineFaultError
from outflank.match.players import Player, make_player
from outflank.match.record import forfeit, summary_of, write_records
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, OutflankError, ParseError, message_of, quote
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position

_TRIAL_CLOCK = 1.0  # Seconds for a paced player, in the game that first times its opponent.
_LEAST_SHARE = 0.25  # However overdrawn, a paced player keeps this much of its clock.


@dataclass(frozen=True)
class Pairing:
    """One game to play. `colors` are those of the first and the second entrant."""

    opening: Game
    colors: tuple[Color, Color]
    seed: int

    def __str__(self) -> str:
        return f"{self.opening.start} {self.opening.transcript} {self.colors[0]} {self.seed}"


def play_pairings(entrants: tuple[Entrant, Entrant], timeout: float, series: list[Pairing]) -> str:
    """Play games with this worker's players, and return a line for each."""
    return write_records(list(map(referee_for(entrants, timeout).play, series)))


def referee_for(entrants: tuple[Entrant, Entrant], timeout: float) -> "Referee":
    """Return this worker's referee, with these two in its seats."""
    referee = kept("referee", lambda: Referee(entrants, timeout))
    referee.seat(entrants)
    return referee


class Pace:
    """Clocks that keep one player's total time within a share of its opponent's."""

    def __init__(self, share: float, trial_seconds: float) -> None:
        """`trial_seconds` is the opponent's time in a game that does not count."""
        self._share, self._trial = share, trial_seconds
        self._games, self._own, self._opponents = 0, 0.0, 0.0

    def clock(self) -> float:
        """Return the share of the opponent's mean time in a game, less any overdraft."""
        fair = self._share * (self._trial + self._opponents) / (1 + self._games)
        overdraft = max(self._own - self._share * self._opponents, 0)
        return max(fair - overdraft, fair * _LEAST_SHARE)

    def add(self, own: float, opponents: float) -> None:
        """Take account of a finished game."""
        self._games += 1
        self._own += own
        self._opponents += opponents


@dataclass
class _Seat:
    entrant: Entrant
    player: Player
    pace: Pace | None = None

    def clock(self) -> float | None:
        if self.entrant.pace:
            return self.pace.clock() if self.pace else _TRIAL_CLOCK
        return self.entrant.clock


class Referee:
    """Two players, kept from game to game. Each worker paces by its own measurements."""

    def __init__(self, entrants: tuple[Entrant, Entrant], timeout: float) -> None:
        self._timeout = timeout
        self._seats: list[_Seat] = []
        self.seat(entrants)

    def seat(self, entrants: tuple[Entrant, Entrant]) -> None:
        """Change the players. One who stays is not made again."""
        for seat in [seat for seat in self._seats if seat.entrant not in entrants]:
            self._seats.remove(seat)
            seat.player.close()
        for entrant in entrants:
            if all(seat.entrant != entrant for seat in self._seats):
                self._seats.append(_Seat(entrant, make_player(entrant, self._timeout)))
        self._seats.sort(key=lambda seat: entrants.index(seat.entrant))

    def play(self, pairing: Pairing) -> Game:
        """Play a game to its end or to a forfeit."""
        seats = dict(zip(pairing.colors, self._seats, strict=True))
        paced = {color: seat for color, seat in seats.items() if seat.entrant.pace}
        for color, seat in paced.items():
            if seat.pace is None and seat.entrant.pace:
                trial = summary_of(_play(pairing, seats))
                if not trial.forfeit:
                    seat.pace = Pace(seat.entrant.pace, trial.seconds[color.opponent])
        game = _play(pairing, seats)
        summary = summary_of(game)
        for color, seat in paced.items():
            if seat.pace and not summary.forfeit:
                seat.pace.add(summary.seconds[color], summary.seconds[color.opponent])
        return game

    def stop(self) -> None:
        """Abandon the game in hand."""
        for seat in self._seats:
            seat.player.stop()

    def close(self) -> None:
        """Release both players."""
        for seat in self._seats:
            seat.player.close()


def _play(pairing: Pairing, seats: dict[Color, _Seat]) -> Game:
    game = pairing.opening.copy()
    game.black, game.white = seats[Color.BLACK].entrant.name, seats[Color.WHITE].entrant.name
    clocks = {color: seat.clock() for color, seat in seats.items()}
    color, used = Color.BLACK, dict.fromkeys(Color, 0.0)
    try:
        for color in Color:
            seats[color].player.begin(game, clocks[color], 2 * pairing.seed + (color == "white"))
        while not game.position.is_over:
            color = game.position.turn
            player, clock = seats[color].player, clocks[color]
            player.prepare(game, clock)
            started = time.perf_counter()
            answer = player.think(game, clock)
            spent = time.perf_counter() - started
            game.play(checked(answer, game.position))
            # A file holds milliseconds. Rounding the running total keeps a quick player's sum true.
            game.last.seconds = round(used[color] + spent, 3) - round(used[color], 3)
            used[color] += spent
            clocks[color] = None if clock is None else clock - spent
    except EngineFaultError as fault:
        entrant = seats[color].entrant
        if not entrant.command and entrant.bot is None:
            raise OutflankError(fault.about(entrant.name)) from None
        if entrant.command:
            seats[color].player.stop()
        forfeit(game, color, str(fault.about(entrant.name)))
    return game


def checked(answer: str, position: Position) -> Move:
    """Return a player's answer as a legal move, or raise `EngineFaultError`."""
    if answer.lower() == "resign":
        raise EngineFaultError("resigned")
    try:
        position.play(answer)
    except IllegalMoveError as error:
        raise EngineFaultError("illegal", fault=message_of(error)) from None
    except ParseError:
        raise EngineFaultError("not_a_move", answer=quote(answer)) from None
    return Move(answer)
