"""Between a game's state and a game in a file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import date
from typing import Any

import cattrs

from outflank.formats.details import clean, clean_comment, one_line, set_result
from outflank.messages import Message
from outflank.opponents.levels import is_bot
from outflank.play.state import Cause, Ending, GameState, Seat
from outflank.play.wording import level_name
from outflank.rules.color import Color
from outflank.rules.errors import ParseError
from outflank.rules.game import Game, game_from
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position
from outflank.rules.result import Ending as FileEnding
from outflank.rules.result import Result, result_of_margin

NAMED = ("black", "white", "event", "date")
LONGEST_TAG = 200
_LONGEST_MOVE = 1e9  # seconds


def tags_of(game: Game) -> dict[str, str]:
    """Return the details of a file's game that lists show."""
    tags = {name: getattr(game, name) for name in NAMED}
    tags["result"] = str(game.recorded_result or "")
    return {name: text[:LONGEST_TAG] for name, text in tags.items() if text}


def details_of(game: Game) -> str:
    """Return, as JSON, the rest of what a file said, so that it can be written again."""
    nodes, main = dict(game.root.walk()), game.transcript
    details = {
        "tags": game.tags,
        "result": game.recorded_result and asdict(game.recorded_result),
        "variations": [line for line, n in nodes.items() if not n.children and n is not game.last],
        "move_scores": game.move_scores,
        # By the moves that lead to them, so that they do not stick to others played instead.
        "comments": {moves: n.comment for moves, n in nodes.items() if n.comment},
        "marks": {moves: n.mark for moves, n in nodes.items() if n.mark},
        "values": {moves: n.value for moves, n in nodes.items() if n.value is not None},
        "clocks": {moves: n.clock for moves, n in nodes.items() if n.clock is not None},
        "variation_times": {
            moves: n.seconds
            for moves, n in nodes.items()
            if n.seconds is not None and not main.startswith(moves)
        },
        "times": (times := dict(game.move_times)) and [game.transcript, times],
    }
    kept = {name: value for name, value in details.items() if value}
    return json.dumps(kept, separators=(",", ":")) if kept else ""


def imported(start: str, moves: str, tags: Mapping[Any, str], details: str) -> GameState:
    """Return the state of a game from elsewhere, given the same as `restored`."""
    tags = {name: clean(text) for name, text in tags.items()}
    game = restored(start, moves, tags, details)
    return GameState(
        game.start,
        origin="file",
        tags=tags,
        details=details,
        moves=game.transcript,
        played=len(game.transcript) // 2,
        ending=ending_of(game),
    )


def for_export(state: GameState) -> Game:
    """Return the game as it stands on the board, with its players, date and result."""
    game = state.game.copy()
    _restore(game, state.tags, state.details)
    if state.can_redo:
        game.recorded_result, game.variations = None, []
    if state.level:
        game.black, game.white = (_name_in_file(state.seat(c), state.tags.get(c)) for c in Color)
    if state.origin not in ("file", "replay") and not (game.date or state.details):
        game.date = date.fromtimestamp(state.updated).isoformat()
    if "round" in state.tags:
        game.tags["Round"] = state.tags["round"]
    if state.clock:
        game.tags["TimeControl"] = "{}+{}".format(*state.clock).removesuffix("+0")
        placed = (at for at, move in enumerate(game.moves) if move is not PASS)
        game.move_times = dict(list(zip(placed, state.times, strict=False))[state.given :])
    if (ending := state.declared) and ending.cause != "recorded" and not game.recorded_result:
        winner = ending.loser.opponent if ending.loser else None
        awarded_as: FileEnding = "forfeit" if winner else "agreed"
        cause = awarded_as if ending.cause == "awarded" else ending.cause
        game.recorded_result = Result(winner, None if winner else 0, cause)
    return game


def _name_in_file(seat: Seat, name: str | None) -> str:
    if seat.opponent and is_bot(seat.opponent):
        return str(level_name(seat.opponent))
    return f"Outflank {level_name(seat.opponent)}" if seat.opponent else name or "Player"


def restored(start: str, moves: str, tags: dict[str, str], details: str) -> Game:
    """Return a game, given its board string, its moves, `tags_of` and `details_of`."""
    game = game_from(Position.parse(start), moves)
    _restore(game, tags, details)
    return game


def _restore(game: Game, tags: dict[str, str], details: str) -> None:
    for name in NAMED:
        setattr(game, name, tags.get(name, ""))
    try:
        kept = dict(json.loads(details or "{}"))
        game.tags = {clean(name): clean(text) for name, text in dict(kept.get("tags", {})).items()}
        game.move_scores = cattrs.structure(kept.get("move_scores", {}), dict[Move, int])
        for moves in cattrs.structure(kept.get("variations", ()), list[str]):
            game.root.add_line(moves)
        _restore_remarks(game, kept)
        if "result" in kept and "result" in tags:  # Playing on drops the tag.
            result = cattrs.structure(kept["result"], Result)
            margin = result.margin and result_of_margin(result.margin).margin  # 4, not 4.0
            game.recorded_result = replace(result, margin=margin)
    except (ValueError, TypeError, OverflowError, RecursionError, cattrs.BaseValidationError):
        raise ParseError(Message("game.damaged_details")) from None
    if "result" in tags and "result" not in kept:
        set_result(game, tags["result"])


def _restore_remarks(game: Game, kept: dict[str, Any]) -> None:
    comments = cattrs.structure(kept.get("comments", {}), dict[str, str])
    marks = cattrs.structure(kept.get("marks", {}), dict[str, str])
    values, clocks, seconds = figures = [
        cattrs.structure(kept.get(name, {}), dict[str, float])
        for name in ("values", "clocks", "variation_times")
    ]
    if not all(abs(number) < _LONGEST_MOVE for each in figures for number in each.values()):
        raise ValueError("out of range")
    for moves, node in game.root.walk() if comments or marks or any(figures) else ():
        node.seconds, node.clock = seconds.get(moves), clocks.get(moves)
        node.comment = clean_comment(comments.get(moves, ""))
        node.mark, node.value = one_line(marks.get(moves, "")), values.get(moves)
    timed, times = cattrs.structure(kept.get("times", ("", {})), tuple[str, dict[int, float]])
    played, move_times = "", game.move_times
    for at, move in enumerate(game.moves):
        played += "" if move is PASS else move
        if timed.startswith(played) and 0 <= times.get(at, -1) < _LONGEST_MOVE:
            move_times[at] = times[at]


def ending_of(game: Game) -> Ending | None:
    """Return how a file says that its game ended, unless the board bears that out."""
    recorded = game.recorded_result
    if recorded is None:
        return None
    on_board = game.result
    if not recorded.ending and on_board and on_board.winner is recorded.winner:
        return None
    cause: Cause = recorded.ending or "recorded"
    return Ending(cause, recorded.winner.opponent if recorded.winner else None)
