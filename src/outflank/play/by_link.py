"""A game that two devices play with no server, by sending a link to and fro."""

from dataclasses import replace
from urllib.parse import urlencode

from outflank.messages import Message
from outflank.play.state import GameState
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError


def link_of(state: GameState) -> str | None:
    """Return the query that carries a game to the friend, if they have something to hear."""
    if state.origin != "link" or state.color is None or not _has_news(state):
        return None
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
    """Take in what the friend has done since. An old link changes nothing; a false one raises.

    Each may end the game before seeing the other's link. The earlier end then stands on both
    devices, so that their records agree.
    """
    follows = sent.start == own.start and sent.moves.startswith(own.moves[: len(sent.moves)])
    if own.origin != "link" or own.color is None or not follows:
        raise OutflankError(Message("together.link.another_game"))
    friend = own.color.opponent
    resigns = sent.ending is not None and sent.ending.loser is friend
    has_news = sent.played > own.played or (resigns and friend not in own.movers[sent.played :])
    if sent.color is friend or not has_news or (own.result and not _ends_first(sent, own)):
        return own
    if own.color in sent.movers[own.played :] or (sent.ending and not resigns):
        raise OutflankError(Message("together.link.moves_for_you"))
    return replace(
        own, moves=sent.moves, played=sent.played, ending=sent.ending, tags=sent.tags | own.tags
    )


def _has_news(state: GameState) -> bool:
    if state.ending:
        return state.ending.loser is state.color
    if state.result:
        return state.movers[-1] is state.color
    return state.position.turn is not state.color


def _ends_first(sent: GameState, own: GameState) -> bool:
    """Of two resignations in one position, that of the side to move counts as the first."""
    if sent.ending is None or sent.ending == own.ending:
        return False
    if sent.played == own.played:
        return sent.ending.loser is sent.position.turn
    return sent.played < own.played
