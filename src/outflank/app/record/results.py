"""A player's results and past games."""

import math
from typing import TypedDict, cast, get_args

from outflank.app import session
from outflank.app.arguments import Rules, Size, Word
from outflank.app.routes import Done, route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.opponents.levels import opponents_for
from outflank.play.handicap import handicap_of
from outflank.play.result import result_of
from outflank.play.state import GameState, Origin, Winner
from outflank.play.transitions import can_move
from outflank.play.wording import level_name, name_of
from outflank.rules.bitboard import SIZES
from outflank.rules.color import Color
from outflank.rules.opening_names import opening_of
from outflank.rules.position import Position
from outflank.store.games import LevelTally
from outflank.store.tables import reset_record

_GAMES_A_PAGE = 20


class Kind(TypedDict):
    """A kind of game."""

    size: int
    rules: Rules


class RecordView(Kind):
    """The results against each opponent that has been played, weakest first.

    `kinds` are this kind of game, and the others that the player has finished.
    """

    levels: list[LevelTally]
    kinds: list[Kind]


class PastGameView(TypedDict):
    """A row of the list of past games, such as: Won; Ann – Bob; Ann 11–25 Bob; imported."""

    id: str
    origin: Origin
    size: int
    rules: str
    start: str
    transcript: str
    level: str | None
    color: Color | None
    result: Winner | None
    verdict: Message
    title: Message
    summary: Message
    notes: list[Message]
    opening: Message | None
    time: float


class PastGamesView(TypedDict):
    """A page of past games, latest first."""

    games: list[PastGameView]
    more: bool


@route("GET", "/record")
def record(visit: Visit, size: Size | None = None, rules: Rules | None = None) -> RecordView:
    """Return the record for one kind of game: by default, that of the open game."""
    session.keep_time(visit)
    state = visit.games.open_in(visit.place)
    start = state.start if state else Position.start()
    size, rules = size or start.size, rules or cast(Rules, start.rules)
    tallies, played = visit.games.tallies(size, rules), {(size, rules), *visit.games.kinds()}
    kinds = [(n, name) for name in get_args(Rules) for n in sorted(SIZES, reverse=True)]
    return {
        "size": size,
        "rules": rules,
        "levels": [tallies[name] for name in opponents_for(size, rules) if name in tallies],
        "kinds": [{"size": n, "rules": name} for n, name in kinds if (n, name) in played],
    }


@route("DELETE", "/record")
def reset(visit: Visit) -> Done:
    """Delete every game, with its review and the puzzles made from its mistakes."""
    reset_record(visit.database, visit.player)
    return {}


@route("GET", "/games")
def past_games(visit: Visit, before_time: float = math.inf, before_id: Word = "") -> PastGamesView:
    """Return a page. The `time` and `id` of a page's last game ask for the page after it."""
    session.keep_time(visit)
    games = visit.games.past(_GAMES_A_PAGE + 1, (before_time, before_id))
    return {"games": list(map(_row, games[:_GAMES_A_PAGE])), "more": len(games) > _GAMES_A_PAGE}


@route("DELETE", "/games/{game_id}")
def delete_game(visit: Visit, game_id: Word) -> Done:
    """Delete one game, and its review."""
    visit.games.delete(game_id, visit.now())
    return {}


def _row(state: GameState) -> PastGameView:
    opening = opening_of(state.transcript) if state.start == Position.start() else None
    worded = result_of(state, by_name=True)
    return {
        "id": state.id,
        "origin": state.origin,
        "size": state.start.size,
        "rules": state.start.rules,
        "start": str(state.start),
        "transcript": state.transcript,
        "level": state.level,
        "color": state.color,
        "result": state.result,
        "verdict": _verdict(state),
        "title": _title(state),
        "summary": worded.summary,
        "notes": _notes(state),
        "opening": opening.label if opening else None,
        "time": state.updated,
    }


def _verdict(state: GameState) -> Message:
    if state.result is None:
        return Message("game.unfinished")
    if state.result == "draw":
        return Message("record.drawn")
    if state.color is None:
        return Message("record.past.side_won", side=Message(f"common.{state.result}"))
    return Message("record.won" if state.result == state.color else "record.lost")


def _title(state: GameState) -> Message:
    if state.level and state.color:
        side = Message(f"common.{state.color}")
        return Message("record.past.against", side=side, name=level_name(state.level))
    if state.origin in ("live", "link") or any(color in state.tags for color in Color):
        names = {color: state.tags.get(color) or name_of(state, color) for color in Color}
        return Message("record.past.between", **names)
    return Message("record.past.opened" if state.origin == "file" else "record.past.two_players")


def _notes(state: GameState) -> list[Message]:
    notes = []
    if state.is_shared:
        turn = "play.your_turn" if can_move(state) else "play.to_move"
        notes.append(Message(turn, name=name_of(state, state.position.turn)))
    if corners := handicap_of(state.start):
        favoured = Message(f"common.{state.start.color_at('a1')}")
        notes.append(Message("record.past.handicap", side=favoured, count=corners))
    if state.origin == "file":
        notes.append(Message("record.past.imported"))
    if state.level and not state.rated:
        notes.append(Message("play.unrecorded"))
    if state.level and state.helped:
        notes.append(Message("record.past.helped"))
    return notes
