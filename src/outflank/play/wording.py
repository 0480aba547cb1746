"""What the page and the terminal both say about a game."""

from outflank.messages import Message
from outflank.opponents.levels import BOT, is_bot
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
    if is_bot(level):
        return Message("common.text", text=level.removeprefix(BOT))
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
    return color is not None and color is state.color and state.origin != "file"


def pass_notice(state: GameState) -> Message | None:
    """Return a notice if the last thing that happened was a pass."""
    if state.result or state.game.moves[-1:] != (PASS,):
        return None
    stuck = state.game.positions[-2]
    side, other = stuck.turn, stuck.turn.opponent
    who = "you" if is_you(state, side) else "to_you" if is_you(state, other) else "other"
    lack = "no_discs" if has_no_discs(stuck, side) else "no_move"
    return Message(f"game.{lack}.{who}", name=name_of(state, side), other=name_of(state, other))


def guide(state: GameState) -> Message | None:
    """Return that the player cannot win, before the first move, where that is proven."""
    is_black_against_perfect = state.seat(Color.WHITE).opponent == "perfect"
    is_at_usual_start = state.position == Position.start(state.start.size) and not state.result
    return Message("game.cannot_win") if is_black_against_perfect and is_at_usual_start else None


def refusal(error: IllegalMoveError) -> Message:
    """Return why a move is illegal, without giving away the moves that are legal."""
    message = message_of(error)
    fault: Message = message.arguments.get("fault", message)
    return fault + _RULE_BROKEN[error.reason] if error.reason in _RULE_BROKEN else fault


def has_no_discs(position: Position, side: Color) -> bool:
    """Return whether a side has used up its share of the discs, as can happen in Reversi."""
    return position.supply is not None and not position.supply[side is Color.WHITE]
