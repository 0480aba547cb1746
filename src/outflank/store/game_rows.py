"""A game's state as a row of the table of games, and back."""

import json
import re
from dataclasses import replace
from typing import Any, get_args

import cattrs

from outflank.formats.details import clean
from outflank.messages import Message
from outflank.opponents.levels import NAMES, is_bot
from outflank.play.exchange import for_export
from outflank.play.state import (
    OPEN,
    Cause,
    Ending,
    GameState,
    Offer,
    Origin,
    Person,
    Seat,
    TimeControl,
    seats_of,
)
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

Row = dict[str, Any]

LATEST_TIME = 2**35  # The year 3058: any browser can show it as a date.
REFEREE = "referee"  # In place of a player, it holds the live games until they go into records.

_AS_THEY_ARE: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("id", "origin", "details", "moves"), str),
    **dict.fromkeys(("seed", "given", "played", "revision"), int),
    "updated": (float, int),
}


def to_row(state: GameState) -> Row:
    """Return the columns, with those that are worked out for the sake of lists and totals."""
    black, white = state.position.counts
    ending, loser = state.ending or (None, None)
    people = state.people
    live = {"people": people, "offer": state.offer, "rematch": state.rematch}
    return {name: getattr(state, name) for name in _AS_THEY_ARE} | {
        "rated": state.rated,
        "start": str(state.start),
        "level": state.level,
        "color": None if people else state.color,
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
        "room": state.room,
        **{f"{c}_browser": people[c].browser if c in people else None for c in Color},
        "live": json.dumps(live, default=vars) if people else None,
    }


def check_game(row: Row) -> GameState:
    """Return the state that `to_row` wrote, or raise `ValueError`.

    SQLite has no checksums, so the moves are replayed, and the other columns compared with them.
    """
    texts = (row[name] for name in ("start", "tags", "times", "clock", "live"))
    has_right_types = all(isinstance(text, str | None) for text in texts) and all(
        isinstance(row[name], kind) for name, kind in _AS_THEY_ARE.items()
    )
    has_sound_original = re.fullmatch("([0-9a-f]{16})?", str(row.get("original") or ""))
    state = _from_row(row) if has_right_types and has_sound_original else None
    if not (state and _is_sound(state) and to_row(state).items() <= row.items()):
        raise OutflankError(Message("data.not_a_game"))
    if state.can_redo or state.details:
        for_export(replace(state, played=len(state.moves) // 2))
    return state


def _from_row(row: Row) -> GameState:
    color, loser = (Color(row[name]) if row[name] else None for name in ("color", "loser"))
    clock = re.fullmatch(r"(\d{1,6})\+(\d{1,6})", row["clock"] or "")
    state = GameState(
        Position.parse(row["start"]),
        rated=bool(row["rated"]),
        seats=seats_of(color, row["level"]),
        tags=_read_json(row["tags"]),
        times=tuple(map(float, row["times"].split())),
        clock=TimeControl(int(clock[1]), int(clock[2])) if clock else None,
        ending=Ending(row["ending"], loser) if row["ending"] else None,
        helped=bool(row["helped"]),
        **{name: row[name] for name in _AS_THEY_ARE},
    )
    return _with_people(state, row) if row.get("player") == REFEREE else state


def _with_people(state: GameState, row: Row) -> GameState:
    live = _read_json(row["live"] or "")
    try:
        people = cattrs.structure(live.get("people", {}), dict[Color, Person])
        offer = cattrs.structure(live["offer"], Offer) if live.get("offer") else None
    except cattrs.BaseValidationError:
        raise OutflankError(Message("data.not_a_game")) from None
    vacant = Seat("opponent", row["level"]) if row["level"] else OPEN
    black, white = (Seat("elsewhere", person=people[c]) if c in people else vacant for c in Color)
    rematch = live.get("rematch")
    return replace(state, seats=(black, white), room=row["room"], offer=offer, rematch=rematch)


def _read_json(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except RecursionError:
        value = None
    if not isinstance(value, dict):
        raise OutflankError(Message("data.not_a_game"))
    return value


def _is_sound(state: GameState) -> bool:
    length = len(state.moves) // 2
    return bool(
        re.fullmatch(r"[0-9a-f]{32}" if state.is_refereed else r"[0-9a-f]{16}", state.id)
        and re.fullmatch(r"([a-h][1-8]){0,64}", state.moves)
        and state.origin in get_args(Origin)
        and (state.ending is None or state.ending.cause in get_args(Cause))
        and (state.level in (None, *NAMES) or is_bot(str(state.level)))
        and (state.origin != "link" or state.color)
        and (not state.rated or (state.origin == "here" and state.level in NAMES))
        and 0 <= state.given <= state.played <= length
        and len(state.times) in (0, length)
        and all(0 <= time < LATEST_TIME for time in (state.updated, *state.times))
        and min(state.seed, state.revision) >= 0
        and all(isinstance(tag, str) and tag == clean(tag) for tag in state.tags.values())
    )
