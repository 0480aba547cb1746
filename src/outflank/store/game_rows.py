"""A game's state as a row of the table of games, and back."""

import json
import re
from dataclasses import replace
from typing import Any, get_args

from outflank.formats.details import clean
from outflank.messages import Message
from outflank.opponents.levels import NAMES
from outflank.play.exchange import for_export
from outflank.play.state import Cause, Ending, GameState, Kind, TimeControl, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

Row = dict[str, Any]

LATEST_TIME = 2**35  # The year 3058: any browser can show it as a date.
_AS_THEY_ARE = ("id", "kind", "seed", "details", "moves", "given", "played", "revision", "updated")


def to_row(state: GameState) -> Row:
    """Return the columns, with those that are worked out for the sake of lists and totals."""
    black, white = state.position.counts
    ending, loser = state.ending or (None, None)
    return {name: getattr(state, name) for name in _AS_THEY_ARE} | {
        "start": str(state.start),
        "level": state.level,
        "color": state.color,
        "tags": json.dumps(state.tags),
        "times": " ".join(f"{seconds:.1f}" for seconds in state.times),
        "clock": state.clock and "{}+{}".format(*state.clock),
        "ending": ending,
        "loser": loser,
        "helped": state.helped,
        "size": state.start.size,
        "rules": state.start.rules,
        "result": state.result,
        "black_discs": black,
        "white_discs": white,
    }


def from_row(row: Row, player: str) -> GameState:
    """Return the state that `to_row` wrote, or raise `ValueError`. Its moves are not replayed."""
    color, loser = (row[name] and Color(row[name]) for name in ("color", "loser"))
    clock = re.fullmatch(r"(\d{1,6})\+(\d{1,6})", row["clock"] or "")
    state = GameState(
        Position.parse(row["start"]),
        seats=seats_of(player, color, row["level"]),
        tags=json.loads(row["tags"]),
        times=tuple(map(float, row["times"].split())),
        clock=TimeControl(int(clock[1]), int(clock[2])) if clock else None,
        ending=row["ending"] and Ending(row["ending"], loser),
        helped=bool(row["helped"]),
        **{name: row[name] for name in _AS_THEY_ARE},
    )
    length = len(state.moves) // 2
    sound = (
        re.fullmatch(r"[0-9a-f]{16}", state.id)
        and re.fullmatch(r"([a-h][1-8]){0,64}", state.moves)
        and state.kind in get_args(Kind)
        and row["ending"] in (None, *get_args(Cause))
        and row["level"] in (None, *NAMES)
        and 0 <= state.given <= state.played <= length
        and len(state.times) in (0, length)
        and all(0 <= time < LATEST_TIME for time in (state.updated, *state.times))
        and min(state.seed, state.revision) >= 0
        and isinstance(state.tags, dict)
        and all(isinstance(tag, str) and tag == clean(tag) for tag in state.tags.values())
    )
    if not sound:
        raise OutflankError(Message("data.not_a_game"))
    return state


def check_game(row: Row, player: str = "anyone") -> GameState:
    """Return a row's state, or raise `ValueError`. SQLite has no checksums, so it is replayed."""
    state = from_row(row, player)
    if to_row(state) != {name: row[name] for name in row if name != "player"}:
        raise OutflankError(Message("data.not_a_game"))
    if state.can_redo or state.details:
        for_export(replace(state, played=len(state.moves) // 2))
    return state
