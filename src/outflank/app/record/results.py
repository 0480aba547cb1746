"""A player's results and past games."""

from typing import TypedDict

from outflank.app.arguments import Count, Rules, Size, Word
from outflank.app.positions import ByColor, by_color
from outflank.app.routes import Done, route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play.record import Tally
from outflank.play.state import Cause, Kind, Winner
from outflank.rules.color import Color
from outflank.rules.opening_names import opening_of
from outflank.rules.position import Position
from outflank.store.games import PastGame
from outflank.store.tables import reset_record

_GAMES_A_PAGE = 20


class RecordView(TypedDict):
    """The results against each level, weakest first, and any level that has been earned."""

    size: int
    rules: Rules
    levels: tuple[Tally, ...]
    next_level: str | None


class PastGameView(TypedDict):
    """A row of the list of past games."""

    id: str
    kind: Kind
    size: int
    rules: str
    start: str
    level: str | None
    color: Color | None
    result: Winner | None
    resigned: Color | None
    ending: Cause | None
    time: float
    helped: bool
    tags: dict[str, str]
    counts: ByColor
    transcript: str
    opening: Message | None


class PastGamesView(TypedDict):
    """A page of past games, latest first."""

    games: list[PastGameView]
    more: bool


@route("GET", "/record")
def record(visit: Visit, size: Size = 8, rules: Rules = "othello") -> RecordView:
    """Return the record for one size of board and one set of rules."""
    found = visit.games.record(size, rules)
    return {"size": size, "rules": rules, "levels": found.levels, "next_level": found.next_level}


@route("DELETE", "/record")
def reset(visit: Visit) -> Done:
    """Delete every game, with its review and the puzzles made from its mistakes."""
    reset_record(visit.database, visit.player)
    return {}


@route("GET", "/games")
def past_games(
    visit: Visit, offset: Count = 0, before_time: float | None = None, before_id: Word = ""
) -> PastGamesView:
    """Return a page. The `time` and `id` of a page's last game ask for the page after it."""
    before = None if before_time is None else (before_time, before_id)
    games = visit.games.past(_GAMES_A_PAGE + 1, offset, before)
    return {"games": list(map(_row, games[:_GAMES_A_PAGE])), "more": len(games) > _GAMES_A_PAGE}


@route("DELETE", "/games/{game_id}")
def delete_game(visit: Visit, game_id: Word) -> Done:
    """Delete one game, and its review."""
    visit.games.delete(game_id)
    return {}


def _row(game: PastGame) -> PastGameView:
    state = game.state
    opening = opening_of(state.transcript) if state.start == Position.start() else None
    cause, loser = state.declared or (None, None)
    return {
        "id": state.id,
        "kind": state.kind,
        "size": state.start.size,
        "rules": state.start.rules,
        "start": str(state.start),
        "level": state.level,
        "color": state.color,
        "result": game.result,
        "resigned": loser if cause == "resigned" else None,
        "ending": cause,
        "time": state.updated,
        "helped": state.helped,
        "tags": state.tags,
        "counts": by_color(*game.counts),
        "transcript": state.transcript,
        "opening": opening.label if opening else None,
    }
