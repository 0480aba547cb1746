"""A game in progress as the play screen takes it."""

from functools import lru_cache

from outflank.hosts.server.positions import Json, position_json
from outflank.play import session, wording
from outflank.play.record import read_record
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position
from outflank.store.games import Games, SavedGame


def game_json(saved: SavedGame, games: Games) -> Json:
    """Return all that the play screen shows."""
    game = saved.game
    return {
        "id": saved.id,
        "revision": saved.revision,
        "kind": saved.kind,
        "level": saved.level,
        "color": saved.color,
        "balanced": saved.given > 0,
        "names": {color: wording.name_of(saved, color) for color in Color},
        "start": position_json(game.start, with_moves=False),
        "steps": list(map(_step_json, game.positions, game.moves)),
        "transcript": saved.transcript,
        "position": position_json(game.position),
        "computer_to_move": session.computer_to_move(saved),
        "can_undo": session.can_undo(saved),
        "can_redo": session.can_redo(saved),
        "notice": wording.pass_notice(saved),
        "result": _result_json(saved, games) if saved.result else None,
    }


@lru_cache(4096)  # Every answer repeats the game so far; this holds a classroom's games.
def _step_json(before: Position, move: Move) -> Json:
    return {
        "move": move,
        "color": before.turn,
        "flips": [] if move is PASS else before.flips(move),
        "after": position_json(before.play(move), with_moves=False),
    }


def _result_json(saved: SavedGame, games: Games) -> Json:
    next_level = None
    if session.counts_in_record(saved) and saved.result == saved.color:
        next_level = read_record(games, saved.start.size, saved.start.rules).next_level
    return {
        "winner": saved.result,
        "headline": wording.headline(saved),
        "detail": wording.result_detail(saved),
        "next_level": next_level if next_level != saved.level else None,
    }
