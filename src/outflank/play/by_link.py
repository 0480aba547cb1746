"""A game that two devices play with no server, by sending a link to and fro."""

from dataclasses import replace
from urllib.parse import urlencode

from outflank.messages import Message
from outflank.play.state import GameState
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError


def link_of(state: GameState) -> str:
    """Return the query that carries a game to the other side."""
    assert state.color is not None
    fields: dict[str, object] = {
        "game": state.id,
        "to": state.color.opponent,
        "size": state.start.size,
        "rules": state.start.rules,
        **{color: state.tags.get(color) for color in Color},
        "resigned": state.ending and state.ending.loser,
        # The count comes before the moves, so that a link cut short is not a shorter game.
        "played": str(state.played),
        "moves": state.transcript,
    }
    return urlencode({name: value for name, value in fields.items() if value})


def merge(own: GameState, sent: GameState) -> GameState:
    """Take in what the friend has done since. An old link changes nothing; a false one raises."""
    assert own.color is not None
    friend = own.color.opponent
    if sent.start != own.start or not sent.moves.startswith(own.moves[: len(sent.moves)]):
        raise OutflankError(Message("together.link.another_game"))
    resigns = sent.ending is not None and sent.ending.loser is friend
    if own.result or sent.color is friend or (sent.played <= own.played and not resigns):
        return own
    if own.color in sent.movers[own.played :] or (sent.ending and not resigns):
        raise OutflankError(Message("together.link.moves_for_you"))
    longer = max(own, sent, key=lambda state: state.played)
    return replace(
        own,
        moves=longer.moves,
        played=longer.played,
        ending=None if longer.position.is_over else sent.ending,
        tags=sent.tags | own.tags,
    )
