"""What the page and the terminal both say about a game."""

from outflank.messages import Message
from outflank.play.state import GameState
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, IllegalReason, message_of
from outflank.rules.move import PASS
from outflank.rules.position import Position

Name = Message | str  # A person's own name is not translated.

_RULE_BROKEN = {
    IllegalReason.OUTFLANKS_NOTHING: Message("game.rule.outflank"),
    IllegalReason.OUTSIDE_CENTRE: Message("game.rule.centre"),
}


def level_name(level: str) -> Message:
    """Return what a computer opponent is called."""
    return Message(f"game.level.{level}")


def name_of(state: GameState, color: Color) -> Name:
    """Return who plays a colour."""
    if opponent := state.seat(color).opponent:
        return level_name(opponent)
    if is_you(state, color):
        return Message("game.you")
    return state.tags.get(color) or Message(f"common.{color}")


def is_you(state: GameState, color: Color | None) -> bool:
    """Return whether a side is spoken to. The players of a file keep their names."""
    return color is not None and color is state.color and state.kind != "imported"


def pass_notice(state: GameState) -> Message | None:
    """Return a notice if the last thing that happened was a pass."""
    if state.result or state.game.moves[-1:] != (PASS,):
        return None
    stuck = state.game.positions[-2]
    side, other = stuck.turn, stuck.turn.opponent
    who = "you" if is_you(state, side) else "to_you" if is_you(state, other) else "other"
    lack = "no_discs" if _has_no_discs(stuck, side) else "no_move"
    return Message(f"game.{lack}.{who}", name=name_of(state, side), other=name_of(state, other))


def headline(state: GameState) -> Message:
    """Return who won a finished game."""
    if not isinstance(winner := state.result, Color):
        return Message("game.draw")
    if is_you(state, winner):
        return Message("game.you_win")
    return Message("game.wins", name=name_of(state, winner))


def result_detail(state: GameState) -> Message:
    """Return how a finished game ended, and how it stands in the record."""
    detail = _declared(state) or _counted(state.position)
    if state.kind == "replay" and state.level:
        return detail + Message("game.first_result_stands")
    if state.counts_in_record and state.helped and state.result == state.color:
        return detail + Message("game.won_with_help")
    return detail


def refusal(error: IllegalMoveError) -> Message:
    """Return why a move is illegal, without giving away the moves that are legal."""
    message = message_of(error)
    fault: Message = message.arguments.get("fault", message)
    return fault + _RULE_BROKEN[error.reason] if error.reason in _RULE_BROKEN else fault


def _declared(state: GameState) -> Message | None:
    if state.declared is None:
        return None
    cause, loser = state.declared
    if cause == "recorded" or (loser is None and cause != "agreed"):
        return Message("game.ended.recorded", result=state.tags.get("result", ""))
    if loser is None or cause == "agreed":
        return Message("game.ended.agreed")
    who = "you" if is_you(state, loser) else "other"
    return Message(f"game.ended.{cause}.{who}", name=name_of(state, loser))


def _counted(position: Position) -> Message:
    more, fewer = sorted(position.counts, reverse=True)
    detail = Message("game.on_the_board", more=more, fewer=fewer)
    if not position.empties:
        return detail
    more, fewer = sorted(position.official_score, reverse=True)
    out = [side for side in Color if _has_no_discs(position, side)]
    if len(out) == 1:
        why = Message(f"game.stuck.{out[0]}_has_no_discs")
    else:
        why = Message("game.stuck.no_discs" if out else "game.stuck.no_moves")
    empties = "game.empties_shared" if more == fewer else "game.empties_count"
    return detail + why + Message(empties, more=more, fewer=fewer)


def _has_no_discs(position: Position, side: Color) -> bool:
    return position.supply is not None and not position.supply[side is Color.WHITE]
