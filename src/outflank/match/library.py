"""`play_match`: a match from Python, with its games kept in memory."""

import html
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field

from outflank.formats.reading import parse_games
from outflank.match.bots import Bot
from outflank.match.contest import Match, entrants_for
from outflank.match.elo import elo
from outflank.match.openings import openings_from, own_openings
from outflank.match.report import result_rows
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position

_TIMEOUT = 60


@dataclass(frozen=True)
class MatchResult:
    """A match from the first player's side.

    Attributes:
        score: The share of the points, a draw counting as half a win.
        interval: The 95% interval of the score.
        elo: The lead in rating that predicts the score; infinite at 0 and 1.
        rating: Its place on the scale of `OPPONENTS`, if that was asked for.
        rating_interval: The 95% interval of the rating.
        forfeits: How many games were forfeited, by either side, for each reason.
        games: Every game, in order.
    """

    wins: int
    draws: int
    losses: int
    score: float
    interval: tuple[float, float]
    elo: float
    rating: int | None
    rating_interval: tuple[int, int] | None
    forfeits: dict[str, int]
    games: list[Game] = field(repr=False)
    _rows: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def _repr_html_(self) -> str:
        """Show a notebook what `outflank match` prints."""
        title, *rows = map(html.escape, self._rows or [repr(self)])
        cell = '<td style="text-align:left">'
        body = "".join(f"<tr>{cell}{cell.join(row.split(chr(9), 1))}" for row in rows)
        return f"<table><caption>{title}</caption>{body}</table>"


def play_match(
    first: Bot | str,
    second: Bot | str | None = None,
    games: int = 100,
    *,
    rate: bool = False,
    seed: int = 0,
    size: int = 8,
    rules: str = "othello",
    openings: Iterable[Game] | None = None,
    workers: int = 1,
    move_time: float | None = None,
) -> MatchResult:
    """Play each opening twice, with the colours swapped.

    A bot that raises, or answers with anything but a legal move, forfeits that game.

    Args:
        first: A function from a `Position` to a move, or any player of `outflank match`.
        second: Its opponent.
        games: An even number.
        rate: Play the ladder, starting from `second` if it is given, and find `first`'s rating.
        seed: Picks the openings and the levels' choices.
        size: The board, 4, 6 or 8.
        rules: "othello" or "reversi".
        openings: Games whose first moves to start from, in place of our balanced openings.
        workers: Processes to play on. With more than one, a bot must pickle.
        move_time: The seconds that a bot has for each move, past which it forfeits.
    """
    entrants = entrants_for(first, second, rate, move_time)
    if openings is None:
        starts = own_openings(Position.start(size, rules), None, seed, max(1, games // 2))
    else:
        starts = openings_from(openings, None, seed)
    match = Match(entrants, starts, games, seed, _TIMEOUT, rate)
    match.check(is_local=True)
    for entrant in entrants if workers > 1 else ():
        try:
            pickle.dumps(entrant)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise OutflankError(Message("match.bot.not_sent", name=entrant.name)) from None
    played = [game for text in match.records(workers) for game in parse_games(text)]
    score, estimate = match.score, match.placement.estimate() if rate else None
    return MatchResult(
        score.tally.wins,
        score.tally.draws,
        score.tally.losses,
        score.share,
        score.interval,
        elo(score.share),
        estimate[0] if estimate else None,
        estimate[1:] if estimate else None,
        dict(score.forfeits),
        played,
        tuple(result_rows(match)),
    )
