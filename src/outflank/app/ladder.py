"""The ladder as a player sees it: whom they have beaten, their rating, and whom to play next."""

from dataclasses import asdict
from typing import TypedDict, cast

from outflank.app import session
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS
from outflank.opponents.levels import has_ladder, is_bot, level_above
from outflank.play.rating import (
    PLACEMENT_GAMES,
    Rating,
    next_opponent,
    rating_history,
    suggested_opponent,
)
from outflank.play.state import GameState
from outflank.store.games import LevelTally

_MOST_POINTS = 200  # in a graph


class RungView(TypedDict):
    """An opponent, and the player's results against it. `beaten` means without help."""

    level: str
    rating: int
    wins: int
    losses: int
    draws: int
    helped_wins: int
    beaten: bool


class RatingView(TypedDict):
    """A rating after so many games. The truth is from `low` to `high`, 19 times in 20."""

    games: int
    time: float
    value: int
    low: int
    high: int
    provisional: bool


class LadderView(TypedDict):
    """The opponents, weakest first, and the player's place among them."""

    opponents: list[RungView]
    suggested: str
    rating: RatingView | None
    history: list[RatingView]


class RatingChange(TypedDict):
    """What a game did to the rating, in numbers if it was rated. A first one has no `change`."""

    value: int | None
    change: int | None
    text: Message


@route("GET", "/ladder")
def ladder(visit: Visit) -> LadderView:
    """Return the ladder of 8x8 Othello. A long history is thinned out."""
    session.keep_time(visit)
    games = list(visit.games.rated().values())
    history, tallies = rating_history(games), visit.games.tallies(8, "othello")
    now = history[-1].after_idling(visit.now() - games[-1].time) if games else None
    above = now and games[-1].score == 1 and next_opponent(now, games[-1])
    shown = range(len(games) - 1, -1, -1 - len(games) // _MOST_POINTS)
    return {
        "opponents": [
            _rung_view(tallies.get(opponent.name, LevelTally(opponent.name)), opponent.rating)
            for opponent in OPPONENTS
        ],
        "suggested": (above or suggested_opponent(now)).name,
        "rating": now and _rating_view(now, len(games), games[-1].time),
        "history": [_rating_view(history[n], n + 1, games[n].time) for n in reversed(shown)],
    }


def rating_of(visit: Visit) -> Rating | None:
    """Return the player's rating, or None before their first rated game."""
    history = rating_history(visit.games.rated().values())
    return history[-1] if history else None


def after_game(visit: Visit, state: GameState) -> tuple[RatingChange | None, str | None]:
    """Return what a finished game did to the rating, and any other opponent to try next."""
    if not state.level:
        return None, None
    size, rules = state.start.size, state.start.rules
    is_win = state.rated and state.result == state.color
    above = level_above(state.level, size, rules) if is_win else None
    if not has_ladder(size, rules):
        return None, above
    games = visit.games.rated() if state.rated and not state.helped else {}
    if state.id not in games:
        why = "help" if state.rated else "position"
        said = Message("match.own.unrated" if is_bot(state.level) else f"ladder.unrated.{why}")
        unrated = RatingChange(value=None, change=None, text=said)
        return unrated if state.origin == "here" else None, above
    history, number = rating_history(games.values()), list(games).index(state.id)
    value = round(history[number].value)
    change = value - round(history[number - 1].value) if number else None
    if change is None:
        text = Message("ladder.first_rating", rating=value)
    else:
        way = "up" if change > 0 else "down" if change < 0 else "same"
        text = Message(f"ladder.changed.{way}", rating=value, points=abs(change))
    following = next_opponent(history[-1], games[state.id])
    return {"value": value, "change": change, "text": text}, following.name if following else None


def _rung_view(tally: LevelTally, rating: int) -> RungView:
    beaten = tally.wins > tally.helped_wins
    return cast(RungView, asdict(tally) | {"rating": rating, "beaten": beaten})


def _rating_view(rating: Rating, games: int, time: float) -> RatingView:
    return {
        "games": games,
        "time": time,
        "value": round(rating.value),
        "low": max(0, round(rating.value - 2 * rating.deviation)),
        "high": round(rating.value + 2 * rating.deviation),
        "provisional": games < PLACEMENT_GAMES,
    }
